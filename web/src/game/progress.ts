// What the browser remembers of each game: `{format, level, keys}`, under the game's title.

const FORMAT = 1;

function read(title: string): { format?: number } {
  try {
    return Object(JSON.parse(localStorage.getItem(`broodling.progress.${title}`) ?? "{}"));
  } catch {
    return {};
  }
}

function isNewer(stored: { format?: number }): boolean {
  return (stored.format ?? FORMAT) > FORMAT;
}

export function recall(title: string): object {
  const stored = read(title);
  return isNewer(stored) ? {} : stored;
}

/** Keeps one game's progress when it changes, so an idle tab never undoes a busy one's. */
export class ProgressKeeper {
  #last: string | undefined;

  follow(title: string, progress: object): void {
    const text = JSON.stringify({ format: FORMAT, ...progress });
    const hasChanged = text !== (this.#last ?? text);
    this.#last = text;
    try {
      if (hasChanged && !isNewer(read(title))) {
        localStorage.setItem(`broodling.progress.${title}`, text);
      }
    } catch {
      // Where storage is forbidden, progress lasts for this visit.
    }
  }
}
