// The player's pencil marks: in the centre of a cell, and around its corners.

import type { Point, Scene } from "../../engine/types";
import { marksOf } from "../layout";
import { cellAt } from "../names";
import { cornerLabels } from "./cages";
import { centreNamed, type Figure } from "./figure";
import { shifted } from "./pen";

/** The corners first, and then the sides. */
const AROUND = [
  [-1, -1],
  [1, -1],
  [-1, 1],
  [1, 1],
  [0, -1],
  [0, 1],
  [-1, 0],
  [1, 0],
  [0, 0],
] as const;

function spelt({ symbols }: Scene, value: number): string {
  return symbols.names[value - symbols.low] ?? `${value}`;
}

export function drawPencilMarks(figure: Figure): void {
  const { scene } = figure;
  const isEmpty = ({ cell }: { cell: string }): boolean => {
    const { row, column } = cellAt(cell);
    return scene.squares[row]?.[column] === "empty";
  };
  const labelled = cornerLabels(scene);
  for (const { cell, values } of marksOf(scene, "pencil").filter(isEmpty)) {
    const centre = shifted(
      centreNamed(figure, cell),
      0,
      labelled.has(cell) && values.length > 4 ? 10 : 0,
    );
    drawInCentre(figure, centre, values);
  }
  for (const { cell, values } of marksOf(scene, "corner_pencil").filter(isEmpty)) {
    const places = AROUND.slice(labelled.has(cell) ? 1 : 0);
    const reach = labelled.size > 0 ? 27 : 31;
    places.slice(0, values.length).forEach(([right, down], number) => {
      const at = shifted(centreNamed(figure, cell), right * reach, down * reach);
      drawMark(figure, at, values[number] ?? 0, 25);
    });
  }
}

function drawInCentre(figure: Figure, centre: Point, values: number[]): void {
  const letters = Math.max(...values.map((value) => spelt(figure.scene, value).length));
  const lines = Math.ceil(Math.sqrt((values.length * letters) / 4.1) - 0.001);
  const abreast = Math.ceil(values.length / lines);
  // Values of several letters need a space between them.
  const advance = letters > 1 ? 0.6 * letters + 0.3 : 0.62;
  const size = Math.floor(Math.min(29, 78 / (abreast * advance), 72 / lines));
  values.forEach((value, number) => {
    const line = Math.floor(number / abreast);
    const inLine = Math.min(abreast, values.length - line * abreast);
    const right = ((number % abreast) - (inLine - 1) / 2) * advance * size;
    drawMark(figure, shifted(centre, right, (line - (lines - 1) / 2) * size), value, size);
  });
}

function drawMark(
  { pen, palette, scene, highlights }: Figure,
  at: Point,
  value: number,
  size: number,
): void {
  const isLit = value === highlights.litValue;
  if (isLit) pen.circle(at, size * 0.56).fill(palette.equal);
  const colour = isLit ? palette.written : palette.pencil;
  pen.text(at, spelt(scene, value), { size, weight: isLit ? 800 : 500, colour, room: 40 });
}
