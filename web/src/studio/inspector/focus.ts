// Finding the field that a path names, among those on show.

import type { KeyPath } from "../calls";
import { startsWith } from "./editing";

const CONTROLS = "input:not([type=color]), textarea, button";

/** The element with this path, or else the first inside it, or else the nearest around it. */
export function elementAt(root: Element, path: KeyPath): HTMLElement | undefined {
  const all = [...root.querySelectorAll<HTMLElement>("[data-path]")].map((element) => ({
    element,
    own: JSON.parse(element.dataset.path!) as KeyPath,
  }));
  const inside = all.filter(({ own }) => startsWith(own, path));
  const around = all.filter(({ own }) => startsWith(path, own));
  const found =
    inside.find(({ own }) => own.length === path.length) ??
    inside[0] ??
    around.toSorted((one, other) => other.own.length - one.own.length)[0];
  return found?.element;
}

export function focusIn(element: Element | null | undefined): void {
  element?.querySelector<HTMLElement>(CONTROLS)?.focus({ preventScroll: true });
}

/** Scrolls to a field that another view chose, and lights it up for a moment. */
export function pointOut(element: HTMLElement): void {
  element.scrollIntoView({ block: "nearest" });
  const colour = getComputedStyle(element).getPropertyValue("--accent-soft");
  element.animate([{ background: colour, offset: 0.6 }], { duration: 1400 });
}
