import { History as HistoryIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useStore } from "../../store";
import { CommandButton } from "../ui/Button";
import { HistoryDialog } from "./HistoryDialog";
import { saving as openSaving } from "./open";

export function History(): ReactNode {
  const saving = useStore(openSaving);
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <CommandButton
        icon={HistoryIcon}
        label="History"
        group="Everywhere"
        keys={["Alt+Y"]}
        about="Go back to an earlier version of the game."
        run={() => setOpen(true)}
        worksInText
      />
      {isOpen && saving && <HistoryDialog saving={saving} onClose={() => setOpen(false)} />}
    </>
  );
}
