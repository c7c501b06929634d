// Play runs while it has the focus, and takes the keys only then.

import { flushSync } from "react-dom";
import { keyContext, keyName, listenToKeyboard } from "../../game/keys";
import { wakeSound } from "../../game/speaker";
import { runCommandFor } from "../commands";
import { player } from "./player";
import { isRunning } from "./state";

let screen: HTMLElement | undefined;
/** What had the focus before Play, outside its own buttons. */
let cameFrom: HTMLElement | undefined;

export function takeKeys(): void {
  screen?.focus({ preventScroll: true });
}

/** To whatever had them before, or else to "Click to go on", where a stray key changes nothing. */
export function giveKeysBack(): void {
  if (!screen || document.activeElement !== screen) return;
  cameFrom?.focus({ preventScroll: true });
  if (document.activeElement !== screen) return;
  // That button is there only while the game waits.
  flushSync(player.pause);
  document.querySelector<HTMLElement>(".play-cover")?.focus({ preventScroll: true });
}

/** Makes an element the game's. `onLeave` is called as Escape or Tab gives the keys back. */
export function followFocus(element: HTMLElement, onLeave: () => void): () => void {
  const stop = new AbortController();
  const { signal } = stop;
  const isOwn = (target: EventTarget | null, part: string): boolean =>
    target instanceof Element && target.closest(part) !== null;
  const context = () => keyContext(player.display.state.get(), 0);

  function focus({ relatedTarget }: FocusEvent): void {
    if (!isRunning.get()) {
      const isOutside = relatedTarget instanceof HTMLElement && !isOwn(relatedTarget, ".play");
      cameFrom = isOutside ? relatedTarget : undefined;
    }
    player.run();
  }
  function blur({ relatedTarget }: FocusEvent): void {
    // A click on one of Play's own buttons doesn't stop the game.
    if (isRunning.get() && isOwn(relatedTarget, ".play .bar, .play-label"))
      return queueMicrotask(takeKeys);
    player.pause();
    dropRepeats();
  }
  /** It comes before the game's own listener, and keeps from that what is the studio's. */
  function press(event: KeyboardEvent): void {
    wakeSound();
    const isGames = event.ctrlKey && context().ctrlKeys.includes(keyName(event));
    if (isChord(event) && !isGames) runCommandFor(event);
    if (event.key === "Escape" || event.key === "Tab") {
      event.preventDefault();
      onLeave();
      giveKeysBack();
    }
    if (event.defaultPrevented) event.stopImmediatePropagation();
  }
  /** A button, a list or the text that has the focus would take any Enter for its own. */
  function pressElsewhere(event: KeyboardEvent): void {
    if (event.key !== "Enter" || !isChord(event) || event.target === element) return;
    runCommandFor(event);
    if (event.defaultPrevented) event.stopPropagation();
  }

  screen = element;
  addEventListener("keydown", pressElsewhere, { signal, capture: true });
  element.addEventListener("focus", focus, { signal });
  element.addEventListener("blur", blur, { signal });
  element.addEventListener("keydown", press, { signal });
  listenToKeyboard(element, player.send, context, signal);
  // No other view hears a key that the game has taken.
  const keep = (event: Event): void => void (event.defaultPrevented && event.stopPropagation());
  element.addEventListener("keydown", keep, { signal });
  return () => {
    stop.abort();
    screen = undefined;
  };
}

function isChord({ ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  return ctrlKey || metaKey || altKey;
}

/** A key that is still down from the game would go on repeating, and paint the level or type. */
function dropRepeats(): void {
  function drop(event: KeyboardEvent): void {
    if (!event.repeat || isRunning.get()) return removeEventListener("keydown", drop, true);
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  addEventListener("keydown", drop, true);
}
