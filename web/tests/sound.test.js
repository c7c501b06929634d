// Sound files and music, as a browser really decodes and loops them.

import assert from "node:assert/strict";
import { copyFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, test } from "node:test";
import * as games from "./games.js";
import { button, start, write } from "./games.js";
import { HAS_PLAYER, open, until } from "./harness.js";

const WAYS = [
  ["served", (t, file) => games.served(t, file), true],
  ["exported", (_, file) => games.exported(file), HAS_PLAYER],
];
const FIXTURES = new URL("../../crates/audio/tests/fixtures/", import.meta.url);
/** The stereo WAV file's samples are of 8 bits, and it gives no true lengths. */
const WAV = Buffer.concat([
  Buffer.from(
    "RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x01\0\x02\0\x40\x1F\0\0\0\0\0\0\0\0\x08\0data\0\0\0\0",
  ),
  Uint8Array.from({ length: 16_000 }, (_, at) => 128 + 60 * Math.sin(at / 9)),
]);
const TUNE = ["tempo 60", "voice a saw", "a: c e g c5"];
/** With the length of each in seconds, and the second that its loop goes back to. */
const MUSIC = [
  ["sweep.ogg", 1.5, 0.4],
  ["sweep.mp3", 1.5, 0.4],
  ["sweep.flac", 3, 0.4],
  ["tone.wav", 1, 0.4],
  [TUNE, 2, 0.5],
];

function withSounds(game) {
  const file = write(game);
  for (const name of ["sweep.ogg", "sweep.mp3", "sweep.flac"]) {
    copyFileSync(new URL(name, FIXTURES), join(dirname(file), name));
  }
  writeFileSync(join(dirname(file), "tone.wav"), WAV);
  return file;
}

/** Keeps each piece of music that is started, with the node that sets its volume. */
function listen() {
  const { connect, start: play } = AudioBufferSourceNode.prototype;
  window.music = [];
  AudioBufferSourceNode.prototype.connect = function (loudness) {
    this.loudness = loudness;
    return connect.call(this, loudness);
  };
  AudioBufferSourceNode.prototype.start = function () {
    if (this.loop && this.context instanceof AudioContext) window.music.push(this);
    play.call(this);
  };
}

/** Plays the newest music into its second round, and compares that with the first. */
async function secondRound() {
  const { buffer, loopStart, loopEnd } = window.music.at(-1);
  const rate = buffer.sampleRate;
  const [from, to] = [loopStart, loopEnd].map((seconds) => Math.round(seconds * rate));
  const context = new OfflineAudioContext(1, to + 2000, rate);
  const source = new AudioBufferSourceNode(context, { buffer, loop: true, loopStart, loopEnd });
  source.connect(context.destination);
  source.start(0);
  const heard = (await context.startRendering()).getChannelData(0);
  const again = heard.subarray(to);
  return {
    seconds: [buffer.duration, loopEnd, loopStart].map((it) => Math.round(it * 100) / 100),
    isAudible: again.some((sample) => sample > 0.01),
    isTheSame: again.every((sample, at) => Math.abs(sample - heard[from + at]) < 0.001),
  };
}

const countIs = (page, count) =>
  until(() => page.evaluate((wanted) => window.music.length === wanted, count));

for (const [way, publish, canRun] of WAYS) {
  describe(way, { skip: !canRun }, () => {
    const play = async (t, game) => {
      const page = await open(t, await publish(t, withSounds({ titleMusic: false, ...game })));
      await page.evaluate(listen);
      await start(page);
      return page;
    };

    test("each kind of file is decoded, and loops from its loopFrom with no gap", async (t) => {
      const page = await play(t, {
        levels: MUSIC.map(([file]) => ({ rows: ["@ ", "##"], music: { file, loopFrom: 0.4 } })),
        objects: { hero: { onButton: { button: "jump", action: "next_level" } } },
      });
      for (const [at, [file, length, loopFrom]] of MUSIC.entries()) {
        await countIs(page, at + 1);
        const wanted = { seconds: [length, length, loopFrom], isAudible: true, isTheSame: true };
        assert.deepEqual(await page.evaluate(secondRound), wanted, String(file));
        await page.keyboard.press("Space");
      }
    });

    test("music goes on into the next room, at the author's and the player's volume", async (t) => {
      const page = await play(t, {
        music: "sweep.ogg",
        levels: [
          { rows: ["@  ", "###"], exits: { right: "b" } },
          { id: "b", rows: ["   #", "####"], music: { file: "sweep.ogg", volume: 50 } },
        ],
      });
      const gainIs = (wanted) =>
        until(async () => {
          const gain = await page.evaluate(() => window.music[0]?.loudness.gain.value);
          return Math.abs(gain - wanted) < 0.002;
        });
      await gainIs(0.6);
      await page.keyboard.down("ArrowRight");
      await gainIs(0.3);
      await page.keyboard.up("ArrowRight");
      await page.keyboard.press("Escape");
      await button(page, "Resume").waitFor();
      for (const key of ["ArrowDown", "ArrowDown", "ArrowLeft", "ArrowLeft"]) {
        await page.keyboard.press(key);
      }
      await page.getByText("80%").waitFor();
      await gainIs(0.3 * 0.8 * 0.8);
      await countIs(page, 1);
    });
  });
}
