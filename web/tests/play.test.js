// What holds however a game is run: by a server, or by the WebAssembly in an exported page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import * as games from "./games.js";
import { MARKUP, WALL, button, hasWon, runAndJump, start, write } from "./games.js";
import { HAS_PLAYER, PHONE, open, scratch, until } from "./harness.js";

const WAYS = [
  ["served", (t, file) => games.served(t, file), true],
  ["exported", (_, file) => games.exported(file), HAS_PLAYER],
];

async function centreOf(locator, id) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2, id };
}

/** The share of the canvas's pixels that differ from a PNG's, which the title screen darkens. */
async function differences([png, brightness]) {
  const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0));
  const picture = await createImageBitmap(new Blob([bytes]));
  const canvas = document.querySelector("canvas");
  const [shown, wanted] = [canvas, picture].map((image) => {
    const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    context.imageSmoothingEnabled = false;
    context.drawImage(image, 0, 0, picture.width, picture.height);
    return context.getImageData(0, 0, picture.width, picture.height).data;
  });
  const isOff = (value, at) => at % 4 < 3 && Math.abs(value - wanted[at] * brightness) > 6;
  return shown.filter(isOff).length / shown.length;
}

for (const [way, publish, canRun] of WAYS) {
  const visit = async (t, game, device) => open(t, await publish(t, write(game)), device);

  describe(way, { skip: !canRun }, () => {
    test("a level is won with keys, and its sounds are played", async (t) => {
      const page = await visit(t, {
        levels: [{ ...WALL, music: "win" }],
        ending: "Got {coins}.",
      });
      await page.evaluate(() => {
        const { start: play } = AudioBufferSourceNode.prototype;
        window.heard = new Set();
        AudioBufferSourceNode.prototype.start = function () {
          const isAudible = this.buffer.getChannelData(0).some((sample) => sample > 0.01);
          if (isAudible) window.heard.add(this.loop ? "music" : "effect");
          play.call(this);
        };
      });
      await start(page);
      await until(async () => {
        await page.keyboard.press("Space");
        return page.evaluate(() => window.heard.size === 2);
      });
      await runAndJump(page);
      await page.getByText(/^Got \d\.$/).waitFor();
    });

    test("a level is won with two thumbs on a phone", async (t) => {
      const page = await visit(t, { levels: [WALL] }, PHONE);
      await button(page, "Start").tap();
      const right = await centreOf(button(page, "Right"), 0);
      const jump = await centreOf(button(page, "Jump"), 1);
      assert.equal(await button(page, "Shoot").count(), 0);
      const screen = await page.context().newCDPSession(page);
      const touch = (type, touchPoints) =>
        screen.send("Input.dispatchTouchEvent", { type, touchPoints });
      await touch("touchStart", [right]);
      let isJumping = false;
      await until(async () => {
        isJumping = !isJumping;
        await (isJumping ? touch("touchStart", [right, jump]) : touch("touchEnd", [jump]));
        return hasWon(page);
      });
    });

    test("a level is won with a gamepad", async (t) => {
      const page = await visit(t, { levels: [{ rows: ["@  F", "####"] }] });
      await button(page, "Start").waitFor();
      await page.evaluate(() => {
        navigator.getGamepads = () => [
          null,
          { index: 1, mapping: "standard", axes: [1, 0], buttons: [{ pressed: true }] },
        ];
      });
      await button(page, "Start").waitFor({ state: "detached" });
      await until(() => hasWon(page));
    });

    test("a title, a dialog and its answers stay text", async (t) => {
      const dialogs = [{ dialogID: 1, dialog: MARKUP, responses: [`yes ${MARKUP}`] }];
      const triggers = [{ when: { time: 0 }, action: "trigger_dialog", payload: 1 }];
      const page = await visit(t, { title: MARKUP, levels: [WALL], dialogs, triggers });
      await page.getByRole("heading", { name: MARKUP }).waitFor();
      await until(async () => (await page.title()) === MARKUP);
      await start(page);
      await page.getByText(MARKUP, { exact: true }).waitFor();
      assert.equal(await page.locator("b").count(), 0);
      await button(page, `yes ${MARKUP}`).click();
      await runAndJump(page);
    });

    test("the pause menu changes a setting, and the window can be filled", async (t) => {
      const runtimeConfiguration = { easy: { type: "boolean", default: false, label: "Easy" } };
      const triggers = [{ when: { variable: "runtime.easy", is: true }, action: "win" }];
      const page = await visit(t, { levels: [WALL], runtimeConfiguration, triggers });
      await start(page);
      await button(page, "Full screen").click();
      await until(() => page.evaluate(() => document.fullscreenElement !== null));
      await button(page, "Pause").click();
      await button(page, "Easy").click();
      await button(page, "Resume").click();
      await until(() => hasWon(page));
    });

    test("a wild creature is drawn in the arena, and can be run from", async (t) => {
      const triggers = [{ when: { time: 0 }, action: "encounter" }];
      const page = await visit(t, { creatures: true, levels: [WALL], triggers });
      await page.locator("canvas[aria-busy=false]").waitFor();
      await page.evaluate(() => {
        const { putImageData } = CanvasRenderingContext2D.prototype;
        CanvasRenderingContext2D.prototype.putImageData = function (...given) {
          this.canvas.isNew = true;
          putImageData.apply(this, given);
        };
        const { drawImage } = CanvasRenderingContext2D.prototype;
        CanvasRenderingContext2D.prototype.drawImage = function (picture, ...rest) {
          window.drewNewPicture ||= picture.isNew;
          drawImage.call(this, picture, ...rest);
        };
      });
      await start(page);
      await until(() => page.evaluate(() => window.drewNewPicture));
      await page.getByRole("button", { name: /^Run/ }).click();
      await runAndJump(page);
    });

    test("on a phone, the arena's panel leaves the fighters in sight", async (t) => {
      const triggers = [{ when: { time: 0 }, action: "encounter" }];
      const page = await visit(t, { creatures: true, levels: [WALL], triggers }, PHONE);
      await button(page, "Start").tap();
      await page.getByText(/sends out/).waitFor();
      const view = await page.locator("canvas").boundingBox();
      const panel = await page.locator(".game-panel").boundingBox();
      assert.ok(view.y + view.height <= panel.y);
    });

    test("a dialog opens away from the character who is in it", async (t) => {
      const dialogs = [{ dialogID: 1, dialog: "Hello" }];
      const triggers = [{ when: { time: 0 }, action: "trigger_dialog", payload: 1 }];
      const isHighWith = async (rows) => {
        const page = await visit(t, { levels: [{ rows }], dialogs, triggers });
        await start(page);
        const { y } = await page.getByText("Hello").boundingBox();
        return y < page.viewportSize().height / 2;
      };
      const [ground, depth] = [["@ F", "###"], Array(12).fill("#")];
      assert.equal(await isHighWith([...depth.map(() => ""), ...ground]), true);
      assert.equal(await isHighWith([...ground, ...depth]), false);
    });

    test("the canvas shows what `run --screenshot` does", async (t) => {
      const statue = { image: "builtin:hero", width: 16, height: 16, type: "enemy", gravity: 0 };
      const rows = ["  H ==  S", "@ H  /#\\ ^  F", "####################"];
      const file = write({
        legend: { S: "statue" },
        objects: { statue },
        levels: [{ rows, background: "#468" }],
      });
      const shot = join(scratch(), "view.png");
      games.broodling("run", file, "--ticks", "0", "--screenshot", shot);
      const page = await open(t, await publish(t, file), { viewport: { width: 320, height: 192 } });
      await page.locator("canvas[aria-busy=false]").waitFor();
      const off = await page.evaluate(differences, [readFileSync(shot, "base64"), 205 / 255]);
      assert.ok(off < 0.0005, `${off} of the pixels differ`);
    });
  });
}
