import { type ReactNode, useId } from "react";
import type { Pair } from "../../game/wire";
import type { Arrow, Seam } from "../calls";
import { SIDES } from "./levelEdits";

interface Props {
  seams: Seam[];
  arrows: Arrow[];
  current: number;
  /** From a point of the map to one of the screen. */
  place: (point: Pair) => Pair;
}

/** The lines along which rooms are joined, and an arrow for each door. */
export function Joins({ seams, arrows, current, place }: Props): ReactNode {
  const head = useId();
  const line = (ends: Pair[]): string => `M${ends.map(place).join("L")}`;
  const blocked = seams.filter((seam) => seam.isBlocked);
  return (
    <svg className="joins" aria-hidden>
      <marker
        id={head}
        viewBox="0 0 8 8"
        refX="6"
        refY="4"
        markerWidth="5"
        markerHeight="5"
        orient="auto"
      >
        <path d="M0 0 8 4 0 8z" />
      </marker>
      <path className="seam" d={seams.map((it) => (it.isBlocked ? "" : line(it.ends))).join("")} />
      <path className="seam blocked" d={blocked.map((it) => line(it.ends)).join("")} />
      <path
        className="one-way"
        d={seams.map((it) => (it.isOneWay ? chevron(it, place) : "")).join("")}
      />
      {arrows.map(({ from, to, ends }, number) => {
        const [start, end] = [place(ends[0]), place(ends[1])];
        // Bent to its right, so that the way there and the way back lie apart.
        const bend = [
          (start[0] + end[0]) / 2 - (end[1] - start[1]) / 6,
          (start[1] + end[1]) / 2 + (end[0] - start[0]) / 6,
        ];
        const d = `M${start}Q${bend} ${end}`;
        return (
          <g
            key={number}
            className="door"
            data-near={from === current || to === current || undefined}
          >
            <path d={d} />
            <path d={d} markerEnd={`url(#${head})`} />
          </g>
        );
      })}
    </svg>
  );
}

/** Points the way that an exit with no way back leads. */
function chevron({ ends, side }: Seam, place: Props["place"]): string {
  const [x, y] = place([(ends[0][0] + ends[1][0]) / 2, (ends[0][1] + ends[1][1]) / 2]);
  const [across, down] = SIDES.find((it) => it.side === side)!.way.map((it) => it * 7) as Pair;
  return `M${x + across} ${y + down}L${x - across + down} ${y - down + across}l${-2 * down} ${-2 * across}z`;
}
