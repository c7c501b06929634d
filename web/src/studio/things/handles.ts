// The parts of a thing that can be dragged: its corners, its path's points, its reach and its arrows.

import type { Pair } from "../../game/wire";
import type { Movement, MovementChange, ThingView } from "../calls";
import { type EditOptions, project } from "../project";
import { choose } from "./chosen";
import { arrivalAt } from "./doors";
import { type Area, cellSize, centredOn, middleOf, minus, plus, rounded } from "./geometry";

export interface Handle {
  /** No other of its thing's has it, and it is read out. */
  name: string;
  kind: "corner" | "point" | "newPoint" | "radius" | "door";
  /** Where it is drawn. */
  at: Pair;
  cursor: string;
  /** Its place among the thing's doors, for an arrow. */
  door?: number;
  /** What moving it so far would do. */
  moved(by: Pair, snaps: boolean): Outcome;
  remove?(): void;
}

export interface Outcome {
  preview: ThingView;
  /** A few figures, to show beside the pointer. */
  caption?: string;
  apply(options?: EditOptions): void;
}

/** In the page's pixels, so that a small thing can still be taken by its middle. */
const CORNER_GAP = 3;
/** How far the arrow reaches of a door that leads out of sight, in the page's pixels. */
const STUB: Pair = [26, -18];
/** A stretch of a path that is shorter than this on the page has no room for a new point. */
const SHORTEST_STRETCH = 40;

export function handlesOf(thing: ThingView, zoom: number): Handle[] {
  const arrows = thing.doors.map((_, door) => arrow(thing, door, zoom));
  if (thing.id.in === "map") return arrows;
  const ofMovements = thing.movements.flatMap((movement) =>
    movement.kind === "path" ? points(thing, movement, zoom) : [radius(thing, movement)],
  );
  return [...arrows, ...ofMovements, ...CORNERS.map((it) => corner(thing, it, zoom))];
}

const CORNERS: { name: string; sides: Pair; cursor: string }[] = [
  { name: "Bottom right corner", sides: [1, 1], cursor: "nwse-resize" },
  { name: "Bottom left corner", sides: [-1, 1], cursor: "nesw-resize" },
  { name: "Top left corner", sides: [-1, -1], cursor: "nwse-resize" },
  { name: "Top right corner", sides: [1, -1], cursor: "nesw-resize" },
];

function corner(thing: ThingView, which: (typeof CORNERS)[number], zoom: number): Handle {
  const { name, sides, cursor } = which;
  const reach = (axis: 0 | 1): number =>
    sides[axis] * (thing.area[axis + 2]! / 2 + CORNER_GAP / zoom);
  const moved = (by: Pair, snaps: boolean): Outcome => {
    const [[left, width], [top, height]] = ([0, 1] as const).map((axis) =>
      stretched([thing.area[axis], thing.area[axis + 2]!], sides[axis], by[axis], snaps),
    ) as [Pair, Pair];
    const area: Area = [left, top, width, height];
    return {
      preview: { ...thing, area },
      caption: `${+width.toFixed(2)} × ${+height.toFixed(2)}`,
      apply: (options) =>
        choose(project.edit("resizeThing", { thing: thing.id, area }, options), name),
    };
  };
  const at = plus(middleOf(thing.area), [reach(0), reach(1)]);
  return { name, kind: "corner", at, cursor, moved };
}

/** A box's start and length along one axis, when its end on this `side` has moved. */
function stretched([start, length]: Pair, side: number, by: number, snaps: boolean): Pair {
  const step = snaps ? cellSize() : 1;
  if (Math.abs(by) < step / 4) return [start, length];
  const [fixed, free] = side > 0 ? [start, start + length] : [start + length, start];
  // It stops at the last line before the other end, and never crosses that.
  const nearest = (Math.floor((side * fixed) / step + 0.001) + 1) * step;
  const end = side * Math.max(side * rounded(free + by, snaps), nearest);
  return [Math.min(fixed, end), Math.abs(end - fixed)];
}

export type Path = Extract<Movement, { kind: "path" }>;

export function pointName(path: Pick<Path, "behaviour">, point: number): string {
  return `Point ${point + 1}${path.behaviour > 0 ? ` of behaviour ${path.behaviour + 1}` : ""}`;
}

