import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, open, PHONE, serve, until } from "./harness.js";

const STILL = ["--pet-seconds", "100000"];

const button = (page, name) => page.getByRole("button", { name, exact: true });
const region = (page, name) => page.getByRole("region", { name });
const heading = (page, name) => page.getByRole("heading", { name, exact: true, level: 1 });
const meter = (page, name) => page.getByRole("meter", { name }).evaluate((bar) => bar.value);

async function adopt(page, name) {
  await region(page, "The pound").getByRole("button").first().click();
  await page.getByLabel("Name").fill(name);
  await button(page, "Adopt").click();
  await heading(page, name).waitFor();
}

async function assertFits(page) {
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= page.viewportSize().width, `the page is ${width} pixels wide`);
}

/** Visits a pet that a program has stored. */
async function visit(t, pet, device) {
  const server = await serve(t, ...STILL);
  const { _id } = await server.post("/fabagotchi", pet);
  const page = await open(t, `${server.url}/pet/${_id}`, device);
  await heading(page, pet.name).waitFor();
  return { server, page, stored: () => server.get(`/fabagotchi/${_id}`) };
}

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

test("a click whose answer is lost counts once", async (t) => {
  const { page, stored } = await visit(t, { name: "Bean", hunger: 15 });
  await until(async () => (await stored()).awake);
  const loseAnswer = async (route) => {
    await route.fetch();
    await route.abort();
  };
  await page.route("**/feed", loseAnswer, { times: 1 });
  await button(page, "Feed").click();
  await button(page, "Save").click();
  await heading(page, "Welcome").waitFor();
  assert.equal((await stored()).hunger, 14);
});

test("a failed adoption says why and keeps the name", async (t) => {
  const server = await serve(t, ...STILL);
  const page = await open(t, server.url);
  const complaint = (text) => page.getByRole("dialog").getByText(text).waitFor();
  await button(page, "Adopt egg 1").click();
  await page.getByLabel("Name").fill("x".repeat(65));
  await button(page, "Adopt").click();
  await complaint("from 1 to 64 characters");

  await page.getByLabel("Name").fill("Bean");
  await server.stop();
  await button(page, "Adopt").click();
  await complaint("try again");
  await server.start();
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

test("reload, Back and Forward work, and an open page keeps its pet awake", async (t) => {
  const server = await serve(t, ...STILL);
  const isAwake = async () => (await server.get("/fabagotchi/1")).awake;
  const page = await open(t, server.url);
  await page.clock.install();
  await adopt(page, "Bean");
  await page.reload();
  await heading(page, "Bean").waitFor();
  const renewal = page.waitForRequest("**/wake");
  await page.clock.fastForward(45_000);
  await renewal;

  await page.goBack();
  await heading(page, "Welcome").waitFor();
  await until(async () => !(await isAwake()));
  await page.goForward();
  await until(isAwake);

  for (const path of ["/pet/999", "/nowhere"]) {
    await page.goto(server.url + path);
    await heading(page, "Nobody here").waitFor();
  }
});

test("Welcome asks for one page of pets at a time", async (t) => {
  const server = await serve(t, ...STILL);
  for (let id = 1; id <= 30; id++) await server.post("/fabagotchi", { _id: id, name: `No. ${id}` });
  const page = await open(t, "about:blank");
  const limits = new Set();
  page.on("request", (request) => {
    const url = new URL(request.url());
    if (url.pathname === "/fabagotchi") limits.add(url.searchParams.get("limit"));
  });
  await page.goto(server.url);
  const names = region(page, "Your pets").locator("bdi");
  for (const [press, first, count] of [
    [null, "No. 1", 12],
    ["Next", "No. 13", 12],
    ["Next", "No. 25", 6],
    ["Previous", "No. 13", 12],
  ]) {
    if (press) await button(page, press).click();
    await until(async () => (await names.first().textContent()) === first);
    assert.equal(await names.count(), count);
  }
  assert.deepEqual([...limits], ["13"]);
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

test("with keepers, adopting makes one, and a stranger can only look", async (t) => {
  const server = await serve(t, "--keepers", ...STILL);
  const keeper = await open(t, server.url);
  await adopt(keeper, "Bean");
  assert.equal(await keeper.evaluate(() => document.cookie), "");
  await button(keeper, "Save").click();
  await region(keeper, "Your pets").getByRole("link", { name: "Bean" }).waitFor();

  const stranger = await open(t, server.url);
  await region(stranger, "Your pets").getByText("Nobody lives here yet").waitFor();
  await region(stranger, "Everyone's pets").getByRole("link", { name: "Bean" }).click();
  await stranger.getByText("Only its keeper can care for it.").waitFor();
  assert.equal(await button(stranger, "Feed").count(), 0);
  assert.equal((await server.get("/fabagotchi/1")).awake, false);
});
