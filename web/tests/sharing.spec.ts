import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { deflateSync, inflateSync } from "node:zlib";
import { expect, test } from "./app";
import { NONOGRAM, SUDOKU } from "./puzzles";

/** A link as docs/sharing.md describes it, made without the engine. */
function linkTo(text: string): string {
  return `pz1.${deflateSync(text).toString("base64url")}z`;
}

const MARKUP = "</script><img src=x onerror=alert(1)> $& <!--";

test("a link holds the puzzle without its solution or the moves, and resumes", async ({
  app,
  page,
}) => {
  await app.open(`${SUDOKU}\nsolution {\n1234\n3412\n2143\n4321\n}\nmoves { A3=3 }`);
  await app.press("More", "Share this puzzle");
  const link = await page.getByRole("textbox").inputValue();
  await app.expectAccessible();
  const data = /#pz1\.(.*)z$/.exec(link)?.[1] ?? "";
  expect(String(inflateSync(Buffer.from(data, "base64url")))).toBe(`${SUDOKU}\n`);
  await page.goto(link);
  await expect(page.locator(".counts")).toContainText("0");
  await app.press("3");
  await expect(page.locator(".counts")).toContainText("1");
  await page.reload();
  await expect(page.locator(".counts")).toContainText("1");
  expect(page.url()).toBe(link);
});

test("every frozen link opens @desktop", async ({ app, page }) => {
  const file = new URL("../../tests/frozen-sharing/links.txt", import.meta.url);
  const links = readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split("#")[1]);
  for (const link of links) {
    await app.go("/statistics");
    await app.go(`${link}?2`);
    await app.ready();
  }
  await expect(page.getByRole("heading", { name: "Lights Out" })).toBeVisible();
});

test("a link that is cut, oversized or too new says so @desktop", async ({ app, page }) => {
  const links = {
    "cut short": linkTo(SUDOKU).slice(0, 30),
    "too large": linkTo(" ".repeat(50 << 20)),
    "newer engine": "pz9.abc",
    "asks for a file": linkTo(`use "a.pz"\n${SUDOKU}`),
  };
  for (const [words, link] of Object.entries(links)) {
    await app.go(link);
    await expect(page.getByRole("alert")).toContainText(words);
  }
});

test("a stranger's text stays text, in a set and in the page saved from it", async ({
  app,
  page,
  context,
}, info) => {
  const link = linkTo(`${SUDOKU}\ntitle "${MARKUP}"\n${NONOGRAM}`);
  await app.go(link);
  await expect(page.getByRole("heading", { name: MARKUP })).toBeVisible();
  await app.expectAccessible();
  await app.go(`/edit/${link}`);
  await expect(page.getByText("puzzle 1 of 2")).toBeVisible();
  const coming = page.waitForEvent("download");
  await app.press("Share", "Save a page that plays offline");
  const file = info.outputPath("set.html");
  await (await coming).saveAs(file);

  await context.setOffline(true);
  await page.goto(pathToFileURL(file).href);
  await page.getByRole("link", { name: MARKUP }).click();
  await app.ready();
  await app.press("More", "Show the solution");
  await expect(page.getByRole("region", { name: "Summary" })).toBeVisible();
  await page.getByRole("link", { name: "All puzzles" }).first().click();
  await expect(page.getByRole("link", { name: MARKUP })).toContainText("finished");
  await expect(page.locator("img")).toHaveCount(0);
});

test("heavy rules can be stopped, and the next link opens @desktop", async ({ app, page }) => {
  const heavy = "puzzle sudoku\nsize 49x49\ndifficulty extreme";
  await app.go(linkTo(heavy));
  await app.press("Stop");
  await expect(page.getByRole("alert")).toContainText("Stopped");
  await app.go(linkTo(SUDOKU));
  await app.ready();
});
