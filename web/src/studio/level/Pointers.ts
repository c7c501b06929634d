// The mouse, a pen and fingers on the canvas.

import type { Pair } from "../../game/wire";
import { tool } from "../selection";
import { contains } from "./cells";
import {
  type ToolDrag,
  cancelDrag,
  cursor,
  drag,
  endDrag,
  loseDrag,
  moveDrag,
  usesKeyboard,
} from "./drags";
import { edgeCursor, edgesAt, startResize } from "./edges";
import { space } from "./keyboard";
import { ownArea, startMove } from "./marquee";
import { type Pointer, overlays, pointer, viewport } from "./overlays";
import { keepViewport, panBy, zoomTo } from "./panning";
import { type Sheet, sheet } from "./sheet";
import { press } from "./tools";
import { takeWheel } from "./wheel";

const BUTTON = { main: 0, middle: 1, other: 2, penEraser: 5 };
/** A drag this near to the canvas's edge scrolls, by so many pixels a second for each pixel further. */
const SCROLL = { reach: 8, speed: 14, mostDepth: 70 };

export class Pointers {
  #canvas: HTMLCanvasElement;
  /** Those that are down, and where each was last, in the page's pixels from the canvas's corner. */
  #down = new Map<number, Pair>();
  #doing: "tool" | "pan" | undefined;
  #kind = "";
  /** Where the pointer was last seen, while it is over the canvas or dragging. */
  #last: Pair | undefined;
  #pressedAt: Pair = [0, 0];
  #keys = { shiftKey: false, altKey: false };

