// The shapes that the tools make, as runs of cells along a row.

import type { CellRun } from "../calls";
import type { Selection } from "../selection";

export type Cell = [column: number, row: number];
export type Area = NonNullable<Selection["cells"]>;
/** A character of the legend, or `null` for nothing. */
export type Ink = CellRun[3];

export function isSameCell(one: Cell, other: Cell): boolean {
  return one[0] === other[0] && one[1] === other[1];
}

export function areaBetween(one: Cell, other: Cell): Area {
  return {
    column: Math.min(one[0], other[0]),
    row: Math.min(one[1], other[1]),
    columns: Math.abs(one[0] - other[0]) + 1,
    rows: Math.abs(one[1] - other[1]) + 1,
  };
}

export function contains({ column, row, columns, rows }: Area, [x, y]: Cell): boolean {
  return x >= column && x < column + columns && y >= row && y < row + rows;
}

export function overlap(one: Area, other: Area): Area | undefined {
  const [column, row] = [Math.max(one.column, other.column), Math.max(one.row, other.row)];
  const columns = Math.min(one.column + one.columns, other.column + other.columns) - column;
  const rows = Math.min(one.row + one.rows, other.row + other.rows) - row;
  return columns > 0 && rows > 0 ? { column, row, columns, rows } : undefined;
}

/** Each cell touches the last, at least by a corner. */
export function line(from: Cell, to: Cell, ink: Ink): CellRun[] {
  const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
  const runs: CellRun[] = [];
  for (let step = 0; step <= steps; step++) {
    const along = (axis: 0 | 1): number =>
      Math.round(from[axis] + ((to[axis] - from[axis]) * step) / Math.max(steps, 1));
    const [column, row, last] = [along(0), along(1), runs.at(-1)];
    if (last?.[1] === row) [last[0], last[2]] = [Math.min(last[0], column), last[2] + 1];
    else runs.push([column, row, 1, ink]);
  }
  return runs;
}

export function rectangle(area: Area, ink: Ink, isHollow = false): CellRun[] {
  const { column, row, columns, rows } = area;
  const runs: CellRun[] = [];
  for (let y = row; y < row + rows; y++) {
    if (!isHollow || y === row || y === row + rows - 1) runs.push([column, y, columns, ink]);
    else runs.push([column, y, 1, ink], [column + columns - 1, y, 1, ink]);
  }
  return runs;
}

/** The nearest end that makes a level, upright or diagonal line. */
export function straightened(from: Cell, to: Cell): Cell {
  const [wide, tall] = [Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1])];
  if (tall * 2 <= wide) return [to[0], from[1]];
  return wide * 2 <= tall ? [from[0], to[1]] : squared(from, to);
}

export function squared(from: Cell, to: Cell): Cell {
  const side = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
  const end = (axis: 0 | 1): number => from[axis] + (to[axis] < from[axis] ? -side : side);
  return [end(0), end(1)];
}

/** The cells that are alike and join this one by their sides. `cells` are row by row. */
export function flood(cells: Uint16Array, columns: number, start: Cell, ink: Ink): CellRun[] {
  const first = start[1] * columns + start[0];
  const [wanted, seen, seeds] = [cells[first], new Uint8Array(cells.length), [first]];
  const isOpen = (at: number): boolean => cells[at] === wanted && seen[at] === 0;
  const runs: CellRun[] = [];
  for (let seed = seeds.pop(); seed !== undefined; seed = seeds.pop()) {
    if (!isOpen(seed)) continue;
    const rowStart = seed - (seed % columns);
    let [left, right] = [seed, seed + 1];
    while (left > rowStart && isOpen(left - 1)) left--;
    while (right < rowStart + columns && isOpen(right)) right++;
    seen.fill(1, left, right);
    runs.push([left - rowStart, rowStart / columns, right - left, ink]);
    for (const step of [-columns, columns]) {
      for (let at = left + step; at < right + step; at++) {
        if (isOpen(at) && (at === left + step || !isOpen(at - 1))) seeds.push(at);
      }
    }
  }
  return runs;
}

/** The parts of them that are in an area. */
export function clipped(runs: CellRun[], area: Area): CellRun[] {
  return runs.flatMap(([column, row, columns, ink]): CellRun[] => {
    const part = overlap({ column, row, columns, rows: 1 }, area);
    return part ? [[part.column, row, part.columns, ink]] : [];
  });
}
