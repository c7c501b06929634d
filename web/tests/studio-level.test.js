// The Level view: painting with the mouse and with the keyboard, and what reaches the disk.

import assert from "node:assert/strict";
import { until } from "./harness.js";
import {
  SMALL_GAME,
  cellAt,
  colourAt,
  dragCells,
  levelCanvas,
  openStudio,
  test,
} from "./studio.js";

/** The small game, with these rows. They are drawn with dots for its spaces. */
function withRows(...rows) {
  const lines = rows.map((row) => `        ${JSON.stringify(row.replaceAll(".", " "))}`);
  return SMALL_GAME.replace(/(?<="rows": \[\n)[^\]]*(?=\n +\])/, lines.join(",\n"));
}

async function press(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

test("the mouse paints, moves, resizes and looks around, and undo gives the bytes back", async (t) => {
  const { page, saved } = await openStudio(t);
  const drag = (...cells) => dragCells(page, cells);
  await until(async () => (await colourAt(page, 12, 0)).endsWith(",255"));
  const sky = await colourAt(page, 2, 0);

  // A stroke reaches the disk and the picture before it ends, and Escape takes all of it back.
  await dragCells(
    page,
    [
      [0, 0],
      [5, 0],
    ],
    { isLetGo: false },
  );
  await saved(/"###### {10}"/);
  await until(async () => (await colourAt(page, 2, 0)) !== sky);
  await press(page, "Escape");
  await page.mouse.up();
  await saved(SMALL_GAME);
  await until(async () => (await colourAt(page, 2, 0)) === sky);

  await drag([0, 0], [3, 3]);
  await press(page, "Alt+Shift+H");
  await drag([9, 0], [13, 2]);
  await press(page, "Alt+I");
  await drag([7, 4]);
  await press(page, "Alt+G");
  await drag([11, 1]);
  await press(page, "Alt+L");
  await dragCells(
    page,
    [
      [4, 5],
      [6, 5],
    ],
    { button: "right" },
  );
  await press(page, "Alt+S");
  await drag([9, 0], [13, 2]);
  await drag([9, 0], [8, 1]);
  await drag([-0.7, 2], [-2.7, 2]);
  await saved(
    withRows(
      "..#...............",
      "...#......#####...",
      "....#.....#ooo#...",
      ".....#....#####...",
      "...@.....o......F.",
      "..####...#########",
    ),
  );

  const before = await cellAt(page, 4, 4);
  await page.mouse.move(before.x, before.y);
  await page.mouse.wheel(0, -100);
  const side = async () => (await cellAt(page, 1, 0)).x - (await cellAt(page, 0, 0)).x;
  await until(async () => (await side()) === 48);
  assert.ok(Math.abs((await cellAt(page, 4, 4)).x - before.x) <= 2, "it zooms about the pointer");
  await press(page, "Alt+P");
  await page.keyboard.down("Space");
  await drag([4, 4], [5, 4]);
  await page.keyboard.up("Space");
  assert.ok(Math.abs((await cellAt(page, 3, 4)).x - before.x) <= 2, "Space pans");

  for (let step = 0; step < 6; step++) await press(page, "Control+Z");
  await saved(SMALL_GAME);
});

test("the keyboard alone paints, selects, copies to another legend, flips and resizes", async (t) => {
  const main = `{
    "levels": [
      { "file": "one.txt", "legend": { "$": "coin" } },
      { "file": "two.txt", "legend": { "$": "spikes" } }
    ]
  }`;
  const files = {
    "game.json": main,
    "one.txt": "-.....\n@....F\n######\n",
    "two.txt": "\n@    F\n######\n",
  };
  const { page, saved, read } = await openStudio(t, files);
  await cellAt(page, 0, 0);
  assert.equal(await page.getByLabel("Level", { exact: true }).count(), 1);
  await levelCanvas(page).focus();
  await press(page, "$ ArrowRight / ArrowDown @ ArrowDown Delete ArrowRight Space");
  await saved("$/....\n.@...F\n#. ###\n", "one.txt");
  await press(page, "ArrowRight");
  await page.locator("[aria-live=polite]", { hasText: "Column 4, row 3: solid (#)" }).waitFor();

  await press(page, "Alt+L ArrowUp ArrowUp Enter End Enter Control+Shift+ArrowRight");
  await press(page, "Home Shift+ArrowRight Control+C Alt+X");
  await saved("\\$.###.\n.@...F.\n#. ###.\n", "one.txt");

  await page.getByRole("button", { name: "Choose a level" }).press("Enter");
  await page.getByRole("menuitem", { name: "Level 2" }).press("Enter");
  await page.getByRole("menu").waitFor({ state: "detached" });
  await levelCanvas(page).press("Control+V");
  await press(page, "ArrowRight ArrowRight Enter");
  await saved("  o/\n@    F\n######\n", "two.txt");
  assert.equal(read(), main);
});
