// The engine as WebAssembly. `crates/player` is the other end.

import { WasmBridge } from "../wasm";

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

/** The bytes that `broodling export` put in the page, as gzip in base64. */
function unpack(id: string): Promise<ArrayBuffer> {
  const text = atob(document.getElementById(id)?.textContent ?? "");
  const bytes = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

export type Engine = WasmBridge<Call>;

/** With the page's game loaded. */
export async function loadEngine(): Promise<Engine> {
  const [code, game] = await Promise.all([unpack("player"), unpack("game")]);
  const engine = new WasmBridge<Call>((await WebAssembly.instantiate(code)).instance);
  engine.bytes("load", new Uint8Array(game));
  return engine;
}
