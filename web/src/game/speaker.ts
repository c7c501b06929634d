import type { PageMusic } from "./messages";
import type { FetchAsset } from "./wire";

/** Music sits under the effects, which tell the player something. */
const MUSIC_GAIN = 0.6;
/** An effect that took longer than this to come no longer belongs to what is on show. */
const STALE_MS = 400;
/** A change of volume that is this gradual doesn't click. */
const EASING_SECONDS = 0.02;
/** A minute of decoded stereo takes some 23 MB. */
const MOST_KEPT_MUSIC = 3;

let shared: AudioContext | undefined;
let isHushed = false;

/** Browsers allow sound only after a key, a touch or a gamepad's button, so each of those calls this. */
export function wakeSound(): void {
  shared ??= new AudioContext();
  if (isHushed || shared.state !== "running") void shared.resume();
  isHushed = false;
}

/** Holds every sound where it is, until `wakeSound`. */
export function hushSound(): void {
  isHushed = true;
  void shared?.suspend();
}

document.addEventListener("visibilitychange", () => {
  void (document.hidden || isHushed ? shared?.suspend() : shared?.resume());
});

interface Playing {
  source: AudioBufferSourceNode;
  loudness: GainNode;
}

/** Plays the sounds that the engine names. Each comes as a file, which the browser decodes. */
export class Speaker {
  #fetch: FetchAsset;
  #sounds = new Map<string, Promise<AudioBuffer | undefined>>();
  #effects = new Map<string, Playing>();
  /** The names of the music that is kept decoded, the newest first. */
  #recent: string[] = [];
  #wanted: PageMusic | null = null;
  #gain = 0;
  #music: Playing | undefined;

  constructor(fetchAsset: FetchAsset) {
    this.#fetch = fetchAsset;
  }

  /** One that is playing already starts again, so a heap of coins is no louder than one. */
  async effect(name: string, gain: number): Promise<void> {
    if (shared?.state !== "running" || gain === 0) return;
    const askedAt = performance.now();
    const buffer = await this.#load(shared, name);
    // A long one takes longer to come, and a late start matters less to it.
    if (!buffer || performance.now() - askedAt > STALE_MS * Math.max(1, buffer.duration)) return;
    this.#effects.get(name)?.source.stop();
    const effect = connect(shared, buffer, gain);
    this.#effects.set(name, effect);
    effect.source.start();
  }

  /** Music that is playing already carries on, with its new loop and volume. */
  music(music: PageMusic | null, gain: number): void {
    const wanted = gain > 0 ? music : null;
    if (!shared || (wanted === this.#wanted && gain === this.#gain)) return;
    const isAnother = wanted?.asset !== this.#wanted?.asset;
    [this.#wanted, this.#gain] = [wanted, gain];
    if (isAnother) void this.#change(shared, wanted?.asset);
    else this.#adjust(shared);
  }

  async #change(context: AudioContext, name: string | undefined): Promise<void> {
    this.#music?.loudness.gain.setTargetAtTime(0, context.currentTime, EASING_SECONDS);
    this.#music?.source.stop(context.currentTime + 8 * EASING_SECONDS);
    this.#music = undefined;
    if (name === undefined) return;
    this.#recent = [name, ...this.#recent.filter((other) => other !== name)];
    for (const old of this.#recent.splice(MOST_KEPT_MUSIC)) this.#sounds.delete(old);
    const buffer = await this.#load(context, name);
    if (!buffer || name !== this.#wanted?.asset || this.#music) return;
    const music = connect(context, buffer, this.#musicGain());
    this.#music = music;
    this.#adjust(context);
    music.source.start();
  }

  #adjust(context: AudioContext): void {
    if (!this.#music || !this.#wanted) return;
    const { source, loudness } = this.#music;
    // A loop that ends between two samples would be blurred a little more on each round.
    const rate = source.buffer?.sampleRate ?? context.sampleRate;
    const onSample = (micros: number): number => Math.round((micros / 1e6) * rate) / rate;
    source.loop = true;
    source.loopStart = onSample(this.#wanted.loop_from);
    source.loopEnd = onSample(this.#wanted.loop_to);
    loudness.gain.setTargetAtTime(this.#musicGain(), context.currentTime, EASING_SECONDS);
  }

  #musicGain(): number {
    return (MUSIC_GAIN * this.#gain * (this.#wanted?.volume ?? 0)) / 100;
  }

  /** What can't be fetched is tried again next time. What can't be decoded stays silent. */
  #load(context: AudioContext, name: string): Promise<AudioBuffer | undefined> {
    const forget = (): undefined => void this.#sounds.delete(name);
    const decode = (file: ArrayBuffer): Promise<AudioBuffer | undefined> =>
      context.decodeAudioData(file).catch(() => {
        console.warn(`This browser can't play one of the game's sound files (${name}).`);
        return undefined;
      });
    const sound = this.#sounds.get(name) ?? this.#fetch(name).then(decode, forget);
    this.#sounds.set(name, sound);
    return sound;
  }
}

function connect(context: AudioContext, buffer: AudioBuffer, gain: number): Playing {
  const source = new AudioBufferSourceNode(context, { buffer });
  const loudness = new GainNode(context, { gain });
  source.connect(loudness).connect(context.destination);
  return { source, loudness };
}
