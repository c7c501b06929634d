import { type RefObject, useEffect, useRef } from "react";

/** For a list, which then scrolls to its selected item whenever `key` changes. */
export function useSelectedInView(key: unknown): RefObject<HTMLDivElement | null> {
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!key) return;
    // The list draws its items a moment after it is given them.
    const frame = requestAnimationFrame(() =>
      list.current?.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" }),
    );
    return () => cancelAnimationFrame(frame);
  }, [key]);
  return list;
}
