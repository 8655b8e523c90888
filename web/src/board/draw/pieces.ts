// Things that move: a slider's tiles, blocks and single pieces. They glide from where they were.

import type { Picture, Point } from "../../engine/types";
import { centreOf, marksOf, SIDE } from "../layout";
import { cellName, type Place } from "../names";
import { type CellInSight, type Figure, isWritten } from "./figure";
import { drawIcon } from "./icons";
import { shifted } from "./pen";

/** The picture before the last move, and how much of the way from it is still to go. */
export type Motion = { from: Picture; left: number };

type Standing = Pick<CellInSight, "row" | "column" | "square" | "face">;

/** `label` is a tile's number or a piece's symbol. A piece with a picture has none. */
type Piece = { label: string; first: Standing; cells: Place[] };

export function hasPieces({ scene }: Picture): boolean {
  return scene.style.pieces || scene.style.ruling === "tiles";
}

function piecesOf({ scene, faces }: Picture, places: Place[]): Piece[] {
  const pieces = new Map<number | string, Piece>();
  for (const { row, column } of places) {
    const [square, face = {}] = [scene.squares[row]?.[column], faces[row]?.[column]];
    if (typeof square !== "object") continue;
    const key = scene.regions?.[row]?.[column] || cellName({ row, column });
    const label = "tile" in square ? `${square.tile.number}` : (face.text ?? "");
    const piece = pieces.get(key) ?? { label, first: { row, column, square, face }, cells: [] };
    piece.cells.push({ row, column });
    pieces.set(key, piece);
  }
  return [...pieces.values()];
}

/** For each piece that has moved, the nearest place that one like it has left. */
function origins(before: Piece[], now: Piece[]): Map<Piece, Place> {
  const id = ({ label, first }: Piece): string => `${label} ${cellName(first)}`;
  const [was, is] = [new Set(before.map(id)), new Set(now.map(id))];
  const gone = before.filter((piece) => !is.has(id(piece)));
  const found = new Map<Piece, Place>();
  for (const piece of now.filter((it) => it.label && !was.has(id(it)))) {
    const away = ({ first }: Piece): number =>
      Math.hypot(first.row - piece.first.row, first.column - piece.first.column);
    const [nearest] = gone
      .filter(({ label }) => label === piece.label)
      .sort((a, b) => away(a) - away(b));
    if (nearest) found.set(piece, nearest.first);
  }
  return found;
}

export function drawPieces(figure: Figure, motion: Motion | undefined): void {
  if (!hasPieces(figure)) return;
  const pieces = piecesOf(figure, figure.cells);
  const from = motion && origins(piecesOf(motion.from, figure.cells), pieces);
  const goals = new Set(marksOf(figure.scene, "circles").flat());
  const others = new Set(pieces.filter((it) => !isWritten(it.first.square)).map((it) => it.label));
  for (const piece of pieces) {
    const { row, column, square } = piece.first;
    const [origin, left] = [from?.get(piece) ?? piece.first, (motion?.left ?? 0) * SIDE];
    const centres = piece.cells.map((cell) =>
      shifted(
        centreOf(figure.layout, cell),
        (origin.column - column) * left,
        (origin.row - row) * left,
      ),
    );
    const [centre = { x: 0, y: 0 }] = centres;
    if (typeof square === "object" && "tile" in square) {
      drawTile(figure, centre, piece.label, square.tile.in_place);
    } else if (figure.scene.regions?.[row]?.[column]) {
      drawBlock(figure, piece, centres);
    } else {
      drawToken(figure, piece, centre, goals.has(cellName(piece.first)), others.size === 1);
    }
  }
}

function drawTile(
  { pen, palette }: Figure,
  centre: Point,
  label: string,
  isInPlace: boolean,
): void {
  pen.square(shifted(centre, 0, 1.5), 92, 12).fill(palette.shadow);
  pen.square(shifted(centre, 0, -0.5), 92, 12).fill(isInPlace ? palette.tileInPlace : palette.tile);
  pen.text(centre, label, {
    size: 42,
    weight: isInPlace ? 700 : 500,
    colour: palette.ink,
    room: 76,
  });
}

function drawBlock(
  { pen, palette }: Figure,
  { label, first, cells }: Piece,
  centres: Point[],
): void {
  const isHero = isWritten(first.square);
  const usual = palette.blocks[(label.codePointAt(0) ?? 0) % palette.blocks.length];
  const colour = isHero || !usual ? palette.hero : usual;
  const has = (row: number, column: number): boolean =>
    cells.some((cell) => cell.row === row && cell.column === column);
  cells.forEach(({ row, column }, number) => {
    const corner = shifted(centres[number] ?? { x: 0, y: 0 }, -44, -44);
    const [right, below] = [has(row, column + 1), has(row + 1, column)];
    const isSquare = right && below && has(row + 1, column + 1);
    pen.rounded(corner, right ? 188 : 88, isSquare ? 188 : 88, 16).fill(colour);
    if (below) pen.rounded(corner, 88, 188, 16).fill(colour);
  });
  const mean = (axis: keyof Point): number =>
    centres.reduce((sum, centre) => sum + centre[axis], 0) / centres.length;
  const middle = { x: mean("x"), y: mean("y") };
  const isOnBlock = centres.some(
    ({ x, y }) => Math.max(Math.abs(x - middle.x), Math.abs(y - middle.y)) <= 50.5,
  );
  const at = (isOnBlock ? middle : centres[0]) ?? middle;
  if (isHero) pen.circle(at, 29).stroke(palette.white, 4);
  pen.text(at, label, { size: 36, weight: 650, colour: isHero ? palette.white : palette.black });
}

function drawToken(
  figure: Figure,
  piece: Piece,
  centre: Point,
  isHome: boolean,
  isOnlySort: boolean,
): void {
  const { pen, palette } = figure;
  const { icon } = piece.first.face;
  if (icon === "black_circle") {
    pen.circle(centre, 33).fill(palette.gold).stroke(palette.hint, 4);
  } else if (icon) {
    drawIcon(figure, centre, icon, isWritten(piece.first.square));
  } else if (isWritten(piece.first.square)) {
    pen.circle(centre, 36).fill(palette.hero);
    pen.text(shifted(centre, 0, -3), piece.label, { size: 46, weight: 650, colour: palette.white });
  } else {
    pen
      .square(centre, 82, 10)
      .fill(isHome ? palette.whisper : palette.crate)
      .stroke(palette.shadow, 4);
    if (!isOnlySort)
      pen.text(centre, piece.label, { size: 46, weight: 650, colour: palette.black });
    else if (!isHome) pen.cross(centre, 26).stroke(palette.shadow, 8);
  }
  if (isHome) pen.circle(centre, isWritten(piece.first.square) ? 42 : 28).stroke(palette.good, 7);
}
