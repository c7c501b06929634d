// What the engine tells a page, and what a page may ask. `crates/wire` is the other end.

export type Stroke = "Press" | "Repeat" | "Release";
export type Request =
  | { key: { key: string; stroke: Stroke; pad: number | null } }
  | { choose: number }
  | { adjust: { place: number; upward: boolean } }
  | "letGo";
export type Send = (request: Request) => void;
export type FetchAsset = (name: string) => Promise<ArrayBuffer>;

export type Span =
  { Text: string } | { Bar: number } | { Lives: number } | { Player: number } | "Coin";
export type Line = Span[];

export interface Item {
  label: Line;
  value: string | null;
  is_adjustable: boolean;
  is_enabled: boolean;
}

export interface Panel {
  kind: string;
  heading: string;
  body: Line[];
  items: Item[];
  selected: number;
}

export interface Ui {
  hud: Line[];
  card: { number: string; name: string } | null;
  panel: Panel | null;
  is_asker_low: boolean;
  hints: [keys: string, what: string][][];
  status: string;
  problem: string | null;
}

export type Colour = [red: number, green: number, blue: number, alpha: number];
export type TouchKeys = [button: string, key: string][];

export interface State {
  title: string;
  ui: Ui;
  music: string | null;
  /** Only the engine reads it. */
  progress: object;
  colours: Colour[];
  touch: TouchKeys[];
}

export type Pair = [x: number, y: number];
type Paint =
  | { creature: string; pose: number; style: number }
  | { colour: number }
  | { sprite: number; pose: string; frame: number; style: number };

export interface Shape {
  place: Pair;
  size: Pair;
  paint: Paint;
}

/** Its lengths are in the level's pixels. */
export interface Frame {
  level: number;
  millis: number;
  shade: number;
  camera: Pair;
  size: Pair;
  effects: string[];
  shapes: Shape[];
}

export const STYLE = { mirrored: 1, flashing: 2, faint: 4, played: 8 };
const KIND = { again: 0, fill: 1, sprite: 2, creature: 3 };
const POSES = ["Idle", "Run", "Jump", "Fall", "Climb", "Hurt"];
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

  paint(kind: number): Paint {
    if (kind === KIND.fill) return { colour: this.number() };
    if (kind === KIND.creature) {
      const creature = ["creature", this.number(), this.number(), this.number()].join("/");
      return { creature, pose: this.number(), style: this.number() };
    }
    const [sprite, pose] = [this.number(), POSES[this.number()] ?? "Idle"];
    return { sprite, pose, frame: this.number(), style: this.number() };
  }
}

export function decodeFrame(bytes: ArrayBuffer): Frame {
  const reader = new Reader(bytes);
  const [level, millis, shade] = [reader.number(), reader.number(), reader.number()];
  const [camera, size] = [reader.pair(), reader.pair()];
  const effects = Array.from({ length: reader.number() }, () => reader.text());
  const shapes: Shape[] = [];
  while (reader.hasMore) {
    const [place, kind, last] = [reader.pair(), reader.number(), shapes.at(-1)];
    if (kind === KIND.again && last) shapes.push({ ...last, place });
    else shapes.push({ place, paint: reader.paint(kind), size: reader.pair() });
  }
  return { level, millis, shade, camera, size, effects, shapes };
}

export function cssColour([red, green, blue]: Colour): string {
  return `rgb(${red} ${green} ${blue})`;
}
