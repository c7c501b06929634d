// The selected cells: choosing them, and moving, flipping and erasing what is in them.

import type { CellRun, Passenger } from "../calls";
import { project } from "../project";
import { currentLevel, selection } from "../selection";
import { mirrored, paintWith, shifted, thingsIn } from "../things/group";
import {
  type Area,
  type Cell,
  areaBetween,
  contains,
  isSameCell,
  overlap,
  rectangle,
} from "./cells";
import { type ToolDrag, cursor, drag, revealArea } from "./drags";
import type { Pointer } from "./overlays";
import { type Sheet, sheet } from "./sheet";

const BY = "Level";

/** Cells that have been taken from a level. The runs are from its top left, and cover it all. */
export interface Block {
  runs: CellRun[];
  columns: number;
  rows: number;
  /** The level whose characters they are. */
  legend: Sheet;
  /** The locations in it, with their boxes counted from its top left. */
  things: Passenger[];
}

export function selectedArea(): Area | undefined {
  const [{ cells }, on] = [selection.get(), sheet.get()];
  return cells && on && overlap(cells, on.area);
}

/** The selection, if it was made here, and is not just the cell of a thing or of the text's cursor. */
export function ownArea(): Area | undefined {
  return selection.get().by === BY ? selectedArea() : undefined;
}

export function select(cells: Area | undefined): void {
  const [last, path] = [selection.get(), ["levels", currentLevel.get()]];
  const isSame = last.by === BY && JSON.stringify(last.cells) === JSON.stringify(cells);
  if (!isSame) selection.set({ path, cells, by: BY });
}

/** The Inspector goes on showing what it did. */
export function deselect(): void {
  const { path, cells } = selection.get();
  if (cells) selection.set({ path, by: BY });
}

selection.subscribe(() => {
  const [area, on] = [selectedArea(), sheet.get()];
  if (!area || !on || selection.get().by === BY || drag.get()) return;
  if (!contains(area, cursor.get())) cursor.set([area.column, area.row]);
  revealArea(on, area);
});

currentLevel.subscribe(() => {
  if (selection.get().by === BY) deselect();
});

export function startMarquee(on: Sheet, from: Cell): ToolDrag {
  let area = overlap(areaBetween(from, from), on.area);
  deselect();
  return {
    move: ({ at }) => (area = overlap(areaBetween(from, on.cellAt(at)), on.area)),
    end: () => select(area),
    cancel: () => {},
    area: () => area,
    hint: () => (area ? `${area.columns} × ${area.rows}` : ""),
    isKeptIfLost: true,
  };
}

/** The cell of a thing, or of a cursor, is just that cell: it takes nothing else along. */
function passengers(on: Sheet, area: Area): Passenger[] {
  const own = ownArea();
  const isOwn =
    own && (["column", "row", "columns", "rows"] as const).every((it) => own[it] === area[it]);
  return isOwn ? thingsIn(on, area) : [];
}

export function blockOf(on: Sheet, area: Area): Block {
  const { column, row, columns, rows } = area;
  const inks = Array.from({ length: rows }, (_, y) =>
    Array.from({ length: columns }, (__, x) => on.inkAt([column + x, row + y])),
  );
  return { ...blockFrom(inks, on), things: passengers(on, area) };
}

export function blockFrom(inks: CellRun[3][][], legend: Sheet): Block {
  const columns = inks.reduce((widest, row) => Math.max(widest, row.length), 0);
  const runs: CellRun[] = [];
  inks.forEach((cells, row) => {
    for (let column = 0; column < columns; column++) {
      const [ink, last] = [cells[column] ?? null, runs.at(-1)];
      if (column > 0 && last?.[3] === ink) last[2]++;
      else runs.push([column, row, 1, ink]);
    }
  });
  return { runs, columns, rows: inks.length, legend, things: [] };
}

function flipped(block: Block, axis: 0 | 1): Block {
  const { columns, rows, legend } = block;
  const runs = block.runs.map(([column, row, length, ink]): CellRun => {
    if (axis === 1) return [column, rows - 1 - row, length, ink];
    const opposite = legend.stamps[legend.stampOf(ink)?.mirrored ?? -1]?.symbol ?? ink;
    return [columns - column - length, row, length, opposite];
  });
  const length = (axis === 0 ? columns : rows) * legend.cellSize;
  return { ...block, runs, things: block.things.map((it) => mirrored(it, axis, length)) };
}

function placed({ runs }: Block, [left, top]: Cell): CellRun[] {
  return runs.map(([column, row, length, ink]) => [left + column, top + row, length, ink]);
}

function placedThings(on: Sheet, { things }: Block, { column, row }: Area): Passenger[] {
  return things.map((thing) => shifted(thing, [column * on.cellSize, row * on.cellSize]));
}

/** It flips what is being carried, or else what is selected. */
export function flip(axis: 0 | 1): void {
  const [held, area, on] = [drag.get(), selectedArea(), sheet.get()];
  if (held) {
    held.flip?.(axis);
    drag.set(held);
  } else if (area && on) {
    const block = flipped(blockOf(on, area), axis);
    const things = placedThings(on, block, area);
    paintWith(on, placed(block, [area.column, area.row]), { name: "moveGroup", things });
  }
}

export function eraseArea(area: Area | undefined): void {
  const on = sheet.get();
  if (area && on)
    paintWith(on, rectangle(area, null), { name: "removeGroup", things: passengers(on, area) });
}

/** Takes the selected cells along, if the press is on them. */
export function startMove(on: Sheet, from: Cell): ToolDrag | undefined {
  const area = ownArea();
  if (!area || !contains(area, from) || on.whyLocked) return undefined;
  return carry(on, blockOf(on, area), from, [from[0] - area.column, from[1] - area.row], area);
}

/**
 * A block that follows the pointer by its cell `grip`, from `start`. It leaves the area that it was
 * `lifted` from empty. Its own empty cells are clear, unless Shift is held.
 */
export function carry(on: Sheet, taken: Block, start: Cell, grip: Cell, lifted?: Area): ToolDrag {
  let [block, held, isOpaque] = [taken, start, false];
  const game = project.game.get();
  const area = (): Area => {
    const { columns, rows } = block;
    return { column: held[0] - grip[0], row: held[1] - grip[1], columns, rows };
  };
  const runs = (): CellRun[] => [
    ...(lifted ? rectangle(lifted, null) : []),
    ...placed(block, [area().column, area().row]).filter((run) => isOpaque || run[3] !== null),
  ];
  const move = ({ at, shiftKey }: Pointer): void => {
    [held, isOpaque] = [on.cellAt(at), shiftKey];
  };
  return {
    move,
    end: (at) => {
      move(at);
      const [now, landed] = [sheet.get(), overlap(area(), on.area)];
      // What is let go outside the level goes back, since it would be lost.
      if (!now || !landed || (lifted && block === taken && isSameCell(held, start))) return;
      // After another program's change in mid-drag, their places in the lists may be others'.
      if (lifted && block.things.length > 0 && project.game.get() !== game) return;
      const things = placedThings(now, block, area());
      const from = block.legend.level === now.level ? undefined : block.legend.level;
      if (paintWith(now, runs(), { name: lifted ? "moveGroup" : "pasteGroup", things }, from))
        select(landed);
    },
    cancel: () => {},
    preview: () => ({ runs: runs(), legend: block.legend }),
    ghosts: () => placedThings(on, block, area()),
    area,
    flip: (axis) => (block = flipped(block, axis)),
    hint: () => `${lifted ? "Moving" : "Click to paste"}. With Shift, its empty cells erase.`,
  };
}
