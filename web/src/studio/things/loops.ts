// A door that is painted in the level that it leads to goes nowhere, which is seldom meant.

import type { ThingView } from "../calls";
import { viewport } from "../level/overlays";
import { notify } from "../notices";
import { held } from "../palette/brush";
import { project } from "../project";
import { currentLevel } from "../selection";
import { markedThings } from "./marked";

export const LOOP_ADVICE =
  "It leads to the start of this same level. Drag its arrow to lead this one elsewhere.";

/** Each of its doors leads to the start of its own level. */
export function isLoop({ id, doors }: ThingView): boolean {
  const { level } = id;
  return (
    doors.length > 0 && doors.every((it) => !it.isTeleport && it.at === null && it.level === level)
  );
}

/** Says so when the first of those on the brush is put in a level. Returns a way to stop. */
export function watchForLoops(): () => void {
  const hasLoop = (): boolean => {
    const object = held.get()?.object;
    return (
      !!object && markedThings(viewport.get()).some((it) => it.object === object && isLoop(it))
    );
  };
  let had = hasLoop();
  const stops = [
    ...[held, currentLevel].map((store) => store.subscribe(() => (had = hasLoop()))),
    project.game.subscribe(() => {
      const has = hasLoop();
      if (has && !had && !project.wasUndone)
        notify(
          "That door leads to this same level. Select it and drag its arrow to lead it elsewhere.",
        );
      had = has;
    }),
  ];
  return () => stops.forEach((stop) => stop());
}
