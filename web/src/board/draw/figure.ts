// What every part of the drawing is handed.

import type { Face, Point, Scene, Square } from "../../engine/types";
import { centreOf, type Layout } from "../layout";
import { cellAt, type Place } from "../names";
import type { Palette } from "../palette";
import type { Highlights } from "./highlights";
import type { Pen } from "./pen";

export type Range = [start: number, end: number];

export type Figure = {
  pen: Pen;
  palette: Palette;
  layout: Layout;
  scene: Scene;
  /** The cells in sight. Nothing else need be drawn, however large the board is. */
  cells: CellInSight[];
  rows: Range;
  columns: Range;
  faces: Face[][];
  highlights: Highlights;
  /** The clues to dim, as `spotKey` names them. */
  finished: Set<string>;
};

export type CellInSight = Place & { name: string; centre: Point; square: Square; face: Face };

export function centreNamed({ layout }: Figure, cell: string): Point {
  return centreOf(layout, cellAt(cell));
}

export function spotKey(spot: Scene["finished"][number]): string {
  if ("cell" in spot) return spot.cell;
  if ("across" in spot) return `across ${spot.across}`;
  if ("down" in spot) return `down ${spot.down}`;
  if ("between" in spot) return spot.between.join("-");
  return `${spot.outside.side} ${spot.outside.line} ${spot.outside.place}`;
}

/** The colour of a clue, which is dimmed once the player has met it. */
export function clueColour({ finished, palette }: Figure, key: string): string {
  return finished.has(key) ? palette.dimmed : palette.ink;
}

export function isWritten(square: Square | undefined): boolean {
  return typeof square === "object" && "written" in square;
}

export function hasRooms(scene: Scene): boolean {
  return scene.regions !== null || scene.walls.length > 0;
}

/** Whether a dark cell is shading, as opposed to a wall of the puzzle. */
export function isShading(square: Square | undefined, face: Face): boolean {
  return face.ground === "dark" && isWritten(square);
}

/** The colour of text on a face whose ground or picture is not plain paper. */
export function inkOn(figure: Figure, square: Square | undefined, face: Face): string | undefined {
  const { palette, scene } = figure;
  const icons = [face.fixed, face.icon];
  if (icons.includes("black_circle")) return palette.white;
  if (icons.includes("black_square")) return palette.onShade;
  if (face.icon === "white_circle") return palette.black;
  if (isShading(square, face)) return hasRooms(scene) ? palette.ink : palette.onShade;
  return face.ground === "dark" ? palette.onWall : undefined;
}
