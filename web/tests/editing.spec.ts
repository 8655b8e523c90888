import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { type App, expect, test } from "./app";

const DRAFT = "// Mine\npuzzle sudoku\nboard {\n1 2 3 4\n3 4 1 2\n_ _ _ _\n_ _ _ _\n}\n";

/** The key and the form of a stored draft are frozen: later releases must open it. */
async function edit(app: App, text: string): Promise<void> {
  await app.go("/statistics");
  await app.page.evaluate(
    (json) => localStorage.setItem("engine/draft", json),
    JSON.stringify(text),
  );
  await app.go("/edit");
}

async function expectText(page: Page, words: string): Promise<void> {
  const stored = () =>
    page.evaluate(() => JSON.parse(localStorage.getItem("engine/draft") ?? '""'));
  await expect.poll(async () => (await stored()).replace(/\s+/g, " ")).toContain(words);
}

const verdict = (page: Page) => page.locator(".headline");

async function downloaded(app: App, button: string): Promise<Buffer> {
  const coming = app.page.waitForEvent("download");
  await app.press("Download", button);
  return readFile(await (await coming).path());
}

test("the verdict follows the clues that are placed on the board", async ({ app, page }) => {
  await edit(app, DRAFT);
  await expect(verdict(page)).toHaveText("4 solutions");
  await app.stroke("C1");
  await app.press("1");
  await expect(verdict(page)).toHaveText("No solution");
  await expectText(page, "// Mine puzzle sudoku size 4x4 board { 1 2 3 4 3 4 1 2 1 _");
  await app.press("Undo", "Make it one solution");
  await expect(verdict(page)).toHaveText("One solutioneasy");
  await expect(page.getByText(/clues are redundant/)).toBeVisible();
  await page.reload();
  await expect(verdict(page)).toContainText("One solution");
  await app.press("Test play");
  await expect(page.getByRole("heading", { name: "Sudoku" })).toBeVisible();
  await page.getByRole("link", { name: "Back" }).click();
  await expect(verdict(page)).toContainText("One solution");
});

test("regions, totals and marks are drawn by dragging", async ({ app, page }) => {
  await edit(app, DRAFT);
  await app.press("New");
  await page.getByLabel("Kind").selectOption("killer-sudoku");
  await page.getByLabel("Size").fill("4x4");
  await app.press("Begin");
  await expect(verdict(page)).toHaveText("288 solutions");
  await app.stroke("A1 A4");
  await page.getByRole("radio", { name: "total" }).check();
  await app.press("1", "0");
  await expectText(page, "cages { a a a a _ _ _ _ _ _ _ _ _ _ _ _ } total { a=10 }");
  await page.getByRole("radio", { name: "thermometer" }).check();
  await app.stroke("B1 C2 C4");
  await expectText(page, "thermometer([B1, C2, C3, C4])");
});

test("all can be done by keyboard @desktop", async ({ app, page }) => {
  await edit(app, DRAFT);
  await app.ready();
  await page.getByRole("application").focus();
  for (const key of ["ArrowDown", "ArrowDown", "4", "2"]) await page.keyboard.press(key);
  await expectText(page, "3 4 1 2 2 _ _ _");
  for (const key of ["Tab", "ArrowRight", "Shift+Tab", "Shift+ArrowDown", "Enter"])
    await page.keyboard.press(key);
  await expectText(page, "thermometer([C1, D1])");
});

test("a fault is underlined, and its fix is one press away", async ({ app, page, hasTouch }) => {
  await edit(app, `${DRAFT}titel "Small"\n`);
  await expect(verdict(page)).toHaveText("A fault in line 9");
  if (hasTouch) await app.press("Text");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("titel");
  await app.expectAccessible();
  await app.press("Write title");
  await expect(verdict(page)).toHaveText("4 solutions");
});

test("rules written a minute ago generate a puzzle", async ({ app, page }) => {
  await edit(
    app,
    "genre latin\nsize 4x4\nvalues 1..4\nrules { for it in rows, columns: distinct(it) }",
  );
  await app.press("Generate one");
  await page.getByRole("dialog").getByRole("button", { name: "Generate" }).click();
  await expect(verdict(page)).toContainText("One solution");
});

test("another tool's puzzle opens, and what is no puzzle changes nothing", async ({
  app,
  page,
}) => {
  await edit(app, DRAFT);
  await app.press("Open");
  await page.getByLabel("Or paste it here").fill("3x2:1,2,3,4,0,5");
  await page.getByRole("dialog").getByRole("button", { name: "Open" }).click();
  await expect(verdict(page)).toContainText("Solvable");
  await app.press("Open");
  await page
    .getByLabel("From a file")
    .setInputFiles({ name: "a", mimeType: "text/plain", buffer: Buffer.from("Dear all") });
  await expect(page.locator(".remark")).toBeVisible();
  await expectText(page, "puzzle slider");
});

test("the text, a picture and a sheet are downloaded @desktop", async ({ app }) => {
  await edit(app, DRAFT);
  await app.ready();
  expect(String(await downloaded(app, "The text.*"))).toBe(DRAFT);
  expect(String(await downloaded(app, "The board.*"))).toContain("<svg");
  expect(String(await downloaded(app, "A sheet.*"))).toMatch(/^%PDF/);
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`the editor passes axe and fits the window, in ${colorScheme}`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await app.go("/edit");
    await expect(page.getByText(/To leave one solution/)).toBeVisible();
    await app.expectAccessible();
    for (const dialog of ["New", "Open", "Generate", "Download", "Share"]) {
      await app.press(dialog);
      await app.expectAccessible();
      await app.press("Close");
    }
  });
}
