// From the time stamp of a key or a pointer's event to the end of the frame that shows its result.

import type { Page } from "@playwright/test";
import { cellName } from "../src/board/names.ts";
import { type App, test } from "../tests/app.ts";
import { percentile, report } from "./figures.ts";

type Probe = { drawn: number[]; times: number[] };

declare const probe: Probe;

function installProbe(): void {
  const probe: Probe = { drawn: [], times: [] };
  Object.assign(window, { probe });
  let since: number | undefined;
  for (const type of ["keydown", "pointerdown", "pointermove", "pointerup"]) {
    const hear = (event: Event): void => {
      // A tap is known to be one only as the finger lifts, and a click as the button goes down.
      const { pointerType, buttons } = event as PointerEvent;
      const isIdle = pointerType === "mouse" ? buttons === 0 : type === "pointerdown";
      if (!isIdle) since = event.timeStamp;
    };
    addEventListener(type, hear, true);
  }
  // The board's canvas notes where its squares are each time that it is drawn.
  new MutationObserver(() => {
    const start = since;
    since = undefined;
    if (start === undefined) return;
    probe.drawn.push(performance.now() - start);
    const channel = new MessageChannel();
    channel.port1.onmessage = () => probe.times.push(performance.now() - start);
    requestAnimationFrame(() => channel.port2.postMessage(null));
  }).observe(document.body, { subtree: true, attributeFilter: ["data-squares"] });
}

/** Inputs come about as fast as a quick player's. */
async function measure(page: Page, board: string, inputs: (() => Promise<void>)[]): Promise<void> {
  await page.waitForTimeout(1000);
  await page.evaluate(installProbe);
  for (const input of inputs) {
    await input();
    await page.waitForTimeout(80);
  }
  const { drawn, times } = await page.evaluate(() => probe);
  const spread = (times: number[]): string =>
    `${percentile(times, 0.5).toFixed(1)} ms (95%: ${percentile(times, 0.95).toFixed(1)} ms)`;
  const work = `input to paint, ${board}, ${test.info().project.name}`;
  report(work, `${spread(times)}; ${spread(drawn)} until the canvas is drawn`);
}

/** The cells in the lower right of the canvas, where no clues are pinned over them. */
async function cellsInSight(app: App, size: { rows: number; columns: number }): Promise<string[]> {
  const box = (await app.page.locator(".board canvas").boundingBox()) ?? {
    x: 0,
    y: 0,
    width: 0,
    height: 0,
  };
  const names = Array.from({ length: size.rows * size.columns }, (_, number) =>
    cellName({ row: Math.floor(number / size.columns), column: number % size.columns }),
  );
  const places = await app.places(names);
  const isWithin = (at: number, start: number, length: number): boolean =>
    at > start + length * 0.47 && at < start + length - 10;
  return names.filter((_, number) => {
    const { x = 0, y = 0 } = places[number] ?? {};
    return isWithin(x, box.x, box.width) && isWithin(y, box.y, box.height);
  });
}

test("killer", async ({ app, page }) => {
  await app.start("killer-sudoku?size=9x9&seed=1");
  await app.press("Fill marks");
  const keys = Array.from({ length: 80 }, (_, step) => {
    const way =
      step % 9 === 8 ? "ArrowDown" : Math.floor(step / 9) % 2 ? "ArrowLeft" : "ArrowRight";
    return [step % 3 ? `Shift+Digit${1 + (step % 9)}` : `${1 + (step % 7)}`, way];
  });
  await measure(
    page,
    "9x9 killer",
    keys.flat().map((key) => () => page.keyboard.press(key)),
  );
});

test("mines", async ({ app, page }) => {
  await app.start("mines?size=16x30&seed=1");
  await app.press("More", "Show the solution");
  await page.getByRole("region", { name: "Summary" }).waitFor();
  // The game is taken back, and played again with the solution's own cells.
  const moves = (await app.moves()).split(" ").filter((move) => !move.includes(":"));
  await app.press("More", "Restart");
  await app.expectMoves("");
  if (app.hasTouch) await app.press("Show the whole board");
  await measure(
    page,
    "16x30 mines",
    moves.slice(0, 150).map((cell) => () => app.stroke(cell)),
  );
});

test("nonogram", async ({ app, page }) => {
  await app.start("nonogram?size=30x30&seed=1");
  const cells = await cellsInSight(app, { rows: 30, columns: 30 });
  const taps = Array.from({ length: 150 }, (_, step) => cells[(step * 7) % cells.length] ?? "A1");
  await measure(
    page,
    "30x30 nonogram",
    taps.map((cell) => () => app.stroke(cell)),
  );
});
