// How quickly the studio opens, paints, plays and judges: `cargo xtask bench studio`.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { BINARY, launch, open, scratch } from "./harness.js";
import { SCREEN, levelCanvas, openStudio } from "./studio.js";

const FRAME_MS = 1000 / 60;

function copyOf(game) {
  const folder = join(scratch(), "game");
  execFileSync(BINARY, ["new", folder, "--from", game]);
  return folder;
}

function spread(times) {
  const sorted = times.toSorted((one, other) => one - other);
  const at = (share) => sorted[Math.floor(share * (sorted.length - 1))].toFixed(0);
  return `${at(0.5)} ms at the median of ${times.length}, and ${at(1)} ms at worst`;
}

/** The frames that the page draws while `work` goes on. */
async function framesDuring(page, work) {
  await page.evaluate(() => {
    const times = (window.frameTimes = []);
    requestAnimationFrame(function note(now) {
      times.push(now);
      if (window.frameTimes === times) requestAnimationFrame(note);
    });
  });
  await work();
  const times = await page.evaluate(() => window.frameTimes);
  const gaps = times.slice(1).map((time, place) => time - times[place]);
  return { rate: (1000 * gaps.length) / (times.at(-1) - times[0]), longest: Math.max(...gaps) };
}

function hugeGame() {
  const cell = (column, row) => {
    if (row % 8 === 7) return row === 199 || column % 13 < 10 ? "#" : " ";
    return row % 8 === 6 && column % 41 === 20 ? "o" : " ";
  };
  const rows = Array.from({ length: 200 }, (_, row) =>
    Array.from({ length: 1000 }, (_cell, column) => cell(column, row)),
  );
  [rows[102][2], rows[6][997]] = ["@", "F"];
  return JSON.stringify({ levels: [{ rows: rows.map((row) => row.join("")) }] }, null, 2);
}

/** Four strokes of two seconds, by a mouse that moves once a frame. */
async function scribble(page, turn) {
  const { x, y, width, height } = await levelCanvas(page).boundingBox();
  for (let stroke = 0; stroke < 4; stroke++) {
    const began = performance.now();
    for (let step = 0; step <= 120; step++) {
      const wave = Math.sin(step / 9 + stroke + turn);
      await page.mouse.move(x + width * (0.25 + step / 200), y + height * (0.5 + 0.35 * wave));
      if (step === 0) await page.mouse.down({ button: stroke % 2 ? "right" : "left" });
      await pause(Math.max(began + step * FRAME_MS - performance.now(), 0));
    }
    await page.mouse.up({ button: stroke % 2 ? "right" : "left" });
  }
}

test("painting", async (t) => {
  const { page } = await openStudio(t, { "game.json": hugeGame() });
  await page.locator("[data-edition]").waitFor();
  await pause(1000);
  const idle = await framesDuring(page, () => pause(2000));
  console.log(`\nan idle page: ${idle.rate.toFixed(1)} frames a second`);
  for (const [turn, view] of ["close up", "with all of it in view"].entries()) {
    if (turn === 1) await page.keyboard.press("Alt+0").then(() => pause(3000));
    const { rate, longest } = await framesDuring(page, () => scribble(page, turn));
    const ratio = (rate / idle.rate).toFixed(2);
    console.log(
      `painting on 1,000×200 tiles, ${view}: ${rate.toFixed(1)} frames a second (${ratio} of idle), the longest ${longest.toFixed(0)} ms`,
    );
  }
});

/** Resolves with the times from the next press to the frames that show its edition and its verdict. */
function timeNextPress() {
  const play = document.querySelector("[data-edition]");
  const verdict = document.querySelector("[aria-label=Verdict]");
  const edition = play.dataset.edition;
  window.timed = new Promise((resolve) => {
    const follow = ({ timeStamp }) => {
      const times = {};
      requestAnimationFrame(function look() {
        const elapsed = performance.now() - timeStamp;
        if (play.dataset.edition !== edition) times.play ??= elapsed;
        // That cell had the brush's tile already.
        if (!times.play && elapsed > 1000) return resolve(null);
        if (times.play && /beatable|impossible|unknown/.test(verdict.textContent)) {
          return resolve({ ...times, verdict: elapsed });
        }
        return requestAnimationFrame(look);
      });
    };
    addEventListener("pointerdown", follow, { once: true, capture: true });
  });
}

for (const game of ["platformer", "builtin:meadow", "builtin:trail"]) {
  test(`editing ${game}`, async (t) => {
    const { page } = await openStudio(t, copyOf(game));
    await page.getByText("Difficulty").waitFor();
    const { x, y, width, height } = await levelCanvas(page).boundingBox();
    const edits = [];
    for (let edit = 0; edit < 21; edit++) {
      await page.evaluate(timeNextPress);
      await page.mouse.click(x + width * (0.3 + edit / 32), y + height * 0.45);
      const times = await page.evaluate(() => window.timed);
      if (!times) continue;
      edits.push(times);
      await pause(300);
      await page.keyboard.press("Control+z");
      await pause(500);
    }
    console.log(`\n${game}, from a click to Play: ${spread(edits.map((it) => it.play))}`);
    console.log(`${game}, from a click to the verdict: ${spread(edits.map((it) => it.verdict))}`);
  });
}

test("opening", async (t) => {
  const times = [];
  for (let turn = 0; turn < 5; turn++) {
    const server = await launch(t, ["edit", copyOf("builtin:trail"), "--port", "0", "--no-open"]);
    const page = await open(t, server.url, SCREEN);
    const shown = await page.waitForFunction(
      () =>
        document.querySelector("[data-viewport]") &&
        document.querySelector("canvas[aria-busy=false]") &&
        performance.now(),
    );
    times.push(await shown.jsonValue());
    await page.close();
  }
  console.log(`\nopening the trail with an empty cache: ${spread(times)}`);
});
