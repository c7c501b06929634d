// What the author is looking at, which all the views share.

import { withStorage } from "../storage";
import { Store } from "../store";
import type { KeyPath, LevelSummary } from "./calls";
import { project } from "./project";

export type View = "Level" | "World" | "Text";
export type Tool =
  "select" | "pencil" | "eraser" | "line" | "rectangle" | "fill" | "eyedropper" | "hand";

export interface Selection {
  /** What the Inspector shows. The game itself is `[]`. */
  path: KeyPath;
  /** The cells of the current level that it is about, if any. */
  cells?: { column: number; row: number; columns: number; rows: number };
  /** The view that chose it, which need not follow. */
  by?: string;
}

const LEVEL_KEPT_AS = "broodling-studio-level";

export const view = new Store<View>("Level");
/** The current level's place in the list. */
export const currentLevel = new Store(
  Number(withStorage(() => sessionStorage.getItem(LEVEL_KEPT_AS))) || 0,
);
export const selection = new Store<Selection>({ path: [] });
/** The character of the legend that the tools paint with. */
export const brush = new Store("#");
export const tool = new Store<Tool>("pencil");

// A reload comes back to the same level.
currentLevel.subscribe(() =>
  withStorage(() => sessionStorage.setItem(LEVEL_KEPT_AS, `${currentLevel.get()}`)),
);

// The current level stays the same one when levels are reordered, and that is undone.
let ids: string[] = [];
project.game.subscribe(() => {
  const [place, earlier] = [currentLevel.get(), ids];
  ids = project.game.get()?.levels.map((level) => level.id) ?? [];
  if (ids.length === 0) return;
  const moved = ids.length === earlier.length ? ids.indexOf(earlier[place] ?? "") : -1;
  const next = moved >= 0 ? moved : Math.max(Math.min(place, ids.length - 1), 0);
  if (next !== place) currentLevel.set(next);
});

/** Makes a level the current one, and shows its form. */
export function openLevel(place: number): void {
  currentLevel.set(place);
  selection.set({ path: ["levels", place] });
}

export function levelLabel({ id, name }: LevelSummary): string {
  return name ?? (/^\d+$/.test(id) ? `Level ${id}` : id);
}
