// What is laid over a board in play. Each has a shape of its own as well as a colour.

import type { Cursor } from "../../engine/types";
import { cornerOf, SIDE } from "../layout";
import { cellAt, edgeAt } from "../names";
import { centreNamed, type Figure } from "./figure";
import { endsOf } from "./lines";
import { outline } from "./outline";

/** Cells and edges go by their names. */
export type Highlights = {
  cursor?: Cursor | null;
  isPenDown?: boolean;
  selection?: string[];
  /** The cells and the pencil marks that equal the cursor's value. */
  lit?: string[];
  litValue?: number | null;
  broken?: string[];
  /** What a hint or a message is about. */
  marked?: string[];
  /** Where a hint's move goes. */
  targets?: string[];
  edges?: string[];
};

export function drawTints(figure: Figure): void {
  const { pen, palette, layout, highlights } = figure;
  const tint = (cells: string[], colour: string): void => {
    for (const cell of new Set(cells)) pen.box(cornerOf(layout, cellAt(cell)), SIDE, SIDE, colour);
  };
  tint(selected(highlights), palette.selected);
  tint(highlights.marked ?? [], palette.hintTint);
  tint(highlights.broken ?? [], palette.badTint);
  for (const cell of highlights.lit ?? [])
    pen.circle(centreNamed(figure, cell), 38).fill(palette.equal);
}

function selected({ selection, cursor }: Highlights): string[] {
  if (selection?.length) return selection;
  return cursor && "cell" in cursor ? [cursor.cell] : [];
}

export function drawOutlines(figure: Figure): void {
  const { pen, palette, layout, highlights } = figure;
  const around = (cells: string[]): typeof pen =>
    pen.lines(outline(layout, [...new Set(cells)].map(cellAt), 4));
  for (const cell of new Set(highlights.broken)) {
    pen
      .polygon(centreNamed(figure, cell), [
        [49, -49],
        [49, -25],
        [25, -49],
      ])
      .fill(palette.bad);
  }
  around(highlights.marked ?? []).stroke(palette.hint, 5, [12, 11]);
  for (const cell of highlights.targets ?? []) {
    pen.circle(centreNamed(figure, cell), 39).stroke(palette.hint, 6);
  }
  const edges = (highlights.edges ?? []).map((edge) => endsOf(layout, edgeAt(edge)));
  pen.lines(edges).stroke(palette.hint, 11, [1, 19]);

  // The paler line sets the cursor off from shading and walls.
  around(selected(highlights)).stroke(palette.paper, 10).stroke(palette.cursor, 6);
  const { cursor, isPenDown } = highlights;
  if (!cursor) return;
  if ("edge" in cursor) {
    pen.lines([endsOf(layout, edgeAt(cursor.edge))]).stroke(palette.selected, 36);
  } else if ("corner" in cursor) {
    pen.circle(cornerOf(layout, cellAt(cursor.corner)), 17);
    pen.fill(isPenDown ? palette.cursor : palette.selected).stroke(palette.cursor, 5);
  } else if (isPenDown) {
    pen.circle(centreNamed(figure, cursor.cell), 14).fill(palette.cursor);
  }
}
