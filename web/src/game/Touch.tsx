import { type PointerEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { Icon } from "./Icon";
import { HeldKeys } from "./keys";
import type { Send, TouchKeys } from "./wire";

const DIRECTIONS = new Set(["Left", "Right", "Up", "Down"]);

/** Whether the last thing that the player used was a finger. */
export function useIsTouching(): boolean {
  const [isTouching, setIsTouching] = useState(() => matchMedia("(pointer: coarse)").matches);
  useEffect(() => {
    const stop = new AbortController();
    addEventListener("touchend", () => setIsTouching(true), { signal: stop.signal });
    addEventListener("keydown", () => setIsTouching(false), { signal: stop.signal });
    return () => stop.abort();
  }, []);
  return isTouching;
}

/** Buttons for thumbs. A thumb may slide from one to the next without lifting. */
export function Touch({ keys, send }: { keys: TouchKeys; send: Send }): ReactNode {
  const fingers = useRef(new Map<number, string | undefined>());
  const [held] = useState(() => new HeldKeys());
  const [down, setDown] = useState<string[]>([]);
  useEffect(() => () => held.become([], 0, send), [held, send]);

  function settle(): void {
    const now = [...fingers.current.values()].filter((key) => key !== undefined);
    held.become(now, 0, send);
    setDown(now);
  }
  function follow({ type, pointerId, clientX, clientY }: PointerEvent): void {
    if (type === "pointermove" && !fingers.current.has(pointerId)) return;
    const button = document.elementFromPoint(clientX, clientY)?.closest("[data-key]");
    fingers.current.set(pointerId, button?.getAttribute("data-key") ?? undefined);
    settle();
  }
  function lift({ pointerId }: PointerEvent): void {
    fingers.current.delete(pointerId);
    settle();
  }
  const buttons = (areDirections: boolean): ReactNode =>
    keys
      .filter(([name]) => DIRECTIONS.has(name) === areDirections)
      .map(([name, key]) => (
        <button
          key={name}
          tabIndex={-1}
          aria-label={name}
          aria-pressed={down.includes(key)}
          data-key={key}
        >
          {areDirections ? <Icon of="arrow" /> : name}
        </button>
      ));
  return (
    <div
      className="game-touch"
      onPointerDown={follow}
      onPointerMove={follow}
      onPointerUp={lift}
      onPointerCancel={lift}
      onContextMenu={(event) => event.preventDefault()}
    >
      <div className="game-cross">{buttons(true)}</div>
      <div className="game-actions">{buttons(false)}</div>
    </div>
  );
}
