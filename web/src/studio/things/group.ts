// The things that are placed by `locations`, and go along with the cells that they are in.

import type { Pair } from "../../game/wire";
import type { CellRun, Passenger } from "../calls";
import { type Area, clipped } from "../level/cells";
import { paint } from "../level/painting";
import type { Sheet } from "../level/sheet";
import { project } from "../project";
import type { Area as Box } from "./geometry";

export interface GroupEdit {
  name: "moveGroup" | "removeGroup" | "pasteGroup";
  /** Where they are to be, in the level's pixels. */
  things: Passenger[];
}

/** Their boxes are counted from the area's top left corner. */
export function thingsIn(on: Sheet, { column, row, columns, rows }: Area): Passenger[] {
  const area = [column, row, columns, rows].map((cells) => cells * on.cellSize) as Box;
  const things = project.ask("thingsIn", { level: on.level, area }) ?? [];
  return things.map((thing) => shifted(thing, [-area[0], -area[1]]));
}

export function shifted(thing: Passenger, [right, down]: Pair): Passenger {
  const moved = ([x, y, width, height]: Box): Box => [x + right, y + down, width, height];
  const { area, picture } = thing;
  return {
    ...thing,
    area: moved(area),
    picture: picture && { ...picture, area: moved(picture.area) },
  };
}

/** As far from the end of `length` as it was from the start. */
export function mirrored(thing: Passenger, axis: 0 | 1, length: number): Passenger {
  const by = length - 2 * thing.area[axis] - thing.area[axis + 2]!;
  return shifted(thing, axis === 0 ? [by, 0] : [0, by]);
}

/** A sprite's number holds only in the version of the game's art that it was taken from. */
export function withoutPictures(things: Passenger[]): Passenger[] {
  return things.map((thing) => ({ ...thing, picture: null }));
}

/** Paints cells and changes things, as one step. If either is refused, neither is done. */
export function paintWith(on: Sheet, runs: CellRun[], edit: GroupEdit, from?: number): boolean {
  if (edit.things.length === 0) return paint(on, runs, undefined, from);
  const gesture = project.newGesture();
  const group = { level: on.level, members: edit.things };
  if (project.edit(edit.name, group, { gesture, putsOffLoading: true }) === undefined) return false;
  // A paste that has only things in it paints nothing.
  if (clipped(runs, on.area).length === 0) project.load();
  else if (!paint(on, runs, gesture, from)) {
    project.cancel(gesture);
    return false;
  }
  return true;
}
