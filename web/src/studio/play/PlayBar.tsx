import {
  Clapperboard,
  Footprints,
  MapPin,
  Maximize2,
  Minimize2,
  Pause,
  Play,
  Rainbow,
  RotateCcw,
  Volume2,
  VolumeX,
} from "lucide-react";
import { type ReactNode, useState } from "react";
import { useStore } from "../../store";
import type { PlayOpening } from "../calls";
import { useCommands } from "../commands";
import { useOverlay } from "../level/overlays";
import { CommandButton, IconButton } from "../ui/Button";
import { giveKeysBack, takeKeys } from "./focus";
import { useJumpArc } from "./jumpArc";
import { TRAIL } from "./marks";
import { player } from "./player";
import { pickSpot, startAtPointer } from "./spot";
import { hasBegun, isMuted, isPickingSpot, isRunning } from "./state";

export const PLAY_KEY = "Mod+Enter";
const SPOT = { label: "Start from a spot", keys: ["Alt+Enter"] };
const group = "Play";

interface Props {
  isLarge: boolean;
  setIsLarge: (isLarge: boolean) => void;
}

function begin(opening: PlayOpening): void {
  player.open(opening);
  takeKeys();
}

export function PlayBar({ isLarge, setIsLarge }: Props): ReactNode {
  const [running, begun] = [useStore(isRunning), useStore(hasBegun)];
  const [muted, isPicking] = [useStore(isMuted), useStore(isPickingSpot)];
  const withLevelInSight = (run: () => void) => (): void => {
    setIsLarge(false);
    run();
  };
  useCommands([
    { ...SPOT, group, run: withLevelInSight(startAtPointer) },
    { label: "Give the keys back to the studio", group, keys: ["Escape", "Tab"] },
    { label: "Open the game's own menu, while playing", group, keys: ["P"] },
    ...(isLarge
      ? [{ label: "Leave the larger view", group, keys: ["Escape"], run: () => setIsLarge(false) }]
      : []),
  ]);
  return (
    <div className="bar">
      <h2>Play</h2>
      <p className="play-state cut-short">{running ? "Playing" : begun ? "Paused" : ""}</p>
      <CommandButton
        icon={running ? Pause : Play}
        label="Play or pause"
        {...{ group, keys: [PLAY_KEY], worksInText: true }}
        run={running ? giveKeysBack : takeKeys}
      />
      <CommandButton
        icon={RotateCcw}
        label="Restart the level"
        {...{ group, keys: ["Mod+Shift+Enter"], worksInText: true }}
        run={() => begin("level")}
      />
      <IconButton
        {...SPOT}
        icon={MapPin}
        about="Then click the level. The key starts at the pointer."
        isSelected={isPicking}
        onPress={isPicking ? () => isPickingSpot.set(false) : withLevelInSight(pickSpot)}
      />
      <CommandButton
        icon={Clapperboard}
        label="Play the whole game from its title"
        {...{ group, keys: ["Alt+Shift+G"] }}
        run={() => begin("title")}
      />
      <hr className="divider" />
      <LevelToggles />
      <CommandButton
        icon={muted ? VolumeX : Volume2}
        label={muted ? "Turn the sound on" : "Turn the sound off"}
        {...{ group, keys: ["Alt+Shift+S"] }}
        run={() => isMuted.set(!muted)}
      />
      <CommandButton
        icon={isLarge ? Minimize2 : Maximize2}
        label={isLarge ? "Smaller view" : "Larger view"}
        {...{ group, keys: ["Alt+5"], worksInText: true }}
        run={() => {
          setIsLarge(!isLarge);
          if (!isLarge) takeKeys();
        }}
      />
    </div>
  );
}

/** For what Play draws on the level. */
function LevelToggles(): ReactNode {
  const [showsArc, setShowsArc] = useState(true);
  const [showsTrail, setShowsTrail] = useState(true);
  useJumpArc(showsArc);
  useOverlay(showsTrail ? TRAIL : null);
  return (
    <>
      <CommandButton
        icon={Rainbow}
        label="Show the jump arc"
        about="How far the hero can jump from the cell under the pointer."
        {...{ group, keys: ["Alt+J"] }}
        isSelected={showsArc}
        run={() => setShowsArc(!showsArc)}
      />
      <CommandButton
        icon={Footprints}
        label="Show the trail"
        about="Where the hero went in the last run, with a cross at each death."
        {...{ group, keys: ["Alt+T"] }}
        isSelected={showsTrail}
        run={() => setShowsTrail(!showsTrail)}
      />
    </>
  );
}
