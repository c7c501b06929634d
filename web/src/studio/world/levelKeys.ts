// The keys that the map and the order of play share.

import type { KeyboardEvent } from "react";
import { type Command, IS_MAC } from "../commands";
import { project } from "../project";
import { askToDelete } from "../references/asking";
import { currentLevel, openLevel } from "../selection";
import { editLevel } from "./levelEdits";

const listed = (label: string, ...keys: string[]): Command => ({ label, group: "World", keys });

/** For the list of keys. The two lists handle these themselves. */
export const WORLD_KEYS = [
  listed("Choose a neighbouring level", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"),
  listed("Choose the first or the last level", "Home", "End"),
  listed("Open the level", "Enter", "Double-click"),
  listed("On the map, slide the room by a cell", "Shift+Arrows", "Drag"),
  listed("On the map, move it with all that it is joined to", "Shift+Drag"),
  listed("On the map, add a room on that side", "Mod+Arrows"),
  listed("Pan the map", "Alt+Shift+Arrows"),
  listed("In the order of play, move it earlier or later", "Shift+ArrowLeft", "Shift+ArrowRight"),
  listed("In the order of play, make it first or last", "Shift+Home", "Shift+End"),
];

/** The key's name as commands have it, such as `Shift+ArrowLeft`. */
export function keyOf(event: KeyboardEvent): string {
  const mod = IS_MAC ? event.metaKey : event.ctrlKey;
  const held = [mod && "Mod", event.altKey && "Alt", event.shiftKey && "Shift"];
  return [...held.filter(Boolean), event.key].join("+");
}

/** Runs the action for a key, from a list's `own` or from those of both. */
export function handleKey(event: KeyboardEvent, own: Record<string, () => void>): void {
  const level = currentLevel.get();
  const remove = (): void => askToDelete(["levels", level]);
  const actions: Record<string, () => void> = {
    Enter: () => editLevel(level),
    Delete: remove,
    Backspace: remove,
    Home: () => openLevel(0),
    End: () => openLevel((project.game.get()?.levels.length ?? 1) - 1),
    ...own,
  };
  const action = actions[keyOf(event)];
  if (!action) return;
  event.preventDefault();
  action();
}
