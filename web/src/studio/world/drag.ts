// Following a pointer from a press to its release.

import type { PointerEvent as ReactPointerEvent } from "react";
import type { Pair } from "../../game/wire";

/** A press that strays less than this many pixels is a click. */
const SLACK = 4;

interface Follower {
  /** `by` is how far the pointer is from the press. */
  move: (by: Pair, event: PointerEvent) => void;
  /** It is called only if `move` was. Escape abandons the drag. */
  end?: (isAbandoned: boolean) => void;
}

export function drag(press: ReactPointerEvent, { move, end }: Follower): void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let hasMoved = false;
  const stop = (isAbandoned: boolean): void => {
    listening.abort();
    if (hasMoved) end?.(isAbandoned);
  };
  const follow = (event: PointerEvent): void => {
    const by: Pair = [event.clientX - press.clientX, event.clientY - press.clientY];
    if (event.pointerId !== press.pointerId) return;
    hasMoved ||= Math.hypot(...by) >= SLACK;
    if (hasMoved) move(by, event);
  };
  addEventListener("pointermove", follow, options);
  addEventListener("pointerup", () => stop(false), options);
  addEventListener("pointercancel", () => stop(true), options);
  // Any other key could change the game under the drag.
  addEventListener("keydown", (event) => event.key !== "Shift" && stop(true), options);
}
