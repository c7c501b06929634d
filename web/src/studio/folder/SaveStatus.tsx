import { Check, CircleDashed, TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useSelected, useStore } from "../../store";
import { useCommands } from "../commands";
import { notify } from "../notices";
import { project } from "../project";
import { Button } from "../ui/Button";
import { CrossingDialog } from "./CrossingDialog";
import { saving as openSaving } from "./open";
import type { Saving } from "./saving";
import { TroubleDialog } from "./TroubleDialog";
import "./folder.css";

export function SaveStatus(): ReactNode {
  const saving = useStore(openSaving);
  return saving && <StatusOf saving={saving} />;
}

function StatusOf({ saving }: { saving: Saving }): ReactNode {
  const hasMainFile = useSelected(project.status, (it) => it.hasMainFile);
  const hasUnwritten = useStore(saving.hasUnwritten);
  const trouble = useStore(saving.trouble);
  const crossed = useStore(saving.mirror.crossed);
  // A crossing asks until it is put off. Trouble is explained only when the author asks.
  const [putOff, setPutOff] = useState<unknown>();
  const [isExplaining, setExplaining] = useState(false);
  if (isExplaining && !trouble) setExplaining(false);
  const isCrossed = crossed.size > 0;
  const explain = () => {
    if (trouble) setExplaining(true);
    else if (isCrossed) setPutOff(undefined);
    else notify("There is no need to save: every edit is written to the game's files at once.");
  };
  useCommands([
    {
      label: "About saving",
      group: "Everywhere",
      keys: ["Mod+S"],
      run: explain,
      worksInText: true,
    },
  ]);

  const cause = trouble?.message ?? (isCrossed ? "Two changes crossed." : undefined);
  const Icon = cause ? TriangleAlert : hasUnwritten ? CircleDashed : Check;
  const words = cause
    ? `${hasUnwritten ? "Not saved" : "Can't save"}: ${cause}`
    : hasUnwritten
      ? "Saving…"
      : "Saved";
  return (
    <div className="save-status" data-trouble={cause && ""} hidden={!hasMainFile && !cause}>
      <Icon aria-hidden />
      {/* Only trouble is read out, since all else changes with each stroke. */}
      <output aria-label="Saving" aria-live="off" className="cut-short">
        {cause ? <span role="alert">{words}</span> : words}
      </output>
      {cause && <Button onPress={explain}>{trouble ? "What to do" : "Choose a version"}</Button>}
      {trouble && isExplaining && (
        <TroubleDialog
          trouble={trouble}
          unwritten={saving.mirror.unwritten()}
          onClose={() => setExplaining(false)}
        />
      )}
      {isCrossed && putOff !== crossed && !isExplaining && (
        <CrossingDialog saving={saving} onClose={() => setPutOff(crossed)} />
      )}
    </div>
  );
}
