import { type CSSProperties, type ReactNode, useLayoutEffect, useRef } from "react";
import { celAt } from "./art";
import { useKit } from "./look";
import type { Cel } from "./messages";
import { wantsLessMotion } from "./motion";

/** A larger picture is no pixel art, and looks better smoothed. */
const LARGEST_PIXEL_ART = 128;

interface Props {
  sprite: number;
  className: string;
  style?: CSSProperties;
}

/** One of the game's images, outside the view. It plays if it is animated. */
export function Picture({ sprite, className, style }: Props): ReactNode {
  const { art, isStill } = useKit();
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const [animation, context] = [art?.animation(sprite), canvas.current?.getContext("2d")];
    if (!art || !animation || !context) return;
    const plays = animation.frames.length > 1 && !isStill && !wantsLessMotion();
    const start = performance.now();
    let shown: Cel | undefined;
    let request = 0;
    (function draw() {
      const cel = celAt(animation, performance.now() - start);
      const picture = cel && cel !== shown && art.picture(cel);
      if (picture) {
        const { x, y, width, height } = (shown = cel);
        Object.assign(context.canvas, { width, height });
        context.canvas.classList.toggle("smooth", height > LARGEST_PIXEL_ART);
        context.drawImage(picture, x, y, width, height, 0, 0, width, height);
      }
      if (plays) request = requestAnimationFrame(draw);
    })();
    return () => cancelAnimationFrame(request);
  }, [art, isStill, sprite]);
  return <canvas ref={canvas} className={`game-picture ${className}`} style={style} aria-hidden />;
}
