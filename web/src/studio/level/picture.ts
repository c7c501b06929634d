// A level at rest, drawn by the game's own renderer.

import { render } from "../../game/renderer";
import { type Frame, type Pair, decodeFrame } from "../../game/wire";
import { project } from "../project";

/** The frames of the edition that they are kept under, by their level's place. */
const frames = new WeakMap<object, Map<number, Frame>>();

/** Fills the canvas with a part of a level. Its `corner` and `size` are in the level's pixels. */
export function drawLevel(
  context: CanvasRenderingContext2D,
  level: number,
  corner: Pair,
  size: Pair,
): void {
  const game = project.game.get();
  if (!game?.levels[level]) return;
  const known = frames.get(game) ?? new Map<number, Frame>();
  const bytes = known.has(level) ? undefined : project.bytes("levelFrame", level);
  if (bytes) frames.set(game, known.set(level, decodeFrame(bytes)));
  const whole = known.get(level);
  if (!whole) return;
  const shapes = whole.shapes.map((shape) => {
    const place: Pair = [shape.place[0] - corner[0], shape.place[1] - corner[1]];
    return { ...shape, place };
  });
  render(context, game.art, { ...whole, camera: corner, size, shapes });
}
