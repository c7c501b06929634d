// Which file the Text view shows, and the place in it that it has been asked to go to.

import { Store } from "../../store";
import type { SelectedInText, TextPlace } from "../calls";
import { project } from "../project";
import { currentLevel, selection } from "../selection";

/** `null`, or a file that has gone, stands for the main file. */
export const shownFile = new Store<string | null>(null);

export interface Destination extends TextPlace {
  /** Why it is shown. Only a problem that the author chose takes the focus. */
  reason: "selection" | "undo" | "problem";
}

/** That file's editor takes it, once there is one. */
export const destination = new Store<Destination | null>(null);

export function showInText(place: Destination): void {
  shownFile.set(place.file);
  destination.set(place);
}

/** Selects, in all the other views, what a place in the text stands for. */
export function select({ path, level, cells }: SelectedInText, by: "Text" | "Problems"): void {
  const isLoaded = level !== null && level < (project.game.get()?.levels.length ?? 0);
  if (isLoaded && level !== currentLevel.get()) currentLevel.set(level);
  const next = { path, ...(cells && { cells }), by };
  const isSame = JSON.stringify(next) === JSON.stringify(selection.get());
  if (!isSame || by === "Problems") selection.set(next);
}

/** Shows in the text what another view has selected. */
export function followSelection(): void {
  const { path, cells = null } = selection.get();
  const place = project.ask("writtenAt", { path, cells, level: currentLevel.get() });
  if (place) showInText({ ...place, reason: "selection" });
  else if (place === null && shownFile.get() !== null)
    showInText({ file: shownFile.get()!, ranges: [], reason: "selection" });
}
