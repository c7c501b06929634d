// What Play draws on the level: the trail, the hero and the starting spot.

import type { Pair } from "../../game/wire";
import { type Overlay, type Viewport, pointer } from "../level/overlays";
import { project } from "../project";
import { currentLevel } from "../selection";
import { stroke } from "./pen";
import { currentLevelId, spotAt } from "./spot";
import { isPickingSpot, spots } from "./state";
import { trail } from "./trail";

/** In the page's pixels. */
const CROSS_ARM = 4.5;
const HERO_RADIUS = 6;

export const TRAIL: Overlay = { order: 5, draw: drawTrail };
export const HERO_AND_SPOT: Overlay = { order: 30, draw: drawHeroAndSpot };

function drawTrail(context: CanvasRenderingContext2D, { zoom }: Viewport): void {
  const level = currentLevelId();
  const deaths: Pair[] = [];
  let isJoined = false;
  context.beginPath();
  for (const { kind, at, level: own } of trail.marks) {
    if (own !== level) isJoined = false;
    else if (kind === "death") deaths.push(at);
    else {
      if (isJoined && kind === "move") context.lineTo(...at);
      else context.moveTo(...at);
      isJoined = true;
    }
  }
  stroke(context, zoom, { ink: "accent", width: 2 });
  const summary = project.game.get()?.levels[currentLevel.get()];
  const [arm, bottom] = [CROSS_ARM / zoom, summary ? summary.rows * summary.cellSize : Infinity];
  context.beginPath();
  for (const [x, below] of deaths) {
    // A fall ends under the level, where its mark might not be seen.
    const y = Math.min(below, bottom - 2 * arm);
    for (const way of [-arm, arm]) {
      context.moveTo(x - way, y - arm);
      context.lineTo(x + way, y + arm);
    }
  }
  stroke(context, zoom, { ink: "bad", width: 2.5 });
}

function drawHeroAndSpot(context: CanvasRenderingContext2D, { zoom }: Viewport): void {
  const level = currentLevelId();
  for (const { at } of trail.heroes.filter((hero) => hero.level === level)) {
    context.beginPath();
    context.arc(...at, HERO_RADIUS / zoom, 0, 2 * Math.PI);
    stroke(context, zoom, { ink: "text", width: 2 });
    context.beginPath();
    context.arc(...at, 1 / zoom, 0, 2 * Math.PI);
    stroke(context, zoom, { ink: "accent", width: 3 });
  }
  const over = isPickingSpot.get() ? pointer.get() : null;
  drawPin(context, zoom, spots.get().get(level), 1);
  drawPin(context, zoom, over ? spotAt(over.at) : undefined, 0.7);
}

/** As on the button that chooses it, with its point on the spot. */
function drawPin(
  context: CanvasRenderingContext2D,
  zoom: number,
  spot: Pair | undefined,
  opacity: number,
): void {
  if (!spot) return;
  const [[x, y], radius] = [spot, 7 / zoom];
  const middle = y - 1.8 * radius;
  context.beginPath();
  context.moveTo(x, y);
  context.arc(x, middle, radius, 0.8 * Math.PI, 0.2 * Math.PI);
  context.closePath();
  context.moveTo(x + radius / 4, middle);
  context.arc(x, middle, radius / 4, 0, 2 * Math.PI);
  stroke(context, zoom, { ink: "good", width: 2, opacity });
}
