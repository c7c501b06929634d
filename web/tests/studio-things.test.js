import assert from "node:assert/strict";
import { until } from "./harness.js";
import { cellAt, colourAt, dragCells, openStudio, test } from "./studio.js";

const GAME = `// A comment that every edit must keep.
{
  "legend": { "D": "door", "L": "lift" },
  "objects": {
    "door": { "type": "hitbox", "onCollide": { "action": "teleport", "payload": [210, 66] } },
    "lift": { "type": "platform", "action": { "name": "path", "points": [[48, 0]] } },
    "zone": { "type": "hitbox", "locations": [{ "x": 160, "y": 16 }] }
  },
  "levels": [
    {
      "rows": [
        "................",
        ".L..............",
        "................",
        "................",
        ".@..o...D......F",
        "################"
      ]
    },
    { "id": "cave", "rows": ["........", "........", ".@..D..F", "########"] }
  ]
}
`;

/** Waits until the game on the disk has what `pick` takes from it equal to `wanted`. */
function checker(read) {
  const now = () => JSON.parse(read().replace(/^\/\/.*/, ""));
  return async (pick, wanted) => {
    await until(() => JSON.stringify(pick(now())) === JSON.stringify(wanted)).catch(() => {});
    assert.deepEqual(pick(now()), wanted);
  };
}

test("things are moved, shaped, placed and led with the mouse", async (t) => {
  const { page, read, saved } = await openStudio(t, { "game.json": GAME });
  const has = checker(read);
  const click = async (cell, options) => {
    const { x, y } = await cellAt(page, ...cell);
    await page.mouse.click(x, y, options);
  };
  const pull = async (from, to) => {
    const [start, end] = [await cellAt(page, ...from), await cellAt(page, ...to)];
    await page.mouse.move(start.x, start.y);
    await page.mouse.down();
    await page.mouse.move(end.x, end.y, { steps: 3 });
  };
  const drag = async (from, to) => {
    await pull(from, to);
    await page.mouse.up();
  };
  await page.keyboard.press("Alt+s");
  await drag([4, 4], [6, 5]);
  await drag([4, 1], [4, 3]);
  await click([10, 1]);
  await drag([10.55, 1.55], [12.5, 2.5]);
  await drag([13, 4], [11, 4]);
  await has(
    ({ levels, objects }) => [
      levels[0].rows.slice(4),
      objects.lift.action.points,
      objects.zone.locations,
    ],
    [
      [".@....o........F", "################"],
      [[48, 32]],
      [{ x: 160, y: 16, width: 48, height: 32 }],
    ],
  );
  await has(({ objects }) => objects.door_2?.onCollide[0].payload, [178, 66]);

  await pull([11, 4], [11, 3]);
  await page.locator(".level-tray").getByText("cave").hover({ force: true });
  await page.mouse.up();
  await page.getByRole("region", { name: "Where it leads" }).waitFor();
  await click([4, 2]);
  await page.getByText("It leads to cave.").waitFor();
  await has(({ objects }) => objects.door_2.onCollide[0].payload, { level: "cave", at: "door" });

  await page.getByRole("button", { name: "Snap to grid" }).click();
  await page.getByRole("option", { name: /^coin/i }).click();
  await click([13, 0]);
  await has(({ objects }) => objects.coin?.locations, [{ x: 212, y: 4, level: 1 }]);
  await click([13, 0], { button: "right" });
  await has(({ objects }) => objects.coin, undefined);
  for (let step = 0; step < 7; step++) await page.keyboard.press("ControlOrMeta+z");
  await saved(GAME);
});

test("things are changed by keyboard alone", async (t) => {
  const { page, read } = await openStudio(t, { "game.json": GAME });
  const has = checker(read);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const bar = page.getByRole("toolbar", { name: "Selected thing" });
  await press("Alt+o", "Alt+Shift+M", "ArrowDown", "Alt+Shift+P", "Shift+ArrowUp");
  await bar.getByText("lift · Point 2").waitFor();
  await has(
    ({ objects }) => objects.lift.action.points,
    [
      [48, 16],
      [96, 15],
    ],
  );
  await press(
    "Delete",
    "Alt+o",
    "Alt+o",
    "ArrowUp",
    "ControlOrMeta+d",
    "Shift+ArrowRight",
    "Alt+m",
  );
  await has(
    ({ levels, objects }) => [
      objects.lift.action.points,
      levels[0].rows[3],
      objects.coin?.locations,
    ],
    [[[48, 16]], "....o...........", [{ x: 85, y: 56, level: 1, facing: "right" }]],
  );
  // From the end of the level, backwards: the goal, the zone, the door.
  await press("Delete", "End", "Alt+Shift+O", "Alt+Shift+O", "Alt+Shift+O");
  await bar.getByText("door").waitFor();
  await press(
    "Alt+Shift+L",
    "Alt+PageDown",
    "ControlOrMeta+Home",
    "ArrowRight",
    "ArrowRight",
    "Enter",
  );
  await has(
    ({ objects }) => [
      objects.coin,
      objects.door_2?.onCollide[0].payload,
      objects.arrival?.locations,
    ],
    [undefined, { level: "cave", at: "arrival" }, [{ x: 34, y: 2, level: "cave" }]],
  );
  await press("Alt+Shift+F");
  await bar.getByText("arrival").waitFor();
  await page.getByRole("button", { name: "Choose a level: cave" }).waitFor();
});

