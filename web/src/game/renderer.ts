// Draws a frame on a canvas. A test holds it to the pixels of `stage::Rasteriser`.

import { type Art, MILLION, celAt } from "./art";
import { Axis, type Stretch } from "./axis";
import { drawLabels } from "./labels";
import type { Backdrop, Cel, Layer, LayerArt, LevelScenery, Piece } from "./messages";
import { wantsLessMotion } from "./motion";
import { type Colour, type Frame, STYLE, type Shape, calmed, cssColour, cssHex } from "./wire";

type Cells = Extract<LayerArt, { Cells: unknown }>["Cells"];
/** With no colours in its sky, what is behind the level stays clear. */
type Scenery = Omit<LevelScenery, "sky"> & { sky: Colour[] };

interface Brush {
  flipX?: boolean;
  flipY?: boolean;
  flipDiagonal?: boolean;
  tint?: number;
}

const BLACK: Colour = [0, 0, 0, 255];
const NO_SCENERY = { sky: [BLACK, BLACK], backdrops: [], layers: [] };

/**
 * Returns whether the frame's art has come. Until it has, the view is black. Give `level` to draw
 * only some of the scenery.
 */
export function render(
  context: CanvasRenderingContext2D,
  art: Art,
  frame: Frame,
  level: Scenery | undefined = art.level(frame.level),
): boolean {
  if (level) new Pass(context, art, wantsLessMotion() ? calmed(frame) : frame, level).draw();
  context.globalAlpha = level ? frame.shade / 255 : 1;
  context.fillStyle = "black";
  if (context.globalAlpha > 0) context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  return level !== undefined;
}

/** The drawing of one frame. */
class Pass {
  #context: CanvasRenderingContext2D;
  #art: Art;
  #frame: Frame;
  #level: Scenery;
  #across: Axis;
  #down: Axis;

  constructor(context: CanvasRenderingContext2D, art: Art, frame: Frame, level: Scenery) {
    this.#context = context;
    this.#art = art;
    this.#frame = frame;
    this.#level = level;
    this.#across = new Axis(context.canvas.width, frame.size[0], frame.camera[0], frame.sway[0]);
    this.#down = new Axis(context.canvas.height, frame.size[1], frame.camera[1], frame.sway[1]);
  }

