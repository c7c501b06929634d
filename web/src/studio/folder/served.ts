// The folder that `broodling edit` serves. `crates/studio-server` is the other end.

import type { Bytes } from "../project";
import { joined } from "./differences";
import {
  type Change,
  type Content,
  type Folder,
  type Listing,
  type Note,
  type Reading,
  Trouble,
  type Version,
} from "./folder";

const RECONNECT_MS = 1000;
const ANSWER_MS = 15_000;
/** Up to this size a request is sent as it is. A larger one is handed over as a `Blob`. */
const LARGEST_PLAIN_BODY = 4 << 20;

interface About {
  id: string;
  name: string;
  place: string;
}

export class ServedFolder implements Folder {
  id = "";
  name = "";
  #place = "";
  #token = location.hash.slice(1);
  /** Each run of the server has a new token, which its first tab hands to those left from the last. */
  #tabs = new BroadcastChannel("tokens");
  #onChange = (): void => {};

  static async open(): Promise<ServedFolder> {
    const folder = new ServedFolder();
    // Pasting a new address in the tab changes only what follows the `#`, and that loads nothing.
    addEventListener("hashchange", () => void folder.#tryAddress());
    const [{ id, name, place }] = await folder.#call<About>("folder/about", null);
    [folder.id, folder.name, folder.#place] = [id, name, place];
    folder.#tabs.addEventListener("message", ({ data }) => {
      if (data.id === id) folder.#useToken(data.token);
    });
    folder.#shareToken();
    return folder;
  }

  async list(named: string[]): Promise<Listing> {
    return (await this.#call<Listing>("folder/list", named))[0];
  }

  async read(paths: string[]): Promise<Reading[]> {
    const [heads, files] = await this.#call<Omit<Reading, "path">[]>("folder/read", paths);
    return paths.map((path, place) => ({ ...heads[place]!, path, content: files[place]! }));
  }

  async write(changes: Change[]): Promise<boolean> {
    const paths = changes.map(({ path }) => path);
    const files = changes.flatMap(({ before, after }) => [before, after]);
    return (await this.#call<boolean>("folder/write", paths, files))[0];
  }

  watch(onChange: () => void): void {
    this.#onChange = onChange;
    const socket = new WebSocket(`ws://${location.host}/folder/changes`, ["changes", this.#token]);
    socket.addEventListener("message", onChange);
    socket.addEventListener("close", () => {
      onChange();
      setTimeout(() => void this.#watchAgain(), RECONNECT_MS);
    });
  }

  async versions(): Promise<Version[]> {
    return (await this.#call<Version[]>("history/list", null))[0];
  }

  async filesOf({ time }: Version): Promise<Map<string, Bytes>> {
    const [paths, files] = await this.#call<string[]>("history/read", time);
    return new Map(paths.map((path, place) => [path, files[place]!]));
  }

  async pictureOf({ time }: Version): Promise<Content> {
    return (await this.#call("history/picture", time))[1][0] ?? null;
  }

  async keep(note: Note, files: ReadonlyMap<string, Content>, picture: Content): Promise<void> {
    const paths = [...files.keys()];
    await this.#call("history/keep", { note, paths }, [picture, ...files.values()]);
  }

  /** A browser holds back a socket for longer after each that fails, so a plain call goes first. */
  async #watchAgain(): Promise<void> {
    const isBack = await this.#call("folder/about", null).catch(() => false);
    if (isBack) this.watch(this.#onChange);
    else setTimeout(() => void this.#watchAgain(), RECONNECT_MS);
  }

  async #tryAddress(): Promise<void> {
    const token = location.hash.slice(1);
    const answer = await this.#call<About>("folder/about", null, [], token).catch(() => undefined);
    if (!this.id || (answer && answer[0].id !== this.id)) return location.reload();
    this.#useToken(answer ? token : this.#token);
    if (answer) this.#shareToken();
  }

  #useToken(token: string): void {
    this.#token = token;
    history.replaceState(null, "", `#${token}`);
    this.#onChange();
  }

  #shareToken(): void {
    // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a channel takes none
    this.#tabs.postMessage({ id: this.id, token: this.#token });
  }

  async #call<Head>(
    route: string,
    question: unknown,
    files: Content[] = [],
    token = this.#token,
  ): Promise<[Head, Content[]]> {
    let [status, bytes] = [0, new Uint8Array()];
    try {
      const answer = await fetch(`/${route}`, {
        method: "POST",
        headers: { Authorization: `Bearer ${token}` },
        body: pack(question, files),
        signal: AbortSignal.timeout(ANSWER_MS),
      });
      [status, bytes] = [answer.status, new Uint8Array(await answer.arrayBuffer())];
    } catch {
      throw this.#stopped();
    }
    if (status === 200) return unpack(bytes);
    if (status !== 401) throw new Trouble(new TextDecoder().decode(bytes) || `Error ${status}.`);
    if (this.id) {
      const advice = "Open the address that it printed, and this tab will go on too.";
      throw new Trouble("Broodling has been started again.", advice);
    }
    throw new Trouble(
      "This address is incomplete, or is from an earlier run. " +
        "Open the whole address that “broodling edit” printed, with the part after the #.",
    );
  }

  #stopped(): Trouble {
    const place = /^[\w/\\:.-]+$/.test(this.#place) ? this.#place : JSON.stringify(this.#place);
    return new Trouble(
      "Broodling has stopped running.",
      "Start it again with this command, and open the address that it prints.",
      `broodling edit ${place} --port ${location.port}`,
    );
  }
}

/** A line of JSON with the files' lengths, and then the files end to end. */
function pack(head: unknown, files: Content[]): Bytes | Blob {
  const line = `${JSON.stringify([head, files.map((file) => file && file.length)])}\n`;
  const parts = [new TextEncoder().encode(line), ...files.filter((file) => file !== null)];
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  return length > LARGEST_PLAIN_BODY ? new Blob(parts) : joined(parts);
}

function unpack<Head>(bundle: Bytes): [Head, Content[]] {
  let at = bundle.indexOf("\n".charCodeAt(0)) + 1;
  const line = new TextDecoder().decode(bundle.subarray(0, at));
  const [head, lengths]: [Head, (number | null)[]] = JSON.parse(line);
  return [
    head,
    lengths.map((length) => (length === null ? null : bundle.slice(at, (at += length)))),
  ];
}
