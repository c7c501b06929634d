import type { FetchAsset } from "./wire";

const SAMPLE_RATE = 32_000;
/** Music sits under the effects, which tell the player something. */
const MUSIC_GAIN = 0.6;
/** An effect that took longer than this to come no longer belongs to what is on show. */
const STALE_MS = 400;

let shared: AudioContext | undefined;

/** Browsers allow sound only after a key, a touch or a gamepad's button, so each of those calls this. */
export function wakeSound(): void {
  shared ??= new AudioContext();
  if (shared.state !== "running") void shared.resume();
}

document.addEventListener("visibilitychange", () => {
  void (document.hidden ? shared?.suspend() : shared?.resume());
});

/** Plays the sounds that the engine names. The engine makes their samples. */
export class Speaker {
  #fetch: FetchAsset;
  #sounds = new Map<string, Promise<AudioBuffer | undefined>>();
  #effects = new Map<string, AudioBufferSourceNode>();
  #musicName: string | null = null;
  #music: AudioBufferSourceNode | undefined;

  constructor(fetchAsset: FetchAsset) {
    this.#fetch = fetchAsset;
  }

  /** One that is playing already starts again, so a heap of coins is no louder than one. */
  async effect(name: string): Promise<void> {
    if (shared?.state !== "running") return;
    const askedAt = performance.now();
    const buffer = await this.#load(name);
    if (!buffer || performance.now() - askedAt > STALE_MS) return;
    this.#effects.get(name)?.stop();
    this.#effects.set(name, start(shared, buffer, false));
  }

  async music(name: string | null): Promise<void> {
    if (!shared || name === this.#musicName) return;
    this.#musicName = name;
    this.#music?.stop();
    const buffer = name === null ? undefined : await this.#load(name);
    if (!buffer || name !== this.#musicName) return;
    this.#music?.stop();
    this.#music = start(shared, buffer, true);
  }

  #load(name: string): Promise<AudioBuffer | undefined> {
    const forget = (): undefined => void this.#sounds.delete(name);
    const sound = this.#sounds.get(name) ?? this.#fetch(name).then(toBuffer, forget);
    this.#sounds.set(name, sound);
    return sound;
  }
}

function toBuffer(bytes: ArrayBuffer): AudioBuffer {
  const samples = new Int16Array(bytes);
  const buffer = new AudioBuffer({ length: Math.max(samples.length, 1), sampleRate: SAMPLE_RATE });
  const channel = buffer.getChannelData(0);
  samples.forEach((sample, at) => (channel[at] = sample / 0x8000));
  return buffer;
}

function start(context: AudioContext, buffer: AudioBuffer, loop: boolean): AudioBufferSourceNode {
  const source = new AudioBufferSourceNode(context, { buffer, loop });
  const loudness = new GainNode(context, { gain: loop ? MUSIC_GAIN : 1 });
  source.connect(loudness).connect(context.destination);
  source.start();
  return source;
}
