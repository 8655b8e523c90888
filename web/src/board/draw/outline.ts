// The line around a set of cells, for cages, blocks and the selection.

import type { Point } from "../../engine/types";
import { centreOf, type Layout, SIDE } from "../layout";
import type { Place } from "../names";
import { shifted } from "./pen";

const OUTWARDS = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
] as const;

/** It runs `inset` within the cells. Each straight side is one line, so that dashes run evenly. */
export function outline(layout: Layout, cells: Place[], inset: number): Point[][] {
  const key = (row: number, column: number): number => row * (layout.columns + 2) + column;
  const members = new Set(cells.map(({ row, column }) => key(row, column)));
  const reach = SIDE / 2 - inset;
  const sides: Point[][] = [];
  for (const [x, y] of OUTWARDS) {
    for (const cell of cells) {
      // Steps count along the side, clockwise, and outwards from it.
      const has = (along: number, out: number): boolean =>
        members.has(key(cell.row + x * along + y * out, cell.column - y * along + x * out));
      const isOnRim = (along: number): boolean => has(along, 0) && !has(along, 1);
      if (!isOnRim(0) || isOnRim(-1)) continue;
      let last = 0;
      while (isOnRim(last + 1)) last++;
      // At a corner that turns inwards, a side reaches into the next cell.
      const overhang = (along: number): number => (has(along, 0) ? layout.pitch - reach : reach);
      const at = (along: number): Point =>
        shifted(centreOf(layout, cell), x * reach - y * along, y * reach + x * along);
      sides.push([at(-overhang(-1)), at(last * layout.pitch + overhang(last + 1))]);
    }
  }
  return sides;
}
