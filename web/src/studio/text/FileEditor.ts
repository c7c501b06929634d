// CodeMirror on one of the game's files. It has no text and no history of its own: each keystroke
// is an edit of the project's, and each of the project's other changes comes back as a small one.

import { setDiagnostics } from "@codemirror/lint";
import { diff } from "@codemirror/merge";
import {
  Annotation,
  EditorSelection,
  type StateEffect,
  type Text,
  type Transaction,
} from "@codemirror/state";
import { EditorView, type ViewUpdate } from "@codemirror/view";
import type { OpenFile, TextRange } from "../calls";
import { project } from "../project";
import { currentLevel } from "../selection";
import { isInSight, mark, reveal } from "./marks";
import { setUp } from "./setup";
import { destination, select } from "./showing";
import { UndoSteps } from "./undoSteps";

/** How long after a keystroke the game is read again, and after a move the others follow. */
const TYPING_MS = 300;
const MOVING_MS = 60;
/** Past these, a change is taken in larger pieces. */
const DIFF_LIMITS = { scanLimit: 2000, timeout: 30 };

const fromProject = Annotation.define<true>();

/** Where each file was left, for coming back to it. */
const left = new Map<string, { doc: Text; at: number; scroll: StateEffect<unknown> }>();

export class FileEditor {
  readonly view: EditorView;
  /** The author's latest key or press went to the text, so what is selected is only its echo. */
  isInUse = false;
  #file: string;
  #steps = new UndoSteps();
  #isEditing = false;
  #timer?: ReturnType<typeof setTimeout>;
  /** How long the game last took to read. A large one is read less often. */
  #loadingMs = 0;
  #stops: (() => void)[];

  constructor(parent: HTMLElement, file: string, opened: OpenFile, isMain: boolean) {
    const earlier = left.get(file);
    this.#file = file;
    this.view = new EditorView({
      parent,
      doc: earlier?.doc ?? opened.text,
      selection: { anchor: earlier?.at ?? 0 },
      scrollTo: earlier?.scroll,
      extensions: [
        setUp(file, opened, isMain),
        EditorView.updateListener.of((update) => this.#onUpdate(update)),
        EditorView.domEventHandlers({ blur: () => this.load() }),
      ],
    });
    this.#stops = [
      project.changed.subscribe(() => {
        if (!this.#isEditing && project.changed.get().has(file))
          this.takeChanges(project.wasUndone);
      }),
      project.status.subscribe(() => this.#showProblems()),
      destination.subscribe(() => this.#goToDestination()),
    ];
    const isForUndo = destination.get()?.reason === "undo";
    if (earlier) this.takeChanges(isForUndo);
    this.#showProblems();
    this.#goToDestination();
  }

  destroy(): void {
    const { doc, selection } = this.view.state;
    left.set(this.#file, { doc, at: selection.main.head, scroll: this.view.scrollSnapshot() });
    for (const stop of this.#stops) stop();
    clearTimeout(this.#timer);
    this.view.destroy();
    // React is in the middle of rendering.
    if (this.#timer) queueMicrotask(() => project.load());
  }

  /** Reads the game now, if what was typed is waiting for that. */
  load(): void {
    if (this.#timer) project.load();
  }

  /** Makes the text that of the file, with the cursor and the scroll where they were. */
  takeChanges(wasUndone = false): void {
    const { view } = this;
    const opened = project.ask("openText", this.#file);
    if (!opened) return;
    const pieces = diff(view.state.doc.toString(), opened.text, DIFF_LIMITS);
    if (pieces.length === 0) return;
    const changes = view.state.changes(
      pieces.map((it) => ({
        from: it.fromA,
        to: it.toA,
        insert: opened.text.slice(it.fromB, it.toB),
      })),
    );
    const [{ anchor, head }, side] = [view.state.selection.main, wasUndone ? 1 : -1];
    const selection = EditorSelection.single(
      changes.mapPos(anchor, side),
      changes.mapPos(head, side),
    );
    this.#steps.end();
    view.dispatch({ changes, selection, annotations: fromProject.of(true) });
    if (!wasUndone) return;
    const ranges = pieces.map(({ fromB, toB }) => ({ from: fromB, to: toB }));
    const effects = [mark(view.state, ranges, "text-undone")];
    const at = ranges[0]!.to;
    if (ranges.some(({ to }) => isInSight(view, to))) view.dispatch({ effects });
    else view.dispatch({ selection: { anchor: at }, effects: [...effects, ...reveal(view, at)] });
  }

  #onUpdate({ transactions }: ViewUpdate): void {
    for (const transaction of transactions) {
      if (transaction.annotation(fromProject)) continue;
      if (transaction.docChanged) {
        this.#type(transaction);
        this.#settleIn(TYPING_MS + 2 * this.#loadingMs);
      } else if (transaction.isUserEvent("select")) {
        this.#steps.end();
        if (project.isLoaded) this.#settleIn(MOVING_MS);
      } else continue;
      this.isInUse = true;
    }
  }

  #type(transaction: Transaction): void {
    const changes: [TextRange, string][] = [];
    let isWhole = true;
    transaction.changes.iterChanges((from, to, _from, _to, inserted) => {
      // Half of an emoji can't be written in any encoding.
      const text = inserted.toString().replaceAll(/\p{Surrogate}/gu, "\uFFFD");
      isWhole &&= text === inserted.toString();
      changes.push([{ from, to }, text]);
    });
    const options = { gesture: this.#steps.gestureFor(transaction), putsOffLoading: true };
    this.#isEditing = true;
    try {
      isWhole =
        project.edit("typeText", { file: this.#file, changes }, options) === true && isWhole;
    } finally {
      this.#isEditing = false;
    }
    if (!isWhole) this.takeChanges();
  }

  #settleIn(delay: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      const [start, wasTyped] = [performance.now(), !project.isLoaded];
      project.load();
      if (wasTyped) this.#loadingMs = performance.now() - start;
      // Half a name would send the Inspector somewhere new with each pause.
      if (this.isInUse && (!wasTyped || project.status.get().isGood)) this.#selectElsewhere();
    }, delay);
  }

  #selectElsewhere(): void {
    const { from, to } = this.view.state.selection.main;
    const place = { file: this.#file, ranges: [{ from, to }] };
    const selected = project.ask("selectedInText", [place, currentLevel.get()]);
    if (selected) select(selected, "Text");
  }

  #showProblems(): void {
    if (!project.isLoaded) return;
    const { problems } = project.status.get();
    const diagnostics = (project.ask("problemMarks", this.#file) ?? []).map(
      ({ range, problem }) => {
        const { message, isError } = problems[problem]!;
        return { ...range, message, severity: isError ? ("error" as const) : ("warning" as const) };
      },
    );
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  #goToDestination(): void {
    const place = destination.get();
    if (place?.file !== this.#file) return;
    destination.set(null);
    if (place.reason === "undo") return;
    const { view } = this;
    const [first] = place.ranges;
    const effects = [
      mark(view.state, place.ranges, "text-selected"),
      ...(first ? reveal(view, first.from) : []),
    ];
    this.#steps.end();
    view.dispatch({ selection: first && { anchor: first.from }, effects });
    if (place.reason === "problem") view.focus();
  }
}
