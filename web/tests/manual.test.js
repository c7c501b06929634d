import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { exported } from "./games.js";
import { HAS_PLAYER, open } from "./harness.js";

const MANUAL = readFileSync(new URL("../../docs/browser.md", import.meta.url), "utf8");

test("the manual's scripts run in an exported page", { skip: !HAS_PLAYER }, async (t) => {
  const scripts = [...MANUAL.matchAll(/^```js\r?\n(.*?)^```/gms)].map((block) => block[1]);
  const page = await open(t, exported("builtin:meadow"));
  await page.locator("canvas[aria-busy=false]").waitFor();
  const state = await page.evaluate(`(async () => { ${scripts.join("\n")}; return state; })()`);
  assert.equal(state.tick, 42);
});
