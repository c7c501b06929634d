// Made by crates/studio/src/calls.rs. Don't edit it by hand.

export interface ByteCalls {
  supply: { question: string; answer: null };
  put: { question: Put; answer: null };
  file: { question: string; answer: null };
  asset: { question: string; answer: null };
  levelFrame: { question: number; answer: null };
}

export interface Calls {
  open: { question: string; answer: null };
  list: { question: Array<string>; answer: null };
  changes: { question: null; answer: Changes };
  status: { question: null; answer: Status };
  history: { question: HistoryStep; answer: null };
}

export interface Edits {
  set: { question: ValueAt; answer: null };
  insert: { question: ValueAt; answer: null };
  remove: { question: KeyPath; answer: null };
  moveItem: { question: MoveItem; answer: null };
}

/**
 * What has happened to the files since the page last asked.
 */
export type Changes = { written: Array<string>, deleted: Array<string>, notices: Array<string>,
/**
 * What the next undo and the next redo are called.
 */
undo: string | null, redo: string | null, };

/**
 * The last version that loaded with no error.
 */
export type GameSummary = { edition: number,
/**
 * It changes only when the sprites or their pictures do.
 */
artEdition: number, title: string, levels: Array<LevelSummary>, };

export type HistoryStep = "undo" | "redo" | { "cancel": number };

/**
 * It is the same however the author wrote the value: under an alias, as a lone item or in short.
 */
export type KeyPath = Array<Step>;

export type LevelSummary = { id: string, name: string | null, columns: number, rows: number, cellSize: number, };

export type MoveItem = { list: KeyPath, from: number, to: number, };

export type Problem = { isError: boolean, file: string, line: number, column: number, message: string, };

/**
 * Whole files that take the place of the game's, as one step.
 */
export type Put = { label: string,
/**
 * Each path and how many of the attached bytes are its own, or `null` if the file is gone.
 */
files: Array<[string, number | null]>, };

/**
 * What the loader makes of the files.
 */
export type Status = { hasMainFile: boolean,
/**
 * The files that the game names, and those of them that the page has yet to supply.
 */
asked: Array<string>, wanted: Array<string>, problems: Array<Problem>,
/**
 * Whether `game` is what the files now say, and not an earlier version.
 */
isGood: boolean, game: GameSummary | null, };

/**
 * A key, by its name in the table of keys, or a place in a list.
 */
export type Step = number | string;

export type ValueAt = { path: KeyPath, value: unknown, };
