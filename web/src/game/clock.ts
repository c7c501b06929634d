const TICK_MS = 1000 / 60;
/** After a longer stall the game slows down, rather than run on unseen. */
const MOST_CATCHING_UP = 6;

/** Turns the screen's refreshes into 60 ticks a second, for a game that runs in the page. */
export class Clock {
  /** The time that the game has been run up to. */
  #reached: number | undefined;

  ticksOwed(now: number): number {
    // Half a tick behind, so that a 60 Hz display's jitter never gives none and then two.
    const reached = this.#reached ?? now - 1.5 * TICK_MS;
    const owed = Math.floor((now - reached) / TICK_MS);
    this.#reached = reached + owed * TICK_MS;
    return Math.min(owed, MOST_CATCHING_UP);
  }
}
