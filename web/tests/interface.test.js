import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, test } from "node:test";
import { MARKUP, button, exported, served, write } from "./games.js";
import { DESKTOP, HAS_PLAYER, open, until } from "./harness.js";

const SPEECH = `${MARKUP} and a good many more words`;

/** Any real font will do, and a machine with Chromium has some. */
function someFont() {
  try {
    const files = execFileSync("fc-list", ["--format", "%{file}\n"], { encoding: "utf8" });
    return files.split("\n").find((file) => /(DejaVu|Liberation).*\.ttf$/.test(file));
  } catch {
    return undefined;
  }
}

function ownGame(font) {
  const words = {
    Start: "Jouer",
    Pause: "Arrêt",
    Map: "Carte",
    "{count} of {most}": "{count}/{most}",
  };
  const file = write({
    title: "Own",
    icon: "red",
    titleImage: "blue",
    ui: { font: font && "own.ttf", panel: "white", typing: 2, language: "fr", words },
    hud: [
      { image: "lime", count: 2, outOf: 3 },
      { text: "{coins:03}", at: "bottom-right" },
    ],
    buttons: { map: { keys: ["m"] } },
    objects: { hero: { onButton: [{ button: "map", action: "show_map" }] } },
    triggers: [{ when: { time: 0 }, action: "trigger_dialog", payload: "hello" }],
    dialogs: [{ id: "hello", speaker: "Owl", portrait: "lime", text: SPEECH, responses: ["Bye"] }],
    levels: [{ rows: ["@  F", "####"] }],
  });
  if (font) copyFileSync(font, join(dirname(file), "own.ttf"));
  return file;
}

const firstPixel = (canvas) => [...canvas.getContext("2d").getImageData(0, 0, 1, 1).data];

async function checkLook(page, font) {
  await button(page, "Arrêt").waitFor();
  await page.locator("canvas[aria-busy=false]").waitFor();
  assert.deepEqual(await page.locator("canvas[aria-busy]").evaluate(firstPixel), [0, 0, 255, 255]);
  assert.equal(await page.locator("html").getAttribute("lang"), "fr");
  await page.locator("link[rel=icon][href^='data:image/png']").waitFor({ state: "attached" });
  if (font) await page.waitForFunction(() => [...document.fonts][0]?.status === "loaded");

  await button(page, "Jouer").click();
  await page.getByRole("heading", { name: "Owl" }).waitFor();
  const [panel, typing] = [page.locator(".game-panel"), page.locator(".game-typing")];
  assert.equal(
    await panel.evaluate((it) => getComputedStyle(it).backgroundColor),
    "rgb(255, 255, 255)",
  );
  assert.deepEqual(await page.locator(".game-portrait").evaluate(firstPixel), [0, 255, 0, 255]);
  assert.match(await typing.locator(".waiting span").getAttribute("data-text"), /more words$/);
  assert.equal(await panel.getByRole("paragraph").textContent(), SPEECH);
  await panel.click();
  await typing.waitFor({ state: "detached" });
  await button(page, "Bye").click();

  assert.equal(await page.getByRole("img", { name: "2/3" }).locator("canvas").count(), 3);
  const [coins, view] = await Promise.all(
    [page.getByText("000"), page.locator(".game-view")].map((it) => it.boundingBox()),
  );
  assert.ok(coins.x > view.x + 0.8 * view.width && coins.y > view.y + 0.8 * view.height);
  await panel.waitFor({ state: "detached" });
  await page.keyboard.press("m");
  await page.getByRole("img", { name: "Carte" }).waitFor();
  await button(page, "Close").click();
  await panel.waitFor({ state: "detached" });
}

describe("a game's own interface", () => {
  const font = someFont();

  test("shows in a served page", async (t) => {
    await checkLook(await open(t, await served(t, ownGame(font))), font);
  });

  test("shows in an exported page", { skip: !HAS_PLAYER }, async (t) => {
    await checkLook(await open(t, exported(ownGame(font))), font);
  });

  test("types nothing out for a player who wants less motion", async (t) => {
    const page = await open(t, await served(t, ownGame()), { ...DESKTOP, reducedMotion: "reduce" });
    await button(page, "Jouer").click();
    await button(page, "Bye").waitFor();
    assert.equal(await page.locator(".game-typing").count(), 0);
    await button(page, "Bye").click({ trial: true });
    await page.keyboard.press("Enter");
    await until(async () => (await page.locator(".game-panel").count()) === 0);
  });
});
