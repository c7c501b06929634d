// The things' layer on the level's canvas.

import type { Pair } from "../../game/wire";
import { cursorPointer } from "../level/drags";
import { selectedArea } from "../level/marquee";
import type { Overlay, Pointer } from "../level/overlays";
import { sheet } from "../level/sheet";
import { tool } from "../selection";
import { nudge, remove } from "./actions";
import { activeHandle, chooseNothing, chosen, snapping, snaps } from "./chosen";
import { arrivalAt, finishLeading, leading, stopLeading } from "./doors";
import { erase, grab, place } from "./drags";
import { drawThings } from "./drawing";
import { additionAt, handleUnder, thingAt, thingUnder } from "./pointing";

const WAYS: Record<string, Pair> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export const thingsOverlay: Overlay = {
  order: 20,
  grab,
  cursor,
  key,
  draw: drawThings,
};

function cursor(over: Pointer): string | undefined {
  if (leading.get()) return "crosshair";
  if (additionAt(over)) return "copy";
  const handle = handleUnder(over)?.[1];
  const thing = handle ? undefined : thingUnder(over);
  if (!thing) return handle?.cursor;
  return tool.get() === "select" && thing.id.in !== "map" ? "move" : "pointer";
}

function key(event: KeyboardEvent): boolean {
  const on = sheet.get();
  if (!on || event.ctrlKey || event.metaKey) return false;
  const [led, at] = [leading.get(), cursorPointer(on)];
  if (led) {
    if (event.key === "Escape") stopLeading();
    if (event.key === "Enter") finishLeading(arrivalAt(at.at, snaps(event), led.thing).arrival);
    // Nothing is painted or erased in the meantime.
    return (
      /^(Escape|Enter|Delete|Backspace)$/.test(event.key) || (isTyped(event) && event.key !== " ")
    );
  }
  if (chosen.get() && tool.get() === "select" && keyOnThing(event)) return true;
  if (event.key === "Enter" && !event.shiftKey && !event.altKey && place(at)) return true;
  const isErasing =
    isDelete(event) ||
    (event.key === "Enter" && (event.shiftKey || tool.get() === "eraser") && !event.altKey);
  const located = isErasing && !selectedArea() && thingAt(at, true);
  if (located) erase(located);
  return !!located;
}

function keyOnThing(event: KeyboardEvent): boolean {
  const way = WAYS[event.key];
  if (way) nudge(way, snapping.get() && !event.shiftKey && !event.altKey, event.repeat);
  else if (isDelete(event)) remove();
  else if (event.key !== "Escape") return false;
  else if (activeHandle.get()) activeHandle.set(null);
  else chooseNothing();
  return true;
}

function isDelete(event: KeyboardEvent): boolean {
  return event.key === "Delete" || event.key === "Backspace";
}

function isTyped(event: KeyboardEvent): boolean {
  return !event.altKey && !/^[A-Z][A-Za-z\d]+$/.test(event.key);
}
