import type { GameState, PageRequest } from "../game/messages";
import { ProgressStore } from "../game/progress";
import { Display } from "../game/display";
import { localAssets } from "./assets";
import type { Engine } from "./engine";

const TICK_MS = 1000 / 60;
/** After a longer stall the game slows down, rather than run on unseen. */
const MOST_CATCHING_UP = 6;

/** A game that runs in this page. */
export class LocalGame {
  readonly display = new Display();
  #engine: Engine;
  #progress: ProgressStore;
  /** The time that the game has been run up to. */
  #reached: number | undefined;

  constructor(engine: Engine) {
    this.#engine = engine;
    const keptAs = JSON.parse(engine.text("progress_name"));
    this.#progress = new ProgressStore(keptAs, true, (storage) => this.send({ storage }));
    engine.bytes("start", this.#progress.open() ?? "");
    this.#progress.listen();
    // A phone may close a hidden tab without a word.
    document.addEventListener("visibilitychange", this.#storeAll);
    addEventListener("pagehide", this.#storeAll);
    this.display.open(localAssets(engine));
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

  /** No more frames may come, and a clock is otherwise stored only once a second. */
  #storeAll = (): void => {
    this.send("letGo");
    this.#store();
  };

  #store(): void {
    const write = this.#engine.text("store");
    if (write !== "") this.#progress.write(JSON.parse(write));
  }

  #tell(): void {
    this.#store();
    const told = this.#engine.text("state");
    if (told !== "") {
      const state: GameState = JSON.parse(told);
      this.display.state.set(state);
    }
    this.display.takeFrame(this.#engine.bytes("frame"));
  }
}
