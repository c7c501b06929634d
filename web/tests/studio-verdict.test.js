// The verdict, which a worker gives after each edit, and the page around it.

import assert from "node:assert/strict";
import { until } from "./harness.js";
import { SMALL_GAME, cellAt, openStudio, test } from "./studio.js";

const verdict = (page) => page.getByRole("status", { name: "Verdict" });
const says = (page, pattern) => verdict(page).filter({ hasText: pattern }).waitFor();
const button = (page, name) => page.getByRole("button", { name, exact: true });

test("each stroke is judged, and the first steps follow what is done", async (t) => {
  const { page, saved } = await openStudio(t);
  const step = (name) => page.getByRole("heading", { name }).waitFor();
  await says(page, /beatable, in \d/);
  await step("Paint something");

  const [top, bottom] = [await cellAt(page, 10, 0), await cellAt(page, 10, 4)];
  await page.mouse.move(top.x, top.y);
  await page.mouse.down();
  await page.mouse.move(bottom.x, bottom.y, { steps: 3 });
  await page.mouse.up();
  await says(page, /impossible: .*column/);
  assert.ok(await button(page, "Watch").isDisabled());
  await step("Play it");

  await page.keyboard.press("Alt+v");
  const findings = page.getByRole("list", { name: "Findings" });
  await findings.getByText("The whole game: impossible").waitFor();

  await page.keyboard.press("Control+z");
  await saved(SMALL_GAME);
  await says(page, "beatable");
  await findings.getByText("collects its one item").waitFor();
  await page.keyboard.press("Alt+w");
  await page.getByRole("region", { name: "Play" }).getByText("A way to win").waitFor();

  await button(page, "Skip these").click();
  await page.reload();
  await says(page, "beatable");
  assert.equal(await page.getByRole("complementary", { name: "First steps" }).count(), 0);

  await page.keyboard.press("F1");
  const labels = () => page.getByRole("menuitem").allInnerTexts();
  await until(async () => (await labels()).length > 30);
  const listed = await labels();
  assert.deepEqual(listed, [...new Set(listed)]);
  // Other keys mean one thing on the level and another in a form, but these work everywhere.
  const keys = await page.locator(".dialog .keys").allTextContents();
  const global = keys.filter((key) => /^Alt(Shift)?.$/.test(key) && !/[←→↑↓]/.test(key));
  assert.deepEqual(global, [...new Set(global)]);
});

const PIT = ["@         F", "####   ####", ...Array(5).fill("   #   #"), "   #####"];
const WORLD = {
  objects: {
    boots: { type: "item", onCollide: { action: "grant", payload: "double_jump" } },
  },
  legend: { b: "boots" },
  levels: [
    { rows: PIT },
    { rows: ["@ b F", "#####"] },
    { rows: ["", "", "    F", "   ##", "   ##", "   ##", "   ##", "@  ##", "#####"] },
    { rows: ["@", "#"], side: true },
  ],
};

test("traps, rooms and what a level needs from earlier ones are told, by keyboard alone", async (t) => {
  const { page } = await openStudio(t, { "game.json": JSON.stringify(WORLD) });
  await button(page, "1 trap").waitFor();
  await page.keyboard.press("Alt+v");
  await page.getByText(/A trap at column \d, row 7, with no escape/).waitFor();
  await page.keyboard.press("Alt+PageDown");
  await page.keyboard.press("Alt+PageDown");
  await says(page, /impossible by itself, but won in the whole game; it needs .*double.jump/);
  await page.keyboard.press("Alt+PageDown");
  await says(page, "a room");
  await page.reload();
  await says(page, "a room");
});
