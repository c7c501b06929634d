import { BrickWall, Maximize, ZoomIn, ZoomOut } from "lucide-react";
import { type PointerEvent, type ReactNode, useEffect, useId, useRef, useState } from "react";
import type { Pair } from "../../game/wire";
import { useStore } from "../../store";
import type { Landing, LevelSummary, MoveRoom, WorldMap } from "../calls";
import { notify } from "../notices";
import { project } from "../project";
import { currentLevel, levelLabel, openLevel } from "../selection";
import { CommandButton } from "../ui/Button";
import { Badge } from "../verdict/Badge";
import { type Area, onScreen, panned, roomToward, zoomed } from "./camera";
import { drag } from "./drag";
import { Joins } from "./Joins";
import { SIDES, addRoom, editLevel } from "./levelEdits";
import { handleKey } from "./levelKeys";
import { RoomAdders } from "./RoomAdders";
import { Thumbnail } from "./Thumbnail";
import { useCamera } from "./useCamera";

/** All in the screen's pixels. */
const SNAPPING_REACH = 18;
const PAN_STEP = 80;
const [LEAST_PICTURED, LEAST_NAMED] = [28, 88];
const MOST_PICTURE_SIDE = 2048;

interface Props {
  levels: LevelSummary[];
  world: WorldMap;
}

