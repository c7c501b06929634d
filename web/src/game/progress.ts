// Copies a game's progress from and to the browser's storage. Only the engine reads what is in it.
// `crates/wire/src/storage.rs` is the other end.

import { withStorage } from "../storage";
import {
  PROGRESS_FORMAT,
  type ProgressName,
  type StorageNews,
  type StorageRefusal,
  type StorageWrite,
} from "./messages";

/** One game's record, which all of its tabs share. */
export class ProgressStore {
  /** The first that holds a record is read. */
  #readKeys: string[];
  #writeKeys: string[];
  #damagedKey: string;
  /** Release 0.1.0 wrote under the title alone too, whatever the game. It is only read. */
  #titleKey: string;
  #tell: (news: StorageNews) => void;
  /** The text that the engine has. */
  #known: string | null = null;
  #listening = new AbortController();

  /** An exported page has an address to itself. Under `serve`, the next game has the same one. */
  constructor(name: ProgressName, hasOwnAddress: boolean, tell: (news: StorageNews) => void) {
    const { title, id, isOwnId } = name;
    const byId = `broodling.progress#${id}`;
    const byAddress = `broodling.progress@${location.pathname} ${title}`;
    this.#titleKey = `broodling.progress.${title}`;
    this.#damagedKey = `broodling.damaged@${location.pathname} ${title}`;
    this.#readKeys = isOwnId ? [byId, byAddress] : [byId, byAddress, this.#titleKey];
    // A stand-in id changes when the game's folder moves, and then the address finds the record.
    this.#writeKeys = isOwnId || !hasOwnAddress ? [byId] : [byId, byAddress];
    this.#tell = tell;
  }

  /** The text to open a play with. A newer release's, under the title, is another page's. */
  open(): string | null {
    const texts = this.#readKeys.map((key) => {
      const text = read(key);
      return key === this.#titleKey && isNewer(text) ? null : text;
    });
    const whole = texts.find((text) => formatOf(text) !== undefined);
    this.#known = whole ?? texts.find((text) => text !== null) ?? null;
    return this.#known;
  }

  /** From now on the engine is told what other tabs store. Call it once the play has opened. */
  listen(): void {
    const { signal } = this.#listening;
    const isDenied = withStorage(() => localStorage.length) === undefined;
    if (isDenied) this.#tell({ wrote: { number: 0, refusal: "denied" } });
    // A frozen tab misses the events of its storage, so it also looks as it comes back.
    for (const kind of ["storage", "pageshow", "focus"]) {
      addEventListener(kind, this.#look, { signal });
    }
    this.#look();
  }

  close(): void {
    this.#listening.abort();
  }

  write({ number, progress, damaged }: StorageWrite): void {
    const refusal = this.#writeOrRefuse(progress, damaged);
    this.#tell({ wrote: { number, refusal } });
  }

  #writeOrRefuse(progress: string | null, damaged: string | null): StorageRefusal | null {
    try {
      if (damaged !== null) this.#setAside(damaged);
      if (progress === null) return null;
      const [main, ...spares] = this.#writeKeys;
      if (isNewer(read(main!))) return "newer";
      localStorage.setItem(main!, progress);
      this.#known = progress;
      for (const key of spares) if (!isNewer(read(key))) write(key, progress);
      return null;
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      return isFull ? "full" : "denied";
    }
  }

  #setAside(damaged: string): void {
    localStorage.setItem(this.#damagedKey, damaged);
    for (const key of this.#readKeys) if (read(key) === damaged) localStorage.removeItem(key);
  }

  #look = (): void => {
    const text = read(this.#writeKeys[0]!);
    if (text === this.#known || formatOf(text) === undefined || text === null) return;
    this.#known = text;
    this.#tell({ found: text });
  };
}

export function read(key: string): string | null {
  return withStorage(() => localStorage.getItem(key)) ?? null;
}

export function write(key: string, text: string): void {
  withStorage(() => localStorage.setItem(key, text));
}

/** `undefined` if it is missing or isn't JSON. */
function formatOf(text: string | null): number | undefined {
  if (text === null) return undefined;
  // A large record is slow to parse, and the engine writes the format first.
  const first = /^\{"format":(\d+),/.exec(text)?.[1];
  if (first !== undefined && text.endsWith("}")) return Number(first);
  try {
    return Object(JSON.parse(text)).format ?? PROGRESS_FORMAT;
  } catch {
    return undefined;
  }
}

function isNewer(text: string | null): boolean {
  return (formatOf(text) ?? PROGRESS_FORMAT) > PROGRESS_FORMAT;
}
