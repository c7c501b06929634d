// What the brush stands for, which may have no character yet.

import { Store } from "../../store";
import type { Made, Palette, PaletteEntry } from "../calls";
import { project } from "../project";
import { type Tool, brush, currentLevel, selection, tool, view } from "../selection";

export const PAINTING_TOOLS: Tool[] = ["pencil", "line", "rectangle", "fill"];

/** The current level's. */
export const palette = new Store<Palette>({ entries: [], isMap: false });
/** While its `symbol` is null, `brush` is only the character that it would be given. */
export const held = new Store<PaletteEntry | undefined>(undefined);

/** Picks something up to paint with, and shows its form. It changes no file. */
export function choose(entry: PaletteEntry): void {
  hold(entry);
  if (!PAINTING_TOOLS.includes(tool.get())) tool.set("pencil");
  if (entry.path) selection.set({ path: entry.path, by: "Palette" });
}

/** Chooses what an edit has just made, by its character or else its id. */
export function chooseMade({ symbol, object }: Made): void {
  const isIt = (entry: PaletteEntry): boolean => !!object && entry.object === object;
  const entry = withSymbol(symbol) ?? palette.get().entries.find(isIt);
  if (entry) choose(entry);
  if (view.get() === "World") view.set("Level");
}

/**
 * The character for a stroke to paint with. If it is not in the legend yet, it is written there as
 * part of `gesture`. `undefined` if that was refused.
 */
export function takeBrush(gesture: number): string | undefined {
  const entry = held.get();
  if (!entry?.paint || entry.symbol !== null) return brush.get();
  return project.edit("giveSymbol", { level: currentLevel.get(), paint: entry.paint }, { gesture });
}

function withSymbol(symbol: string): PaletteEntry | undefined {
  return palette.get().entries.find((it) => it.symbol === symbol || it.synonyms.includes(symbol));
}

function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

let isHolding = false;

function hold(entry: PaletteEntry | undefined): void {
  if (!isSame(entry, held.get())) held.set(entry);
  if (!entry || entry.synonyms.includes(brush.get())) return;
  const question = entry.paint && { level: currentLevel.get(), paint: entry.paint };
  const symbol = entry.symbol ?? (question && project.ask("proposeSymbol", question));
  if (!symbol || symbol === brush.get()) return;
  isHolding = true;
  brush.set(symbol);
  isHolding = false;
}

/** The brush keeps its meaning in another level, and through an undo that takes its character. */
function refresh(): void {
  const found = project.ask("palette", currentLevel.get());
  if (!found) return;
  // Most edits change nothing here, and then the grid need not be drawn again.
  if (!isSame(found, palette.get())) palette.set(found);
  const [last, same] = [held.get(), withSymbol(brush.get())];
  const isAlike = (entry: PaletteEntry): boolean =>
    !!last?.paint && isSame(entry.paint, last.paint);
  const isStill = same && (isAlike(same) || (!last?.object && last?.symbol !== null));
  // On a map the first entry is the hero, which is there already.
  const first =
    (found.isMap && found.entries.find((it) => it.group === "Items")) || found.entries[0];
  hold(isStill ? same : (found.entries.find(isAlike) ?? same ?? first));
}

project.game.subscribe(refresh);
currentLevel.subscribe(refresh);
brush.subscribe(() => {
  const entry = isHolding ? undefined : withSymbol(brush.get());
  if (entry) held.set(entry);
});
