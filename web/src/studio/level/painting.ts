// Getting what the tools paint into the game, quickly enough to keep up with the hand.

import { Store } from "../../store";
import type { CellRun } from "../calls";
import { project } from "../project";
import { clipped } from "./cells";
import { type Sheet, sheet } from "./sheet";

/** A game that loads within this is read again as the stroke goes, so that grass and edges follow. */
const QUICK_LOAD_MS = 9;
/** Until a load has been timed, a game with more cells than this is taken to be slow. */
const MANY_CELLS = 30_000;
const SEND_EVERY_MS = { quick: 40, slow: 200 };

/**
 * What has been painted, but is not in the game's picture yet. The canvas draws these itself. The
 * list only grows, until a new one takes its place.
 */
export const sketches = new Store<CellRun[]>([]);

let [lastGame, lastLevel]: unknown[] = [];
sheet.subscribe(() => {
  const [now, game] = [sheet.get(), project.game.get()];
  // While there are errors there is no new picture, so what is still in the files stays sketched.
  const isStale = now && game === lastGame && now.level === lastLevel;
  const isThere = ([column, row, , ink]: CellRun): boolean => now?.inkAt([column, row]) === ink;
  [lastGame, lastLevel] = [game, now?.level];
  if (sketches.get().length > 0) sketches.set(isStale ? sketches.get().filter(isThere) : []);
});

/** The last two, since any one can be held up by something else. */
let loadTimes: number[] = [];

function load(level: number): void {
  const [start, before] = [performance.now(), project.game.get()];
  project.load();
  if (project.game.get() === before) return;
  project.game.get()?.art.level(level);
  loadTimes = [...loadTimes.slice(-1), performance.now() - start];
}

function loadsQuickly(): boolean {
  const levels = project.game.get()?.levels ?? [];
  const cells = levels.reduce((sum, level) => sum + level.columns * level.rows, 0);
  return loadTimes.length > 0 ? Math.min(...loadTimes) < QUICK_LOAD_MS : cells < MANY_CELLS;
}

/** Paints at once, as one step. `from` is the level whose characters they are, if it is another. */
export function paint(on: Sheet, runs: CellRun[], gesture?: number, from?: number): boolean {
  const question = { level: on.level, from: from ?? null, runs: clipped(runs, on.area) };
  if (question.runs.length === 0) return false;
  if (project.edit("paint", question, { gesture, putsOffLoading: true }) === undefined)
    return false;
  if (from === undefined) sketch(on.note(runs));
  load(on.level);
  return true;
}

function sketch(runs: CellRun[]): void {
  const all = sketches.get();
  for (const run of runs) all.push(run);
  sketches.set(all);
}

/** Painting that goes on for a while, and is one step of the history. */
export class Stroke {
  readonly gesture = project.newGesture();
  #level: number;
  #unsent: CellRun[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;
  #isUnloaded = false;
  #isRefused = false;

  constructor(level: number) {
    this.#level = level;
  }

  add(runs: CellRun[]): void {
    const news = this.#isRefused ? [] : (sheet.get()?.note(runs) ?? []);
    if (news.length === 0) return;
    this.#unsent = this.#unsent.concat(news);
    sketch(news);
    if (this.#timer !== undefined) return;
    const isQuick = loadsQuickly();
    this.#timer = setTimeout(() => this.#send(isQuick), SEND_EVERY_MS[isQuick ? "quick" : "slow"]);
  }

  end(): void {
    this.#send(true);
    // What was noted never reached the files.
    if (this.#isRefused) forgetSketches();
  }

  cancel(): void {
    clearTimeout(this.#timer);
    project.cancel(this.gesture);
    forgetSketches();
  }

  #send(loads: boolean): void {
    clearTimeout(this.#timer);
    const question = { level: this.#level, from: null, runs: this.#unsent };
    [this.#timer, this.#unsent] = [undefined, []];
    if (question.runs.length > 0) {
      const options = { gesture: this.gesture, putsOffLoading: true };
      this.#isRefused = project.edit("paint", question, options) === undefined;
      this.#isUnloaded ||= !this.#isRefused;
    }
    if (!loads || !this.#isUnloaded) return;
    this.#isUnloaded = false;
    load(this.#level);
  }
}

function forgetSketches(): void {
  sheet.get()?.forgetNotes();
  sheet.set(sheet.get());
}
