// Brings the canvas to life: its size, its input, and a frame whenever something has changed.

import { brush, selection, tool } from "../selection";
import { watchClipboard } from "./clipboard";
import { cursor, drag, usesKeyboard } from "./drags";
import { watchKeyboard } from "./keyboard";
import { options } from "./options";
import { overlays, pointer, viewport } from "./overlays";
import { Painter } from "./Painter";
import { sketches } from "./painting";
import { setCanvasSize } from "./panning";
import { Pointers } from "./Pointers";
import { sheet } from "./sheet";

const DRAWN_FROM = [
  ...[sheet, sketches, viewport, overlays, options, selection],
  ...[pointer, cursor, usesKeyboard, drag, tool, brush],
];

/** Returns what stops it. */
export function startCanvas(canvas: HTMLCanvasElement): () => void {
  const [painter, stopper] = [new Painter(canvas), new AbortController()];
  const { signal } = stopper;
  let frame = 0;
  const draw = (): void => {
    cancelAnimationFrame(frame);
    frame = 0;
    if (!painter.draw()) drawSoon();
  };
  const drawSoon = (): void => {
    frame ||= requestAnimationFrame(draw);
  };
  // For tests and tools, which must find a cell on the screen.
  const tellViewport = (): void => {
    const { corner, zoom } = viewport.get();
    canvas.dataset.viewport = [...corner, zoom, sheet.get()?.cellSize].join(" ");
  };
  const fit = (): void => {
    const box = canvas.parentElement!.getBoundingClientRect();
    // It has no size while the World view is in its place.
    if (box.width === 0 || box.height === 0) return;
    const [width, height] = [box.width, box.height].map((it) =>
      Math.ceil(it * devicePixelRatio),
    ) as [number, number];
    const size: [number, number] = [width / devicePixelRatio, height / devicePixelRatio];
    Object.assign(canvas, { width, height });
    Object.assign(canvas.style, { width: `${size[0]}px`, height: `${size[1]}px` });
    setCanvasSize(size, drag.get() !== null);
    draw();
  };
  // The ratio changes when the page is zoomed, or goes to another screen.
  const watchRatio = (): void => {
    const onChange = (): void => [fit, watchRatio].forEach((step) => step());
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", onChange, {
      once: true,
      signal,
    });
  };
  const observer = new ResizeObserver(fit);
  const stops = DRAWN_FROM.map((store) => store.subscribe(drawSoon));
  stops.push(viewport.subscribe(tellViewport), sheet.subscribe(tellViewport));
  observer.observe(canvas.parentElement!);
  watchRatio();
  void new Pointers(canvas, signal);
  watchKeyboard(canvas, signal);
  watchClipboard(canvas, signal);
  return () => {
    stopper.abort();
    observer.disconnect();
    for (const stop of stops) stop();
    cancelAnimationFrame(frame);
  };
}
