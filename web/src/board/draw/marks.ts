// Marks under the grid (thermometers, arrows, lines, circles) and over it (signs, small clues).

import type { Point } from "../../engine/types";
import { type MarkOf, marksOf } from "../layout";
import { centreNamed, clueColour, type Figure } from "./figure";
import { halfway, shifted } from "./pen";

const RING = 37;
const OPERATORS = { plus: "+", minus: "−", times: "×", divide: "÷" };

/** From `origin`, so far towards `target` and so far to the right of that way. */
function towards(origin: Point, target: Point, along: number, aside = 0): Point {
  const length = Math.hypot(target.x - origin.x, target.y - origin.y) || 1;
  const [x, y] = [(target.x - origin.x) / length, (target.y - origin.y) / length];
  return shifted(origin, x * along - y * aside, y * along + x * aside);
}

/** The broadest go first, so that none hides another. */
export function drawUnderlays(figure: Figure): void {
  const { pen, palette, scene } = figure;
  const centres = (cells: string[]): Point[] => cells.map((cell) => centreNamed(figure, cell));
  for (const tube of marksOf(scene, "thermometer").map(centres)) {
    if (tube[0]) pen.circle(tube[0], RING).fill(palette.thermometer);
    pen.lines([tube]).stroke(palette.thermometer, 28);
  }
  pen.lines(marksOf(scene, "line").map(centres)).stroke(palette.whisper, 14);
  for (const shaft of marksOf(scene, "arrow").map(centres)) drawShaft(figure, shaft);
  for (const centre of marksOf(scene, "circles").flatMap(centres)) {
    if (scene.style.pieces) pen.circle(centre, 24).stroke(palette.good, 7);
    else pen.circle(centre, RING).stroke(palette.guide, 4);
  }
}

function drawShaft({ pen, palette }: Figure, [circle, ...rest]: Point[]): void {
  if (!circle) return;
  pen.circle(circle, RING).stroke(palette.guide, 4);
  const [next, last] = [rest[0], rest.at(-1)];
  if (!next || !last) return;
  const back = (along: number, aside = 0): Point =>
    towards(last, rest.at(-2) ?? circle, along, aside);
  const shaft = [towards(circle, next, RING), ...rest, back(-20)];
  pen.lines([shaft, [back(0, -16), back(-20), back(0, 16)]]).stroke(palette.guide, 4);
}

export function drawOverlays(figure: Figure): void {
  const { pen, palette, scene } = figure;
  for (const sign of marksOf(scene, "between")) drawSign(figure, sign);
  for (const { cell, across, down } of marksOf(scene, "runs")) {
    const centre = centreNamed(figure, cell);
    pen.lines([[shifted(centre, -49, -49), shifted(centre, 49, 49)]]).stroke(palette.guide, 2);
    for (const [way, clue, aside] of [
      ["across", across, 21],
      ["down", down, -21],
    ] as const) {
      const type = {
        size: 35,
        weight: 600,
        room: 46,
        colour: clueColour(figure, `${way} ${cell}`),
      };
      pen.text(shifted(centre, aside, -aside), clue ?? "", type);
    }
  }
}

function drawSign(figure: Figure, { first, second, sign }: MarkOf<"between">): void {
  const { pen, palette, scene } = figure;
  const [from, to] = [centreNamed(figure, first), centreNamed(figure, second)];
  const [middle, colour] = [halfway(from, to), clueColour(figure, `${first}-${second}`)];
  if (sign === "less" || sign === "greater") {
    const at = (along: number, aside: number): Point =>
      towards(middle, sign === "less" ? from : to, along, aside);
    if (scene.style.ruling !== "boxes") pen.circle(middle, 18).fill(palette.paper);
    pen.lines([[at(-7, -12), at(8, 0), at(-7, 12)]]).stroke(colour, 5);
  } else if (sign === "white_dot" || sign === "black_dot") {
    pen.circle(middle, 11).fill(sign === "white_dot" ? palette.white : palette.black);
    pen.stroke(palette.ink, 3);
  } else {
    const words = typeof sign === "object" ? sign.text : OPERATORS[sign];
    const isApart = scene.style.ruling === "boxes";
    const type = { size: isApart ? 52 : 30, weight: isApart ? 400 : 600, room: 50, colour };
    const width = pen.width(words, type) + 8;
    if (!isApart) pen.rounded(shifted(middle, -width / 2, -17), width, 34, 6).fill(palette.paper);
    pen.text(middle, words, type);
  }
}
