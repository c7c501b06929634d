import { type RefObject, useLayoutEffect, useState } from "react";
import type { Pair } from "../../game/wire";

/** An element's width and height, as they change. */
export function useSize(element: RefObject<HTMLElement | null>): Pair {
  const [size, setSize] = useState<Pair>([0, 0]);
  useLayoutEffect(() => {
    const measured = element.current!;
    const measure = (): void => setSize([measured.clientWidth, measured.clientHeight]);
    const observer = new ResizeObserver(measure);
    measure();
    observer.observe(measured);
    return () => observer.disconnect();
  }, [element]);
  return size;
}
