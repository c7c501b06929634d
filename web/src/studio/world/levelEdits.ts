// The edits of the list of levels, each of which leaves the right level selected.

import type { RoomSide } from "../calls";
import { focusLevel } from "../level/focus";
import { project } from "../project";
import { currentLevel, openLevel, view } from "../selection";

export const SIDES: { side: RoomSide; key: string; words: string; way: [number, number] }[] = [
  { side: "left", key: "ArrowLeft", words: "To the left", way: [-1, 0] },
  { side: "right", key: "ArrowRight", words: "To the right", way: [1, 0] },
  { side: "top", key: "ArrowUp", words: "Above", way: [0, -1] },
  { side: "bottom", key: "ArrowDown", words: "Below", way: [0, 1] },
];

function show(place: number | undefined): void {
  if (place !== undefined) openLevel(place);
}

/** It comes last, and looks like the current one. */
export function addLevel(): void {
  show(project.edit("addLevel", currentLevel.get()));
}

export function addRoom(side: RoomSide): void {
  show(project.edit("addRoom", { level: currentLevel.get(), side }));
}

export function copyLevel(): void {
  show(project.edit("copyLevel", currentLevel.get()));
}

export function moveLevel(from: number, to: number): void {
  const isThere = project.game.get()?.levels[to] && to !== from;
  if (isThere && project.edit("moveLevel", { from, to }) !== undefined) openLevel(to);
}

/** Shows a level in the Level view, ready to paint on. */
export function editLevel(place: number): void {
  openLevel(place);
  view.set("Level");
  requestAnimationFrame(focusLevel);
}
