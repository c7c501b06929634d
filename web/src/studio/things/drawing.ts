// What is drawn over a level for its things: outlines, paths, arrows and handles.

import type { Pair } from "../../game/wire";
import type { Ghost, ThingView } from "../calls";
import { drag as toolDrag } from "../level/drags";
import { type Viewport, pointer } from "../level/overlays";
import { currentLevel, tool } from "../selection";
import { activeHandle, chosen, isSame, selectedObject, snaps } from "./chosen";
import { arrivalAt, describe, leading } from "./doors";
import { type Area, centredOn, grown, middleOf, plus } from "./geometry";
import { type Handle, handlesOf, tipOf } from "./handles";
import { isLoop } from "./loops";
import { markedThings } from "./marked";
import { Pen } from "./pen";
import { ghostAt, thingUnder } from "./pointing";
import { dragged, levelUnderArrow } from "./dragged";

/** With more things than this in view, their labels would hide each other. */
const MOST_LABELLED = 60;
/** Nor are there labels where a cell of 16 pixels is drawn smaller than 8. */
const LEAST_ZOOM_FOR_LABELS = 0.5;

export function drawThings(context: CanvasRenderingContext2D, viewport: Viewport): void {
  const [pen, drag, over] = [new Pen(context, viewport.zoom), dragged.get(), pointer.get()];
  const marked = markedThings(viewport).filter((it) => mayShow(it, viewport));
  const hasLabels = marked.length <= MOST_LABELLED && viewport.zoom >= LEAST_ZOOM_FOR_LABELS;
  const [thing, object, led] = [chosen.get(), selectedObject(), leading.get()];
  for (const other of marked) {
    if (isSame(other, thing)) continue;
    pen.faintly(0.8, () => drawMarks(pen, other, hasLabels));
    if (other.object === object && other.picture)
      pen.box(outline(pen, other), { ink: "accent", width: 1 });
  }
  if (led && over) {
    const { area } = arrivalAt(over.at, snaps(over), led.thing);
    drawArrival(pen, area);
    if (led.thing.id.level === currentLevel.get())
      pen.arrow(middleOf(led.thing.area), middleOf(area), { ink: "text", width: 2.5 });
  }
  if (thing)
    drawChosen(pen, (levelUnderArrow.get() === null && drag?.preview) || thing, !drag && !led);
  const ghost = drag ? drag.ghost : over && !led && ghostAt(over);
  if (ghost) drawGhost(pen, ghost);
  for (const carried of toolDrag.get()?.ghosts?.() ?? []) drawGhost(pen, carried);
  if (over && drag?.caption) pen.label(drag.caption, over.at, [14, 18], "text");
  const hovered = over && !drag && !led && !ghost ? thingUnder(over) : undefined;
  if (!hovered || isSame(hovered, thing)) return;
  pen.box(outline(pen, hovered), { ink: tool.get() === "eraser" ? "bad" : "text" });
  if (hovered.picture || !hasLabels) nameOver(pen, hovered, "text");
}

function outline(pen: Pen, { area }: Ghost): Area {
  return grown(area, 1 / pen.zoom);
}

/** A path or an arrow can cross the view from outside it. */
function mayShow({ area, doors, movements }: ThingView, { corner, size, zoom }: Viewport): boolean {
  const overlaps = (axis: 0 | 1): boolean =>
    area[axis] < corner[axis] + size[axis] / zoom && area[axis] + area[axis + 2]! > corner[axis];
  return (overlaps(0) && overlaps(1)) || doors.some((it) => it.isTeleport) || movements.length > 0;
}

function nameOver(pen: Pen, { name, area }: ThingView, ink: "text" | "warning"): void {
  const fitsInside = ink === "warning" && area[3] * pen.zoom >= 48;
  pen.label(name, [area[0], area[1]], fitsInside ? [3, 11] : [-1, -12], ink);
}

function drawMarks(pen: Pen, thing: ThingView, hasLabels: boolean, isChosen = false): void {
  const middle = middleOf(thing.area);
  if (!thing.picture) {
    pen.wash(thing.area, "warning");
    pen.box(thing.area, { ink: "warning", width: 1, isDashed: true });
    if (hasLabels && !isChosen) nameOver(pen, thing, "warning");
  }
  const line = { ink: "accent", isDashed: !isChosen } as const;
  for (const movement of thing.movements) {
    if (movement.kind === "orbit") pen.circle(middle, movement.radius, line);
    if (movement.kind === "range" && isChosen)
      pen.circle(middle, movement.radius, { ...line, isDashed: true });
    if (movement.kind !== "path") continue;
    const stops = movement.points.filter((it) => it !== null).map((it) => plus(middle, it));
    pen.lines([middle, ...stops, ...(movement.loops ? [middle] : [])], line);
    for (const stop of stops) {
      if (isChosen)
        pen.faintly(0.6, () =>
          pen.box(centredOn(thing.area, stop), { ink: "accent", width: 1, isDashed: true }),
        );
      else pen.knob(stop, 3, "accent");
    }
  }
  thing.doors.forEach((destination, door) => {
    const isInSight = destination.area && destination.level === thing.id.level;
    const tip = tipOf(thing, door, pen.zoom);
    const isLost = destination.at !== null && !destination.area;
    const ink = isLost ? "bad" : isLoop(thing) ? "warning" : "text";
    const from: Pair = isInSight ? middle : plus(tip, [-26, 18 - 22 * door], 1 / pen.zoom);
    if (isInSight && isChosen) drawArrival(pen, destination.area!);
    pen.arrow(from, tip, { ink, width: isChosen ? 2.5 : 2, isDashed: !isChosen && !!isInSight });
    if (!isInSight && hasLabels)
      pen.label(isLoop(thing) ? "This same level" : describe(destination), tip, [9, 0], ink);
  });
}

function drawArrival(pen: Pen, area: Area): void {
  pen.wash(area, "good");
  pen.box(area, { ink: "text", isDashed: true });
}

function drawChosen(pen: Pen, thing: ThingView, hasHandles: boolean): void {
  drawMarks(pen, thing, true, true);
  pen.box(outline(pen, thing), { ink: "accent", width: 2 });
  if (!hasHandles || tool.get() !== "select") return;
  for (const handle of handlesOf(thing, pen.zoom).toReversed()) drawHandle(pen, handle);
}

function drawHandle(pen: Pen, { name, kind, at }: Handle): void {
  if (name === activeHandle.get()) pen.circle(at, 9 / pen.zoom, { ink: "text" });
  if (kind === "corner") pen.knob(at, 3, "text", true);
  else if (kind === "newPoint") pen.knob(at, 3.5, "accent");
  else pen.knob(at, 5, kind === "door" ? "good" : "text");
}

function drawGhost(pen: Pen, ghost: Ghost): void {
  pen.faintly(0.8, () => (ghost.picture ? pen.picture(ghost) : pen.wash(ghost.area, "warning")));
  pen.box(outline(pen, ghost), { ink: "accent", isDashed: true });
}
