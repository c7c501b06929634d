import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { once } from "node:events";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { describe, test } from "node:test";
import { fileURLToPath } from "node:url";
import { WALL, broodling, button, exported, requestsOf, write } from "./games.js";
import { HAS_PLAYER, open, scratch } from "./harness.js";

const GAMES = fileURLToPath(new URL("../../games", import.meta.url));
const RECORDINGS = join(GAMES, "../crates/broodling/tests/recordings");
const MECHANICS = join(GAMES, "../crates/sim/tests/fixtures/mechanics");
const WANDERING = `seed 7\n${"40 right\n20 right jump shoot | left\n9 left dash\n".repeat(20)}`;

function builtInGames() {
  const files = readdirSync(GAMES, { recursive: true }).map((path) => path.replaceAll("\\", "/"));
  return files.filter((path) => path.endsWith("/game.json")).map(dirname);
}

function runNatively(game, inputs) {
  const file = join(scratch(), "run.inputs");
  writeFileSync(file, inputs);
  return JSON.parse(broodling("run", game, "--inputs", file, "--json"));
}

describe("an exported game", { skip: !HAS_PLAYER }, () => {
  test("reaches the native state in every built-in game, with no request", async (t) => {
    const names = builtInGames();
    assert.ok(names.includes("trail") && names.length > 20);
    const page = await open(t, "about:blank", { viewport: { width: 320, height: 192 } });
    const requests = requestsOf(page);
    for (const name of names) {
      const address = exported(`builtin:${name}`);
      const isSmall = name === "meadow" || name.startsWith("examples/");
      assert.ok(statSync(new URL(address)).size < (isSmall ? 1e6 : 2e6), `${name} is too large`);
      await page.goto(address);
      await page.locator("canvas[aria-busy=false]").waitFor();
      for (const inputs of [readFileSync(join(RECORDINGS, `${name}.inputs`), "utf8"), WANDERING]) {
        const state = await page.evaluate((text) => window.broodling.run(text), inputs);
        assert.deepEqual(state, runNatively(`builtin:${name}`, inputs), name);
      }
      assert.deepEqual(requests.splice(0), [address]);
    }
  });

  test("reaches the native state in a game of expressions, states and surfaces", async (t) => {
    const game = `${MECHANICS}.json`;
    const page = await open(t, exported(game));
    for (const inputs of [readFileSync(`${MECHANICS}.inputs`, "utf8"), WANDERING]) {
      const state = await page.evaluate((text) => window.broodling.run(text), inputs);
      assert.deepEqual(state, runNatively(game, inputs));
    }
  });

  test("refuses bad inputs by their line, and reads them as Windows saves them", async (t) => {
    const page = await open(t, exported(write({ levels: [WALL] })));
    const run = (inputs) => page.evaluate((text) => window.broodling.run(text), inputs);
    await assert.rejects(run("5 right\n5 rihgt"), /line 2/);
    assert.deepEqual(await run("\uFEFF5 right\r\n5 jump\r\n"), await run("5 right\n5 jump"));
  });

  test("plays in another site's frame that may store nothing", async (t) => {
    const game = { levels: [{ rows: ["@ F", "###"] }, { rows: ["@ F", "###"] }] };
    const html = readFileSync(new URL(exported(write(game))));
    const frame = '<iframe src="/index.html" sandbox="allow-scripts" width="640" height="384">';
    const site = createServer((request, answer) => {
      answer.setHeader("Content-Type", "text/html").end(request.url === "/" ? frame : html);
    });
    await once(site.listen(0, "127.0.0.1"), "listening");
    t.after(() => site.close());
    const page = await open(t, `http://127.0.0.1:${site.address().port}/`);
    const inside = page.frameLocator("iframe");
    await button(inside, "Start").click();
    await page.keyboard.down("ArrowRight");
    await inside.getByText("You win!").waitFor();
  });

  test("is also written as an archive", () => {
    const folder = join(scratch(), "new");
    broodling("export", "builtin:meadow", "-o", join(folder, "a.html"), "--zip");
    broodling("export", "builtin:meadow", "-o", join(folder, "b.zip"), "--zip");
    assert.deepEqual(readdirSync(folder).toSorted(), ["a.html", "a.zip", "b.zip"]);
    assert.match(readFileSync(join(folder, "a.zip"), "latin1"), /^PK.{28}index\.html/s);
  });
});

test("a game with errors is not exported, and nor is one over its own file", () => {
  const page = join(scratch(), "game.html");
  const broken = write({ levles: [] });
  assert.throws(() => broodling("export", broken, "-o", page), { status: 1, stderr: /"levels"/ });
  assert.ok(!existsSync(page));
  const file = write({ levels: [WALL] });
  assert.throws(() => broodling("export", file, "-o", file), { status: 1, stderr: /own files/ });
});
