// Gamepads. They only name buttons: the engine knows what each one does.

import { HeldKeys } from "./keys";
import type { Send } from "./wire";

/** The buttons of the standard layout, in its order. */
const STANDARD = "a b x y lb rb lt rt select start ls rs up down left right".split(" ");
/** A pad that the browser doesn't know seldom has its cross among its buttons. */
const LIKELY = STANDARD.slice(0, 12);
const STICK_THRESHOLD = 0.5;
/** The eight ways of a cross that is one axis, from -1 to 1. */
const HAT = ["up", "up right", "right", "down right", "down", "down left", "left", "up left"];

interface Place {
  /** The browser's number for the pad, which stays while others come and go. */
  index: number | undefined;
  held: HeldKeys;
}

export class Gamepads {
  /** One for each player. A pad keeps its place, and a new one takes the first that is free. */
  #places: Place[] = [];

  /** Gamepads have no events for their buttons, so call this for each frame. True if any is down. */
  poll(send: Send): boolean {
    const pads = connectedPads();
    for (const place of this.#places) {
      if (!pads.some((pad) => pad.index === place.index)) place.index = undefined;
    }
    for (const { index } of pads) {
      if (this.#places.some((place) => place.index === index)) continue;
      const free = this.#places.find((place) => place.index === undefined);
      if (free) free.index = index;
      else this.#places.push({ index, held: new HeldKeys() });
    }
    const down = this.#places.flatMap(({ index, held }, player) => {
      const pad = pads.find((other) => other.index === index);
      const keys = pad ? namesDown(pad).map((name) => `pad_${name}`) : [];
      held.become(keys, player, send);
      return keys;
    });
    return down.length > 0;
  }
}

function connectedPads(): Gamepad[] {
  try {
    // Tilt sensors and pedals are listed too, but have no button to jump with.
    const pads = navigator.getGamepads().filter((pad) => pad !== null);
    return pads.filter((pad) => pad.buttons.length > 0);
  } catch {
    // A frame may be forbidden them.
    return [];
  }
}

function namesDown({ mapping, buttons, axes }: Gamepad): string[] {
  const names = mapping === "standard" ? STANDARD : LIKELY;
  const pressed = buttons.flatMap(({ pressed: isDown }, at) =>
    isDown ? (names[at] ?? `${at}`) : [],
  );
  return [...pressed, ...leaning(axes), ...(mapping === "standard" ? [] : cross(axes))];
}

function leaning([x = 0, y = 0]: readonly number[]): string[] {
  const leans = Object.entries({ left: -x, right: x, up: -y, down: y });
  return leans.filter(([, lean]) => lean > STICK_THRESHOLD).map(([name]) => name);
}

/** Linux gives the cross as the last two of eight axes, and other systems as the tenth. */
function cross(axes: readonly number[]): string[] {
  if (axes.length === 8) return leaning(axes.slice(6));
  const step = ((axes[9] ?? 0) + 1) * 3.5;
  const isOnStep = Math.abs(step - Math.round(step)) < 0.1;
  return (isOnStep && HAT[Math.round(step)]?.split(" ")) || [];
}
