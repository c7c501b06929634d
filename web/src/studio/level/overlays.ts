// How other views draw on the level, and take drags there.

import { useEffect } from "react";
import type { Pair } from "../../game/wire";
import { Store } from "../../store";

/** Where the level is on its canvas. */
export interface Viewport {
  /** The level's point at the canvas's top left corner, in the level's pixels. */
  corner: Pair;
  /** The page's pixels for each of the level's. */
  zoom: number;
  /** Of the canvas, in the page's pixels. */
  size: Pair;
}

export interface Pointer {
  /** In the level's pixels. */
  at: Pair;
  zoom: number;
  shiftKey: boolean;
  altKey: boolean;
}

export interface Drag {
  move(pointer: Pointer): void;
  end(pointer: Pointer): void;
  /** On Escape, or when the pointer is lost. */
  cancel(): void;
}

export interface Overlay {
  /** A higher one is drawn later, and is asked first. */
  order: number;
  /** The context is in the level's pixels, so a thin line is `1 / zoom` wide. */
  draw?(context: CanvasRenderingContext2D, viewport: Viewport): void;
  /** Takes a press of the main button or the other one from the current tool. */
  grab?(pointer: Pointer, button: "main" | "other"): Drag | undefined;
  /** The CSS cursor, where `grab` would take a press. */
  cursor?(pointer: Pointer): string | undefined;
  /** Returns whether it took a key that was pressed on the canvas. */
  key?(event: KeyboardEvent): boolean;
}

export const viewport = new Store<Viewport>({ corner: [0, 0], zoom: 1, size: [0, 0] });
export const overlays = new Store<Overlay[]>([]);
/** The pointer while it is over the level, or the middle of the keyboard's cell while that is in use. */
export const pointer = new Store<Pointer | null>(null);

/** Has the level drawn again at the next frame. */
export function redrawLevel(): void {
  overlays.set(overlays.get());
}

/** Give it a value that stays the same from render to render, or `null`. */
export function useOverlay(overlay: Overlay | null): void {
  useEffect(() => {
    if (!overlay) return undefined;
    overlays.set([...overlays.get(), overlay].toSorted((one, other) => one.order - other.order));
    return () => overlays.set(overlays.get().filter((it) => it !== overlay));
  }, [overlay]);
}
