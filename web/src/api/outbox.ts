// Writes leave one at a time and in order, and a click waits here for as long as it must.

import { pause } from "../pause";
import { withStorage } from "../storage";
import { Store } from "../store";
import { act, type Action, type Care, newKey, Refusal, RETRY_MS } from "./client";
import type { Pet } from "./types";

const UNSENT = "broodling.unsent.";
/** Well within the day for which the pound remembers a key. */
const STALE_MS = 12 * 60 * 60 * 1000;

interface Errand {
  pet: number;
  action: Action;
  key: string;
  madeAt: number;
}

/** The writes that have not been answered yet. */
export const waiting = new Store<readonly Errand[]>([]);
/** Why the first of them has not got through, if it has been tried. */
export const obstacle = new Store<string | null>(null);
let last: Promise<unknown> = Promise.resolve();
let unfinished = 0;

addEventListener("beforeunload", (event) => {
  if (waiting.get().some(({ action }) => isCare(action))) event.preventDefault();
});

function isCare(action: Action): action is Care {
  return action !== "visit" && action !== "stay" && action !== "sleep";
}

/** Tries a request once, after those before it. */
export function inTurn<T>(request: () => Promise<T>): Promise<T> {
  unfinished += 1;
  const answer = last.then(request).finally(() => (unfinished -= 1));
  last = answer.catch(() => {});
  return answer;
}

/** Tries a request until it is answered or `stop` comes, so it must do no harm twice. */
export async function insist<T>(
  request: () => Promise<T>,
  onFailure: (cause: string) => void,
  stop?: AbortSignal,
): Promise<T> {
  for (;;) {
    try {
      return await request();
    } catch (error) {
      if (error instanceof Refusal) throw error;
      onFailure((error as Error).message);
      await pause(RETRY_MS);
      stop?.throwIfAborted();
    }
  }
}

/** Does this to a pet exactly once, after the writes before it. */
export function deliver(pet: number, action: Action): Promise<Pet> {
  return run({ pet, action, key: newKey(), madeAt: Date.now() });
}

/** Like `deliver`, for a page that may be gone before its turn comes. */
export function deliverSleep(pet: number): Promise<Pet> {
  if (unfinished > 0) act(pet, "sleep").catch(() => {});
  return deliver(pet, "sleep");
}

function run(errand: Errand): Promise<Pet> {
  const { pet, action, key } = errand;
  if (isCare(action)) withStorage(() => localStorage.setItem(UNSENT + key, JSON.stringify(errand)));
  waiting.set([...waiting.get(), errand]);
  return inTurn(async () => {
    try {
      return await insist(
        () => act(pet, action, key),
        (cause) => obstacle.set(cause),
      );
    } finally {
      withStorage(() => localStorage.removeItem(UNSENT + key));
      obstacle.set(null);
      waiting.set(waiting.get().slice(1));
    }
  });
}

/** Sends the care that closed pages left behind. If one is still open, the key makes it count once. */
export function deliverLeftovers(): void {
  withStorage(() => {
    for (const [name, text] of Object.entries<string>(localStorage)) {
      if (!name.startsWith(UNSENT)) continue;
      localStorage.removeItem(name);
      const errand = JSON.parse(text) as Errand;
      if (Date.now() - errand.madeAt < STALE_MS) run(errand).catch(() => {});
    }
  });
}
