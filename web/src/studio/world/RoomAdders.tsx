import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { shieldSecondClick } from "../palette/secondClick";
import type { Area } from "./camera";
import { SIDES, addRoom } from "./levelEdits";

/** From a room's side to the middle of its button, in the screen's pixels. */
const DISTANCE = 14;

interface Props {
  /** On the screen: the room, and all that are in sight. */
  box: Area;
  others: Area[];
}

/** A button beside each free side of a room. The toolbar and the keys do the same. */
export function RoomAdders({ box, others }: Props): ReactNode {
  return SIDES.map(({ side, words, way }) => {
    const [left, top] = way.map((sign, axis) => {
      const half = box[axis + 2]! / 2;
      return box[axis]! + half + sign * (half + DISTANCE);
    }) as [number, number];
    const isUnder = ([x, y, width, height]: Area): boolean =>
      left > x - 4 && left < x + width + 4 && top > y - 4 && top < y + height + 4;
    if (others.some(isUnder)) return null;
    return (
      <button
        key={side}
        type="button"
        className="room-adder"
        tabIndex={-1}
        title={`Add a room ${words.toLowerCase()}`}
        style={{ left, top }}
        onMouseDown={(event) => event.preventDefault()}
        onClick={(event) => [shieldSecondClick(event), addRoom(side)]}
      >
        <Plus aria-hidden />
      </button>
    );
  });
}
