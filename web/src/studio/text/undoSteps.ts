// Which keystrokes are undone together.

import { Transaction } from "@codemirror/state";
import { project } from "../project";

const PAUSE_MS = 1500;

/** A step is a run of typing, or of deleting, in one place and on one line, with no long pause. */
export class UndoSteps {
  #gesture = 0;
  #last?: { kind: string; time: number };

  /** The gesture that a change to the text is part of. */
  gestureFor(transaction: Transaction): number {
    const event = transaction.annotation(Transaction.userEvent) ?? "";
    const [kind] = /^(?:input\.type|delete\.(?:backward|forward))/.exec(event) ?? [];
    const [last, time] = [this.#last, transaction.annotation(Transaction.time) ?? 0];
    // However long a word takes to compose, half of it is no step.
    const isComposing = event === "input.type.compose";
    const goesOn = last && last.kind === kind && (isComposing || time - last.time < PAUSE_MS);
    if (!goesOn) this.#gesture = project.newGesture();
    this.#last = kind ? { kind, time } : undefined;
    return this.#gesture;
  }

  /** For when the cursor is moved, or the text is changed from elsewhere. */
  end(): void {
    this.#last = undefined;
  }
}
