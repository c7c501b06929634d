// Nothing is lost: through other programs, other tabs, failed writes, kills and restarts.

import assert from "node:assert/strict";
import { chmodSync, readFileSync, readdirSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launch, open, scratch, until } from "./harness.js";
import { SCREEN, SMALL_GAME, cellAt, folderWith, levelCanvas, openStudio, test } from "./studio.js";

const BLANK_ROW = `"${" ".repeat(16)}"`;
const titled = (game, title) => game.replace(/"title": "[^"]*"/, `"title": "${title}"`);
const withTopRow = (game, row) => game.replace(BLANK_ROW, `"${row.padEnd(16)}"`);

const shows = (page, title) => page.getByRole("heading", { level: 1, name: title }).waitFor();
const says = (page, words) =>
  page.getByRole("status", { name: "Saving" }).filter({ hasText: words }).waitFor();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function moveTo(page, column) {
  const { x, y } = await cellAt(page, column, 0);
  await page.mouse.move(x, y);
}

async function anotherTab(page, url) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  return tab;
}

test("other programs, a read-only file, crossed changes and History", async (t) => {
  const { page, folder, read, saved } = await openStudio(t);
  const file = join(folder, "game.json");
  const { ino } = statSync(file);
  await says(page, "Saved");
  await page.keyboard.press("Alt+y");
  await page.getByRole("option", { name: /Opened in the studio/ }).waitFor();
  await page.getByRole("img", { name: /The level that was open/ }).waitFor();
  await page.keyboard.press("Escape");
  assert.deepEqual([statSync(file).ino, readdirSync(folder)], [ino, ["game.json"]]);

  // An editor takes the file away, is seen to have done so, and writes it anew. That is one step.
  const looked = page.waitForResponse(/folder\/read/);
  renameSync(file, `${file}~`);
  await looked;
  writeFileSync(file, titled(SMALL_GAME, "<b>Theirs</b>"));
  await shows(page, "<b>Theirs</b>");
  await page.keyboard.press("Control+z");
  await saved(SMALL_GAME);

  chmodSync(file, 0o444);
  await levelCanvas(page).press("#");
  const mine = withTopRow(SMALL_GAME, "#");
  await says(page, 'Not saved: "game.json" is read-only');
  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  await (await asked).dismiss();
  await page.keyboard.press("Control+s");
  const download = page.waitForEvent("download");
  await press(page, "Download game.json");
  assert.equal(readFileSync(await (await download).path(), "utf8"), mine);
  await page.keyboard.press("Escape");
  assert.equal(read(), SMALL_GAME);

  const theirs = titled(SMALL_GAME, "Crossed");
  writeFileSync(`${file}.new`, theirs);
  renameSync(`${file}.new`, file);
  const crossing = page.getByRole("dialog", { name: "Two changes crossed" });
  await crossing.getByText('"title": "Crossed"').waitFor();
  assert.equal(read(), theirs);
  await press(page, "Keep both changes");
  await saved(titled(mine, "Crossed"));

  // By keyboard alone: the versions are both changes, mine, theirs, and earlier ones.
  await page.keyboard.press("Alt+y");
  await page.getByRole("option", { name: /Your version/, selected: true }).waitFor();
  await page.keyboard.press("ArrowDown");
  await page.getByRole("option", { name: /The other version/, selected: true }).waitFor();
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await saved(mine);
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await page.keyboard.press("Control+z");
  await saved(titled(mine, "Crossed"));
});

test("a stroke outlasts the server and the tab, and two tabs agree", async (t) => {
  const [folder, home] = [folderWith({ "game.json": SMALL_GAME }), scratch()];
  const file = join(folder, "game.json");
  const saved = (text) => until(() => readFileSync(file, "utf8") === text);
  const start = () => launch(t, ["edit", folder, "--no-open"], home);
  const first = await start();
  const page = await open(t, first.url, SCREEN);
  const doomed = await anotherTab(page, first.url);
  await Promise.all([shows(page, "Test"), shows(doomed, "Test")]);

  // The stroke is written while the button is still down.
  await moveTo(doomed, 0);
  await doomed.mouse.down();
  await moveTo(doomed, 2);
  await saved(withTopRow(SMALL_GAME, "###"));
  await page.getByRole("button", { name: "Undo", disabled: false }).waitFor();
  await first.stop();
  await moveTo(doomed, 5);
  await Promise.all([says(doomed, "Not saved: Broodling has stopped"), says(page, "Can't save")]);
  await until(() => doomed.evaluate(isJournalled, '"###### '));
  await doomed.close();

  const second = await start();
  await says(page, "started again");
  const reopened = await anotherTab(page, second.url);
  const whole = withTopRow(SMALL_GAME, "######");
  await saved(whole);
  await says(page, "Saved");
  assert.equal(page.url(), second.url);
  await reopened.close();
  writeFileSync(file, titled(whole, "Last good"));
  await shows(page, "Last good");
  await page.keyboard.press("Alt+y");
  await page.getByRole("listbox", { name: "Versions" }).waitFor();

  await second.stop();
  writeFileSync(file, "{ broken");
  const third = await start();
  await page.reload();
  await page.getByText("is from an earlier run").waitFor();
  await page.goto(third.url);
  await shows(page, "Last good");
  assert.equal(readFileSync(file, "utf8"), "{ broken");
  assert.ok(!first.log().includes(new URL(first.url).hash.slice(1)));
});

/** Runs in the page. */
async function isJournalled(text) {
  const result = (request) =>
    new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
  const journal = await result(indexedDB.open("broodling-journal"));
  const tabs = await result(journal.transaction("unwritten").objectStore("unwritten").getAll());
  return tabs.flat().some(({ after }) => new TextDecoder().decode(after).includes(text));
}
