// Answers that are late, lost or refusals.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open, PHONE, serve, until } from "./harness.js";
import {
  adopt,
  button,
  card,
  delayAnswer,
  heading,
  loseAnswer,
  openTab,
  PHONES,
  save,
  startAdopting,
  STILL,
  visit,
} from "./pound.js";

const HUNGRY = { name: "Bean", age: 20, hunger: 9 };
const names = async (server) => (await server.get("/fabagotchi")).map((pet) => pet.name);

for (const [way, device] of Object.entries(PHONES)) {
  test(`each Feed counts once, whatever is lost and whoever else writes, ${way}`, async (t) => {
    const { server, page, stored } = await visit(t, HUNGRY, device);
    const loseRequest = async (route) => {
      await server.post("/fabagotchi/1/play");
      await route.abort();
    };
    const slow = await delayAnswer(page, "**/feed");
    for (let tap = 0; tap < 3; tap++) await button(page, "Feed").tap();
    await slow.arrived;
    await button(page, "Feed").getByText("3").waitFor();
    await loseAnswer(page, "**/feed");
    await page.route("**/feed", loseRequest, { times: 1 });
    slow.release();
    await save(page);
    const { hunger, awake } = await stored();
    assert.deepEqual({ hunger, awake }, { hunger: 6, awake: false });
  });

  test(`an adoption whose answer is lost ends at the new pet, ${way}`, async (t) => {
    const server = await serve(t, ...STILL);
    const page = await open(t, server.url, device);
    await loseAnswer(page, "**/adopt");
    await adopt(page, "Bean");
    assert.deepEqual(await names(server), ["Bean"]);
  });
}

test("care that a closed tab could not send is sent by the next one", async (t) => {
  const { server, page, stored } = await visit(t, HUNGRY, PHONE);
  const slow = await delayAnswer(page, "**/feed");
  await button(page, "Feed").tap();
  await button(page, "Feed").tap();
  await slow.arrived;
  await page.close();
  const tab = await openTab(page, server.url);
  await until(() => tab.evaluate(() => localStorage.length === 0));
  assert.equal((await stored()).hunger, 7);
});

test("Cancel is offered only while it can cancel", async (t) => {
  const server = await serve(t, ...STILL);
  const page = await open(t, server.url, PHONE);
  await button(page, "Adopt egg 1").tap();
  await page.getByLabel("Name").fill("Never");
  await button(page, "Cancel").tap();

  const slow = await delayAnswer(page, "**/adopt");
  await startAdopting(page, "Slow");
  await slow.arrived;
  assert.ok(await button(page, "Cancel").isDisabled());
  await button(page, "Cancel").tap({ force: true });
  await page.keyboard.press("Escape");
  slow.release();
  await heading(page, "Slow").waitFor();
  await save(page);

  await page.route("**/adopt", (route) => route.abort());
  await startAdopting(page, "Unsent");
  await page.getByRole("dialog").getByText("it may still turn up under Your pets").waitFor();
  await button(page, "Close").tap();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await page.unrouteAll();
  for (let poll = 0; poll < 2; poll++) await page.waitForResponse("**/eggs");
  assert.deepEqual(await names(server), ["Slow"]);
});

test("a refused Save says so, and stays on the page", async (t) => {
  const server = await serve(t, "--keepers", ...STILL);
  const page = await open(t, server.url, PHONE);
  await adopt(page, "Bean");
  const refusal = { status: 403, json: { detail: "this site may not write", field: "Origin" } };
  await page.route("**/sleep", (route) => route.fulfill(refusal), { times: 1 });
  await button(page, "Save").tap();
  await page.getByRole("alert").getByText("Save was refused: this site may not write.").waitFor();
  await save(page);

  await card(page, "Bean").tap();
  await heading(page, "Bean").waitFor();
  await page.context().clearCookies();
  await button(page, "Save").tap();
  await page.getByRole("alert").getByText("Save was refused: this browser is not").waitFor();
  assert.equal(new URL(page.url()).pathname, "/pet/1");
});

test("the page gives the database's reason for refusing, until it answers again", async (t) => {
  const server = await serve(t, ...STILL);
  const page = await open(t, server.url, PHONE);
  await adopt(page, "Bean");
  const full = { status: 503, json: { detail: "the database's disk is full" } };
  await page.route("**/fabagotchi/*", (route) => route.fulfill(full));
  await page.getByRole("alert").getByText("can't answer: the database's disk is full.").waitFor();
  await page.route("**/fabagotchi/*", (route) => route.fulfill({ status: 503, body: "<h1>" }));
  await page.getByRole("alert").getByText("connection to the pound is lost").waitFor();
  await page.unrouteAll();
  await page.getByRole("alert").waitFor({ state: "detached" });
});
