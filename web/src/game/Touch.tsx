import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import { Icon } from "./Icon";
import { HeldKeys } from "./keys";
import type { Button, TouchButton } from "./messages";
import type { Send } from "./wire";

type Group = "cross" | "actions" | "extras";

function groupOf(button: Button): Group {
  if (["Left", "Right", "Up", "Down"].includes(button)) return "cross";
  return button === "Run" || button.startsWith("Own") ? "extras" : "actions";
}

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
  // Two thumbs can't hold a direction, Run and Jump, so a tap turns Run on and another turns it off.
  let run: string | undefined;
  function settle(): void {
    const down = [...fingers.values(), run].filter((key) => key !== undefined);
    held.become(down, 0, send);
    show(down);
  }
  function follow({ type, pointerId, clientX, clientY }: PointerEvent): void {
    if (type === "pointermove" && !fingers.has(pointerId)) return;
    const button = document.elementFromPoint(clientX, clientY)?.closest("[data-key]");
    const key = button?.getAttribute("data-key") ?? undefined;
    const isRun = button?.getAttribute("data-button") === "Run";
    if (isRun && type === "pointerdown") run = run === key ? undefined : key;
    fingers.set(pointerId, isRun ? undefined : key);
    settle();
  }
  function lift({ pointerId }: PointerEvent): void {
    if (fingers.delete(pointerId)) settle();
  }
  function liftAll(): void {
    fingers.clear();
    run = undefined;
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
export function Touch({ buttons, send }: { buttons: TouchButton[]; send: Send }): ReactNode {
  const pad = useRef<HTMLDivElement>(null);
  const [down, setDown] = useState<string[]>([]);
  useLayoutEffect(() => followFingers(pad.current!, send, setDown), [send]);

  const group = (name: Group): ReactNode => (
    <div className={`game-${name}`}>
      {buttons
        .filter(({ button }) => groupOf(button) === name)
        .map(({ button, label, key }) => (
          <button
            key={button}
            tabIndex={-1}
            aria-label={label}
            aria-pressed={down.includes(key)}
            data-button={button}
            data-key={key}
          >
            {name === "cross" ? <Icon of="arrow" /> : <span dir="auto">{label}</span>}
          </button>
        ))}
    </div>
  );
  return (
    <div className="game-touch" ref={pad} onContextMenu={(event) => event.preventDefault()}>
      {group("cross")}
      {group("extras")}
      {group("actions")}
    </div>
  );
}