function reshaped(
  thing: ThingView,
  movement: Movement,
  change: MovementChange,
  handle: string | null,
): Outcome {
  const { behaviour } = movement;
  const movements = thing.movements.map((it) => (it.behaviour === behaviour ? movement : it));
  const question = { thing: thing.id, behaviour, change };
  return {
    preview: { ...thing, movements },
    apply: (options) => choose(project.edit("reshapeMovement", question, options), handle),
  };
}

function points(thing: ThingView, path: Path, zoom: number): Handle[] {
  const start = middleOf(thing.area);
  const handle = (kind: "point" | "newPoint", point: number, offset: Pair): Handle => {
    const [name, isNew] = [pointName(path, point), kind === "newPoint"];
    const moved = (by: Pair, snaps: boolean): Outcome => {
      const to = offset.map((it, axis) =>
        by[axis] === 0 && !isNew ? it : rounded(it + by[axis]!, snaps),
      ) as Pair;
      const changed = { ...path, points: path.points.toSpliced(point, isNew ? 0 : 1, to) };
      const change = { kind: isNew ? "addPoint" : "movePoint", point, to } as const;
      return { ...reshaped(thing, changed, change, name), caption: to.join(", ") };
    };
    const at = plus(start, offset);
    if (isNew) return { name: `Before ${name}`, kind, at, cursor: "copy", moved };
    const remove = (): void => reshaped(thing, path, { kind: "removePoint", point }, null).apply();
    return { name, kind, at, cursor: "grab", moved, remove };
  };
  const halfway = path.points.flatMap((offset, point) => {
    const before = point === 0 ? ([0, 0] as Pair) : path.points[point - 1];
    if (!offset || !before) return [];
    const stretch = minus(offset, before);
    if (Math.hypot(...stretch) * zoom < SHORTEST_STRETCH) return [];
    return [handle("newPoint", point, plus(before, stretch, 0.5))];
  });
  const own = path.points.flatMap((offset, point) =>
    offset ? [handle("point", point, offset)] : [],
  );
  return [...own, ...halfway];
}

function radius(thing: ThingView, movement: Exclude<Movement, Path>): Handle {
  const name = movement.kind === "orbit" ? "Radius of its orbit" : "How far it sees";
  const moved = (by: Pair, snaps: boolean): Outcome => {
    const length = rounded(Math.hypot(movement.radius + by[0], by[1]), snaps);
    const change = { kind: "setRadius", radius: length } as const;
    return {
      ...reshaped(thing, { ...movement, radius: length }, change, name),
      caption: `${length}`,
    };
  };
  const at = plus(middleOf(thing.area), [movement.radius, 0]);
  return { name, kind: "radius", at, cursor: "ew-resize", moved };
}

/** Where a door's arrow ends. One that leads out of sight is short. */
export function tipOf(thing: ThingView, door: number, zoom: number): Pair {
  const { level, area } = thing.doors[door]!;
  if (area && level === thing.id.level) return middleOf(area);
  const [left, top, width, height] = thing.area;
  const from: Pair = [left + width, top + Math.min(height / 2, cellSize() / 2)];
  return plus(from, [STUB[0], STUB[1] + door * 22], 1 / zoom);
}

function arrow(thing: ThingView, door: number, zoom: number): Handle {
  const name = thing.doors.length > 1 ? `Arrow ${door + 1}` : "Arrow";
  const [at, level] = [tipOf(thing, door, zoom), thing.id.level];
  const moved = (by: Pair, snaps: boolean): Outcome => {
    const { arrival, area } = arrivalAt(plus(at, by), snaps, thing);
    const old = thing.doors[door]!;
    const size = old.isTeleport && arrival.kind === "spot" && old.area ? old.area : area;
    const destination = {
      level,
      area: centredOn(size, middleOf(area)),
      at: null,
      isTeleport: true,
    };
    const question = { thing: thing.id, door, level, arrival };
    return {
      preview: { ...thing, doors: thing.doors.with(door, destination) },
      apply: (options) => choose(project.edit("leadDoor", question, options), name),
    };
  };
  return { name, kind: "door", at, cursor: "grab", door, moved };
}
