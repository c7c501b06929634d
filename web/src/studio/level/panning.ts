// Panning and zooming. Each level keeps its own viewport.

import type { Pair } from "../../game/wire";
import { type Viewport, viewport } from "./overlays";
import { type Sheet, sheet } from "./sheet";

/** The screen's own pixels for each of the level's. From 1 up they are whole, to keep art crisp. */
const SCALES = [
  ...[512, 256, 128, 64, 48, 32, 24, 16, 12, 8, 6, 4, 3, 2, 1.5].map((parts) => 1 / parts),
  ...[1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 24, 32],
];
/** These are in the page's pixels. */
const MARGIN = 20;
const LEAST_IN_SIGHT = 48;
const CELL_SIDES = { opening: 48, most: 256 };

/** By their levels' ids, the viewports that the author has worked in. */
const remembered = new Map<string, Viewport>();
let shownId: string | undefined;

function zooms(on: Sheet): number[] {
  const all = SCALES.map((scale) => scale / devicePixelRatio);
  const least = Math.min(fitting(on.size) / 2, 0.5);
  return all.filter((zoom) => zoom >= least && zoom * on.cellSize <= CELL_SIDES.most);
}

/** The zoom at which something this large just fits. */
function fitting([width, height]: Pair): number {
  const room = viewport.get().size.map((length) => Math.max(length - 2 * MARGIN, 1));
  return Math.min(room[0]! / width, room[1]! / height);
}

function stepBelow(on: Sheet, zoom: number): number {
  const steps = zooms(on);
  return steps.findLast((step) => step <= zoom) ?? steps[0] ?? zoom;
}

function each(value: (axis: 0 | 1) => number): Pair {
  return [value(0), value(1)];
}

function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

/** The corner is put on one of the screen's pixels, so that overlays and art line up. */
function show(corner: Pair, zoom: number): void {
  const scale = zoom * devicePixelRatio;
  viewport.set({
    ...viewport.get(),
    zoom,
    corner: each((it) => Math.round(corner[it] * scale) / scale),
  });
}

/** Some of the level always stays in sight. */
function go(corner: Pair, zoom: number): void {
  const [on, { size }] = [sheet.get(), viewport.get()];
  if (!on) return;
  const kept = (axis: 0 | 1): number => Math.min(LEAST_IN_SIGHT / zoom, on.size[axis]);
  show(
    each((it) => clamp(corner[it], kept(it) - size[it] / zoom, on.size[it] - kept(it))),
    zoom,
  );
  keepViewport();
}

/** From now on this level's viewport changes only when the author changes it. */
export function keepViewport(): void {
  if (shownId !== undefined) remembered.set(shownId, viewport.get());
}

/** As much of the level as there is room for, around a point. */
function around(on: Sheet, middle: Pair, zoom: number): Pair {
  return each((axis) => {
    const [seen, margin] = [viewport.get().size[axis] / zoom, MARGIN / zoom];
    const spare = on.size[axis] - seen;
    return spare + 2 * margin <= 0
      ? spare / 2
      : clamp(middle[axis] - seen / 2, -margin, spare + margin);
  });
}

/** Shows the whole level if it fits at 100% or more, and otherwise about what the player first sees. */
function showStart(on: Sheet): void {
  const [left, top, width, height] = fitting(on.size) >= 1 ? [0, 0, ...on.size] : on.camera;
  const seen: Pair = [Math.min(width, on.size[0]), Math.min(height, on.size[1])];
  // Cells that are too small to hit are worse than a little panning.
  const isWhole = seen[0] === on.size[0] && seen[1] === on.size[1];
  const wanted = fitting(seen) * (isWhole ? 1 : 1.15);
  const zoom = stepBelow(on, Math.min(wanted, CELL_SIDES.opening / on.cellSize));
  show(around(on, [left + width / 2, top + height / 2], zoom), zoom);
}

export function showWhole(): void {
  const on = sheet.get();
  if (!on) return;
  const zoom = stepBelow(on, fitting(on.size));
  go(
    around(
      on,
      each((axis) => on.size[axis] / 2),
      zoom,
    ),
    zoom,
  );
}

/** `holdsStill` is for the middle of a drag, when nothing may move under the pointer. */
export function setCanvasSize(size: Pair, holdsStill: boolean): void {
  const before = viewport.get();
  viewport.set({ ...before, size });
  // A line of problems that comes and goes must not nudge the level.
  const isSlight = size.every((length, axis) => Math.abs(length - before.size[axis]!) < 120);
  if (shownId !== undefined && remembered.has(shownId) && (holdsStill || isSlight)) {
    show(before.corner, before.zoom);
    keepViewport();
  } else restore();
}

function restore(): void {
  const [on, { size }] = [sheet.get(), viewport.get()];
  if (!on || size[0] === 0) return;
  shownId = on.id;
  const last = remembered.get(on.id);
  if (!last) return showStart(on);
  go(
    each((it) => last.corner[it] + (last.size[it] - size[it]) / 2 / last.zoom),
    last.zoom,
  );
}

sheet.subscribe(() => {
  if (sheet.get()?.id !== shownId) restore();
});

/** By the page's pixels. */
export function panBy(step: Pair): void {
  const { corner, zoom } = viewport.get();
  go(
    each((axis) => corner[axis] + step[axis] / zoom),
    zoom,
  );
}

/** The level's point at `about`, which is in the page's pixels from the canvas's corner, stays put. */
export function zoomTo(wanted: number, about?: Pair): void {
  const [on, { corner, zoom, size }] = [sheet.get(), viewport.get()];
  if (!on) return;
  const steps = zooms(on);
  const next = clamp(wanted, steps[0] ?? wanted, steps.at(-1) ?? wanted);
  const fixed = about ?? each((axis) => size[axis] / 2);
  go(
    each((axis) => corner[axis] + fixed[axis] / zoom - fixed[axis] / next),
    next,
  );
}

export function zoomStep(way: 1 | -1, about?: Pair): void {
  const [on, { zoom }] = [sheet.get(), viewport.get()];
  const steps = on ? zooms(on) : [];
  const next =
    way > 0 ? steps.find((it) => it > zoom * 1.01) : steps.findLast((it) => it < zoom / 1.01);
  if (next) zoomTo(next, about);
}

/** Pans as little as will bring a box of the level into sight. Its lengths are in the level's pixels. */
export function reveal(at: Pair, size: Pair = [0, 0]): void {
  const view = viewport.get();
  const corner = each((axis) => {
    const [seen, start] = [view.size[axis] / view.zoom, view.corner[axis]];
    if (at[axis] >= start && at[axis] + size[axis] <= start + seen) return start;
    const margin = Math.min((2 * MARGIN) / view.zoom, seen / 4);
    const [first, last] = [at[axis] - margin, at[axis] + size[axis] + margin - seen];
    return clamp(start, Math.min(first, last), Math.max(first, last));
  });
  if (view.size[0] > 0 && corner.some((it, axis) => it !== view.corner[axis]))
    go(corner, view.zoom);
}
