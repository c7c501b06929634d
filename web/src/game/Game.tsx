import {
  type MouseEvent,
  type ReactNode,
  useCallback,
  useEffect,
  useLayoutEffect,
  useMemo,
  useState,
} from "react";
import { useStore } from "../store";
import { followFullScreen, toggleFullScreen } from "./fullScreen";
import { Gamepads } from "./gamepads";
import { Hud } from "./Hud";
import { Icon } from "./Icon";
import { type KeyContext, listenToKeyboard, tap } from "./keys";
import { KitContext, type Styles, useLook, useSay } from "./look";
import { Menu } from "./Menu";
import type { GameState, Panel, Ui } from "./messages";
import type { Display } from "./display";
import { Problems } from "./Problems";
import { wakeSound } from "./speaker";
import { Touch, useIsTouching } from "./Touch";
import { View } from "./View";
import type { Pair, Send } from "./wire";
import "./game.css";
import "./panel.css";
import "./map.css";
import "./touch.css";

/** Which of the players a page steers. */
export type Part = number | "all" | "none";

interface Props {
  display: Display;
  send: Send;
  part: Part;
  /** Called before each refresh of the screen. */
  onFrame?: (now: number) => void;
  /** More buttons for the corner. */
  tools?: ReactNode;
  children?: ReactNode;
}

/** A game that fills the window, whether a server or WebAssembly runs it. */
export function Game({ display, send, part, onFrame, tools, children }: Props): ReactNode {
  const state = useStore(display.state);
  const isTouching = useIsTouching();
  const [gamepads] = useState(() => new Gamepads());
  const touchButtons = part !== "none" && state?.touch[playerOf(part)];
  const panel = state && ownPanel(state, playerOf(part));
  const eachFrame = useCallback(
    (now: number) => {
      if (gamepads.poll(send)) wakeSound();
      onFrame?.(now);
    },
    [gamepads, send, onFrame],
  );
  useListeners(display, send, part);
  useEffect(() => display.listenAs(playerOf(part)), [display, part]);
  useEffect(() => {
    if (state?.title) document.title = state.title;
  }, [state?.title]);
  const [art, say, colours] = [useStore(display.art), useSay(display), state?.colours];
  const kit = useMemo(() => ({ art, say, colours: colours ?? [] }), [art, say, colours]);
  const [[width, height], setViewSize] = useState<Pair>([0, 0]);
  const style: Styles = {
    ...useLook(display, state?.look),
    "--view-width": `${width}px`,
    "--view-height": `${height}px`,
    "--pixel": `${height / useStore(display.viewSize)[1]}px`,
  };

  return (
    <KitContext.Provider value={kit}>
      <div
        className={isTouching ? "game touching" : "game"}
        data-panel={panel?.kind}
        data-framed={"--frame" in style}
        style={style}
        onMouseDownCapture={keepKeys}
      >
        <View display={display} onFrame={eachFrame} onResize={setViewSize}>
          {state && <Overlay state={state} hints={isTouching ? [] : hintsFor(part, state.ui)} />}
        </View>
        {isTouching && touchButtons && !state.ui.map && (
          <Touch buttons={touchButtons} send={send} />
        )}
        {panel && <Menu panel={panel} ui={state.ui} skin={state.look.skin} send={send} />}
        {state && <Problems ui={state.ui} />}
        <nav className="game-tools">
          {tools}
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
        {children}
      </div>
    </KitContext.Provider>
  );
}

function useListeners(display: Display, send: Send, part: Part): void {
  // Before the first paint, or a key that is pressed as the title appears is lost.
  useLayoutEffect(() => {
    const stop = new AbortController();
    const { signal } = stop;
    const hasPanel = (): boolean => display.state.get()?.ui.panel !== null;
    const context = (): KeyContext => {
      const ofEach = display.state.get()?.ctrl_keys ?? [];
      return { hasPanel: hasPanel(), ctrlKeys: (part !== "none" && ofEach[playerOf(part)]) || [] };
    };
    listenToKeyboard(send, context, signal);
    followFullScreen(() => send("pause"), signal);
    for (const kind of ["keydown", "pointerup"]) addEventListener(kind, wakeSound, { signal });
    const pauseIfAlone = (): void => {
      if (document.hidden && part === "all" && !hasPanel()) send("pause");
    };
    document.addEventListener("visibilitychange", pauseIfAlone, { signal });
    return () => stop.abort();
  }, [display, send, part]);
}

/** A watcher's page follows the first player's. */
function playerOf(part: Part): number {
  return typeof part === "number" ? part : 0;
}

/** Every page of a room is sent the same panel, but each has a Sound and volumes of its own. */
function ownPanel(
  { ui: { panel }, sound_item, listeners }: GameState,
  player: number,
): Panel | null {
  const own = listeners[player]?.items ?? [];
  const items = panel?.items.map((item, at) => own[at - (sound_item ?? 0)] ?? item);
  return panel && { ...panel, items: items ?? [] };
}

function togglePause(display: Display, send: Send): void {
  if (display.state.get()?.ui.panel?.kind !== "Menu") return send("pause");
  tap("escape", send);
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

function Overlay({ state, hints }: { state: GameState; hints: Ui["hints"] }): ReactNode {
  const { hud, card, status, panel } = state.ui;
  return (
    <>
      <Hud items={hud} />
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
            {line.map(([keys, what], at) => (
              <span key={at}>
                <kbd>{keys}</kbd> {what}
              </span>
            ))}
          </p>
        ))}
      </div>
    </>
  );
}
