// Resizing a level, by dragging an edge or a corner.

import type { Pair } from "../../game/wire";
import type { ResizeLevel } from "../calls";
import { notify } from "../notices";
import { project } from "../project";
import type { Area } from "./cells";
import { type ToolDrag, cursor, usesKeyboard } from "./drags";
import { deselect } from "./marquee";
import { type Pointer, pointer, viewport } from "./overlays";
import { panBy } from "./panning";
import { type Sheet, sheet } from "./sheet";

/** How far outside the level an edge can be taken, in the page's pixels. Inside, a press paints. */
const REACH = 10;

export type Growth = Omit<ResizeLevel, "level">;

/** For each direction: -1 on the first edge, 1 on the last, and 0 on neither. */
export function edgesAt(on: Sheet, { at, zoom }: Pointer): Pair {
  const isNear = at.every((it, axis) => it > -REACH / zoom && it < on.size[axis]! + REACH / zoom);
  const edge = (axis: 0 | 1): number => (at[axis] < 0 ? -1 : Number(at[axis] >= on.size[axis]));
  return isNear && !on.whyLocked ? [edge(0), edge(1)] : [0, 0];
}

export function hoveredEdges(): Pair {
  const [on, at] = [sheet.get(), pointer.get()];
  return on && at && !usesKeyboard.get() ? edgesAt(on, at) : [0, 0];
}

export function edgeCursor([across, down]: Pair): string | undefined {
  if (across !== 0 && down !== 0) return across === down ? "nwse-resize" : "nesw-resize";
  return across !== 0 ? "ew-resize" : down !== 0 ? "ns-resize" : undefined;
}

export function startResize(on: Sheet, start: Pointer): ToolDrag | undefined {
  const edges = edgesAt(on, start);
  if (edges.every((edge) => edge === 0)) return undefined;
  const { columns, rows } = on.area;
  let gains: Pair = [0, 0];
  const area = (): Area => ({
    column: edges[0] < 0 ? -gains[0] : 0,
    row: edges[1] < 0 ? -gains[1] : 0,
    columns: columns + gains[0],
    rows: rows + gains[1],
  });
  const move = ({ at }: Pointer): void => {
    const gain = (axis: 0 | 1): number =>
      Math.round((edges[axis] * (at[axis] - start.at[axis])) / on.cellSize);
    gains = [Math.max(gain(0), 1 - columns), Math.max(gain(1), 1 - rows)];
  };
  return {
    move,
    end: (at) => {
      move(at);
      const [left, top] = [-area().column, -area().row];
      const isDone = resize({ left, top, right: gains[0] - left, bottom: gains[1] - top });
      // A stroke that begins just outside the level ends up here by accident.
      if (isDone && Math.min(...gains) < 0)
        notify(
          `You cut the level to ${area().columns} × ${area().rows}. Undo brings the rest back.`,
        );
    },
    cancel: () => {},
    area,
    hint: () => `Resize to ${area().columns} × ${area().rows}`,
    goesOutside: true,
  };
}

/** The view goes along with the cells, so that nothing seems to move. */
export function resize(growth: Partial<Growth>): boolean {
  const { left = 0, top = 0, right = 0, bottom = 0 } = growth;
  const [on, [column, row]] = [sheet.get(), cursor.get()];
  if (!on || [left, top, right, bottom].every((gain) => gain === 0)) return true;
  if (project.edit("resizeLevel", { level: on.level, left, top, right, bottom }) === undefined)
    return false;
  const side = on.cellSize * viewport.get().zoom;
  deselect();
  panBy([left * side, top * side]);
  cursor.set(sheet.get()?.nearest([column + left, row + top]) ?? [0, 0]);
  return true;
}
