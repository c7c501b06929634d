// The things that are outlined even when they are not selected.

import type { Marked, ThingView } from "../calls";
import type { Viewport } from "../level/overlays";
import { project } from "../project";
import { currentLevel } from "../selection";
import { selectedObject } from "./chosen";
import type { Area } from "./geometry";

let last: { about: string; view: string; marked: Marked | undefined } | undefined;

/** It asks again as the view moves only in a level that has very many. */
export function markedThings({ corner, size, zoom }: Viewport): ThingView[] {
  const [level, object] = [currentLevel.get(), selectedObject()];
  const view: Area = [...corner, size[0] / zoom, size[1] / zoom];
  const about = JSON.stringify([project.name, project.game.get()?.edition, level, object]);
  if (last?.about !== about || (!last.marked?.isAll && last.view !== view.join())) {
    const marked = project.ask("markedThings", { level, view, object });
    last = { about, view: view.join(), marked };
  }
  return last.marked?.things ?? [];
}
