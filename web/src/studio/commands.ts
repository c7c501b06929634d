// Everything that has a key. Tooltips and the list under F1 are made from this.

import { useEffect, useLayoutEffect, useRef } from "react";
import { Store } from "../store";

export interface Command {
  /** As a button and the list of keys call it. No two have the same. */
  label: string;
  /** The heading that it is listed under. */
  group: string;
  /**
   * Such as `Alt+P`, `Mod+Shift+Z` or `F5`, where `Mod` is Ctrl, or ⌘ on a Mac. None may type a
   * character, since that would paint it.
   */
  keys: string[];
  /** Without one it is only listed, and its view handles the key or the drag itself. */
  run?: () => void;
  /** It also works while the author is typing in a field or in the text. */
  worksInText?: boolean;
  isDisabled?: boolean;
}

export const IS_MAC = /Mac|iP/.test(navigator.platform);
export const commands = new Store<Command[]>([]);

/** Offers these for as long as the component is there. */
export function useCommands(given: Command[]): void {
  const latest = useRef(given);
  useLayoutEffect(() => {
    latest.current = given;
  });
  const listed = JSON.stringify(given.map((command) => ({ ...command, run: !!command.run })));
  useEffect(() => {
    const own = latest.current.map((command, place) => ({
      ...command,
      run: command.run && (() => latest.current[place]?.run?.()),
    }));
    commands.set([...commands.get(), ...own]);
    return () => commands.set(commands.get().filter((it) => !own.some((mine) => mine === it)));
    // oxlint-disable-next-line react/exhaustive-effect-dependencies -- it stands for `latest`
  }, [listed]);
}

/** A key's parts, as this system's keyboard labels them. */
export function keyCaps(key: string): string[] {
  const arrows = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };
  const names: Record<string, string> = IS_MAC ? { Mod: "⌘", Alt: "⌥" } : { Mod: "Ctrl" };
  return key.split(/\+(?=.)/).map((part) => ({ ...names, ...arrows })[part] ?? part);
}

function matches(key: string, event: KeyboardEvent): boolean {
  const parts = key.split(/\+(?=.)/);
  const name = parts.at(-1)!.toLowerCase();
  // With ⌥, with Shift, or in another alphabet, a letter's or a digit's key types something else.
  const place = /^(?:Key|Digit)(.)$/.exec(event.code)?.[1];
  const pressed = /^[a-z]$/i.test(event.key) ? event.key : (place ?? event.key);
  return (
    [pressed, event.key].some((it) => it.toLowerCase() === name) &&
    parts.includes("Mod") === (IS_MAC ? event.metaKey : event.ctrlKey) &&
    parts.includes("Alt") === event.altKey &&
    parts.includes("Shift") === event.shiftKey
  );
}

/** A view keeps a key for itself by calling `preventDefault` on it. */
export function runCommandFor(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.isComposing || event.getModifierState("AltGraph")) return;
  const target = event.target instanceof Element ? event.target : document.body;
  if (target.closest(".dialog, .popover")) return;
  const isTyping = target.closest("input:not([type=checkbox]), textarea, [contenteditable=true]");
  // On many of a Mac's keyboards, ⌥ with a digit or a letter is how # @ [ ] { } | and \ are typed.
  if (IS_MAC && isTyping && event.altKey && !event.metaKey && /^[!-~]$/.test(event.key)) return;
  const command = commands
    .get()
    .findLast((it) => it.run && it.keys.some((key) => matches(key, event)));
  if (!command || (isTyping && !command.worksInText)) return;
  event.preventDefault();
  if (!command.isDisabled) command.run?.();
}
