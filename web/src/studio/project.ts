// The open game: its files, the one undo history, and what the loader makes of them.

import { useMemo, useSyncExternalStore } from "react";
import { Art } from "../game/art";
import { Store } from "../store";
import { Refusal } from "../wasm";
import type { ByteCalls, Calls, Edits, GameSummary, Status } from "./calls";
import { type Answer, Engine, type Question, lengthsOf } from "./engine";
import { notify } from "./notices";

export type Bytes = Uint8Array<ArrayBuffer>;

/** `null` for a file that is gone. */
export type FileVersions = ReadonlyMap<string, Bytes | null>;

export interface EditOptions {
  /** Edits with the same number, from `newGesture`, are one step of the history. */
  gesture?: number;
  /** Puts off reading the game again until `load` or the next other edit, to keep a stroke quick. */
  putsOffLoading?: boolean;
}

const NO_GAME: Status = {
  hasMainFile: false,
  asked: [],
  wanted: [],
  problems: [],
  isGood: false,
  game: null,
};

class Project {
  /** It is a new object each time that the files have been read again. */
  readonly status = new Store(NO_GAME);
  /** The last version that had no error, and its pictures, which are there at once. */
  readonly game = new Store<(GameSummary & { art: Art }) | null>(null);
  /** What the next undo and the next redo are called. */
  readonly steps = new Store<{ undo: string | null; redo: string | null }>({
    undo: null,
    redo: null,
  });
  /** The files that changed last, by any means but `supply`. It is set before they are read. */
  readonly changed = new Store<FileVersions>(new Map());
  /** It is set just before the files are read, so that the worker can read them at the same time. */
  readonly loading = new Store(null);
  /** Those that have been fetched or made. */
  readonly files = new Map<string, Bytes>();
  /** Whether the latest change was an undo or a redo. */
  wasUndone = false;
  name = "";
  code!: WebAssembly.Module;
  #engine!: Engine;
  #listed: string[] = [];
  #isStale = false;
  #lastGesture = 0;
  #isRecovering = false;

  async start(code: WebAssembly.Module): Promise<void> {
    this.code = code;
    this.#engine = await Engine.start(code, (message) => void this.#recover(message));
  }

  /** Forgets any other game. Supply the files that `status` then says are wanted. */
  open(name: string, paths: string[], files: ReadonlyMap<string, Bytes> = new Map()): void {
    this.name = name;
    this.files.clear();
    this.#engine.json("open", name);
    this.game.set(null);
    this.steps.set({ undo: null, redo: null });
    this.list(paths);
    this.supply(files);
  }

  /** Says which files the folder has, whether or not the game uses them. */
  list(paths: string[]): void {
    this.#listed = paths;
    this.#engine.json("list", paths);
    this.#isStale = true;
  }

  /** Hands over files that were only listed, and reads the game. It is no step of the history. */
  supply(files: ReadonlyMap<string, Bytes>): void {
    for (const [path, bytes] of files) {
      if (this.files.has(path)) continue;
      this.#engine.bytes("supply", path, bytes);
      this.files.set(path, bytes);
    }
    this.#isStale = true;
    this.load();
  }

  /** Gives a game that has never loaded an earlier version to show. It changes no file. */
  recall(files: ReadonlyMap<string, Bytes>): void {
    this.bytes("recall", lengthsOf(files), ...files.values());
    this.#isStale = true;
    this.load();
  }

