import { Store } from "../store";
import { Art } from "./art";
import type { GameState } from "./messages";
import { render } from "./renderer";
import { Speaker } from "./speaker";
import { type FetchAsset, type Frame, type Pair, decodeFrame } from "./wire";

/** Frames from a network come unevenly. Holding one back smooths that; more would only lag. */
const MOST_WAITING = 2;

/** Takes what the engine tells, from a socket or from WebAssembly, and shows and plays it. */
export class Display {
  readonly state = new Store<GameState | null>(null);
  /** In the level's pixels. */
  readonly viewSize = new Store<Pair>([320, 192]);
  readonly hasArt = new Store(false);
  /** Where this edition's assets come from, and its art once that has come. */
  readonly source = new Store<FetchAsset | null>(null);
  readonly art = new Store<Art | null>(null);
  /** The newest, for a view that draws only when one comes. */
  readonly frame = new Store<Frame | null>(null);
  #player = 0;
  #art: Art | undefined;
  #speaker: Speaker | undefined;
  #waiting: Frame[] = [];
  #shown: Frame | undefined;
  #isStale = false;

  /** Begins on a game, or on a new edition of it. */
  open(fetchAsset: FetchAsset): void {
    this.silence();
    this.use(new Art(fetchAsset, this.invalidate), new Speaker(fetchAsset));
    this.art.set(null);
    this.source.set(fetchAsset);
  }

  /** For the frames that come from now on. The canvas keeps its picture until the first of them. */
  use(art: Art, speaker: Speaker): void {
    [this.#art, this.#speaker, this.#waiting, this.#shown] = [art, speaker, [], undefined];
  }

  /** Whose volumes this page follows. */
  listenAs(player: number): void {
    this.#player = player;
  }

  #gain(kind: "music" | "effects"): number {
    const listeners = this.state.get()?.listeners;
    const [music, effects] = (listeners?.[this.#player] ?? listeners?.[0])?.gains ?? [0, 0];
    return { music, effects }[kind] / 10_000;
  }

  silence(): void {
    this.#speaker?.music(null, 0);
    this.#speaker = undefined;
  }

  invalidate = (): void => {
    this.#isStale = true;
  };

  takeFrame(bytes: ArrayBuffer): void {
    const frame = decodeFrame(bytes);
    for (const effect of frame.effects) void this.#speaker?.effect(effect, this.#gain("effects"));
    this.#waiting = [...this.#waiting, frame].slice(-MOST_WAITING);
    if (String(frame.size) !== String(this.viewSize.get())) this.viewSize.set(frame.size);
    this.frame.set(frame);
  }

  /** Call it for each refresh of the screen. */
  present(context: CanvasRenderingContext2D): void {
    this.#speaker?.music(this.state.get()?.music ?? null, this.#gain("music"));
    const next = this.#waiting.shift();
    this.#shown = next ?? this.#shown;
    if (!this.#art || !this.#shown || !(next || this.#isStale)) return;
    this.#isStale = false;
    const hasArt = render(context, this.#art, this.#shown);
    if (hasArt !== this.hasArt.get()) this.hasArt.set(hasArt);
    if (hasArt && this.art.get() !== this.#art) this.art.set(this.#art);
  }
}
