// Judges the game on a thread of its own, so that no proof holds up a stroke.

import { Refusal } from "../../wasm";
import type { VerdictNews } from "../calls";
import { Engine, lengthsOf } from "../engine";

export interface Request {
  number: number;
  /** Only in a worker's first. */
  code?: WebAssembly.Module;
  name: string;
  /** Those that differ from the last request's. `null` is a file that is gone. */
  files: Map<string, Uint8Array | null>;
  /** Without one, it only stops what it is doing. */
  level?: number;
}

/** The first for each request has no news, and only says that it has been heard. */
export type Report = { number: number; news: VerdictNews[] } | { number: number; fault: string };

/** It looks for a newer request this often. */
const SLICE_MS = 8;

let engine: Promise<Engine> | undefined;
let latest = 0;
const files = new Map<string, Uint8Array>();

function report(message: Report): void {
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a worker has one target
  postMessage(message);
}

/** Lets waiting messages in. A timer would wait for 4 ms or more. */
function breathe(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = () => resolve(port1.close())));
}

async function judge({ number, name, level }: Request, ready: Engine): Promise<void> {
  await breathe();
  if (number !== latest || level === undefined) return;
  ready.bytes("judge", { name, files: lengthsOf(files), level }, ...files.values());
  // oxlint-disable-next-line no-unmodified-loop-condition -- a message changes it during the wait
  for (let began = performance.now(); number === latest;) {
    const { news, isDone } = ready.json("judgeOn", null);
    if (news.length > 0) report({ number, news });
    if (isDone) return;
    if (performance.now() - began < SLICE_MS) continue;
    // oxlint-disable-next-line no-await-in-loop -- the wait is what lets a newer request in
    await breathe();
    began = performance.now();
  }
}

addEventListener("message", async ({ data: request }: MessageEvent<Request>) => {
  const number = (latest = request.number);
  engine ??= Engine.start(request.code!, (fault) => report({ number: latest, fault }));
  for (const [path, bytes] of request.files) {
    if (bytes) files.set(path, bytes);
    else files.delete(path);
  }
  report({ number, news: [] });
  try {
    await judge(request, await engine);
  } catch (error) {
    // A game with errors is refused, and the page finds those out for itself.
    if (!(error instanceof Refusal)) report({ number, fault: String(error) });
  }
});
