// When the folder is read and written, and what the author is told of that.

import { pause } from "../../pause";
import { Store } from "../../store";
import { notify } from "../notices";
import { project } from "../project";
import { type Content, type Folder, Trouble } from "./folder";
import { Journal } from "./journal";
import { Mirror, type Unwritten } from "./mirror";
import { Versions } from "./versions";

/** Between the writes of a long stroke. */
const WRITE_PAUSE_MS = 200;
const RETRY_MS = 700;
/** A write waits for no longer than this for the journal, or for History. */
const PATIENCE_MS = 400;

/** It does one thing to the folder at a time. */
export class Saving {
  readonly hasUnwritten = new Store(false);
  /** Why the last try failed. */
  readonly trouble = new Store<Trouble | null>(null);
  readonly folder: Folder;
  readonly mirror: Mirror;
  readonly versions: Versions;
  #journal: Journal;
  #queue: Promise<unknown> = Promise.resolve();
  #isLookDue = false;
  #isWaiting = false;
  #restsUntil = 0;

  constructor(folder: Folder) {
    this.folder = folder;
    this.mirror = new Mirror(folder, () => {
      // The other program may have read the file before those edits, and written over them.
      if (!this.versions.hasOwnEdits()) return;
      this.versions.keepEdits();
      notify("Another program or tab changed the game just after you did. Undo has your version.");
    });
    this.versions = new Versions(folder, this.mirror);
    this.#journal = new Journal(folder.id, () => this.mirror.unwritten());
  }

  /** Once the game is open. */
  start(): void {
    this.versions.start();
    project.changed.subscribe(() => {
      if (!this.hasUnwritten.get()) this.hasUnwritten.set(true);
      queueMicrotask(() => this.#journal.noteSoon());
      this.#wake();
    });
    project.status.subscribe(() => this.mirror.isBehind() && this.#wake());
    this.mirror.crossed.subscribe(() => this.#wake());
    this.folder.watch(() => {
      this.#isLookDue = true;
      this.#wake();
    });
    addEventListener("beforeunload", (event) => {
      this.versions.keepEdits();
      if (this.mirror.unwritten().length === 0) return;
      void this.#journal.note();
      event.preventDefault();
    });
    void this.#journal.inherit((changes) => this.#recover(changes));
  }

  /** Replaces files as one step, whether or not the game uses them now. */
  put(label: string, files: ReadonlyMap<string, Content>): Promise<void> {
    return this.#inTurn(async () => {
      await this.mirror.fetch([...files.keys()]);
      this.versions.keepEdits();
      project.put(label, files);
    });
  }

  async #recover(changes: Unwritten[]): Promise<void> {
    const attempt = async () => {
      // This tab's own edits go first, so that those can be seen to cross them.
      if (this.mirror.unwritten().length > 0) return false;
      this.versions.keepEdits();
      if (await this.mirror.recover("Recover unsaved edits", changes))
        notify("Edits that had not been saved when a tab closed are back.");
      return (this.#isLookDue = true);
    };
    while (!(await this.#inTurn(attempt).catch(() => false))) await pause(RETRY_MS);
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  #wake(): void {
    if (this.#isWaiting) return;
    this.#isWaiting = true;
    void this.#inTurn(async () => {
      const rest = this.#restsUntil - performance.now();
      if (rest > 0) await pause(rest);
      this.#isWaiting = false;
      await this.#turn();
    });
  }

  async #turn(): Promise<void> {
    let trouble: Trouble | null = null;
    try {
      if (this.#isLookDue) {
        this.#isLookDue = false;
        await this.mirror.look();
      }
      if (await this.mirror.catchUp()) this.versions.keepFound("Found in the folder");
      if (this.mirror.crossed.get().size === 0) await this.#write();
    } catch (error) {
      trouble = error instanceof Trouble ? error : new Trouble(String(error));
      this.#tryAgain(RETRY_MS);
    }
    if (trouble?.message !== this.trouble.get()?.message) this.trouble.set(trouble);
    const hasUnwritten = this.mirror.unwritten().length > 0;
    if (hasUnwritten === this.hasUnwritten.get()) return;
    this.hasUnwritten.set(hasUnwritten);
    void this.#journal.note();
  }

  async #write(): Promise<void> {
    if (this.mirror.unwritten().length === 0) return;
    const safeguards = () => Promise.all([this.#journal.note(), this.versions.foundKept]);
    this.#restsUntil = performance.now() + WRITE_PAUSE_MS;
    const isWritten = await this.mirror.write(async () => {
      await Promise.race([safeguards(), pause(PATIENCE_MS)]);
    });
    if (!isWritten) this.#tryAgain(0);
  }

  #tryAgain(afterMs: number): void {
    this.#isLookDue = true;
    this.#restsUntil = Math.max(this.#restsUntil, performance.now() + afterMs);
    this.#wake();
  }
}