  /** `undefined` if the engine has no answer, as when the game has never loaded. */
  ask<Name extends keyof Calls>(name: Name, question: Question<Name>): Answer<Name> | undefined {
    return unlessRefused(() => this.#engine.json(name, question));
  }

  /** For a dialog that shows the `Refusal` in place. */
  askOrThrow<Name extends keyof Calls>(name: Name, question: Question<Name>): Answer<Name> {
    return this.#engine.json(name, question);
  }

  bytes<Name extends keyof ByteCalls>(
    name: Name,
    question: ByteCalls[Name]["question"],
    ...attached: Uint8Array[]
  ): ArrayBuffer | undefined {
    return unlessRefused(() => this.#engine.bytes(name, question, ...attached));
  }

  /** If the edit is refused, the author is told why, and the answer is `undefined`. */
  edit<Name extends keyof Edits>(
    name: Name,
    question: Question<Name>,
    options: EditOptions = {},
  ): Answer<Name> | undefined {
    return unlessRefused(() => this.editOrThrow(name, question, options), true);
  }

  /** For a form that shows the `Refusal` in place. */
  editOrThrow<Name extends keyof Edits>(
    name: Name,
    question: Question<Name>,
    { gesture, putsOffLoading }: EditOptions = {},
  ): Answer<Name> {
    const answer = this.#engine.json(name, question, gesture);
    this.#takeChanges();
    if (!putsOffLoading) this.load();
    return answer;
  }

  /** Replaces whole files, as one step of the history. */
  put(label: string, versions: FileVersions): void {
    const files = [...versions].map(([path, bytes]): [string, number | null] => [
      path,
      bytes && bytes.length,
    ]);
    const attached = [...versions.values()].filter((bytes) => bytes !== null);
    this.#step(() => this.#engine.bytes("put", { label, files }, ...attached));
  }

  newGesture = (): number => ++this.#lastGesture;
  undo = (): void => this.#step(() => this.#engine.json("history", "undo"), true);
  redo = (): void => this.#step(() => this.#engine.json("history", "redo"), true);

  /** Takes back what a gesture has done so far. */
  cancel(gesture: number): void {
    this.#step(() => this.#engine.json("history", { cancel: gesture }));
  }

  /** Whether `status` is about the files as they are now. */
  get isLoaded(): boolean {
    return !this.#isStale;
  }

  /** Reads the game, if its files have changed. */
  load(): void {
    if (!this.#isStale) return;
    this.loading.set(null);
    const status = this.ask("status", null);
    if (!status) return;
    this.#isStale = false;
    const [game, last] = [status.game, this.game.get()];
    if (game && game.edition !== last?.edition) {
      const earlier = last?.artEdition === game.artEdition ? last.art : undefined;
      const art = new Art(
        (name) => this.#engine.bytes("asset", name),
        () => {},
        earlier,
      );
      this.game.set({ ...game, art });
    }
    this.status.set(status);
  }

  #step(call: () => unknown, isUndo = false): void {
    unlessRefused(() => [call(), this.#takeChanges(isUndo)], true);
    this.load();
  }

  #takeChanges(isUndo = false): void {
    const { written, deleted, notices, undo, redo } = this.#engine.json("changes", null);
    const versions = new Map<string, Bytes | null>(deleted.map((path) => [path, null]));
    for (const path of written)
      versions.set(path, new Uint8Array(this.#engine.bytes("file", path)));
    for (const [path, bytes] of versions) {
      if (bytes) this.files.set(path, bytes);
      else this.files.delete(path);
    }
    for (const notice of notices) notify(notice);
    const steps = this.steps.get();
    if (steps.undo !== undo || steps.redo !== redo) this.steps.set({ undo, redo });
    if (versions.size === 0) return;
    this.#isStale = true;
    this.wasUndone = isUndo;
    this.changed.set(versions);
  }

  /** The files are all here too, so a fault of the engine's costs only the undo history. */
  async #recover(message: string): Promise<void> {
    console.error(message);
    const fault =
      "The studio met a fault of its own. Your game is safe, but Undo begins again from here.";
    notify(`${fault} (${message})`, "error");
    // Files that bring the fault on by themselves would bring it on for ever.
    if (this.#isRecovering) return;
    this.#isRecovering = true;
    await this.start(this.code);
    const files = new Map(this.files);
    this.open(this.name, [...new Set([...this.#listed, ...files.keys()])], files);
    setTimeout(() => (this.#isRecovering = false), 1000);
  }
}

function unlessRefused<T>(call: () => T, tellsAuthor = false): T | undefined {
  try {
    return call();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (tellsAuthor) notify(error.message, "error");
    return undefined;
  }
}

export const project = new Project();

/** The engine's answer, asked for whenever the game has been read. The same one renders nothing. */
export function useAnswer<Name extends keyof Calls>(
  name: Name,
  question: Question<Name>,
): Answer<Name> | undefined {
  const json = JSON.stringify(question);
  const read = useMemo(() => answerReader(name, JSON.parse(json)), [name, json]);
  return useSyncExternalStore(project.status.subscribe, read);
}

function answerReader<Name extends keyof Calls>(name: Name, question: Question<Name>) {
  let status: Status | undefined;
  let answer: Answer<Name> | undefined;
  return () => {
    if (status === project.status.get()) return answer;
    status = project.status.get();
    const now = project.ask(name, question);
    if (JSON.stringify(now) !== JSON.stringify(answer)) answer = now;
    return answer;
  };
}
