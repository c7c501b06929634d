// The keyboard. It only names keys: the engine knows what each one does.

import type { GameState, Stroke } from "./messages";
import type { Send } from "./wire";

const RENAMED: Record<string, string> = { " ": "space", control: "ctrl" };

export function keyName({ key, code }: KeyboardEvent): string {
  const name = key.toLowerCase();
  // WASD works under a Cyrillic layout, and the digits under Shift or on a French keyboard.
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(code)?.[1];
  const isForeign = code.startsWith("Key") && !/^[\p{Script=Latin}\p{P}]$/u.test(key);
  if (isForeign) return code.slice(3).toLowerCase();
  return digit ?? RENAMED[name] ?? name.replace(/^arrow/, "");
}

/** What the keyboard needs to know of the game. */
export interface KeyContext {
  hasPanel: boolean;
  /** The keys that are the game's under Ctrl too, because Ctrl is one of its buttons. */
  ctrlKeys: string[];
}

export function keyContext(state: GameState | null, player: number | undefined): KeyContext {
  const ctrlKeys = (player !== undefined && state?.ctrl_keys[player]) || [];
  return { hasPanel: state?.ui.panel !== null, ctrlKeys };
}

/** Whether a key is the browser's, or belongs to a control that has the focus. */
function isForThePage(event: KeyboardEvent, { hasPanel, ctrlKeys }: KeyContext): boolean {
  const focused = event.target instanceof Element ? event.target : document.body;
  // A dialog that has just closed keeps the focus until the next frame.
  const target = focused.closest("dialog:not([open])") ? document.body : focused;
  const isChord = event.ctrlKey && /^\S$/.test(event.key) && !ctrlKeys.includes(keyName(event));
  const isShortcut = event.metaKey || isChord;
  const isOnControl = target.matches("a, button") && ["Enter", " ", "Tab"].includes(event.key);
  const leaves = event.key === "Tab" && hasPanel;
  return isShortcut || isOnControl || leaves || target.closest("dialog") !== null;
}

/** `owner` is the window, or an element that takes the keys only while it has the focus. */
export function listenToKeyboard(
  owner: GlobalEventHandlers,
  send: Send,
  context: () => KeyContext,
  signal: AbortSignal,
): void {
  // By the key's place, since Shift may rename it before it is let go.
  const held = new Map<string, string>();
  const stroke = (key: string, kind: Stroke): void =>
    send({ key: { key, stroke: kind, pad: null } });

  function press(event: KeyboardEvent): void {
    if (isForThePage(event, context())) return;
    if (!/^F\d/.test(event.key)) event.preventDefault();
    const key = held.get(event.code) ?? keyName(event);
    held.set(event.code, key);
    stroke(key, event.repeat ? "Repeat" : "Press");
  }
  function release(event: KeyboardEvent): void {
    const key = held.get(event.code);
    held.delete(event.code);
    if (key) stroke(key, "Release");
    // macOS reports no release for a key that was let go under Command.
    if (event.key === "Meta") letGo();
  }
  function letGo(): void {
    held.clear();
    send("letGo");
  }
  // No page can keep Ctrl-W from closing its tab, but it can have the browser ask first.
  function askBeforeClosing(event: Event): void {
    if ([...held.values()].includes("ctrl") && context().ctrlKeys.length > 0)
      event.preventDefault();
  }
  addEventListener("beforeunload", askBeforeClosing, { signal });
  owner.addEventListener("keydown", press, { signal });
  owner.addEventListener("keyup", release, { signal });
  owner.addEventListener("blur", letGo, { signal });
}

/** Presses a key and lets it go, for a button that stands for it. */
export function tap(key: string, send: Send): void {
  for (const stroke of ["Press", "Release"] as const) send({ key: { key, stroke, pad: null } });
}

/** The keys that are down on one device. It sends each change. */
export class HeldKeys {
  #keys: string[] = [];

  become(keys: string[], pad: number, send: Send): void {
    for (const key of new Set([...this.#keys, ...keys])) {
      const isDown = keys.includes(key);
      if (isDown !== this.#keys.includes(key)) {
        send({ key: { key, stroke: isDown ? "Press" : "Release", pad } });
      }
    }
    this.#keys = keys;
  }
}
