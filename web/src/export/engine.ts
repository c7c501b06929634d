// The engine as WebAssembly. `crates/player` is the other end.

type Call =
  | "load"
  | "progress_name"
  | "start"
  | "request"
  | "tick"
  | "store"
  | "frame"
  | "state"
  | "asset"
  | "sound_piece"
  | "run";

type Exports = Record<Call, () => number> & {
  memory: WebAssembly.Memory;
  reserve: (length: number) => number;
  buffer_address: () => number;
  buffer_length: () => number;
};

/** The bytes that `broodling export` put in the page, as gzip in base64. */
function unpack(id: string): Promise<ArrayBuffer> {
  const text = atob(document.getElementById(id)?.textContent ?? "");
  const bytes = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

export class Engine {
  #exports: Exports;

  private constructor(instance: WebAssembly.Instance) {
    this.#exports = instance.exports as Exports;
  }

  /** With the page's game loaded. */
  static async load(): Promise<Engine> {
    const [code, game] = await Promise.all([unpack("player"), unpack("game")]);
    const engine = new Engine((await WebAssembly.instantiate(code)).instance);
    engine.bytes("load", new Uint8Array(game));
    return engine;
  }

  bytes(call: Call, question: string | Uint8Array = ""): ArrayBuffer {
    const { memory, reserve, buffer_address, buffer_length } = this.#exports;
    const bytes = typeof question === "string" ? new TextEncoder().encode(question) : question;
    // Each call may grow the memory, so `memory.buffer` is read only after it.
    const address = reserve(bytes.length) >>> 0;
    new Uint8Array(memory.buffer).set(bytes, address);
    const succeeded = this.#exports[call]();
    const start = buffer_address() >>> 0;
    const answer = memory.buffer.slice(start, start + buffer_length());
    if (!succeeded) throw new Error(new TextDecoder().decode(answer));
    return answer;
  }

  text(call: Call, question = ""): string {
    return new TextDecoder().decode(this.bytes(call, question));
  }
}
