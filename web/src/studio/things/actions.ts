// What can be done to the selected thing, from its bar or by a key.

import type { Pair } from "../../game/wire";
import type { ThingView } from "../calls";
import { pointer, viewport } from "../level/overlays";
import { reveal } from "../level/panning";
import { notify } from "../notices";
import { project } from "../project";
import { currentLevel, tool } from "../selection";
import { activeHandle, choose, chooseNothing, chosen } from "./chosen";
import { cellSize, middleOf, minus, plus } from "./geometry";
import { type Handle, type Path, handlesOf, pointName } from "./handles";

/** How many cells a new path's first point is from its thing. */
const FIRST_STRETCH = 3;

function editChosen(name: "duplicateThing" | "flipThing" | "giveOwnSettings"): void {
  const thing = chosen.get();
  if (thing) choose(project.edit(name, thing.id));
}

export const duplicate = (): void => editChosen("duplicateThing");
export const flip = (): void => editChosen("flipThing");
/** Makes the selected thing a location that is in this level alone, and selects that. */
export const giveOwnSettings = (): void => editChosen("giveOwnSettings");

function chosenHandles(): Handle[] {
  const thing = chosen.get();
  return thing ? handlesOf(thing, viewport.get().zoom) : [];
}

export function currentHandle(): Handle | undefined {
  return chosenHandles().find((it) => it.name === activeHandle.get());
}

/** The point that is selected, or else the whole thing. */
export function remove(): void {
  const [thing, handle] = [chosen.get(), currentHandle()];
  if (handle?.remove) handle.remove();
  else if (thing && project.edit("removeThing", thing.id) !== undefined) chooseNothing();
}

export function chooseNext(goesBack: boolean): void {
  const from = pointer.get()?.at ?? viewport.get().corner;
  const question = { level: currentLevel.get(), after: chosen.get()?.id ?? null, from, goesBack };
  const next = project.ask("nextThing", question);
  if (!next) return notify("Nothing is placed in this level yet.");
  tool.set("select");
  choose(next.id);
  reveal(middleOf(next.area));
}

/** After the last handle comes the whole thing again. */
export function chooseNextHandle(): void {
  const handles = chosenHandles().filter((it) => it.kind !== "newPoint");
  const next = handles[handles.findIndex((it) => it.name === activeHandle.get()) + 1];
  tool.set("select");
  activeHandle.set(next?.name ?? null);
  if (next) reveal(next.at);
}

let nudges = 0;

/** A key that is held down makes one step of the history. */
export function nudge(way: Pair, snaps: boolean, isRepeat: boolean): void {
  const [thing, handle] = [chosen.get(), currentHandle()];
  if (!thing) return;
  if (!isRepeat) nudges = project.newGesture();
  const options = { gesture: nudges };
  if (handle) handle.moved(plus([0, 0], way, snaps ? cellSize() : 1), snaps).apply(options);
  else choose(project.edit("nudgeThing", { thing: thing.id, way, snaps }, options));
  const area = chosen.get()?.area;
  if (area) reveal(currentHandle()?.at ?? middleOf(area));
}

export function pathOf(thing: ThingView): Path | undefined {
  return thing.movements.find((it) => it.kind === "path");
}

/** After the selected point or else the last one. A thing with no path is given one. */
export function addPoint(): void {
  const thing = chosen.get();
  if (!thing) return;
  const path = pathOf(thing);
  const offsets = (path?.points ?? []).map((it): Pair => it ?? [0, 0]);
  const selected = offsets.findIndex((_, at) => pointName(path!, at) === activeHandle.get());
  const point = selected >= 0 ? selected + 1 : offsets.length;
  const last: Pair = offsets[point - 1] ?? [0, 0];
  const next = offsets[point];
  const columns = project.game.get()?.levels[thing.id.level]?.columns ?? 0;
  const stretch = FIRST_STRETCH * cellSize();
  const fits = middleOf(thing.area)[0] + last[0] + stretch < columns * cellSize();
  const to = next ? plus(last, minus(next, last), 0.5) : plus(last, [fits ? stretch : -stretch, 0]);
  const change = { kind: "addPoint", point, to: to.map(Math.round) as Pair } as const;
  const behaviour = path?.behaviour ?? null;
  choose(project.edit("reshapeMovement", { thing: thing.id, behaviour, change }));
  const made = chosen.get() && pathOf(chosen.get()!);
  if (made) activeHandle.set(pointName(made, point));
}
