// Only a deliberate act wakes a pet, and every way of leaving puts it to sleep.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, until } from "./harness.js";
import { button, card, delayAnswer, heading, openTab, PHONES, save, visit } from "./pound.js";

const BEAN = { name: "Bean", age: 20, hunger: 3 };

/** The Wake button shows only once a page has given up keeping its pet awake. */
async function assertSleepsOn(page, stored) {
  await button(page, "Wake").waitFor();
  await page.waitForResponse("**/fabagotchi/1");
  assert.equal((await stored()).awake, false);
}

async function wake(page, stored) {
  await button(page, "Wake").tap();
  await until(async () => (await stored()).awake);
}

/** A browser without a window never hides a page by itself. */
function setHidden(page, value) {
  return page.evaluate((hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, value);
}

test("Save in one tab holds against another tab, and against Back", async (t) => {
  const { page, stored } = await visit(t, BEAN, PHONE);
  const tab = await openTab(page);
  await save(tab);
  await assertSleepsOn(page, stored);
  await tab.goBack();
  await assertSleepsOn(tab, stored);

  await button(page, "Feed").tap();
  await until(async () => (await stored()).hunger === 2);
  assert.equal((await stored()).awake, true);
});

test("however a page is left its pet sleeps, and coming back does not wake it", async (t) => {
  const { server, page, stored } = await visit(t, BEAN, PHONES.sideways);
  const ways = [
    [() => page.reload(), () => {}],
    [() => page.goto(`${server.url}/health`), () => page.goBack()],
    [() => page.getByRole("link", { name: "Broodling" }).tap(), () => page.goBack()],
    [() => setHidden(page, true), () => setHidden(page, false)],
  ];
  for (const [leave, comeBack] of ways) {
    await leave();
    await until(async () => !(await stored()).awake);
    await comeBack();
    await assertSleepsOn(page, stored);
    await wake(page, stored);
  }
  await page.close({ runBeforeUnload: true });
  await until(async () => !(await stored()).awake);
});

test("a page that is hidden behind a slow answer still puts its pet to sleep", async (t) => {
  const { page, stored } = await visit(t, BEAN, PHONE);
  const feed = await delayAnswer(page, "**/feed");
  await button(page, "Feed").tap();
  await feed.arrived;
  const sleep = page.waitForResponse("**/sleep", { timeout: 10_000 });
  await setHidden(page, true);
  await sleep;
  assert.equal((await stored()).awake, false);
  feed.release();
});

test("a page that can't reach the pound costs its pet three intervals", async (t) => {
  const { page, stored } = await visit(t, { name: "Bean" }, PHONE, ["--pet-seconds", "1"]);
  await page.context().setOffline(true);
  await page.getByRole("alert").waitFor();
  const cutOff = await stored();
  await until(async () => !(await stored()).awake);
  const { alive, hunger } = await stored();
  assert.ok(alive && hunger <= cutOff.hunger + 3, `its hunger is ${hunger}`);
});

test("a double tap on Save wakes no other pet", async (t) => {
  const { server, page } = await visit(t, BEAN, PHONE);
  for (let id = 2; id <= 12; id++) await server.post("/fabagotchi", { name: `No. ${id}` });
  await save(page);
  await card(page, "No. 12").tap();
  await button(page, "Save").tap({ trial: true });
  const { x, y, width, height } = await button(page, "Save").boundingBox();
  const spot = [x + width / 2, y + height / 2];

  // With the page's timers stopped, the second tap is as quick on a slow machine.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.touchscreen.tap(...spot);
  await card(page, "No. 12").waitFor();
  for (let tap = 0; tap < 3; tap++) {
    await page.clock.runFor(300);
    await page.touchscreen.tap(...spot);
  }
  assert.equal(new URL(page.url()).pathname, "/");
  const pets = await server.get("/fabagotchi");
  assert.deepEqual(
    pets.filter((pet) => pet.awake),
    [],
  );

  // After a pause, that same spot does lead to a pet.
  await page.clock.resume();
  await card(page, "No. 12").tap({ trial: true });
  await page.evaluate(() => scrollTo(0, 0));
  await page.touchscreen.tap(...spot);
  await heading(page, /^No/).waitFor();
});
