// The selected thing, which follows the selection that all the views share.

import { Store } from "../../store";
import type { ThingId, ThingView } from "../calls";
import type { Pointer } from "../level/overlays";
import { reveal } from "../level/panning";
import { project } from "../project";
import { type Selection, currentLevel, selection } from "../selection";
import { middleOf } from "./geometry";

const BY = "Things";

/** It is always in the current level. */
export const chosen = new Store<ThingView | undefined>(undefined);
/** The name of the handle that the arrow keys move, in place of the whole thing. */
export const activeHandle = new Store<string | null>(null);
export const snapping = new Store(true);

/** A map's thing has no path of its own, so it is kept beside the selection that stands for it. */
const mapThings = new WeakMap<Selection, ThingId>();

export function snaps({ altKey }: Pick<Pointer, "altKey">): boolean {
  return snapping.get() && !altKey;
}

export function isSame(one: ThingView | undefined, other: ThingView | undefined): boolean {
  return JSON.stringify(one?.id) === JSON.stringify(other?.id);
}

/** With no `id`, as from an edit that was refused, nothing changes. */
export function choose(id: ThingId | undefined, handle: string | null = null): void {
  const thing = id && project.ask("thing", id);
  if (!thing) return;
  const next: Selection = { path: ["objects", thing.object], by: BY };
  if (id.in === "locations") next.path.push("locations", id.index);
  if (id.in === "rows") next.cells = { column: id.cell[0], row: id.cell[1], columns: 1, rows: 1 };
  if (id.in === "map") mapThings.set(next, id);
  if (currentLevel.get() !== id.level) currentLevel.set(id.level);
  selection.set(next);
  activeHandle.set(handle);
}

export function chooseNothing(): void {
  selection.set({ path: ["levels", currentLevel.get()], by: BY });
}

/** The object whose own form is shown, rather than that of one of its things. */
export function selectedObject(): string | null {
  const [top, object] = selection.get().path;
  return top === "objects" && object !== undefined && !chosen.get() ? String(object) : null;
}

function thingOf(selected: Selection, level: number): ThingView | undefined {
  const [top, object, key, index] = selected.path;
  const { cells } = selected;
  let id = mapThings.get(selected);
  if (top !== "objects" || (id && id.level !== level)) return undefined;
  if (key === "locations" && typeof index === "number")
    id = { in: "locations", level, object: String(object), index };
  else if (cells?.columns === 1 && cells.rows === 1)
    id = { in: "rows", level, cell: [cells.column, cells.row] };
  const thing = id && project.ask("thing", id);
  return thing?.object === object ? thing : undefined;
}

function refresh(): void {
  const thing = thingOf(selection.get(), currentLevel.get());
  if (!isSame(thing, chosen.get())) activeHandle.set(null);
  chosen.set(thing);
}

/** A location that another view selects is brought into sight, in whichever level it is. */
function follow(): void {
  const last = chosen.get();
  refresh();
  const { path, by } = selection.get();
  const [top, object, key, index] = path;
  if (by === BY || top !== "objects" || key !== "locations" || typeof index !== "number") return;
  const level = chosen.get() ? null : project.ask("levelWith", [String(object), index]);
  if (typeof level === "number") currentLevel.set(level);
  const thing = chosen.get();
  if (thing && !isSame(thing, last)) reveal(middleOf(thing.area));
}

selection.subscribe(follow);
currentLevel.subscribe(() => {
  // The same cell of another level holds something else.
  const { by, cells } = selection.get();
  if (by === BY && cells) chooseNothing();
  else refresh();
});
project.game.subscribe(() => {
  const wasThere = !!chosen.get();
  refresh();
  // As after an undo. The Inspector would otherwise show a form for what is gone.
  if (wasThere && !chosen.get() && selection.get().by === BY) chooseNothing();
});
