// Outside clues, and the names of rows and columns.

import type { Direction, Point } from "../../engine/types";
import { centreOf, clueRoom, EQUALS_ROOM, type MarkOf, marksOf, RIM, SIDE } from "../layout";
import { cellAt, rowName } from "../names";
import { clueColour, type Figure } from "./figure";
import { shifted } from "./pen";

/** `pinned` is how far the left and top margins are moved to stay in sight. */
export function drawMargins(figure: Figure, pinned: Point): void {
  const { pen, palette, layout, scene } = figure;
  const { margins, width, height } = layout;
  const outside = marksOf(scene, "outside");
  const drawSide = (side: Direction, shift: Point): void => {
    const [start, end] = isLevel(side) ? figure.rows : figure.columns;
    for (const mark of outside) {
      if (mark.side === side && mark.line >= start && mark.line < end)
        drawClues(figure, mark, shift);
    }
    if (!layout.names.includes(side)) return;
    const type = {
      size: Math.round(layout.nameRoom * 0.7),
      colour: palette.quiet,
      room: isLevel(side) ? layout.nameRoom : 80,
    };
    for (let line = start; line < end; line++) {
      const at = beyond(figure, side, line, RIM - 2 + layout.clues[side] + layout.nameRoom / 2);
      pen.text(shifted(at, shift.x, shift.y), isLevel(side) ? rowName(line) : `${line + 1}`, type);
    }
  };
  const corner = { x: pinned.x - margins.left - 1, y: pinned.y - margins.up - 1 };
  drawSide("right", { x: 0, y: 0 });
  drawSide("down", { x: 0, y: 0 });
  if (pinned.x) pen.box(corner, margins.left, height + 2 * margins.up + margins.down, palette.page);
  drawSide("left", { x: pinned.x, y: 0 });
  if (pinned.y) pen.box(corner, width + 2 * margins.left + margins.right, margins.up, palette.page);
  drawSide("up", { x: 0, y: pinned.y });
  if (pinned.x) pen.box(corner, margins.left - RIM / 2, margins.up - RIM / 2, palette.page);
}

function isLevel(side: Direction): boolean {
  return side === "left" || side === "right";
}

/** The place so far beyond one end of a row or column. */
function beyond({ layout }: Figure, side: Direction, line: number, depth: number): Point {
  const { x, y } = centreOf(layout, { row: line, column: line });
  if (isLevel(side)) return { x: side === "left" ? -depth : layout.width + depth, y };
  return { x, y: side === "up" ? -depth : layout.height + depth };
}

function drawClues(figure: Figure, { side, line, clues }: MarkOf<"outside">, shift: Point): void {
  const { pen, palette, scene, layout, highlights } = figure;
  const at = (depth: number): Point => shifted(beyond(figure, side, line, depth), shift.x, shift.y);
  const { equals, guides } = scene.style;
  const cursor = highlights.cursor && "cell" in highlights.cursor && cellAt(highlights.cursor.cell);
  const isAtCursor = cursor && line === (isLevel(side) ? cursor.row : cursor.column);
  if (guides && (isAtCursor || line % 2 === 0)) {
    // Bands lead the eye along a long list of clues.
    const [length, middle] = [layout.clues[side], at(RIM / 2 + layout.clues[side] / 2)];
    const [width, height] = isLevel(side) ? [length, SIDE - 6] : [SIDE - 6, length];
    pen.box(
      shifted(middle, -width / 2, -height / 2),
      width,
      height,
      isAtCursor ? palette.selected : palette.band,
    );
  }
  if (equals) pen.text(at(EQUALS_ROOM / 2 + 2), "=", { size: 52, colour: palette.quiet });
  let depth = RIM / 2 + (equals ? EQUALS_ROOM : 0);
  // Clues come in reading order, so above and to the left the last is the nearest.
  const places = [...clues.keys()];
  for (const place of side === "up" || side === "left" ? places.reverse() : places) {
    const clue = clues[place] ?? "";
    const length = clueRoom(scene, side, clue);
    const colour = clueColour(figure, `${side} ${line} ${place}`);
    const room = isLevel(side) ? length : layout.pitch - 12;
    pen.text(at(depth + length / 2), clue, { size: guides ? 58 : 52, weight: 600, colour, room });
    depth += length;
  }
}
