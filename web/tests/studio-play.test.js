// The Play view, and what it draws on the level.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { until } from "./harness.js";
import { cellAt, dragCells, levelCanvas, openStudio, test } from "./studio.js";

const GAME = `{
  "title": "Two yards",
  "hud": ["Coins {coins}"],
  "levels": [
    {
      "name": "Front",
      "rows": [
        "                ",
        "                ",
        "                ",
        "                ",
        "    #           ",
        " @o #         F ",
        "################"
      ]
    },
    { "name": "Back", "rows": ["@       F", "#########"] }
  ]
}
`;

async function openPlay(t) {
  const studio = await openStudio(t, { "game.json": GAME });
  const { page } = studio;
  const play = page.locator(".play");
  await play.getByRole("button", { name: /^Click to play/ }).waitFor();
  return {
    ...studio,
    play,
    isRunning: (is) => play.and(page.locator(`[data-running=${is}]`)).waitFor(),
    hasCoins: (count) => play.getByText(new RegExp(`Coins ${count}`)).waitFor(),
    isIn: (level) => page.getByRole("button", { name: `Choose a level: ${level}` }).waitFor(),
    /** Holds a key until a promise has settled. */
    async hold(key, wait) {
      await page.keyboard.down(key);
      await wait();
      await page.keyboard.up(key);
    },
    /** Waits until an edit has reached Play. */
    async edit(change) {
      const before = await play.getAttribute("data-edition");
      await change();
      await until(async () => (await play.getAttribute("data-edition")) !== before);
    },
  };
}

const picture = (page) => levelCanvas(page).evaluate((canvas) => canvas.toDataURL());

test("a run goes on through edits, and playing changes no file", async (t) => {
  const { page, play, read, saved, isRunning, hasCoins, isIn, hold, edit } = await openPlay(t);
  const title = await page.title();
  await play.getByRole("button", { name: /^Click to play/ }).click();
  // These are keys of the legend too.
  await hold("d", () => hasCoins(1));
  await page.keyboard.press("o");
  await play.getByRole("button", { name: "Turn the sound off" }).click();
  await isRunning(true);
  assert.equal(read(), GAME);

  // Erasing the wall pauses the game, which keeps its coin.
  const wall = [4, 5].map((row) => [4, row]);
  await edit(() => dragCells(page, wall, { button: "right" }));
  await isRunning(false);
  await hasCoins(1);
  await saved(/" @o {11}F "/);

  // The studio's own commands work in play.
  await play.getByRole("button", { name: /^Click to go on/ }).click();
  await edit(() => page.keyboard.press("Control+z"));
  await saved(GAME);
  await edit(() => page.keyboard.press("Control+y"));
  await hold("ArrowRight", () => isIn("Back"));
  await isRunning(true);

  // The trail stays on the level that it was made in, until it is put away.
  await page.getByRole("button", { name: "Previous level" }).click();
  await hasCoins(0);
  const withTrail = await picture(page);
  await play.getByRole("button", { name: "Show the trail" }).click();
  await until(async () => (await picture(page)) !== withTrail);

  await play.getByRole("button", { name: "Start from a spot" }).click();
  const { x, y } = await cellAt(page, 14, 2);
  await page.mouse.click(x, y);
  // It is right over the flag.
  await isIn("Back");
  assert.match(read(), /" @o {11}F "/);
  assert.doesNotMatch(read(), /"\s+#\s+"/);
  assert.equal(await page.title(), title);
  const stored = await page.evaluate(() => JSON.stringify({ ...localStorage }));
  assert.doesNotMatch(stored, /progress/i);
});

test("by keyboard alone: the arc, a spot, errors, the title and a proof", async (t) => {
  const { page, play, folder, isRunning, hasCoins, isIn, hold } = await openPlay(t);
  const { keyboard } = page;
  await levelCanvas(page).focus();
  for (const key of ["ArrowRight", "ArrowRight", "ArrowDown"]) await keyboard.press(key);
  await page
    .getByRole("status", { name: "Verdict" })
    .getByText(/beatable/)
    .waitFor();
  const seen = new Set();
  await until(async () => {
    await keyboard.press("Alt+j");
    return seen.add(await picture(page)).size > 1;
  });

  // The cursor is over the coin.
  await keyboard.press("Alt+Enter");
  await hasCoins(1);
  await play.getByText("From your spot").waitFor();
  await keyboard.press("Escape");
  await isRunning(false);
  assert.ok(await levelCanvas(page).evaluate((canvas) => canvas === document.activeElement));
  await keyboard.press("Alt+Shift+Enter");
  await hasCoins(0);

  await keyboard.press("Alt+w");
  await play.getByText(/^Watching: /).waitFor();
  await isRunning(true);
  await keyboard.press("Alt+Shift+Enter");
  await play.getByText(/^Watching: /).waitFor({ state: "detached" });

  await keyboard.press("Alt+Shift+g");
  await play.getByRole("heading", { name: "Two yards" }).waitFor();
  await keyboard.press("Tab");
  await isRunning(false);

  // With an error in the files, the last good game is played.
  writeFileSync(join(folder, "game.json"), GAME.replace("Back", 'Back"'));
  await page
    .getByRole("status", { name: "Verdict" })
    .getByText(/beatable/)
    .waitFor({ state: "detached" });
  // A button has the focus, and must leave this Enter alone.
  await keyboard.press("Control+Shift+Enter");
  await hold("ArrowRight", () => hasCoins(1));
  await isIn("Front");
});
