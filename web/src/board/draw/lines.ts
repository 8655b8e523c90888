// The grid, the borders of regions, the frame, and the lines that a player draws.

import type { Lines, Point } from "../../engine/types";
import { centreOf, cornerOf, type Layout, SIDE } from "../layout";
import { type EdgePlace, edgeAt } from "../names";
import type { Figure } from "./figure";
import { halfway, shifted } from "./pen";

const [THIN, GUIDE, THICK] = [1.6, 4.5, 6];

export function endsOf(layout: Layout, edge: EdgePlace): [Point, Point] {
  const from = (edge.kind === "link" ? centreOf : cornerOf)(layout, edge);
  return [from, edge.vertical ? shifted(from, 0, layout.pitch) : shifted(from, layout.pitch, 0)];
}

export function drawRuling(figure: Figure): void {
  const { pen, palette, layout, scene } = figure;
  switch (scene.style.ruling) {
    case "boxes":
      for (const { centre } of figure.cells)
        pen.square(centre, SIDE, 12).stroke(palette.guide, 2.5);
      return;
    case "tiles":
      return;
    case "solid": {
      // Covered cells stand out as tiles when the lines between them are clear.
      const colour = scene.style.compact && hasCovers(figure) ? palette.page : palette.rule;
      for (const [from, to] of gridLines(figure, 1))
        pen.rule(from, to, colour === palette.page ? 5 : THIN, colour);
      break;
    }
    case "dashed":
      pen.lines(gridLines(figure, 1)).stroke(palette.rule, 2, [6, 6.5]);
      break;
    case "dots":
      for (let row = figure.rows[0]; row <= figure.rows[1]; row++) {
        for (let column = figure.columns[0]; column <= figure.columns[1]; column++) {
          pen.circle(cornerOf(layout, { row, column }), 6).fill(palette.guide);
        }
      }
      break;
    case "none":
  }
  if (scene.style.guides) {
    for (const [from, to] of gridLines(figure, 5)) pen.rule(from, to, GUIDE, palette.guide);
  }
  for (const wall of walls(figure)) pen.rule(...endsOf(layout, wall), THICK, palette.ink);
  if (scene.style.frame) {
    const { width: x, height: y } = layout;
    const colour = scene.style.pieces || hasCovers(figure) ? palette.guide : palette.ink;
    for (const at of [0, 1]) {
      pen.rule({ x: 0, y: y * at }, { x, y: y * at }, THICK, colour);
      pen.rule({ x: x * at, y: 0 }, { x: x * at, y }, THICK, colour);
    }
  }
}

function hasCovers({ scene }: Figure): boolean {
  const square = scene.squares[0]?.[0] ?? "empty";
  if (typeof square === "object") return "open" in square;
  return ["covered", "flag", "mine", "exploded"].includes(square);
}

/** The lines in sight that part every so many rows and columns. */
function gridLines({ layout, rows, columns }: Figure, every: number): [Point, Point][] {
  const at = (row: number, column: number): Point => cornerOf(layout, { row, column });
  const lines: [Point, Point][] = [];
  for (let row = rows[0]; row <= rows[1]; row++) {
    if (row % every === 0) lines.push([at(row, columns[0]), at(row, columns[1])]);
  }
  for (let column = columns[0]; column <= columns[1]; column++) {
    if (column % every === 0) lines.push([at(rows[0], column), at(rows[1], column)]);
  }
  return lines;
}

function walls({ scene, cells }: Figure): EdgePlace[] {
  const found = scene.walls.map(edgeAt);
  const { regions } = scene;
  if (!regions || scene.style.pieces) return found;
  for (const { row, column } of cells) {
    const differs = (other: number | undefined): boolean =>
      other !== undefined && other !== regions[row]?.[column];
    if (differs(regions[row - 1]?.[column]))
      found.push({ kind: "border", vertical: false, row, column });
    if (differs(regions[row]?.[column - 1]))
      found.push({ kind: "border", vertical: true, row, column });
  }
  return found;
}

export function drawPlayersLines(figure: Figure): void {
  const { pen, palette, layout, scene } = figure;
  for (const lines of scene.lines) {
    const strands: Point[][] = [];
    for (const [edge, count] of decided(lines)) {
      const ends = endsOf(layout, edge);
      if (count === 0 && !scene.solved) pen.cross(halfway(...ends), 8).stroke(palette.quiet, 3.5);
      const apart = Math.min(22, 60 / count);
      for (let strand = 0; strand < count; strand++) {
        const aside = (strand - (count - 1) / 2) * apart;
        strands.push(
          ends.map((end) => (edge.vertical ? shifted(end, aside, 0) : shifted(end, 0, aside))),
        );
      }
    }
    pen.lines(strands).stroke(palette.line, lines.as_walls || lines.max > 1 ? 8 : 13);
  }
}

function* decided(lines: Lines): Generator<[EdgePlace, number]> {
  for (const vertical of [false, true]) {
    for (const [row, counts] of (vertical ? lines.vertical : lines.horizontal).entries()) {
      for (const [column, count] of counts.entries()) {
        if (count !== null) yield [{ kind: lines.kind, vertical, row, column }, count];
      }
    }
  }
}

/** Whether a link of the player's ends in this cell. */
export function isLinked({ scene }: Figure, row: number, column: number): boolean {
  const links = scene.lines.find((lines) => lines.kind === "link");
  if (!links) return false;
  const [across, down] = [links.horizontal[row], links.vertical];
  return [
    across?.[column - 1],
    across?.[column],
    down[row - 1]?.[column],
    down[row]?.[column],
  ].some(Boolean);
}
