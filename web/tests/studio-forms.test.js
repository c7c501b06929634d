// The Inspector, used as by someone who never opens the text.

import assert from "node:assert/strict";
import { SMALL_GAME, openStudio, test } from "./studio.js";

const inspectorOf = (page) => page.getByRole("region", { name: "Inspector" });
const gameOf = (text) => JSON.parse(text.slice(text.indexOf("{")));

test("a rule is built with the mouse, and a typed value is never lost or misplaced", async (t) => {
  const { page, read, saved } = await openStudio(t);
  const inspector = inspectorOf(page);
  const press = (name) => inspector.getByRole("button", { name }).first().click();
  const choose = async (button, offer) => {
    await press(button);
    await page.getByRole("menuitem", { name: offer }).click();
  };

  // Leaving the form writes what was typed, to the form that it was typed in.
  await inspector.getByRole("textbox", { name: "Title" }).fill("<b>Gems</b>");
  await press("Objects");
  await saved(SMALL_GAME.replace('"Test"', '"<b>Gems</b>"'));

  await press(/^coin/);
  await inspector.getByText("from the built-in coin").waitFor();
  await choose("Add a rule", /^It is touched/);
  await choose("Side: this", "its top");
  await choose("Choose an action…", /^Add to a variable/);
  await press("Variable: coins");
  await page.locator("input[type=search]:focus").fill("score");
  await page.getByRole("menuitem", { name: /^New variable called “score”/ }).click();
  await choose("Add a condition", /^A variable or a value/);
  await choose("Variable: score", /^coins$/);
  const bound = inspector.getByRole("textbox", { name: "At least" });
  await bound.fill("5 +");
  await bound.press("Enter");
  await inspector.getByRole("alert").waitFor();
  await bound.fill("5");
  await choose("Add a step", /^Heal/);
  await saved(/"heal"/);
  assert.deepEqual(gameOf(read()).objects.coin.onCollide, [
    {
      do: [{ action: "add", payload: { variable: "score" } }, "heal"],
      location: "top",
      if: { variable: "coins", atLeast: 5 },
    },
    "inherited",
  ]);
  assert.ok(read().startsWith("// A comment"));
  assert.equal(await inspector.getByRole("alert").count(), 0);

  await press("More");
  await page.keyboard.type("speed");
  await inspector.getByRole("textbox", { name: "Speed", exact: true }).fill("77");
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await saved(/"speed": 77/);
  await press("Reset Speed");
  await saved(/^(?![^]*"speed")/);

  // The foot explains a field for only as long as that is there.
  const foot = inspector.locator(".form-help");
  await bound.focus();
  assert.match(await foot.textContent(), /^At least: It holds/);
  await page.keyboard.press("Alt+u");
  await foot.waitFor({ state: "hidden" });

  await press("Variables");
  await choose("Options for score", "Show it on the screen");
  await saved(/Score \{score\}/);
  assert.equal(gameOf(read()).hud.length, 3, "health, lives and coins are still shown");
  await inspector.getByRole("textbox", { name: "Ending" }).fill("You got!");
  await page.keyboard.press("ArrowLeft");
  await choose("Insert a value in Ending", /^score/);
  await saved(/"You got \{score\}!"/);

  // A new text is typed over, and is saved in a pause. Escape still takes it back.
  await press("Dialogs");
  await press("Add a dialog");
  await press("Add a response");
  await inspector.locator(".rule-card .typed:focus").waitFor();
  await page.keyboard.type("Yes");
  await saved(/"Yes"/);
  await page.keyboard.press("Escape");
  await saved(/"OK"/);
});

test("forms and rules work by keyboard alone, under the one history", async (t) => {
  const triggers = `"triggers": [{ "when": { "time": 9 }, "do": ["save", "win"] }],\n  "levels"`;
  const game = SMALL_GAME.replace('"levels"', triggers);
  const { page, saved } = await openStudio(t, { "game.json": game });
  const { keyboard } = page;
  const hasFocus = (name) => inspectorOf(page).locator(`[aria-label="${name}"]:focus`);
  const tabTo = async (pattern) => {
    const name = () =>
      page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
    for (let presses = 0; !pattern.test(await name()); presses++) {
      assert.ok(presses < 30, `Tab doesn't reach ${pattern}`);
      await keyboard.press("Tab");
    }
  };

  await inspectorOf(page).getByRole("textbox", { name: "Title" }).waitFor();
  await keyboard.press("Alt+4");
  await keyboard.type("dropped");
  await keyboard.press("Control+z");
  assert.equal(await hasFocus("Title").inputValue(), "Test");
  await tabTo(/^Triggers/);
  await keyboard.press("Enter");
  await tabTo(/^Time$/);
  await keyboard.press("Shift+ArrowUp");
  await saved(game.replace('"time": 9', '"time": 10'));
  await keyboard.press("Control+z");
  await saved(game);

  await tabTo(/^Action: save/);
  await keyboard.press("Alt+ArrowDown");
  await saved(game.replace('"save", "win"', '"win", "save"'));
  await hasFocus("Action: save progress").waitFor();
  await keyboard.press("Enter");
  await page.locator("input[type=search]:focus").waitFor();
  for (const [sought, best] of [
    ["score", /^Add to a variable/],
    ["talk", /^Open a dialog/],
    ["door", /a door/],
    ["timer", /^Wait/],
    ["lose", /^LoseGame over/],
  ]) {
    await keyboard.press("Control+a");
    await keyboard.type(sought);
    await page.locator("[role=menuitem][data-focused]", { hasText: best }).waitFor();
  }
  await keyboard.press("Enter");
  await saved(game.replace('"save", "win"', '"win", "lose"'));
  await hasFocus("Action: lose the game").waitFor();
  await keyboard.press("Alt+Delete");
  await saved(game.replace('"save", "win"', '"win"'));
  await keyboard.press("Alt+u");
  await inspectorOf(page).getByRole("textbox", { name: "Title" }).waitFor();
});
