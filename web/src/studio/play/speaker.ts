import { localAssets } from "../../game/localAssets";
import type { PageMusic } from "../../game/messages";
import { Speaker } from "../../game/speaker";
import type { FetchAsset } from "../../game/wire";
import { project } from "../project";
import { isMuted, isRunning } from "./state";

function answered(name: string, bytes: ArrayBuffer | undefined): ArrayBuffer {
  if (!bytes) throw new Error(`The game has no ${name}.`);
  return bytes;
}

export function playAssets(): FetchAsset {
  return localAssets(
    (name) => answered(name, project.bytes("asset", name)),
    (name) => answered(name, project.bytes("soundPiece", name)),
  );
}

/** It knows each sound by a number that outlasts edits, so the music plays on through them. */
export class PlaySpeaker extends Speaker {
  /** For each sound of the edition that is being played. */
  numbers: number[] = [];
  #music: [given: PageMusic, renamed: PageMusic] | undefined;

  constructor() {
    super(playAssets());
  }

  override effect(name: string, gain: number): Promise<void> {
    return super.effect(this.#renamed(name), isMuted.get() || !isRunning.get() ? 0 : gain);
  }

  override music(music: PageMusic | null, gain: number): void {
    // It would be made for nothing, since all sound is held.
    if (!isRunning.get()) return;
    const asset = music && this.#renamed(music.asset);
    if (music && asset && (music !== this.#music?.[0] || asset !== this.#music[1].asset)) {
      this.#music = [music, { ...music, asset }];
    }
    super.music(music && this.#music![1], isMuted.get() ? 0 : gain);
  }

  stop(): void {
    super.music(null, 0);
  }

  #renamed(name: string): string {
    return name.replace(/^sound\/(\d+)$/, (_, place: string) => `sound/${this.numbers[+place]}`);
  }
}
