// Puts a display list on a canvas. Filling pixels is the slow part of a frame, so it repaints only
// where the list differs from the last one.

import type { Camera } from "../camera";

export type Box = { left: number; top: number; right: number; bottom: number };

/** One fill, stroke or text. Two with equal details look the same. */
export type Item = {
  /** In the board's units. It paints nothing outside. */
  box: Box;
  details: (number | string)[];
  paint(context: CanvasRenderingContext2D): void;
};

/** With more changes than this, it is quicker to repaint everything. */
const MOST_PATCHES = 48;

const shown = new WeakMap<HTMLCanvasElement, { camera: string; items: Item[] }>();

export function display(canvas: HTMLCanvasElement, camera: Camera, items: Item[]): void {
  const context = canvas.getContext("2d");
  if (!context) return;
  const { scale, origin, view } = camera;
  const [last, now] = [shown.get(canvas), { camera: JSON.stringify(camera), items }];
  shown.set(canvas, now);
  // A browser that is short of memory may wipe a canvas.
  canvas.oncontextrestored = () => {
    shown.delete(canvas);
    display(canvas, camera, items);
  };
  if (canvas.width !== view.x || canvas.height !== view.y) {
    [canvas.width, canvas.height] = [view.x, view.y];
  }
  const inPixels = ({ left, top, right, bottom }: Box): Box => ({
    left: Math.floor(origin.x + left * scale) - 1,
    top: Math.floor(origin.y + top * scale) - 1,
    right: Math.ceil(origin.x + right * scale) + 1,
    bottom: Math.ceil(origin.y + bottom * scale) + 1,
  });
  const changed = last?.camera === now.camera ? differences(last.items, items) : undefined;
  const patches =
    changed && changed.length <= MOST_PATCHES
      ? changed.map(({ box }) => inPixels(box))
      : [{ left: 0, top: 0, right: view.x, bottom: view.y }];
  if (patches.length === 0) return;

  context.save();
  context.beginPath();
  for (const { left, top, right, bottom } of patches) {
    context.rect(left, top, right - left, bottom - top);
    context.clearRect(left, top, right - left, bottom - top);
  }
  context.clip();
  context.setTransform(scale, 0, 0, scale, origin.x, origin.y);
  Object.assign(context, { lineCap: "round", lineJoin: "round", textAlign: "center" });
  for (const item of items) {
    const box = inPixels(item.box);
    if (patches.some((patch) => overlap(patch, box))) item.paint(context);
  }
  context.restore();
}

function overlap(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

function isSame({ details: a }: Item, { details: b }: Item): boolean {
  return a.length === b.length && a.every((detail, place) => detail === b[place]);
}

/** The items that only one of the lists has. */
function differences(before: Item[], after: Item[]): Item[] {
  const corner = ({ box }: Item): number => Math.round(box.left) * 32768 + Math.round(box.top);
  const unmatched = new Map<number, Item[]>();
  for (const item of before) {
    const alike = unmatched.get(corner(item));
    if (alike) alike.push(item);
    else unmatched.set(corner(item), [item]);
  }
  const fresh = after.filter((item) => {
    const alike = unmatched.get(corner(item)) ?? [];
    const place = alike.findIndex((other) => isSame(item, other));
    if (place >= 0) alike.splice(place, 1);
    return place < 0;
  });
  for (const gone of unmatched.values()) fresh.push(...gone);
  return fresh;
}
