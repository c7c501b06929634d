// What the hand is in the middle of, whether it holds a pointer or is on the keyboard.

import { Store } from "../../store";
import type { CellRun, Ghost } from "../calls";
import type { Area, Cell } from "./cells";
import { type Drag, type Pointer, pointer, redrawLevel, viewport } from "./overlays";
import { reveal } from "./panning";
import { type Sheet, sheet } from "./sheet";

export interface ToolDrag extends Drag {
  /** The cells as they will be, in the characters of `legend` if that is another level. */
  preview?(): { runs: CellRun[]; legend?: Sheet };
  /** The things that it carries, where they will be. */
  ghosts?(): Ghost[];
  /** What to outline, in place of the selection. */
  area?(): Area | undefined;
  /** For the line under the canvas. */
  hint?(): string;
  flip?(axis: 0 | 1): void;
  /** What it has done so far stays, if the pointer is lost. */
  isKeptIfLost?: boolean;
  /** The view scrolls along with it, even past the level. */
  goesOutside?: boolean;
  /** It goes on with no button held, until a press or Enter ends it. */
  isHanging?: boolean;
}

export const drag = new Store<ToolDrag | null>(null);
/** The cell that the keyboard works on. */
export const cursor = new Store<Cell>([0, 0]);
/** Whether the keyboard has been used on the canvas since the pointer was. */
export const usesKeyboard = new Store(false);

export function moveDrag(to: Pointer): void {
  pointer.set(to);
  drag.get()?.move(to);
  redrawLevel();
}

export function endDrag(at: Pointer): void {
  takeDrag()?.end(at);
}

export function cancelDrag(): void {
  takeDrag()?.cancel();
}

/** For when the pointer, or the level, has gone from under it. */
export function loseDrag(): void {
  const [held, at] = [drag.get(), pointer.get()];
  if (held?.isKeptIfLost && at) endDrag(at);
  else cancelDrag();
}

function takeDrag(): ToolDrag | null {
  const held = drag.get();
  if (held) drag.set(null);
  return held;
}

/** The keyboard's cell, as a pointer in the middle of it. */
export function cursorPointer(on: Sheet, shiftKey = false): Pointer {
  return { at: on.middleOf(cursor.get()), zoom: viewport.get().zoom, shiftKey, altKey: false };
}

export function revealArea({ cellSize: side }: Sheet, { column, row, columns, rows }: Area): void {
  reveal([column * side, row * side], [columns * side, rows * side]);
}

let lastLevel: number | undefined;
sheet.subscribe(() => {
  const on = sheet.get();
  const isAnother = on?.level !== lastLevel;
  lastLevel = on?.level;
  cursor.set(isAnother || !on ? [0, 0] : on.nearest(cursor.get()));
  if (isAnother) loseDrag();
});
