// This page's place in a room. `crates/rooms` is the other end.

import type {
  Hello,
  PageMessage,
  PageRequest,
  ProgressName,
  RoomState,
  ServerMessage,
  Welcome,
} from "../game/messages";
import { ProgressStore, read, write } from "../game/progress";
import { Display } from "../game/display";
import { Store } from "../store";

/** The server sends no more frames while 60 are unanswered. */
const ANSWER_EVERY = 10;
const RETRY_MS = 1000;
/** A close code from here up is a refusal, with a reason to show. */
const NO_SUCH_ROOM = 4000;

/** Where the browser keeps the first player's tickets to the last few rooms that it opened. */
const HOSTED = "broodling.hosted";
const MOST_HOSTED = 16;

interface Trouble {
  cause: string;
  isFinal: boolean;
}

export class Connection {
  readonly display = new Display();
  readonly welcome = new Store<Welcome | null>(null);
  readonly room = new Store<RoomState | null>(null);
  readonly trouble = new Store<Trouble | null>(null);
  #socket: WebSocket | undefined;
  #retry: number | undefined;
  /** Only where the server keeps none. */
  #progress: ProgressStore | undefined;
  #edition: string | undefined;
  #frames = 0;
  /** Otherwise a visit returns to a room whose guests are waiting for this browser. */
  #wantsOwnRoom = false;

  /** The secret is after the `#`, which a browser sends to no log and no other site. */
  connect = (): void => {
    this.close();
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/play/socket`);
    socket.binaryType = "arraybuffer";
    socket.addEventListener("message", ({ data }) => socket === this.#socket && this.#hear(data));
    socket.addEventListener("close", (event) => socket === this.#socket && this.#lose(event));
    this.#socket = socket;
    this.#frames = 0;
  };

  close(): void {
    clearTimeout(this.#retry);
    this.#socket?.close();
    this.#socket = undefined;
    this.#progress?.close();
    this.#progress = undefined;
    this.#edition = undefined;
    this.display.silence();
  }

  startAnew = (): void => {
    this.#wantsOwnRoom = true;
    history.replaceState(null, "", location.pathname);
    this.connect();
  };

  send = (request: PageRequest): void => {
    if (this.#edition !== undefined) this.#say(request);
  };

  #say(message: Hello | PageMessage): void {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #hear(data: string | ArrayBuffer): void {
    if (typeof data !== "string") {
      this.display.takeFrame(data);
      if (++this.#frames % ANSWER_EVERY === 0) this.#say(this.#frames);
      return;
    }
    const message: ServerMessage = JSON.parse(data);
    if ("greeting" in message) this.#greet(message.greeting);
    else if ("write" in message) this.#progress?.write(message.write);
    else if ("welcome" in message) this.#enter(message.welcome);
    else this.#follow(message.state);
  }

  #greet(name: ProgressName | null): void {
    if (name) this.#progress = new ProgressStore(name, false, (storage) => this.#say({ storage }));
    const ticket = /^#(?:host|join)=(\w*)/.exec(location.hash)?.[1];
    if (ticket !== undefined) return this.#say({ join: ticket });
    const hosted = this.#wantsOwnRoom ? [] : hostedTickets();
    this.#say({ open: { progress: this.#progress?.open() ?? null, hosted } });
  }

  #enter(welcome: Welcome): void {
    if (welcome.player === 0) {
      this.#progress?.listen();
      history.replaceState(null, "", `#host=${welcome.tickets[0]}`);
      write(HOSTED, [...new Set([welcome.tickets[0], ...hostedTickets()])].join(" "));
    }
    this.welcome.set(welcome);
    this.trouble.set(null);
  }

  #follow(state: RoomState): void {
    if (state.edition !== this.#edition) {
      this.#edition = state.edition;
      this.display.open((name) => fetchAsset(`/play/${state.edition}/${name}`));
    }
    this.room.set(state);
    this.display.state.set(state);
  }

  #lose({ code, reason }: CloseEvent): void {
    this.close();
    if (code === NO_SUCH_ROOM && location.hash.startsWith("#host=")) return this.startAnew();
    const isFinal = code >= NO_SUCH_ROOM;
    this.trouble.set({ cause: isFinal ? reason : "The connection is lost. Retrying…", isFinal });
    if (!isFinal) this.#retry = setTimeout(this.connect, RETRY_MS);
  }
}

function hostedTickets(): string[] {
  return read(HOSTED)?.split(" ").slice(0, MOST_HOSTED) ?? [];
}

async function fetchAsset(path: string): Promise<ArrayBuffer> {
  const answer = await fetch(path);
  if (!answer.ok) throw new Error(`${path} gave ${answer.status}`);
  return answer.arrayBuffer();
}
