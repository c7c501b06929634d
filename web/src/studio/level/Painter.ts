// Puts a frame of the Level view together. Most frames only copy what earlier ones have drawn.

import { render } from "../../game/renderer";
import type { Pair } from "../../game/wire";
import type { CellRun } from "../calls";
import { project } from "../project";
import { clipped } from "./cells";
import { Chunks, type Subject, type Window, newContext } from "./chunks";
import { drag } from "./drags";
import { drawGuides, drawMarks } from "./guides";
import { overlays, viewport } from "./overlays";
import { sketches } from "./painting";
import { levelFrame } from "./picture";
import { type Sheet, sheet } from "./sheet";
import { drawRuns } from "./stamps";
import { ghost } from "./tools";

/** How long one frame may spend on chunks. After an edit, a whole picture matters more. */
const BUDGET_MS = { moving: 7, still: 40 };

export class Painter {
  #context: CanvasRenderingContext2D;
  #chunks = new Chunks();
  /** The sky and the backdrops, behind the part of the level that is in sight. */
  #sky = newContext(1, 1);
  #skyAt: Pair = [0, 0];
  /** The tiles, the objects and the sketches. */
  #front = newContext(1, 1);
  /** What those two now show. */
  #shown: (Window & Subject & { sketches: CellRun[]; sketched: number }) | undefined;
  #isWhole = false;

  constructor(canvas: HTMLCanvasElement) {
    this.#context = canvas.getContext("2d")!;
  }

  /** Returns whether the picture is whole. If not, draw again. */
  draw(): boolean {
    const [context, on, game, view] = [
      this.#context,
      sheet.get(),
      project.game.get(),
      viewport.get(),
    ];
    const { width, height } = context.canvas;
    context.reset();
    if (!on || !game || view.size[0] === 0) return true;
    const scale = view.zoom * devicePixelRatio;
    const origin: Pair = [Math.round(view.corner[0] * scale), Math.round(view.corner[1] * scale)];
    const at = { origin, scale };
    this.#update(on, at, { level: on.level, art: game.art, artEdition: game.artEdition });

    context.drawImage(this.#front.canvas, 0, 0);
    const preview = drag.get()?.preview?.();
    if (preview) drawRuns(context, at, preview.legend ?? on, clipped(preview.runs, on.area));
    context.globalCompositeOperation = "destination-over";
    context.drawImage(this.#sky.canvas, ...this.#skyAt);
    context.globalCompositeOperation = "source-over";
    context.globalAlpha = 0.75;
    drawRuns(context, at, on, ghost(on), false);
    context.globalAlpha = 1;

    drawGuides(context, at, on, [width, height]);
    context.setTransform(scale, 0, 0, scale, -origin[0], -origin[1]);
    for (const overlay of overlays.get()) {
      context.save();
      overlay.draw?.(context, view);
      context.restore();
    }
    context.resetTransform();
    drawMarks(context, at, on);
    return this.#isWhole;
  }

  #update(on: Sheet, at: Window, subject: Subject): void {
    const [last, runs] = [this.#shown, sketches.get()];
    const { width, height } = this.#context.canvas;
    const isResized = this.#front.canvas.width !== width || this.#front.canvas.height !== height;
    const hasMoved =
      isResized ||
      last?.scale !== at.scale ||
      last.origin.some((it, axis) => it !== at.origin[axis]);
    const hasChanged = last?.art !== subject.art || last.level !== subject.level;
    if (isResized) Object.assign(this.#front.canvas, { width, height });
    else if (last?.level !== subject.level) this.#front.reset();
    else if (hasMoved) this.#carryOver(last, at);
    if (hasMoved || hasChanged) this.#drawSky(on, at, subject);
    if (hasMoved || hasChanged || !this.#isWhole || last?.sketches !== runs) {
      const deadline = performance.now() + BUDGET_MS[hasChanged && !hasMoved ? "still" : "moving"];
      this.#isWhole = this.#chunks.draw(this.#front, at, subject, deadline);
      drawRuns(this.#front, at, on, runs);
    } else drawRuns(this.#front, at, on, runs.slice(last.sketched));
    this.#shown = { ...at, ...subject, sketches: runs, sketched: runs.length };
  }

  /** The last picture, moved and stretched, stands in for the chunks that are not drawn yet. */
  #carryOver(from: Window, to: Window): void {
    const [front, by] = [this.#front, to.scale / from.scale];
    const [x, y] = [from.origin[0] * by - to.origin[0], from.origin[1] * by - to.origin[1]];
    Object.assign(front, { globalCompositeOperation: "copy", imageSmoothingEnabled: false });
    front.drawImage(front.canvas, x, y, front.canvas.width * by, front.canvas.height * by);
    front.globalCompositeOperation = "source-over";
  }

  #drawSky(on: Sheet, { origin, scale }: Window, { level, art }: Subject): void {
    const inSight = (axis: 0 | 1, pixels: number): Pair => {
      const start = Math.max(origin[axis], 0);
      return [start, Math.min(origin[axis] + pixels, Math.round(on.size[axis] * scale)) - start];
    };
    const [left, width] = inSight(0, this.#context.canvas.width);
    const [top, height] = inSight(1, this.#context.canvas.height);
    const [scenery, whole] = [art.level(level), levelFrame(level)];
    Object.assign(this.#sky.canvas, { width: Math.max(width, 1), height: Math.max(height, 1) });
    this.#skyAt = [left - origin[0], top - origin[1]];
    if (!scenery || !whole || width < 1 || height < 1) return;
    // Backdrops are made for the camera's height, so a view that is taller gets them enlarged.
    const skyScale = Math.max(scale, height / on.camera[3]);
    const size: Pair = [width / skyScale, height / skyScale];
    const camera: Pair = [left / skyScale, (top + height) / scale - size[1]];
    // Fog in front would only hide what is being painted.
    const backdrops = scenery.backdrops.filter((backdrop) => !backdrop.in_front);
    render(
      this.#sky,
      art,
      { ...whole, camera, size, shapes: [] },
      { ...scenery, backdrops, layers: [] },
    );
  }
}
