// The studio's WebAssembly. `crates/studio` is the other end, and `calls.ts` lists what it offers.

import { Refusal, WasmBridge } from "../wasm";
import type { ByteCalls, Calls, Edits } from "./calls";

type JsonCalls = Calls & Edits;
export type Question<Name extends keyof JsonCalls> = JsonCalls[Name]["question"];
export type Answer<Name extends keyof JsonCalls> = JsonCalls[Name]["answer"];

/** Each path and its length, for a call that has the files' bytes attached. */
export function lengthsOf(files: ReadonlyMap<string, Uint8Array>): [string, number][] {
  return [...files].map(([path, bytes]) => [path, bytes.length]);
}

export class Engine {
  #bridge: WasmBridge<"call">;
  #onPanic: (message: string) => void;
  #hasPanicked = false;

  private constructor(instance: WebAssembly.Instance, onPanic: (message: string) => void) {
    this.#bridge = new WasmBridge(instance);
    this.#onPanic = onPanic;
  }

  /** After `onPanic`, the engine refuses every call. */
  static async start(
    code: WebAssembly.Module,
    onPanic: (message: string) => void,
  ): Promise<Engine> {
    return new Engine(await WebAssembly.instantiate(code), onPanic);
  }

  json<Name extends keyof JsonCalls>(
    name: Name,
    question: Question<Name>,
    gesture?: number,
  ): Answer<Name> {
    return JSON.parse(new TextDecoder().decode(this.#call(name, question, gesture, [])));
  }

  bytes<Name extends keyof ByteCalls>(
    name: Name,
    question: ByteCalls[Name]["question"],
    ...attached: Uint8Array[]
  ): ArrayBuffer {
    return this.#call(name, question, undefined, attached);
  }

  #call(name: string, question: unknown, gesture: number | undefined, attached: Uint8Array[]) {
    if (this.#hasPanicked) throw new Refusal("The studio is starting again.");
    const head = `${name}\0${gesture ?? ""}\0${JSON.stringify(question)}\0`;
    try {
      return this.#bridge.bytes("call", head, ...attached);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      this.#hasPanicked = true;
      const message = new TextDecoder().decode(this.#bridge.lastAnswer()) || String(error);
      this.#onPanic(message);
      throw new Refusal(message);
    }
  }
}
