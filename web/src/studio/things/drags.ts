// What a press on the level does to its things. Nothing is written until it is let go, but by the eraser.

import type { Pair } from "../../game/wire";
import type { ThingView } from "../calls";
import type { Drag, Pointer } from "../level/overlays";
import { project } from "../project";
import { currentLevel, tool } from "../selection";
import { choose, chooseNothing, chosen, snaps } from "./chosen";
import { arrivalAt, finishLeading, leading } from "./doors";
import { distance, minus, rounded } from "./geometry";
import type { Handle } from "./handles";
import { additionAt, ghostAt, handleUnder, thingAt, thingUnder } from "./pointing";
import { dragged, levelUnderArrow } from "./dragged";

/** A press that strays no further than this many of the page's pixels is a click. */
const STEADY = 4;
const NOTHING: Drag = { move() {}, end() {}, cancel() {} };

export function grab(pointer: Pointer, button: "main" | "other"): Drag | undefined {
  const led = leading.get();
  if (led) {
    const end = (last: Pointer): void =>
      finishLeading(arrivalAt(last.at, snaps(last), led.thing).arrival);
    return button === "main" ? { ...NOTHING, end } : NOTHING;
  }
  const [owner, handle] = handleUnder(pointer) ?? [];
  if (button === "other" && handle?.remove) return { ...NOTHING, end: handle.remove };
  if (button === "other" || tool.get() === "eraser") return erasing(pointer);
  if (owner && handle) return pulling(owner, handle, pointer);
  if (additionAt(pointer)) return placing(pointer);
  const thing = thingUnder(pointer);
  return thing && moving(thing, pointer);
}

interface Steps {
  show(by: Pair, pointer: Pointer): void;
  apply(by: Pair, pointer: Pointer): void;
}

/** It does nothing until the pointer has really moved. */
function dragFrom(start: Pointer, { show, apply }: Steps): Drag {
  let hasMoved = false;
  const cancel = (): void => {
    dragged.set(null);
    levelUnderArrow.set(null);
  };
  const edition = project.game.get();
  return {
    move(pointer) {
      hasMoved ||= distance(pointer.at, start.at) * pointer.zoom > STEADY;
      if (hasMoved) show(minus(pointer.at, start.at), pointer);
    },
    end(pointer) {
      // After an undo or another program's change in mid-drag, its place may be another thing's.
      if (hasMoved && project.game.get() === edition) apply(minus(pointer.at, start.at), pointer);
      cancel();
    },
    cancel,
  };
}

function moving(thing: ThingView, start: Pointer): Drag {
  choose(thing.id);
  if (thing.id.in === "map") return NOTHING;
  const wish = (by: Pair, pointer: Pointer) => {
    const step = by.map((it) => rounded(it, snaps(pointer) && thing.id.in === "rows")) as Pair;
    return { thing: thing.id, by: step, snaps: snaps(pointer) };
  };
  let asked = "";
  return dragFrom(start, {
    show(by, pointer) {
      const question = wish(by, pointer);
      if (asked === JSON.stringify(question)) return;
      asked = JSON.stringify(question);
      const ghost = project.ask("movedThingGhost", question);
      if (!ghost) return dragged.set({ caption: "No room here" });
      const caption = question.snaps ? undefined : ghost.area.slice(0, 2).join(", ");
      dragged.set({ ghost, preview: { ...thing, ...ghost }, caption });
    },
    apply: (by, pointer) => choose(project.edit("moveThing", wish(by, pointer))),
  });
}

function pulling(thing: ThingView, handle: Handle, start: Pointer): Drag {
  choose(thing.id, handle.kind === "point" ? handle.name : null);
  // An arrow ends just where it is dropped, wherever on its knob it was taken.
  const outcome = (by: Pair, pointer: Pointer) =>
    handle.moved(handle.kind === "door" ? minus(pointer.at, handle.at) : by, snaps(pointer));
  return dragFrom(start, {
    show(by, pointer) {
      const { preview, caption } = outcome(by, pointer);
      dragged.set({ preview, caption, isArrow: handle.kind === "door" });
    },
    apply(by, pointer) {
      const level = levelUnderArrow.get();
      if (level !== null) {
        leading.set({ thing, door: handle.door ?? null });
        if (level !== "other") currentLevel.set(level);
        return;
      }
      outcome(by, pointer).apply();
      // The arrow keys go on with a point, but otherwise move the whole thing.
      if (handle.kind !== "point" && handle.kind !== "newPoint") choose(chosen.get()?.id);
    },
  });
}

function placing(start: Pointer): Drag {
  const move = (pointer: Pointer): void => dragged.set({ ghost: ghostAt(pointer) });
  move(start);
  return {
    move,
    end(pointer) {
      dragged.set(null);
      place({ at: pointer.at, altKey: start.altKey || pointer.altKey });
    },
    cancel: () => dragged.set(null),
  };
}

/** Returns whether the pencil adds a location there, rather than paint a cell. */
export function place(pointer: Pick<Pointer, "at" | "altKey">): boolean {
  const addition = additionAt(pointer);
  if (addition && project.ask("newThingGhost", addition))
    choose(project.edit("addThing", addition));
  return !!addition;
}

/** A stroke that begins on a location erases each one that it crosses, and no tile. */
function erasing(start: Pointer): Drag | undefined {
  if (!thingAt(start, true)) return undefined;
  const gesture = project.newGesture();
  const move = (pointer: Pointer): void => {
    const thing = thingAt(pointer, true);
    if (thing) erase(thing, gesture);
  };
  let latest = start;
  move(start);
  return {
    move(pointer) {
      // A hand that trembles must not go on through what lay under the first.
      if (distance(pointer.at, latest.at) * pointer.zoom <= STEADY) return;
      latest = pointer;
      move(pointer);
    },
    end() {},
    cancel: () => project.cancel(gesture),
  };
}

export function erase(thing: ThingView, gesture?: number): void {
  const selected = chosen.get();
  if (project.edit("removeThing", thing.id, { gesture }) === undefined) return;
  // The later items of its list have moved up, so the selection would be another's.
  if (selected?.object === thing.object) chooseNothing();
}
