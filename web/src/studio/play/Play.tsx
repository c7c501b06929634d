import { Eye, Gamepad2, MapPin, Play as PlayIcon, CircleStop, X } from "lucide-react";
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import { Button as AriaButton } from "react-aria-components";
import { Screen } from "../../game/Screen";
import { useSelected, useStore } from "../../store";
import { pointer, redrawLevel, useOverlay } from "../level/overlays";
import { project } from "../project";
import { currentLevel } from "../selection";
import { CommandButton } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { KeyCaps } from "../ui/Tip";
import { followFocus, takeKeys } from "./focus";
import { HERO_AND_SPOT } from "./marks";
import { PLAY_KEY, PlayBar } from "./PlayBar";
import { player } from "./player";
import { SPOT_PICKER, clearSpot } from "./spot";
import { hasBegun, isPickingSpot, isRunning, spots, watched } from "./state";
import "../../brand.css";
import "./play.css";

/** In a panel that has been pushed lower than this, the game opens in the larger view. */
const LEAST_HEIGHT = 60;

/** The real game, beside its level. */
export function Play(): ReactNode {
  if (useSelected(project.game, Boolean)) return <PlayPane />;
  return (
    <div className="pane">
      <div className="bar">
        <h2>Play</h2>
      </div>
      <Empty title="Nothing to play yet" icon={Gamepad2}>
        The game will show here as soon as it has no errors.
      </Empty>
    </div>
  );
}

function PlayPane(): ReactNode {
  const screen = useRef<HTMLDivElement>(null);
  const [isLarge, setIsLarge] = useState(false);
  const [running, isPicking] = [useStore(isRunning), useStore(isPickingSpot)];
  const language = useStore(player.display.state)?.look.skin.language;
  useLayoutEffect(() => player.follow(), []);
  useLayoutEffect(() => followFocus(screen.current!, () => setIsLarge(false)), []);
  useEffect(() => {
    const makeRoom = (): void => {
      if (isRunning.get() && screen.current!.clientHeight < LEAST_HEIGHT) setIsLarge(true);
    };
    return isRunning.subscribe(makeRoom);
  }, []);
  useOverlay(HERO_AND_SPOT);
  useOverlay(isPicking ? SPOT_PICKER : null);
  useEffect(() => spots.subscribe(redrawLevel), []);
  useEffect(() => (isPicking ? pointer.subscribe(redrawLevel) : undefined), [isPicking]);
  return (
    <>
      {isLarge && (
        <div className="backdrop play-backdrop" aria-hidden onClick={() => setIsLarge(false)} />
      )}
      <div
        className="pane play"
        data-running={running}
        data-large={isLarge}
        data-edition={useStore(player.edition)}
      >
        <PlayBar {...{ isLarge, setIsLarge }} />
        <div className="play-room">
          {!running && <Cover isPicking={isPicking} />}
          <Labels />
          <div
            ref={screen}
            className="play-screen"
            role="application"
            aria-label="The game. Escape gives the keys back to the studio."
            lang={language ?? undefined}
            tabIndex={-1}
          >
            <Screen
              display={player.display}
              send={player.send}
              part="all"
              onFrame={player.advance}
              isStill={!running}
            />
          </div>
        </div>
      </div>
    </>
  );
}

/** It lies over the game while that waits, so that a click only wakes it. */
function Cover({ isPicking }: { isPicking: boolean }): ReactNode {
  const begun = useStore(hasBegun);
  const play = (): void => {
    isPickingSpot.set(false);
    takeKeys();
  };
  return (
    <AriaButton className="play-cover" data-small={begun && !isPicking} onPress={play}>
      {isPicking ? (
        <span className="play-invitation asking">
          <MapPin aria-hidden />
          Click a spot in the level
        </span>
      ) : (
        <span className="play-invitation">
          <PlayIcon aria-hidden />
          {begun ? "Click to go on" : "Click to play"}
          <KeyCaps of={PLAY_KEY} />
        </span>
      )}
    </AriaButton>
  );
}

/** What is special about this run, and how to end that. */
function Labels(): ReactNode {
  const [label, game, level] = [useStore(watched), useStore(project.game), useStore(currentLevel)];
  const hasSpot = useStore(spots).has(game?.levels[level]?.id ?? "");
  const stop = { group: "Play", keys: ["Alt+Shift+Enter"] };
  if (label !== null) {
    return (
      <div className="play-label">
        <Eye aria-hidden />
        <p className="cut-short">Watching: {label}</p>
        <CommandButton
          {...stop}
          icon={CircleStop}
          label="Stop watching"
          run={() => player.open("level")}
        />
      </div>
    );
  }
  return (
    hasSpot && (
      <div className="play-label">
        <MapPin aria-hidden />
        <p className="cut-short">From your spot</p>
        <CommandButton {...stop} icon={X} label="Clear the spot" run={clearSpot} />
      </div>
    )
  );
}
