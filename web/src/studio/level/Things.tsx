import { Magnet } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { useStore } from "../../store";
import { useCommands } from "../commands";
import { held } from "../palette/brush";
import { selection, tool, view } from "../selection";
import { ArrivalBanner } from "../things/ArrivalBanner";
import { activeHandle, chosen, snapping } from "../things/chosen";
import { OTHER_COMMANDS, thingCommands } from "../things/commands";
import { leading } from "../things/doors";
import { LevelTray } from "../things/LevelTray";
import { watchForLoops } from "../things/loops";
import { thingsOverlay } from "../things/overlay";
import { dragged, levelUnderArrow } from "../things/dragged";
import { ThingBar } from "../things/ThingBar";
import "../things/things.css";
import { CommandButton } from "../ui/Button";
import { redrawLevel, useOverlay } from "./overlays";
import { ToolbarSlot } from "./ToolbarSlot";

const DRAWN_FROM = [
  chosen,
  activeHandle,
  dragged,
  levelUnderArrow,
  leading,
  snapping,
  selection,
  held,
];

/** The placed objects of the current level: their layer on the canvas, their keys and their bar. */
export function Things(): ReactNode {
  const [thing, drag, led] = [useStore(chosen), useStore(dragged), useStore(leading)];
  const [isSelecting, snaps] = [useStore(tool) === "select", useStore(snapping)];
  const isOff = useStore(view) === "World" || !!led;
  useOverlay(thingsOverlay);
  useEffect(watchForLoops, []);
  useEffect(() => {
    const endings = DRAWN_FROM.map((store) => store.subscribe(redrawLevel));
    return () => endings.forEach((end) => end());
  }, []);
  const commands = thingCommands(isOff ? undefined : thing);
  useCommands([
    ...OTHER_COMMANDS.map((it) => ({ ...it, isDisabled: isOff })),
    ...commands.map(({ label, group, keys, run, isDisabled }) => ({
      label,
      group,
      keys,
      run,
      isDisabled,
    })),
  ]);
  return (
    <>
      <ToolbarSlot>
        <CommandButton
          icon={Magnet}
          label="Snap to grid"
          about="Without it, things go to any pixel. Holding Alt does the same."
          group="Things"
          keys={["Alt+Q"]}
          isSelected={snaps}
          run={() => snapping.set(!snaps)}
        />
      </ToolbarSlot>
      {thing && isSelecting && !drag && !led && <ThingBar thing={thing} commands={commands} />}
      {(led || drag?.isArrow) && (
        <div className="level-foot">
          {led ? <ArrivalBanner name={led.thing.name} /> : <LevelTray />}
        </div>
      )}
    </>
  );
}
