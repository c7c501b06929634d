// Small games, and ways to play them in a page.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { BINARY, launch, scratch, until } from "./harness.js";

/** It takes a run and a jump, at whatever pace. */
export const WALL = { rows: ["", "", "", "@ o   #  F", "##########"] };
export const MARKUP = "</script><b>bold</b> &amp; <!--";

export function broodling(...words) {
  return execFileSync(BINARY, words, { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
}

export function write(game, file = join(scratch(), "game.json")) {
  writeFileSync(file, JSON.stringify(game));
  return file;
}

export async function served(test, file, ...flags) {
  return (await launch(test, ["play", file, "--web", ...flags])).url;
}

export function exported(file) {
  const page = join(scratch(), "game.html");
  broodling("export", file, "-o", page);
  return pathToFileURL(page).href;
}

export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

export async function start(page) {
  await button(page, "Start").waitFor();
  await page.keyboard.press("Enter");
  await button(page, "Start").waitFor({ state: "detached" });
}

export function hasWon(page) {
  return page.getByRole("heading", { name: "You win!" }).isVisible();
}

/** Runs right, jumping again and again, until `isDone`. */
export async function runAndJump(page, isDone = hasWon) {
  await page.keyboard.down("ArrowRight");
  await until(async () => {
    await page.keyboard.press("Space", { delay: 250 });
    return isDone(page);
  });
  await page.keyboard.up("ArrowRight");
}

/** Gathers the address of each request that a page makes from now on. */
export function requestsOf(page) {
  const addresses = [];
  page.on("request", (request) => addresses.push(request.url()));
  page.on("websocket", (socket) => addresses.push(socket.url()));
  return addresses;
}
