import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import { Icon } from "./Icon";
import { HeldKeys } from "./keys";
import type { GameState } from "./messages";
import type { Send } from "./wire";

type TouchKeys = GameState["touch"][number];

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

/** It listens on the window, since a dialog may take the button from under a finger. */
function followFingers(pad: HTMLElement, send: Send, show: (down: string[]) => void): () => void {
  const [fingers, held] = [new Map<number, string | undefined>(), new HeldKeys()];
  function settle(): void {
    const down = [...fingers.values()].filter((key) => key !== undefined);
    held.become(down, 0, send);
    show(down);
  }
  function follow({ type, pointerId, clientX, clientY }: PointerEvent): void {
    if (type === "pointermove" && !fingers.has(pointerId)) return;
    const button = document.elementFromPoint(clientX, clientY)?.closest("[data-key]");
    fingers.set(pointerId, button?.getAttribute("data-key") ?? undefined);
    settle();
  }
  function lift({ pointerId }: PointerEvent): void {
    if (fingers.delete(pointerId)) settle();
  }
  function liftAll(): void {
    fingers.clear();
    settle();
  }
  const stop = new AbortController();
  const { signal } = stop;
  pad.addEventListener("pointerdown", follow, { signal });
  addEventListener("pointermove", follow, { signal });
  addEventListener("pointerup", lift, { signal });
  addEventListener("pointercancel", lift, { signal });
  addEventListener("blur", liftAll, { signal });
  return () => {
    stop.abort();
    liftAll();
  };
}

/** Buttons for thumbs. A thumb may slide from one to the next without lifting. */
export function Touch({ keys, send }: { keys: TouchKeys; send: Send }): ReactNode {
  const pad = useRef<HTMLDivElement>(null);
  const [down, setDown] = useState<string[]>([]);
  useLayoutEffect(() => followFingers(pad.current!, send, setDown), [send]);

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
    <div className="game-touch" ref={pad} onContextMenu={(event) => event.preventDefault()}>
      <div className="game-cross">{buttons(true)}</div>
      <div className="game-actions">{buttons(false)}</div>
    </div>
  );
}
