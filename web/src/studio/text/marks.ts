// Stretches of the text that stand out: what another view has selected, and what was just undone.

import { foldedRanges, unfoldEffect } from "@codemirror/language";
import { type EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { TextRange } from "../calls";

const setMarks = StateEffect.define<DecorationSet>();

/** They last until the author types or moves the cursor. */
export const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(shown, transaction) {
    const set = transaction.effects.find((effect) => effect.is(setMarks));
    if (set) return set.value;
    const isAuthors = ["input", "delete", "select"].some((it) => transaction.isUserEvent(it));
    return isAuthors ? Decoration.none : shown.map(transaction.changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

type Look = "text-selected" | "text-undone";

/** Marks these ranges in the place of any others. Where one is empty, its line is marked. */
export function mark(state: EditorState, ranges: TextRange[], look: Look): StateEffect<unknown> {
  const decorations = ranges.map(({ from, to }) =>
    from < to
      ? Decoration.mark({ class: look }).range(from, to)
      : Decoration.line({ class: look }).range(state.doc.lineAt(from).from),
  );
  return setMarks.of(Decoration.set(decorations, true));
}

export function isInSight(editor: EditorView, at: number): boolean {
  const [spot, box] = [editor.coordsAtPos(at), editor.scrollDOM.getBoundingClientRect()];
  return spot !== null && spot.top >= box.top && spot.bottom <= box.bottom;
}

/** Unfolds a place, and scrolls to it if it is out of sight. */
export function reveal(editor: EditorView, at: number): StateEffect<unknown>[] {
  const y = isInSight(editor, at) ? "nearest" : "start";
  const yMargin = y === "start" ? editor.scrollDOM.clientHeight / 4 : 0;
  const effects: StateEffect<unknown>[] = [
    EditorView.scrollIntoView(at, { y, yMargin, xMargin: 60 }),
  ];
  foldedRanges(editor.state).between(at, at, (from, to) => {
    effects.push(unfoldEffect.of({ from, to }));
  });
  return effects;
}