  draw(): void {
    const { sky, backdrops, layers } = this.#frame.hidesLevel ? NO_SCENERY : this.#level;
    this.#sky(sky);
    for (const backdrop of backdrops) if (!backdrop.in_front) this.#backdrop(backdrop);
    this.#layers(layers, false);
    for (const shape of this.#frame.shapes) this.#shape(shape);
    this.#layers(layers, true);
    this.#context.globalAlpha = 1;
    for (const backdrop of backdrops) if (backdrop.in_front) this.#backdrop(backdrop);
    for (const colour of [this.#frame.fade, this.#frame.flash]) this.#cover(colour);
    drawLabels(this.#context, this.#frame);
  }

  #cover(colour: number): void {
    if ((colour & 0xff) === 0) return;
    this.#context.fillStyle = cssHex(colour);
    this.#context.fillRect(0, 0, this.#across.pixels, this.#down.pixels);
  }

  #sky(sky: Colour[]): void {
    const context = this.#context;
    const gradient = context.createLinearGradient(0, 0, 0, this.#down.pixels);
    sky.forEach((colour, stop) => gradient.addColorStop(stop, cssColour(colour)));
    context.globalAlpha = 1;
    context.fillStyle = gradient;
    context.fillRect(0, 0, this.#across.pixels, this.#down.pixels);
  }

  #backdrop({ sprite, size, parallax, top, repeats, drift }: Backdrop): void {
    const [across, down] = [this.#across, this.#down];
    const lowestCamera = this.#level.rows * this.#level.cellSize - this.#frame.size[1];
    const sunk = down.round((Math.max(lowestCamera - down.camera, 0) * parallax[1]) / MILLION);
    const drifted = (drift * this.#frame.millis) / 1000;
    const left = across.round((drifted - across.camera * parallax[0]) / MILLION);
    const [width, height] = [across.round(size.width / MILLION), down.round(size.height / MILLION)];
    const y = sunk + (top === null ? down.pixels - height : down.round(top / MILLION));
    for (const x of across.repeat([left, width], repeats)) this.#scenery(sprite, x, [y, height]);
  }

  #layers(layers: Layer[], inFront: boolean): void {
    for (const [place, layer] of layers.entries()) {
      if (layer.in_front !== inFront) continue;
      this.#context.globalAlpha = (this.#frame.fadedLayers.get(place) ?? layer.opacity) / 255;
      if ("Cells" in layer.art) this.#cells(layer, layer.art.Cells);
      else for (const piece of layer.art.Pieces) this.#piece(layer, piece);
    }
  }

  #cells({ parallax }: Layer, { cells, sprites }: Cells): void {
    const { cellSize, columns, rows } = this.#level;
    const inView = this.#across.cells(cellSize, columns, parallax[0] / MILLION);
    for (const [row, y] of this.#down.cells(cellSize, rows, parallax[1] / MILLION)) {
      for (const [column, x] of inView) {
        const cell = cells[row * columns + column];
        if (cell) this.#scenery(sprites[cell - 1] ?? 0, x, y);
      }
    }
  }

  #piece({ parallax, repeats }: Layer, piece: Piece): void {
    const across = this.#across.stretch(piece.x, piece.width, parallax[0] / MILLION);
    for (const x of this.#across.repeat(across, repeats[0])) {
      const down = this.#down.stretch(piece.y, piece.height, parallax[1] / MILLION);
      const brush = { flipX: piece.flip_x, flipY: piece.flip_y, flipDiagonal: piece.flip_diagonal };
      for (const y of this.#down.repeat(down, repeats[1])) this.#scenery(piece.sprite, x, y, brush);
    }
  }

  #scenery(sprite: number, x: Stretch, y: Stretch, brush: Brush = {}): void {
    const animation = this.#art.animation(sprite);
    this.#paint(animation && celAt(animation, this.#frame.millis), x, y, brush);
  }

  #shape({ place, size, paint }: Shape): void {
    const [context, across, down] = [this.#context, this.#across, this.#down];
    if ("colour" in paint) {
      const [x, width] = across.stretch(across.camera + place[0], size[0]);
      const [y, height] = down.stretch(down.camera + place[1], size[1]);
      context.globalAlpha = 1;
      context.fillStyle = cssHex(paint.colour);
      context.fillRect(x, y, Math.max(width, 1), Math.max(height, 1));
      return;
    }
    // A sprite keeps one size wherever it is, and its feet stay on the ground.
    const [width, height] = [Math.max(across.round(size[0]), 1), Math.max(down.round(size[1]), 1)];
    const left = place[0] + (size[0] - width / across.scale) / 2;
    const has = (flag: number): boolean => (paint.flags & flag) !== 0;
    const x = has(STYLE.played) ? across.round(left) : across.stretch(across.camera + left, 0)[0];
    const y = down.stretch(down.camera + place[1] + size[1], 0)[0] - height;
    const cel =
      "sprite" in paint
        ? this.#art.animation(paint.sprite, paint.animation)?.frames[paint.frame]
        : "creature" in paint
          ? this.#art.creature(paint.creature, paint.pose)
          : this.#art.single(paint.graphic);
    context.globalAlpha = has(STYLE.faint) ? 0.5 : 1;
    const brush = {
      flipX: has(STYLE.mirrored),
      flipY: has(STYLE.upsideDown),
      flipDiagonal: has(STYLE.onEnd),
      tint: paint.tint,
    };
    this.#paint(cel, [x, width], [y, height], brush);
  }

  #paint(cel: Cel | undefined, [x, width]: Stretch, [y, height]: Stretch, brush: Brush): void {
    const picture =
      cel && (brush.tint ? this.#art.tinted(cel, brush.tint) : this.#art.picture(cel));
    if (!cel || !picture) return;
    const context = this.#context;
    const [left, top] = brush.tint ? [0, 0] : [cel.x, cel.y];
    // Enlarged art stays crisp, and shrunk art doesn't shimmer.
    context.imageSmoothingEnabled = width * height < cel.width * cel.height;
    if (!(brush.flipX || brush.flipY || brush.flipDiagonal)) {
      context.drawImage(picture, left, top, cel.width, cel.height, x, y, width, height);
      return;
    }
    const [wide, tall] = [brush.flipX ? -width : width, brush.flipY ? -height : height];
    const [cornerX, cornerY] = [x - Math.min(wide, 0), y - Math.min(tall, 0)];
    if (brush.flipDiagonal) context.setTransform(0, tall, wide, 0, cornerX, cornerY);
    else context.setTransform(wide, 0, 0, tall, cornerX, cornerY);
    context.drawImage(picture, left, top, cel.width, cel.height, 0, 0, 1, 1);
    context.resetTransform();
  }
}
