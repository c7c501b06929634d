// Takes the guide's pictures that need a browser, from the guide's own games: `npm run pictures`.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { button, exported, served, start } from "./games.js";
import { PHONE, open, scratch } from "./harness.js";
import { dragCells, openStudio } from "./studio.js";

const DOCS = fileURLToPath(new URL("../../docs", import.meta.url));
const WINDOW = { viewport: { width: 640, height: 384 } };
const SIDEWAYS_PHONE = { ...PHONE, viewport: { width: 720, height: 320 } };
const GAME = "my-game";

// An error shows the game's path, which must be the guide's.
process.chdir(scratch());
mkdirSync(GAME);

/** Saves the first game on a page of the guide. */
function paste(name) {
  const page = readFileSync(join(DOCS, "guide", `${name}.md`), "utf8");
  writeFileSync(join(GAME, "game.json"), page.split("```json\n")[1].split("```")[0]);
}

/** Opens a page's game as these inputs leave it. */
async function after(t, name, inputs) {
  paste(name);
  writeFileSync("run.inputs", inputs);
  const page = await open(t, await served(t, GAME, "--replay", "run.inputs"), WINDOW);
  await button(page, "Play on from here").click();
  await button(page, "Play on from here").waitFor({ state: "detached" });
  return page;
}

async function take(page, name, shown) {
  await page.getByText(shown).first().waitFor();
  await page.locator("canvas[aria-busy=false]").waitFor();
  await page.screenshot({ path: join(DOCS, "images", "guide", `${name}.png`) });
}

test("mistakes.png", async (t) => {
  paste("text");
  const page = await open(t, await served(t, GAME), WINDOW);
  await start(page);
  paste("mistakes");
  await take(page, "mistakes", "herro");
});

test("variables.png", async (t) => {
  await take(await after(t, "variables", "30 right"), "variables", "Score 100");
});

test("dialogs.png", async (t) => {
  await take(await after(t, "dialogs", "90 right"), "dialogs", "Not today.");
});

test("sharing.png", async (t) => {
  paste("sharing");
  const page = await open(t, exported(GAME), SIDEWAYS_PHONE);
  await button(page, "Start").tap();
  await take(page, "sharing", "Jump");
});

test("the studio, as the first page of the guide goes through it", async (t) => {
  const { page } = await openStudio(t, {});
  const choose = (role, name) => page.getByRole(role, { name }).first().click();
  const shoot = async (path, shown, clip) => {
    await page.mouse.move(640, 20);
    await page.getByText(shown).first().waitFor();
    await page.getByText("Saved", { exact: true }).waitFor();
    await page.screenshot({ path: join(DOCS, "images", path), clip });
  };
  await choose("button", "Platformer");
  await choose("button", "Skip these");
  await dragCells(page, [
    [22, 0],
    [22, 14],
  ]);
  await shoot("guide/studio-wall.png", "impossible", { x: 209, y: 78, width: 687, height: 642 });
  await page.keyboard.press("Control+z");

  await choose("button", /^New$/);
  await choose("menuitem", "New object");
  await page.keyboard.type("Gem");
  await page.getByText("Item", { exact: true }).click();
  await choose("option", /^gem$/);
  await choose("button", "Make it");
  await dragCells(page, [[5, 12]]);
  await choose("button", "Add a step");
  await choose("menuitem", "Grant an ability");
  await shoot("guide/studio-rule.png", "Difficulty", { x: 897, y: 337, width: 383, height: 330 });
  await shoot("studio.png", "Difficulty");
});
