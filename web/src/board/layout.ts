// Where things stand on a board, in hundredths of a square from the first square's corner.

import type { Direction, Mark, Point, Scene } from "../engine/types";
import type { Place } from "./names";

export const SIDE = 100;

/** The room for a row's or a column's name, for an equals sign, and around the frame. */
export const NAME_ROOM = 34;
export const EQUALS_ROOM = 52;
export const RIM = 12;

export type Sides = Record<Direction, number>;

export type Layout = {
  rows: number;
  columns: number;
  /** From one square to the next. */
  pitch: number;
  /** Of the squares alone. */
  width: number;
  height: number;
  /** The room that outside clues take on each side, and all the room there. */
  clues: Sides;
  margins: Sides;
  /** The sides on which rows and columns are named. */
  names: Direction[];
  nameRoom: number;
};

type MarkName = Mark extends infer Each ? (Each extends unknown ? keyof Each : never) : never;
export type MarkOf<Name extends MarkName> = Extract<Mark, Record<Name, unknown>>[Name];

export function marksOf<Name extends MarkName>(scene: Scene, name: Name): MarkOf<Name>[] {
  const found: MarkOf<Name>[] = [];
  for (const mark of scene.marks) {
    if (name in mark) found.push((mark as Record<string, unknown>)[name] as MarkOf<Name>);
  }
  return found;
}

/** The length that a clue takes along its line. */
export function clueRoom(scene: Scene, side: Direction, clue: string): number {
  if (side === "up" || side === "down") return scene.style.equals ? 60 : 66;
  return Math.min(3 * SIDE, 26 + 32 * clue.length);
}

export function layOut(scene: Scene, hasNames: boolean): Layout {
  const [rows, columns] = [scene.squares.length, scene.squares[0]?.length ?? 0];
  const gap = scene.style.ruling === "boxes" ? 54 : 0;
  const pitch = SIDE + gap;
  const clues: Sides = { up: 0, down: 0, left: 0, right: 0 };
  for (const { side, clues: list } of marksOf(scene, "outside")) {
    const lead = scene.style.equals ? EQUALS_ROOM : 0;
    const depth = list.reduce((sum, clue) => sum + clueRoom(scene, side, clue), lead);
    clues[side] = Math.max(clues[side], depth);
  }
  const names: Direction[] =
    hasNames && scene.style.labels
      ? [clues.left > clues.right ? "right" : "left", clues.up > clues.down ? "down" : "up"]
      : [];
  // Many squares are small ones, beside which a name has to be larger.
  const nameRoom = NAME_ROOM * Math.min(2, Math.max(0.8, Math.max(rows, columns) / 10));
  const margin = (side: Direction): number =>
    RIM + clues[side] + (names.includes(side) ? nameRoom : 0);
  return {
    rows,
    columns,
    pitch,
    width: columns * pitch - gap,
    height: rows * pitch - gap,
    clues,
    margins: {
      up: margin("up"),
      down: margin("down"),
      left: margin("left"),
      right: margin("right"),
    },
    names,
    nameRoom,
  };
}

/** The width and height with the margins. */
export function extent({ width, height, margins }: Layout): Point {
  return { x: width + margins.left + margins.right, y: height + margins.up + margins.down };
}

export function cornerOf({ pitch }: Layout, { row, column }: Place): Point {
  return { x: column * pitch, y: row * pitch };
}

export function centreOf({ pitch }: Layout, { row, column }: Place): Point {
  return { x: column * pitch + SIDE / 2, y: row * pitch + SIDE / 2 };
}

/** A place as the engine counts it: in cells, with the middle of A1 at 0.5, 0.5. */
export function inCells(layout: Layout, { x, y }: Point): Point {
  const along = (at: number, length: number, count: number): number => {
    const cells = (at + (layout.pitch - SIDE) / 2) / layout.pitch;
    // A press just outside the frame is meant for the frame.
    return at > -25 && at < length + 25 ? Math.min(count, Math.max(0, cells)) : cells;
  };
  return { x: along(x, layout.width, layout.columns), y: along(y, layout.height, layout.rows) };
}
