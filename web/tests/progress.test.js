import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { fileURLToPath } from "node:url";
import { broodling, button, exported, served, start, write } from "./games.js";
import { HAS_PLAYER, open, scratch, serve, until } from "./harness.js";

const FIXTURES = fileURLToPath(new URL("../../crates/host/tests/fixtures", import.meta.url));
/** Right earns two coins and a dash on the way to the cave, and left a coin and a save in it. */
const KEEPSAKE = join(FIXTURES, "keepsake.json");
const GAME = JSON.parse(readFileSync(KEEPSAKE, "utf8"));
const SMALL = { viewport: { width: 640, height: 480 } };

const IN_THE_BROWSER = {
  "under serve": async (t, file) => `${(await serve(t, file)).url}/play`,
  ...(HAS_PLAYER && { "in an exported page": (_, file) => exported(file) }),
};

async function holdUntil(page, key, text) {
  // A room lets go of the keys of a page that has stalled, so the key repeats as a real one does.
  await until(async () => {
    await page.keyboard.down(key);
    return page.getByText(text).isVisible();
  });
  await page.keyboard.up(key);
}

async function reachTheCave(page) {
  await start(page);
  await holdUntil(page, "ArrowRight", "in Cave");
}

/** Without the ticket in its address, as a link or a bookmark opens it. */
async function anotherTab(page, address) {
  const tab = await page.context().newPage();
  await tab.goto(address);
  return tab;
}

async function continueTo(page, display) {
  await button(page, "Continue Cave").waitFor();
  await page.keyboard.press("Enter");
  await page.getByText(display).waitFor();
}

async function pauseMenu(page) {
  await page.keyboard.press("Escape");
  await button(page, "Resume").waitFor();
  return (await page.getByRole("listitem").allTextContents()).join("|");
}

for (const [where, publish] of Object.entries({ "under play --web": served, ...IN_THE_BROWSER })) {
  test(`${where}, two tabs share all that is earned, and it outlasts them`, async (t) => {
    const address = await publish(t, KEEPSAKE);
    const first = await open(t, address, SMALL);
    const second = await anotherTab(first, address);
    await button(second, "Start").waitFor();
    await reachTheCave(first);
    await continueTo(second, "coins 2, deaths 0");
    await second.keyboard.press("Escape");
    for (const key of ["Down", "Right", "Down", "Right"])
      await second.keyboard.press(`Arrow${key}`);
    await second.getByText("off", { exact: true }).waitFor();
    await second.close();
    // Served, this comes back to the same room. An exported page opens on its title.
    await first.reload();
    await first.locator("canvas[aria-busy=false]").waitFor();
    await first.keyboard.press("Enter");
    await holdUntil(first, "ArrowLeft", "Saved");
    await first.keyboard.press("ArrowDown");
    await first.getByText("deaths 1").waitFor();
    const context = first.context();
    await first.close();

    const later = await context.newPage();
    await later.goto(address);
    await continueTo(later, "coins 3, deaths 1");
    assert.match(await pauseMenu(later), /Pace.*130.*Sound.*off/);
    await later.getByText("dash").waitFor();
  });
}

for (const [where, publish] of Object.entries(IN_THE_BROWSER)) {
  describe(where, () => {
    test("storage that is denied or full is told of, and play goes on", async (t) => {
      const address = await publish(t, KEEPSAKE);
      const full = await open(t, address, SMALL);
      await full.evaluate(() => {
        for (let size = 1 << 23; size >= 1; size >>= 1) {
          try {
            localStorage.setItem(String(size), "x".repeat(size));
          } catch {
            // A smaller one may fit.
          }
        }
      });
      await reachTheCave(full);
      await full.getByText("Progress isn't kept: this browser's storage is full").waitFor();
      await full.close();

      const denied = await open(t, "about:blank", SMALL);
      await denied.addInitScript(() => {
        Object.defineProperty(window, "localStorage", {
          get() {
            throw new DOMException("Access is denied", "SecurityError");
          },
        });
      });
      await denied.goto(address);
      await denied.getByText("Progress isn't kept: this browser allows no storage").waitFor();
      await reachTheCave(denied);
      await denied.keyboard.press("Escape");
      await button(denied, "Title screen").click();
      await continueTo(denied, "coins 2");
    });

    test("both formats open, damage is set aside, and a newer format is left alone", async (t) => {
      const address = await publish(t, KEEPSAKE);
      const page = await open(t, address, SMALL);
      const path = new URL(address).pathname;
      const [own, shared] = [`broodling.progress@${path} Keepsake`, "broodling.progress.Keepsake"];
      const stored = () => page.evaluate(() => ({ ...localStorage }));
      const openWith = async (key, text) => {
        await page.evaluate(
          (it) => (localStorage.clear(), localStorage.setItem(...it)),
          [key, text],
        );
        await page.goto("about:blank");
        await page.goto(address);
      };
      const frozen = (format) =>
        readFileSync(join(FIXTURES, `progress-format-${format}.json`), "utf8");

      await openWith(shared, frozen(1));
      await continueTo(page, "coins 0");
      await holdUntil(page, "g", "Saved");
      const byId = Object.keys(await stored()).find((key) => key.includes("progress#"));
      await openWith(byId, frozen(2));
      await continueTo(page, "coins 2, deaths 2, best 2");

      await page.evaluate((key) => localStorage.setItem(key, '{"format":3}'), byId);
      await holdUntil(page, "g", "newer Broodling");
      assert.equal((await stored())[byId], '{"format":3}');

      await openWith(own, '{"level": "ca');
      await page.getByText("damaged").waitFor();
      await until(async () => (await stored())[`broodling.damaged@${path} Keepsake`]);
      await reachTheCave(page);
      assert.match((await stored())[byId], /^\{"format":2,"level":"cave"/);
    });
  });
}

test(
  "namesakes share nothing, and a new export keeps its own",
  { skip: !HAS_PLAYER },
  async (t) => {
    const [first, second] = [join(scratch(), "a"), join(scratch(), "b")];
    broodling("new", first, "--from", KEEPSAKE);
    broodling("new", second, "--from", first);
    const withoutId = write(GAME);
    const address = exported(withoutId);
    const page = await open(t, "about:blank", SMALL);
    for (const played of [exported(first), address]) {
      await page.goto(played);
      await reachTheCave(page);
    }
    const offers = async (it) => {
      await page.goto(it);
      return page.getByRole("button", { name: /Continue/ }).isEnabled();
    };
    assert.equal(await offers(exported(second)), false);
    assert.equal(await offers(exported(write(GAME))), false);
    assert.equal(await offers(exported(first)), true);
    const edited = { ...GAME, levels: [{ id: "new", rows: ["@F"] }, ...GAME.levels] };
    assert.equal(await offers(exported(write(edited, withoutId))), true, "at a new address");
    copyFileSync(new URL(exported(write(edited))), new URL(address));
    assert.equal(await offers(address), true, "from another folder");
  },
);
