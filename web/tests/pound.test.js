import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, open, PHONE, serve, until } from "./harness.js";
import {
  adopt,
  assertFits,
  button,
  card,
  heading,
  phone,
  PHONES,
  press,
  region,
  save,
  STILL,
  visit,
} from "./pound.js";

const meter = (page, name) => page.getByRole("meter", { name }).evaluate((bar) => bar.value);

for (const [name, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`a whole life on a ${name}`, async (t) => {
    // The pace changes with each restart, so that a slow machine can't starve the pet too soon.
    const server = await serve(t, ...STILL);
    const pace = async (...flags) => {
      await server.stop();
      await server.start(...flags);
    };
    const stored = () => server.get("/fabagotchi/1");
    const page = await open(t, server.url, device);
    await adopt(page, "Bean");
    await page.getByRole("img", { name: "egg, happy" }).waitFor();

    await pace("--pet-seconds", "2");
    await server.post("/fabagotchi/1/wake");
    await page.getByRole("img", { name: "baby" }).waitFor();
    await until(async () => (await meter(page, "Hunger")) >= 2);
    await assertFits(page);

    await pace(...STILL);
    const { hunger } = await server.post("/fabagotchi/1/wake");
    await until(async () => (await meter(page, "Hunger")) === hunger);
    await button(page, "Feed").click();
    await until(async () => (await meter(page, "Hunger")) === hunger - 1);

    await button(page, "Save").click();
    await region(page, "Your pets").getByText("asleep").waitFor();
    assert.equal((await stored()).awake, false);
    await assertFits(page);

    await pace("--pet-seconds", "0.1");
    await region(page, "Your pets").getByRole("link", { name: "Bean" }).click();
    await page.getByText("It died at the age of").waitFor();
    assert.equal(await button(page, "Feed").count(), 0);
    await page.getByRole("link", { name: "Back to Welcome" }).click();
    await region(page, "Memorial").getByRole("link", { name: "Bean" }).waitFor();
    await region(page, "Your pets").getByText("Nobody lives here yet").waitFor();
    assert.equal((await stored()).alive, false);
  });
}

test("a name stays text, and a long one fits a phone", async (t) => {
  const name = `<img src=x>${"W".repeat(53)}`;
  const page = await open(t, (await serve(t, ...STILL)).url, PHONE);
  await adopt(page, name);
  await assertFits(page);
  assert.equal(await page.locator('img[src="x"]').count(), 0);
  await button(page, "Save").click();
  await page.getByText(name, { exact: true }).and(page.locator("bdi")).waitFor();
  await assertFits(page);
  assert.equal(await page.locator('img[src="x"]').count(), 0);
});

test("clicks made while the server is away are shown, and arrive after its restart", async (t) => {
  const { server, page, stored } = await visit(t, { name: "Bean", hunger: 15 });
  await page.getByText("12.5%").waitFor();
  await server.stop();
  await page.getByRole("alert").getByText("connection to the pound is lost").waitFor();
  await button(page, "Feed").click();
  await button(page, "Feed").click();
  await button(page, "Save").click();
  await page.getByText("Waiting to send: Feed ×2, Save.").waitFor();

  await server.start();
  await heading(page, "Welcome").waitFor();
  await page.getByRole("alert").waitFor({ state: "detached" });
  const { hunger, awake } = await stored();
  assert.deepEqual({ hunger, awake }, { hunger: 13, awake: false });
});

test("a failed adoption says why and keeps the name", async (t) => {
  const server = await serve(t, ...STILL);
  const page = await open(t, server.url);
  const complaint = (text) => page.getByRole("dialog").getByText(text).waitFor();
  await button(page, "Adopt egg 1").click();
  for (const name of ["x".repeat(65), "\u3164"]) {
    await page.getByLabel("Name").fill(name);
    const answer = page.waitForResponse("**/adopt");
    await button(page, "Adopt").click();
    assert.equal((await answer).status(), 422);
    await complaint("from 1 to 64 characters");
  }

  await page.getByLabel("Name").fill("Bean");
  await server.post("/eggs/1/adopt", { name: "Rival" });
  await button(page, "Adopt").click();
  await complaint("has just been adopted");
  assert.equal(await page.getByLabel("Name").inputValue(), "Bean");
});

test("the keyboard alone is enough", async (t) => {
  const server = await serve(t, ...STILL);
  const page = await open(t, server.url);
  await button(page, "Adopt egg 1").waitFor();
  await until(async () => {
    await page.keyboard.press("Tab");
    return button(page, "Adopt egg 1").evaluate((egg) => egg.matches(":focus"));
  });
  await page.keyboard.press("Enter");
  await page.getByRole("dialog").waitFor();
  await page.keyboard.type("Keys\n");
  await heading(page, "Keys").waitFor();

  await server.post("/fabagotchi", { _id: 1, hunger: 5 });
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  await page.keyboard.press("f");
  await page.keyboard.press("s");
  await heading(page, "Welcome").waitFor();
  assert.equal((await server.get("/fabagotchi/1")).hunger, 3);
});

