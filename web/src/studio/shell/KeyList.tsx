import { Keyboard } from "lucide-react";
import { type ReactNode, useState } from "react";
import { commands } from "../commands";
import { CommandButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { type Choice, ChoiceList } from "../ui/Menu";

/** Every command with its keys. Choosing one runs it. */
export function KeyList(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const choices = (): Choice[] =>
    commands
      .get()
      .toSorted((one, other) => one.group.localeCompare(other.group))
      .map((command) => ({
        ...command,
        run: () => {
          setOpen(false);
          // After the focus has gone back to where it was.
          requestAnimationFrame(() => setTimeout(() => command.run?.()));
        },
      }));
  return (
    <>
      <CommandButton
        icon={Keyboard}
        label="Keys"
        group="Everywhere"
        keys={["F1", "Mod+K"]}
        about="Find any command, and its key."
        run={() => setOpen(true)}
        worksInText
      />
      {isOpen && (
        <Dialog title="Keys" isWide onClose={() => setOpen(false)}>
          <div className="key-list">
            <ChoiceList label="Commands" choices={choices} />
          </div>
        </Dialog>
      )}
    </>
  );
}
