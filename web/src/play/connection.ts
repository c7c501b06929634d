// This page's place in a room. `crates/rooms` is the other end.

import { ProgressKeeper, recall } from "../game/progress";
import { Show } from "../game/show";
import type { Request, State } from "../game/wire";
import { Store } from "../store";

/** The server sends no more frames while 60 are unanswered. */
const ANSWER_EVERY = 10;
const RETRY_MS = 1000;
/** A close code from here up is a refusal, with a reason to show. */
const NO_SUCH_ROOM = 4000;

export interface Welcome {
  /** From 0. A watcher has none. */
  player: number | null;
  /** The secret of each player's link. Only the host is given them. */
  tickets: string[];
  watchTicket: string;
}

export interface RoomState extends State {
  edition: string;
  present: boolean[];
  isApart: boolean;
}

interface Trouble {
  cause: string;
  isFinal: boolean;
}

export class Connection {
  readonly show = new Show();
  readonly welcome = new Store<Welcome | null>(null);
  readonly room = new Store<RoomState | null>(null);
  readonly trouble = new Store<Trouble | null>(null);
  #socket: WebSocket | undefined;
  #retry: number | undefined;
  #keeper = new ProgressKeeper();
  #edition: string | undefined;
  #frames = 0;

  /** The secret is after the `#`, which a browser sends to no log and no other site. */
  connect = (): void => {
    this.close();
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/play/socket`);
    socket.binaryType = "arraybuffer";
    socket.addEventListener("message", ({ data }) => socket === this.#socket && this.#hear(data));
    socket.addEventListener("close", (event) => socket === this.#socket && this.#lose(event));
    this.#socket = socket;
    this.#frames = 0;
    this.#keeper = new ProgressKeeper();
  };

  close(): void {
    clearTimeout(this.#retry);
    this.#socket?.close();
    this.#socket = undefined;
    this.#edition = undefined;
    this.show.silence();
  }

  startAnew = (): void => {
    history.replaceState(null, "", location.pathname);
    this.connect();
  };

  send = (request: Request): void => {
    if (this.#edition !== undefined) this.#say(request);
  };

  #say(message: unknown): void {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #hear(data: string | ArrayBuffer): void {
    if (typeof data !== "string") {
      this.show.takeFrame(data);
      if (++this.#frames % ANSWER_EVERY === 0) this.#say(this.#frames);
      return;
    }
    const told: { title?: string; welcome?: Welcome; state?: RoomState } = JSON.parse(data);
    if (told.title !== undefined) this.#greet(told.title);
    if (told.welcome) this.#enter(told.welcome);
    if (told.state) this.#follow(told.state);
  }

  #greet(title: string): void {
    const ticket = /^#(?:host|join)=(\w*)/.exec(location.hash)?.[1];
    this.#say(ticket === undefined ? { open: recall(title) } : { join: ticket });
  }

  #enter(welcome: Welcome): void {
    if (welcome.player === 0) history.replaceState(null, "", `#host=${welcome.tickets[0]}`);
    this.welcome.set(welcome);
    this.trouble.set(null);
  }

  #follow(state: RoomState): void {
    if (state.edition !== this.#edition) {
      this.#edition = state.edition;
      this.show.open((name) => fetchAsset(`/play/${state.edition}/${name}`));
    }
    if (this.welcome.get()?.player === 0) this.#keeper.follow(state.title, state.progress);
    this.room.set(state);
    this.show.state.set(state);
  }

  #lose({ code, reason }: CloseEvent): void {
    this.close();
    if (code === NO_SUCH_ROOM && location.hash.startsWith("#host=")) return this.startAnew();
    const isFinal = code >= NO_SUCH_ROOM;
    this.trouble.set({ cause: isFinal ? reason : "The connection is lost. Retrying…", isFinal });
    if (!isFinal) this.#retry = setTimeout(this.connect, RETRY_MS);
  }
}

async function fetchAsset(path: string): Promise<ArrayBuffer> {
  const answer = await fetch(path);
  if (!answer.ok) throw new Error(`${path} gave ${answer.status}`);
  return answer.arrayBuffer();
}
