import { readFileSync } from "node:fs";
import { App, expect, test } from "./app";
import { SUDOKU } from "./puzzles";

test("a game survives a reload, with its clock", async ({ app, page }) => {
  await app.start("slider?size=3x3&seed=1");
  await page.keyboard.type("udlr");
  await expect(page.locator(".clock")).toContainText("0:02");
  const board = await page.getByRole("table").textContent();
  await page.reload();
  await app.ready();
  expect(await page.locator(".clock").innerText()).not.toMatch(/0:0[01]/);
  await expect(page.getByRole("table")).toHaveText(board ?? "");
  await app.go("/");
  await expect(page.locator(".saved")).toContainText("Slider");
});

test("two tabs on one game lose no move", async ({ app, context, hasTouch, page }) => {
  await app.open(SUDOKU);
  const other = new App(await context.newPage(), hasTouch);
  await other.go("/game/test");
  await other.ready();
  await other.press("3");
  await expect(page.locator(".counts")).toContainText("Moves 1");
  await app.stroke("A4");
  await app.press("4");
  await expect(other.page.locator(".counts")).toContainText("Moves 2");
  await other.expectMoves("A3=3 A4=4");
});

test("a game that is thrown away can be taken back", async ({ app, page }) => {
  await app.open(SUDOKU);
  await app.go("/");
  await app.press("Throw away this Sudoku game");
  await expect(page.locator(".saved")).toHaveCount(0);
  await app.press("Undo");
  await expect(page.locator(".saved")).toContainText("Sudoku");
});

const HINDRANCES = {
  full: () => {
    for (let length = 1 << 23, key = 0; length > 0; ) {
      try {
        localStorage.setItem(`${key++}`, "x".repeat(length));
      } catch {
        length >>= 1;
      }
    }
  },
  blocked: () => {
    const get = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  },
};

for (const [name, hinder] of Object.entries(HINDRANCES)) {
  test(`if storage is ${name}, the player is told and plays on`, async ({ app, page }) => {
    await page.addInitScript(hinder);
    await app.start("slider?size=3x3&seed=1");
    await expect(page.getByText(/storage is full or blocked/)).toBeVisible();
    await page.keyboard.type("udlr");
    await expect(page.locator(".counts")).not.toContainText("Moves 0");
    await page.getByRole("link", { name: "All puzzles" }).click();
    await page.locator(".saved a").click();
    await expect(page.locator(".counts")).toContainText(/Moves [1-4]/);
  });
}

test("what the first release stored opens whole, beside damaged entries @desktop", async ({
  app,
  page,
}) => {
  const frozen = JSON.parse(readFileSync(new URL("frozen/storage.json", import.meta.url), "utf8"));
  const damaged = { "engine/games/cut": '{"text":"puz', "engine/records/odd": '{"day":3}' };
  await app.go("/statistics");
  await page.evaluate((entries) => Object.assign(localStorage, entries), { ...frozen, ...damaged });
  await page.reload();
  await expect(page.getByRole("main")).toContainText("Won 1 of 1");
  await expect(page.getByRole("table")).toContainText("3×3");
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await app.go("/kind/killer-sudoku");
  await expect(page.getByLabel("6×6")).toBeChecked();

  const games = Object.keys(frozen).filter((key) => key.startsWith("engine/games/"));
  expect(games.length).toBeGreaterThan(5);
  for (const key of games) {
    await app.go(`/game/${key.split("/").at(-1)}`);
    await app.ready();
    const moves = await app.moves();
    await app.press("More", "Restart", "Undo");
    await expect(page.getByText(/Took back the restart|You won/).first()).toBeVisible();
    await app.expectMoves(moves);
  }
});
