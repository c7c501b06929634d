// Points and boxes, in the level's pixels.

import type { Pair } from "../../game/wire";
import { project } from "../project";
import { currentLevel } from "../selection";

/** Its left, top, width and height. */
export type Area = [number, number, number, number];

export function plus(one: Pair, other: Pair, times = 1): Pair {
  return [one[0] + other[0] * times, one[1] + other[1] * times];
}

export function minus(one: Pair, other: Pair): Pair {
  return plus(one, other, -1);
}

export function distance(one: Pair, other: Pair): number {
  return Math.hypot(...minus(one, other));
}

export function middleOf([left, top, width, height]: Area): Pair {
  return [left + width / 2, top + height / 2];
}

export function centredOn([, , width, height]: Area, [x, y]: Pair): Area {
  return [x - width / 2, y - height / 2, width, height];
}

export function grown([left, top, width, height]: Area, by: number): Area {
  return [left - by, top - by, width + 2 * by, height + 2 * by];
}

export function holds([left, top, width, height]: Area, [x, y]: Pair): boolean {
  return x >= left && x <= left + width && y >= top && y <= top + height;
}

/** Of the current level. */
export function cellSize(): number {
  return project.game.get()?.levels[currentLevel.get()]?.cellSize ?? 16;
}

/** To whole cells, or else to whole pixels. */
export function rounded(length: number, snaps: boolean): number {
  const step = snaps ? cellSize() : 1;
  return Math.round(length / step) * step;
}
