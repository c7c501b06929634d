// When a version of the game goes into History.

import { drawLevel } from "../level/picture";
import { notify } from "../notices";
import { project } from "../project";
import { currentLevel } from "../selection";
import type { Content, Folder } from "./folder";
import { INCOMING, type Mirror } from "./mirror";

/** A version is kept once the author has paused for this long, or has not paused for that long. */
const PAUSE_MS = 2000;
const LONGEST_WAIT_MS = 30_000;
const MOST_LABELS = 4;
/** A saved file that is larger than this is not sent back to the folder that it came from. */
const LARGEST_SENT = 1 << 20;
/** In pixels, and in cells. */
const PICTURE = { width: 528, height: 297, columns: 64, rows: 36 };

export class Versions {
  /** Comes when each file is in History as it was found. */
  foundKept: Promise<void> = Promise.resolve();
  /** Comes when all that has been asked for is. */
  allKept: Promise<void> = Promise.resolve();
  #folder: Folder;
  #mirror: Mirror;
  /** What the steps since the last version are called. */
  #labels = new Set<string>();
  #timer?: number;
  #dueBy = Infinity;
  #hasComplained = false;

  constructor(folder: Folder, mirror: Mirror) {
    this.#folder = folder;
    this.#mirror = mirror;
  }

  /** Once the game is open. */
  start(): void {
    this.keepFound("Opened in the studio");
    project.changed.subscribe(() => {
      this.#labels.add((!project.wasUndone && project.steps.get().undo) || "Undo or redo");
      this.#dueBy = Math.min(this.#dueBy, performance.now() + LONGEST_WAIT_MS);
      clearTimeout(this.#timer);
      const wait = Math.min(PAUSE_MS, this.#dueBy - performance.now());
      this.#timer = setTimeout(() => this.keepEdits(), wait);
    });
    this.#mirror.crossed.subscribe(() => this.#keepCrossed());
  }

  /** Keeps files that have just been fetched, before the studio writes any of them. */
  keepFound(label: string): void {
    this.#keep(label, true);
    this.foundKept = this.allKept;
  }

  /** Whether this tab has edited the game since the last version. */
  hasOwnEdits(): boolean {
    return [...this.#labels].some((label) => label !== INCOMING);
  }

  /** Keeps the game as it stands, if it has been edited since the last version. */
  keepEdits(): void {
    const labels = [...this.#labels];
    const more = labels.length > MOST_LABELS ? ", and more" : "";
    if (labels.length > 0) this.#keep(labels.slice(0, MOST_LABELS).join(", ") + more, false);
  }

  /** Keeps both sides of a crossing, if there is one. */
  #keepCrossed(): void {
    const theirs = this.#mirror.crossed.get();
    if (theirs.size === 0) return;
    this.#keep("The other version, from outside this tab", true, theirs);
    this.#keep("Your version, when two changes crossed", true);
  }

  #keep(label: string, isLandmark: boolean, others?: ReadonlyMap<string, Content>): void {
    clearTimeout(this.#timer);
    this.#labels.clear();
    this.#dueBy = Infinity;
    const unwritten = new Set(this.#mirror.unwritten().map(({ path }) => path));
    const files = new Map<string, Content>();
    for (const [path, bytes] of [...project.files, ...(others ?? [])]) {
      const isText = /\.json5?$/i.test(path);
      if (!bytes) files.delete(path);
      else
        files.set(
          path,
          bytes.length > LARGEST_SENT && !isText && !unwritten.has(path) ? null : bytes,
        );
    }
    if (files.size === 0) return;
    const isGood = !others && project.status.get().isGood;
    const picture = isGood ? pictureOfLevel().catch(() => null) : null;
    const send = async () => this.#folder.keep({ label, isGood, isLandmark }, files, await picture);
    this.allKept = this.allKept.then(send).catch((error: Error & { advice?: string }) => {
      // With advice it is the whole folder that is out of reach, and the author hears of that anyway.
      if (this.#hasComplained || error.advice) return;
      this.#hasComplained = true;
      notify(error.message, "error");
    });
  }
}

/** The current level as a PNG, or the bottom left of a large one. It is drawn before this returns. */
async function pictureOfLevel(): Promise<Content> {
  const level = project.game.get()?.levels[currentLevel.get()];
  if (!level) return null;
  const width = Math.min(level.columns, PICTURE.columns) * level.cellSize;
  const height = Math.min(level.rows, PICTURE.rows) * level.cellSize;
  const scale = Math.min(PICTURE.width / width, PICTURE.height / height);
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [Math.ceil(width * scale), Math.ceil(height * scale)];
  const top = level.rows * level.cellSize - height;
  drawLevel(canvas.getContext("2d")!, currentLevel.get(), [0, top], [width, height]);
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  return png && new Uint8Array(await png.arrayBuffer());
}
