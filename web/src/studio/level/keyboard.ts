// The keys that work while the canvas has the focus.

import type { Command } from "../commands";
import { notify } from "../notices";
import { tool } from "../selection";
import { type Cell, type Ink, areaBetween, line, rectangle } from "./cells";
import {
  cancelDrag,
  cursor,
  cursorPointer,
  drag,
  endDrag,
  moveDrag,
  revealArea,
  usesKeyboard,
} from "./drags";
import { resize } from "./edges";
import { deselect, eraseArea, ownArea, select, selectedArea, startMove } from "./marquee";
import { overlays, pointer, viewport } from "./overlays";
import { paint } from "./painting";
import { keepViewport } from "./panning";
import { type Sheet, sheet } from "./sheet";
import { press } from "./tools";

const ARROWS: Record<string, Cell> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const MODIFIERS = ["Shift", "Control", "Alt", "AltGraph", "Meta", "CapsLock"];
/** How far Mod and an arrow move the cursor, in cells. */
const LEAP = 8;

const listed = (label: string, ...keys: string[]): Command => ({
  label,
  group: "On the canvas",
  keys,
});

export const CANVAS_KEYS: Command[] = [
  listed("Move the cursor, and type a legend character to paint it there", ...Object.keys(ARROWS)),
  listed(`Move the cursor by ${LEAP} cells`, "Mod+Arrows"),
  listed(
    "Go to either end of the row, or up or down a screen",
    "Home",
    "End",
    "PageUp",
    "PageDown",
  ),
  listed("Use the tool at the cursor; again to end a line, a rectangle or a move", "Enter"),
  listed("Erase the cell, or the selected cells", "Delete", "Backspace"),
  listed("Select cells", "Shift+Arrows"),
  listed("Move the right or the bottom edge", "Mod+Shift+Arrows"),
  listed("Cancel a drag, or select nothing", "Escape"),
  listed("Erase in the shape of the tool", "Right button", "Shift+Enter"),
  listed("Draw a straight line, or a square", "Shift+Drag"),
  listed("Pick up what is in a cell", "Alt+Click"),
  listed("Pan", "Space+Drag", "Middle button"),
];

/** Space pans while it is held, so it paints only once it is let go without having done that. */
export const space = { isHeld: false, paints: false };

export function watchKeyboard(canvas: HTMLCanvasElement, signal: AbortSignal): void {
  const onKey = (event: KeyboardEvent): void => {
    const on = sheet.get();
    if (on && !event.isComposing && takeKey(on, event)) event.preventDefault();
  };
  const onSpace = (event: KeyboardEvent): void => {
    if (event.code !== "Space") return;
    space.isHeld = event.type === "keydown";
    if (!space.isHeld) typeWaitingSpace();
  };
  const onFocus = (): void => {
    const on = sheet.get();
    // The cursor is not brought into sight yet, since that would scroll away from the hero.
    if (!on || !canvas.matches(":focus-visible")) return;
    usesKeyboard.set(true);
    if (!pointer.get()) pointer.set(cursorPointer(on));
  };
  const onBlur = (): void => {
    space.paints = false;
    if (usesKeyboard.get()) pointer.set(null);
    usesKeyboard.set(false);
  };
  canvas.addEventListener("keydown", onKey, { signal });
  canvas.addEventListener("focus", onFocus, { signal });
  canvas.addEventListener("blur", onBlur, { signal });
  addEventListener("keydown", onSpace, { signal, capture: true });
  addEventListener("keyup", onSpace, { signal, capture: true });
  addEventListener("blur", () => (space.isHeld = false), { signal });
}

