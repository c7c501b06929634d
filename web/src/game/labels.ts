// The floating texts of `say`, in the page's own font.

import { type Frame, cssHex } from "./wire";

/** The view is this many lines of text high, unless that would be too small to read. */
const LINES_IN_VIEW = 21;
const SMALLEST_PIXELS = 12;
const LINE_HEIGHT = 1.15;

export function drawLabels(context: CanvasRenderingContext2D, { labels, size }: Frame): void {
  const canvas = context.canvas;
  // What is drawn is nothing to a screen reader, which reads what the canvas holds.
  const words = labels.map((label) => label.text).join("\n");
  if (canvas.textContent !== words) canvas.textContent = words;
  if (!words) return;
  const { fontWeight, fontFamily } = getComputedStyle(canvas);
  const pixels = Math.max(canvas.height / LINES_IN_VIEW, SMALLEST_PIXELS * devicePixelRatio);
  Object.assign(context, {
    font: `${fontWeight} ${Math.round(pixels)}px ${fontFamily}`,
    textAlign: "center",
    textBaseline: "bottom",
    lineJoin: "round",
    lineWidth: pixels / 4,
  });
  const step = Math.round(pixels * LINE_HEIGHT);
  for (const { place, yetToRise, text, colour, outline } of labels) {
    const lines = text.split("\n");
    const widest = Math.max(...lines.map((line) => context.measureText(line).width));
    const half = Math.min(widest + pixels, canvas.width) / 2;
    const x = Math.min(Math.max((place[0] * canvas.width) / size[0], half), canvas.width - half);
    const bottom = ((place[1] + yetToRise) * canvas.height) / size[1];
    const first = Math.max(bottom - step * (lines.length - 1), step);
    context.globalAlpha = (colour & 0xff) / 255;
    context.fillStyle = cssHex(colour).slice(0, -2);
    context.strokeStyle = cssHex(outline);
    lines.forEach((line, row) => {
      const where = [Math.round(x), Math.round(first + row * step), 2 * half] as const;
      context.strokeText(line, ...where);
      context.fillText(line, ...where);
    });
  }
}
