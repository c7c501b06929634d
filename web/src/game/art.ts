// A game's pictures and scenery.

import type { Animation, Cel, LevelScenery, Sheet, Sprite } from "./messages";
import { type FetchAsset, cssHex } from "./wire";

/** The engine's decimals come as whole millionths. */
export const MILLION = 1e6;

const RETRY_MS = 1000;

/** Fetches each thing as it is first asked for, and has nothing to give until then. */
export class Art {
  #fetch: FetchAsset | ((name: string) => ArrayBuffer);
  #onLoad: () => void;
  #asked = new Set<string>();
  #hasWaited = false;
  #sprites: Sprite[] | undefined;
  #pictures: HTMLCanvasElement[] = [];
  #scratch = blank(1, 1);
  /** The pictures that are fetched one at a time, by name. */
  #singles = new Map<string, Cel>();
  #levels = new Map<number, LevelScenery>();

  /** `earlier` is the art of an edition that has the same sprites and pictures. */
  constructor(
    fetchAsset: FetchAsset | ((name: string) => ArrayBuffer),
    onLoad: () => void,
    earlier?: Art,
  ) {
    this.#fetch = fetchAsset;
    this.#onLoad = onLoad;
    if (!earlier || !earlier.#sprites) return;
    [this.#sprites, this.#pictures] = [earlier.#sprites, earlier.#pictures];
    this.#singles = earlier.#singles;
    this.#asked = new Set(["art", ...earlier.#singles.keys()]);
  }

  /** A level's scenery, once that and the pictures have both come. */
  level(place: number): LevelScenery | undefined {
    this.#loadSprites();
    this.#loadLevel(place);
    const level = this.#sprites && this.#levels.get(place);
    // So that walking into the next room never waits for it.
    if (this.#hasWaited) for (const next of level?.nearby ?? []) this.#loadLevel(next);
    return level;
  }

  #loadSprites(): void {
    this.#load("art", (bytes) => {
      ({ sprites: this.#sprites, pictures: this.#pictures } = unpack(bytes));
    });
  }

  #loadLevel(place: number): void {
    this.#load(`level/${place}`, (bytes) => this.#levels.set(place, parse(bytes)));
  }

  /** The number 0 is `idle`, and the others count from 1. */
  animation(sprite: number, number = 0): Animation | undefined {
    if (!this.#sprites) this.#loadSprites();
    const found = this.#sprites?.[sprite];
    return found?.animations[number - 1]?.[1] ?? found?.idle;
  }

  /** Until a pose has come, another of the same creature stands in. Ask for the level first. */
  creature(name: string, pose: number): Cel | undefined {
    return this.single(`${name}/${pose}`, name);
  }

  /** A picture that is an asset of its own. Until it has come, the last of its `group` stands in. */
  single(name: string, group = name): Cel | undefined {
    this.#load(name, (bytes) => {
      for (const canvas of unpack(bytes).pictures) {
        const { width, height } = canvas;
        const picture = this.#pictures.push(canvas) - 1;
        const cel = { picture, x: 0, y: 0, width, height, millis: 0 };
        this.#singles.set(name, cel).set(group, cel);
      }
    });
    return this.#singles.get(name) ?? this.#singles.get(group);
  }

  picture(cel: Cel): HTMLCanvasElement | undefined {
    return this.#pictures[cel.picture];
  }

  /** The cel alone, with a colour laid over it. The next call paints over the result. */
  tinted(cel: Cel, tint: number): HTMLCanvasElement | undefined {
    const [picture, context] = [this.picture(cel), this.#scratch];
    if (!picture) return undefined;
    // Setting the size also clears the canvas and its settings.
    Object.assign(context.canvas, { width: cel.width || 1, height: cel.height || 1 });
    context.drawImage(picture, -cel.x, -cel.y);
    context.globalCompositeOperation = "source-atop";
    context.fillStyle = cssHex(tint);
    context.fillRect(0, 0, cel.width, cel.height);
    return context.canvas;
  }

  #load(name: string, take: (bytes: ArrayBuffer) => void): void {
    if (this.#asked.has(name)) return;
    this.#asked.add(name);
    const retry = (): void => {
      this.#asked.delete(name);
      this.#onLoad();
    };
    const fetched = this.#fetch(name);
    if (fetched instanceof ArrayBuffer) return take(fetched);
    this.#hasWaited = true;
    fetched.then(take).then(this.#onLoad, () => setTimeout(retry, RETRY_MS));
  }
}

function unpack(bytes: ArrayBuffer): { sprites: Sprite[]; pictures: HTMLCanvasElement[] } {
  let at = 4 + new DataView(bytes).getUint32(0, true);
  const sheet = parse<Sheet>(bytes.slice(4, at));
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
