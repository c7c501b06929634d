import { type ReactNode, useLayoutEffect } from "react";
import { useStore } from "../store";
import type { Display } from "./display";
import { followFullScreen, toggleFullScreen } from "./fullScreen";
import { Icon } from "./Icon";
import { type KeyContext, keyContext, listenToKeyboard, tap } from "./keys";
import { useKit, usePageLook } from "./look";
import { Problems } from "./Problems";
import { type Part, Screen, type ScreenProps, playerOf } from "./Screen";
import { wakeSound } from "./speaker";
import type { Send } from "./wire";

interface Props extends ScreenProps {
  /** More buttons for the corner. */
  tools?: ReactNode;
}

/** A game that has the whole page, whether a server or WebAssembly runs it. */
export function Game({ tools, children, ...screen }: Props): ReactNode {
  const { display, send, part } = screen;
  const state = useStore(display.state);
  useListeners(display, send, part);
  usePageLook(display);
  return (
    <Screen {...screen}>
      {state && <Problems ui={state.ui} />}
      <Tools {...screen}>{tools}</Tools>
      {children}
    </Screen>
  );
}

function Tools({ display, send, part, children }: ScreenProps): ReactNode {
  const { say } = useKit();
  return (
    <nav className="game-tools">
      {children}
      {document.fullscreenEnabled && (
        <button
          aria-label={say("Full screen")}
          title={say("Full screen")}
          onClick={toggleFullScreen}
        >
          <Icon of="fullScreen" />
        </button>
      )}
      {part !== "none" && (
        <button
          aria-label={say("Pause")}
          title={say("Pause (Esc)")}
          onClick={() => togglePause(display, send)}
        >
          <Icon of="pause" />
        </button>
      )}
    </nav>
  );
}

function useListeners(display: Display, send: Send, part: Part): void {
  // Before the first paint, or a key that is pressed as the title appears is lost.
  useLayoutEffect(() => {
    const stop = new AbortController();
    const { signal } = stop;
    const context = (): KeyContext =>
      keyContext(display.state.get(), part === "none" ? undefined : playerOf(part));
    listenToKeyboard(window, send, context, signal);
    followFullScreen(() => send("pause"), signal);
    for (const kind of ["keydown", "pointerup"]) addEventListener(kind, wakeSound, { signal });
    const pauseIfAlone = (): void => {
      if (document.hidden && part === "all" && !context().hasPanel) send("pause");
    };
    document.addEventListener("visibilitychange", pauseIfAlone, { signal });
    return () => stop.abort();
  }, [display, send, part]);
}

function togglePause(display: Display, send: Send): void {
  if (display.state.get()?.ui.panel?.kind !== "Menu") return send("pause");
  tap("escape", send);
}
