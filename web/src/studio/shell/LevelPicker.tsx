import { ChevronDown, ChevronLeft, ChevronRight, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useSelected, useStore } from "../../store";
import { project } from "../project";
import { currentLevel, levelLabel, openLevel } from "../selection";
import { Button, CommandButton } from "../ui/Button";
import { type Choice, Menu } from "../ui/Menu";
import { addLevel } from "../world/levelEdits";

function choices(): Choice[] {
  const levels = project.game.get()?.levels ?? [];
  return levels.map((it, at) => ({ label: levelLabel(it), run: () => openLevel(at) }));
}

export function LevelPicker(): ReactNode {
  const place = useStore(currentLevel);
  const count = useSelected(project.game, (it) => it?.levels.length ?? 0);
  const name = useSelected(project.game, (it) => it?.levels[place] && levelLabel(it.levels[place]));
  if (name === undefined) return null;
  return (
    <div className="level-picker">
      <CommandButton
        icon={ChevronLeft}
        label="Previous level"
        group="Views"
        keys={["Alt+PageUp"]}
        isDisabled={place === 0}
        run={() => openLevel(place - 1)}
        worksInText
      />
      <Menu label="Levels" choices={choices}>
        <Button look="quiet" aria-label={`Choose a level: ${name}`}>
          <span className="level-name cut-short">{name}</span>
          <ChevronDown aria-hidden />
        </Button>
      </Menu>
      <CommandButton
        icon={ChevronRight}
        label="Next level"
        group="Views"
        keys={["Alt+PageDown"]}
        isDisabled={place === count - 1}
        run={() => openLevel(place + 1)}
        worksInText
      />
      <CommandButton
        icon={Plus}
        label="Add a level"
        about="It comes last, and looks like this one."
        group="Views"
        keys={["Alt+A"]}
        run={addLevel}
        worksInText
      />
    </div>
  );
}
