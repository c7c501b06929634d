/** A start and a length, in the canvas's pixels. */
export type Stretch = [start: number, length: number];

/** One direction of the view, from the level's pixels to the canvas's. */
export class Axis {
  readonly scale: number;
  readonly camera: number;
  readonly pixels: number;
  /** How much of `camera` is a shake. */
  #sway: number;

  constructor(pixels: number, viewLength: number, camera: number, sway: number) {
    this.#sway = sway;
    this.scale = pixels / viewLength;
    this.camera = camera;
    this.pixels = pixels;
  }

  round(length: number): number {
    // The extra keeps exact halves from falling either way with the noise of the division.
    return Math.floor(length * this.scale + 0.500_001);
  }

  /** Stretches that meet in the level meet on the canvas, so no seam shows between tiles. */
  stretch(start: number, length: number, parallax = 1): Stretch {
    const edge = this.round(start);
    return [edge - this.round(this.camera * parallax), this.round(start + length) - edge];
  }

  /** Where a stretch shows: once, not at all, or repeated all the way across. */
  repeat([start, length]: Stretch, repeats: boolean): Stretch[] {
    if (!repeats) return start < this.pixels && start + length > 0 ? [[start, length]] : [];
    const step = Math.max(length, 1);
    const shown: Stretch[] = [];
    for (let at = (start % step) - step; at < this.pixels; at += step) shown.push([at, length]);
    return shown;
  }

  /** The cells in view that have a pixel of their own. The outermost fill what a shake uncovers. */
  cells(side: number, count: number, parallax: number): [cell: number, Stretch][] {
    const first = Math.floor((this.camera * parallax - 1 / this.scale) / side);
    const cells: [number, Stretch][] = [];
    const steady = (this.camera - this.#sway) * parallax;
    const goesBefore = this.#sway < 0 && steady >= 0;
    const goesAfter = this.#sway > 0 && steady + this.pixels / this.scale < count * side + 0.5;
    const end = goesAfter ? Infinity : count;
    for (let cell = goesBefore ? first : Math.max(first, 0); cell < end; cell++) {
      const stretch = this.stretch(cell * side, side, parallax);
      if (stretch[0] >= this.pixels) break;
      if (stretch[1] > 0) cells.push([Math.min(Math.max(cell, 0), count - 1), stretch]);
    }
    return cells;
  }
}
