import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { WALL, broodling, button, hasWon, runAndJump, served, start, write } from "./games.js";
import { launch, open, scratch, serve, until } from "./harness.js";

/** Each player has a floor of their own, with something to pick up at each end. */
const TWO_FLOORS = {
  players: 2,
  variables: { first: 0, second: 0 },
  hud: ["first {first} second {second}"],
  legend: { a: "first", b: "second" },
  objects: Object.fromEntries(
    ["first", "second"].map((variable) => {
      const onCollide = { do: [{ action: "add", payload: { variable, amount: 1 } }, "remove"] };
      return [variable, { type: "item", onCollide }];
    }),
  ),
  levels: [{ rows: ["a  @  a", "#######", "b  @  b", "#######"] }],
};

async function linkFor(page, whom) {
  await button(page, "Invite").click();
  const link = await page.getByLabel(whom).inputValue();
  await button(page, "Done").click();
  return link;
}

async function holdUntil(page, key, text) {
  await page.keyboard.down(key);
  await page.getByText(text).waitFor();
  await page.keyboard.up(key);
}

test("two pages each move their own character, one drops and rejoins, and one watches", async (t) => {
  const host = await open(t, await served(t, write(TWO_FLOORS)));
  const link = await linkFor(host, "Player 2");
  assert.match(link, /#join=[0-9a-f]{32}$/);
  const guest = await open(t, link);
  const watcher = await open(t, await linkFor(guest, "Watchers"));
  await host.getByText("You are P1").waitFor();
  await watcher.getByText("Watching").waitFor();
  await start(host);
  await watcher.keyboard.down("ArrowLeft");
  await holdUntil(guest, "ArrowRight", "first 0 second 1");
  await holdUntil(host, "ArrowRight", "first 1 second 1");

  await guest.close();
  await host.getByText("P2 is away").waitFor();
  await holdUntil(host, "ArrowLeft", "first 2 second 1");
  const back = await open(t, link);
  await back.getByText("You are P2").waitFor();
  await holdUntil(back, "ArrowLeft", "first 2 second 2");
  await watcher.getByText("first 2 second 2").waitFor();

  await host.reload();
  await host.getByText("first 2 second 2").waitFor();
  await open(t, link);
  await back.getByText("opened somewhere else").waitFor();
});

test("a guest who has gone doesn't keep the host from the goal", async (t) => {
  const rows = [`@@${" ".repeat(30)}F`, "#".repeat(33)];
  const host = await open(t, await served(t, write({ players: 2, levels: [{ rows }] })));
  const guest = await open(t, await linkFor(host, "Player 2"));
  await guest.getByText("You are P2").waitFor();
  await start(host);
  await guest.close();
  await holdUntil(host, "ArrowRight", "You win!");
});

test("two players share the keyboard until a guest comes", async (t) => {
  const page = await open(t, await served(t, write(TWO_FLOORS)));
  await start(page);
  await holdUntil(page, "d", "first 1 second 0");
  await holdUntil(page, "ArrowRight", "first 1 second 1");
});

test("a wrong link says so, and offers a game of one's own", async (t) => {
  const page = await open(t, `${await served(t, write({ levels: [WALL] }))}/play#join=abc`);
  await page.getByText("This room has closed").waitFor();
  await button(page, "Play on your own").click();
  await start(page);
});

test("saving reloads the game, and an error shows over it while it goes on", async (t) => {
  const file = write({ levels: [WALL] });
  const page = await open(t, await served(t, file));
  await start(page);
  write({ levels: [WALL], hud: ["second edition"] }, file);
  await page.getByText("second edition").waitFor();
  writeFileSync(file, '{ "levles": "<b>" }');
  await page.getByRole("alert").getByText('did you mean "levels"').waitFor();
  await runAndJump(page);
  write({ levels: [WALL] }, file);
  await page.getByRole("alert").waitFor({ state: "detached" });
});

test("what is played in a browser is recorded, and replays there", async (t) => {
  const [file, record] = [write({ levels: [WALL] }), join(scratch(), "run.inputs")];
  const page = await open(t, await served(t, file, "--record", record));
  await button(page, "Pause").waitFor();
  await runAndJump(page);
  await until(() => readFileSync(record, "utf8").includes("jump"));
  assert.equal(JSON.parse(broodling("run", file, "--inputs", record, "--json")).outcome, "won");
  const replay = await open(t, await served(t, file, "--replay", record));
  await until(() => hasWon(replay));
});

test("the pound's Play page plays the game that is served, and outlasts a restart", async (t) => {
  const pound = await serve(t, write({ title: "Wall", levels: [WALL, { ...WALL, name: "Cave" }] }));
  const page = await open(t, pound.url);
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await start(page);
  await runAndJump(page, () => page.getByText("Cave").isVisible());
  await pound.stop();
  await page.getByText("The connection is lost").waitFor();
  await pound.start();
  await button(page, "Continue Cave").waitFor();
  await page.getByRole("link", { name: "Back to Welcome" }).click();
  await page.getByRole("heading", { name: "Welcome" }).waitFor();
});

test("under serve, each visitor's browser keeps their own progress", async (t) => {
  const levels = [{ rows: ["@F", "##"] }, { name: "Cave", rows: ["@", "#"] }];
  const address = `${(await serve(t, write({ levels }))).url}/play`;
  const page = await open(t, address);
  await start(page);
  await runAndJump(page, () => page.getByText("Cave").isVisible());
  await page.goto("about:blank");
  await page.goto(address);
  await button(page, "Continue Cave").waitFor();
  assert.ok(await button(await open(t, address), "Continue").isDisabled());
});

test("the Host and Origin guards cover the socket", async (t) => {
  const { url } = await launch(t, ["play", "builtin:meadow", "--web"]);
  const statusWith = (more) => {
    const headers = {
      Connection: "Upgrade",
      Upgrade: "websocket",
      "Sec-WebSocket-Version": "13",
      "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
      ...more,
    };
    return new Promise((resolve, reject) => {
      const finish = (answer) => {
        answer.socket.destroy();
        resolve(answer.statusCode);
      };
      get(`${url}/play/socket`, { headers }, finish).on("upgrade", finish).on("error", reject);
    });
  };
  assert.equal(await statusWith({ Origin: url }), 101);
  assert.equal(await statusWith({ Origin: "http://other.example" }), 403);
  assert.equal(await statusWith({ Host: "other.example" }), 403);
});
