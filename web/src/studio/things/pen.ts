// Lines and labels over a level, which keep their size on the page and show against any art.

import type { Pair } from "../../game/wire";
import type { Ghost } from "../calls";
import { stroke } from "../play/pen";
import { project } from "../project";
import { themeColour } from "../ui/colours";
import { type Area, minus, plus } from "./geometry";

/** The names of the theme's variables. */
export type Ink = "accent" | "text" | "warning" | "good" | "bad";

export interface Line {
  ink: Ink;
  width?: number;
  isDashed?: boolean;
}

const LONGEST_LABEL = 28;

/** Places are in the level's pixels, and widths in the page's. */
export class Pen {
  readonly zoom: number;
  #context: CanvasRenderingContext2D;

  constructor(context: CanvasRenderingContext2D, zoom: number) {
    this.#context = context;
    this.zoom = zoom;
  }

  faintly(opacity: number, draw: () => void): void {
    this.#context.save();
    this.#context.globalAlpha *= opacity;
    draw();
    this.#context.restore();
  }

  box(area: Area, line: Line): void {
    this.#stroke(line, () => this.#context.rect(...area));
  }

  wash(area: Area, ink: Ink): void {
    this.#context.fillStyle = themeColour(ink);
    this.faintly(0.16, () => this.#context.fillRect(...area));
  }

  circle([x, y]: Pair, radius: number, line: Line): void {
    this.#stroke(line, () => this.#context.arc(x, y, Math.abs(radius), 0, 2 * Math.PI));
  }

  lines(points: Pair[], line: Line): void {
    this.#stroke(line, () => points.forEach((point) => this.#context.lineTo(...point)));
  }

  /** It bows upwards, so that those of a pair of doors don't hide the floor between them. */
  arrow(from: Pair, to: Pair, line: Line): void {
    const [right, down] = minus(to, from);
    const bow = Math.min(Math.hypot(right, down) / 5, 60 / this.zoom) * (right < 0 ? 0.5 : 1);
    const angleOfChord = Math.atan2(down, Math.abs(right));
    const aside: Pair = [Math.sin(angleOfChord) * Math.sign(right || 1), -Math.cos(angleOfChord)];
    const bend = plus(plus(from, [right, down], 0.5), aside, bow);
    const angle = Math.atan2(to[1] - bend[1], to[0] - bend[0]);
    const barb = (turn: number): Pair =>
      plus(to, [Math.cos(angle + turn), Math.sin(angle + turn)], -11 / this.zoom);
    this.#stroke(line, () => {
      this.#context.moveTo(...from);
      this.#context.quadraticCurveTo(...bend, ...to);
    });
    this.lines([barb(0.5), to, barb(-0.5)], { ...line, isDashed: false });
  }

  /** `size` is from its middle to its edge. */
  knob([x, y]: Pair, size: number, ink: Ink, isSquare = false): void {
    const [context, reach] = [this.#context, size / this.zoom];
    context.beginPath();
    if (isSquare) context.rect(x - reach, y - reach, 2 * reach, 2 * reach);
    else context.arc(x, y, reach, 0, 2 * Math.PI);
    context.fillStyle = themeColour(ink);
    context.strokeStyle = themeColour("ground");
    context.lineWidth = 1.5 / this.zoom;
    context.setLineDash([]);
    context.fill();
    context.stroke();
  }

  /** `at` is the middle of its left end, before it is moved `by` some of the page's pixels. */
  label(whole: string, at: Pair, by: Pair, ink: Ink): void {
    const context = this.#context;
    const letters = Array.from(whole);
    const text =
      letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL).join("")}…` : whole;
    context.save();
    context.translate(...at);
    context.scale(1 / this.zoom, 1 / this.zoom);
    context.font = "600 11px system-ui, sans-serif";
    context.textBaseline = "middle";
    context.textAlign = "left";
    context.beginPath();
    context.roundRect(by[0], by[1] - 8, context.measureText(text).width + 8, 16, 4);
    context.fillStyle = themeColour("ground");
    this.faintly(0.85, () => context.fill());
    context.fillStyle = themeColour(ink);
    context.fillText(text, by[0] + 4, by[1] + 0.5);
    context.restore();
  }

  picture({ picture }: Ghost): void {
    const art = project.game.get()?.art;
    const cel = picture && art?.animation(picture.sprite, picture.animation)?.frames[0];
    const sheet = cel && art?.picture(cel);
    if (!cel || !sheet) return;
    const [context, [left, top, width, height]] = [this.#context, picture.area];
    context.save();
    context.imageSmoothingEnabled = false;
    context.translate(left + width / 2, top);
    context.scale(picture.isMirrored ? -1 : 1, 1);
    context.drawImage(sheet, cel.x, cel.y, cel.width, cel.height, -width / 2, 0, width, height);
    context.restore();
  }

  #stroke({ ink, width = 1.5, isDashed }: Line, trace: () => void): void {
    const context = this.#context;
    context.beginPath();
    trace();
    const dashes = isDashed ? [4, 5] : [];
    stroke(context, this.zoom, { ink, width, dashes, opacity: context.globalAlpha });
  }
}
