// Choosing where a door leads, and going there.

import type { Pair } from "../../game/wire";
import { Store } from "../../store";
import type { Arrival, Destination, ThingView } from "../calls";
import { reveal } from "../level/panning";
import { notify } from "../notices";
import { project } from "../project";
import { currentLevel, levelLabel, openLevel, view } from "../selection";
import { choose, isSame } from "./chosen";
import { type Area, cellSize, centredOn, middleOf } from "./geometry";

/** A thing that is more cells wide or high than this is a region, inside which a spot is meant. */
const LARGEST_TARGET = 3;

/** The door whose arrival the next click chooses, in any level. With no `door` it isn't one yet. */
export const leading = new Store<{ thing: ThingView; door: number | null } | null>(null);

// The door may be another, or gone.
project.game.subscribe(() => leading.get() && leading.set(null));
view.subscribe(() => view.get() === "World" && leading.get() && leading.set(null));

/** What a point of the current level means as the place that `door` leads to. */
export function arrivalAt(
  at: Pair,
  snaps: boolean,
  door: ThingView,
): { arrival: Arrival; area: Area } {
  const side = cellSize();
  const question = { level: currentLevel.get(), at, slack: 0, isErasing: false };
  const target = snaps ? project.ask("thingAt", question) : undefined;
  const isSmall = target && Math.max(target.area[2], target.area[3]) <= LARGEST_TARGET * side;
  if (target && isSmall && !isSame(target, door))
    return { arrival: { kind: "thing", thing: target.id }, area: target.area };
  const middle = at.map((it) => (snaps ? (Math.floor(it / side) + 0.5) * side : it)) as Pair;
  return { arrival: { kind: "spot", at, snaps }, area: centredOn([0, 0, side, side], middle) };
}

export function finishLeading(arrival: Arrival): void {
  const led = leading.get();
  if (!led) return;
  const question = { thing: led.thing.id, door: led.door, level: currentLevel.get(), arrival };
  const id = project.edit("leadDoor", question);
  if (!id) return;
  stopLeading(id);
}

/** Goes back to the door. */
export function stopLeading(id = leading.get()?.thing.id): void {
  const area = id && project.ask("thing", id)?.area;
  leading.set(null);
  choose(id);
  if (area) reveal(middleOf(area));
}

/** Selects what is there, so that the same key leads back through a pair of doors. */
export function goThrough({ level, area, at, isTeleport }: Destination): void {
  if (!area && isTeleport) return notify("That spot is worked out while the game is played.");
  if (level !== currentLevel.get()) openLevel(level);
  if (!area) return;
  const question = {
    level,
    at: middleOf(area),
    slack: at === null ? cellSize() : 0,
    isErasing: false,
  };
  const thing = project.ask("thingAt", question);
  if (at !== null || thing?.doors.length) choose(thing?.id);
  reveal(middleOf(area));
}

/** In a few words. */
export function describe({ level, area, at, isTeleport }: Destination): string {
  if (isTeleport)
    return area ? `${Math.round(area[0])}, ${Math.round(area[1])}` : "a changing spot";
  const summary = project.game.get()?.levels[level];
  const name = summary ? levelLabel(summary) : "";
  return at !== null && !area ? `${name}, which has no ${at}` : name;
}
