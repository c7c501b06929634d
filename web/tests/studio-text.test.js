// The Text view and Problems.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { until } from "./harness.js";
import { dragCells, levelCanvas, openStudio, test } from "./studio.js";

const GAME = `\uFEFF// 🦇 A comment that every edit must keep.
{
\t'title': 'Test',
\t'levels': [
\t\t{
\t\t\t'rows': [
\t\t\t\t'        ',
\t\t\t\t' @ o  F ',
\t\t\t\t'########'
\t\t\t]
\t\t},
\t\t{ 'file': 'cave.txt' }
\t]
}
`.replaceAll("\n", "\r\n");
const CAVE = "        \n @    F \n########\n";

const textOf = (page, file = "game.json") => page.getByRole("textbox", { name: `Text of ${file}` });
const hasFocus = (box) => box.evaluate((it) => it === document.activeElement);

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Takes the first suggestion, once it is this one. The list ignores keys as it opens. */
async function take(page, label) {
  const option = page.getByRole("option", { name: new RegExp(`^${label}`), selected: true });
  await until(() => option.evaluate((it) => (it.dataset.since ??= Date.now()) < Date.now() - 80));
  await page.keyboard.press("Enter");
}

test("the text is typed, completed and undone by keyboard, in the file's own form", async (t) => {
  const { page, saved } = await openStudio(t, { "game.json": GAME, "cave.txt": CAVE });
  const text = textOf(page);
  await press(page, "Alt+3");
  await text.waitFor();
  await press(page, "Control+e", "Control+Home", "ArrowDown", "ArrowDown", "End", "Enter");
  await page.keyboard.type("live");
  await take(page, "lives");
  await page.keyboard.type("end");
  await take(page, "endless");
  const completed = GAME.replace("'Test',", "'Test',\r\n\t'lives': 'endless',");
  await saved(completed);

  await press(page, "Home", "ArrowRight", "Control+i");
  await page.getByRole("tooltip").getByText("a last character that always comes back").waitFor();

  await press(page, "Escape");
  await text.getByText("'title'").hover();
  await page.getByRole("tooltip").getByText("Shown on the title screen.").waitFor();

  // A composed word is one step, and lands after the emoji's two units.
  await press(page, "Control+Home", "End");
  const session = await page.context().newCDPSession(page);
  for (const part of ["に", "にほ"])
    await session.send("Input.imeSetComposition", {
      text: part,
      selectionStart: 2,
      selectionEnd: 2,
    });
  await session.send("Input.insertText", { text: "日本" });
  await saved(completed.replace("keep.", "keep.日本"));
  await press(page, "Control+z");
  await saved(completed);

  // An error is underlined and counted, and the bar takes it back.
  await press(page, "ArrowDown", "End");
  await page.keyboard.insertText("'titel': 1,");
  const problems = page.getByRole("region", { name: "Problems" });
  await problems.getByText("1 error").waitFor();
  assert.equal(await page.locator(".cm-lintRange-error").textContent(), "'titel'");
  await problems.getByRole("button", { name: "Undo that" }).press("Enter");
  await problems.waitFor({ state: "detached" });

  // Half a text leaves the Inspector's form where it was.
  await press(page, "Control+e");
  await page.keyboard.insertText('"');
  await problems.waitFor();
  assert.equal(await page.locator(".inspector").count(), 1);

  const undo = page.getByRole("button", { name: "Undo", exact: true });
  while (await undo.isEnabled()) await press(page, "Control+z");
  await saved(GAME);
  assert.ok(!(await text.textContent()).includes("lives"));
  await press(page, "Tab");
  assert.equal(await hasFocus(text), false);
});

test("the text and the level select in each other, and follow a level's file", async (t) => {
  const { page, saved } = await openStudio(t, { "game.json": GAME, "cave.txt": CAVE });
  await page.getByRole("tab", { name: "Text" }).click();
  const [text, level] = [textOf(page), levelCanvas(page)];

  // The cursor picks the coin's cell, where the level's keyboard then paints.
  await text.getByText("@ o").click();
  await press(page, "Home", ...Array(4).fill("ArrowRight"));
  await level.focus();
  await page.getByText("Column 4, row 2").waitFor();
  await level.press("=");
  await saved(GAME.replace("@ o", "@ ="));
  await text.getByText("@ =").waitFor();

  await press(page, "Alt+PageDown", "Alt+s");
  await dragCells(page, [
    [3, 1],
    [6, 2],
  ]);
  const marked = () => textOf(page, "cave.txt").locator(".text-selected").allTextContents();
  await until(async () => (await marked()).join("|") === "   F|####");
  assert.equal(await hasFocus(level), true);

  await press(page, "Control+e", "Delete", "E");
  await saved(CAVE.replace("@    F", "@ E  F"), "cave.txt");
});

test("a game that has never loaded opens at its first error, and F8 goes on", async (t) => {
  const unknown = Array.from({ length: 300 }, (_, at) => `"a${at}": {"type": "enemi"}`);
  const game = `{"levels": [{"file": "cave.txt"}] "objects": {\n${unknown.join(",\n")}}}`;
  const damaged = Buffer.from([0x40, 0, 0x46, 0]);
  const { page, saved, folder } = await openStudio(t, { "game.json": game, "cave.txt": damaged });
  const problems = page.getByRole("region", { name: "Problems" });
  await until(() => hasFocus(textOf(page)));
  await page.keyboard.type(",");
  await saved(game.replace("] ", "], "));
  await problems.getByText("301 errors").waitFor();

  await press(page, "Control+F8", "Shift+F8");
  await page.getByText("This file can't be shown").waitFor();
  assert.equal(await problems.getByRole("listitem").count(), 1);
  assert.deepEqual(readFileSync(join(folder, "cave.txt")), damaged);

  await press(page, "Alt+1", "Shift+F8");
  await problems.getByRole("button", { name: /line 301/ }).waitFor();
  assert.equal(await problems.getByRole("listitem").count(), 50);
  assert.equal(await textOf(page).count(), 0, "a field's problem doesn't open the text");
});
