// What a first visit costs: the download, and the time until a puzzle can be played.

import { brotliCompressSync, gzipSync } from "node:zlib";
import { App, test } from "../tests/app.ts";
import { percentile, report } from "./figures.ts";

test("download", async ({ app, page }) => {
  const files = new Map<string, Promise<Buffer>>();
  page.on("response", (response) => {
    const address = response.url();
    if (address.startsWith("http"))
      files.set(
        address,
        page.request.get(address).then((it) => it.body()),
      );
  });
  await app.go("/");
  await page.getByRole("link", { name: /^Sudoku Every/ }).click();
  await app.press("Play");
  await app.ready();
  // The fast build follows in the background.
  page.removeAllListeners("response");
  const bodies = await Promise.all(files.values());
  const total = (compress: (body: Buffer) => Buffer): number =>
    Math.round(bodies.reduce((sum, body) => sum + compress(body).length, 0) / 1000);
  const [gzip, brotli] = [total(gzipSync), total(brotliCompressSync)];
  report(
    "download, from the gallery to a sudoku",
    `${gzip} kB with gzip, ${brotli} kB with Brotli`,
  );
});

test("first puzzle", async ({ browser, baseURL }) => {
  const SLOWDOWN = 4;
  for (const puzzle of [
    "sudoku?tier=easy",
    "killer-sudoku?tier=easy",
    "nonogram?tier=easy",
    "mines?size=16x30",
  ]) {
    const times: number[] = [];
    for (let seed = 1; seed <= 5; seed++) {
      const page = await browser.newPage({ baseURL, serviceWorkers: "block" });
      const chromium = await page.context().newCDPSession(page);
      await chromium.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
      await page.addInitScript(() => {
        const watch = new MutationObserver(() => performance.mark("drawn"));
        watch.observe(document, { subtree: true, attributeFilter: ["data-squares"] });
        const { compile } = WebAssembly;
        WebAssembly.compile = (bytes) => {
          performance.mark("fetched");
          return compile(bytes);
        };
      });
      await new App(page, false).start(`${puzzle}&seed=${seed}`);
      const [drawn = Number.NaN, fetched = Number.NaN, opened = Number.NaN] = await page.evaluate(
        () => {
          const entries = performance.getEntries();
          const ends = [/^drawn$/, /^fetched$/, /^engine: open$/].map((name) =>
            entries.find((entry) => name.test(entry.name)),
          );
          return ends.map((entry) => entry && entry.startTime + entry.duration);
        },
      );
      // Chromium slows only the page's own thread, so compiling and the worker's work are multiplied here.
      times.push(drawn + (SLOWDOWN - 1) * (opened - fetched));
      await page.close();
    }
    const [median, slowest] = [0.5, 1].map((share) => (percentile(times, share) / 1000).toFixed(2));
    report(
      `first ${puzzle.split("?")[0]} playable, CPU slowed 4 times`,
      `${median} s; slowest of 5, ${slowest} s`,
    );
  }
});
