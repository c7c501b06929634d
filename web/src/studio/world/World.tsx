import {
  Copy,
  Link,
  type LucideIcon,
  MapIcon,
  Pencil,
  SquarePlus,
  Trash2,
  Unlink,
} from "lucide-react";
import { type ReactNode, useState } from "react";
import { MenuTrigger, Popover } from "react-aria-components";
import { useStore } from "../../store";
import type { LevelSummary, WorldMap } from "../calls";
import { useCommands } from "../commands";
import { project, useAnswer } from "../project";
import { askToDelete, askToRename } from "../references/asking";
import { currentLevel, levelLabel } from "../selection";
import { Button, CommandButton, IconButton } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { type Choice, ChoiceList } from "../ui/Menu";
import { Tip } from "../ui/Tip";
import { SIDES, addRoom, copyLevel } from "./levelEdits";
import { WORLD_KEYS } from "./levelKeys";
import { PlayOrder } from "./PlayOrder";
import { RoomMap } from "./RoomMap";
import "./world.css";

/** A menu of more levels than this, four times over, would be slow to open. */
const MOST_TO_JOIN = 60;

export function World(): ReactNode {
  const levels = useStore(project.game)?.levels;
  const world = useAnswer("worldMap", null);
  useCommands(WORLD_KEYS);
  if (!levels || world?.rooms.length !== levels.length) {
    return (
      <Empty icon={MapIcon} title="There are no levels to show yet">
        They appear here once the game's errors are mended.
      </Empty>
    );
  }
  return (
    <div className="pane world">
      <Toolbar levels={levels} world={world} />
      <RoomMap levels={levels} world={world} />
      <PlayOrder levels={levels} rooms={world.rooms} />
    </div>
  );
}

function Toolbar({ levels, world }: { levels: LevelSummary[]; world: WorldMap }): ReactNode {
  const level = useStore(currentLevel);
  const path = ["levels", level];
  const group = world.rooms[level]?.group;
  const sides = (): Choice[] =>
    SIDES.map(({ side, words, key }) => ({
      label: words,
      keys: [`Mod+${key}`],
      run: () => addRoom(side),
    }));
  const others = (): Choice[] => {
    const isJoined = (other: number): number => Number(world.rooms[other]?.group === group);
    const nearest = [...levels.keys()]
      .filter((other) => other !== level)
      .toSorted((a, b) => isJoined(a) - isJoined(b) || Math.abs(a - level) - Math.abs(b - level));
    return SIDES.flatMap(({ side, words }) =>
      nearest.slice(0, MOST_TO_JOIN).map((other) => ({
        label: `${words}: ${levelLabel(levels[other]!)}`,
        run: () => project.edit("joinRooms", { level, side, other }),
      })),
    );
  };
  return (
    <div className="bar">
      <MenuButton icon={SquarePlus} label="Add a room" keys={["Alt+Shift+A"]} choices={sides}>
        A new level that players walk into from this one.
      </MenuButton>
      <MenuButton
        icon={Link}
        label="Join a level"
        keys={["Alt+Shift+J"]}
        choices={others}
        isDisabled={levels.length < 2}
      >
        Puts another level against a side of this one.
      </MenuButton>
      <CommandButton
        icon={Unlink}
        label="Part this level from the rest"
        about="Removes the exits that lead into it and out of it."
        group="World"
        keys={["Alt+Shift+X"]}
        isDisabled={!world.rooms.some((room, other) => room.group === group && other !== level)}
        run={() => project.edit("partRoom", level)}
      />
      <span className="spacer" />
      <CommandButton
        icon={Copy}
        label="Copy this level"
        group="World"
        keys={["Alt+Shift+C"]}
        run={copyLevel}
      />
      <IconButton
        icon={Pencil}
        label="Rename this level"
        keys={["F2"]}
        onPress={() => askToRename(path)}
      />
      <DeleteButton onPress={() => askToDelete(path)} />
    </div>
  );
}

function DeleteButton({ onPress }: { onPress: () => void }): ReactNode {
  const [label, keys] = ["Delete this level", ["Delete"]];
  useCommands([{ label, keys, group: "World" }]);
  return <IconButton icon={Trash2} label={label} keys={keys} onPress={onPress} />;
}

interface MenuProps {
  icon: LucideIcon;
  label: string;
  keys: string[];
  choices: () => Choice[];
  isDisabled?: boolean;
  /** What its tooltip says. */
  children: ReactNode;
}

/** A menu that a key opens too. */
function MenuButton({ icon, label, keys, choices, isDisabled, children }: MenuProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  useCommands([{ label, keys, group: "World", isDisabled, run: () => setOpen(true) }]);
  return (
    <MenuTrigger isOpen={isOpen} onOpenChange={setOpen}>
      <Tip label={label} keys={keys} about={children}>
        <Button look="quiet" icon={icon} isDisabled={isDisabled}>
          {label}
        </Button>
      </Tip>
      <Popover className="popover" offset={4} maxHeight={420}>
        <ChoiceList label={label} choices={choices} />
      </Popover>
    </MenuTrigger>
  );
}
