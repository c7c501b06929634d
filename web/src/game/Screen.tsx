import { type MouseEvent, type ReactNode, useCallback, useEffect, useMemo, useState } from "react";
import { useStore } from "../store";
import type { Display } from "./display";
import { Gamepads } from "./gamepads";
import { Hud } from "./Hud";
import { KitContext, type Styles, useLook, useSay } from "./look";
import { Menu } from "./Menu";
import type { GameState, Panel, Ui } from "./messages";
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

export interface ScreenProps {
  display: Display;
  send: Send;
  part: Part;
  /** Called before each refresh of the screen. */
  onFrame?: (now: number) => void;
  /** It does no work between frames, and reads no gamepad. */
  isStill?: boolean;
  children?: ReactNode;
}

/** A game's view, HUD and menus. It leaves the keyboard, and all else of the page, to its owner. */
export function Screen({
  display,
  send,
  part,
  onFrame,
  isStill,
  children,
}: ScreenProps): ReactNode {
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
  useEffect(() => display.listenAs(playerOf(part)), [display, part]);
  const [art, say, colours] = [useStore(display.art), useSay(display), state?.colours];
  const kit = useMemo(
    () => ({ art, say, colours: colours ?? [], isStill }),
    [art, say, colours, isStill],
  );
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
        {children}
      </div>
    </KitContext.Provider>
  );
}

/** A watcher's page follows the first player's. */
export function playerOf(part: Part): number {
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
