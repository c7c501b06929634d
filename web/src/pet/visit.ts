// One stay on a pet's page. The server owns every rule: this only asks, and keeps the pet awake.

import { act, type Action, type Care, getPet, Refusal, RETRY_MS, trouble } from "../api/client";
import { deliver, inTurn, pause } from "../api/outbox";
import type { Pet } from "../api/types";
import { Store } from "../store";

export const LABELS = {
  feed: "Feed",
  play: "Play",
  clean: "Clean",
  medicine: "Medicine",
} satisfies Record<Care, string>;

export interface Scene {
  pet?: Pet;
  /** Why there is no pet to show. */
  absence?: string;
  /** Whether it is another keeper's. */
  isGuest?: boolean;
  isSaving?: boolean;
  /** The latest care that the pet received, numbered so that a repeat shows again. */
  given?: { care: Care; count: number; stage: Pet["stage"] | undefined };
}

export class Visit {
  readonly scene = new Store<Scene>({});
  readonly #id: number;
  #wokenAt = -Infinity;
  #answeredWrites = 0;

  constructor(id: number) {
    this.#id = id;
  }

  /** Follows the pet until `stop`. */
  async watch(petSeconds: number, awakeSeconds: number, stop: AbortSignal): Promise<void> {
    const everyMs = Math.min(Math.max(petSeconds * 250, 100), 1000);
    while (!stop.aborted && !this.#isOver()) {
      try {
        const isDue = performance.now() - this.#wokenAt > (awakeSeconds * 1000) / 3;
        if (this.#isInOurCare() && (isDue || !this.scene.get().pet?.awake)) await this.#wake(stop);
        else await this.#look();
        await pause(this.scene.get().pet ? everyMs : 0);
      } catch (error) {
        if (error instanceof Refusal) this.#change({ absence: error.message });
        else await pause(RETRY_MS);
      }
    }
  }

  async give(care: Care): Promise<void> {
    if (this.#isInOurCare() && (await deliver(LABELS[care], this.#once(care)))) {
      const { given, pet } = this.scene.get();
      this.#change({
        given: { care, count: (given?.count ?? 0) + 1, stage: pet?.stage },
      });
    }
  }

  async save(): Promise<void> {
    if (!this.#isInOurCare()) return;
    this.#change({ isSaving: true });
    await deliver("Save", () => this.#write("sleep"));
  }

  /** Leaving without Save is no reason to let the pet go hungry. */
  leave(): void {
    if (this.#isInOurCare()) inTurn(() => this.#write("sleep")).catch(() => {});
  }

  #isOver(): boolean {
    const { pet, absence } = this.scene.get();
    return absence !== undefined || pet?.alive === false;
  }

  #isInOurCare(): boolean {
    const { isGuest, isSaving } = this.scene.get();
    return !this.#isOver() && !isGuest && !isSaving;
  }

  #wake(stop: AbortSignal): Promise<void> {
    return inTurn(async () => {
      if (stop.aborted || !this.#isInOurCare()) return;
      await this.#write("wake");
      this.#wokenAt = performance.now();
    });
  }

  async #look(): Promise<void> {
    const writesBefore = this.#answeredWrites;
    const pet = await getPet(this.#id);
    // A write's answer that overtook this one is the newer.
    if (writesBefore === this.#answeredWrites) this.#change({ pet });
  }

  /** A try whose answer was lost may still have arrived, and the pet's revision tells. */
  #once(care: Care): () => Promise<boolean> {
    let triedAt: number | undefined;
    return async () => {
      if (triedAt !== undefined || trouble.get() !== null) await this.#look();
      const revision = this.scene.get().pet?.revision;
      if (triedAt !== undefined && revision !== triedAt) return true;
      triedAt = revision;
      return this.#write(care);
    };
  }

  /** Says whether the pet took it. The scene shows the reason if not. */
  async #write(action: Action): Promise<boolean> {
    try {
      const pet = await act(this.#id, action);
      this.#answeredWrites += 1;
      this.#change({ pet });
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.status === 401 || error.status === 403) this.#change({ isGuest: true });
      else if (error.status === 409) await this.#look();
      else this.#change({ absence: error.message });
      return false;
    }
  }

  #change(change: Scene): void {
    this.scene.set({ ...this.scene.get(), ...change });
  }
}
