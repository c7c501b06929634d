import { Store } from "./store";

const MUTED_KEY = "broodling.muted";
const BEAT_SECONDS = 0.075;
const VOLUME = 0.05;

/** One beat each: semitones above middle C, or a rest. */
const TUNES = {
  pick: [19, 24],
  adopt: [12, 16, 19, 24, null, 24],
  feed: [7, null, 7, null, 14],
  play: [16, 19, 16, 24, 28],
  clean: [31, 28, 24, 21, 31],
  medicine: [9, 12, 9, 21],
  save: [24, 19, 16, null, 12],
  hatch: [12, null, 12, null, 16, 19, 24, 28, 31],
  grow: [12, 14, 16, 19, 21, 24, null, 24],
  worry: [30, null, 30],
  death: [16, 16, null, 15, 15, null, 12, 12, null, 4, 4, 4],
} satisfies Record<string, (number | null)[]>;

export type Tune = keyof typeof TUNES;

export const muted = new Store(wasMuted());
let speaker: AudioContext | undefined;

function wasMuted(): boolean {
  try {
    return localStorage.getItem(MUTED_KEY) === "true";
  } catch {
    return false;
  }
}

export function toggleMuted(): void {
  muted.set(!muted.get());
  try {
    localStorage.setItem(MUTED_KEY, String(muted.get()));
  } catch {
    // Where storage is forbidden, the choice lasts for this visit.
  }
  play("pick");
}

export function play(tune: Tune): void {
  // Before the first click a browser holds sounds back, and would play them all at once later.
  if (muted.get() || navigator.userActivation?.hasBeenActive === false) return;
  speaker ??= new AudioContext();
  void speaker.resume();
  for (const [beat, note] of TUNES[tune].entries()) {
    if (note !== null) beep(speaker, note, speaker.currentTime + beat * BEAT_SECONDS);
  }
}

function beep(context: AudioContext, note: number, start: number): void {
  const frequency = 261.63 * 2 ** (note / 12);
  const voice = new OscillatorNode(context, { type: "square", frequency });
  const loudness = new GainNode(context, { gain: VOLUME });
  loudness.gain.setTargetAtTime(0, start + BEAT_SECONDS * 0.7, 0.01);
  voice.connect(loudness).connect(context.destination);
  voice.start(start);
  voice.stop(start + BEAT_SECONDS * 1.5);
}
