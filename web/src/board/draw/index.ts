// Draws a picture of the engine's, layer by layer. Nothing here knows a genre.

import type { Picture, Point } from "../../engine/types";
import { type Camera, pinnedBy, toBoard } from "../camera";
import { centreOf, type Layout } from "../layout";
import { cellName } from "../names";
import type { Palette } from "../palette";
import { drawCages } from "./cages";
import { drawContents, drawFixedIcons } from "./contents";
import { display } from "./display";
import { type CellInSight, type Figure, type Range, spotKey } from "./figure";
import { drawGrounds } from "./grounds";
import { drawOutlines, drawTints, type Highlights } from "./highlights";
import { drawPlayersLines, drawRuling } from "./lines";
import { drawMargins } from "./margins";
import { drawOverlays, drawUnderlays } from "./marks";
import { Pen } from "./pen";
import { drawPencilMarks } from "./pencil";
import { drawPieces, type Motion } from "./pieces";

export type Drawing = {
  picture: Picture;
  layout: Layout;
  camera: Camera;
  palette: Palette;
  highlights?: Highlights;
  motion?: Motion;
};

export function draw(canvas: HTMLCanvasElement, drawing: Drawing): void {
  const { camera, layout } = drawing;
  const context = canvas.getContext("2d");
  if (!context) return;
  const figure = figureOf(new Pen(context, 1 / camera.scale), drawing);
  drawGrounds(figure);
  drawUnderlays(figure);
  drawTints(figure);
  drawRuling(figure);
  drawCages(figure);
  drawFixedIcons(figure);
  drawPlayersLines(figure);
  if (!figure.scene.style.pieces) drawContents(figure);
  drawPieces(figure, drawing.motion);
  drawOverlays(figure);
  drawPencilMarks(figure);
  drawOutlines(figure);
  drawMargins(figure, pinnedBy(camera, layout));
  display(canvas, camera, figure.pen.items);
}

function figureOf(pen: Pen, { picture, layout, camera, palette, highlights }: Drawing): Figure {
  const { scene, faces } = picture;
  const [first, last] = [toBoard(camera, { x: 0, y: 0 }), toBoard(camera, camera.view)];
  const inSight = (axis: keyof Point, count: number): Range => [
    Math.max(0, Math.floor(first[axis] / layout.pitch) - 1),
    Math.min(count, Math.ceil(last[axis] / layout.pitch) + 1),
  ];
  const [rows, columns] = [inSight("y", layout.rows), inSight("x", layout.columns)];
  const cells: CellInSight[] = [];
  for (let row = rows[0]; row < rows[1]; row++) {
    for (let column = columns[0]; column < columns[1]; column++) {
      const place = { row, column };
      const [square = "empty", face = {}] = [scene.squares[row]?.[column], faces[row]?.[column]];
      cells.push({
        row,
        column,
        name: cellName(place),
        centre: centreOf(layout, place),
        square,
        face,
      });
    }
  }
  const finished = new Set(scene.solved ? [] : scene.finished.map(spotKey));
  return {
    pen,
    palette,
    layout,
    scene,
    faces,
    cells,
    rows,
    columns,
    finished,
    highlights: highlights ?? {},
  };
}
