// The level's picture in square chunks. The game's renderer draws each, and again only if it changes.

import type { Art } from "../../game/art";
import type { Layer, LevelScenery, Piece } from "../../game/messages";
import { MILLION } from "../../game/art";
import { render } from "../../game/renderer";
import type { Frame, Pair } from "../../game/wire";
import { partOfLevel } from "./picture";

/** The work of drawing a chunk goes by its cells, so far out a chunk has fewer pixels. */
const CHUNK = { cells: 24, leastSide: 24, mostSide: 256 };
/** How many cells beyond the level a picture may reach and still be drawn. */
const OVERHANG = 8;
/** In pixels. With more than this, those that are out of sight are dropped. */
const MOST_KEPT = 12e6;

/** Where a canvas is on the level, in the screen's own pixels. */
export interface Window {
  origin: Pair;
  /** The screen's pixels for each of the level's. */
  scale: number;
}

export interface Subject {
  level: number;
  art: Art;
  artEdition: number;
}

interface Chunk {
  context: CanvasRenderingContext2D;
  /** Of all that is drawn in it. */
  hash: number;
  /** That of the last edition that it was checked against. */
  art: Art;
}

export function newContext(width: number, height: number): CanvasRenderingContext2D {
  return Object.assign(document.createElement("canvas"), { width, height }).getContext("2d")!;
}

export class Chunks {
  #chunks = new Map<string, Chunk>();
  #scale = 0;
  #level = -1;

  /**
   * Replaces what is on a canvas with the level's tiles and objects, on a clear ground. Returns
   * whether it was done by the `deadline`. If not, the rest of the canvas is as it was.
   */
  draw(target: CanvasRenderingContext2D, at: Window, subject: Subject, deadline: number): boolean {
    const [{ origin, scale }, { level, art }] = [at, subject];
    const scenery = art.level(level);
    if (!scenery) return true;
    if (scale !== this.#scale || level !== this.#level) this.#chunks.clear();
    [this.#scale, this.#level] = [scale, level];
    const cell = scenery.cellSize * scale;
    const side = Math.min(
      Math.max(Math.round(CHUNK.cells * cell), CHUNK.leastSide),
      CHUNK.mostSide,
    );
    const inSight = (axis: 0 | 1, pixels: number, cells: number): Pair => [
      Math.floor(Math.max(origin[axis], -OVERHANG * cell) / side),
      Math.ceil(Math.min(origin[axis] + pixels, (cells + OVERHANG) * cell) / side),
    ];
    const [left, right] = inSight(0, target.canvas.width, scenery.columns);
    const [top, bottom] = inSight(1, target.canvas.height, scenery.rows);
    const shown = new Map<string, Chunk>();
    let [isDone, hasWorked] = [true, false];
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const name = `${x} ${y}`;
        let chunk = this.#chunks.get(name);
        if (chunk?.art !== art && hasWorked && performance.now() > deadline) isDone = false;
        else if (chunk?.art !== art) {
          chunk = refreshed(chunk, subject, scenery, { origin: [x * side, y * side], scale }, side);
          hasWorked = true;
        }
        if (!chunk) continue;
        this.#chunks.set(name, chunk);
        shown.set(name, chunk);
        const place: Pair = [x * side - origin[0], y * side - origin[1]];
        target.clearRect(...place, side, side);
        target.drawImage(chunk.context.canvas, ...place);
      }
    }
    if (this.#chunks.size * (side * side + 4096) > MOST_KEPT) this.#chunks = shown;
    return isDone;
  }
}

function refreshed(
  old: Chunk | undefined,
  { level, art, artEdition }: Subject,
  scenery: LevelScenery,
  { origin, scale }: Window,
  side: number,
): Chunk | undefined {
  const frame = partOfLevel(
    level,
    [origin[0] / scale, origin[1] / scale],
    [side / scale, side / scale],
  );
  if (!frame) return undefined;
  const layers = scenery.layers.map((layer) => partOfLayer(layer, frame));
  const hash = hashOf(frame, { ...scenery, layers }, artEdition);
  const context = old?.context ?? newContext(side, side);
  if (hash !== old?.hash) {
    context.clearRect(0, 0, side, side);
    render(context, art, frame, { ...scenery, sky: [], backdrops: [], layers });
  }
  return { context, hash, art };
}

/** A layer lies where it was drawn, as in a map editor, whatever its parallax. */
function partOfLayer(layer: Layer, { camera: [left, top], size }: Frame): Layer {
  const flat: Layer = { ...layer, parallax: [MILLION, MILLION] };
  if ("Cells" in layer.art || layer.repeats.includes(true)) return flat;
  const isNear = ({ x, y, width, height }: Piece): boolean =>
    x <= left + size[0] && y <= top + size[1] && x + width >= left && y + height >= top;
  return { ...flat, art: { Pieces: layer.art.Pieces.filter(isNear) } };
}

function hashOf({ camera, size, shapes }: Frame, scenery: LevelScenery, seed: number): number {
  let hash = seed;
  const mix = (value: number): void => {
    hash = Math.imul(hash ^ value, 0x9e3779b1);
    hash ^= hash >>> 15;
  };
  const mixText = (value: unknown): void => {
    const text = JSON.stringify(value);
    for (let at = 0; at < text.length; at++) mix(text.charCodeAt(at));
  };
  const { cellSize, columns, rows, layers } = scenery;
  const span = (axis: 0 | 1, count: number): Pair => [
    Math.max(Math.floor(camera[axis] / cellSize) - 1, 0),
    Math.min(Math.ceil((camera[axis] + size[axis]) / cellSize) + 1, count),
  ];
  const [[left, right], [top, bottom]] = [span(0, columns), span(1, rows)];
  for (const { art, ...layer } of layers) {
    if ("Pieces" in art) {
      mixText([layer, art]);
      continue;
    }
    // A layer with nothing here is as good as none, so that a new one spoils only its own chunks.
    const look = layer.opacity * 2 + Number(layer.in_front);
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        const cell = art.Cells.cells[row * columns + column];
        if (!cell) continue;
        mix(row * 65_599 + column);
        mix(art.Cells.sprites[cell - 1]! * 512 + look);
      }
    }
  }
  mixText([cellSize, shapes]);
  return hash;
}
