// The setter's hand on the board: the tool in it, the cells chosen, and the word being typed.

import { cellAt, cellName, type Place } from "../board/names";
import type { Change, Direction, Input, Point, Tool } from "../engine/types";
import { Observable } from "../ui/observable";
import type { Workbench } from "./workbench";

/** How near a path must come to a cell's middle to enter it, which lets it cut corners. */
const PATH_RADIUS = 0.42;
/** How far from a cell's middle a press is on its side. */
const SIDE_FROM = 0.2;
const STEPS: Record<Direction, [number, number]> = {
  up: [-1, 0],
  down: [1, 0],
  left: [0, -1],
  right: [0, 1],
};

export class Hand {
  /** In the order in which they were chosen. The last is the cursor. */
  readonly cells = new Observable(["A1"]);
  /** The name of the tool, which outlasts a change of the puzzle. */
  readonly choice = new Observable("");
  private typed = "";
  private typedIn: string[] | undefined;
  private typing: Promise<unknown> = Promise.resolve();
  private stroke: { last: Point; change: Change | undefined } | undefined;
  /** The first of two taps. */
  private held: string | undefined;

  constructor(private readonly bench: Workbench) {}

  get tool(): Tool | undefined {
    const tools = this.bench.shown.value?.tools ?? [];
    return tools.find(({ name }) => name === this.choice.value) ?? tools[0];
  }

  take(name: string): void {
    this.choice.value = name;
    this.bench.remark.value = "";
    this.choose(this.cells.value.slice(-1));
  }

  onInput = (input: Input): void => {
    if (input === "pointer_up") this.release();
    else if (input === "pointer_cancel") this.stroke = undefined;
    else if (typeof input !== "object") return;
    else if ("pointer_drag" in input) this.dragTo(input.pointer_drag);
    else if ("select" in input) this.press(input.select, undefined, this.cells.value);
    else if ("pointer_down" in input) {
      const [button, at] = input.pointer_down;
      const click = this.tool?.takes_text ? undefined : "cycle";
      this.press(at, button === "left" ? click : "erase", []);
    }
  };

  step(way: Direction, extend: boolean): void {
    const { row, column } = cellAt(this.cells.value.at(-1) ?? "A1");
    const next = this.within({ row: row + STEPS[way][0], column: column + STEPS[way][1] });
    if (extend) this.enter(next);
    else this.choose([next]);
  }

  /** Adds a character to the word in the chosen cells. One that cannot follow begins a new word. */
  type(character: string): void {
    this.inTurn(async (typed, write) => {
      const startsAnew = !(await write(typed + character)) && typed && (await write(character));
      return startsAnew ? character : typed + character;
    });
  }

  backspace(): void {
    this.inTurn(async (typed, write) => {
      await write(typed.slice(0, -1));
      return typed.slice(0, -1);
    });
  }

  apply(change: Change): void {
    this.typed = "";
    void this.editing(this.cells.value)(change);
  }

  /** Keys come faster than edits, and each needs to know what the last one left. */
  private inTurn(
    act: (typed: string, write: (word: string) => Promise<boolean>) => Promise<string>,
  ): void {
    const cells = this.cells.value;
    const edit = this.editing(cells);
    this.typing = this.typing.then(async () => {
      const typed = this.typedIn === cells ? this.typed : "";
      this.typed = await act(typed, (word) => edit(word ? { write: word } : "erase"));
      this.typedIn = cells;
    });
  }

  private editing(cells: string[]): (change: Change) => Promise<boolean> {
    const tool = this.tool ? (this.bench.shown.value?.tools.indexOf(this.tool) ?? 0) : 0;
    return (change) => this.bench.edit({ tool, cells, change });
  }

  private choose(cells: string[]): void {
    this.cells.value = cells;
  }

  private within({ row, column }: Place): string {
    const squares = this.bench.shown.value?.picture?.scene.squares ?? [];
    const clamp = (at: number, count: number): number =>
      Math.max(0, Math.min(count - 1, Math.floor(at)));
    return cellName({
      row: clamp(row, squares.length),
      column: clamp(column, squares[0]?.length ?? 0),
    });
  }

  private press(at: Point, change: Change | undefined, kept: string[]): void {
    const cell = this.within({ row: at.y, column: at.x });
    this.stroke = { last: at, change };
    this.choose([...kept.filter((other) => other !== cell), cell]);
  }

  /** A quick pointer is not reported in every cell that it passes. */
  private dragTo(to: Point): void {
    if (!this.stroke) return;
    const from = this.stroke.last;
    const steps = Math.ceil(4 * Math.hypot(to.x - from.x, to.y - from.y));
    for (let step = 1; step <= steps; step++) {
      const [x, y] = [
        from.x + ((to.x - from.x) * step) / steps,
        from.y + ((to.y - from.y) * step) / steps,
      ];
      const isInside = Math.hypot((x % 1) - 0.5, (y % 1) - 0.5) < PATH_RADIUS;
      if (isInside || this.tool?.reach !== "path") this.enter(this.within({ row: y, column: x }));
    }
    this.stroke.last = to;
  }

  private enter(cell: string): void {
    const [cells, reach] = [this.cells.value, this.tool?.reach];
    if (cell === cells.at(-1)) return;
    if (reach === "edge" || reach === "ends") this.choose([...new Set([cells[0] ?? cell, cell])]);
    else if (reach === "path" && cells.includes(cell))
      this.choose(cells.slice(0, cells.indexOf(cell) + 1));
    else this.choose([...cells.filter((other) => other !== cell), cell]);
  }

  private release(): void {
    const { stroke, held } = this;
    const [first = "A1", second] = this.cells.value;
    const reach = this.tool?.reach;
    [this.stroke, this.held] = [undefined, undefined];
    if (!stroke) return;
    if (!second && reach === "edge") this.choose([...new Set([first, this.beside(stroke.last)])]);
    if (!second && reach === "ends") {
      if (held && held !== first) this.choose([held, first]);
      else this.held = first;
    }
    const needsMore = this.cells.value.length < 2 && ["edge", "ends", "path"].includes(reach ?? "");
    if (stroke.change === "erase" || (stroke.change && !needsMore)) this.apply(stroke.change);
  }

  /** The cell across the side that a point is near, or else the point's own. */
  private beside({ x, y }: Point): string {
    const [right, down] = [(x % 1) - 0.5, (y % 1) - 0.5];
    const across = (own: number, other: number): number =>
      Math.abs(own) > Math.max(SIDE_FROM, Math.abs(other)) ? Math.sign(own) : 0;
    return this.within({ row: y + across(down, right), column: x + across(right, down) });
  }
}
