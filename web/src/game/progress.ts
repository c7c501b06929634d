// Copies a game's progress from and to the browser's storage. Only the engine reads what is in it.

import { PROGRESS_FORMAT, type StorageWrites } from "./messages";

/**
 * Games on one site share its storage, and may share a title, so each page has a key of its own.
 * The second is for a page that has none yet, as when a new export gets a new address.
 */
function keysOf(title: string): [own: string, shared: string] {
  return [`broodling.progress@${location.pathname} ${title}`, `broodling.progress.${title}`];
}

export function read(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

export function write(key: string, text: string): void {
  try {
    localStorage.setItem(key, text);
  } catch {
    // Where storage is forbidden, progress lasts for this visit.
  }
}

/** `undefined` if it is missing or isn't JSON. */
function formatOf(text: string | null): number | undefined {
  try {
    return text === null ? undefined : (Object(JSON.parse(text)).format ?? PROGRESS_FORMAT);
  } catch {
    return undefined;
  }
}

function isNewer(text: string | null): boolean {
  return (formatOf(text) ?? PROGRESS_FORMAT) > PROGRESS_FORMAT;
}

/** The text of a game's progress. A newer release's, under the shared key, is another page's. */
export function storedProgress(title: string): string | null {
  const [ownKey, sharedKey] = keysOf(title);
  const [own, shared] = [read(ownKey), read(sharedKey)];
  const texts = isNewer(shared) ? [own] : [own, shared];
  return texts.find((text) => formatOf(text) !== undefined) ?? own ?? texts[1] ?? null;
}

/** Writes one play's progress when it changes, so an idle tab never undoes a busy one's. */
export class ProgressWriter {
  #last: StorageWrites | undefined;

  follow(title: string, writes: StorageWrites): void {
    const { progress, damaged } = writes;
    if (damaged !== null && damaged !== this.#last?.damaged) {
      write(`broodling.damaged@${location.pathname} ${title}`, damaged);
    }
    if (progress !== null && this.#last && progress !== this.#last.progress) {
      for (const key of keysOf(title)) if (!isNewer(read(key))) write(key, progress);
    }
    this.#last = writes;
  }
}
