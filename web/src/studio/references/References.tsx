import type { ReactNode } from "react";
import { useStore } from "../../store";
import type { KeyPath } from "../calls";
import { useCommands } from "../commands";
import { notify } from "../notices";
import { project } from "../project";
import { currentLevel, selection, view } from "../selection";
import { askToRename, asked } from "./asking";
import { DeleteDialog } from "./DeleteDialog";
import { RenameDialog } from "./RenameDialog";
import "./references.css";

/** The dialogs that rename and delete, whichever view asks for them. */
export function References(): ReactNode {
  const question = useStore(asked);
  useCommands([
    {
      label: "Rename what is selected",
      group: "Everywhere",
      keys: ["F2"],
      run: renameSelection,
      worksInText: true,
    },
  ]);
  if (!question) return null;
  const Asked = question.verb === "rename" ? RenameDialog : DeleteDialog;
  const { path } = question;
  return <Asked key={JSON.stringify(path)} path={path} onClose={() => asked.set(null)} />;
}

/** A rule or a placed thing has no name, so it is what it belongs to that is renamed. */
function renameSelection(): void {
  const { path } = selection.get();
  const around: KeyPath[] = path.map((_, steps) => path.slice(0, path.length - steps));
  const level = view.get() === "World" ? [["levels", currentLevel.get()]] : [];
  const named = [...around, ...level].find((it) => project.ask("declared", it));
  if (named) askToRename(named);
  else notify("Select something that has a name, such as an object or a level, and then press F2.");
}
