// How bytes cross to WebAssembly and back. `crates/wasm-bridge` is the other end.

type Exports<Call extends string> = Record<Call, () => number> & {
  memory: WebAssembly.Memory;
  reserve: (length: number) => number;
  buffer_address: () => number;
  buffer_length: () => number;
};

/** What a call failed with. Any other error leaves the instance unfit for use. */
export class Refusal extends Error {}

export class WasmBridge<Call extends string> {
  #exports: Exports<Call>;

  constructor(instance: WebAssembly.Instance) {
    this.#exports = instance.exports as Exports<Call>;
  }

  /** The question is all of its parts, end to end. */
  bytes(call: Call, ...question: (string | Uint8Array)[]): ArrayBuffer {
    const { memory, reserve } = this.#exports;
    const parts = question.map((it) =>
      typeof it === "string" ? new TextEncoder().encode(it) : it,
    );
    // Each call may grow the memory, so `memory.buffer` is read only after it.
    let address = reserve(parts.reduce((sum, part) => sum + part.length, 0)) >>> 0;
    for (const part of parts) {
      new Uint8Array(memory.buffer).set(part, address);
      address += part.length;
    }
    const succeeded = this.#exports[call]();
    if (!succeeded) throw new Refusal(new TextDecoder().decode(this.lastAnswer()));
    return this.lastAnswer();
  }

  text(call: Call, ...question: string[]): string {
    return new TextDecoder().decode(this.bytes(call, ...question));
  }

  /** After a panic, this is its message. */
  lastAnswer(): ArrayBuffer {
    const { memory, buffer_address, buffer_length } = this.#exports;
    const start = buffer_address() >>> 0;
    return memory.buffer.slice(start, start + buffer_length());
  }
}
