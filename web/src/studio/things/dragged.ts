// What is being dragged over the level.

import { Store } from "../../store";
import type { Ghost, ThingView } from "../calls";

export interface Dragged {
  /** The selected thing, as it would be if it were let go. */
  preview?: ThingView;
  ghost?: Ghost;
  caption?: string;
  /** For a door's arrow, which can also be dropped on another level. */
  isArrow?: boolean;
}

export const dragged = new Store<Dragged | null>(null);
/** The level in the tray that a door's arrow is over. `"other"` is for one that the tray lacks. */
export const levelUnderArrow = new Store<number | "other" | null>(null);
