import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { broodling, exported, hasWon, write } from "./games.js";
import { HAS_PLAYER, launch, open, scratch, until } from "./harness.js";

function examples(page, language) {
  const text = readFileSync(new URL(`../../docs/reference/${page}`, import.meta.url), "utf8");
  const blocks = text.split(new RegExp(`^\`\`\`${language}$`, "m")).slice(1);
  return blocks.map((block) => block.split("```")[0]);
}

test("the manual's scripts run in an exported page", { skip: !HAS_PLAYER }, async (t) => {
  const scripts = examples("exporting.md", "js");
  const page = await open(t, exported("builtin:meadow"));
  await page.locator("canvas[aria-busy=false]").waitFor();
  const state = await page.evaluate(`(async () => { ${scripts.join("\n")}; return state; })()`);
  assert.equal(state.tick, 42);
});

test("what is caught and found in a browser is in the save, even after a kill", async (t) => {
  const creatureRules = { items: { ball: { amount: 100 } } };
  const game = write({ ...JSON.parse(examples("creatures-in-levels.md", "json")), creatureRules });
  const save = write(JSON.parse(examples("saves.md", "json")), join(scratch(), "save.json"));
  const server = await launch(t, ["play", game, "--web", "--level", "1", "--save", save]);
  const page = await open(t, server.url);
  const runUntil = async (isDone) => {
    await until(async () => {
      await page.keyboard.press("ArrowRight", { delay: 250 });
      return isDone();
    });
  };
  await runUntil(() => page.getByText("What will Malix do?").isVisible());
  await page.getByRole("button", { name: /Catch/ }).click();
  await page.getByRole("button", { name: /Continue/ }).click();
  await runUntil(() => hasWon(page));
  await server.stop();
  assert.match(broodling("collection", "--save", save), /2 creatures.*the pound: 1 egg/s);
});