/** The levels, lying as their exits join them. */
export function RoomMap({ levels, world }: Props): ReactNode {
  const map = useRef<HTMLDivElement>(null);
  const id = useId();
  const current = useStore(currentLevel);
  const { rooms } = world;
  const { camera, screen, change, showAll } = useCamera(map, levels, rooms, current);
  const [landing, setLanding] = useState<Landing | undefined>();
  useEffect(() => {
    // The arrow keys go on choosing among the views while one of their tabs has the focus.
    const timer = setTimeout(() => {
      if (!document.activeElement?.matches("[role=tab]")) map.current?.focus();
    });
    return () => clearTimeout(timer);
  }, []);

  const pan = (event: PointerEvent): void =>
    drag(event, { move: (by) => change(() => panned(camera, by)) });
  const lift = (event: PointerEvent, level: number): void => {
    if (event.button !== 0) return;
    event.stopPropagation();
    openLevel(level);
    let wish: MoveRoom;
    drag(event, {
      move([across, down], { shiftKey }) {
        const by: Pair = [across / camera.zoom, down / camera.zoom];
        // A slip of the hand mustn't join it to its neighbour.
        const reach = Math.min(SNAPPING_REACH, Math.hypot(across, down) / 2) / camera.zoom;
        wish = { level, by, reach, withJoined: shiftKey };
        setLanding(project.ask("roomLanding", wish));
      },
      end(isAbandoned) {
        setLanding(undefined);
        const edition = project.game.get()?.edition;
        const met = isAbandoned ? undefined : project.edit("moveRoom", wish);
        if (met?.length === 0 && project.game.get()?.edition === edition)
          notify("A level keeps its place on the map only where it touches another.");
      },
    });
  };
  const keys: Record<string, () => void> = {};
  for (const { side, key, way } of SIDES) {
    const times = (length: number): Pair => [way[0] * length, way[1] * length];
    const by = times(levels[current]?.cellSize ?? 0);
    keys[key] = () => openLevel(roomToward(rooms, current, way) ?? current);
    keys[`Mod+${key}`] = () => addRoom(side);
    keys[`Alt+Shift+${key}`] = () => change((it) => panned(it, times(-PAN_STEP)));
    keys[`Shift+${key}`] = () =>
      project.edit("moveRoom", { level: current, by, reach: 0, withJoined: false });
  }

  const moved = new Set(landing?.moved);
  const place = (point: Pair): Pair => onScreen(camera, screen, point);
  const boxOf = (level: number): Area => {
    const [x, y, width, height] = rooms[level]!.area;
    const [across, down] = landing && moved.has(level) ? landing.by : [0, 0];
    return [...place([x + across, y + down]), width * camera.zoom, height * camera.zoom];
  };
  const isInSight = ([left, top, width, height]: Area): boolean =>
    left < screen[0] && top < screen[1] && left + width > 0 && top + height > 0;
  const isStill = (it: { from: number; to: number }): boolean =>
    !moved.has(it.from) && !moved.has(it.to);
  const seams = [...world.seams.filter(isStill), ...(landing?.seams ?? [])];
  const own = seams.filter((seam) => seam.from === current || seam.to === current);
  const blocked = own.find((seam) => seam.isBlocked);
  const beyond = blocked && levels[blocked.from === current ? blocked.to : blocked.from];
  const chosen = rooms[current] && boxOf(current);
  return (
    <div className="room-map">
      <div
        ref={map}
        // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- a select can show no pictures
        role="listbox"
        aria-label="Map of the world"
        aria-activedescendant={`${id}${current}`}
        tabIndex={0}
        onKeyDown={(event) => handleKey(event, keys)}
        onPointerDown={pan}
        style={{
          backgroundPosition: place([0, 0])
            .map((it) => `${it % 24}px`)
            .join(" "),
        }}
      >
        {levels.map((level, at) => {
          const [box, [, , across, down]] = [boxOf(at), rooms[at]!.area];
          if (at !== current && !isInSight(box)) return null;
          const [left, top, width, height] = box;
          // In steps, so that zooming seldom has to draw it again.
          const sharp = 2 ** Math.ceil(Math.log2(camera.zoom * devicePixelRatio));
          const scale = Math.min(sharp, 1, MOST_PICTURE_SIDE / Math.max(across, down));
          return (
            // oxlint-disable-next-line jsx-a11y/interactive-supports-focus -- the list has the focus
            <div
              key={level.id}
              id={`${id}${at}`}
              className="room level-picture"
              // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- an option can show no picture
              role="option"
              aria-label={levelLabel(level)}
              title={levelLabel(level)}
              aria-selected={at === current}
              data-held={moved.has(at) ? (landing?.overlaps ? "refused" : "") : undefined}
              style={{ left, top, width, height }}
              onPointerDown={(event) => lift(event, at)}
              onDoubleClick={() => editLevel(at)}
            >
              {width + height >= 2 * LEAST_PICTURED && (
                <Thumbnail level={at} width={across} height={down} scale={scale} />
              )}
              {width >= LEAST_NAMED && <bdi className="cut-short">{levelLabel(level)}</bdi>}
              {width >= 2 * LEAST_PICTURED && height >= 20 && <Badge level={at} />}
            </div>
          );
        })}
      </div>
      <Joins seams={seams} arrows={world.arrows.filter(isStill)} current={current} place={place} />
      {chosen && !landing && chosen[2] >= LEAST_PICTURED && (
        <RoomAdders box={chosen} others={rooms.map((_, at) => boxOf(at))} />
      )}
      <output
        className="map-note"
        aria-label="Joins"
        data-tone={landing?.overlaps ? "bad" : beyond && "warning"}
      >
        {landing?.overlaps ? (
          "Rooms can't overlap."
        ) : beyond ? (
          <>
            <BrickWall aria-hidden />
            <span className="cut-short">A wall blocks the way to {levelLabel(beyond)}.</span>
          </>
        ) : (
          hint(landing, world)
        )}
      </output>
      <div className="map-zoom">
        <CommandButton
          icon={ZoomOut}
          label="Zoom the map out"
          group="World"
          keys={["Alt+-"]}
          run={() => change((it) => zoomed(it, 2 / 3))}
        />
        <CommandButton
          icon={ZoomIn}
          label="Zoom the map in"
          group="World"
          keys={["Alt+="]}
          run={() => change((it) => zoomed(it, 3 / 2))}
        />
        <CommandButton
          icon={Maximize}
          label="Show the whole map"
          group="World"
          keys={["Alt+0"]}
          run={showAll}
        />
      </div>
    </div>
  );
}

function hint(landing: Landing | undefined, { rooms, seams }: WorldMap): string {
  if (landing)
    return landing.seams.length > 0
      ? "Let go to join them."
      : "Bring it up to another level to join them.";
  if (seams.length > 0) return "";
  return rooms.length > 1
    ? "Drag one level against another, and players can walk between them."
    : "Press a + to add a room that players can walk into.";
}
