// What each tool does with a press and a drag.

import type { CellRun } from "../calls";
import { notify } from "../notices";
import { PAINTING_TOOLS, takeBrush } from "../palette/brush";
import { project } from "../project";
import { type Tool, brush, tool } from "../selection";
import {
  type Area,
  type Cell,
  type Ink,
  areaBetween,
  clipped,
  flood,
  isSameCell,
  line,
  rectangle,
  squared,
  straightened,
} from "./cells";
import { type ToolDrag, drag, usesKeyboard } from "./drags";
import { deselect, startMarquee } from "./marquee";
import { options } from "./options";
import { type Pointer, pointer } from "./overlays";
import { Stroke, paint } from "./painting";
import { type Sheet, sheet } from "./sheet";

/** The eyedropper goes back to it. */
let lastPaintingTool: Tool = "pencil";
tool.subscribe(() => {
  if (PAINTING_TOOLS.includes(tool.get())) lastPaintingTool = tool.get();
});

/** `erases` is for the other button, which erases in the tool's shape. */
export function press(on: Sheet, at: Pointer, erases: boolean): ToolDrag | undefined {
  const [using, cell] = [tool.get(), on.cellAt(at.at)];
  if (using === "hand") return undefined;
  if (using === "select" && !erases) return startMarquee(on, cell);
  if (on.whyLocked) return void notify(on.whyLocked);
  if (!erases && (using === "eyedropper" || at.altKey)) return void pickUp(on, cell);
  deselect();
  const isErasing = erases || using === "eraser";
  if (!isErasing && on.stampOf(brush.get())?.isSingle) return shape(cell, false, onlyTheEnd);
  if (using === "line") return shape(cell, isErasing, straightLine);
  if (using === "rectangle" || using === "select") return shape(cell, isErasing, box);
  if (using === "fill") return shape(cell, isErasing, filling(on));
  return freehand(on, at, isErasing);
}

function pickUp(on: Sheet, cell: Cell): void {
  if (!on.has(cell)) return;
  const ink = on.inkAt(cell);
  if (ink !== null) brush.set(ink);
  tool.set(ink === null ? "eraser" : lastPaintingTool);
}

type Outline = (from: Cell, to: Cell, ink: Ink, isStrict: boolean) => CellRun[];

/** There is one hero, so a drag carries it and leaves no trail. */
const onlyTheEnd: Outline = (_, to, ink) => line(to, to, ink);

const straightLine: Outline = (from, to, ink, isStrict) =>
  line(from, isStrict ? straightened(from, to) : to, ink);

const box: Outline = (from, to, ink, isStrict) => {
  const isHollow = options.get().isHollow && tool.get() === "rectangle";
  return rectangle(areaBetween(from, isStrict ? squared(from, to) : to), ink, isHollow);
};

function filling(on: Sheet): Outline {
  let runs: CellRun[] | undefined;
  return (from, _, ink) =>
    (runs ??= on.has(from) ? flood(on.cells, on.area.columns, from, ink) : []);
}

/** A shape is shown while it is dragged, and painted when it is let go. */
function shape(from: Cell, erases: boolean, outline: Outline): ToolDrag {
  const ink = erases ? null : brush.get();
  let runs = outline(from, from, ink, false);
  const move = ({ at, shiftKey }: Pointer): void => {
    runs = outline(from, sheet.get()?.cellAt(at) ?? from, ink, shiftKey);
  };
  return {
    move,
    end: (at) => {
      move(at);
      paintWithBrush(runs);
    },
    cancel: () => {},
    preview: () => ({ runs }),
    hint: () => {
      const area = bounds(runs);
      return area ? `${area.columns} × ${area.rows}` : "";
    },
    area: outline === box ? () => bounds(runs) : undefined,
  };
}

function bounds(runs: CellRun[]): Area | undefined {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [column, row, length] of runs) {
    [left, top] = [Math.min(left, column), Math.min(top, row)];
    [right, bottom] = [Math.max(right, column + length - 1), Math.max(bottom, row)];
  }
  return runs.length > 0 ? areaBetween([left, top], [right, bottom]) : undefined;
}

/** The brush may have to be given its character first, which is part of the same step. */
export function paintWithBrush(shown: CellRun[]): void {
  const on = sheet.get();
  const runs = on ? clipped(shown, on.area) : [];
  if (runs.length === 0) return;
  const gesture = project.newGesture();
  const ink = runs[0]![3] === null ? null : takeBrush(gesture);
  if (ink === undefined) return;
  const inked = runs.map(([column, row, length]): CellRun => [column, row, length, ink]);
  if (!paint(sheet.get()!, inked, gesture)) project.cancel(gesture);
}

/** While Shift is held, the stroke is a straight line from where it was. */
function freehand(on: Sheet, start: Pointer, erases: boolean): ToolDrag {
  const stroke = new Stroke(on.level);
  let last = on.cellAt(start.at);
  let straightTo: Cell | undefined;
  let ink: Ink | undefined = erases ? null : undefined;
  const drawTo = (cell: Cell): void => {
    const from = last;
    last = cell;
    if (clipped(line(from, cell, null), on.area).length === 0) return;
    if (ink === undefined) ink = takeBrush(stroke.gesture);
    if (ink !== undefined) stroke.add(line(from, cell, ink));
  };
  const endStraight = (): void => {
    if (straightTo) drawTo(straightTo);
    straightTo = undefined;
  };
  drawTo(last);
  return {
    move: ({ at, shiftKey }) => {
      const cell = on.cellAt(at);
      if (shiftKey) straightTo = straightened(last, cell);
      else if (straightTo) endStraight();
      else if (!isSameCell(cell, last)) drawTo(cell);
    },
    end: () => {
      endStraight();
      stroke.end();
    },
    cancel: () => stroke.cancel(),
    preview: () => ({
      runs: straightTo ? line(last, straightTo, erases ? null : brush.get()) : [],
    }),
    isKeptIfLost: true,
  };
}

/** The cell that a press would work on. */
export function aimedCell(on: Sheet): Cell | undefined {
  const at = pointer.get()?.at;
  const cell = at && on.cellAt(at);
  const aims = !on.whyLocked && !["hand", "select"].includes(tool.get()) && !drag.get()?.area;
  return cell && aims && on.has(cell) ? cell : undefined;
}

/** What a press would paint. */
export function ghost(on: Sheet): CellRun[] {
  const cell = aimedCell(on);
  const paints = PAINTING_TOOLS.includes(tool.get()) && !pointer.get()?.altKey;
  return cell && paints && !drag.get() && !usesKeyboard.get() ? line(cell, cell, brush.get()) : [];
}
