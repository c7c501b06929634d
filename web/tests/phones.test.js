// Fingers, gamepads and the browser's own keys.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { WALL, button, exported, served, start, write } from "./games.js";
import { HAS_PLAYER, PHONE, open, until } from "./harness.js";

const SIDEWAYS = { ...PHONE, viewport: { width: 667, height: 320 } };
const WAYS = [
  ["served", (t, file) => served(t, file), true],
  ["exported", (_, file) => exported(file), HAS_PLAYER],
];
const QUESTION = { dialogID: 1, dialog: "Really?", responses: ["One", "Two", "Three"] };

/** The hero runs into `action`, and wins by running on after it. */
function ambush(action) {
  const sign = { type: "item", onCollide: { do: [action, "remove"] } };
  const rows = ["@ s         F", "#############"];
  return {
    creatures: true,
    legend: { s: "sign" },
    objects: { sign },
    dialogs: [QUESTION],
    levels: [{ rows }],
  };
}

async function centreOf(locator, id = 0) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2, id };
}

async function fingersOf(page) {
  const screen = await page.context().newCDPSession(page);
  return (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
}

/** Puts a list of gamepads where the page looks, and waits until it has looked. */
function plugIn(page, ...pads) {
  return page.evaluate(async (given) => {
    const list = given.map((pad, index) => {
      const buttons = Array.from({ length: 17 }, (_, at) => ({ pressed: pad?.down === at }));
      return pad && { index, mapping: "standard", axes: [0, 0], buttons, ...pad };
    });
    navigator.getGamepads = () => list;
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  }, pads);
}

for (const [way, publish, canRun] of WAYS) {
  const visit = async (t, game, device) => open(t, await publish(t, write(game)), device);

  describe(way, { skip: !canRun }, () => {
    for (const [held, device] of Object.entries({ upright: PHONE, sideways: SIDEWAYS })) {
      test(`${held}, a finger that is held through a dialog lets go when it lifts`, async (t) => {
        const page = await visit(t, ambush({ action: "trigger_dialog", payload: 1 }), device);
        const touch = await fingersOf(page);
        await button(page, "Start").tap();
        await touch("touchStart", await centreOf(button(page, "Right")));
        await page.getByText("Really?").waitFor();
        await touch("touchEnd");
        await button(page, "Two").tap();
        assert.equal(await button(page, "Right").getAttribute("aria-pressed"), "false");

        // The finger is still down this time, and the other thumb answers.
        await button(page, "Pause").tap();
        await button(page, "Restart level").tap();
        const right = await centreOf(button(page, "Right"));
        await touch("touchStart", right);
        await until(() => button(page, "Two").isEnabled());
        const answer = await centreOf(button(page, "Two"), 1);
        await touch("touchStart", right, answer);
        await touch("touchEnd", answer);
        await page.getByRole("heading", { name: "You win!" }).waitFor();
      });

      test(`${held}, the arena is large and whole, and its choices suit a thumb`, async (t) => {
        const triggers = [{ when: { time: 0 }, action: "encounter", payload: 30 }];
        const page = await visit(t, { creatures: true, levels: [WALL], triggers }, device);
        await button(page, "Start").tap();
        await page.getByText(/sends out/).waitFor();
        const isWithin = (inner, outer) =>
          inner.x >= outer.x &&
          inner.y >= outer.y &&
          inner.x + inner.width <= outer.x + outer.width + 1 &&
          inner.y + inner.height <= outer.y + outer.height + 1;
        const view = await page.locator("canvas").boundingBox();
        assert.ok(view.width >= 320, `${view.width}`);
        assert.ok(isWithin(await page.getByText(/^Wild /).boundingBox(), view));
        const list = await page.locator(".game-panel ul").boundingBox();
        assert.ok(isWithin(list, { x: 0, y: 0, ...device.viewport }));
        const choices = await page.locator(".game-choice").all();
        assert.ok(choices.length >= 5);
        for (const box of await Promise.all(choices.map((choice) => choice.boundingBox()))) {
          assert.ok(box.height >= 44 && isWithin(box, list), JSON.stringify(box));
        }
      });
    }

    test("every button that a game can have fits a phone, and works", async (t) => {
      const names = ["dig", "spin", "wave", "block"];
      const labels = ["<b>Dig</b>", "Spin round and round and round", "Wave", "Block"];
      const onCollide = ["switch", "run", ...names].map((name) => ({
        button: name,
        action: "add",
        payload: { variable: "coins", amount: name === "dig" ? 10 : 1 },
      }));
      const game = {
        buttons: Object.fromEntries(names.map((name, at) => [name, { label: labels[at] }])),
        hud: "Dug {coins}",
        legend: { s: "soil" },
        objects: {
          hero: { actions: ["move", "jump", "dash", "shoot"], weapon: "shot" },
          soil: { type: "hitbox", width: 64, onCollide },
        },
        levels: [{ rows: ["s@      F", "#########"] }],
      };
      const page = await visit(t, game, PHONE);
      await button(page, "Start").tap();
      await button(page, "<b>Dig</b>").tap();
      await button(page, "Run").tap();
      await page.getByText("Dug 11").waitFor();
      assert.equal(await button(page, "Run").getAttribute("aria-pressed"), "true");
      for (const { viewport } of [PHONE, SIDEWAYS]) {
        await page.setViewportSize(viewport);
        const reachable = await page.locator(".game-touch button").evaluateAll(
          (all) =>
            all.filter((one) => {
              const { left, right, top, bottom, width, height } = one.getBoundingClientRect();
              const isOnScreen =
                left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
              const isOnTop = one.contains(
                document.elementFromPoint(left + width / 2, top + height / 2),
              );
              return isOnScreen && isOnTop && Math.min(width, height) >= 40;
            }).length,
        );
        assert.equal(reachable, 13);
      }
    });

    test("a tap that lands on a new question doesn't answer it", async (t) => {
      const triggers = [{ when: { time: 0 }, action: "trigger_dialog", payload: 1 }];
      const page = await visit(t, { levels: [WALL], dialogs: [QUESTION], triggers }, PHONE);
      // From inside the page, so that the taps come at once on any machine.
      const drummed = page.evaluate(async () => {
        const find = () => document.querySelector('[data-kind="Dialog"] .game-choice');
        while (!find()) await new Promise(requestAnimationFrame);
        for (let tap = 0; tap < 12; tap++) {
          find()?.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
          find()?.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
          await new Promise((done) => setTimeout(done, 80));
        }
        return find() !== null;
      });
      await button(page, "Start").tap();
      assert.equal(await drummed, true);
      await button(page, "One").tap();
      await page.getByText("Really?").waitFor({ state: "detached" });
    });

    test("leaving full screen pauses", async (t) => {
      const page = await visit(t, { levels: [WALL] });
      await start(page);
      await button(page, "Full screen").click();
      await until(() => page.evaluate(() => document.fullscreenElement !== null));
      await page.evaluate(() => document.exitFullscreen());
      await page.getByRole("heading", { name: "Paused" }).waitFor();
    });

    test("with Ctrl as a button, letters still play, and closing the tab asks first", async (t) => {
      const levels = [{ rows: ["@  F", "####"] }];
      const page = await visit(t, { controls: [{ shoot: ["ctrl"] }], levels });
      const wouldAsk = () =>
        page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
      await start(page);
      assert.equal(await wouldAsk(), false);
      await page.keyboard.down("Control");
      assert.equal(await wouldAsk(), true);
      await page.keyboard.down("d");
      await page.getByRole("heading", { name: "You win!" }).waitFor();
      await page.keyboard.up("Control");
    });

    test("a gamepad starts the sound, and keeps its player when another leaves", async (t) => {
      const onCollide = { button: "shoot", action: "trigger_dialog", payload: 1 };
      const page = await visit(t, {
        players: 2,
        legend: { s: "sign" },
        objects: { sign: { type: "item", width: 48, height: 16, onCollide } },
        dialogs: [QUESTION],
        levels: [{ rows: ["@s@ #F", "######"] }],
      });
      await button(page, "Start").waitFor();
      await page.evaluate(() => {
        window.AudioContext = class extends AudioContext {
          isNoted = (window.hasSound = true);
        };
      });
      await plugIn(page, { down: 0 }, {});
      await button(page, "Start").waitFor({ state: "detached" });
      assert.equal(await page.evaluate(() => window.hasSound), true);
      await plugIn(page, null, { down: 2 });
      assert.equal(await page.locator(".game-panel h1").textContent(), "Player 2");
    });

    test("the cross of a gamepad that the browser doesn't know is found among its axes", async (t) => {
      const page = await visit(t, { levels: [{ rows: ["F @ #", "#####"] }] });
      await start(page);
      // Button 14 would be Left in the standard layout.
      await plugIn(page, { mapping: "", down: 14 });
      await pause(700);
      assert.equal(await page.locator(".game-panel").count(), 0);
      await plugIn(page, { mapping: "", axes: [...Array(9).fill(0), 5 / 7] });
      await page.getByRole("heading", { name: "You win!" }).waitFor();
    });
  });
}
