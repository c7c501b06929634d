// A game's pictures and scenery, in the shapes of `crates/sim/src/game/art.rs`.

import type { Colour, FetchAsset, Pair } from "./wire";

/** The engine's decimals come as whole millionths. */
export const MILLION = 1e6;

/** A part of a picture, and how long it shows. */
export interface Cel {
  picture: number;
  x: number;
  y: number;
  width: number;
  height: number;
  millis: number;
}

interface Animation {
  frames: Cel[];
  loops: boolean;
}

interface Sprite {
  idle: Animation;
  poses: [string, Animation][];
}

export interface Backdrop {
  sprite: number;
  size: { width: number; height: number };
  parallax: Pair;
  top: number | null;
  repeats: boolean;
  drift: number;
}

export interface Piece {
  sprite: number;
  x: number;
  y: number;
  width: number;
  height: number;
  flip_x: boolean;
  flip_y: boolean;
  flip_diagonal: boolean;
}

export interface Cells {
  cells: number[];
  sprites: number[];
}

export interface Layer {
  parallax: Pair;
  opacity: number;
  in_front: boolean;
  repeats: [boolean, boolean];
  art: { Cells: Cells } | { Pieces: Piece[] };
}

export interface Level {
  cellSize: number;
  columns: number;
  rows: number;
  sky: [Colour, Colour];
  backdrops: Backdrop[];
  layers: Layer[];
}

const RETRY_MS = 1000;
const FLASH = "rgb(255 255 255 / 82%)";

/** Fetches each thing as it is first asked for, and has nothing to give until then. */
export class Art {
  #fetch: FetchAsset;
  #onLoad: () => void;
  #asked = new Set<string>();
  #sprites: Sprite[] | undefined;
  #pictures: HTMLCanvasElement[] = [];
  #whitened = new Map<Cel, HTMLCanvasElement>();
  #creatures = new Map<string, Cel>();
  #levels = new Map<number, Level>();

  constructor(fetchAsset: FetchAsset, onLoad: () => void) {
    this.#fetch = fetchAsset;
    this.#onLoad = onLoad;
  }

  /** A level's scenery, once that and the pictures have both come. */
  level(place: number): Level | undefined {
    this.#load("art", (bytes) => {
      ({ sprites: this.#sprites, pictures: this.#pictures } = unpack(bytes));
    });
    this.#load(`level/${place}`, (bytes) => this.#levels.set(place, parse(bytes)));
    return this.#sprites && this.#levels.get(place);
  }

  animation(sprite: number, pose = "Idle"): Animation | undefined {
    const found = this.#sprites?.[sprite];
    return found?.poses.find(([drawn]) => drawn === pose)?.[1] ?? found?.idle;
  }

  /** Until a pose has come, another of the same creature stands in. Ask for the level first. */
  creature(name: string, pose: number): Cel | undefined {
    const posed = `${name}/${pose}`;
    this.#load(posed, (bytes) => {
      for (const canvas of unpack(bytes).pictures) {
        const { width, height } = canvas;
        const cel = {
          picture: this.#pictures.push(canvas) - 1,
          x: 0,
          y: 0,
          width,
          height,
          millis: 0,
        };
        this.#creatures.set(posed, cel).set(name, cel);
      }
    });
    return this.#creatures.get(posed) ?? this.#creatures.get(name);
  }

  picture(cel: Cel): HTMLCanvasElement | undefined {
    return this.#pictures[cel.picture];
  }

  /** The cel alone, nearly white. */
  whitened(cel: Cel): HTMLCanvasElement | undefined {
    const picture = this.picture(cel);
    if (picture && !this.#whitened.has(cel)) {
      const context = blank(cel.width, cel.height);
      context.drawImage(picture, -cel.x, -cel.y);
      context.globalCompositeOperation = "source-atop";
      context.fillStyle = FLASH;
      context.fillRect(0, 0, cel.width, cel.height);
      this.#whitened.set(cel, context.canvas);
    }
    return this.#whitened.get(cel);
  }

  #load(name: string, take: (bytes: ArrayBuffer) => void): void {
    if (this.#asked.has(name)) return;
    this.#asked.add(name);
    const retry = (): void => {
      this.#asked.delete(name);
      this.#onLoad();
    };
    this.#fetch(name)
      .then(take)
      .then(this.#onLoad, () => setTimeout(retry, RETRY_MS));
  }
}

function unpack(bytes: ArrayBuffer): { sprites: Sprite[]; pictures: HTMLCanvasElement[] } {
  let at = 4 + new DataView(bytes).getUint32(0, true);
  const sheet = parse<{ sprites: Sprite[]; pictures: Pair[] }>(bytes.slice(4, at));
  const pictures = sheet.pictures.map(([width, height]) => {
    const pixels = new Uint8ClampedArray(bytes, at, 4 * width * height);
    const context = blank(width, height);
    if (pixels.length > 0) context.putImageData(new ImageData(pixels, width), 0, 0);
    at += pixels.length;
    return context.canvas;
  });
  return { sprites: sheet.sprites, pictures };
}

function parse<T>(bytes: ArrayBuffer): T {
  return JSON.parse(new TextDecoder().decode(bytes));
}

function blank(width: number, height: number): CanvasRenderingContext2D {
  const size = { width: Math.max(width, 1), height: Math.max(height, 1) };
  return Object.assign(document.createElement("canvas"), size).getContext("2d")!;
}

/** Which cel shows, `millis` after the animation began. */
export function celAt({ frames, loops }: Animation, millis: number): Cel | undefined {
  if (frames.length === 1) return frames[0];
  const cycle = frames.reduce((sum, cel) => sum + cel.millis, 0);
  let left = loops ? millis % Math.max(cycle, 1) : millis;
  return frames.find((cel) => (left -= cel.millis) < 0) ?? frames.at(-1);
}
