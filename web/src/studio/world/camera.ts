// Which part of the world's map is on the screen.

import type { Pair } from "../../game/wire";
import type { Room } from "../calls";

export type Area = Room["area"];

export interface Camera {
  /** The point of the map that is in the middle of the screen. */
  middle: Pair;
  /** The screen's pixels for each of the map's. */
  zoom: number;
}

/** On the screen, around all the rooms. It leaves space to drag one to any side of another. */
const MARGIN = 64;
const [LEAST_ZOOM, FITTED_ZOOM, MOST_ZOOM] = [1e-5, 0.6, 2];

export function showingAll(rooms: Room[], screen: Pair): Camera {
  const ends = [0, 1].map((axis) => [
    rooms.reduce((least, { area }) => Math.min(least, area[axis]!), Infinity),
    rooms.reduce((most, { area }) => Math.max(most, area[axis]! + area[axis + 2]!), -Infinity),
  ]) as [Pair, Pair];
  const fits = ends.map(([low, high], axis) => (screen[axis]! - 2 * MARGIN) / (high - low));
  return {
    middle: ends.map(([low, high]) => (low + high) / 2) as Pair,
    zoom: Math.max(Math.min(...fits, FITTED_ZOOM), LEAST_ZOOM),
  };
}

export function onScreen({ middle, zoom }: Camera, screen: Pair, [x, y]: Pair): Pair {
  return [(x - middle[0]) * zoom + screen[0] / 2, (y - middle[1]) * zoom + screen[1] / 2];
}

/** After the map has been pulled along by some of the screen's pixels. */
export function panned({ middle, zoom }: Camera, [across, down]: Pair): Camera {
  return { middle: [middle[0] - across / zoom, middle[1] - down / zoom], zoom };
}

/** What is at `fixed`, in the screen's pixels from its middle, stays there. */
export function zoomed(camera: Camera, times: number, fixed: Pair = [0, 0]): Camera {
  const zoom = Math.min(Math.max(camera.zoom * times, LEAST_ZOOM), MOST_ZOOM);
  return panned({ ...panned(camera, [-fixed[0], -fixed[1]]), zoom }, fixed);
}

/** The same camera if the middle of a room is well in sight, and else one that is on that room. */
export function revealing(camera: Camera, screen: Pair, [x, y, width, height]: Area): Camera {
  const middle: Pair = [x + width / 2, y + height / 2];
  const isInSight = [width, height].every((length, axis) => {
    const distance = Math.abs(middle[axis]! - camera.middle[axis]!) - length / 2;
    return distance * camera.zoom < screen[axis]! / 2 - MARGIN / 2;
  });
  return isInSight ? camera : { ...camera, middle };
}

/**
 * Rooms have no places of their own, so an edit can shift the whole map. This follows the room
 * nearest to the middle of the screen, other than the one that was `edited`.
 */
export function following(
  camera: Camera,
  before: Map<string, Area>,
  after: Map<string, Area>,
  edited: string | undefined,
): Camera {
  let [least, middle] = [Infinity, camera.middle];
  for (const [id, [x, y, width, height]] of before) {
    const distance = Math.hypot(
      x + width / 2 - camera.middle[0],
      y + height / 2 - camera.middle[1],
    );
    const now = after.get(id);
    if (!now || (id === edited && before.size > 1) || distance >= least) continue;
    [least, middle] = [distance, [camera.middle[0] + now[0] - x, camera.middle[1] + now[1] - y]];
  }
  return { ...camera, middle };
}

/** The place of the nearest room that lies some way from one, if any does. */
export function roomToward(rooms: Room[], from: number, way: Pair): number | undefined {
  const own = rooms[from]!.area;
  const [axis, sign] = way[0] === 0 ? [1, way[1]] : [0, way[0]];
  const gap = (area: Area, along: number): number =>
    Math.max(own[along]!, area[along]!) -
    Math.min(own[along]! + own[along + 2]!, area[along]! + area[along + 2]!);
  let [least, found]: [number, number | undefined] = [Infinity, undefined];
  rooms.forEach(({ area }, place) => {
    const isThatWay = gap(area, axis) >= 0 && (area[axis]! - own[axis]!) * sign > 0;
    const aside = gap(area, 1 - axis);
    const cost = gap(area, axis) + (aside < 0 ? aside / 1e6 : 3 * aside + 1);
    if (isThatWay && cost < least) [least, found] = [cost, place];
  });
  return found;
}