test("each button sends its own care", async (t) => {
  const { page } = await visit(t, { name: "Bean", age: 20 });
  for (const care of ["Feed", "Play", "Clean", "Medicine"]) {
    const answer = page.waitForResponse(`**/fabagotchi/1/${care.toLowerCase()}`);
    await button(page, care).click();
    assert.equal((await answer).status(), 200);
  }
});

test("an open page keeps its pet awake, and a wrong address says so", async (t) => {
  const server = await serve(t, ...STILL);
  const page = await open(t, server.url);
  await page.clock.install();
  await adopt(page, "Bean");
  const renewal = page.waitForResponse("**/stay");
  await page.clock.fastForward(45_000);
  assert.equal((await (await renewal).json()).awake, true);

  for (const path of ["/pet/999", "/nowhere"]) {
    await page.goto(server.url + path);
    await heading(page, "Nobody here").waitFor();
  }
});

test("Welcome asks for one page of pets at a time, newest first, and keeps its place", async (t) => {
  const server = await serve(t, ...STILL);
  for (let id = 1; id <= 30; id++) await server.post("/fabagotchi", { _id: id, name: `No. ${id}` });
  const page = await open(t, "about:blank", PHONE);
  const limits = new Set();
  page.on("request", (request) => {
    const url = new URL(request.url());
    if (url.pathname === "/fabagotchi") limits.add(url.searchParams.get("limit"));
  });
  await page.goto(server.url);
  const names = region(page, "Your pets").locator("bdi");
  const startsWith = (name) => until(async () => (await names.first().textContent()) === name);
  for (const [turn, first, count] of [
    [null, "No. 30", 12],
    ["Next", "No. 18", 12],
    ["Next", "No. 6", 6],
    ["Previous", "No. 18", 12],
  ]) {
    if (turn) await button(page, turn).tap();
    await startsWith(first);
    assert.equal(await names.count(), count);
  }
  assert.deepEqual([...limits], ["13"]);

  await card(page, "No. 7").tap({ trial: true });
  const scrolled = await page.evaluate(() => scrollY);
  assert.ok(scrolled > 0);
  await card(page, "No. 7").tap();
  await heading(page, "No. 7").waitFor();
  await page.goBack();
  await startsWith("No. 18");
  await until(async () => (await page.evaluate(() => scrollY)) === scrolled);
  await page.reload();
  await startsWith("No. 18");

  await adopt(page, "Newest");
  await save(page);
  await startsWith("Newest");
});

test("a pet is renamed, and the letters of its name press no buttons", async (t) => {
  const { page, stored } = await visit(t, { name: "Bean", hunger: 5 });
  await button(page, "Rename").click();
  await page.getByRole("dialog").waitFor();
  await page.keyboard.type("fluffs\n");
  await heading(page, "fluffs").waitFor();
  const { name, hunger, awake } = await stored();
  assert.deepEqual({ name, hunger, awake }, { name: "fluffs", hunger: 5, awake: true });
});

test("care is shown, with what it decides", async (t) => {
  const { page, server } = await visit(t, { name: "Bean", age: 20 });
  assert.equal(await meter(page, "Care"), 100);
  await page
    .getByText("Care decides its form at age 60: radiant from 90%, sturdy from 50%")
    .waitFor();
  await server.post("/fabagotchi", { _id: 1, age: 60 });
  await page.getByText("The care of its youth made it radiant.").waitFor();
});

test("every button is in view on a small screen, upright or sideways", async (t) => {
  const { page } = await visit(t, { name: "W".repeat(64), age: 20 }, PHONE);
  const screens = [PHONE, PHONES.sideways, phone(320, 568), phone(568, 320)];
  async function assertInView(targets) {
    for (const { viewport } of screens) {
      await page.setViewportSize(viewport);
      await assertFits(page);
      for (const target of targets) {
        const box = await target.boundingBox();
        const isInside = box.y >= 0 && box.y + box.height <= viewport.height;
        assert.ok(isInside, `${target} is at ${JSON.stringify({ box, viewport })}`);
      }
    }
  }
  const buttons = (...names) => names.map((name) => button(page, name));
  await assertInView([
    ...buttons("Feed", "Play", "Clean", "Medicine", "Rename", "Save"),
    page.getByRole("meter", { name: "Hunger" }),
    page.getByText("Risk of death"),
  ]);

  await save(page);
  await press(button(page, "Adopt egg 1"));
  await page.getByLabel("Name").fill("x".repeat(65));
  await press(button(page, "Adopt"));
  await page.getByRole("alert").waitFor();
  await assertInView([...buttons("Cancel", "Adopt"), page.getByRole("alert")]);
});

test("muting silences the pet, and is remembered", async (t) => {
  const { page } = await visit(t, { name: "Bean" });
  async function notesOnFeeding() {
    await page.evaluate(() => {
      window.notes = 0;
      OscillatorNode.prototype.start = () => (window.notes += 1);
      OscillatorNode.prototype.stop = () => {};
    });
    await button(page, "Feed").click();
    return page.evaluate(() => window.notes);
  }
  assert.ok((await notesOnFeeding()) > 0);
  await button(page, "Mute").click();
  await until(() => page.locator(".receiving").count());
  await page.reload();
  assert.equal(await button(page, "Mute").getAttribute("aria-pressed"), "true");
  assert.equal(await notesOnFeeding(), 0);
});
