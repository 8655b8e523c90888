// A canvas that shows a board, and that can be pressed, panned and zoomed.

import type { Direction, Input, Picture, Point } from "../engine/types";
import {
  type Camera,
  fitted,
  fittedScale,
  pinnedBy,
  showing,
  showsAll,
  toBoard,
  zoomed,
} from "./camera";
import { draw } from "./draw";
import type { Highlights } from "./draw/highlights";
import { hasPieces } from "./draw/pieces";
import { Gestures } from "./gestures";
import { centreOf, inCells, type Layout, SIDE } from "./layout";
import { cellAt } from "./names";
import type { Palette } from "./palette";

export type Shown = {
  picture: Picture;
  layout: Layout;
  palette: Palette;
  highlights?: Highlights;
  /** The cell to keep in sight. */
  focus?: string;
  /** Whether one finger draws. If not, it pans. */
  takesDrags?: boolean;
  /** Hears the pointer's inputs, as a session takes them. */
  onInput?: (input: Input) => void;
  /** Hears of a swipe that neither drew nor panned. */
  onSwipe?: (from: Point, way: Direction) => void;
};

const GLIDE_MILLISECONDS = 110;
/** In CSS pixels: squares that would be fitted smaller than the first begin at the second. */
const [TOO_SMALL, COMFORTABLE] = [13, 28];

export class Surface {
  private camera: Camera | undefined;
  /** The scale that the player chose, before it is rounded. With none, the board is fitted. */
  private zoom: number | undefined;
  private glide: { from: Picture; start: number } | undefined;
  private frame = 0;
  private isPressed = false;
  private readonly observer = new ResizeObserver(() => this.refit());

  /** `onCramped` hears whether the board is large enough to need zooming. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    private shown: Shown,
    private readonly onCramped: (isCramped: boolean) => void,
  ) {
    this.listen();
    this.observer.observe(canvas);
  }

  close(): void {
    this.observer.disconnect();
    cancelAnimationFrame(this.frame);
  }

  show(shown: Shown): void {
    const { shown: last, camera } = this;
    this.shown = shown;
    const { layout, picture, focus } = shown;
    const shapeOf = ({ width, height, margins }: Layout): string =>
      JSON.stringify([width, height, margins]);
    if (!this.camera || shapeOf(last.layout) !== shapeOf(layout)) {
      [this.camera, this.zoom] = [undefined, undefined];
      this.refit();
      return;
    }
    const mayMove = !matchMedia("(prefers-reduced-motion)").matches;
    if (picture !== last.picture && hasPieces(picture) && mayMove) {
      this.glide = { from: last.picture, start: performance.now() - GLIDE_MILLISECONDS / 8 };
    }
    // The board must not move under the pointer.
    if (focus && focus !== last.focus && !this.isPressed) {
      this.camera = showing(this.camera, layout, centreOf(layout, cellAt(focus)));
    }
    const looksTheSame =
      picture === last.picture &&
      shown.palette === last.palette &&
      this.camera === camera &&
      JSON.stringify(shown.highlights) === JSON.stringify(last.highlights);
    if (!looksTheSame) this.paint();
  }

  /** With no factor, shows as much of the board as there is room for. */
  zoomBy(factor = 0): void {
    if (!this.camera) return;
    const middle = { x: this.camera.view.x / 2, y: this.camera.view.y / 2 };
    this.move(middle, middle, factor);
  }

  private refit(): void {
    const { layout, focus } = this.shown;
    const { width, height } = this.canvas.getBoundingClientRect();
    const view = {
      x: Math.round(width * devicePixelRatio),
      y: Math.round(height * devicePixelRatio),
    };
    if (view.x === 0 || view.y === 0) return;
    const side = (fittedScale(layout, view) * SIDE) / devicePixelRatio;
    if (this.camera && this.zoom) {
      this.camera = zoomed({ ...this.camera, view }, layout, this.zoom, { x: 0, y: 0 });
    } else if (side < TOO_SMALL) {
      const whole = fitted(layout, view);
      const { x, y } = centreOf(layout, cellAt(focus ?? "A1"));
      const at = { x: whole.origin.x + x * whole.scale, y: whole.origin.y + y * whole.scale };
      // Long lists of clues have to leave room for the squares.
      const roomy = Math.min(
        (view.x * 0.45) / layout.margins.left,
        (view.y * 0.45) / layout.margins.up,
      );
      this.zoom = Math.min(roomy, (COMFORTABLE * devicePixelRatio) / SIDE);
      this.camera = zoomed(whole, layout, this.zoom, at, { x: view.x / 2, y: view.y / 2 });
    } else {
      this.camera = fitted(layout, view);
    }
    this.onCramped(side < COMFORTABLE);
    this.paint();
  }

