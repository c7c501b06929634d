import {
  Ellipsis,
  Eraser,
  Grid3x3,
  Hand,
  type LucideIcon,
  MousePointer2,
  PaintBucket,
  Pencil,
  Pipette,
  Scaling,
  Slash,
  Square,
  SquareSquare,
  Video,
} from "lucide-react";
import { type ReactNode, useState } from "react";
import { useSelected, useStore } from "../../store";
import { type Command, useCommands } from "../commands";
import { type Tool, selection, tool, view } from "../selection";
import { CommandButton, IconButton } from "../ui/Button";
import { type Choice, Menu } from "../ui/Menu";
import { copy, paste } from "./clipboard";
import { drag } from "./drags";
import { CANVAS_KEYS } from "./keyboard";
import { eraseArea, flip, select, selectedArea } from "./marquee";
import { options, toggle } from "./options";
import { ResizeDialog } from "./ResizeDialog";
import { sheet } from "./sheet";
import { setToolbarSlot } from "./ToolbarSlot";

const TOOLS: [Tool, label: string, LucideIcon, key: string, about: string][] = [
  ["select", "Select", MousePointer2, "S", "Drag a thing to move it, or drag round some cells."],
  ["pencil", "Pencil", Pencil, "P", "Hold Shift for a straight line. The right button erases."],
  ["eraser", "Eraser", Eraser, "E", "Hold Shift for a straight line."],
  ["line", "Line", Slash, "L", "Hold Shift to keep it level, upright or diagonal."],
  ["rectangle", "Rectangle", Square, "R", "Hold Shift for a square."],
  ["fill", "Fill", PaintBucket, "G", "Paints all the cells that are alike and joined."],
  [
    "eyedropper",
    "Eyedropper",
    Pipette,
    "I",
    "Picks up what is in a cell. So does Alt with a click.",
  ],
  ["hand", "Hand", Hand, "H", "Drag to pan. So does the middle button, or a drag with Space held."],
];
/** On a map, the pencil and the eraser still put down and take away objects. */
const FOR_CELLS_ONLY: Tool[] = ["line", "rectangle", "fill", "eyedropper"];

export function Toolbar({ focusCanvas }: { focusCanvas: () => void }): ReactNode {
  const [using, switches] = [useStore(tool), useStore(options)];
  const [isResizing, setResizing] = useState(false);
  const isLocked = useSelected(sheet, (on) => !on || on.whyLocked !== null);
  const isHidden = useStore(view) === "World";
  useCommands(CANVAS_KEYS);
  return (
    <div className="bar level-tools" role="toolbar" aria-label="Tools">
      {TOOLS.map(([name, label, icon, key, about]) => (
        <CommandButton
          key={name}
          {...{ label, icon, about }}
          group="Tools"
          keys={[`Alt+${key}`]}
          isSelected={using === name}
          isDisabled={isLocked && FOR_CELLS_ONLY.includes(name)}
          run={() => tool.set(name)}
        />
      ))}
      <hr className="divider" />
      <CommandButton
        icon={SquareSquare}
        label="Hollow rectangles"
        group="Tools"
        keys={["Alt+Shift+H"]}
        about="The rectangle paints only its border."
        isSelected={switches.isHollow}
        isDisabled={isLocked}
        run={() => {
          toggle("isHollow");
          tool.set("rectangle");
        }}
      />
      <span className="level-slot" ref={setToolbarSlot} />
      <span className="spacer" />
      <CommandButton
        icon={Grid3x3}
        label="Grid"
        group="Looking"
        keys={["Alt+K"]}
        isSelected={switches.showsGrid}
        run={() => toggle("showsGrid")}
      />
      <CommandButton
        icon={Video}
        label="First screen"
        group="Looking"
        keys={["Alt+C"]}
        about="Outlines what the game's camera sees as this level begins."
        isSelected={switches.showsCamera}
        run={() => toggle("showsCamera")}
      />
      <hr className="divider" />
      <CommandButton
        icon={Scaling}
        label="Resize"
        group="Cells"
        keys={["Alt+Z"]}
        about="Add or cut columns and rows. You can also drag an edge of the level."
        isDisabled={isLocked || isHidden}
        run={() => setResizing(true)}
      />
      <CellsMenu isDisabled={isLocked || isHidden} focusCanvas={focusCanvas} />
      {isResizing && <ResizeDialog onClose={() => setResizing(false)} />}
    </div>
  );
}

function CellsMenu({
  isDisabled,
  focusCanvas,
}: {
  isDisabled: boolean;
  focusCanvas: () => void;
}): ReactNode {
  const hasCells = useSelected(selection, (it) => it.cells !== undefined);
  const isCarrying = useSelected(drag, (it) => it?.flip !== undefined);
  const item = (
    label: string,
    key: string,
    run: () => void,
    isPossible = true,
  ): Choice & Command => ({
    label,
    group: "Cells",
    keys: [key],
    isDisabled: isDisabled || !isPossible,
    run,
  });
  const selectAll = (): void => {
    select(sheet.get()?.area);
    focusCanvas();
  };
  // The browser must see these keys, since it is its own events that carry the clipboard.
  const clipboard = [
    item("Cut cells", "Mod+X", () => copy(true), hasCells),
    item("Copy cells", "Mod+C", () => copy(false), hasCells),
    item("Paste cells", "Mod+V", () => void paste().then(focusCanvas)),
  ];
  const others = [
    item("Select all cells", "Mod+A", selectAll),
    item("Flip left to right", "Alt+X", () => flip(0), hasCells || isCarrying),
    item("Flip top to bottom", "Alt+Shift+Y", () => flip(1), hasCells || isCarrying),
  ];
  const erase = item("Erase cells", "Delete", () => eraseArea(selectedArea()), hasCells);
  useCommands([...clipboard.map((it) => ({ ...it, run: undefined })), ...others]);
  const choices = (): Choice[] =>
    [...clipboard, ...others, erase].map((it) => ({ ...it, group: undefined }));
  return (
    <Menu label="Cells" choices={choices}>
      <IconButton icon={Ellipsis} label="Copy, paste and flip" isDisabled={isDisabled} />
    </Menu>
  );
}
