import { type ReactNode, useState } from "react";
import { Input, TextField } from "react-aria-components";
import type { KeyPath } from "../calls";
import { project } from "../project";
import { askToRename } from "../references/asking";
import { currentLevel } from "../selection";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";

interface Props {
  path: KeyPath;
  oldName: string;
  onClose: () => void;
}

/** A tile has both a name, which only the palette shows, and a character. */
export function RenameTileDialog({ path, oldName, onClose }: Props): ReactNode {
  const [name, setName] = useState(oldName);
  const changeCharacter = (): void => {
    onClose();
    askToRename(path);
  };
  return (
    <Dialog title="Rename the tile" onClose={onClose}>
      <form
        className="rename-tile"
        onSubmit={(event) => {
          event.preventDefault();
          const question = { level: currentLevel.get(), path, name };
          if (project.edit("renameTile", question) !== undefined) onClose();
        }}
      >
        {/* oxlint-disable-next-line jsx-a11y/no-autofocus -- the author has just opened it */}
        <TextField aria-label="Name" value={name} onChange={setName} autoFocus>
          <Input className="input" onFocus={(event) => event.target.select()} />
        </TextField>
        <footer>
          <Button look="quiet" onPress={changeCharacter}>
            Change its character…
          </Button>
          <Button look="main" type="submit">
            Rename
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}