/** Returns whether the key was the canvas's. */
function takeKey(on: Sheet, event: KeyboardEvent): boolean {
  const { key, shiftKey } = event;
  const isMod = event.ctrlKey || event.metaKey;
  const isPlain = (!isMod && !event.altKey) || event.getModifierState("AltGraph");
  const held = drag.get();
  if (MODIFIERS.includes(key)) return false;
  if (key !== " ") typeWaitingSpace();
  if (held && (key === "Escape" || (isMod && /^[zy]$/i.test(key)))) {
    cancelDrag();
    return true;
  }
  // Another edit in the middle of a stroke would cut it in two.
  if (held && !held.isHanging) return isPlain || isMod;
  if (!held && overlays.get().findLast((overlay) => overlay.key?.(event))) return true;
  if (event.altKey && !isPlain) return false;
  if (key in ARROWS && isMod && shiftKey) {
    if (!held) resize({ right: ARROWS[key]![0], bottom: ARROWS[key]![1] });
    return true;
  }
  const goal = goalOf(on, key, isMod);
  if (goal) moveCursor(on, goal, shiftKey);
  else if (!isPlain) return false;
  else if (key === "Enter") applyTool(on, shiftKey);
  else if (key === "Escape") deselect();
  else if (held) return key === " ";
  else if (key === "Delete" || key === "Backspace") erase(on);
  else if (key === " ") space.paints ||= !event.repeat && (usesKeyboard.get() || !pointer.get());
  // The other keys have names, such as Tab and F1.
  else if (/^[A-Z][A-Za-z\d]/.test(key)) return false;
  else type(on, key);
  return true;
}

function goalOf(on: Sheet, key: string, leaps: boolean): Cell | undefined {
  const [[column, row], { columns, rows }, { size, zoom }] = [
    cursor.get(),
    on.area,
    viewport.get(),
  ];
  const page = Math.max(Math.floor(size[1] / zoom / on.cellSize) - 1, 1);
  const [step, far] = [ARROWS[key], leaps ? LEAP : 1];
  const others: Record<string, Cell> = {
    Home: [0, leaps ? 0 : row],
    End: [columns - 1, leaps ? rows - 1 : row],
    PageUp: [column, row - page],
    PageDown: [column, row + page],
  };
  return step ? [column + step[0] * far, row + step[1] * far] : others[key];
}

function moveCursor(on: Sheet, goal: Cell, selects: boolean): void {
  const from = cursor.get();
  cursor.set(on.nearest(goal));
  if (selects && !drag.get()) select(areaBetween(oppositeCorner(from), cursor.get()));
  else if (!drag.get()) deselect();
  showCursor(on, selects);
}

/** The corner of the selection that stays put while Shift and the arrows move the other. */
function oppositeCorner([column, row]: Cell): Cell {
  const area = ownArea();
  if (!area) return [column, row];
  const opposite = (at: number, start: number, length: number): number =>
    at === start ? start + length - 1 : start;
  return [opposite(column, area.column, area.columns), opposite(row, area.row, area.rows)];
}

function showCursor(on: Sheet, shiftKey = false): void {
  usesKeyboard.set(true);
  moveDrag(cursorPointer(on, shiftKey));
  revealArea(on, areaBetween(cursor.get(), cursor.get()));
}

/** A tool with two ends takes Enter at each. */
function applyTool(on: Sheet, shiftKey: boolean): void {
  if (drag.get()) return endDrag({ ...(pointer.get() ?? cursorPointer(on)), shiftKey });
  showCursor(on);
  keepViewport();
  const at = cursorPointer(on);
  const moving = startMove(on, cursor.get());
  const started = moving ?? press(on, at, shiftKey);
  const hasTwoEnds = moving || ["line", "rectangle", "select"].includes(tool.get());
  if (started && hasTwoEnds) drag.set({ ...started, isHanging: true });
  else started?.end(at);
}

function erase(on: Sheet): void {
  if (on.whyLocked) return notify(on.whyLocked);
  if (!selectedArea()) showCursor(on);
  eraseArea(selectedArea() ?? areaBetween(cursor.get(), cursor.get()));
}

function typeWaitingSpace(): void {
  const [on, paints] = [sheet.get(), space.paints];
  space.paints = false;
  if (on && paints) type(on, " ");
}

/** It fills the selected cells, if there are any. */
function type(on: Sheet, key: string): void {
  if (on.whyLocked) return notify(on.whyLocked);
  const ink: Ink | undefined = on.stampOf(key.normalize())?.symbol;
  if (ink === undefined) return notify(`This level's legend has no ${JSON.stringify(key)}.`);
  const area = ownArea();
  if (!area) showCursor(on);
  keepViewport();
  paint(on, area ? rectangle(area, ink) : line(cursor.get(), cursor.get(), ink));
}
