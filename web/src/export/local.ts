import { ProgressKeeper, recall } from "../game/progress";
import { Show } from "../game/show";
import type { Request, State } from "../game/wire";
import type { Player } from "./player";

const TICK_MS = 1000 / 60;
/** After a longer stall the game slows down, rather than run on unseen. */
const MOST_CATCHING_UP = 6;

/** A game that runs in this page. */
export class LocalGame {
  readonly show = new Show();
  #player: Player;
  #keeper = new ProgressKeeper();
  /** The time that the game has been run up to. */
  #reached: number | undefined;

  constructor(player: Player) {
    this.#player = player;
    player.bytes("start", JSON.stringify(recall(player.text("title"))));
    this.show.open(async (name) => player.bytes("asset", name));
    this.#tell();
  }

  send = (request: Request): void => {
    this.#player.bytes("request", JSON.stringify(request));
  };

  advance = (now: number): void => {
    // Half a tick behind, so that a 60 Hz display's jitter never gives none and then two.
    const reached = this.#reached ?? now - 1.5 * TICK_MS;
    const owed = Math.floor((now - reached) / TICK_MS);
    this.#reached = reached + owed * TICK_MS;
    for (let tick = 0; tick < Math.min(owed, MOST_CATCHING_UP); tick++) this.#player.bytes("tick");
    if (owed > 0) this.#tell();
  };

  #tell(): void {
    const told = this.#player.text("state");
    if (told !== "") {
      const state: State = JSON.parse(told);
      this.#keeper.follow(state.title, state.progress);
      this.show.state.set(state);
    }
    this.show.takeFrame(this.#player.bytes("frame"));
  }
}
