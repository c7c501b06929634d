// The studio, served by the real binary from a folder of the test's own.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test as anyTest } from "node:test";
import { HAS_STUDIO, launch, open, scratch, until } from "./harness.js";

export const test = HAS_STUDIO ? anyTest : anyTest.skip;
export const SCREEN = { viewport: { width: 1280, height: 720 } };

export const SMALL_GAME = `// A comment that every edit must keep.
{
  "title": "Test",
  "levels": [
    {
      "rows": [
        "                ",
        "                ",
        "                ",
        "                ",
        " @     o      F ",
        "################"
      ]
    }
  ]
}
`;

/** A new folder with these files, each by its path. */
export function folderWith(files) {
  const folder = join(scratch(), "my-game");
  mkdirSync(folder);
  for (const [path, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  return folder;
}

/** `game` is a folder, or the files for a new one. */
export async function openStudio(t, game = { "game.json": SMALL_GAME }) {
  const folder = typeof game === "string" ? game : folderWith(game);
  const server = await launch(t, ["edit", folder, "--port", "0", "--no-open"]);
  const page = await open(t, server.url, SCREEN);
  await page.getByRole("heading", { level: 1 }).waitFor();
  const read = (path = "game.json") => readFileSync(join(folder, path), "utf8");
  /** Waits until a file on the disk is this text, or matches this pattern. */
  const saved = (wanted, path) =>
    until(() => (wanted instanceof RegExp ? wanted.test(read(path)) : read(path) === wanted));
  return { page, folder, server, read, saved };
}

export const levelCanvas = (page) => page.getByRole("application", { name: "Level", exact: true });

/** Where the middle of a cell is on the screen. Cells count from 0, and can be fractions. */
export async function cellAt(page, column, row) {
  const canvas = levelCanvas(page).and(page.locator(":not([data-viewport$=' '])[data-viewport]"));
  const [box, viewport] = [await canvas.boundingBox(), await canvas.getAttribute("data-viewport")];
  const [left, top, zoom, side] = viewport.split(" ").map(Number);
  return {
    x: box.x + ((column + 0.5) * side - left) * zoom,
    y: box.y + ((row + 0.5) * side - top) * zoom,
  };
}

/** Drags the mouse through some cells, each a column and a row. `isLetGo: false` keeps it down. */
export async function dragCells(page, cells, { button = "left", isLetGo = true } = {}) {
  const points = await Promise.all(cells.map((cell) => cellAt(page, ...cell)));
  for (const [place, { x, y }] of points.entries()) {
    await page.mouse.move(x, y);
    if (place === 0) await page.mouse.down({ button });
  }
  if (isLetGo) await page.mouse.up({ button });
}

/** The colour that the canvas has in the middle of a cell. */
export async function colourAt(page, column, row) {
  const read = (canvas, { x, y }) => {
    const { left, top } = canvas.getBoundingClientRect();
    return canvas
      .getContext("2d")
      .getImageData(x - left, y - top, 1, 1)
      .data.join();
  };
  return levelCanvas(page).evaluate(read, await cellAt(page, column, row));
}