  constructor(canvas: HTMLCanvasElement, signal: AbortSignal) {
    this.#canvas = canvas;
    const given = { signal, passive: false };
    canvas.addEventListener("pointerdown", (event) => this.#press(event), given);
    canvas.addEventListener("pointermove", (event) => this.#move(event), given);
    canvas.addEventListener("pointerup", (event) => this.#release(event, false), given);
    canvas.addEventListener("pointercancel", (event) => this.#release(event, true), given);
    canvas.addEventListener("lostpointercapture", (event) => this.#release(event, true), given);
    canvas.addEventListener("pointerleave", () => this.#leave(), given);
    canvas.addEventListener("contextmenu", (event) => event.preventDefault(), given);
    // The middle button would scroll the page, or on Linux paste.
    for (const type of ["mousedown", "mouseup"] as const)
      canvas.addEventListener(type, (event) => event.preventDefault(), given);
    const onWheel = (event: WheelEvent): void => {
      takeWheel(event, this.#place(event));
      this.#aim(this.#place(event));
    };
    canvas.addEventListener("wheel", onWheel, given);
    for (const type of ["keydown", "keyup"] as const)
      addEventListener(type, (event) => this.#key(event), given);
    addEventListener("blur", () => this.#dropAll(), given);
    signal.addEventListener("abort", () => this.#dropAll());
  }

  #place({ clientX, clientY }: MouseEvent, box = this.#canvas.getBoundingClientRect()): Pair {
    return [clientX - box.left, clientY - box.top];
  }

  #pointerAt([x, y]: Pair): Pointer {
    const { corner, zoom } = viewport.get();
    return { at: [corner[0] + x / zoom, corner[1] + y / zoom], zoom, ...this.#keys };
  }

  #aim(place: Pair): void {
    this.#last = place;
    if (usesKeyboard.get()) usesKeyboard.set(false);
    moveDrag(this.#pointerAt(place));
    this.#showCursor();
  }

  #press(event: PointerEvent): void {
    const [on, place] = [sheet.get(), this.#place(event)];
    const isSecondFinger = event.pointerType === "touch" && this.#kind === "touch";
    // The hand that holds a pen may rest on the screen.
    if (!on || (this.#doing && !isSecondFinger) || !Object.values(BUTTON).includes(event.button))
      return;
    this.#down.set(event.pointerId, place);
    this.#canvas.setPointerCapture(event.pointerId);
    [this.#kind, this.#pressedAt, space.paints] = [event.pointerType, place, false];
    this.#keys = { shiftKey: event.shiftKey, altKey: event.altKey };
    if (this.#doing === "tool") cancelDrag();
    this.#canvas.focus({ preventScroll: true });
    this.#aim(place);
    keepViewport();
    const isHand =
      tool.get() === "hand" && !drag.get() && !edgeCursor(edgesAt(on, this.#pointerAt(place)));
    this.#doing =
      this.#doing || space.isHeld || isHand || event.button === BUTTON.middle ? "pan" : "tool";
    // On a Mac, a click with Ctrl is the other button.
    const isOther = event.button !== BUTTON.main || event.ctrlKey;
    if (this.#doing === "tool") this.#startDrag(sheet.get() ?? on, this.#pointerAt(place), isOther);
    this.#showCursor();
  }

  #startDrag(on: Sheet, at: Pointer, isOther: boolean): void {
    if (on.has(on.cellAt(at.at))) cursor.set(on.cellAt(at.at));
    // What floats is put down when the press ends, so that a finger can drag it into place.
    if (!drag.get()) drag.set(grab(on, at, isOther) ?? null);
    else if (isOther) cancelDrag();
    requestAnimationFrame((time) => this.#scrollAtEdge(time, time));
  }

  #move(event: PointerEvent): void {
    const box = this.#canvas.getBoundingClientRect();
    const [place, before] = [this.#place(event, box), this.#down.get(event.pointerId)];
    if (this.#doing && !before) return;
    this.#keys = { shiftKey: event.shiftKey, altKey: event.altKey };
    if (before) this.#down.set(event.pointerId, place);
    if (before && this.#doing === "pan") this.#pan(event.pointerId, before, place);
    // A quick curve is drawn through every point that the device gave, not one for each frame.
    else if (drag.get()?.isKeptIfLost) {
      for (const point of event.getCoalescedEvents?.().slice(0, -1) ?? [])
        drag.get()?.move(this.#pointerAt(this.#place(point, box)));
    }
    // A page that changes under a resting mouse sends a move too, which must not end the keyboard's turn.
    if (place[0] !== this.#last?.[0] || place[1] !== this.#last[1]) this.#aim(place);
  }

  #pan(id: number, from: Pair, to: Pair): void {
    const other = [...this.#down].find(([its]) => its !== id)?.[1];
    const share = other ? 0.5 : 1;
    panBy([(from[0] - to[0]) * share, (from[1] - to[1]) * share]);
    if (!other) return;
    const spread = ([x, y]: Pair): number => Math.max(Math.hypot(x - other[0], y - other[1]), 1);
    const middle: Pair = [(to[0] + other[0]) / 2, (to[1] + other[1]) / 2];
    zoomTo((viewport.get().zoom * spread(to)) / spread(from), middle);
  }

  #release(event: PointerEvent, isLost: boolean): void {
    if (!this.#down.delete(event.pointerId) || this.#down.size > 0) return;
    const wasTool = this.#doing === "tool";
    this.#doing = undefined;
    if (wasTool && isLost) loseDrag();
    else if (wasTool) {
      this.#aim(this.#place(event));
      const [on, at] = [sheet.get(), this.#pointerAt(this.#place(event))];
      if (on && drag.get()?.area?.()) cursor.set(on.nearest(on.cellAt(at.at)));
      endDrag(at);
    }
    this.#showCursor();
  }

  #dropAll(): void {
    if (this.#doing === "tool") loseDrag();
    this.#doing = undefined;
    this.#down.clear();
  }

  #leave(): void {
    if (this.#doing) return;
    this.#last = undefined;
    if (!usesKeyboard.get()) pointer.set(null);
  }

  /** Shift and Alt change what a drag does, even while the pointer rests. */
  #key({ key, shiftKey, altKey }: KeyboardEvent): void {
    this.#keys = { shiftKey, altKey };
    if (this.#last && !usesKeyboard.get() && ["Shift", "Alt"].includes(key)) this.#aim(this.#last);
    else if (this.#last) this.#showCursor();
  }

  #scrollAtEdge(before: number, time: number): void {
    const [place, { size }] = [this.#last, viewport.get()];
    if (this.#doing !== "tool" || !drag.get() || !place) return;
    const step = (axis: 0 | 1): number => {
      const [under, over] = [SCROLL.reach - place[axis], place[axis] - size[axis] + SCROLL.reach];
      const depth =
        under > 0
          ? -Math.min(under, SCROLL.mostDepth)
          : Math.min(Math.max(over, 0), SCROLL.mostDepth);
      return mayScroll(axis, depth)
        ? (depth * SCROLL.speed * Math.min(time - before, 50)) / 1000
        : 0;
    };
    // A press that is near the edge and stays there is only a click.
    const hasMoved =
      Math.hypot(place[0] - this.#pressedAt[0], place[1] - this.#pressedAt[1]) > SCROLL.reach;
    if (hasMoved && (step(0) !== 0 || step(1) !== 0)) {
      panBy([step(0), step(1)]);
      this.#aim(place);
    }
    requestAnimationFrame((next) => this.#scrollAtEdge(time, next));
  }

  #showCursor(): void {
    const [on, at] = [sheet.get(), pointer.get()];
    if (this.#doing === "tool" || !on || !at) return;
    const shape = this.#doing === "pan" ? "grabbing" : space.isHeld ? "grab" : cursorAt(on, at);
    this.#canvas.style.cursor = shape;
  }
}

/** Scrolling stops once the level's edge is in sight, unless that edge is what is being dragged. */
function mayScroll(axis: 0 | 1, way: number): boolean {
  const [on, { corner, size, zoom }] = [sheet.get(), viewport.get()];
  if (!on || drag.get()?.goesOutside) return true;
  const margin = (3 * SCROLL.reach) / zoom;
  return way < 0
    ? corner[axis] > -margin
    : corner[axis] + size[axis] / zoom < on.size[axis] + margin;
}

function isOnMarquee(on: Sheet, { at, shiftKey }: Pointer): boolean {
  const area = tool.get() === "select" && !shiftKey && !on.whyLocked && ownArea();
  return !!area && contains(area, on.cellAt(at));
}

function grab(on: Sheet, at: Pointer, isOther: boolean): ToolDrag | undefined {
  if (!isOther && isOnMarquee(on, at)) return startMove(on, on.cellAt(at.at));
  for (const overlay of tool.get() === "hand" ? [] : overlays.get().toReversed()) {
    const taken = overlay.grab?.(at, isOther ? "other" : "main");
    if (taken) return taken;
  }
  return (isOther ? undefined : startResize(on, at)) ?? press(on, at, isOther);
}

function cursorAt(on: Sheet, at: Pointer): string {
  if (drag.get()) return "crosshair";
  if (isOnMarquee(on, at)) return "move";
  if (tool.get() === "hand") return edgeCursor(edgesAt(on, at)) ?? "grab";
  const given = overlays
    .get()
    .map((overlay) => overlay.cursor?.(at))
    .findLast(Boolean);
  const isPlain = tool.get() === "select" || !on.has(on.cellAt(at.at));
  return given ?? edgeCursor(edgesAt(on, at)) ?? (isPlain ? "default" : "crosshair");
}
