// The current level as the tools see it: its size, its legend, and what is in each cell.

import type { Pair } from "../../game/wire";
import { Store } from "../../store";
import type { CellRun, LevelStamps, LevelSummary, Stamp } from "../calls";
import { project } from "../project";
import { currentLevel } from "../selection";
import { type Area, type Cell, type Ink, clipped, contains } from "./cells";

export class Sheet {
  readonly level: number;
  readonly id: string;
  readonly cellSize: number;
  readonly area: Area;
  readonly stamps: Stamp[];
  readonly blank: string;
  /** Why its cells can't be changed, if they can't. */
  readonly whyLocked: string | null;
  /** Each character's place among the stamps, plus 1. */
  #numbers: Map<string, number>;
  #cells: Uint16Array | undefined;
  #camera: number[] | undefined;

  constructor(level: number, summary: LevelSummary, { stamps, blank, whyLocked }: LevelStamps) {
    const { id, cellSize, columns, rows } = summary;
    [this.level, this.id, this.cellSize] = [level, id, cellSize];
    this.area = { column: 0, row: 0, columns, rows };
    [this.stamps, this.blank, this.whyLocked] = [stamps, blank ?? " ", whyLocked];
    this.#numbers = new Map(stamps.map((stamp, place) => [stamp.symbol, place + 1]));
  }

  static of(level: number): Sheet | undefined {
    const summary = project.game.get()?.levels[level];
    const stamps = summary && project.ask("levelStamps", level);
    return stamps && new Sheet(level, summary, stamps);
  }

  /** In pixels. */
  get size(): Pair {
    return [this.area.columns * this.cellSize, this.area.rows * this.cellSize];
  }

  /** Row by row: 0 for nothing, or a place among the stamps plus 1. */
  get cells(): Uint16Array {
    if (this.#cells) return this.#cells;
    const bytes = project.bytes("levelCells", this.level);
    const count = this.area.columns * this.area.rows;
    return (this.#cells = bytes ? new Uint16Array(bytes) : new Uint16Array(count));
  }

  /** The left, top, width and height of what the player sees first. */
  get camera(): [number, number, number, number] {
    this.#camera ??= project.ask("levelCamera", this.level) ?? [0, 0, ...this.size];
    return this.#camera as [number, number, number, number];
  }

  /** It may be outside the level. */
  cellAt([x, y]: Pair): Cell {
    return [Math.floor(x / this.cellSize), Math.floor(y / this.cellSize)];
  }

  middleOf([column, row]: Cell): Pair {
    return [(column + 0.5) * this.cellSize, (row + 0.5) * this.cellSize];
  }

  has(cell: Cell): boolean {
    return contains(this.area, cell);
  }

  nearest([column, row]: Cell): Cell {
    const { columns, rows } = this.area;
    return [Math.min(Math.max(column, 0), columns - 1), Math.min(Math.max(row, 0), rows - 1)];
  }

  stampOf(ink: Ink): Stamp | undefined {
    return ink === null ? undefined : this.stamps[(this.#numbers.get(ink) ?? 0) - 1];
  }

  inkAt([column, row]: Cell): Ink {
    return this.stamps[this.cells[row * this.area.columns + column]! - 1]?.symbol ?? null;
  }

  /** Notes what has been painted, ahead of the game's being read again. Returns what was news. */
  note(runs: CellRun[]): CellRun[] {
    return clipped(runs, this.area).filter(([column, row, length, ink]) => {
      const [start, stamp] = [row * this.area.columns + column, this.stampOf(ink)];
      const number = stamp && !stamp.isBlank ? this.#numbers.get(stamp.symbol)! : 0;
      const cells = this.cells.subarray(start, start + length);
      const isNews = cells.some((it) => it !== number);
      cells.fill(number);
      return isNews;
    });
  }

  forgetNotes(): void {
    this.#cells = undefined;
  }
}

/** It is a new one each time that the files have been read. */
export const sheet = new Store<Sheet | undefined>(undefined);

function refresh(): void {
  sheet.set(Sheet.of(currentLevel.get()));
}

project.status.subscribe(refresh);
currentLevel.subscribe(refresh);
