import { expect, test } from "./app";
import { MINES, NONOGRAM, SLIDER, SLITHERLINK, SUDOKU } from "./puzzles";

test("the gallery leads to a game of the size and tier chosen", async ({ app, page }) => {
  await app.go("/");
  await page.getByRole("searchbox").fill("dashed");
  await page.getByRole("link", { name: /^Killer Sudoku/ }).click();
  await page.getByLabel("6×6").check();
  await page.getByLabel("Medium").check();
  await app.press("Play");
  await app.ready();
  await expect(page.getByRole("banner")).toContainText("6×6 · medium");
  await page.goBack();
  await expect(page.getByLabel("6×6")).toBeChecked();
});

test("a sudoku is won on the number pad, and counted", async ({ app, page }) => {
  await app.open(SUDOKU);
  await app.stroke("A3");
  await app.press("1");
  await expect(page.locator(".warning")).toContainText("1");
  for (const [cell, value] of Object.entries({ A3: "3", A4: "4", B1: "3", B2: "4" })) {
    await app.stroke(cell);
    await app.press(value);
  }
  await expect(page.getByRole("region", { name: "Summary" })).toContainText("You won in 4 moves!");
  await app.go("/statistics");
  await expect(page.getByRole("main")).toContainText("Won 1 of 1");
});

test("pencil marks go in every selected cell, and on request", async ({ app, page }) => {
  await app.open(SUDOKU.replace("2 1 4 3", "_ _ _ _").replace("4 3 2 1", "_ _ _ _"));
  await app.stroke("A3 A4");
  await app.press("corner", "3");
  await expect(page.getByRole("cell", { name: /corner.*3/ })).toHaveCount(2);
  await app.press("Undo", "Fill marks");
  await expect(page.getByRole("cell", { name: /marks \d/ })).toHaveCount(12);
});

test("a game can be played with the keyboard alone @desktop", async ({ app, page }) => {
  await app.open(SUDOKU);
  for (const key of ["Shift+Digit3", "3", "ArrowRight", "4", "Control+z", "Control+y", "ArrowDown"])
    await page.keyboard.press(key);
  await expect(page.locator(".spoken")).toContainText("B4");
  await page.keyboard.type(":B1=3\n:B2=4\n");
  await expect(page.getByRole("alert")).toContainText("You won");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("button", { name: "Hint" })).toBeVisible();
});

test("keys that outrun the engine mean what they would have @desktop", async ({ app, page }) => {
  await app.open(SUDOKU);
  const keys = [...":B1=3", "Enter", ...":B2=4", "Enter", "z"];
  await page.evaluate((keys) => {
    for (const key of keys)
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  }, keys);
  await expect(page.getByRole("cell", { name: /^B1, 3/ })).toHaveCount(1);
  await expect(page.getByRole("cell", { name: /^B2, empty/ })).toHaveCount(1);
  await app.press("Redo");
  await expect(page.getByRole("cell", { name: /^B2, 4/ })).toHaveCount(1);
});

test("a stroke keeps its axis in a nonogram, and is one undo", async ({ app }) => {
  await app.open(NONOGRAM);
  await app.stroke("A1 A2 B3");
  await app.expectMoves("A1=1 A2=1 A3=1");
  await app.press("Undo");
  await app.expectMoves("");
  await app.secondary("B2");
  await app.expectMoves("B2=0");
});

test("a loop is drawn in one drag", async ({ app, page }) => {
  await app.open(SLITHERLINK);
  await app.stroke("A1 A2 A3 B3 C3 C2 C1 B1 A1", 0);
  await expect(page.getByRole("alert")).toContainText("You won");
});

test("tiles slide, and the summary gives the shortest solution", async ({ app, page }) => {
  await app.open(SLIDER);
  await app.stroke("C3 C2");
  await expect(page.getByRole("region", { name: "Summary" })).toContainText(
    "2 moves, as yours was",
  );
});

test("mines are flagged, chorded and given odds", async ({ app, page }) => {
  await app.open(MINES);
  await app.stroke("A2");
  await app.press("Odds");
  await expect(page.getByRole("cell", { name: /20/ })).toHaveCount(5);
  await app.secondary("A1");
  await app.stroke("A2");
  await app.expectMoves("A2 f:A1 c:A2");
});

test("a hint comes in stages, with its technique", async ({ app, page }) => {
  await app.open(SUDOKU.replace("1 2 _ _", "1 2 3 _").replace("_ _ 1 2", "3 4 1 2"));
  const hint = page.getByRole("button", { pressed: true }).last();
  await app.press("Hint");
  await expect(page.locator(".hint h2")).toContainText("Full house");
  await hint.click();
  await expect(page.locator(".hint p")).toContainText("A4");
  await hint.click();
  await expect(page.getByRole("region", { name: "Summary" })).toContainText("1 hint");
});

