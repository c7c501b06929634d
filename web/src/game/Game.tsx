import { type MouseEvent, type ReactNode, useCallback, useEffect, useState } from "react";
import { useStore } from "../store";
import { Icon } from "./Icon";
import { Gamepads, listenToKeyboard } from "./keys";
import { Menu } from "./Menu";
import type { Show } from "./show";
import { wakeSound } from "./speaker";
import { Touch, useIsTouching } from "./Touch";
import { View } from "./View";
import type { Send, State, Ui } from "./wire";
import { Words } from "./Words";
import "./game.css";
import "./panel.css";
import "./touch.css";

/** Which of the players a page steers. */
export type Part = number | "all" | "none";

interface Props {
  show: Show;
  send: Send;
  part: Part;
  /** Called before each of the display's frames. */
  onFrame?: (now: number) => void;
  /** More buttons for the corner. */
  tools?: ReactNode;
  children?: ReactNode;
}

/** A game that fills the window, whether a server or WebAssembly runs it. */
export function Game({ show, send, part, onFrame, tools, children }: Props): ReactNode {
  const state = useStore(show.state);
  const isTouching = useIsTouching();
  const [gamepads] = useState(() => new Gamepads());
  const touchKeys = state?.touch[part === "all" ? 0 : Number(part)];
  const eachFrame = useCallback(
    (now: number) => {
      gamepads.poll(send);
      onFrame?.(now);
    },
    [gamepads, send, onFrame],
  );
  useListeners(show, send, part);
  useEffect(() => {
    if (state?.title) document.title = state.title;
  }, [state?.title]);

  return (
    <div className={isTouching ? "game touching" : "game"} onMouseDownCapture={keepKeys}>
      <View show={show} onFrame={eachFrame}>
        {state && <Overlay state={state} hints={isTouching ? [] : hintsFor(part, state.ui)} />}
      </View>
      {isTouching && touchKeys && <Touch keys={touchKeys} send={send} />}
      {state?.ui.panel && (
        <Menu
          panel={state.ui.panel}
          isHigh={state.ui.is_asker_low}
          colours={state.colours}
          send={send}
        />
      )}
      {state?.ui.problem && (
        <pre className="game-problem" role="alert">
          {state.ui.problem}
        </pre>
      )}
      <nav className="game-tools">
        {tools}
        {document.fullscreenEnabled && (
          <button aria-label="Full screen" title="Full screen" onClick={toggleFullScreen}>
            <Icon of="fullScreen" />
          </button>
        )}
        {part !== "none" && (
          <button aria-label="Pause" title="Pause (Esc)" onClick={() => pause(send)}>
            <Icon of="pause" />
          </button>
        )}
      </nav>
      {children}
    </div>
  );
}

function useListeners(show: Show, send: Send, part: Part): void {
  useEffect(() => {
    const stop = new AbortController();
    const { signal } = stop;
    const hasPanel = (): boolean => show.state.get()?.ui.panel !== null;
    listenToKeyboard(send, hasPanel, signal);
    for (const kind of ["keydown", "pointerup"]) addEventListener(kind, wakeSound, { signal });
    const pauseIfAlone = (): void => {
      if (document.hidden && part === "all" && !hasPanel()) pause(send);
    };
    document.addEventListener("visibilitychange", pauseIfAlone, { signal });
    return () => stop.abort();
  }, [show, send, part]);
}

function pause(send: Send): void {
  send({ key: { key: "escape", stroke: "Press", pad: null } });
  send({ key: { key: "escape", stroke: "Release", pad: null } });
}

function toggleFullScreen(): void {
  const page = document.documentElement;
  (document.fullscreenElement ? document.exitFullscreen() : page.requestFullscreen()).catch(
    () => {},
  );
}

/** A click gives the keys to the game, even in a frame. A focused button would take Space. */
function keepKeys(event: MouseEvent): void {
  if (!(event.target instanceof Element) || !event.target.closest("button")) return;
  event.preventDefault();
  window.focus();
}

function hintsFor(part: Part, { hints }: Ui): Ui["hints"] {
  if (part === "none") return [];
  return part === "all" || hints.length < 2 ? hints : hints.slice(part, part + 1);
}

function Overlay({ state, hints }: { state: State; hints: Ui["hints"] }): ReactNode {
  const { hud, card, status, panel } = state.ui;
  return (
    <>
      <div className="game-hud">
        {hud.map((line, place) => (
          <p key={place} dir="auto">
            <Words line={line} colours={state.colours} />
          </p>
        ))}
      </div>
      {card && (
        <div className="game-card" dir="auto">
          <small>{card.number}</small>
          {card.name}
        </div>
      )}
      <div className="game-hints" data-under={panel?.kind}>
        {status && <output>{status}</output>}
        {hints.map((line, place) => (
          <p key={place}>
            {line.map(([keys, what]) => (
              <span key={what}>
                <kbd>{keys}</kbd> {what}
              </span>
            ))}
          </p>
        ))}
      </div>
    </>
  );
}
