// Where the hero is, and where it went in the last run.

import type { Pair } from "../../game/wire";
import type { Played, TrailMark } from "../calls";

/** About two minutes of running. The oldest go first. */
const MOST_MARKS = 6000;
/** In the level's pixels. */
const SHORTEST_STEP = 2;

export type Mark = Omit<TrailMark, "level"> & { level: string };

class Trail {
  /** Each has its level's id. */
  marks: Mark[] = [];
  heroes: { level: string; at: Pair }[] = [];
  /** The last mark of the way, which `marks` lacks until the hero has left it. */
  #start: Mark | undefined;
  #hasMoved = false;

  /** Says whether anything has changed. */
  follow(played: Played, idOf: (level: number) => string): boolean {
    const before = JSON.stringify(this.heroes);
    const { level, marks } = played;
    const isActive = played.hasBegun || played.isReplaying;
    const heroes = level !== null && isActive ? played.heroes : [];
    this.heroes = heroes.map((at) => ({ level: idOf(level!), at }));
    const added = marks.filter((mark) => this.#add({ ...mark, level: idOf(mark.level) }, isActive));
    if (this.marks.length > MOST_MARKS) this.marks.splice(0, MOST_MARKS / 10);
    return added.length > 0 || before !== JSON.stringify(this.heroes);
  }

  /** The last run's trail stays until the hero moves in the next. */
  #add(mark: Mark, isActive: boolean): boolean {
    if (mark.kind === "start" || !isActive) {
      [this.#start, this.#hasMoved] = [{ ...mark, kind: "start" }, false];
      return false;
    }
    const last = this.#hasMoved ? this.marks.at(-1) : this.#start;
    if (mark.kind === "move" && last && distance(last.at, mark.at) < SHORTEST_STEP) return false;
    if (!this.#hasMoved) this.marks = this.#start ? [this.#start] : [];
    this.#hasMoved = true;
    this.marks.push(mark);
    return true;
  }

  /** An edit may have put the hero elsewhere, and no line should lead there. */
  lift(at: Pair | undefined): void {
    const last = this.marks.at(-1);
    if (this.#hasMoved && at && last && distance(last.at, at) > 2 * SHORTEST_STEP) {
      this.marks.push({ kind: "arrival", level: last.level, at });
    }
  }

  shift(level: string, [across, down]: Pair): void {
    for (const mark of new Set([...this.marks, this.#start])) {
      if (mark?.level === level) mark.at = [mark.at[0] + across, mark.at[1] + down];
    }
  }

  clear(): void {
    [this.marks, this.#start, this.#hasMoved] = [[], undefined, false];
  }
}

function distance(one: Pair, other: Pair): number {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}

export const trail = new Trail();
