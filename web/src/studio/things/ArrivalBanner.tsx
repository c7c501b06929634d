import { ChevronDown, DoorOpen } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "../../store";
import { useCommands } from "../commands";
import { focusLevel } from "../level/focus";
import { project } from "../project";
import { currentLevel, levelLabel } from "../selection";
import { Button } from "../ui/Button";
import { type Choice, Menu } from "../ui/Menu";
import { finishLeading, stopLeading } from "./doors";

/** It is shown while the next click chooses where a door leads. */
export function ArrivalBanner({ name }: { name: string }): ReactNode {
  const levels = useStore(project.game)?.levels ?? [];
  const level = levels[useStore(currentLevel)];
  const finish = (run: () => void) => (): void => {
    run();
    focusLevel();
  };
  const [atStart, cancel] = [finish(() => finishLeading({ kind: "start" })), finish(stopLeading)];
  useCommands([
    {
      label: "Lead it to this level's start",
      group: "Things",
      keys: ["Alt+Shift+L"],
      run: atStart,
    },
    { label: "Leave the door as it is", group: "Things", keys: ["Escape"], run: cancel },
  ]);
  const choices = (): Choice[] =>
    levels.map((it, place) => ({ label: levelLabel(it), run: () => currentLevel.set(place) }));
  return (
    <section className="over-level arrival-banner" aria-label="Where it leads">
      <DoorOpen aria-hidden />
      <p className="cut-short" aria-live="polite">
        Click where <b>{name}</b> leads, in
      </p>
      <Menu label="Levels" choices={choices}>
        <Button aria-label="The level that it leads to">
          <span className="cut-short">{level && levelLabel(level)}</span>
          <ChevronDown aria-hidden />
        </Button>
      </Menu>
      <Button onPress={atStart}>At its start</Button>
      <Button look="quiet" onPress={cancel}>
        Cancel
      </Button>
    </section>
  );
}
