// The engine's binary frames, and what goes with its JSON. `crates/wire` is the other end.

import type { GameState, PageRequest } from "./messages";

export type Send = (request: PageRequest) => void;
export type FetchAsset = (name: string) => Promise<ArrayBuffer>;
export type Colour = GameState["colours"][number];
export type Pair = [x: number, y: number];
type Paint =
  | { colour: number }
  | ({ sprite: number; animation: number; frame: number } & Style)
  | ({ creature: string; pose: number } & Style)
  | ({ graphic: string } & Style);

interface Style {
  flags: number;
  /** Red, green, blue and strength, a byte each. */
  tint: number;
}

export interface Shape {
  place: Pair;
  size: Pair;
  paint: Paint;
}

/** A floating text. Its place is the middle of its bottom, once it has risen. */
interface Label {
  place: Pair;
  yetToRise: number;
  text: string;
  colour: number;
  outline: number;
}

/** Its lengths are in the level's pixels. */
export interface Frame {
  level: number;
  millis: number;
  shade: number;
  hidesLevel: boolean;
  camera: Pair;
  size: Pair;
  effects: string[];
  /** How much of `camera` is a shake, or a slide that is not over. */
  sway: Pair;
  fade: number;
  flash: number;
  /** How many of the last shapes are particles. */
  particleCount: number;
  /** The opacity of each layer that has turned partly clear, by its place. */
  fadedLayers: Map<number, number>;
  labels: Label[];
  shapes: Shape[];
}

export const STYLE = { mirrored: 1, faint: 2, played: 4, tinted: 8, onEnd: 16, upsideDown: 32 };
const PAINT_TAG = { again: 0, fill: 1, sprite: 2, creature: 3, graphic: 4 };
const SUBPIXELS = 16;

class Reader {
  #bytes: Uint8Array;
  #at = 0;

  constructor(bytes: ArrayBuffer) {
    this.#bytes = new Uint8Array(bytes);
  }

  get hasMore(): boolean {
    return this.#at < this.#bytes.length;
  }

  number(): number {
    let number = 0;
    for (let weight = 1; ; weight *= 0x80) {
      const byte = this.#bytes[this.#at++] ?? 0;
      number += (byte & 0x7f) * weight;
      if (byte < 0x80) return number;
    }
  }

  length(): number {
    const zigzag = this.number();
    return ((zigzag >>> 1) ^ -(zigzag & 1)) / SUBPIXELS;
  }

  pair(): Pair {
    return [this.length(), this.length()];
  }

  text(): string {
    const length = this.number();
    this.#at += length;
    return new TextDecoder().decode(this.#bytes.subarray(this.#at - length, this.#at));
  }

  list<T>(read: () => T): T[] {
    return Array.from({ length: this.number() }, read);
  }

  label(): Label {
    const [place, yetToRise, text] = [this.pair(), this.length(), this.text()];
    return { place, yetToRise, text, colour: this.number(), outline: this.number() };
  }

  style(): Style {
    const flags = this.number();
    return { flags, tint: flags & STYLE.tinted ? this.number() : 0 };
  }

  paint(tag: number): Paint {
    if (tag === PAINT_TAG.fill) return { colour: this.number() };
    if (tag === PAINT_TAG.graphic) {
      return { graphic: ["graphic", this.number(), this.number()].join("/"), flags: 0, tint: 0 };
    }
    if (tag === PAINT_TAG.creature) {
      const creature = ["creature", this.number(), this.number(), this.number()].join("/");
      return { creature, pose: this.number(), ...this.style() };
    }
    const [sprite, animation] = [this.number(), this.number()];
    return { sprite, animation, frame: this.number(), ...this.style() };
  }
}

export function decodeFrame(bytes: ArrayBuffer): Frame {
  const reader = new Reader(bytes);
  const [level, millis, shade] = [reader.number(), reader.number(), reader.number()];
  const hidesLevel = reader.number() !== 0;
  const [camera, size] = [reader.pair(), reader.pair()];
  const effects = reader.list(() => reader.text());
  const looks = {
    sway: reader.pair(),
    fade: reader.number(),
    flash: reader.number(),
    particleCount: reader.number(),
    fadedLayers: new Map(reader.list((): Pair => [reader.number(), reader.number()])),
    labels: reader.list(() => reader.label()),
  };
  const shapes: Shape[] = [];
  while (reader.hasMore) {
    const [place, tag, last] = [reader.pair(), reader.number(), shapes.at(-1)];
    if (tag === PAINT_TAG.again && last) shapes.push({ ...last, place });
    else shapes.push({ place, paint: reader.paint(tag), size: reader.pair() });
  }
  return { level, millis, shade, hidesLevel, camera, size, effects, shapes, ...looks };
}

/** For those who ask for less motion. A room's guests share their frames, so each page does this. */
export function calmed(frame: Frame): Frame {
  const { camera, sway, shapes, particleCount, labels } = frame;
  const steady = ([x, y]: Pair): Pair => [x + sway[0], y + sway[1]];
  const kept = shapes.slice(0, shapes.length - particleCount);
  return {
    ...frame,
    camera: [camera[0] - sway[0], camera[1] - sway[1]],
    sway: [0, 0],
    flash: 0,
    particleCount: 0,
    shapes: kept.map((shape) => ({ ...shape, place: steady(shape.place) })),
    labels: labels.map((label) => ({ ...label, place: steady(label.place), yetToRise: 0 })),
  };
}

/** Takes red, green, blue and opacity, a byte each. */
export function cssHex(colour: number): string {
  return `#${colour.toString(16).padStart(8, "0")}`;
}

export function cssColour([red, green, blue]: Colour): string {
  return `rgb(${red} ${green} ${blue})`;
}
