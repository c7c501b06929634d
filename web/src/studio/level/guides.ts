// The lines on the level: its grid, its bounds, the camera, the selection and the cursor.

import type { Pair } from "../../game/wire";
import { themeColour } from "../ui/colours";
import { type Area, areaBetween } from "./cells";
import type { Window } from "./chunks";
import { cursor, drag, usesKeyboard } from "./drags";
import { hoveredEdges } from "./edges";
import { selectedArea } from "./marquee";
import { options } from "./options";
import type { Sheet } from "./sheet";
import { aimedCell } from "./tools";

type Box = [left: number, top: number, width: number, height: number];

/** In the page's pixels. Closer lines than this would only grey the level. */
const LEAST_GRID_GAP = 7;
const HANDLE = { length: 28, thickness: 4, gap: 3 };

/** Some of the page's pixels, as a whole number of the screen's. */
function pixels(length: number): number {
  return Math.max(Math.round(length * devicePixelRatio), 1);
}

function onScreen({ origin, scale }: Window, [left, top, width, height]: Box): Box {
  const [x, y] = [Math.round(left * scale), Math.round(top * scale)];
  const [right, bottom] = [Math.round((left + width) * scale), Math.round((top + height) * scale)];
  return [x - origin[0], y - origin[1], right - x, bottom - y];
}

function boxOf(at: Window, { cellSize: side }: Sheet, { column, row, columns, rows }: Area): Box {
  return onScreen(at, [column * side, row * side, columns * side, rows * side]);
}

/** A line just outside a box. A dark one lies under it, so that it shows on any sky. */
function outline(
  context: CanvasRenderingContext2D,
  box: Box,
  colour: string,
  width = 1,
  dash = 0,
): void {
  const line = pixels(width);
  // Dashes along a side that runs far out of sight are slow to draw.
  const far = 4 * line;
  const [left, top] = [Math.max(box[0], -far), Math.max(box[1], -far)];
  const right = Math.min(box[0] + box[2], context.canvas.width + far);
  const bottom = Math.min(box[1] + box[3], context.canvas.height + far);
  if (right < left || bottom < top) return;
  const path: Box = [left - line / 2, top - line / 2, right - left + line, bottom - top + line];
  Object.assign(context, { strokeStyle: "#0007", lineWidth: line + (dash ? 0 : 2 * pixels(1)) });
  context.strokeRect(...path);
  Object.assign(context, { strokeStyle: colour, lineWidth: line });
  context.setLineDash(dash ? [pixels(dash), pixels(dash)] : []);
  context.strokeRect(...path);
  context.setLineDash([]);
}

/** These lie under the other views' overlays. */
export function drawGuides(
  context: CanvasRenderingContext2D,
  at: Window,
  on: Sheet,
  size: Pair,
): void {
  const bounds = boxOf(at, on, on.area);
  if (options.get().showsGrid) drawGrid(context, at, on, bounds, size);
  outline(context, bounds, themeColour("line-strong"));
  const [left, top, width, height] = options.get().showsCamera ? on.camera : [0, 0, ...on.size];
  if (left <= 0 && top <= 0 && left + width >= on.size[0] && top + height >= on.size[1]) return;
  const camera = onScreen(at, on.camera);
  outline(context, camera, "#fffa", 1, 5);
  if (camera[2] < pixels(120)) return;
  const [x, y] = [camera[0] + camera[2], camera[1]];
  context.fillStyle = "#0008";
  context.fillRect(x - pixels(66), y, pixels(66), pixels(16));
  Object.assign(context, { fillStyle: "#fffd", textAlign: "center", textBaseline: "middle" });
  context.font = `${pixels(10)}px system-ui, sans-serif`;
  context.fillText("First screen", x - pixels(33), y + pixels(8), pixels(60));
}

function drawGrid(
  context: CanvasRenderingContext2D,
  at: Window,
  on: Sheet,
  bounds: Box,
  size: Pair,
): void {
  const side = on.cellSize * at.scale;
  if (side < pixels(LEAST_GRID_GAP)) return;
  const [left, top] = [Math.max(bounds[0], 0), Math.max(bounds[1], 0)];
  const ends: Pair = [
    Math.min(bounds[0] + bounds[2], size[0]),
    Math.min(bounds[1] + bounds[3], size[1]),
  ];
  // A middle grey shows on a light sky and on a dark one.
  context.fillStyle = side < pixels(20) ? "#80809024" : "#80809038";
  for (const axis of [0, 1] as const) {
    for (let cell = Math.max(Math.ceil(at.origin[axis] / side), 1); ; cell++) {
      const place = Math.round(cell * side) - at.origin[axis];
      if (place >= ends[axis]) break;
      if (axis === 0) context.fillRect(place, top, 1, ends[1] - top);
      else context.fillRect(left, place, ends[0] - left, 1);
    }
  }
}

/** These lie over everything. */
export function drawMarks(context: CanvasRenderingContext2D, at: Window, on: Sheet): void {
  const [accent, held] = [themeColour("accent"), drag.get()];
  if (!on.whyLocked && !held) drawHandles(context, boxOf(at, on, on.area));
  const area = held?.area?.() ?? selectedArea();
  if (area) {
    const box = boxOf(at, on, area);
    context.fillStyle = themeColour("accent-soft");
    if (!held?.preview) context.fillRect(...box);
    outline(context, box, accent, 2);
    outline(context, box, "white", 1, 4);
  }
  const cell = usesKeyboard.get() ? cursor.get() : aimedCell(on);
  if (!cell) return;
  const box = boxOf(at, on, areaBetween(cell, cell));
  outline(
    context,
    box,
    usesKeyboard.get() ? themeColour("warning") : "white",
    usesKeyboard.get() ? 2 : 1,
  );
}

/** A grip beside the middle of what is in sight of each edge. */
function drawHandles(context: CanvasRenderingContext2D, [left, top, width, height]: Box): void {
  const [length, thickness, gap] = [
    pixels(HANDLE.length),
    pixels(HANDLE.thickness),
    pixels(HANDLE.gap),
  ];
  const middle = (start: number, extent: number, most: number): number =>
    Math.round((Math.max(start, 0) + Math.min(start + extent, most) - length) / 2);
  const [x, y] = [
    middle(left, width, context.canvas.width),
    middle(top, height, context.canvas.height),
  ];
  const [across, down] = hoveredEdges();
  const handles: [boolean, Box][] = [
    [across < 0, [left - gap - thickness, y, thickness, length]],
    [across > 0, [left + width + gap, y, thickness, length]],
    [down < 0, [x, top - gap - thickness, length, thickness]],
    [down > 0, [x, top + height + gap, length, thickness]],
  ];
  for (const [isHovered, box] of handles) {
    context.fillStyle = themeColour(isHovered ? "accent" : "line-strong");
    context.beginPath();
    context.roundRect(...box, thickness / 2);
    context.fill();
  }
}
