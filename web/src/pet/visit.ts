// One stay on a pet's page. The server owns every rule: this only asks, and keeps the pet awake.
//
// A page tends a pet from a deliberate act until the pet sleeps, whoever put it to sleep.

import { act, type Action, type Care, getPet, isMine, Refusal, RETRY_MS } from "../api/client";
import { deliver, deliverSleep, inTurn } from "../api/outbox";
import { pause } from "../pause";
import type { Pet, Settings } from "../api/types";
import { Store } from "../store";
import { LABELS } from "./labels";

export interface Scene {
  pet?: Pet;
  /** Why there is no pet to show. */
  absence?: string;
  /** Whether it is another keeper's. */
  isGuest?: boolean;
  /** Whether this page keeps it awake. */
  isTending?: boolean;
  isSaving?: boolean;
  /** What the pound last refused, and why. */
  complaint?: string;
  /** The latest care that the pet received, numbered so that a repeat shows again. */
  given?: { care: Care; count: number; stage: Pet["stage"] | undefined };
}

type Pace = Pick<Settings, "petSeconds" | "visitSeconds" | "keepers">;

export class Visit {
  readonly scene = new Store<Scene>({});
  readonly #id: number;
  #heldAt = -Infinity;
  #wakings = 0;
  #answeredWrites = 0;

  constructor(id: number) {
    this.#id = id;
  }

  /** Follows the pet until `stop`. */
  async watch({ petSeconds, visitSeconds, keepers }: Pace, stop: AbortSignal): Promise<void> {
    const everyMs = Math.min(Math.max(petSeconds * 250, 100), (visitSeconds * 1000) / 4, 1000);
    let knowsKeeper = !keepers;
    while (!stop.aborted && !this.#isOver()) {
      try {
        if (!knowsKeeper) this.#change({ isGuest: !(await isMine(this.#id)) });
        knowsKeeper = true;
        const { pet, isTending } = this.scene.get();
        const isDue = performance.now() - this.#heldAt > (visitSeconds * 1000) / 3;
        if (!pet) await inTurn(() => this.#look());
        else if (isTending && (isDue || !pet.awake)) await this.#stay();
        else await this.#look();
        await pause(everyMs);
      } catch (error) {
        if (error instanceof Refusal) this.#change({ absence: error.message });
        else await pause(RETRY_MS);
      }
    }
  }

  wake(): void {
    if (!this.#isInOurCare() || this.scene.get().isTending) return;
    this.#wakings += 1;
    this.#heldAt = performance.now();
    this.#change({ isTending: true, complaint: undefined });
    void this.#receive("visit", deliver(this.#id, "visit"));
  }

  async give(care: Care): Promise<void> {
    if (!this.#isInOurCare()) return;
    this.wake();
    if (await this.#receive(care, deliver(this.#id, care))) {
      const { given, pet } = this.scene.get();
      const count = (given?.count ?? 0) + 1;
      this.#change({ given: { care, count, stage: pet?.stage }, complaint: undefined });
    }
  }

  /** Says whether the pet is now asleep. The scene shows the reason if not. */
  async save(): Promise<boolean> {
    if (!this.#isInOurCare()) return false;
    this.#change({ isSaving: true, isTending: false, complaint: undefined });
    const isSaved = await this.#receive("sleep", deliver(this.#id, "sleep"));
    this.#change({ isSaving: false });
    return isSaved;
  }

  /** Leaving without Save is no reason to let the pet go hungry. */
  leave(): void {
    const { isTending, isSaving } = this.scene.get();
    if (this.#isOver() || !(isTending || isSaving)) return;
    this.#change({ isTending: false });
    void this.#receive("sleep", deliverSleep(this.#id));
  }

  /** Shows a change that was made some other way, sooner than `watch` would. */
  refresh(): void {
    this.#answeredWrites += 1;
    this.#look().catch(() => {});
  }

  #isOver(): boolean {
    const { pet, absence } = this.scene.get();
    return absence !== undefined || pet?.alive === false;
  }

  #isInOurCare(): boolean {
    const { isGuest, isSaving } = this.scene.get();
    return !this.#isOver() && !isGuest && !isSaving;
  }

  /** Waits its turn, so that a pet whose food can't get through dozes off instead of starving. */
  #stay(): Promise<void> {
    const wakings = this.#wakings;
    return inTurn(async () => {
      if (!this.scene.get().isTending) return;
      const sentAt = performance.now();
      const isHeld = await this.#receive("stay", act(this.#id, "stay"));
      if (isHeld && this.scene.get().pet?.awake) this.#heldAt = sentAt;
      else if (wakings === this.#wakings) this.#change({ isTending: false });
    });
  }

  async #look(): Promise<void> {
    const writesBefore = this.#answeredWrites;
    const pet = await getPet(this.#id);
    // A write's answer that overtook this one is the newer.
    if (writesBefore === this.#answeredWrites) this.#change({ pet });
  }

  /** Says whether the pet took it. The scene shows the reason if not. */
  async #receive(action: Action, answer: Promise<Pet>): Promise<boolean> {
    try {
      const pet = await answer;
      this.#answeredWrites += 1;
      this.#change({ pet });
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#change({ isTending: false, ...explain(action, error) });
      this.refresh();
      return false;
    }
  }

  #change(change: Scene): void {
    this.scene.set({ ...this.scene.get(), ...change });
  }
}

function explain(action: Action, { field, message }: Refusal): Scene {
  const refused = `${LABELS[action]} was refused`;
  if (field !== "Authorization") return { complaint: `${refused}: ${message}.` };
  // Somebody who has only come to look has asked for nothing.
  if (action === "visit" || action === "stay") return { isGuest: true };
  return { isGuest: true, complaint: `${refused}: this browser is not its keeper.` };
}
