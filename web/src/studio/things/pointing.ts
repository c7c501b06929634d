// What the pointer is over, as the current tool sees it.

import type { AddThing, Ghost, ThingView } from "../calls";
import { type Pointer, viewport } from "../level/overlays";
import { held, palette } from "../palette/brush";
import { project } from "../project";
import { currentLevel, tool } from "../selection";
import { chosen, snaps } from "./chosen";
import { distance, holds } from "./geometry";
import { type Handle, handlesOf } from "./handles";
import { markedThings } from "./marked";

/** How near counts as on a thing, and on a handle, in the page's pixels. */
const SLACK = 3;
const HANDLE_REACH = 9;

let last: { about: string; thing: ThingView | undefined } | undefined;

export function thingAt({ at, zoom }: Pointer, isErasing: boolean): ThingView | undefined {
  const question = {
    level: currentLevel.get(),
    at,
    slack: isErasing ? 0 : SLACK / zoom,
    isErasing,
  };
  // The cursor and the outline both ask, at each move.
  const about = JSON.stringify([project.game.get()?.edition, question]);
  if (last?.about !== about) last = { about, thing: project.ask("thingAt", question) ?? undefined };
  return last.thing;
}

/** What a press of the main button would select or erase. Shift leaves it to the marquee. */
export function thingUnder(pointer: Pointer): ThingView | undefined {
  if (tool.get() === "eraser") return thingAt(pointer, true);
  return tool.get() === "select" && !pointer.shiftKey ? thingAt(pointer, false) : undefined;
}

/** The selected thing's, or else the end of any arrow or a point of any path that lies on nothing. */
export function handleUnder(pointer: Pointer): [ThingView, Handle] | undefined {
  if (tool.get() !== "select" || pointer.shiftKey) return undefined;
  const nearest = (things: ThingView[], takes: (thing: ThingView, handle: Handle) => boolean) =>
    things
      .flatMap((thing) =>
        handlesOf(thing, pointer.zoom).map((it): [ThingView, Handle] => [thing, it]),
      )
      .filter(
        ([thing, it]) =>
          distance(it.at, pointer.at) * pointer.zoom <= HANDLE_REACH && takes(thing, it),
      )
      .toSorted(
        (one, other) => distance(one[1].at, pointer.at) - distance(other[1].at, pointer.at),
      )[0];
  const thing = chosen.get();
  const own = nearest(thing ? [thing] : [], ({ area }, { kind, at }) =>
    kind === "corner" || kind === "newPoint"
      ? !holds(area, pointer.at) || distance(at, pointer.at) * pointer.zoom <= 5
      : true,
  );
  if (own || thingAt(pointer, false)) return own;
  const others = markedThings(viewport.get()).filter(
    (it) => it.doors.length + it.movements.length > 0,
  );
  return nearest(others, (_, { kind }) => kind === "door" || kind === "point");
}

/** The location that the pencil would add. Where there is none, it paints a cell. */
export function additionAt(pointer: Pick<Pointer, "at" | "altKey">): AddThing | undefined {
  const object = held.get()?.object;
  const isLocation = palette.get().isMap || !snaps(pointer);
  if (tool.get() !== "pencil" || !object || !isLocation) return undefined;
  return { level: currentLevel.get(), object, at: pointer.at, snaps: snaps(pointer) };
}

export function ghostAt(pointer: Pointer): Ghost | undefined {
  const addition = additionAt(pointer);
  return addition && project.ask("newThingGhost", addition);
}
