// Drawing on a canvas in the board's units.

import type { Point } from "../../engine/types";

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

export class Pen {
  private font = "";

  /** `pixel` is the side of a device pixel. Squares begin on whole pixels. */
  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly pixel: number,
  ) {
    context.lineCap = "round";
    context.lineJoin = "round";
    context.textAlign = "center";
  }

  /** The nearest whole number of pixels, and at least one. */
  crisp(length: number): number {
    return Math.max(1, Math.round(length / this.pixel)) * this.pixel;
  }

  box(at: Point, width: number, height: number, colour: string): void {
    this.context.fillStyle = colour;
    this.context.fillRect(at.x, at.y, width, height);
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
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    return this;
  }

  rounded(at: Point, width: number, height: number, radius: number): this {
    this.context.beginPath();
    this.context.roundRect(at.x, at.y, width, height, radius);
    return this;
  }

  square(centre: Point, side: number, radius = 0): this {
    return this.rounded(shifted(centre, -side / 2, -side / 2), side, side, radius);
  }

  lines(lines: Point[][]): this {
    this.context.beginPath();
    for (const [first, ...rest] of lines) {
      if (first) this.context.moveTo(first.x, first.y);
      for (const { x, y } of rest) this.context.lineTo(x, y);
    }
    return this;
  }

  /** Corners are given as pairs of steps from `centre`. */
  polygon(centre: Point, steps: [number, number][]): this {
    this.lines([steps.map(([right, down]) => shifted(centre, right, down))]);
    this.context.closePath();
    return this;
  }

  cross(centre: Point, arm: number): this {
    const diagonal = (slope: number): Point[] => [
      shifted(centre, -arm, -arm * slope),
      shifted(centre, arm, arm * slope),
    ];
    return this.lines([diagonal(1), diagonal(-1)]);
  }

  fill(colour: string): this {
    this.context.fillStyle = colour;
    this.context.fill();
    return this;
  }

  stroke(colour: string, width: number, dashes: number[] = []): this {
    const { context } = this;
    context.strokeStyle = colour;
    context.lineWidth = Math.max(width, this.pixel);
    context.setLineDash(dashes);
    context.stroke();
    return this;
  }

  width(words: string, type: Type): number {
    this.choose(type.size, type.weight);
    return Math.min(this.context.measureText(typeset(words)).width, type.room ?? Infinity);
  }

  /** Text whose digits have their middle at `centre`, made smaller if it would not fit. */
  text(centre: Point, words: string, type: Type): void {
    const room = type.room ?? 80;
    // Measuring is slow, and few texts are long enough to need it.
    const mayOverflow = [...words].length * type.size * 0.62 > room;
    const width = mayOverflow ? this.width(words, { ...type, room: Infinity }) : 0;
    const size = width > room ? Math.floor((type.size * room) / width) : type.size;
    this.choose(size, type.weight);
    this.context.fillStyle = type.colour;
    this.context.fillText(typeset(words), centre.x, centre.y + size * 0.36);
  }

  private choose(size: number, weight = 400): void {
    const font = `${weight} ${size}px ${FAMILY}`;
    if (font !== this.font) this.context.font = this.font = font;
  }
}
