// Cells go to and from the system's clipboard as plain rows of text, as they are in a level's file.

import { notify } from "../notices";
import { project } from "../project";
import { view } from "../selection";
import { withoutPictures } from "../things/group";
import { type Area, areaBetween } from "./cells";
import { cancelDrag, cursor, drag, usesKeyboard } from "./drags";
import { type Block, blockFrom, blockOf, carry, eraseArea, selectedArea } from "./marquee";
import { pointer } from "./overlays";
import { Sheet, sheet } from "./sheet";

/** The text doesn't say whose legend it is in, nor which locations, so those are remembered here. */
let copied: { text: string; levelId: string; block: Block; artEdition: unknown } | undefined;

function take(cuts: boolean): string | undefined {
  const on = sheet.get();
  const atCursor = usesKeyboard.get() ? areaBetween(cursor.get(), cursor.get()) : undefined;
  const area: Area | undefined = selectedArea() ?? atCursor;
  if (!on || !area || on.whyLocked || drag.get()) return undefined;
  const rows = Array.from({ length: area.rows }, () => "");
  const block = blockOf(on, area);
  for (const [, row, length, ink] of block.runs) rows[row] += (ink ?? on.blank).repeat(length);
  copied = {
    text: rows.join("\n"),
    levelId: on.id,
    block,
    artEdition: project.game.get()?.artEdition,
  };
  if (cuts) eraseArea(area);
  return copied.text;
}

/** It floats at the pointer, or at the keyboard's cell, until it is put down. */
function float(pasted: string): void {
  const [on, text] = [sheet.get(), pasted.replaceAll("\r\n", "\n")];
  if (!on) return;
  if (on.whyLocked) return notify(on.whyLocked);
  const levels = project.game.get()?.levels ?? [];
  const source = text === copied?.text ? levels.findIndex((it) => it.id === copied?.levelId) : -1;
  const legend = (source !== on.level && Sheet.of(source)) || on;
  const unknown = new Set<string>();
  const inkOf = (symbol: string): string | null => {
    const stamp = legend.stampOf(symbol);
    if (!stamp) unknown.add(symbol);
    return stamp && !stamp.isBlank ? symbol : null;
  };
  const block = blockFrom(
    (project.ask("splitRows", text) ?? []).map((row) => row.map(inkOf)),
    legend,
  );
  if (text === copied?.text) {
    const { columns, rows, things } = copied.block;
    const isSameArt = copied.artEdition === project.game.get()?.artEdition;
    Object.assign(block, { columns, rows, things: isSameArt ? things : withoutPictures(things) });
  }
  if (unknown.size > 0) {
    const some = [...unknown].slice(0, 8).map((symbol) => JSON.stringify(symbol));
    notify(`This level's legend has no ${some.join(", ")}, so those cells are left out.`);
  } else if (block.columns === 0)
    notify("There is nothing to paste. Select some cells and copy them.");
  const isEmpty = block.things.length === 0 && block.runs.every((run) => run[3] === null);
  if (block.columns === 0 || (unknown.size > 0 && isEmpty)) return;
  cancelDrag();
  const at = pointer.get()?.at;
  drag.set({ ...carry(on, block, at ? on.cellAt(at) : cursor.get(), [0, 0]), isHanging: true });
}

/** For a menu, which gets no clipboard event. Where the browser refuses, the page's own copy serves. */
export function copy(cuts: boolean): void {
  const text = take(cuts);
  if (text !== undefined) navigator.clipboard?.writeText(text).catch(() => {});
}

export async function paste(): Promise<void> {
  float((await navigator.clipboard?.readText().catch(() => undefined)) ?? copied?.text ?? "");
}

/** Takes the page's cut, copy and paste, unless they are meant for some text. */
export function watchClipboard(canvas: HTMLCanvasElement, signal: AbortSignal): void {
  const isForText = (): boolean =>
    document.activeElement !== canvas &&
    (view.get() === "World" ||
      getSelection()?.isCollapsed === false ||
      !!document.activeElement?.closest(
        "input, textarea, [contenteditable=true], .dialog, [role=dialog], [role=menu]",
      ));
  const handle = (event: ClipboardEvent): void => {
    if (event.defaultPrevented || isForText()) return;
    if (event.type === "paste") {
      canvas.focus();
      float(event.clipboardData?.getData("text/plain") ?? "");
    } else {
      const text = take(event.type === "cut");
      if (text === undefined) return;
      event.clipboardData?.setData("text/plain", text);
    }
    event.preventDefault();
  };
  for (const type of ["cut", "copy", "paste"] as const)
    document.addEventListener(type, handle, { signal });
}
