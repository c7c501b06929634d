// Cells that the game has not drawn: the ghost of the brush, a shape being dragged, a fresh stroke.

import { held } from "../palette/brush";
import { project } from "../project";
import type { CellRun, Stamp } from "../calls";
import { type Window, newContext } from "./chunks";
import type { Sheet } from "./sheet";

const patterns = new WeakMap<Stamp, CanvasPattern>();
/** Of a pattern's one cell, in pixels. */
const PATTERN_SIDE = 96;

/** Each run first clears its cells, if it `replaces`. The context is in the screen's own pixels. */
export function drawRuns(
  context: CanvasRenderingContext2D,
  { origin, scale }: Window,
  legend: Sheet,
  runs: CellRun[],
  replaces = true,
): void {
  const side = legend.cellSize * scale;
  const edge = (cell: number, axis: 0 | 1): number => Math.round(cell * side) - origin[axis];
  const placing = new DOMMatrix().translate(-origin[0], -origin[1]).scale(side / PATTERN_SIDE);
  context.imageSmoothingEnabled = false;
  for (const [column, row, length, ink] of runs) {
    const [x, y] = [edge(column, 0), edge(row, 1)];
    const [width, height] = [edge(column + length, 0) - x, edge(row + 1, 1) - y];
    if (x > context.canvas.width || y > context.canvas.height || x + width < 0 || y + height < 0)
      continue;
    if (replaces) context.clearRect(x, y, width, height);
    const stamp = legend.stampOf(ink) ?? (ink === null ? undefined : unwritten(ink));
    if (!stamp || stamp.isBlank) continue;
    if (length === 1) {
      drawStamp(context, stamp, legend.cellSize, [x, y, width, height]);
      continue;
    }
    const pattern = patternOf(stamp, legend.cellSize);
    pattern.setTransform(placing);
    context.fillStyle = pattern;
    context.fillRect(x, y, width, height);
  }
}

let proposed: Stamp | undefined;

/** The brush, while the legend has no character for it. */
function unwritten(symbol: string): Stamp {
  const { picture, name = "" } = held.get() ?? {};
  const sprite = picture && "sprite" in picture ? picture.sprite : null;
  if (proposed?.symbol !== symbol || proposed.sprite !== sprite)
    proposed = {
      symbol,
      name,
      sprite,
      picture: null,
      mirrored: -1,
      isBlank: false,
      isSingle: false,
    };
  return proposed;
}

function patternOf(stamp: Stamp, cellSize: number): CanvasPattern {
  const known = patterns.get(stamp);
  if (known) return known;
  const context = newContext(PATTERN_SIDE, PATTERN_SIDE);
  context.imageSmoothingEnabled = false;
  drawStamp(context, stamp, cellSize, [0, 0, PATTERN_SIDE, PATTERN_SIDE]);
  const pattern = context.createPattern(context.canvas, "repeat")!;
  patterns.set(stamp, pattern);
  return pattern;
}

/** One with no picture of its own, such as water or a trigger, is a pale box with its character. */
function drawStamp(
  context: CanvasRenderingContext2D,
  { sprite, picture, symbol }: Stamp,
  cellSize: number,
  [x, y, width, height]: [number, number, number, number],
): void {
  const art = project.game.get()?.art;
  const cel = sprite === null ? undefined : art?.animation(sprite)?.frames[0];
  const source = cel && art?.picture(cel);
  if (!cel || !source) {
    context.fillStyle = "#7fb4ff90";
    context.fillRect(x, y, width, height);
    Object.assign(context, { fillStyle: "white", textAlign: "center", textBaseline: "middle" });
    context.font = `${Math.ceil(height * 0.6)}px monospace`;
    context.fillText(symbol, x + width / 2, y + height / 2);
    return;
  }
  const [left, top, wide, tall] = picture ?? [0, 0, cellSize, cellSize];
  const [across, down] = [width / cellSize, height / cellSize];
  const box = [x + left * across, y + top * down, wide * across, tall * down] as const;
  context.drawImage(source, cel.x, cel.y, cel.width, cel.height, ...box);
}
