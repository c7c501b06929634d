// A game's own colours, font, icon and words.

import { createContext, useContext, useEffect, useMemo, useState } from "react";
import { useStore } from "../store";
import type { Art } from "./art";
import type { Display } from "./display";
import type { Anchor, Look } from "./messages";
import type { Colour, FetchAsset } from "./wire";

/** Gives what the game shows for one of the engine's texts, with its `{blanks}` filled in. */
export type Say = (usual: string, blanks?: Record<string, string | number>) => string;

/** What every part of a game's interface is drawn with. */
export interface Kit {
  art: Art | null;
  /** Of the players. */
  colours: Colour[];
  say: Say;
  /** Nothing moves, so nothing is drawn again until it changes. */
  isStill?: boolean;
}

export type Styles = Record<string, string | number | undefined>;

const ROWS = [
  ["TopLeft", "Top", "TopRight"],
  ["Left", "Centre", "Right"],
  ["BottomLeft", "Bottom", "BottomRight"],
] as const satisfies Anchor[][];
const FONT = "The game's own";
const ICON_SIDE = 64;

function sayIn(words: Map<string, string>): Say {
  return (usual, blanks = {}) =>
    (words.get(usual) ?? usual).replace(/\{(\w+)\}/g, (all, name) => String(blanks[name] ?? all));
}

export const KitContext = createContext<Kit>({ art: null, colours: [], say: sayIn(new Map()) });
export const useKit = (): Kit => useContext(KitContext);

/** How far across and down it is: 0 at the start, 1 in the middle and 2 at the end. */
export function halvesOf(anchor: Anchor): [number, number] {
  const place = ROWS.flat().indexOf(anchor);
  return [place % 3, Math.floor(place / 3)];
}

export function cssRgba([red, green, blue, alpha]: Colour): string {
  return `rgb(${red} ${green} ${blue} / ${alpha / 255})`;
}

export function useSay(display: Display): Say {
  const source = useStore(display.source);
  const hasWords = useStore(display.state)?.look.has_words;
  const [words, setWords] = useState(() => new Map<string, string>());
  useEffect(() => {
    if (!hasWords || !source) return;
    const take = (bytes: ArrayBuffer): (() => void) => {
      setWords(new Map(JSON.parse(new TextDecoder().decode(bytes))));
      return () => setWords(new Map());
    };
    return whileLoaded(source, "words", take);
  }, [source, hasWords]);
  return useMemo(() => sayIn(words), [words]);
}

/** Gives the page the game's title, icon and language. */
export function usePageLook(display: Display): void {
  const [state, art] = [useStore(display.state), useStore(display.art)];
  const [title, icon, language] = [state?.title, state?.look.icon, state?.look.skin.language];
  useEffect(() => {
    if (title) document.title = title;
  }, [title]);
  useEffect(() => {
    const [link, picture] = [document.querySelector("link[rel=icon]"), still(art, icon, ICON_SIDE)];
    if (link && picture) return swap(link, { href: picture.toDataURL(), type: "image/png" });
  }, [art, icon]);
  useEffect(() => {
    if (language) return swap(document.documentElement, { lang: language });
  }, [language]);
}

/** Loads the game's font, and returns the styles for its root. */
export function useLook(display: Display, look: Look | undefined): Styles {
  const [source, art] = [useStore(display.source), useStore(display.art)];
  const hasFont = look?.has_font;
  useEffect(() => {
    if (hasFont && source) return whileLoaded(source, "font", addFont);
  }, [source, hasFont]);
  const panelImage = look?.skin.panel_image;
  const frame = useMemo(() => {
    const picture = still(art, panelImage);
    const corner = picture && Math.min(Math.max(Math.floor(picture.height / 3), 1), 16);
    return picture && { "--frame": `url(${picture.toDataURL()})`, "--frame-corner": corner };
  }, [art, panelImage]);
  return { ...(look && variablesOf(look)), ...frame };
}

function variablesOf({ palette, skin, has_font }: Look): Styles {
  const colours = Object.entries(palette).flatMap(([name, colour]) =>
    colour ? [[`--${name.replace("_", "-")}`, cssRgba(colour)]] : [],
  );
  const hasColours = skin.accent !== null || skin.panel !== null || skin.text !== null;
  return {
    ...Object.fromEntries(colours),
    ...(hasColours && {
      "--title-shade": "color-mix(in srgb, var(--accent) 35%, var(--outline))",
      "--lost": "var(--accent)",
    }),
    ...(has_font && { fontFamily: `"${FONT}", ui-monospace, monospace`, fontWeight: 400 }),
    "--border-width": skin.border_width,
    "--corners": skin.corners,
    "--text-size": skin.text_size / 100,
  };
}

/** Fetches an asset for `use`, which returns how to undo what it did. So does this. */
function whileLoaded(
  source: FetchAsset,
  name: string,
  use: (bytes: ArrayBuffer) => () => void,
): () => void {
  let isWanted = true;
  let undo: (() => void) | undefined;
  // Without it the page keeps the engine's own font or words, and a new connection asks again.
  source(name).then((bytes) => isWanted && (undo = use(bytes)), console.warn);
  return () => {
    isWanted = false;
    undo?.();
  };
}

function addFont(bytes: ArrayBuffer): () => void {
  const face = new FontFace(FONT, bytes);
  face.loaded.catch(console.warn);
  document.fonts.add(face);
  return () => document.fonts.delete(face);
}

/** Sets attributes, and returns how to put the old ones back. */
function swap(element: Element, attributes: Record<string, string>): () => void {
  const old = Object.keys(attributes).map((name) => [name, element.getAttribute(name)] as const);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return () => {
    for (const [name, value] of old) {
      if (value === null) element.removeAttribute(name);
      else element.setAttribute(name, value);
    }
  };
}

/** A sprite's first frame: at its own size, or else in the middle of a square. */
function still(
  art: Art | null,
  sprite: number | null = null,
  side?: number,
): HTMLCanvasElement | undefined {
  const cel = sprite === null ? undefined : art?.animation(sprite)?.frames[0];
  const picture = cel && art?.picture(cel);
  if (!picture) return undefined;
  const scale = side ? side / Math.max(cel.width, cel.height) : 1;
  const [width, height] = [cel.width * scale, cel.height * scale];
  const size = { width: side ?? width, height: side ?? height };
  const context = Object.assign(document.createElement("canvas"), size).getContext("2d")!;
  context.imageSmoothingEnabled = scale < 1;
  const [left, top] = [(size.width - width) / 2, (size.height - height) / 2];
  context.drawImage(picture, cel.x, cel.y, cel.width, cel.height, left, top, width, height);
  return context.canvas;
}
