// Writes leave one at a time and in order, and a click waits here for as long as it must.

import { Store } from "../store";
import { Refusal, RETRY_MS } from "./client";

/** The names of the clicks that have not been answered yet. */
export const waiting = new Store<readonly string[]>([]);
let last: Promise<unknown> = Promise.resolve();

addEventListener("beforeunload", (event) => {
  if (waiting.get().length > 0) event.preventDefault();
});

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Tries a write once, after those before it. */
export function inTurn<T>(write: () => Promise<T>): Promise<T> {
  const answer = last.then(write);
  last = answer.catch(() => {});
  return answer;
}

/** Tries a write until it is answered, so it must be one that does no harm twice. */
export function deliver<T>(click: string, write: () => Promise<T>): Promise<T> {
  waiting.set([...waiting.get(), click]);
  return inTurn(() => insist(write).finally(() => waiting.set(waiting.get().slice(1))));
}

async function insist<T>(write: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await write();
    } catch (error) {
      if (error instanceof Refusal) throw error;
      await pause(RETRY_MS);
    }
  }
}
