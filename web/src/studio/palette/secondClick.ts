// A button that goes away when it is clicked would let a double click paint what is under it.

import type { MouseEvent } from "react";

const DOUBLE_CLICK_MS = 500;

/** Covers the spot that was clicked, for as long as a double click can take. */
export function shieldSecondClick({ clientX, clientY, detail }: MouseEvent): void {
  const isByKeyboard = detail === 0;
  if (isByKeyboard) return;
  const shield = document.body.appendChild(document.createElement("div"));
  shield.className = "click-shield";
  Object.assign(shield.style, { left: `${clientX}px`, top: `${clientY}px` });
  shield.addEventListener("pointerleave", () => shield.remove());
  // The time counts from when the click's own work is done.
  setTimeout(() => setTimeout(() => shield.remove(), DOUBLE_CLICK_MS));
}
