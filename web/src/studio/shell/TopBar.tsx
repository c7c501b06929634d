import { Redo2, Undo2 } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import icon from "../../icon.svg";
import { useSelected, useStore } from "../../store";
import { History } from "../folder/History";
import { SaveStatus } from "../folder/SaveStatus";
import { project } from "../project";
import { CommandButton } from "../ui/Button";
import { KeyList } from "./KeyList";

export function TopBar(): ReactNode {
  const title = useSelected(project.game, (it) => it?.title) ?? project.name;
  const { undo, redo } = useStore(project.steps);
  useEffect(() => {
    document.title = `${title} · Broodling Studio`;
  }, [title]);
  return (
    <header className="bar top-bar">
      <img src={icon} alt="Broodling" />
      <h1 className="cut-short" dir="auto">
        {title}
      </h1>
      <SaveStatus />
      <span className="spacer" />
      <CommandButton
        icon={Undo2}
        label="Undo"
        group="Everywhere"
        keys={["Mod+Z"]}
        about={undo ?? undefined}
        isDisabled={undo === null}
        run={project.undo}
        worksInText
      />
      <CommandButton
        icon={Redo2}
        label="Redo"
        group="Everywhere"
        keys={["Mod+Shift+Z", "Mod+Y"]}
        about={redo ?? undefined}
        isDisabled={redo === null}
        run={project.redo}
        worksInText
      />
      <History />
      <hr className="divider" />
      <KeyList />
    </header>
  );
}
