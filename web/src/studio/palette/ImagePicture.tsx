// Any image that a game could write, whether or not this one uses it.

import { type ReactNode, useLayoutEffect, useRef } from "react";
import { useStore } from "../../store";
import { project } from "../project";

/** By their JSON. `null` is one that can't be shown. */
const known = new Map<string, ImageData | null>();
/** The canvases that wait for each. */
let waiting = new Map<string, Set<HTMLCanvasElement>>();
const shownOn = new WeakMap<HTMLCanvasElement, string>();

let artEdition: number | undefined;
project.game.subscribe(() => {
  const now = project.game.get()?.artEdition;
  for (const [json, pixels] of known) {
    if (!pixels || (now !== artEdition && !json.startsWith('"builtin:'))) known.delete(json);
  }
  artEdition = now;
});

/** The first frame of `image`, in a square of `size` pixels. */
export function ImagePicture({ image, size }: { image: unknown; size: number }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [game, json] = [useStore(project.game), JSON.stringify(image ?? "none")];
  // oxlint-disable-next-line react/exhaustive-effect-dependencies -- a new game may have new art
  useLayoutEffect(() => show(canvas.current!, json), [json, game]);
  const style = { width: size, height: size };
  return <canvas ref={canvas} className="sprite-picture" style={style} aria-hidden />;
}

function show(canvas: HTMLCanvasElement, json: string): void {
  shownOn.set(canvas, json);
  const pixels = known.get(json);
  if (pixels === undefined) {
    // Each call loads a game, so all that one render asks for go together.
    if (waiting.size === 0) queueMicrotask(fetchWaiting);
    waiting.set(json, (waiting.get(json) ?? new Set()).add(canvas));
    return;
  }
  Object.assign(canvas, { width: pixels?.width ?? 1, height: pixels?.height ?? 1 });
  if (pixels) canvas.getContext("2d")!.putImageData(pixels, 0, 0);
}

function fetchWaiting(): void {
  const asked = [...waiting];
  waiting = new Map();
  const bytes = project.bytes(
    "imagePreviews",
    asked.map(([json]): unknown => JSON.parse(json)),
  );
  if (!bytes) return;
  let at = 0;
  for (const [json, canvases] of asked) {
    const [width = 0, height = 0] = new Uint32Array(bytes, at, 2);
    const pixels = new Uint8ClampedArray(bytes, at + 8, 4 * width * height);
    at += 8 + pixels.length;
    known.set(json, pixels.length > 0 ? new ImageData(pixels, width) : null);
    for (const canvas of canvases) if (shownOn.get(canvas) === json) show(canvas, json);
  }
}
