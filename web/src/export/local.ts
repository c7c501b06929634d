import type { GameState, PageRequest } from "../game/messages";
import { ProgressStore } from "../game/progress";
import { Display } from "../game/display";
import { Clock } from "../game/clock";
import { localAssets } from "../game/localAssets";
import type { Engine } from "./engine";

/** A game that runs in this page. */
export class LocalGame {
  readonly display = new Display();
  #engine: Engine;
  #progress: ProgressStore;
  #clock = new Clock();

  constructor(engine: Engine) {
    this.#engine = engine;
    const keptAs = JSON.parse(engine.text("progress_name"));
    this.#progress = new ProgressStore(keptAs, true, (storage) => this.send({ storage }));
    engine.bytes("start", this.#progress.open() ?? "");
    this.#progress.listen();
    // A phone may close a hidden tab without a word.
    document.addEventListener("visibilitychange", this.#storeAll);
    addEventListener("pagehide", this.#storeAll);
    this.display.open(
      localAssets(
        (name) => engine.bytes("asset", name),
        (name) => engine.bytes("sound_piece", name),
      ),
    );
    this.#tell();
  }

  send = (request: PageRequest): void => {
    this.#engine.bytes("request", JSON.stringify(request));
  };

  advance = (now: number): void => {
    const owed = this.#clock.ticksOwed(now);
    for (let tick = 0; tick < owed; tick++) this.#engine.bytes("tick");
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
