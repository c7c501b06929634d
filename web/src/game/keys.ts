// Keyboards and gamepads. They only name keys: the engine knows what each one does.

import type { Send, Stroke } from "./wire";

const RENAMED: Record<string, string> = { " ": "space", control: "ctrl" };
/** The buttons of the standard layout, in its order. */
const PAD_BUTTONS = "a b x y lb rb lt rt select start ls rs up down left right".split(" ");
const STICK_THRESHOLD = 0.5;

function keyName({ key, code }: KeyboardEvent): string {
  const name = key.toLowerCase();
  // WASD works under a Cyrillic layout, and the digits under Shift or on a French keyboard.
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(code)?.[1];
  const isForeign = code.startsWith("Key") && !/^[\p{Script=Latin}\p{P}]$/u.test(key);
  if (isForeign) return code.slice(3).toLowerCase();
  return digit ?? RENAMED[name] ?? name.replace(/^arrow/, "");
}

/** Whether a key is the browser's, or belongs to a control that has the focus. */
function isForThePage(event: KeyboardEvent, hasPanel: boolean): boolean {
  const target = event.target instanceof Element ? event.target : document.body;
  const isShortcut = event.metaKey || (event.ctrlKey && /^\S$/.test(event.key));
  const isOnControl = target.matches("a, button") && ["Enter", " ", "Tab"].includes(event.key);
  const leaves = event.key === "Tab" && hasPanel;
  return isShortcut || isOnControl || leaves || target.closest("dialog") !== null;
}

export function listenToKeyboard(send: Send, hasPanel: () => boolean, signal: AbortSignal): void {
  // By the key's place, since Shift may rename it before it is let go.
  const held = new Map<string, string>();
  const stroke = (key: string, kind: Stroke): void =>
    send({ key: { key, stroke: kind, pad: null } });

  function press(event: KeyboardEvent): void {
    if (isForThePage(event, hasPanel())) return;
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
  addEventListener("keydown", press, { signal });
  addEventListener("keyup", release, { signal });
  addEventListener("blur", letGo, { signal });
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

export class Gamepads {
  #held: HeldKeys[] = [];

  /** Gamepads have no events for their buttons, so call this for each frame. */
  poll(send: Send): void {
    const pads = connectedPads();
    while (this.#held.length < pads.length) this.#held.push(new HeldKeys());
    this.#held.forEach((held, place) => held.become(keysOf(pads[place]), place, send));
  }
}

function connectedPads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // A frame may be forbidden them.
    return [];
  }
}

function keysOf(pad: Gamepad | undefined): string[] {
  const [x = 0, y = 0] = pad?.axes ?? [];
  const leans = Object.entries({ left: -x, right: x, up: -y, down: y });
  const leaning = leans.filter(([, lean]) => lean > STICK_THRESHOLD).map(([name]) => name);
  const pressed = PAD_BUTTONS.filter((_, place) => pad?.buttons[place]?.pressed);
  return [...pressed, ...leaning].map((name) => `pad_${name}`);
}
