// Keeps the project's files and the folder's the same. `saving.ts` decides when it acts.

import { pause } from "../../pause";
import { Store } from "../../store";
import { notify } from "../notices";
import { type Bytes, project } from "../project";
import { type Change, type Content, type Folder, type Reading, isSame } from "./folder";

/** Some editors empty a file or take it away as they save it, so that is believed only after this. */
const VANISHED_MS = 700;
/** Any other change is believed when it has stood for this long. */
const STEADY_MS = 30;
/** In the place of a stamp, for a file that must be read again. */
const UNKNOWN = "";

/** The step that takes in what has changed in the folder. */
export const INCOMING = "Changed outside this tab";

export interface Unwritten extends Change {
  /** What the last write held, for as long as it isn't known whether that arrived. */
  sent?: Content;
}

/** A file that the project has, or has had. */
interface Tracked {
  /** What the folder had when it was last seen. */
  seen: Content;
  stamp: string | null;
  sent?: Content;
}

export class Mirror {
  /** What the folder has now, for each file that was changed there and here at once. */
  readonly crossed = new Store<ReadonlyMap<string, Content>>(new Map());
  #folder: Folder;
  #beforeIncoming: () => void;
  #tracked = new Map<string, Tracked>();
  /** As the project has them. Its own list is emptied when it starts again, and that deletes nothing. */
  #latest = new Map<string, Content>();
  /** Those that may differ from what was seen. */
  #touched = new Set<string>();
  /** The files that the project knows only by name. */
  #listed = new Set<string>();
  /** Every path that the folder has been asked to look for. */
  #named = new Set<string>();
  /** The stamp that each had when it could not be read. */
  #unreadable = new Map<string, string | null>();
  /** Why files can't be had, as the author has been told. */
  readonly refusals = new Map<string, string>();

