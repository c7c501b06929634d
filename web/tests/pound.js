// What the tests of the pound's pages share.

import assert from "node:assert/strict";
import { open, PHONE, serve, until } from "./harness.js";

export const STILL = ["--pet-seconds", "100000"];
export const phone = (width, height) => ({ ...PHONE, viewport: { width, height } });
export const PHONES = { upright: PHONE, sideways: phone(667, 320) };

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const region = (page, name) => page.getByRole("region", { name });
export const heading = (page, name) => page.getByRole("heading", { name, exact: true, level: 1 });
export const card = (page, name) => region(page, "Your pets").getByRole("link", { name });

/** Taps where the device can, and clicks otherwise. */
export async function press(target) {
  const hasTouch = await target.page().evaluate(() => navigator.maxTouchPoints > 0);
  await (hasTouch ? target.tap() : target.click());
}

export async function startAdopting(page, name) {
  await press(region(page, "The pound").getByRole("button").first());
  await page.getByRole("textbox", { name: "Name" }).fill(name);
  await press(button(page, "Adopt"));
}

export async function adopt(page, name) {
  await startAdopting(page, name);
  await heading(page, name).waitFor();
}

export async function save(page) {
  await press(button(page, "Save"));
  await heading(page, "Welcome").waitFor();
}

export async function assertFits(page) {
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= page.viewportSize().width, `the page is ${width} pixels wide`);
}

/** Visits a pet that a program has stored, which wakes it. */
export async function visit(t, pet, device, flags = STILL) {
  const server = await serve(t, ...flags);
  const { _id } = await server.post("/fabagotchi", pet);
  const page = await open(t, `${server.url}/pet/${_id}`, device);
  await heading(page, pet.name).waitFor();
  const stored = () => server.get(`/fabagotchi/${_id}`);
  await until(async () => (await stored()).awake);
  return { server, page, stored };
}

/** Another tab of the same browser. */
export async function openTab(page, url = page.url()) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  return tab;
}

/** The next such request arrives, and its answer does not. */
export function loseAnswer(page, pattern) {
  const lose = async (route) => {
    await route.fetch();
    await route.abort();
  };
  return page.route(pattern, lose, { times: 1 });
}

/** The next such request arrives, and its answer waits for `release`. */
export async function delayAnswer(page, pattern) {
  let arrive, release;
  const arrived = new Promise((resolve) => (arrive = resolve));
  const released = new Promise((resolve) => (release = resolve));
  const delay = async (route) => {
    const response = await route.fetch();
    arrive();
    await released;
    await route.fulfill({ response });
  };
  await page.route(pattern, delay, { times: 1 });
  return { arrived, release };
}
