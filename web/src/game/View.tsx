import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import { useStore } from "../store";
import type { Display } from "./display";
import { useKit } from "./look";
import type { Pair } from "./wire";

/** Whole, even pixels are worth a view that is up to this much smaller. */
const MOST_SHRINKING = 0.86;

/** The canvas's size in the device's pixels. */
function fit(view: Pair, room: Pair): Pair {
  const largest = Math.min(room[0] / view[0], room[1] / view[1]);
  const scale = Math.floor(largest) / largest >= MOST_SHRINKING ? Math.floor(largest) : largest;
  return [Math.max(Math.round(view[0] * scale), 1), Math.max(Math.round(view[1] * scale), 1)];
}

interface Props {
  display: Display;
  /** Called before each refresh of the screen. */
  onFrame: (now: number) => void;
  /** Told its size in the page's pixels. */
  onResize: (size: Pair) => void;
  children: ReactNode;
}

/** The canvas, as large as there is room for, with `children` laid over it. */
export function View({ display, onFrame, onResize, children }: Props): ReactNode {
  const { say, isStill } = useKit();
  const room = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [roomSize, setRoomSize] = useState<Pair>([1, 1]);
  const [width, height] = fit(useStore(display.viewSize), roomSize);
  const hasArt = useStore(display.hasArt);

  useEffect(() => {
    const observer = new ResizeObserver(() => {
      const box = room.current?.getBoundingClientRect();
      if (box) setRoomSize([box.width * devicePixelRatio, box.height * devicePixelRatio]);
    });
    observer.observe(room.current!);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    Object.assign(canvas.current!, { width, height });
    const context = canvas.current!.getContext("2d", { alpha: false })!;
    display.invalidate();
    display.present(context);
    if (isStill) return display.frame.subscribe(() => display.present(context));
    let request = requestAnimationFrame(function draw(now) {
      request = requestAnimationFrame(draw);
      onFrame(now);
      display.present(context);
    });
    return () => cancelAnimationFrame(request);
  }, [display, isStill, onFrame, width, height]);

  const size = { width: width / devicePixelRatio, height: height / devicePixelRatio };
  useLayoutEffect(() => onResize([size.width, size.height]), [onResize, size.width, size.height]);
  return (
    <div className="game-room" ref={room}>
      <div className="game-view" style={size}>
        <canvas ref={canvas} aria-label={say("The game")} aria-busy={!hasArt} />
        {children}
      </div>
    </div>
  );
}
