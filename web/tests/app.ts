// Driving the app as a player does.

import { test as base, expect, type Page } from "@playwright/test";
import axe from "axe-core";
import { cellAt } from "../src/board/names";

export { expect };

type At = { x: number; y: number };

export class App {
  constructor(
    readonly page: Page,
    readonly hasTouch: boolean,
  ) {}

  async go(hash: string): Promise<void> {
    await this.page.goto(`./#${hash}`);
  }

  /** Waits until a board is drawn. */
  async ready(): Promise<void> {
    await expect(this.page.locator(".board canvas[data-squares]")).toBeAttached();
  }

  async start(address: string): Promise<void> {
    await this.go(`/new/${address}`);
    await this.ready();
  }

  /** Stores `.pz` text as a saved game, and goes to it. */
  async store(text: string, id = "test"): Promise<void> {
    const kind = /^puzzle (\S+)/m.exec(text)?.[1];
    const game = { text, class: null, seconds: 0, kind, caption: "", state: "begun", played: 1 };
    await this.go("/statistics");
    await this.page.evaluate(([key, value]) => localStorage.setItem(key, value), [
      `engine/games/${id}`,
      JSON.stringify(game),
    ] as const);
    await this.go(`/game/${id}`);
  }

  async open(text: string): Promise<void> {
    await this.store(text);
    await this.ready();
  }

  /** The moves of the game in play, as they are stored. */
  moves(): Promise<string> {
    return this.page.evaluate(() => {
      const stored = localStorage.getItem(`engine/games/${location.hash.split("/").at(-1)}`);
      const moves = /^moves \{([^}]*)\}/m.exec(JSON.parse(stored ?? "{}").text ?? "")?.[1] ?? "";
      return moves.trim().replace(/\s+/g, " ");
    });
  }

  async expectMoves(moves: string): Promise<void> {
    await expect.poll(() => this.moves()).toBe(moves);
  }

  /** Where the first square is on the page, its side, and the step from one square to the next. */
  async squares(): Promise<At & { side: number; pitch: number }> {
    const canvas = this.page.locator(".board canvas");
    const [x = 0, y = 0, side = 0, pitch = 0] = ((await canvas.getAttribute("data-squares")) ?? "")
      .split(" ")
      .map(Number);
    const box = await canvas.boundingBox();
    return { x: x + (box?.x ?? 0), y: y + (box?.y ?? 0), side, pitch };
  }

  /** `within` is the place in each cell, from 0 at its top left corner to 1. */
  async places(cells: string[], within = 0.5): Promise<At[]> {
    const { x, y, side, pitch } = await this.squares();
    return cells.map(cellAt).map(({ row, column }) => ({
      x: x + column * pitch + side * within,
      y: y + row * pitch + side * within,
    }));
  }

  /** Each step gives the place of every finger that is down. */
  async touch(steps: At[][], holdMilliseconds = 0): Promise<void> {
    const browser = await this.page.context().newCDPSession(this.page);
    for (const [number, touchPoints] of steps.entries()) {
      await browser.send("Input.dispatchTouchEvent", {
        type: number ? "touchMove" : "touchStart",
        touchPoints,
      });
    }
    await this.page.waitForTimeout(holdMilliseconds);
    await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  /** A tap or a click on one cell, or a drag through several. */
  async stroke(cells: string, within = 0.5): Promise<void> {
    const places = await this.places(cells.split(" "), within);
    const [first] = places;
    if (!first) return;
    if (this.hasTouch && places.length === 1) return this.page.touchscreen.tap(first.x, first.y);
    if (this.hasTouch) return this.touch(places.map((place) => [place]));
    const { mouse } = this.page;
    for (const place of places) {
      await mouse.move(place.x, place.y);
      if (place === first) await mouse.down();
    }
    await mouse.up();
  }

  /** A long press, or a right click. */
  async secondary(cell: string): Promise<void> {
    const [at = { x: 0, y: 0 }] = await this.places([cell]);
    if (this.hasTouch) await this.touch([[at]], 700);
    else await this.page.mouse.click(at.x, at.y, { button: "right" });
  }

  async press(...buttons: string[]): Promise<void> {
    for (const name of buttons)
      await this.page.getByRole("button", { name: new RegExp(`^${name}$`, "i") }).click();
  }

  async expectAccessible(): Promise<void> {
    await this.page.evaluate(axe.source);
    const found = await this.page.evaluate(() =>
      (window as unknown as { axe: typeof axe }).axe.run(),
    );
    expect(
      found.violations.map(
        ({ id, nodes }) => `${id}: ${nodes[0]?.html} ${nodes[0]?.failureSummary}`,
      ),
    ).toEqual([]);
    const overflow = await this.page.evaluate(
      () => document.documentElement.scrollWidth - document.documentElement.clientWidth,
    );
    expect(overflow).toBe(0);
  }
}

/** A test fails if the page throws. */
export const test = base.extend<{ app: App }>({
  app: async ({ page, hasTouch }, use) => {
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    await use(new App(page, hasTouch));
    expect(errors).toEqual([]);
  },
});
