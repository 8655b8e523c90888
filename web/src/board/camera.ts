// Which part of a board is in sight, and how large. All lengths here are device pixels.

import type { Point } from "../engine/types";
import { extent, type Layout, SIDE } from "./layout";

export type Camera = {
  /** The canvas's width and height. */
  view: Point;
  /** Pixels for each of the board's units. */
  scale: number;
  /** Where the first square's corner is. */
  origin: Point;
};

/** In CSS pixels, the sides of the largest square that is fitted, and the limits of zooming. */
const [LARGEST_FITTED, SMALLEST, LARGEST] = [104, 5, 140];

export function fittedScale(layout: Layout, view: Point): number {
  const { x, y } = extent(layout);
  return Math.min(view.x / x, view.y / y, (LARGEST_FITTED * devicePixelRatio) / SIDE);
}

/** Shows all of the board, however small that makes it. */
export function fitted(layout: Layout, view: Point): Camera {
  return settled({ view, scale: fittedScale(layout, view), origin: { x: 0, y: 0 } }, layout);
}

/** The camera with squares on whole pixels, and with no more room around the board than need be. */
export function settled({ view, scale: wanted, origin }: Camera, layout: Layout): Camera {
  const scale = wanted * SIDE < 1 ? wanted : Math.floor(wanted * SIDE + 1e-6) / SIDE;
  const whole = extent(layout);
  const along = (axis: keyof Point, margin: number): number => {
    const spare = view[axis] - whole[axis] * scale;
    const start =
      spare >= 0 ? spare / 2 : Math.min(0, Math.max(spare, origin[axis] - margin * scale));
    return Math.round(start + margin * scale);
  };
  return {
    view,
    scale,
    origin: { x: along("x", layout.margins.left), y: along("y", layout.margins.up) },
  };
}

/** The camera at another scale, with what was at `from` now at `to`. */
export function zoomed(
  camera: Camera,
  layout: Layout,
  wanted: number,
  from: Point,
  to = from,
): Camera {
  const unit = devicePixelRatio / SIDE;
  const least = Math.max(fittedScale(layout, camera.view), SMALLEST * unit);
  const scale = Math.floor(Math.min(LARGEST * unit, Math.max(least, wanted)) * SIDE + 1e-6) / SIDE;
  const held = toBoard(camera, from);
  const origin = { x: to.x - held.x * scale, y: to.y - held.y * scale };
  return settled({ ...camera, scale, origin }, layout);
}

/** The camera moved as little as brings a place and the squares around it into sight. */
export function showing(camera: Camera, layout: Layout, place: Point): Camera {
  const { view, scale, origin } = camera;
  const along = (axis: keyof Point, margin: number): number => {
    const [at, room] = [origin[axis] + place[axis] * scale, SIDE * scale];
    const covered = isPinnable(margin * scale, view[axis]) ? margin * scale : 0;
    return origin[axis] + Math.max(0, covered + room - at) - Math.max(0, at + room - view[axis]);
  };
  const moved = { x: along("x", layout.margins.left), y: along("y", layout.margins.up) };
  return settled({ ...camera, origin: moved }, layout);
}

export function toBoard({ scale, origin }: Camera, { x, y }: Point): Point {
  return { x: (x - origin.x) / scale, y: (y - origin.y) / scale };
}

export function showsAll({ view, scale }: Camera, layout: Layout): boolean {
  const { x, y } = extent(layout);
  return x * scale <= view.x + 1 && y * scale <= view.y + 1;
}

function isPinnable(margin: number, view: number): boolean {
  return margin < view * 0.55;
}

/** How far the left and top margins move, in the board's units, so that their clues stay in sight. */
export function pinnedBy(camera: Camera, { margins }: Layout): Point {
  const corner = toBoard(camera, { x: 0, y: 0 });
  const along = (axis: keyof Point, margin: number): number => {
    const hidden = corner[axis] + margin;
    return hidden * camera.scale > 1 && isPinnable(margin * camera.scale, camera.view[axis])
      ? hidden
      : 0;
  };
  return { x: along("x", margins.left), y: along("y", margins.up) };
}
