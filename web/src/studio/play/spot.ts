// Choosing the spot that a level is started from.

import type { Pair } from "../../game/wire";
import { focusLevel } from "../level/focus";
import { type Overlay, pointer } from "../level/overlays";
import { project } from "../project";
import { currentLevel, view } from "../selection";
import { takeKeys } from "./focus";
import { player } from "./player";
import { isPickingSpot, setSpot } from "./state";

/** The middle of the bottom of the cell that a point is in, if that is in the level. */
export function spotAt([x, y]: Pair): Pair | undefined {
  const level = project.game.get()?.levels[currentLevel.get()];
  if (!level) return undefined;
  const [column, row] = [Math.floor(x / level.cellSize), Math.floor(y / level.cellSize)];
  const isInside = column >= 0 && column < level.columns && row >= 0 && row < level.rows;
  return isInside ? [(column + 0.5) * level.cellSize, (row + 1) * level.cellSize] : undefined;
}

export function currentLevelId(): string {
  return project.game.get()?.levels[currentLevel.get()]?.id ?? "";
}

function startAt(at: Pair | undefined): boolean {
  const spot = at && spotAt(at);
  if (!spot) return false;
  isPickingSpot.set(false);
  setSpot(currentLevelId(), spot);
  player.open("level");
  takeKeys();
  return true;
}

export function pickSpot(): void {
  if (view.get() === "World") view.set("Level");
  isPickingSpot.set(true);
  requestAnimationFrame(focusLevel);
}

/** At the pointer or the keyboard's cursor. With neither on the level, the author is asked where. */
export function startAtPointer(): void {
  if (view.get() === "World" || !startAt(pointer.get()?.at)) pickSpot();
}

export function clearSpot(): void {
  setSpot(currentLevelId(), undefined);
  player.open("level");
}

/** While a spot is being picked, it takes every press and every key that would change the level. */
export const SPOT_PICKER: Overlay = {
  order: 100,
  cursor: () => "crosshair",
  grab: (_, button) => ({
    move: () => {},
    end: ({ at }) => void ((button === "main" && startAt(at)) || isPickingSpot.set(false)),
    cancel: () => isPickingSpot.set(false),
  }),
  key: ({ key, ctrlKey, metaKey, altKey }) => {
    if (ctrlKey || metaKey || altKey) return false;
    if (key === "Enter") startAt(pointer.get()?.at);
    if (key === "Escape") isPickingSpot.set(false);
    return /^(Enter|Escape|Delete|Backspace|\S)$/u.test(key);
  },
};
