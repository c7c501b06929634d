// A mouse's wheel zooms. A trackpad sends the same events, but two fingers pan and a pinch zooms.

import type { Pair } from "../../game/wire";
import { viewport } from "./overlays";
import { panBy, zoomStep, zoomTo } from "./panning";

/** In pixels. A wheel's notch scrolls at least this far. */
const NOTCH = 40;
/** A swipe that speeds up can look like a wheel, so it stays a swipe until it rests for this long. */
const SWIPE_REST_MS = 200;
/** How far a pinch scrolls to double the zoom. */
const PINCH_PER_DOUBLING = 70;

let lastSwipe = -Infinity;

function isNotch(event: WheelEvent & { wheelDeltaY?: number }): boolean {
  if (event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL) return true;
  if (event.deltaX !== 0 || event.timeStamp - lastSwipe < SWIPE_REST_MS) return false;
  // On a Mac a notch can scroll only a few pixels, but it still counts as 120.
  return Math.abs(event.deltaY) >= NOTCH || (!!event.wheelDeltaY && event.wheelDeltaY % 120 === 0);
}

/** `at` is in the page's pixels, from the canvas's corner. */
export function takeWheel(event: WheelEvent, at: Pair): void {
  event.preventDefault();
  const { deltaX, deltaY } = event;
  const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : NOTCH / 2;
  const isPinch = event.ctrlKey && Math.abs(deltaY * unit) < NOTCH;
  if (isPinch) zoomTo(viewport.get().zoom * 2 ** (-deltaY / PINCH_PER_DOUBLING), at);
  else if (event.shiftKey) panBy([(deltaX || deltaY) * unit, 0]);
  else if (deltaY !== 0 && (event.ctrlKey || isNotch(event))) zoomStep(deltaY < 0 ? 1 : -1, at);
  else {
    lastSwipe = event.timeStamp;
    panBy([deltaX * unit, deltaY * unit]);
  }
}
