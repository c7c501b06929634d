import { type ReactNode, useLayoutEffect, useRef } from "react";
import { Toolbar } from "react-aria-components";
import type { Pair } from "../../game/wire";
import { useStore } from "../../store";
import type { ThingView } from "../calls";
import { type Viewport, viewport } from "../level/overlays";
import { IconButton } from "../ui/Button";
import { activeHandle } from "./chosen";
import type { ThingCommand } from "./commands";
import { describe } from "./doors";
import { type Area, grown, holds } from "./geometry";
import { handlesOf } from "./handles";
import { LOOP_ADVICE, isLoop } from "./loops";

/** In the page's pixels: from the thing, and from the canvas's edges. */
const GAP = 18;
const MARGIN = 6;

/** It floats by the selected thing. */
export function ThingBar(props: { thing: ThingView; commands: ThingCommand[] }): ReactNode {
  const { thing, commands } = props;
  const [place, handle] = [useStore(viewport), useStore(activeHandle)];
  const bar = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const { style, offsetWidth, offsetHeight } = bar.current!;
    const corner = cornerFor(thing, place, [offsetWidth, offsetHeight]);
    style.visibility = corner ? "" : "hidden";
    if (corner) style.translate = corner.map((it) => `${Math.round(it)}px`).join(" ");
  });
  const note = noteOn(thing);
  return (
    <div ref={bar} className="thing-bar">
      <Toolbar aria-label="Selected thing">
        <b className="cut-short" aria-live="polite">
          {thing.name}
          {handle && <span className="muted"> · {handle}</span>}
        </b>
        {commands.map(
          ({ label, icon, keys, about, press, isDisabled }) =>
            !isDisabled && (
              <IconButton key={label} {...{ label, icon, keys, about }} onPress={press} />
            ),
        )}
      </Toolbar>
      {note && <p className="muted">{note}</p>}
    </div>
  );
}

function noteOn(thing: ThingView): string | undefined {
  const { id, levels, doors } = thing;
  if (id.in === "map") return "It is part of the map, so move it in Tiled or LDtk.";
  if (levels > 1) return `It is in ${levels} levels, and a change to it shows in all.`;
  if (isLoop(thing)) return LOOP_ADVICE;
  const far = doors.filter((it) => !it.isTeleport);
  return far.length > 0 ? `It leads to ${far.map(describe).join(" or ")}.` : undefined;
}

/** Above the thing or below it, whichever hides no handle. `undefined` if it is out of view. */
function cornerFor(thing: ThingView, place: Viewport, [width, height]: Pair): Pair | undefined {
  const { corner, zoom, size } = place;
  const onPage = ([x, y]: Pair): Pair => [(x - corner[0]) * zoom, (y - corner[1]) * zoom];
  const [left, top] = onPage([thing.area[0], thing.area[1]]);
  const [right, bottom] = [left + thing.area[2] * zoom, top + thing.area[3] * zoom];
  if (right < 0 || bottom < 0 || left > size[0] || top > size[1]) return undefined;
  const kept = (at: number, length: number, room: number): number =>
    Math.max(Math.min(at, room - length - MARGIN), MARGIN);
  const handles = handlesOf(thing, zoom).map((it) => onPage(it.at));
  const middle = (left + right - width) / 2;
  const places: Pair[] = [
    [middle, top - GAP - height],
    [middle, bottom + GAP],
    [left - GAP - width, top - GAP - height],
    [right + GAP, bottom + GAP],
  ];
  const areas = places.map(([x, y]): Area => [
    kept(x, width, size[0]),
    kept(y, height, size[1]),
    width,
    height,
  ]);
  const hidden = (area: Area): number => handles.filter((it) => holds(grown(area, 10), it)).length;
  const [x, y] = areas.toSorted((one, other) => hidden(one) - hidden(other))[0]!;
  return [x, y];
}
