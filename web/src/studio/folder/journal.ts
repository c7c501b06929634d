// Unwritten edits, kept in the browser in case the tab is killed.

import { createStore, del, get, keys, set } from "idb-keyval";
import type { Unwritten } from "./mirror";

/** A stroke changes a file on every frame, and is noted less often. */
const PAUSE_MS = 80;

const shelf = createStore("broodling-journal", "unwritten");

/** Where a browser denies storage there is no journal, and all else works. */
export class Journal {
  #folder: string;
  #key: string;
  #unwritten: () => Unwritten[];
  #timer?: number;
  #isDue = false;

  constructor(folder: string, unwritten: () => Unwritten[]) {
    this.#folder = folder;
    this.#key = `${folder} ${crypto.randomUUID()}`;
    this.#unwritten = unwritten;
    // The lock is held for as long as this tab lives, which is how others know that it does.
    navigator.locks.request(this.#key, () => new Promise(() => {})).catch(() => {});
  }

  async note(): Promise<void> {
    try {
      const changes = this.#unwritten();
      await (changes.length > 0 ? set(this.#key, changes, shelf) : del(this.#key, shelf));
    } catch (error) {
      console.warn(error);
    }
  }

  /** At once, or after a pause if it has only just been done. */
  noteSoon(): void {
    this.#isDue = this.#timer !== undefined;
    if (this.#isDue) return;
    void this.note();
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      if (this.#isDue) this.noteSoon();
    }, PAUSE_MS);
  }

  /** Hands over what each other tab has left unwritten, as soon as that tab is gone. */
  async inherit(take: (changes: Unwritten[]) => Promise<void>): Promise<void> {
    const inheritFrom = async (key: string) => {
      const changes = await get<Unwritten[]>(key, shelf);
      if (!changes) return;
      await take(changes);
      await set(this.#key, this.#unwritten(), shelf);
      await del(key, shelf);
      await this.note();
    };
    try {
      const all = await keys<string>(shelf);
      const others = all.filter((key) => key.startsWith(this.#folder) && key !== this.#key);
      await Promise.all(others.map((key) => navigator.locks.request(key, () => inheritFrom(key))));
    } catch (error) {
      console.warn(error);
    }
  }
}
