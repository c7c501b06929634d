// The World view, and the dialogs that rename and delete.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { openStudio, test } from "./studio.js";

const ROWS = ".......\n.......\n.@.b..F\n#######\n";
const GAME = `// A comment that every edit must keep.
{
  "legend": { "b": "bat" },
  "hud": ["Bats: {count(bat)}"],
  "objects": { "bat": { "locations": [{ "x": 32 }] } },
  "levels": [
    { "name": "Hall", "file": "rooms/hall.txt" },
    { "name": "Cave", "file": "rooms/cave.txt" }
  ]
}
`;
const FILES = { "game.json": GAME, "rooms/hall.txt": ROWS, "rooms/cave.txt": ROWS };

/** Drags a level by its middle. `by` is given the boxes of that level and of another. */
async function dragLevel(page, list, names, by) {
  const levels = page.getByRole("listbox", { name: list });
  const [own, other] = await Promise.all(
    names.map((name) => levels.getByRole("option", { name }).boundingBox()),
  );
  const [x, y, [across, down]] = [own.x + own.width / 2, own.y + own.height / 2, by(own, other)];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + across, y + down, { steps: 4 });
  await page.mouse.up();
}

test("rooms are joined, parted, reordered and opened with the mouse", async (t) => {
  const { page, read, saved } = await openStudio(t, FILES);
  await page.getByRole("tab", { name: "World" }).click();
  const drag = (by) => dragLevel(page, "Map of the world", ["Cave", "Hall"], by);

  await drag((cave, hall) => [hall.x - cave.x, hall.y - cave.y]);
  await page.getByText("Rooms can't overlap. Put it beside").waitFor();
  await drag((cave, hall) => [hall.x + hall.width + 5 - cave.x, hall.y - hall.height / 4 - cave.y]);
  await saved(/"right": \{ "level": 2, "offset": -16 \}[^]*"left": \{ "level": 1, "offset": 16 \}/);
  await drag(() => [60, 60]);
  await saved(/^(?![^]*exits)/);

  await dragLevel(page, "Order of play", ["Cave", "Hall"], (cave, hall) => [hall.x - cave.x, 0]);
  await saved(/"id": 2,\s+"name": "Cave"[^]*"id": 1,\s+"name": "Hall"/);
  assert.match(read(), /"level": 1, "x": 32/);

  await page.getByRole("button", { name: "Add a room above" }).dblclick({ delay: 50 });
  await saved(/"top": 3/);
  assert.equal(
    await page.getByRole("listbox", { name: "Order of play" }).getByRole("option").count(),
    3,
  );
  await page.getByRole("option", { name: "Hall" }).last().dblclick();
  await page.getByRole("tab", { name: "Level", selected: true }).waitFor();
  await page.getByRole("button", { name: "Choose a level: Hall" }).waitFor();
});

test("levels are made, joined, renamed and deleted by keyboard alone", async (t) => {
  const { page, folder, read, saved } = await openStudio(t, FILES);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const mapHasFocus = () => page.locator("[aria-label='Map of the world']:focus").waitFor();
  const dialog = page.getByRole("dialog");
  await page.getByRole("button", { name: "Choose a level: Hall" }).waitFor();
  await press("Alt+a", "Alt+2");
  await saved(/"file": "rooms\/3.txt"/);
  await mapHasFocus();
  await press("Control+ArrowRight", "Shift+ArrowUp");
  await saved(/"right": \{ "level": 4, "offset": -16 \}/);
  await press("Alt+Shift+X", "Home", "Alt+Shift+J");
  await page.keyboard.type("Below: Cave");
  await page.getByRole("menuitem", { name: "Above: Cave" }).waitFor({ state: "detached" });
  await press("Enter");
  await saved(/"bottom": 2/);
  await page.getByText("A wall blocks the way to Cave.").waitFor();

  await mapHasFocus();
  await press("ArrowDown", "F2", "Tab");
  await page.keyboard.type("1\n");
  await dialog.getByText('Another level is already called "1".').waitFor();
  await press("Backspace");
  await page.keyboard.type("deep\n");
  await saved(/"bottom": "deep"/);

  await mapHasFocus();
  await press("Alt+Shift+C", "Home", "Delete");
  await dialog.getByRole("button", { name: 'The "Placed ones" of the object "bat"' }).waitFor();
  await press("Enter");
  await saved(/^(?![^]*(Hall|exits))[^]*Cave copy/);
  assert.equal(read("rooms/deep_copy.txt"), ROWS);

  for (let step = 0; step < 8; step++) await press("Control+z");
  await saved(GAME);
  assert.ok(existsSync(join(folder, "rooms/hall.txt")));
});
