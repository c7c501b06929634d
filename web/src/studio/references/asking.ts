// Opens the dialogs that rename and delete what a game declares.

import { Store } from "../../store";
import type { KeyPath } from "../calls";

export interface Asked {
  verb: "rename" | "delete";
  path: KeyPath;
}

export const asked = new Store<Asked | null>(null);

/** `path` leads to what has the name, such as `["objects", "bat"]` or `["levels", 2]`. */
export function askToRename(path: KeyPath): void {
  asked.set({ verb: "rename", path });
}

/** Says what uses the thing at `path`, and then removes it along with those uses. */
export function askToDelete(path: KeyPath): void {
  asked.set({ verb: "delete", path });
}
