// Tells presses and strokes from panning and pinching. Places are in the canvas's pixels.

import type { Button, Direction, Point } from "../engine/types";
import { halfway } from "./draw/pen";

export type Listener = {
  /** Whether one finger draws from here. If not, it pans. */
  drawsFrom(at: Point): boolean;
  press(at: Point, button: Button, isAdding: boolean): void;
  drag(at: Point): void;
  release(): void;
  /** What began as a stroke has turned out to be a pinch. */
  cancel(): void;
  swipe(from: Point, way: Direction): void;
  /** What was at `from` is now at `to`, and `factor` times as large. */
  move(from: Point, to: Point, factor: number): void;
};

const LONG_PRESS_MILLISECONDS = 380;
/** How far a tap may stray, and how far a swipe goes, in CSS pixels. */
const [SLOP, SWIPE] = [9, 24];

type State =
  | { is: "idle" | "stroking" | "pinching" }
  | { is: "undecided"; from: Point; timer: number }
  | { is: "panning"; from: Point };

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export class Gestures {
  private state: State = { is: "idle" };
  private readonly pointers = new Map<number, Point>();

  constructor(private readonly listener: Listener) {}

  down(event: PointerEvent, at: Point): void {
    // The first finger of a gesture shows that any others have been lifted.
    if (event.isPrimary) this.pointers.clear();
    this.pointers.set(event.pointerId, at);
    if (this.pointers.size > 1) {
      if (this.state.is === "stroking") this.listener.cancel();
      this.become({ is: "pinching" });
    } else if (event.pointerType === "touch") {
      const timer = window.setTimeout(() => {
        this.stroke(at, "right");
        navigator.vibrate?.(12);
      }, LONG_PRESS_MILLISECONDS);
      this.become({ is: "undecided", from: at, timer });
    } else if (event.button === 1) {
      this.become({ is: "panning", from: at });
    } else {
      const isAdding = event.ctrlKey || event.metaKey || event.shiftKey;
      this.stroke(at, event.button === 2 ? "right" : "left", isAdding);
    }
  }

  moved(event: PointerEvent, at: Point): void {
    const last = this.pointers.get(event.pointerId);
    if (!last) return;
    if (this.state.is === "undecided") {
      const { from } = this.state;
      if (distance(from, at) < SLOP * devicePixelRatio) return;
      if (this.listener.drawsFrom(from)) this.stroke(from, "left");
      else this.become({ is: "panning", from });
    }
    this.pointers.set(event.pointerId, at);
    const other = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (this.state.is === "stroking") {
      this.listener.drag(at);
    } else if (other) {
      const factor = distance(at, other) / Math.max(1, distance(last, other));
      this.listener.move(halfway(last, other), halfway(at, other), factor);
    } else {
      this.listener.move(last, at, 1);
    }
  }

  up(event: PointerEvent, at: Point): void {
    if (!this.pointers.delete(event.pointerId) || this.pointers.size > 0) return;
    const isLifted = event.type === "pointerup";
    if (this.state.is === "undecided" && isLifted) this.stroke(this.state.from, "left");
    if (this.state.is === "stroking") this.listener.release();
    if (this.state.is === "panning" && isLifted) this.endPan(this.state.from, at, event);
    this.become({ is: "idle" });
  }

  private endPan(from: Point, to: Point, event: PointerEvent): void {
    const [right, down] = [to.x - from.x, to.y - from.y];
    const isShort = distance(from, to) < SWIPE * devicePixelRatio;
    if (event.pointerType === "touch") {
      const [level, upright] = [right < 0 ? "left" : "right", down < 0 ? "up" : "down"] as const;
      if (!isShort) this.listener.swipe(from, Math.abs(right) > Math.abs(down) ? level : upright);
    } else if (distance(from, to) < SLOP) {
      this.listener.press(from, "middle", false);
      this.listener.release();
    }
  }

  private stroke(from: Point, button: Button, isAdding = false): void {
    this.become({ is: "stroking" });
    this.listener.press(from, button, isAdding);
  }

  private become(state: State): void {
    if (this.state.is === "undecided") clearTimeout(this.state.timer);
    this.state = state;
  }
}
