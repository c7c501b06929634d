// Keepers, in more than one browser profile.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open, PHONE, serve, until } from "./harness.js";
import {
  adopt,
  assertFits,
  button,
  card,
  heading,
  openTab,
  PHONES,
  region,
  save,
  STILL,
} from "./pound.js";

const KEEPERS = ["--keepers", ...STILL];

async function keeperOf(t, url, name, device = PHONE) {
  const page = await open(t, url, device);
  await adopt(page, name);
  await save(page);
  return page;
}

async function dismiss(page, news) {
  await page.getByRole("dialog").getByText(news).waitFor();
  await assertFits(page);
  await button(page, "Close").tap();
  // The page hears of the closing a moment later, and would close the next link's dialog instead.
  await page.locator("dialog").waitFor({ state: "detached" });
}

async function linkOf(page) {
  await button(page, "Keeper's link").tap();
  const link = await page.getByLabel("Your link").inputValue();
  await dismiss(page, "the only way back");
  return link;
}

function hasPets(page, ...names) {
  const shown = region(page, "Your pets").locator("bdi");
  return until(async () => (await shown.allTextContents()).join() === names.join());
}

test("a stranger can only look, until given the keeper's link", async (t) => {
  const server = await serve(t, ...KEEPERS);
  const keeper = await keeperOf(t, server.url, "Bean");
  assert.equal(await keeper.evaluate(() => document.cookie), "");

  const other = await open(t, server.url, PHONES.sideways);
  await region(other, "Your pets").getByText("Nobody lives here yet").waitFor();
  await region(other, "Everyone's pets").getByRole("link", { name: "Bean" }).tap();
  await other.getByText("Only its keeper can care for it.").waitFor();
  assert.equal(await button(other, "Feed").count(), 0);
  assert.equal((await server.get("/fabagotchi/1")).awake, false);

  await other.goto(await linkOf(keeper));
  await dismiss(other, "now keeps the pets of that link");
  assert.equal(other.url(), `${server.url}/`);
  await card(other, "Bean").tap();
  await until(async () => (await server.get("/fabagotchi/1")).awake);
  await hasPets(keeper, "Bean");
});

test("a link that is pasted over other pets loses none of them", async (t) => {
  const server = await serve(t, ...KEEPERS);
  const first = await linkOf(await keeperOf(t, server.url, "Bean"));
  const page = await keeperOf(t, server.url, "Pip");
  async function paste(text) {
    await button(page, "Keeper's link").tap();
    await page.getByLabel("Paste a link").fill(text);
    await button(page, "Use").tap();
  }
  await paste(first.slice(0, -1));
  await dismiss(page, "not a whole keeper's link");

  await paste(` ${first} `);
  const second = await page.getByLabel("The old link").inputValue();
  await button(page, "Leave them").tap();
  await dismiss(page, "now keeps");
  await hasPets(page, "Bean");

  await page.goto(second);
  await button(page, "Bring them along").tap();
  await dismiss(page, "now keeps");
  await hasPets(page, "Pip", "Bean");
});

test("two pounds on one host keep their keepers apart, and renew their cookies", async (t) => {
  const [one, two] = [await serve(t, ...KEEPERS), await serve(t, ...KEEPERS)];
  const page = await keeperOf(t, one.url, "Bean");
  const tab = await openTab(page, two.url);
  await adopt(tab, "Pip");
  await tab.close();
  await page.goto("about:blank");

  const tomorrow = Date.now() / 1000 + 86_400;
  const cookies = await page.context().cookies();
  await page.context().addCookies(cookies.map((cookie) => ({ ...cookie, expires: tomorrow })));
  await page.goto(one.url);
  await hasPets(page, "Bean");
  await page.goto(`${two.url}/pet/1`);
  await heading(page, "Pip").waitFor();
  const lasting = (await page.context().cookies()).filter(
    ({ expires }) => expires > tomorrow + 1e7,
  );
  assert.equal(lasting.length, 2);
});

test("the link that the server prints claims the pets from before keepers", async (t) => {
  const server = await serve(t, ...STILL);
  await server.post("/fabagotchi", { name: "Bean" });
  await server.stop();
  await server.start(...KEEPERS);
  const page = await open(t, `${server.url}/#claim=0123`, PHONE);
  await dismiss(page, "out of date");
  await page.goto(await until(() => /http\S+#claim=\w{32}/.exec(server.log())?.[0]));
  await dismiss(page, "1 pet is now yours.");
  await hasPets(page, "Bean");
});
