// Generating and solving in WebAssembly, against the native build on one thread.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { PLAYER } from "../build/engine.ts";
import { instantiate } from "../src/engine/module.ts";
import { expect, test } from "../tests/app.ts";
import { report } from "./figures.ts";

const ENGINE = process.env.ENGINE ?? "../target/release/engine";

/** A template, and as many of its puzzles as take the better part of a second. */
const WORK: [kind: string, settings: string, count: number][] = [
  ["sudoku", "size 9x9\ndifficulty hard", 200],
  ["killer-sudoku", "size 9x9\ndifficulty medium", 80],
  ["nonogram", "size 15x15", 500],
  ["slitherlink", "size 7x7", 200],
  ["mines", "size 16x30", 600],
  ["missing-number", "size 3x3", 3000],
  ["rush-hour", "difficulty medium", 20],
];
const ROUNDS = 3;

/** The result, and the milliseconds of the quickest round. */
async function timed<Result>(run: () => Result | Promise<Result>): Promise<[Result, number]> {
  const start = performance.now();
  const result = await run();
  let least = performance.now() - start;
  for (let round = 1; round < ROUNDS; round++) {
    const start = performance.now();
    await run();
    least = Math.min(least, performance.now() - start);
  }
  return [result, least];
}

function natively(input: string, ...words: string[]): string {
  return execFileSync(ENGINE, [...words, "--threads=1"], {
    input,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
}

test("against the native build", async ({ page }) => {
  await page.route("**/player.wasm", async (route) =>
    route.fulfill({ body: await readFile(PLAYER) }),
  );
  await page.goto("./icon.svg");
  const start = `(${instantiate})(await WebAssembly.compile(await (await fetch("player.wasm")).arrayBuffer()))`;
  const module = await page.evaluateHandle<{ respond(request: string): string }>(
    `(async () => ({ respond: await ${start} }))()`,
  );
  const ask = async (name: string, value: unknown): Promise<string[]> => {
    const request = JSON.stringify({ name, value });
    const answer = await module.evaluate((it, request) => it.respond(request), request);
    return JSON.parse(answer).Ok.value;
  };
  const [, startUp] = await timed(() => natively("puzzle slider\nsize 2x2", "generate", "-"));
  const against = (ours: number, native: number): string =>
    `${Math.round(ours)} ms, ${(ours / (native - startUp)).toFixed(2)} times native`;
  for (const [kind, settings, count] of WORK) {
    const template = `puzzle ${kind}\n${settings}`;
    const [puzzles, generating] = await timed(() => ask("generate", { template, seed: 1, count }));
    const [file, generatingNatively] = await timed(() =>
      natively(template, "generate", "-", "--seed=1", `--count=${count}`),
    );
    expect(puzzles.join("\n").trimEnd()).toBe(file.trimEnd());
    report(`generating ${count} ${kind}`, against(generating, generatingNatively));
    // Solving is so much quicker that it takes several copies to time it.
    const copies = Array(10).fill(file).join("\n");
    const [, solving] = await timed(() => ask("solve", copies));
    const [, solvingNatively] = await timed(() => natively(copies, "solve", "--json"));
    report(`solving ${10 * count} ${kind}`, against(solving, solvingNatively));
  }
});
