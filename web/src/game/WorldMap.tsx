import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { Icon } from "./Icon";
import { tap } from "./keys";
import { useKit } from "./look";
import type { MapRoom, WorldMap as Rooms } from "./messages";
import type { Pair, Send } from "./wire";
import { Sign } from "./Words";

type Box = MapRoom["area"];

/** The most and the fewest rooms of the view's size that lie across the map. */
const [MOST_ACROSS, FEWEST_ACROSS] = [14, 3.5];
/** In the page's pixels. */
const [NARROWEST_ROOM, MARGIN] = [44, 14];
const WAYS = [
  { key: "left", label: "Left" },
  { key: "right", label: "Right" },
  { key: "up", label: "Up" },
  { key: "down", label: "Down" },
];

/** The rooms that have been visited: all of them if they fit, or else those around its centre. */
export function WorldMap({ map, send }: { map: Rooms; send: Send }): ReactNode {
  const { say } = useKit();
  const sheet = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Pair>([0, 0]);
  useLayoutEffect(() => {
    const element = sheet.current!;
    const observer = new ResizeObserver(() => setSize([element.clientWidth, element.clientHeight]));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  const { scale, origin, fits } = viewOf(map, size);
  const place = (at: number, way: 0 | 1): number => Math.round((at - origin[way]) * scale);
  const edges = ([x, y, width, height]: Box): Box => {
    return [place(x, 0), place(y, 1), place(x + width, 0), place(y + height, 1)];
  };
  const path = (boxes: Box[]): string =>
    boxes
      .map((box) => edges(box))
      .map(([a, b, c, d]) => `M${a} ${b}H${c}V${d}H${a}z`)
      .join("");
  // Neighbours share a wall, which is drawn in the colour of the players' own room.
  const rooms = map.rooms.toSorted((one, other) => Number(one.is_own) - Number(other.is_own));
  return (
    <div className="game-map" ref={sheet}>
      <svg role="img" aria-label={say("Map")}>
        {rooms.map((room, at) => (
          <g key={at} className={room.is_own ? "own" : undefined}>
            <path className="air" d={path([room.area])} />
            <path className="ground" d={path(room.ground)} />
            <path className="walls" d={path([room.area])} />
            <path className="doors" d={path(room.doors)} />
          </g>
        ))}
      </svg>
      {map.marks.map(({ at: [x, y], sign }, at) => (
        <i key={at} style={{ left: place(x, 0), top: place(y, 1) }}>
          <Sign sign={sign} />
        </i>
      ))}
      {WAYS.filter((_, at) => !fits[at >> 1]).map(({ key, label }) => (
        <button
          key={key}
          tabIndex={-1}
          data-way={key}
          aria-label={say(label)}
          onClick={() => tap(key, send)}
        >
          <Icon of="arrow" />
        </button>
      ))}
    </div>
  );
}

interface MapView {
  /** The page's pixels for one of a level's. */
  scale: number;
  /** What lies at the top left. */
  origin: Pair;
  /** Whether all of it shows, across and down. */
  fits: boolean[];
}

function viewOf({ bounds: [x, y, width, height], centre, view }: Rooms, size: Pair): MapView {
  const fitting: Pair = [(size[0] - 2 * MARGIN) / width, (size[1] - 2 * MARGIN) / height];
  const least = Math.max(size[0] / MOST_ACROSS, NARROWEST_ROOM) / view[0];
  const scale = Math.max(Math.min(...fitting, size[0] / FEWEST_ACROSS / view[0]), least);
  const fits = fitting.map((most) => scale <= most);
  const middle: Pair = [fits[0] ? x + width / 2 : centre[0], fits[1] ? y + height / 2 : centre[1]];
  return {
    scale,
    fits,
    origin: [middle[0] - size[0] / 2 / scale, middle[1] - size[1] / 2 / scale],
  };
}
