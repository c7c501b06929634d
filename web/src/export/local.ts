import type { GameState, PageRequest } from "../game/messages";
import { ProgressWriter, storedProgress } from "../game/progress";
import { Display } from "../game/display";
import type { Engine } from "./engine";

const TICK_MS = 1000 / 60;
/** After a longer stall the game slows down, rather than run on unseen. */
const MOST_CATCHING_UP = 6;

/** A game that runs in this page. */
export class LocalGame {
  readonly display = new Display();
  #engine: Engine;
  #progress = new ProgressWriter();
  /** The time that the game has been run up to. */
  #reached: number | undefined;

  constructor(engine: Engine) {
    this.#engine = engine;
    engine.bytes("start", storedProgress(engine.text("title")) ?? "");
    this.display.open(async (name) => engine.bytes("asset", name));
    this.#tell();
  }

  send = (request: PageRequest): void => {
    this.#engine.bytes("request", JSON.stringify(request));
  };

  advance = (now: number): void => {
    // Half a tick behind, so that a 60 Hz display's jitter never gives none and then two.
    const reached = this.#reached ?? now - 1.5 * TICK_MS;
    const owed = Math.floor((now - reached) / TICK_MS);
    this.#reached = reached + owed * TICK_MS;
    for (let tick = 0; tick < Math.min(owed, MOST_CATCHING_UP); tick++) this.#engine.bytes("tick");
    if (owed > 0) this.#tell();
  };

  #tell(): void {
    const told = this.#engine.text("state");
    if (told !== "") {
      const state: GameState = JSON.parse(told);
      this.#progress.follow(state.title, state.storage);
      this.display.state.set(state);
    }
    this.display.takeFrame(this.#engine.bytes("frame"));
  }
}
