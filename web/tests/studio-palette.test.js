// The starters, the Palette and the ready-made things.

import assert from "node:assert/strict";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { until } from "./harness.js";
import { SMALL_GAME, dragCells, levelCanvas, openStudio, test } from "./studio.js";

const paletteOf = (page) => page.getByRole("region", { name: "Palette" });
const swatch = (page, name) => paletteOf(page).getByRole("option", { name, exact: true });
const chosen = (page, name) =>
  swatch(page, name).and(page.locator("[aria-selected=true]")).waitFor();

test("a starter makes one game, and ready-made things are painted into it", async (t) => {
  const { page, folder, read, saved } = await openStudio(t, { "game.schema.json": "mine" });
  const starter = (name) => page.getByRole("button", { name, exact: true });
  for (const name of ["Platformer", "Metroidvania", "Precision", "Creatures"])
    assert.ok(await starter(name).getAttribute("aria-describedby"));
  await starter("Empty").dblclick();
  await until(() => existsSync(join(folder, "game.json")));
  const made = read();
  assert.match(made, /"id": "[0-9a-f]{16}"/);
  assert.equal(read("game.schema.json"), "mine");

  await paletteOf(page).getByRole("button", { name: "Ready-made" }).click();
  await page.getByRole("button", { name: "Key and door" }).dblclick();
  await chosen(page, "Key");
  await dragCells(page, [[6, 14]]);
  await swatch(page, "Locked door").click();
  await dragCells(page, [
    [10, 13],
    [10, 14],
  ]);
  await saved(/" {10}D +",\s+" {3}@ {2}K {3}D +F/);

  // Neither double click painted anything, so three steps lead back to the new game.
  for (let step = 0; step < 3; step++) await page.keyboard.press("Control+z");
  await saved(made);
});

test("by keyboard, browsing writes nothing and the first stroke gives a character", async (t) => {
  const { page, saved } = await openStudio(t);
  const { keyboard } = page;
  await swatch(page, "Ground").waitFor();
  await keyboard.press("Alt+b");
  await keyboard.type("gentle");
  await keyboard.press("ArrowDown");
  await keyboard.press("ArrowRight");
  await keyboard.press("Enter");
  await chosen(page, "Gentle down");
  assert.ok(await page.getByRole("button", { name: "Undo" }).isDisabled());

  await levelCanvas(page).focus();
  await keyboard.press("Enter");
  await saved(/"D {15}"[^]*"D": \{ "tile": "slope_down", "gentle": true \}/);
  await keyboard.press("Control+z");
  await saved(SMALL_GAME);

  await keyboard.press("Alt+n");
  await keyboard.press("Enter");
  await page.getByRole("alert").getByText("Give it a name.").waitFor();
  await keyboard.type("Big frog");
  await page.getByRole("searchbox", { name: "Search pictures" }).fill("frog");
  await page.getByRole("dialog").getByRole("option", { name: "frog" }).press("Enter");
  await page.getByRole("button", { name: "Make it" }).press("Enter");
  await chosen(page, "Big frog");
  await saved(/"big_frog": \{ "type": "enemy", "image": "builtin:frog"[^]*"B": "big_frog"/);
  await keyboard.press("Alt+Shift+D");
  await chosen(page, "Big frog 2");

  await swatch(page, "Ledge").press("Enter");
  await keyboard.press("Shift+F2");
  await page.getByRole("dialog").getByRole("textbox", { name: "Name" }).fill("Plank");
  await keyboard.press("Enter");
  await chosen(page, "Plank");
  await page.getByRole("dialog").waitFor({ state: "detached" });

  await keyboard.press("Alt+i");
  await dragCells(page, [[7, 4]]);
  await chosen(page, "Coin");
  await saved(/"big_frog_2"[^]*"_name": "Plank"/);
});

test("the palette waits for a game that loads, finds things by other words, and renames them", async (t) => {
  const { page, folder, saved } = await openStudio(t, { "game.json": "{ levels: [" });
  await paletteOf(page).getByText("Nothing to paint yet").waitFor();
  const readyMade = paletteOf(page).getByRole("button", { name: "Ready-made" });
  assert.ok(await readyMade.isDisabled());

  writeFileSync(join(folder, "game.json"), SMALL_GAME);
  await readyMade.click();
  const cards = page.getByRole("dialog").locator(".ready-made");
  for (const [sought, name] of [
    ["moving platforms", "Lift"],
    ["talk", "Talking character"],
  ]) {
    await page.getByRole("searchbox", { name: "Search the things" }).fill(sought);
    await until(async () => (await cards.first().getAttribute("aria-label")) === name);
  }
  await page.keyboard.press("Enter");
  await chosen(page, "Villager");

  // The name that is shown changes each time, and the id too unless it is built in.
  for (const [old, name, written] of [
    ["Villager", "Mr. Frog", /"mr_frog": \{[^]*"name": "Mr. Frog"/],
    ["Mr. Frog", "Toad", /"N": "toad"/],
    ["Coin", "Gem", /"coin": \{ "name": "Gem" \}/],
  ]) {
    await swatch(page, old).click();
    await page.keyboard.press("Shift+F2");
    await page.getByRole("dialog").getByRole("textbox", { name: "Name" }).fill(name);
    await page.keyboard.press("Enter");
    await chosen(page, name);
    await saved(written);
  }

  // The game has one level, so that is where a new door leads.
  await page.getByRole("searchbox", { name: "Search the palette" }).fill("entrance");
  await paletteOf(page).getByRole("button", { name: "Door to a level" }).click();
  await dragCells(page, [[4, 4]]);
  await page.getByText("That door leads to this same level.").waitFor();
});
