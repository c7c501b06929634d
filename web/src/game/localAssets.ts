import type { FetchAsset } from "./wire";

type Ask = (name: string) => ArrayBuffer;

/** How much of a frame may go to making a tune. */
const SLICE_MS = 4;

/** Asks the page's own engine for what a served page asks its server. */
export function localAssets(asset: Ask, soundPiece: Ask): FetchAsset {
  const underWay = new Map<string, Promise<Blob>>();
  return async (name) => {
    if (!/^(sound|tone)\//.test(name)) return asset(name);
    const file =
      underWay.get(name) ?? soundFile(soundPiece, name).finally(() => underWay.delete(name));
    underWay.set(name, file);
    return (await file).arrayBuffer();
  };
}

async function soundFile(soundPiece: Ask, name: string): Promise<Blob> {
  const pieces: ArrayBuffer[] = [];
  for (let began = performance.now(); ;) {
    const piece = soundPiece(name);
    if (piece.byteLength === 0) return new Blob(pieces);
    pieces.push(piece);
    if (performance.now() - began < SLICE_MS) continue;
    // oxlint-disable-next-line no-await-in-loop -- the wait is what lets frames be drawn
    await new Promise((resolve) => setTimeout(resolve));
    began = performance.now();
  }
}
