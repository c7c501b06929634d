// Where a game's files are kept. Only `served.ts` knows that this is a server.

import type { Bytes } from "../project";

/** `null` stands for no file. */
export type Content = Bytes | null;

export interface Listing {
  paths: string[];
  /** For each file that has been named or read. It differs once the file may have changed. */
  stamps: Record<string, string>;
  /** Why a named file can't be had. Each ends a sentence that starts with its path. */
  refusals: Record<string, string>;
}

export interface Reading {
  path: string;
  content: Content;
  stamp: string | null;
  refusal?: string;
}

export interface Change {
  path: string;
  /** What the folder had when it was last seen. */
  before: Content;
  after: Content;
}

export interface Note {
  label: string;
  /** It loaded with no error. */
  isGood: boolean;
  /** It may be the only copy of someone's work, so it outlasts the versions around it. */
  isLandmark: boolean;
}

export interface Version extends Note {
  time: number;
  /** The files that differ from those of the version before it. */
  changed: string[];
}

/** Each call may throw a `Trouble`. */
export interface Folder {
  /** The same whenever this folder is opened, and no other's. */
  readonly id: string;
  readonly name: string;
  /** A large folder is listed only in part, but always with those of the `named` that it has. */
  list(named: string[]): Promise<Listing>;
  read(paths: string[]): Promise<Reading[]>;
  /** `false` if something else has changed one of the files. After that or a throw, some may be written. */
  write(changes: Change[]): Promise<boolean>;
  /** Calls back whenever `list` may have something new to say. */
  watch(onChange: () => void): void;

  /** Newest first. */
  versions(): Promise<Version[]>;
  filesOf(version: Version): Promise<Map<string, Bytes>>;
  pictureOf(version: Version): Promise<Content>;
  /** A file that is given as `null` is kept as the folder has it. */
  keep(note: Note, files: ReadonlyMap<string, Content>, picture: Content): Promise<void>;
}

export class Trouble extends Error {
  /** What the author can do about it. */
  readonly advice: string;
  /** The command that the advice speaks of. */
  readonly command?: string;

  constructor(message: string, advice = "", command?: string) {
    super(message);
    this.advice = advice;
    this.command = command;
  }
}

export function isSame(one: Content, other: Content): boolean {
  if (one === other) return true;
  if (!one || !other || one.length !== other.length) return false;
  for (let at = 0; at < one.length; at++) if (one[at] !== other[at]) return false;
  return true;
}
