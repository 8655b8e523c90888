import { expect, test } from "./app";
import { SUDOKU } from "./puzzles";

for (const colorScheme of ["light", "dark"] as const) {
  test(`every screen passes axe and fits the window, in ${colorScheme}`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await app.open(SUDOKU);
    await app.press("1", "Hint");
    await expect(page.locator(".hint")).toBeVisible();
    await expect(page.getByRole("cell")).toHaveCount(16);
    await app.expectAccessible();
    for (const dialog of ["How to play", "More"]) {
      await app.press(dialog);
      await app.expectAccessible();
      await app.press("Close");
    }
    const screens = { "/": "Lights Out", "/kind/masyu": "Its solution", "/what": "No such page" };
    for (const [address, words] of Object.entries(screens)) {
      await app.go(address);
      await expect(page.getByText(words).first()).toBeVisible();
      await app.expectAccessible();
    }
    await app.go("/game/test");
    await app.press("More", "Show the solution");
    await expect(page.getByRole("region", { name: "Summary" })).toBeVisible();
    await app.expectAccessible();
    await app.go("/statistics");
    await expect(page.getByRole("heading", { name: "Sudoku" })).toBeVisible();
    await app.expectAccessible();
  });
}

test("the theme that is chosen overrules the system's @desktop", async ({ app, page }) => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await page.emulateMedia({ colorScheme: "dark" });
  await app.go("/statistics");
  const dark = await background();
  await page.emulateMedia({ colorScheme: "light" });
  await expect.poll(background).not.toBe(dark);
  await app.press("Dark theme");
  await expect.poll(background).toBe(dark);
});
