// What the browser remembers of each game: `{format, level, keys}`.

const FORMAT = 1;

/**
 * Games on one site share its storage, and may share a title, so each page has a key of its own.
 * The second is for a page that has none yet, as when a new export gets a new address.
 */
function keysOf(title: string): string[] {
  return [`broodling.progress@${location.pathname} ${title}`, `broodling.progress.${title}`];
}

function read(key: string): { format?: number } | undefined {
  try {
    const text = localStorage.getItem(key);
    return text === null ? undefined : Object(JSON.parse(text));
  } catch {
    return undefined;
  }
}

function isNewer(stored: { format?: number } | undefined): boolean {
  return (stored?.format ?? FORMAT) > FORMAT;
}

export function recall(title: string): object {
  const stored = keysOf(title).map(read).find(Boolean);
  return stored === undefined || isNewer(stored) ? {} : stored;
}

/** Keeps one game's progress when it changes, so an idle tab never undoes a busy one's. */
export class ProgressKeeper {
  #last: string | undefined;

  follow(title: string, progress: object): void {
    const text = JSON.stringify({ format: FORMAT, ...progress });
    const hasChanged = text !== (this.#last ?? text);
    this.#last = text;
    if (!hasChanged) return;
    try {
      for (const key of keysOf(title)) if (!isNewer(read(key))) localStorage.setItem(key, text);
    } catch {
      // Where storage is forbidden, progress lasts for this visit.
    }
  }
}
