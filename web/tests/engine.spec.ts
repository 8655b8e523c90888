import { execFileSync } from "node:child_process";
import { startPlayer } from "../build/engine";
import { expect, test } from "./app";

const ENGINE = process.env.ENGINE ?? "../target/debug/engine";

const TEMPLATES = [
  "puzzle slider\nsize 3x3\ndifficulty hard",
  "puzzle slider\nsize 6x6",
  "puzzle mines\nsize 16x16",
  "puzzle missing-number\nsize 3x3",
  "puzzle sudoku\nsize 9x9\ndifficulty medium",
  "puzzle killer-sudoku\nsize 6x6",
  "puzzle nonogram\nsize 8x8",
  "puzzle slitherlink\nsize 5x5",
  "puzzle lights-out",
];

function natively(input: string, ...words: string[]): string {
  return execFileSync(ENGINE, words, { input, encoding: "utf8" }).trimEnd();
}

/** A count of nodes depends on the threads and the tables at hand. */
function withoutNodes(json = ""): object {
  return { ...JSON.parse(json), nodes: 0 };
}

test("WebAssembly gives the native puzzle and answer for a seed @desktop", async () => {
  const ask = await startPlayer();
  for (const template of TEMPLATES) {
    for (const seed of [1, 4_000_000_000]) {
      const [puzzle = ""] = ask("generate", { template, seed, count: 1 });
      expect(puzzle.trimEnd()).toBe(natively(template, "generate", "-", `--seed=${seed}`));
      expect(withoutNodes(ask("solve", puzzle)[0])).toEqual(
        withoutNodes(natively(puzzle, "solve", "--json")),
      );
    }
  }
});

test("a first game needs only the small build, and later ones go on with the fast @desktop", async ({
  app,
  page,
}) => {
  const modules: string[] = [];
  page.on("requestfinished", (request) =>
    modules.push(...(request.url().match(/\w+(?=-\S{8}\.wasm)/) ?? [])),
  );
  await app.start("sudoku?size=4x4&seed=1");
  expect(modules).toEqual(["starter"]);
  await expect.poll(() => modules).toHaveLength(2);
  await expect(async () => {
    const restarted = page.waitForEvent("worker", { timeout: 2000 });
    await app.go("/statistics");
    await app.start("sudoku?size=4x4&seed=2");
    await restarted;
  }).toPass();
});

test("every kind in the gallery opens, is drawn and is described @desktop", async ({
  app,
  page,
}) => {
  test.slow();
  await app.go("/");
  await expect(page.locator(".cards a").first()).toBeVisible();
  const addresses = await page
    .locator(".cards a")
    .evaluateAll((links) => links.map((link) => link.getAttribute("href") ?? ""));
  expect(addresses.length).toBeGreaterThan(40);
  for (const address of addresses) {
    await app.start(`${address.split("/").at(-1)}?seed=1`);
    await expect(page.getByRole("cell").first()).toHaveText(/\w/);
    const colours = await page.locator(".board canvas").evaluate((canvas: HTMLCanvasElement) => {
      const pixels = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height);
      return new Set(new Uint32Array(pixels?.data.buffer ?? new ArrayBuffer(0))).size;
    });
    expect(colours, address).toBeGreaterThan(10);
  }
});
