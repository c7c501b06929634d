// Lines that show on any game's colours.

import { themeColour } from "../ui/colours";

type Ink = "text" | "accent" | "bad" | "good" | "warning";

export interface Line {
  ink: Ink;
  /** In the page's pixels, as are the dashes. */
  width?: number;
  dashes?: number[];
  opacity?: number;
}

/** Strokes the context's path in one of the theme's colours, over a dark edge. */
export function stroke(context: CanvasRenderingContext2D, zoom: number, line: Line): void {
  const { ink, width = 1.5, dashes = [], opacity = 1 } = line;
  context.save();
  context.lineCap = context.lineJoin = "round";
  context.setLineDash(dashes.map((length) => length / zoom));
  const passes = [["ground", width + 1.5, opacity * 0.3] as const, [ink, width, opacity] as const];
  for (const [name, wide, alpha] of passes) {
    [context.strokeStyle, context.lineWidth] = [themeColour(name), wide / zoom];
    context.globalAlpha = alpha;
    context.stroke();
  }
  context.restore();
}