test("locations go along with selected cells, in one step", async (t) => {
  const { page, read, saved } = await openStudio(t, { "game.json": GAME });
  const has = checker(read);
  const hasZones = (row, ...xs) =>
    has(
      ({ levels, objects }) => [
        levels[0].rows[1],
        (objects.zone.locations ?? []).map((it) => it.x),
      ],
      [row, xs],
    );
  const drag = (...cells) => dragCells(page, cells);
  await page.keyboard.press("Alt+s");
  await drag([0, 0], [11, 1]);
  await drag([5, 0], [7, 0]);
  await hasZones("...L............", 192);
  await page.keyboard.press("Alt+x");
  await hasZones("............L...", 48);
  await page.keyboard.press("ControlOrMeta+x");
  await hasZones("................");
  for (const column of [0, 4]) {
    await page.keyboard.press("ControlOrMeta+v");
    await drag([column, 0]);
  }
  await hasZones("..........L...L.", 16, 80);
  await page.keyboard.press("Delete");
  await hasZones("................", 16);

  // Empty cells are copied too, for the sake of what is in them.
  await drag([0, 0], [2, 2]);
  await page.keyboard.press("ControlOrMeta+c");
  await page.keyboard.press("ControlOrMeta+v");
  await drag([8, 0]);
  await hasZones("................", 16, 144);
  for (let step = 0; step < 7; step++) await page.keyboard.press("ControlOrMeta+z");
  await saved(GAME);
});

/** An LDtk project of 32×18 cells, with a floor, a hero and a goal. */
function ldtkProject() {
  const layer = { __cWid: 32, __cHei: 18, __gridSize: 16, layerDefUid: 1 };
  const intGridCsv = Array.from({ length: 32 * 18 }, (_, at) => Number(at >= 32 * 17));
  const entityInstances = [
    { __identifier: "Hero", px: [16, 256], width: 16, height: 16 },
    { __identifier: "Goal", px: [480, 256], width: 16, height: 16 },
  ];
  const layerInstances = [
    { ...layer, __identifier: "Entities", __type: "Entities", entityInstances },
    { ...layer, __identifier: "Collisions", __type: "IntGrid", intGridCsv },
  ];
  return JSON.stringify({
    jsonVersion: "1.5.3",
    defs: { layers: [{ uid: 1, intGridValues: [{ value: 1 }] }] },
    levels: [{ identifier: "First", pxWid: 512, pxHei: 288, layerInstances }],
  });
}

test("an LDtk level is shown whole, and objects are put on it, moved and erased", async (t) => {
  const main = `{ "view": { "width": 320, "height": 192 }, "levels": [{ "map": "world.ldtk" }] }`;
  const files = { "game.json": main, "world.ldtk": ldtkProject() };
  const { page, read } = await openStudio(t, files);
  const has = checker(read);
  const isEarth = async (column) => {
    const [red, green, blue] = (await colourAt(page, column, 17)).split(",").map(Number);
    return red > green && green > blue;
  };
  for (const column of [0, 31]) await until(() => isEarth(column));
  await page.getByRole("option", { name: "Coin", selected: true }).waitFor();
  await dragCells(page, [[5, 5]]);
  await has(({ objects }) => objects?.coin.locations, [{ x: 84, y: 88 }]);
  await page.keyboard.press("Alt+s");
  await dragCells(page, [
    [5, 5.2],
    [8, 5.2],
  ]);
  await has(({ objects }) => objects.coin.locations, [{ x: 132, y: 88 }]);
  await dragCells(page, [[8, 5.2]], { button: "right" });
  await has(({ objects }) => objects?.coin, undefined);
  assert.equal(read("world.ldtk"), files["world.ldtk"]);
});
