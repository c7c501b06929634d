// A level at rest, drawn by the game's own renderer.

import { render } from "../../game/renderer";
import { type Frame, type Pair, type Shape, decodeFrame } from "../../game/wire";
import { project } from "../project";

/** In the level's pixels. */
const PATCH_SIDE = 256;
/** With no more shapes than this, trying each is quicker than sorting them into patches. */
const FEW_SHAPES = 512;

/** A whole level's frame, with its shapes sorted into square patches by their top left corners. */
class LevelPicture {
  readonly frame: Frame;
  #patches = new Map<number, number[]>();
  /** Those that are larger than a patch, or outside the level. */
  #others: number[] = [];
  #columns: number;
  #rows: number;

  constructor(frame: Frame) {
    this.frame = frame;
    this.#columns = Math.ceil(frame.size[0] / PATCH_SIDE);
    this.#rows = Math.ceil(frame.size[1] / PATCH_SIDE);
    const areFew = frame.shapes.length <= FEW_SHAPES;
    frame.shapes.forEach(({ place, size }, number) => {
      const [column, row] = [patchAt(place[0]), patchAt(place[1])];
      const isInside = column >= 0 && column < this.#columns && row >= 0 && row < this.#rows;
      if (areFew || !isInside || Math.max(size[0], size[1]) > PATCH_SIDE) {
        this.#others.push(number);
        return;
      }
      const patch = row * this.#columns + column;
      if (!this.#patches.get(patch)?.push(number)) this.#patches.set(patch, [number]);
    });
  }

  /** Back to front, and placed from `corner`. */
  shapesIn([left, top]: Pair, [width, height]: Pair): Shape[] {
    const near = [this.#others];
    const lastColumn = Math.min(patchAt(left + width), this.#columns - 1);
    const lastRow = this.#patches.size > 0 ? Math.min(patchAt(top + height), this.#rows - 1) : -1;
    for (let row = Math.max(patchAt(top) - 1, 0); row <= lastRow; row++) {
      for (let column = Math.max(patchAt(left) - 1, 0); column <= lastColumn; column++) {
        const patch = this.#patches.get(row * this.#columns + column);
        if (patch) near.push(patch);
      }
    }
    const shapes: Shape[] = [];
    for (const number of Uint32Array.from(near.flat()).toSorted()) {
      const { place, size, paint } = this.frame.shapes[number]!;
      const [x, y] = [place[0] - left, place[1] - top];
      if (x < width && y < height && x + size[0] > 0 && y + size[1] > 0)
        shapes.push({ place: [x, y], size, paint });
    }
    return shapes;
  }
}

function patchAt(length: number): number {
  return Math.floor(length / PATCH_SIDE);
}

/** The pictures of the edition that they are kept under, by their level's place. */
const pictures = new WeakMap<object, Map<number, LevelPicture>>();

function pictureOf(level: number): LevelPicture | undefined {
  const game = project.game.get();
  if (!game?.levels[level]) return undefined;
  const known = pictures.get(game) ?? new Map<number, LevelPicture>();
  const bytes = known.has(level) ? undefined : project.bytes("levelFrame", level);
  if (bytes) pictures.set(game, known.set(level, new LevelPicture(decodeFrame(bytes))));
  return known.get(level);
}

/** The whole of a level. It is the same object until the game changes. */
export function levelFrame(level: number): Frame | undefined {
  return pictureOf(level)?.frame;
}

/** A part of a level, with only the shapes that are in it. Its lengths are in the level's pixels. */
export function partOfLevel(level: number, corner: Pair, size: Pair): Frame | undefined {
  const picture = pictureOf(level);
  if (!picture) return undefined;
  return { ...picture.frame, camera: corner, size, shapes: picture.shapesIn(corner, size) };
}

/** Fills the canvas with a part of a level. */
export function drawLevel(
  context: CanvasRenderingContext2D,
  level: number,
  corner: Pair,
  size: Pair,
): void {
  const [art, frame] = [project.game.get()?.art, partOfLevel(level, corner, size)];
  if (art && frame) render(context, art, frame);
}
