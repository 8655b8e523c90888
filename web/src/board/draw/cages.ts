// Dashed outlines, and the small labels in the corners of cells.

import type { Scene } from "../../engine/types";
import { cornerOf, marksOf } from "../layout";
import { cellAt, cellName } from "../names";
import { clueColour, type Figure, inkOn } from "./figure";
import { outline } from "./outline";
import { shifted } from "./pen";

/** How far an outline runs inside its cells, and how much further if it overlaps earlier ones. */
const [INSET, DEEPER, DEEPEST] = [8, 6, 3];

/** The label in each cell's corner, by the cell's name. */
export function cornerLabels(scene: Scene): Map<string, string> {
  const labels = new Map<string, string>();
  const add = (cell: string, label: string): void => {
    if (label) labels.set(cell, labels.has(cell) ? `${labels.get(cell)}, ${label}` : label);
  };
  for (const { cells, label } of marksOf(scene, "cage")) {
    const [first] = cells.map(cellAt).sort((a, b) => a.row - b.row || a.column - b.column);
    if (first) add(cellName(first), label);
  }
  for (const { cell, label } of marksOf(scene, "corner")) add(cell, label);
  return labels;
}

export function drawCages(figure: Figure): void {
  const { pen, palette, layout, scene } = figure;
  const depths = new Map<string, number>();
  const sides = marksOf(scene, "cage").flatMap(({ cells }) => {
    const depth = cells.reduce((deepest, cell) => Math.max(deepest, depths.get(cell) ?? 0), 0);
    for (const cell of cells) depths.set(cell, Math.min(DEEPEST, depth + 1));
    return outline(layout, cells.map(cellAt), INSET + DEEPER * depth);
  });
  pen.lines(sides).stroke(palette.quiet, 1.8, [5, 6]);

  // A label is as large as the rest of its cell allows.
  const holdsNumbers = scene.symbols.high - scene.symbols.low > 1;
  const size = holdsNumbers ? 26 : scene.lines.length > 0 ? 34 : 42;
  for (const [name, label] of cornerLabels(scene)) {
    const place = cellAt(name);
    const face = figure.faces[place.row]?.[place.column] ?? {};
    const reversed = inkOn(figure, scene.squares[place.row]?.[place.column], face);
    const colour = (sides.length === 0 && reversed) || clueColour(figure, name);
    const type = { size, weight: 600, room: 82, colour };
    const [width, height] = [pen.width(label, type) + 6, size * 0.72 + 8];
    const corner = shifted(cornerOf(layout, place), 5, 5);
    if (sides.length > 0) pen.rounded(corner, width, height, 4).fill(palette.paper);
    pen.text(shifted(corner, width / 2, height / 2), label, type);
  }
}
