// The things' keys, which the bar by the selected thing also offers as buttons.

import {
  Copy,
  DoorOpen,
  FlipHorizontal2,
  Footprints,
  type LucideIcon,
  SlidersHorizontal,
  Spline,
  Trash2,
} from "lucide-react";
import type { ThingView } from "../calls";
import type { Command } from "../commands";
import { focusLevel } from "../level/focus";
import * as actions from "./actions";
import { goThrough, leading } from "./doors";

export interface ThingCommand extends Command {
  icon: LucideIcon;
  about?: string;
  /** What the button does, where the canvas handles the key itself. */
  press: () => void;
}

const group = "Things";

/** The canvas takes the focus, so that the arrow keys go on with the same thing. */
function onCanvas(run: () => void): () => void {
  return () => {
    run();
    focusLevel();
  };
}

/** Those that don't apply to `thing` are disabled. */
export function thingCommands(thing: ThingView | undefined): ThingCommand[] {
  const isFixed = !thing || thing.id.in === "map";
  const door = (): number => actions.currentHandle()?.door ?? 0;
  const hasDoor = !!thing?.doors.length;
  const all = [
    {
      label: "Duplicate the thing",
      icon: Copy,
      keys: ["Mod+D"],
      run: actions.duplicate,
      isDisabled: isFixed,
    },
    {
      label: "Turn the thing round",
      about: thing && `It now faces ${thing.facesLeft ? "left" : "right"}.`,
      icon: FlipHorizontal2,
      keys: ["Alt+M"],
      run: actions.flip,
      isDisabled: isFixed,
    },
    {
      label: "Add a point to its path",
      about: "A thing with a path goes to and fro through its points.",
      icon: Spline,
      keys: ["Alt+Shift+P"],
      run: actions.addPoint,
      isDisabled: isFixed,
    },
    {
      label: "Choose where it leads",
      about: hasDoor ? "In this level or another." : "It becomes a door, which a touch sets off.",
      icon: DoorOpen,
      keys: ["Alt+Shift+L"],
      run: () => thing && leading.set({ thing, door: hasDoor ? door() : null }),
      isDisabled: !hasDoor && (isFixed || !thing.couldBeDoor),
    },
    {
      label: "Go where it leads",
      icon: Footprints,
      keys: ["Alt+Shift+F"],
      run: () => thing && goThrough(thing.doors[door()]!),
      isDisabled: !hasDoor,
    },
    {
      label: "Give it settings of its own",
      about: "The Inspector then changes this one alone.",
      icon: SlidersHorizontal,
      keys: ["Alt+Shift+U"],
      run: actions.giveOwnSettings,
      isDisabled: isFixed || (thing.id.in === "locations" && thing.levels === 1),
    },
  ];
  const remove = { label: "Delete the thing, or its point", icon: Trash2, keys: ["Delete"] };
  return [
    ...all.map((it) => ({ ...it, group, run: onCanvas(it.run), press: onCanvas(it.run) })),
    { ...remove, group, press: onCanvas(actions.remove), isDisabled: isFixed },
  ];
}

export const OTHER_COMMANDS: Command[] = [
  {
    label: "Select the next thing",
    keys: ["Alt+O"],
    run: onCanvas(() => actions.chooseNext(false)),
  },
  {
    label: "Select the previous thing",
    keys: ["Alt+Shift+O"],
    run: onCanvas(() => actions.chooseNext(true)),
  },
  {
    label: "Select its next corner, point or arrow",
    keys: ["Alt+Shift+M"],
    run: onCanvas(actions.chooseNextHandle),
  },
  { label: "Move it by a cell", keys: ["Arrows"] },
  { label: "Move it by a pixel", keys: ["Shift+Arrows"] },
  { label: "Place or move it off the grid", keys: ["Alt+Drag"] },
].map((it) => ({ ...it, group }));
