// What fills the squares.

import { cornerOf, marksOf, SIDE } from "../layout";
import { cellAt } from "../names";
import { type CellInSight, type Figure, hasRooms, isShading } from "./figure";
import { shifted } from "./pen";

const ORIGIN = { x: 0, y: 0 };

export function drawGrounds(figure: Figure): void {
  const { pen, palette, layout, scene } = figure;
  if (scene.style.ruling === "tiles") {
    pen.rounded({ x: -8, y: -8 }, layout.width + 16, layout.height + 16, 18).fill(palette.tray);
    return;
  }
  if (scene.style.ruling === "boxes") {
    for (const cell of figure.cells) {
      pen.square(cell.centre, SIDE, 12).fill(groundOf(figure, cell) ?? palette.paper);
    }
    return;
  }
  const rim = scene.style.ruling === "dots" ? 12 : 0;
  pen.rounded(shifted(ORIGIN, -rim, -rim), layout.width + 2 * rim, layout.height + 2 * rim, rim);
  pen.fill(palette.paper);
  const tint = (name: string): void =>
    pen.box(cornerOf(layout, cellAt(name)), SIDE, SIDE, palette.tint);
  // A block that is shaded to stand out has a colour of its own.
  if (!scene.style.pieces || !scene.regions) marksOf(scene, "shade").flat().forEach(tint);
  for (const cell of figure.cells) {
    const ground = groundOf(figure, cell);
    if (ground) pen.box(cornerOf(layout, cell), SIDE, SIDE, ground);
  }
  for (const { cell } of marksOf(scene, "runs")) {
    pen.box(cornerOf(layout, cellAt(cell)), SIDE, SIDE, palette.tint);
  }
}

function groundOf({ palette, scene }: Figure, { square, face }: CellInSight): string | undefined {
  if (isShading(square, face)) return hasRooms(scene) ? palette.shadeInRooms : palette.shade;
  if (square === "covered" || square === "flag") return palette.covered;
  if (square === "exploded") return palette.hero;
  return (
    face.ground && { dark: palette.wall, grey: palette.blocked, lit: palette.lit }[face.ground]
  );
}