  constructor(folder: Folder, beforeIncoming: () => void) {
    this.#folder = folder;
    this.#beforeIncoming = beforeIncoming;
    project.changed.subscribe(() => {
      for (const [path, content] of project.changed.get()) {
        this.#latest.set(path, content);
        this.#listed.delete(path);
        if (!this.#tracked.has(path)) this.#tracked.set(path, { seen: null, stamp: null });
        this.#touched.add(path);
      }
    });
  }

  unwritten(): Unwritten[] {
    const changes: Unwritten[] = [];
    for (const path of this.#touched) {
      const { seen, sent } = this.#tracked.get(path)!;
      if (sent === undefined && isSame(seen, this.#mine(path))) this.#touched.delete(path);
      else changes.push({ path, before: seen, after: this.#mine(path), sent });
    }
    return changes;
  }

  /** Whether the game names a file that has yet to be looked for, or fetched. */
  isBehind(): boolean {
    const { asked, wanted } = project.status.get();
    return wanted.some((path) => this.#listed.has(path)) || asked.some(this.#isNew);
  }

  /** Gets what the game names, and what those files name in turn. Says whether there was any. */
  async catchUp(): Promise<boolean> {
    let hasFetched = false;
    while (this.isBehind()) {
      if (project.status.get().asked.some(this.#isNew)) await this.look();
      const wanted = project.status.get().wanted.filter((path) => this.#listed.has(path));
      hasFetched ||= wanted.length > 0;
      await this.fetch(wanted);
    }
    return hasFetched;
  }

  /** Takes in whatever has changed in the folder. */
  async look(): Promise<void> {
    const named = new Set([...project.status.get().asked, ...this.#tracked.keys()]);
    const listing = await this.#folder.list([...named]);
    this.#named = named;
    for (const [path, refusal] of Object.entries(listing.refusals)) this.#refuse(path, refusal);
    const stamps = new Map(Object.entries(listing.stamps));
    const stampOf = (path: string) => stamps.get(path) ?? null;
    const changed = [...this.#tracked].filter(([path, { stamp }]) => stamp !== stampOf(path));
    if (changed.length > 0) this.#takeIn(await this.#readSteady(changed.map(([path]) => path)));
    const listed = listing.paths.filter(
      (path) => !this.#tracked.has(path) && this.#unreadable.get(path) !== stampOf(path),
    );
    if (listed.length === this.#listed.size && listed.every((it) => this.#listed.has(it))) return;
    this.#listed = new Set(listed);
    project.list(listed);
    project.load();
  }

  /** Gives the project those of these files that it has never had. */
  async fetch(paths: string[]): Promise<void> {
    const lacking = paths.filter((path) => !this.#tracked.has(path));
    if (lacking.length === 0) return;
    const readings = await this.#folder.read(lacking);
    const files = new Map<string, Bytes>();
    for (const { path, content, stamp, refusal } of readings) {
      this.#listed.delete(path);
      if (this.#tracked.has(path)) continue;
      if (content) files.set(path, content);
      this.#latest.set(path, content);
      if (refusal) this.#refuse(path, refusal);
      if (refusal) this.#unreadable.set(path, stamp);
      else this.#tracked.set(path, { seen: content, stamp });
    }
    project.list([...this.#listed, ...files.keys()]);
    project.supply(files);
  }

  /** Writes what is unwritten. Unless that gives `true`, `look` must come before the next write. */
  async write(beforeSending: () => Promise<void>): Promise<boolean> {
    const changes = this.unwritten();
    if (changes.length === 0) return true;
    for (const { path, before, after } of changes)
      this.#tracked.set(path, { seen: before, stamp: UNKNOWN, sent: after });
    await beforeSending();
    if (!(await this.#folder.write(changes))) return false;
    for (const { path, after } of changes) this.#tracked.set(path, { seen: after, stamp: UNKNOWN });
    return true;
  }

  /** Makes again the edits of a tab that has gone. `look` must come next. */
  async recover(label: string, changes: Unwritten[]): Promise<boolean> {
    await this.fetch(changes.map(({ path }) => path));
    const due = changes.filter(({ path, after }) => !isSame(after, this.#mine(path)));
    if (due.length === 0) return false;
    for (const { path, before, sent } of due)
      this.#tracked.set(path, { seen: before, stamp: UNKNOWN, sent });
    project.put(label, new Map(due.map(({ path, after }) => [path, after])));
    return true;
  }

  /** Ends a crossing. Each of the `chosen` takes the place of both its versions. */
  settle(chosen: ReadonlyMap<string, Content>): void {
    const crossed = this.crossed.get();
    // Two steps, so that Undo has the other version even if History could not keep it.
    for (const files of [crossed, chosen]) project.put("Choose between crossed changes", files);
    for (const [path, theirs] of crossed) {
      this.#tracked.set(path, { seen: theirs, stamp: UNKNOWN });
      this.#touched.add(path);
    }
    this.crossed.set(new Map());
  }

  #mine = (path: string): Content => this.#latest.get(path) ?? null;

  #isNew = (path: string): boolean =>
    !this.#named.has(path) && !this.#tracked.has(path) && !this.#listed.has(path);

  #refuse(path: string, refusal: string): void {
    if (this.refusals.get(path) !== refusal) notify(`"${path}" ${refusal}.`, "error");
    this.refusals.set(path, refusal);
  }

  /** Reads files, and waits for another program that seems to be in the middle of writing one. */
  async #readSteady(paths: string[]): Promise<Reading[]> {
    const isNews = ({ path, content, refusal }: Reading) => {
      const { seen, sent } = this.#tracked.get(path)!;
      const known = [seen, sent, this.crossed.get().get(path)];
      return !refusal && !known.some((it) => it !== undefined && isSame(it, content));
    };
    const deadline = performance.now() + VANISHED_MS;
    let readings = await this.#folder.read(paths);
    while (readings.some(isNews) && performance.now() < deadline) {
      await pause(STEADY_MS);
      const earlier = readings;
      readings = await this.#folder.read(paths);
      const isSteady = readings.every((it, place) => isSame(it.content, earlier[place]!.content));
      const hasVanished = readings.some((it) => !it.content?.length && isNews(it));
      if (isSteady && !hasVanished) break;
    }
    return readings;
  }

  #takeIn(readings: Reading[]): void {
    const [incoming, crossed] = [new Map<string, Content>(), new Map(this.crossed.get())];
    for (const { path, content, stamp, refusal } of readings) {
      const { seen, sent } = this.#tracked.get(path)!;
      const isKnown = [seen, sent, this.#mine(path)].some(
        (it) => it !== undefined && isSame(it, content),
      );
      crossed.delete(path);
      if (refusal) this.#refuse(path, refusal);
      else if (!isKnown) (isSame(seen, this.#mine(path)) ? incoming : crossed).set(path, content);
      this.#tracked.set(path, { seen: isKnown && !refusal ? content : seen, stamp });
    }
    if (incoming.size > 0) {
      this.#beforeIncoming();
      project.put(INCOMING, incoming);
    }
    for (const [path, content] of incoming) {
      const tracked = this.#tracked.get(path)!;
      // An engine that is starting again takes nothing, and is offered the file at the next look.
      if (isSame(content, this.#mine(path))) tracked.seen = content;
      else tracked.stamp = UNKNOWN;
    }
    const before = this.crossed.get();
    const isOld = ([path, it]: [string, Content]) =>
      before.has(path) && isSame(before.get(path)!, it);
    if (crossed.size !== before.size || ![...crossed].every(isOld)) this.crossed.set(crossed);
  }
}
