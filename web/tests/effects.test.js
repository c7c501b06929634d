import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { WALL, exported, start, write } from "./games.js";
import { HAS_PLAYER, open, until } from "./harness.js";

const SMALL = { viewport: { width: 480, height: 320 } };
const EFFECTS = [
  { action: "flash", payload: { color: "#f00", seconds: 60 } },
  { action: "say", payload: { text: "<b>Ow</b> {coins}", color: "#0f0", seconds: 60 } },
];

/** Runs in the page. The shares of the canvas's pixels that are red, and that are green. */
function colours() {
  const canvas = document.querySelector(".game-view > canvas");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const shares = [0, 0];
  for (let at = 0; at < data.length; at += 4) {
    if (data[at] > 200 && data[at + 1] < 50) shares[0] += 4 / data.length;
    if (data[at] < 10 && data[at + 1] > 245) shares[1] += 4 / data.length;
  }
  return shares;
}

describe("effects", { skip: !HAS_PLAYER }, () => {
  test("a text floats over a flash, which is left out for less motion", async (t) => {
    const objects = { hero: { onButton: { button: "down", do: EFFECTS } } };
    const page = await open(t, exported(write({ objects, levels: [WALL] })), SMALL);
    await start(page);
    await page.keyboard.press("ArrowDown");
    const shows = async (isFlashing) => {
      const [red, green] = await page.evaluate(colours);
      return green > 0 && (isFlashing ? red > 0.9 : red < 0.01);
    };
    await until(() => shows(true));
    assert.equal(await page.locator(".game-view > canvas").textContent(), "<b>Ow</b> 0");
    await page.emulateMedia({ reducedMotion: "reduce" });
    await until(() => shows(false));
  });
});
