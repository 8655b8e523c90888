// Drawing in the board's units, into a display list.

import type { Point } from "../../engine/types";
import type { Box, Item } from "./display";

const FAMILY = 'system-ui, -apple-system, "Segoe UI", Roboto, "Noto Sans", sans-serif';

export type Type = { size: number; colour: string; weight?: number; room?: number };

export function shifted({ x, y }: Point, right: number, down: number): Point {
  return { x: x + right, y: y + down };
}

export function halfway(a: Point, b: Point): Point {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

/** `-3` and `3-` with a true minus sign, and anything else as it is. */
function typeset(words: string): string {
  return /^[\d-]+$/.test(words) ? words.replace("-", "−") : words;
}

/** The widths of texts, by their font and words. Measuring is slow, and boards repeat their texts. */
const widths = new Map<string, number>();
const MOST_WIDTHS = 5000;

function fontOf(size: number, weight = 400): string {
  return `${weight} ${size}px ${FAMILY}`;
}

function around({ x, y }: Point, across: number, down: number): Box {
  return { left: x - across, top: y - down, right: x + across, bottom: y + down };
}

export class Pen {
  readonly items: Item[] = [];
  /** The shape to fill or stroke. Its `paint` only traces it. */
  private path: Item | undefined;

  /** `ruler` only measures text. `pixel` is the side of a device pixel. Squares begin on whole pixels. */
  constructor(
    private readonly ruler: CanvasRenderingContext2D,
    readonly pixel: number,
  ) {}

  /** The nearest whole number of pixels, and at least one. */
  crisp(length: number): number {
    return Math.max(1, Math.round(length / this.pixel)) * this.pixel;
  }

  box({ x, y }: Point, width: number, height: number, colour: string): void {
    this.items.push({
      box: { left: x, top: y, right: x + width, bottom: y + height },
      details: ["box", x, y, width, height, colour],
      paint(context) {
        context.fillStyle = colour;
        context.fillRect(x, y, width, height);
      },
    });
  }

  /** A level or upright line with sharp edges, from its top or left end. */
  rule(from: Point, to: Point, width: number, colour: string): void {
    const thickness = this.crisp(width);
    const before = Math.floor(thickness / this.pixel / 2 + 0.01) * this.pixel;
    const at = shifted(from, -before, -before);
    this.box(at, to.x - from.x + thickness, to.y - from.y + thickness, colour);
  }

  /** Each of the shapes below begins a path, to `fill`, `stroke` or both. */
  circle({ x, y }: Point, radius: number): this {
    this.path = {
      box: around({ x, y }, radius, radius),
      details: ["circle", x, y, radius],
      paint: (context) => context.arc(x, y, radius, 0, 2 * Math.PI),
    };
    return this;
  }

  rounded({ x, y }: Point, width: number, height: number, radius: number): this {
    this.path = {
      box: { left: x, top: y, right: x + width, bottom: y + height },
      details: ["rounded", x, y, width, height, radius],
      paint: (context) => context.roundRect(x, y, width, height, radius),
    };
    return this;
  }

  square(centre: Point, side: number, radius = 0): this {
    return this.rounded(shifted(centre, -side / 2, -side / 2), side, side, radius);
  }

  lines(lines: Point[][], areClosed = false): this {
    const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
    const details: Item["details"] = [];
    for (const line of lines) {
      details.push(areClosed ? "polygon" : "line");
      for (const { x, y } of line) {
        [box.left, box.top] = [Math.min(box.left, x), Math.min(box.top, y)];
        [box.right, box.bottom] = [Math.max(box.right, x), Math.max(box.bottom, y)];
        details.push(x, y);
      }
    }
    const paint = (context: CanvasRenderingContext2D): void => {
      for (const [first, ...rest] of lines) {
        if (first) context.moveTo(first.x, first.y);
        for (const { x, y } of rest) context.lineTo(x, y);
        if (areClosed) context.closePath();
      }
    };
    this.path = box.left <= box.right ? { box, details, paint } : undefined;
    return this;
  }

  /** Corners are given as pairs of steps from `centre`. */
  polygon(centre: Point, steps: [number, number][]): this {
    return this.lines([steps.map(([right, down]) => shifted(centre, right, down))], true);
  }

  cross(centre: Point, arm: number): this {
    const diagonal = (slope: number): Point[] => [
      shifted(centre, -arm, -arm * slope),
      shifted(centre, arm, arm * slope),
    ];
    return this.lines([diagonal(1), diagonal(-1)]);
  }

  fill(colour: string): this {
    return this.ink(0, [colour], (context) => {
      context.fillStyle = colour;
      context.fill();
    });
  }

  stroke(colour: string, width: number, dashes: number[] = []): this {
    const lineWidth = Math.max(width, this.pixel);
    return this.ink(lineWidth / 2, [colour, lineWidth, ...dashes], (context) => {
      context.strokeStyle = colour;
      context.lineWidth = lineWidth;
      context.setLineDash(dashes);
      context.stroke();
    });
  }

  /** `reach` is how far the ink goes beyond the path. */
  private ink(reach: number, details: Item["details"], apply: Item["paint"]): this {
    const { path } = this;
    if (!path) return this;
    const { left, top, right, bottom } = path.box;
    this.items.push({
      box: { left: left - reach, top: top - reach, right: right + reach, bottom: bottom + reach },
      details: path.details.concat(details),
      paint(context) {
        context.beginPath();
        path.paint(context);
        apply(context);
      },
    });
    return this;
  }

  width(words: string, { size, weight, room = Infinity }: Type): number {
    const key = `${weight} ${size} ${words}`;
    let width = widths.get(key);
    if (width === undefined) {
      if (widths.size >= MOST_WIDTHS) widths.clear();
      this.ruler.font = fontOf(size, weight);
      width = this.ruler.measureText(typeset(words)).width;
      widths.set(key, width);
    }
    return Math.min(width, room);
  }

  /** Text whose digits have their middle at `centre`, made smaller if it would not fit. */
  text(centre: Point, words: string, type: Type): void {
    const { room = 80, weight = 400, colour } = type;
    const mayOverflow = words.length * type.size * 0.62 > room;
    const width = mayOverflow ? this.width(words, { ...type, room: Infinity }) : 0;
    const size = width > room ? Math.floor((type.size * room) / width) : type.size;
    this.items.push({
      // No letter is wider than this, or has taller accents.
      box: around(centre, 0.7 * size * words.length, size),
      details: ["text", centre.x, centre.y, words, size, weight, colour],
      paint(context) {
        context.font = fontOf(size, weight);
        context.fillStyle = colour;
        context.fillText(typeset(words), centre.x, centre.y + size * 0.36);
      },
    });
  }
}
