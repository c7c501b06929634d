// Draws the verdict on the level: the route, or what can be reached, and the places remarked on.

import type { Pair } from "../../game/wire";
import type { LevelSummary, LevelVerdict, Remark, RemarkKind } from "../calls";
import type { Overlay } from "../level/overlays";

const ROUTE = "#ffe94a";
const REACHED = "#6fdca0";
const OUTLINE = "#15141bb0";
const RINGS: Partial<Record<RemarkKind, { colour: string; label?: string }>> = {
  end: { colour: "#ff6b78", label: "The way ends here" },
  trap: { colour: "#d49bff", label: "Trap" },
  possibleTrap: { colour: "#d49bff", label: "May be a trap" },
  hardPlace: { colour: "#ffb070" },
  outOfReach: { colour: "#ff9be8", label: "Out of reach" },
};
/** More labels than this would hide the level. */
const MOST_LABELS = 8;
/** In the level's pixels. A longer step between two ticks is a teleport or a new life. */
const LONGEST_STEP = 48;

export function verdictOverlay(
  verdict: LevelVerdict,
  remarks: Remark[],
  { cellSize: cell, rows }: LevelSummary,
): Overlay {
  const [route, reached] = [new Path2D(), new Path2D()];
  for (const points of verdict.routes) trace(route, points, (LONGEST_STEP * cell) / 16);
  for (const [left, top, right, bottom] of verdict.reached) {
    // A pit can be fallen down for ever.
    reached.rect(left, top, right - left, Math.max(Math.min(bottom, rows * cell) - top, 0));
  }
  return {
    order: -10,
    draw(context, { zoom }) {
      context.save();
      Object.assign(context, { fillStyle: REACHED, globalAlpha: 0.22, lineJoin: "round" });
      context.fill(reached);
      context.globalAlpha = 0.85;
      outlined(context, route, ROUTE, zoom);
      context.globalAlpha = 1;
      for (const [place, { kind, at }] of remarks.entries()) {
        const look = RINGS[kind];
        if (!look || !at) continue;
        const [ring, radius] = [new Path2D(), Math.max(0.7 * cell, 7 / zoom)];
        ring.arc(...at, radius, 0, 2 * Math.PI);
        outlined(context, ring, look.colour, zoom);
        if (!look.label || place >= MOST_LABELS) continue;
        label(context, look.label, [at[0], at[1] - radius], look.colour, zoom);
      }
      context.restore();
    },
  };
}

function trace(path: Path2D, points: Pair[], longestStep: number): void {
  points.forEach(([x, y], place) => {
    const last = points[place - 1];
    if (last && Math.hypot(x - last[0], y - last[1]) < longestStep) path.lineTo(x, y);
    else path.moveTo(x, y);
  });
}

/** The dark edge shows it on any sky. */
function outlined(
  context: CanvasRenderingContext2D,
  path: Path2D,
  colour: string,
  zoom: number,
): void {
  Object.assign(context, { strokeStyle: OUTLINE, lineWidth: 3.5 / zoom }).stroke(path);
  Object.assign(context, { strokeStyle: colour, lineWidth: 1.5 / zoom }).stroke(path);
}

function label(
  context: CanvasRenderingContext2D,
  text: string,
  at: Pair,
  colour: string,
  zoom: number,
): void {
  context.save();
  context.translate(...at);
  context.scale(1 / zoom, 1 / zoom);
  Object.assign(context, { font: "600 11px system-ui", textAlign: "center", fillStyle: OUTLINE });
  const width = context.measureText(text).width + 12;
  context.beginPath();
  context.roundRect(-width / 2, -23, width, 18, 4);
  context.fill();
  context.fillStyle = colour;
  context.fillText(text, 0, -10);
  context.restore();
}
