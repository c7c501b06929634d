import { type ReactNode, memo, useEffect, useRef } from "react";
import { useStore } from "../../store";
import { drawLevel } from "../level/picture";
import { project } from "../project";

/** How long may be spent on thumbnails before the page answers the author again. */
const SLICE_MS = 8;

const waiting = new Set<() => void>();
let isBusy = false;

function drawSome(): void {
  const end = performance.now() + SLICE_MS;
  for (const draw of waiting) {
    waiting.delete(draw);
    draw();
    if (performance.now() > end) break;
  }
  isBusy = waiting.size > 0;
  if (isBusy) setTimeout(drawSome);
}

/** Returns what takes it out of the queue. */
function whenFree(draw: () => void): () => void {
  waiting.add(draw);
  if (!isBusy) setTimeout(drawSome);
  isBusy = true;
  return () => waiting.delete(draw);
}

interface Props {
  level: number;
  /** The part that it shows, from the level's bottom left corner, in the level's pixels. */
  width: number;
  height: number;
  /** The canvas's pixels for each of the level's. */
  scale: number;
}

/** A picture of a level. It keeps the last one until there is time to draw another. */
export const Thumbnail = memo(function Thumbnail({
  level,
  width,
  height,
  scale,
}: Props): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const game = useStore(project.game);
  useEffect(() => {
    const [shown, summary] = [canvas.current!, game?.levels[level]];
    if (!summary) return undefined;
    return whenFree(() => {
      shown.width = Math.max(Math.round(width * scale), 1);
      shown.height = Math.max(Math.round(height * scale), 1);
      const top = summary.rows * summary.cellSize - height;
      drawLevel(shown.getContext("2d")!, level, [0, top], [width, height]);
    });
  }, [game, level, width, height, scale]);
  return <canvas ref={canvas} className="thumbnail" width={1} height={1} aria-hidden />;
});