  private move(from: Point, to: Point, factor: number): void {
    if (!this.camera) return;
    const { layout } = this.shown;
    const wanted = (this.zoom ?? this.camera.scale) * factor;
    this.camera = zoomed(this.camera, layout, wanted, from, to);
    const isAtLimit = Math.abs(wanted - this.camera.scale) * SIDE > 1;
    this.zoom = isAtLimit ? this.camera.scale : wanted;
    this.paintSoon();
  }

  private paintSoon(): void {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.paint());
  }

  private paint(): void {
    const { camera, glide, canvas } = this;
    if (!camera) return;
    const left = glide ? 1 - (performance.now() - glide.start) / GLIDE_MILLISECONDS : 0;
    const motion = glide && left > 0 ? { from: glide.from, left: left ** 2 } : undefined;
    draw(canvas, { ...this.shown, camera, motion });
    if (motion) this.paintSoon();
    // Tells a script that drives the page where the squares are, in CSS pixels.
    const lengths = [
      camera.origin.x,
      camera.origin.y,
      camera.scale * SIDE,
      camera.scale * this.shown.layout.pitch,
    ];
    canvas.dataset.squares = lengths.map((length) => length / devicePixelRatio).join(" ");
  }

  /** Whether a place is on the squares, and not on clues that are pinned over them. */
  private isOnSquares(at: Point): boolean {
    if (!this.camera) return false;
    const { layout } = this.shown;
    const [place, pinned] = [toBoard(this.camera, at), pinnedBy(this.camera, layout)];
    const { x, y } = inCells(layout, place);
    const isCovered = (pinned.x > 0 && place.x < pinned.x) || (pinned.y > 0 && place.y < pinned.y);
    return !isCovered && x >= 0 && y >= 0 && x <= layout.columns && y <= layout.rows;
  }

  private listen(): void {
    const { canvas } = this;
    const send = (input: Input): void => this.shown.onInput?.(input);
    const cells = (at: Point): Point =>
      this.camera ? inCells(this.shown.layout, toBoard(this.camera, at)) : at;
    const isAllShown = (): boolean => !this.camera || showsAll(this.camera, this.shown.layout);
    const gestures = new Gestures({
      drawsFrom: (at) => Boolean(this.shown.takesDrags) && this.isOnSquares(at),
      press: (at, button, isAdding) => {
        if (!this.isOnSquares(at)) return;
        this.isPressed = true;
        send(
          isAdding && button === "left"
            ? { select: cells(at) }
            : { pointer_down: [button, cells(at)] },
        );
      },
      drag: (at) => send({ pointer_drag: cells(at) }),
      release: () => send("pointer_up"),
      cancel: () => send("pointer_cancel"),
      swipe: (from, way) => isAllShown() && this.shown.onSwipe?.(cells(from), way),
      move: (from, to, factor) => this.move(from, to, factor),
    });
    const pixels = ({ clientX, clientY }: MouseEvent): Point => {
      const { left, top } = canvas.getBoundingClientRect();
      return { x: (clientX - left) * devicePixelRatio, y: (clientY - top) * devicePixelRatio };
    };
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      gestures.down(event, pixels(event));
    };
    canvas.onpointermove = (event) => gestures.moved(event, pixels(event));
    canvas.onpointerup = canvas.onpointercancel = (event) => {
      gestures.up(event, pixels(event));
      // A tap's frame comes a moment after the finger has left.
      setTimeout(() => {
        this.isPressed = canvas.hasPointerCapture(event.pointerId);
      }, 150);
    };
    // A touch would become a click too, for which the browser holds the worker's answer back a frame.
    canvas.addEventListener("touchend", (event) => {
      if (event.cancelable) event.preventDefault();
      canvas.closest<HTMLElement>("[tabindex]")?.focus({ preventScroll: true });
    });
    canvas.oncontextmenu = (event) => event.preventDefault();
    const onWheel = (event: WheelEvent): void => {
      if (!event.ctrlKey && isAllShown()) return;
      event.preventDefault();
      const at = pixels(event);
      const [right, down] = [event.deltaX * devicePixelRatio, event.deltaY * devicePixelRatio];
      if (event.ctrlKey) this.move(at, at, 1.01 ** -Math.max(-25, Math.min(25, event.deltaY)));
      else this.move(at, { x: at.x - right, y: at.y - down }, 1);
    };
    canvas.addEventListener("wheel", onWheel, { passive: false });
  }
}
