// The real binary and a real Chromium. `cargo xtask test` names both; these are the fallbacks.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const PATIENCE_MS = Number(process.env.BROODLING_PATIENCE_MS ?? 60_000);
const QUIET = ["--disable-gpu", "--disable-quic", "--mute-audio"];

export const BINARY =
  process.env.BROODLING_BINARY ??
  fileURLToPath(new URL("../../target/debug/broodling", import.meta.url));
/** Whether the binary can export. `cargo xtask test` says so when it has no toolchain for that. */
export const HAS_PLAYER = !process.env.BROODLING_SKIP?.includes("player");
export const HAS_STUDIO = !process.env.BROODLING_SKIP?.includes("studio");
export const DESKTOP = { viewport: { width: 1100, height: 850 } };
export const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };

const SCRATCH = mkdtempSync(join(tmpdir(), "broodling-"));
process.once("exit", () => rmSync(SCRATCH, { recursive: true, force: true }));

/** A folder that is removed when the tests end. */
export function scratch() {
  return mkdtempSync(join(SCRATCH, "test-"));
}

/** Runs a command of the binary that prints `Listening on URL`, until the test ends. */
export async function launch(test, words, home = scratch()) {
  const env = { ...process.env, HOME: home, XDG_DATA_HOME: home };
  const child = spawn(BINARY, words, { env, stdio: ["ignore", "pipe", "pipe"] });
  let log = "";
  child.stderr.on("data", (text) => (log += text)).pipe(process.stderr);
  const exited = once(child, "exit");
  const stop = (signal = "SIGKILL") => {
    child.kill(signal);
    return exited;
  };
  test.after(() => stop());
  for await (const line of createInterface(child.stdout)) {
    const url = /^Listening on (\S+)/.exec(line)?.[1];
    if (url) return { url, stop, log: () => log };
  }
  throw new Error(`broodling ${words.join(" ")} ended without listening`);
}

/** `broodling serve` on a new database. `start` brings it back on the same port after `stop`. */
export async function serve(test, ...flags) {
  const database = join(scratch(), "pound.db");
  const start = (port, more) =>
    launch(test, ["serve", "--quiet", "--db", database, "--port", port, ...more]);
  let running = await start("0", flags);
  const { url } = running;
  return {
    url,
    stop: () => running.stop(),
    log: () => running.log(),
    start: async (...others) => {
      running = await start(new URL(url).port, others.length > 0 ? others : flags);
    },
    get: async (path) => (await fetch(url + path)).json(),
    post: async (path, body = {}) => {
      const headers = { "Content-Type": "application/json" };
      const answer = await fetch(url + path, {
        method: "POST",
        headers,
        body: JSON.stringify(body),
      });
      assert.ok(answer.ok, `POST ${path} gave ${answer.status}`);
      return answer.json();
    },
  };
}

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.BROODLING_CHROMIUM ?? paths.find(existsSync);
}

let browser;
after(async () => (await browser)?.close());

/** A page with its own cookies. An uncaught error or a breach of the page's policy fails the test. */
export async function open(test, url, device = DESKTOP) {
  browser ??= chromium.launch({ executablePath: findChromium(), args: QUIET });
  const context = await (await browser).newContext(device);
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (line) => /Security Policy/.test(line.text()) && errors.push(line.text()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(url);
  return page;
}

/** Waits until `condition` gives something true, and returns that. */
export async function until(condition) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const outcome = await condition();
    if (outcome) return outcome;
    assert.ok(Date.now() < deadline, `still false: ${condition}`);
    await pause(50);
  }
}
