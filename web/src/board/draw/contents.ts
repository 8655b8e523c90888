// What stands in the squares: values, pictures, large clues, mines and flags.

import type { CellClue, Compass, Point } from "../../engine/types";
import { type CellInSight, clueColour, type Figure, inkOn, isWritten } from "./figure";
import { drawArrow, drawFlag, drawIcon, drawMine, STEPS } from "./icons";
import { isLinked } from "./lines";
import { shifted } from "./pen";

/** The radius of a circle that holds a number. */
const CIRCLE = 39;

/** The size of type, the width for each, and the places of one to four numbers in a cell. */
const ARRANGEMENTS: [number, number, [number, number][]][] = [
  [58, 76, [[0, 0]]],
  [
    44,
    44,
    [
      [-18, -17],
      [18, 17],
    ],
  ],
  [
    38,
    38,
    [
      [-23, -19],
      [23, -19],
      [0, 21],
    ],
  ],
  [
    35,
    32,
    [
      [0, -26],
      [-27, 0],
      [27, 0],
      [0, 26],
    ],
  ],
];

/** These go under the player's lines, which show in a white pearl. */
export function drawFixedIcons(figure: Figure): void {
  for (const { centre, face } of figure.cells) {
    if (face.fixed && !face.clue) drawIcon(figure, centre, face.fixed, false);
  }
}

export function drawContents(figure: Figure): void {
  const { pen, palette } = figure;
  const broken = new Set(figure.highlights.broken);
  for (const cell of figure.cells) {
    const { centre, square, face } = cell;
    if (square === "covered" || square === "flag") drawCover(figure, cell);
    if (square === "mine" || square === "exploded") drawMine(figure, centre);
    if (typeof square === "object" && "open" in square && square.open > 0) {
      const colour = figure.finished.has(cell.name) ? undefined : palette.counts[square.open - 1];
      pen.text(centre, `${square.open}`, {
        size: 66,
        weight: 700,
        colour: colour ?? palette.dimmed,
      });
    }
    if (face.text) {
      const own = broken.has(cell.name) ? palette.bad : palette.written;
      const colour = inkOn(figure, square, face) ?? (isWritten(square) ? own : palette.ink);
      pen.text(centre, face.text, {
        size: 58,
        weight: isWritten(square) ? 400 : 650,
        colour,
        room: 74,
      });
    }
    if (face.icon) drawIcon(figure, centre, face.icon, isWritten(square));
    if (face.clue) drawClue(figure, cell, face.clue);
  }
}

/** A flag makes way for the odds: it shrinks into the corner. */
function drawCover(figure: Figure, { row, column, centre, square }: CellInSight): void {
  const { pen, palette } = figure;
  const chance = figure.scene.odds?.[row]?.[column] ?? null;
  if (chance !== null) {
    const isCertain = chance <= 0 || chance >= 1;
    const percent = isCertain ? chance * 100 : Math.min(99, Math.max(1, chance * 100));
    if (chance <= 0) pen.square(centre, 84, 14).fill(palette.paper).stroke(palette.good, 7);
    else pen.box(shifted(centre, -47, 47 - 94 * chance), 94, 94 * chance, palette.badTint);
    const type = { size: 42, weight: isCertain ? 700 : 400, colour: palette.ink };
    pen.text(centre, `${Math.round(percent)}`, type);
  }
  if (square !== "flag") return;
  drawFlag(figure, chance === null ? centre : shifted(centre, -30, -31), chance === null ? 1 : 0.4);
}

function drawClue(figure: Figure, cell: CellInSight, clue: CellClue): void {
  const { pen, palette } = figure;
  const { centre, face, square } = cell;
  const plain = clueColour(figure, cell.name);
  if (face.fixed === "white_circle") {
    pen.circle(centre, CIRCLE).fill(palette.paper).stroke(plain, 4);
  } else if (face.fixed === "black_circle") {
    pen.circle(centre, CIRCLE).fill(palette.black).stroke(plain, 4);
  } else if (face.fixed) {
    drawIcon(figure, centre, face.fixed, false);
  } else if (face.ground !== "dark" && isLinked(figure, cell.row, cell.column)) {
    // A line stops short of the number that it leads to.
    pen.circle(centre, 35).fill(palette.paper).stroke(palette.line, 4);
  }
  if (face.ringed) pen.circle(centre, CIRCLE).stroke(palette.written, 3.5);

  const reversed = inkOn(figure, square, face);
  const colour = reversed ? reversed + (figure.finished.has(cell.name) ? "80" : "") : plain;
  let [middle, scale] = [centre, face.fixed ? 0.85 : 1];
  if (clue.arrow) {
    const [arrow, text] = besideArrow(clue.arrow);
    drawArrow(
      pen,
      shifted(centre, arrow.x * scale, arrow.y * scale),
      clue.arrow,
      26 * scale,
      colour,
    );
    [middle, scale] = [shifted(centre, text.x * scale, text.y * scale), scale * 0.88];
  }
  const texts = clue.texts.length > ARRANGEMENTS.length ? [clue.texts.join(" ")] : clue.texts;
  const [size, room, places] = ARRANGEMENTS[texts.length - 1] ?? [0, 0, []];
  places.forEach(([right, down], number) => {
    const type = { size: size * scale, room: room * scale, weight: 600, colour };
    pen.text(shifted(middle, right * scale, down * scale), texts[number] ?? "", type);
  });
}

/** Where an arrow and its number go, from the middle of their cell. */
function besideArrow(towards: Compass): [Point, Point] {
  const [x, y] = STEPS[towards];
  if (y === 0)
    return [
      { x: 0, y: -27 },
      { x: 0, y: 12 },
    ];
  if (x === 0)
    return [
      { x: 28, y: 0 },
      { x: -11, y: 0 },
    ];
  return [
    { x: 21 * x * y, y: -21 },
    { x: -14 * x * y, y: 14 },
  ];
}
