// Making the changes that a form asks for, and going from form to form.

import { createContext } from "react";
import { Store } from "../../store";
import { Refusal } from "../../wasm";
import type { FormEdit, FormMenu, FormOffer, FormOutcome, KeyPath } from "../calls";
import { notify } from "../notices";
import { project } from "../project";
import { askToDelete, askToRename } from "../references/asking";
import { currentLevel, selection } from "../selection";
import { addLevel } from "../world/levelEdits";

export const keyOf = (path: KeyPath): string => JSON.stringify(path);

export const startsWith = (path: KeyPath, start: KeyPath): boolean =>
  start.every((step, place) => path[place] === step);

/** Shows why a change was refused, beside the field or the line that asked for it. */
export type Blame = (message: string | null) => void;
export const BlameContext = createContext<Blame>((message) => message && notify(message, "error"));

/** What a menu changed last, which then takes the focus. */
export const changed = new Store<(FormOutcome & { isNew: boolean }) | null>(null);
/** An edit that waits for the author to type its text. */
export const prompt = new Store<{ title: string; label: string; edit: FormEdit } | null>(null);

export function tryEdit(edit: FormEdit, blame: Blame, gesture?: number): FormOutcome | undefined {
  try {
    const outcome = project.editOrThrow("changeForm", edit, { gesture });
    blame(null);
    return outcome;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    blame(error.message);
    return undefined;
  }
}

/** Makes an edit and shows what it made. Returns whether it could. */
export function editAndShow(edit: FormEdit, blame: Blame): boolean {
  const outcome = tryEdit(edit, blame);
  const isNew = !["move", "remove", "copy", "type"].some((kind) => kind in edit.change);
  if (outcome) changed.set({ ...outcome, isNew });
  return outcome !== undefined;
}

export const offersOf = (menu: FormMenu): FormOffer[] => project.ask("formMenu", menu) ?? [];

/** Does what an offer says, unless that is to open another menu, which it then returns. */
export function takeOffer({ label, effect }: FormOffer, blame: Blame): FormMenu | undefined {
  if (effect === "addLevel") addLevel();
  else if ("menu" in effect) return effect.menu;
  else if ("edit" in effect) editAndShow(effect.edit, blame);
  else if ("ask" in effect) prompt.set({ title: label.replace("…", ""), ...effect.ask });
  else if ("rename" in effect) askToRename(effect.rename);
  else if ("delete" in effect) askToDelete(effect.delete);
  return undefined;
}

export function openForm(path: KeyPath): void {
  if (path[0] === "levels" && typeof path[1] === "number") currentLevel.set(path[1]);
  selection.set({ path, by: "Inspector" });
}
