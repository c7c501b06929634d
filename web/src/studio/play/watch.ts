import { notify } from "../notices";
import { takeKeys } from "./focus";
import { player } from "./player";
import { watched } from "./state";

/** Plays the text of an inputs file in the Play view. `label` says what it shows. */
export function watch(inputs: string, label: string): void {
  if (!player.open({ watch: inputs })) {
    return notify("The game has changed since that was found, so it can't be played.", "error");
  }
  watched.set(label);
  // A button or a closing popover may yet put the focus back on itself.
  requestAnimationFrame(() => requestAnimationFrame(takeKeys));
}
