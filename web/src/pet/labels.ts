import type { Action } from "../api/client";

/** What the buttons call each action. */
export const LABELS = {
  feed: "Feed",
  play: "Play",
  clean: "Clean",
  medicine: "Medicine",
  sleep: "Save",
  visit: "Wake",
  stay: "Wake",
} satisfies Record<Action, string>;
