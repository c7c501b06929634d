// The hero's jumps from the cell under the pointer. The engine plays each one to find it.

import { useEffect } from "react";
import type { JumpArc, JumpKind } from "../calls";
import { drag } from "../level/drags";
import { type Overlay, pointer, redrawLevel, useOverlay } from "../level/overlays";
import { project } from "../project";
import { currentLevel } from "../selection";
import { paced } from "./paced";
import { type Line, stroke } from "./pen";
import { spotAt } from "./spot";

const LINES: Record<JumpKind, Line> = {
  held: { ink: "text", width: 1.25, opacity: 0.75 },
  hop: { ink: "text", width: 1.25, opacity: 0.7, dashes: [0.1, 4] },
  again: { ink: "text", width: 1.25, opacity: 0.7, dashes: [4, 5] },
};
/** In the page's pixels. */
const LANDING_RADIUS = 2;

let arcs: JumpArc[] = [];

const ARCS: Overlay = {
  order: 6,
  draw(context, { zoom }) {
    for (const { kind, points, lands } of arcs) {
      context.beginPath();
      for (const point of points) context.lineTo(...point);
      stroke(context, zoom, LINES[kind]);
      if (!lands) continue;
      context.beginPath();
      context.arc(...points.at(-1)!, LANDING_RADIUS / zoom, 0, 2 * Math.PI);
      stroke(context, zoom, { ...LINES[kind], dashes: [], width: 2 });
    }
  },
};

export function useJumpArc(isShown: boolean): void {
  useOverlay(isShown ? ARCS : null);
  useEffect(() => {
    if (!isShown) return undefined;
    const question = (): string => {
      // An arc would only be in the way of a stroke.
      const at = drag.get() ? undefined : pointer.get()?.at;
      const spot = at && spotAt(at);
      return spot ? [project.game.get()?.edition, currentLevel.get(), ...spot].join() : "";
    };
    let answered = "";
    const find = paced(() => {
      const at = pointer.get()?.at;
      answered = question();
      arcs = (at && answered && project.ask("jumpArcs", { level: currentLevel.get(), at })) || [];
      redrawLevel();
    });
    const look = (): void => void (question() !== answered && find());
    const stops = [pointer, drag, project.game, currentLevel].map((store) => store.subscribe(look));
    find();
    return () => stops.forEach((stop) => stop());
  }, [isShown]);
}
