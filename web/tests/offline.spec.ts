import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { expect, test } from "./app";

test.use({ serviceWorkers: "allow" });

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

test("the app can be installed, takes an update, and plays with its host gone @desktop", async ({
  app,
  page,
}) => {
  // A plain host, which knows no type for WebAssembly, and whose release can be changed.
  let release = "";
  const host = createServer(async ({ url = "" }, response) => {
    const name = url.replace("/puzzles/", "").split("?")[0] || "index.html";
    const file = await readFile(new URL(`../dist/${name}`, import.meta.url)).catch(() => undefined);
    response.writeHead(file ? 200 : 404, {
      "content-type": TYPES[extname(name)] ?? "application/octet-stream",
    });
    response.end(name === "sw.js" ? `${file}${release}` : file);
  });
  await new Promise<void>((resolve) => host.listen(0, "localhost", resolve));
  const home = `http://localhost:${(host.address() as AddressInfo).port}/puzzles/`;
  try {
    await page.goto(`${home}#/new/slider?size=3x3&seed=1`);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await page.reload();
    await app.ready();
    await page.keyboard.type("udlr");
    await expect(page.locator(".counts")).toContainText(/Moves [1-4]/);
    const browser = await page.context().newCDPSession(page);
    const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
    expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);

    release = "\n// The next release.";
    await page.evaluate(
      async () => void (await navigator.serviceWorker.getRegistration())?.update(),
    );
    await Promise.all([page.waitForEvent("load"), app.press("Update")]);
    await expect(page.locator(".counts")).toContainText(/Moves [1-4]/);
  } finally {
    host.close();
    host.closeAllConnections();
  }
  await page.goto(home);
  await page.getByRole("link", { name: /^Nonogram/ }).click();
  await app.press("Play");
  await app.ready();
});
