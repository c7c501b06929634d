import { type RefObject, useEffect, useMemo, useState } from "react";
import type { Pair } from "../../game/wire";
import type { LevelSummary, Room } from "../calls";
import { type Camera, following, panned, revealing, showingAll, zoomed } from "./camera";
import { useSize } from "./useSize";

export interface MapView {
  camera: Camera;
  screen: Pair;
  change: (how: (camera: Camera) => Camera) => void;
  /** It then keeps every room in sight, until it is next changed. */
  showAll: () => void;
}

export function useCamera(
  element: RefObject<HTMLElement | null>,
  levels: LevelSummary[],
  rooms: Room[],
  current: number,
): MapView {
  const screen = useSize(element);
  const [chosen, setChosen] = useState<Camera | null>(null);
  const all = useMemo(() => showingAll(rooms, screen), [rooms, screen]);
  const areas = useMemo(
    () => new Map(levels.map(({ id }, place) => [id, rooms[place]!.area])),
    [levels, rooms],
  );
  const id = levels[current]?.id;
  const [seen, setSeen] = useState({ areas, id });
  if (seen.areas !== areas || seen.id !== id) {
    setSeen({ areas, id });
    const followed = chosen && following(chosen, seen.areas, areas, id);
    if (followed && rooms[current]) setChosen(revealing(followed, screen, rooms[current].area));
  }
  // React's own listener is passive, and so couldn't keep a pinch from zooming the page.
  useEffect(() => {
    const map = element.current!;
    const turn = (event: WheelEvent): void => {
      event.preventDefault();
      const { left, top, width, height } = map.getBoundingClientRect();
      const at: Pair = [event.clientX - left - width / 2, event.clientY - top - height / 2];
      const turned = event.deltaY * (event.deltaMode === 0 ? 1 : 32) * (event.ctrlKey ? 4 : 1);
      const times = 2 ** (-Math.max(Math.min(turned, 160), -160) / 320);
      // Only fingers on a trackpad go sideways.
      setChosen((camera) =>
        event.deltaX === 0 || event.ctrlKey
          ? zoomed(camera ?? all, times, at)
          : panned(camera ?? all, [-event.deltaX, -event.deltaY]),
      );
    };
    map.addEventListener("wheel", turn, { passive: false });
    return () => map.removeEventListener("wheel", turn);
  }, [element, all]);
  return {
    camera: chosen ?? all,
    screen,
    change: (how) => setChosen((camera) => how(camera ?? all)),
    showAll: () => setChosen(null),
  };
}
