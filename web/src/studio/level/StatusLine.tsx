import { Maximize, Minus, Plus } from "lucide-react";
import { type ReactNode, useSyncExternalStore } from "react";
import { useSelected } from "../../store";
import { CommandButton } from "../ui/Button";
import type { Cell } from "./cells";
import { cursor, drag, usesKeyboard } from "./drags";
import { hoveredEdges } from "./edges";
import { ownArea } from "./marquee";
import { overlays, pointer, viewport } from "./overlays";
import { showWhole, zoomStep } from "./panning";
import { selection } from "../selection";
import { type Sheet, sheet } from "./sheet";

function subscribe(listener: () => void): () => void {
  const stores = [sheet, pointer, cursor, usesKeyboard, drag, selection, overlays];
  const stops = stores.map((store) => store.subscribe(listener));
  return () => stops.forEach((stop) => stop());
}

/** Columns and rows are counted from 1, as a text editor counts them. */
function describe(on: Sheet, cell: Cell): string {
  const place = `Column ${cell[0] + 1}, row ${cell[1] + 1}`;
  const stamp = on.stampOf(on.inkAt(cell));
  return on.whyLocked ? place : `${place}: ${stamp ? `${stamp.name} (${stamp.symbol})` : "empty"}`;
}

function whereText(): string {
  const [on, at] = [sheet.get(), pointer.get()?.at];
  const cell = usesKeyboard.get() ? cursor.get() : at && on?.cellAt(at);
  return on && cell && on.has(cell) ? describe(on, cell) : "";
}

function hintText(): string {
  const [held, area] = [drag.get(), ownArea()];
  if (held) {
    const ending = held.isHanging && usesKeyboard.get() ? "Enter ends it. " : "";
    return ending + (held.hint?.() ?? "");
  }
  if (hoveredEdges().some(Boolean)) return "Drag to resize the level.";
  return area ? `${area.columns} × ${area.rows} selected` : "";
}

export function StatusLine(): ReactNode {
  const size = useSelected(sheet, (on) => (on ? `${on.area.columns} × ${on.area.rows}` : ""));
  return (
    <div className="bar level-status">
      <Whereabouts />
      <span className="level-size muted" title="Columns × rows">
        {size}
      </span>
      <hr className="divider" />
      <CommandButton
        icon={Minus}
        label="Zoom out"
        group="Looking"
        keys={["Alt+-"]}
        run={() => zoomStep(-1)}
      />
      <Zoom />
      <CommandButton
        icon={Plus}
        label="Zoom in"
        group="Looking"
        keys={["Alt+="]}
        run={() => zoomStep(1)}
      />
      <CommandButton
        icon={Maximize}
        label="Zoom to fit"
        group="Looking"
        keys={["Alt+0"]}
        run={showWhole}
      />
    </div>
  );
}

/** It speaks only for the keyboard, since a pointer would make it chatter. */
function Whereabouts(): ReactNode {
  const [where, hint] = [
    useSyncExternalStore(subscribe, whereText),
    useSyncExternalStore(subscribe, hintText),
  ];
  const speaks = useSelected(pointer, (at) => !at || usesKeyboard.get());
  return (
    <p className="spacer cut-short" aria-live={speaks ? "polite" : "off"} aria-atomic>
      {where} <span className="muted">{hint}</span>
    </p>
  );
}

function Zoom(): ReactNode {
  const percent = useSelected(viewport, ({ zoom }) =>
    Number((zoom * 100).toPrecision(zoom < 0.1 ? 2 : 3)),
  );
  return <span className="level-zoom muted">{percent < 10 ? percent : Math.round(percent)}%</span>;
}
