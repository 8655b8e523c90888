// The pictures in cells. They are paths, which look the same with any fonts.

import type { Compass, Icon, Point } from "../../engine/types";
import { SIDE } from "../layout";
import type { Figure } from "./figure";
import { type Pen, shifted } from "./pen";

type Steps = [number, number][];

/** One step each way, to the right and down. */
export const STEPS: Record<Compass, [number, number]> = {
  up: [0, -1],
  up_right: [1, -1],
  right: [1, 0],
  down_right: [1, 1],
  down: [0, 1],
  down_left: [-1, 1],
  left: [-1, 0],
  up_left: [-1, -1],
};

const STAR: Steps = Array.from({ length: 10 }, (_, tip) => {
  const [angle, reach] = [(tip * Math.PI) / 5, tip % 2 ? 16 : 36];
  return [reach * Math.sin(angle), 3 - reach * Math.cos(angle)];
});

export function drawIcon(figure: Figure, centre: Point, icon: Icon, isPlayers: boolean): void {
  const { pen, palette } = figure;
  const colour = isPlayers ? palette.written : palette.ink;
  if (typeof icon === "object") {
    if ("arrow" in icon) drawArrow(pen, centre, icon.arrow, 32, colour);
    else pen.polygon(centre, triangle(icon.triangle)).fill(isPlayers ? palette.shade : palette.ink);
    return;
  }
  switch (icon) {
    case "shaded":
      pen.square(centre, SIDE).fill(palette.shade);
      break;
    case "unshaded":
    case "dot":
      pen.circle(centre, 7).fill(palette.quiet);
      break;
    case "cross":
      pen.cross(centre, 17).stroke(palette.quiet, 6);
      break;
    case "white_circle":
      pen.circle(centre, 32).fill(palette.white).stroke(colour, 4.5);
      break;
    case "black_circle":
      pen.circle(centre, 32).fill(palette.black).stroke(colour, 4.5);
      break;
    case "white_square":
      pen.square(centre, 60, 4).stroke(colour, 4.5);
      break;
    case "black_square":
      pen
        .square(centre, SIDE - 14, 6)
        .fill(palette.ink)
        .stroke(colour, 3);
      break;
    case "star":
      pen.polygon(centre, STAR).fill(palette.gold).stroke(palette.hint, 3.5);
      break;
    case "lamp":
      drawRays(pen, centre, 30, 39, palette.hint, 5);
      pen.circle(centre, 20).fill(palette.gold).stroke(palette.hint, 4);
      break;
    case "tree":
      pen.rounded(shifted(centre, -5, 10), 10, 28, 3).fill(palette.crate);
      for (const [right, down, radius] of [
        [0, -15, 22],
        [-15, 3, 18],
        [15, 3, 18],
      ] as const) {
        pen.circle(shifted(centre, right, down), radius).fill(palette.tree);
      }
      break;
    case "tent":
      pen
        .polygon(centre, [
          [0, -29],
          [34, 29],
          [-34, 29],
        ])
        .fill(palette.tent)
        .stroke(palette.tent, 5);
      pen
        .polygon(centre, [
          [0, -2],
          [13, 31],
          [-13, 31],
        ])
        .fill(palette.black);
  }
}

/** Towards a corner it is half of the cell, and towards a side it is a pointer. */
function triangle(towards: Compass): Steps {
  const [x, y] = STEPS[towards];
  const corners: Steps =
    x && y
      ? [
          [x, y],
          [-y, x],
          [y, -x],
        ]
      : [
          [x, y],
          [-y - x, x - y],
          [y - x, -x - y],
        ];
  const reach = x && y ? SIDE / 2 : 28;
  return corners.map(([right, down]) => [right * reach, down * reach]);
}

function unit(towards: Compass): Point {
  const [x, y] = STEPS[towards];
  return { x: x / Math.hypot(x, y), y: y / Math.hypot(x, y) };
}

export function drawArrow(
  pen: Pen,
  middle: Point,
  towards: Compass,
  reach: number,
  colour: string,
): void {
  const { x, y } = unit(towards);
  const at = (along: number, aside: number): Point =>
    shifted(middle, (x * along - y * aside) * reach, (y * along + x * aside) * reach);
  pen.lines([
    [at(-1, 0), at(1, 0)],
    [at(0.55, -0.35), at(1, 0), at(0.55, 0.35)],
  ]);
  pen.stroke(colour, reach * 0.17);
}

function drawRays(
  pen: Pen,
  centre: Point,
  from: number,
  to: number,
  colour: string,
  width: number,
): void {
  const rays = (Object.keys(STEPS) as Compass[]).map(unit);
  pen.lines(
    rays.map(({ x, y }) => [from, to].map((reach) => shifted(centre, x * reach, y * reach))),
  );
  pen.stroke(colour, width);
}

export function drawMine({ pen, palette }: Figure, centre: Point): void {
  drawRays(pen, centre, 0, 32, palette.ink, 7);
  pen.circle(centre, 23).fill(palette.ink);
  pen.circle(shifted(centre, -7, -7), 6).fill(palette.paper);
}

export function drawFlag({ pen, palette }: Figure, centre: Point, scale: number): void {
  const scaled = (steps: Steps): Steps => steps.map(([x, y]) => [x * scale, y * scale]);
  pen
    .polygon(
      centre,
      scaled([
        [-16, -31],
        [30, -13],
        [-16, 5],
      ]),
    )
    .fill(palette.bad);
  pen
    .polygon(
      centre,
      scaled([
        [-16, -30],
        [-16, 31],
      ]),
    )
    .stroke(palette.ink, 7 * scale);
}
