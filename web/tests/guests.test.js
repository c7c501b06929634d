// What a host and a guest each keep to themselves, and what an author sees on saving.

import assert from "node:assert/strict";
import { test } from "node:test";
import { WALL, button, served, start, write } from "./games.js";
import { PHONE, open, until } from "./harness.js";

/** For one player, with room for a second. */
const OPEN_TO_TWO = { controls: [{}, {}], levels: [WALL] };

async function hostAndGuest(t) {
  const address = await served(t, write(OPEN_TO_TWO));
  const host = await open(t, address);
  await button(host, "Invite").click();
  const guest = await open(t, await host.getByLabel("Player 2").inputValue());
  await button(host, "Done").click();
  await guest.getByText("You are P2").waitFor();
  await start(host);
  return { address, host, guest };
}

test("a guest's Sound and Keys are the guest's own", async (t) => {
  const { host, guest } = await hostAndGuest(t);
  await button(guest, "Pause").click();
  await button(guest, "Sound").click();
  await until(async () => (await guest.locator("li output").first().textContent()) === "off");
  await guest.keyboard.press("ArrowDown");
  await guest.keyboard.press("ArrowLeft");
  await guest.getByText("90%").waitFor();
  assert.deepEqual(await host.locator("li output").allTextContents(), ["on", "100%", "100%"]);

  await button(guest, "Keys").click();
  await button(guest, "Jump Space").click();
  await guest.getByText("press a key").waitFor();
  await guest.keyboard.press("g");
  await button(guest, "Jump G").waitFor();
  await button(host, "Back").click();
  await button(host, "Keys").click();
  await button(host, "Jump Space").waitFor();
});

test("a host who opens the address again is back with the guest, and nobody else is", async (t) => {
  const { address, host, guest } = await hostAndGuest(t);
  await host.goto("about:blank");
  await guest.getByText("P1 is away").waitFor();
  await button(await open(t, address), "Start").waitFor();
  await host.goto(address);
  await host.getByText("You are P1").waitFor();
  await guest.getByText("P1 is away").waitFor({ state: "detached" });
});

test("Invite pauses, and once closed by keyboard leaves Space to the game", async (t) => {
  const page = await open(t, await served(t, write(OPEN_TO_TWO)));
  await start(page);
  await button(page, "Invite").focus();
  await page.keyboard.press("Enter");
  await page.getByText("Paused").waitFor();
  const guest = await open(t, await page.getByLabel("Player 2").inputValue());
  await guest.getByText("Watching until the host restarts").waitFor();
  await page.keyboard.press("Escape");
  await page.keyboard.press("Space");
  await page.getByText("Paused").waitFor({ state: "detached" });
  assert.equal(await page.getByRole("dialog").count(), 0);
  await button(page, "Pause").click();
  await button(page, "Restart level").click();
  await guest.getByText("You are P2").waitFor();
});

test("a reload shows its warnings, and its errors fit a phone", async (t) => {
  const file = write({ levels: [WALL] });
  const page = await open(t, await served(t, file), PHONE);
  await button(page, "Start").waitFor();
  write({ Title: "Loud", levels: [WALL] }, file);
  await page.getByText(/warning: "Title" is read as "title"/).waitFor();
  await button(page, "Hide").tap();
  await page.getByText(/warning: /).waitFor({ state: "hidden" });
  write({ ["a".repeat(80)]: 1, levels: [WALL] }, file);
  const fits = await page.getByRole("alert").evaluate((box) => box.scrollWidth <= box.clientWidth);
  assert.ok(fits);
  write({ title: "x".repeat(60), lvels: [WALL] }, file);
  await page.getByText(/did you mean "levels"/).waitFor();
  const carets = await page.getByText("^^^^^^^", { exact: true }).boundingBox();
  assert.ok(carets.x > 0 && carets.x + carets.width < PHONE.viewport.width);
});
