// How Play stands, for its own parts and for other views.

import type { Pair } from "../../game/wire";
import { Store } from "../../store";

/** Whether Play has the keys. Only then does the game run and sound. */
export const isRunning = new Store(false);
/** Whether there is a run to go on with, and not only a level's start. */
export const hasBegun = new Store(false);
/** Whether the author has pressed a key in Play since the page opened. */
export const hasPlayed = new Store(false);
/** What is being watched, if a replay has the place of the keys. */
export const watched = new Store<string | null>(null);
export const isMuted = new Store(false);
/** Where the hero's feet are to start in a level, by its id. */
export const spots = new Store<ReadonlyMap<string, Pair>>(new Map());
/** Whether the next press on the level chooses such a spot. */
export const isPickingSpot = new Store(false);

/** Sets a store only if that changes it, since these are set on every tick. */
export function update<T>(store: Store<T>, value: T): void {
  if (store.get() !== value) store.set(value);
}

export function setSpot(level: string, spot: Pair | undefined): void {
  const all = new Map(spots.get());
  if (spot) all.set(level, spot);
  else all.delete(level);
  spots.set(all);
}
