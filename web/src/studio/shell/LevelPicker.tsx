import { ChevronDown, ChevronLeft, ChevronRight, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "../../store";
import { project } from "../project";
import { currentLevel, levelLabel, openLevel } from "../selection";
import { Button, CommandButton } from "../ui/Button";
import { type Choice, Menu } from "../ui/Menu";
import { addLevel } from "../world/levelEdits";

export function LevelPicker(): ReactNode {
  const levels = useStore(project.game)?.levels ?? [];
  const place = useStore(currentLevel);
  const level = levels[place];
  if (!level) return null;
  const choices = (): Choice[] =>
    levels.map((it, at) => ({ label: levelLabel(it), run: () => openLevel(at) }));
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
        <Button look="quiet" aria-label={`Choose a level: ${levelLabel(level)}`}>
          <span className="level-name cut-short">{levelLabel(level)}</span>
          <ChevronDown aria-hidden />
        </Button>
      </Menu>
      <CommandButton
        icon={ChevronRight}
        label="Next level"
        group="Views"
        keys={["Alt+PageDown"]}
        isDisabled={place === levels.length - 1}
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