test("a pause hides the board and stops the clock", async ({ app, page }) => {
  await app.open(SUDOKU);
  await expect(page.locator(".clock")).not.toContainText("0:00");
  await page.getByRole("button", { name: /^Pause/ }).click();
  await expect(page.locator(".keyboard")).toHaveCSS("opacity", "0");
  await expect(page.getByRole("table")).toHaveCount(0);
  const time = await page.locator(".clock").innerText();
  await page.waitForTimeout(1500);
  expect(await page.locator(".clock").innerText()).toBe(time);
  await app.press("Paused. Go on");
  await expect(page.locator(".keyboard")).toHaveCSS("opacity", "1");
});

test("a large board is panned and pinched without a move being made @phone", async ({ app }) => {
  await app.start("mines?size=40x60");
  const before = await app.squares();
  await app.touch([[{ x: 200, y: 300 }], [{ x: 150, y: 300 }], [{ x: 100, y: 300 }]]);
  await expect.poll(async () => (await app.squares()).x).toBeCloseTo(before.x - 100, -1);
  const fingers = (apart: number) => [
    { x: 180 - apart, y: 300 },
    { x: 180 + apart, y: 300 },
  ];
  await app.touch([fingers(40), fingers(60), fingers(80)]);
  await expect.poll(async () => (await app.squares()).side / before.side).toBeCloseTo(2, 0);
  expect(await app.moves()).toBe("");
});

test("the daily puzzle is the same each time that it is opened", async ({ app, page }) => {
  const board = async () => {
    await app.go("/");
    await page.getByRole("link", { name: /Daily puzzle/ }).click();
    await expect(page.getByRole("table")).toBeAttached();
    return page.getByRole("table").textContent();
  };
  await page.clock.setFixedTime("2027-01-04T12:00");
  const first = await board();
  await page.evaluate(() => localStorage.clear());
  expect(await board()).toBe(first);
  await expect(page.getByRole("banner")).toContainText("2027-01-04");
});

test("a slow job is stopped, and the game goes on", async ({ app, page }) => {
  const empty = Array(64).fill(Array(64).fill("_").join(" ")).join("\n");
  await app.open(`puzzle sudoku\nsize 64x64\nboard {\n${empty}\n}\nmoves { A1=1 }`);
  await app.press("More", "New puzzle like this");
  await expect(page.getByRole("progressbar", { name: "Generating" })).toBeVisible();
  await app.press("Stop");
  await expect(page.getByText("Stopped.")).toBeVisible();
  await app.press("Undo");
  await app.expectMoves("");
});

test("a bad address gets a reason, and a puzzle's text stays text", async ({ app, page }) => {
  const reasons = {
    "/new/sudok": "sudoku",
    "/new/slider?size=900x900": "256",
    "/game/gone": "not saved",
    "/what": "leads nowhere",
  };
  for (const [address, reason] of Object.entries(reasons)) {
    await app.go(address);
    await expect(page.getByRole("alert")).toContainText(reason);
  }
  await app.open(`${SUDOKU}\ntitle "<b>One</b>"\nnote "<i>Two</i>"`);
  await expect(page.getByRole("banner")).toContainText("<b>One</b>");
  await expect(page.getByText("<i>Two</i>")).toBeAttached();
});

for (const kind of ["killer-sudoku", "nonogram", "mines", "slitherlink", "akari"]) {
  test(`${kind} looks the same patched as painted afresh`, async ({ app, page }) => {
    await app.start(`${kind}?seed=1`);
    for (const [number, cells] of ["C3", "B2 B3 B4", "E5", "A1"].entries()) {
      await app.stroke(cells, kind === "slitherlink" ? 0.02 : 0.5);
      await page.keyboard.press(`${number + 1}`);
      await page.keyboard.press("ArrowDown");
    }
    await page.waitForTimeout(1000);
    const greatestChange = await page.locator(".board canvas").evaluate(async (element) => {
      const canvas = element as HTMLCanvasElement;
      const context = canvas.getContext("2d");
      // A colour counts for as much as it is opaque.
      const pixels = () => {
        const data = context?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
        return data.map((value, at) =>
          at % 4 === 3 ? value : (value * (data[at | 3] ?? 0)) / 255,
        );
      };
      const patched = pixels();
      context?.clearRect(0, 0, canvas.width, canvas.height);
      canvas.dispatchEvent(new Event("contextrestored"));
      let greatest = 0;
      for (const [at, value] of pixels().entries())
        greatest = Math.max(greatest, Math.abs(value - (patched[at] ?? 0)));
      return patched.some(Boolean) ? greatest : Infinity;
    });
    // The edge of a curve is smoothed a little differently where a patch cuts it.
    expect(greatestChange).toBeLessThan(64);
  });
}
