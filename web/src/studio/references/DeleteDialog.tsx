import { ArrowUpRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button as AriaButton } from "react-aria-components";
import { Refusal } from "../../wasm";
import type { KeyPath, Use, Uses } from "../calls";
import { project } from "../project";
import { currentLevel, openLevel, selection } from "../selection";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";

const MOST_LISTED = 200;

interface Props {
  path: KeyPath;
  onClose: () => void;
}

export function DeleteDialog({ path, onClose }: Props): ReactNode {
  const [answer] = useState(() => usesOf(path));
  if (typeof answer === "string" || answer.blockers.length > 0) {
    const isListed = typeof answer !== "string";
    return (
      <Dialog title={isListed ? "Change these first" : "This can't be deleted"} onClose={onClose}>
        <p>{isListed ? `The game can't yet do without ${answer.what}.` : answer}</p>
        {isListed && <UseList uses={answer.blockers} onClose={onClose} />}
        <footer>
          <Button onPress={onClose}>All right</Button>
        </footer>
      </Dialog>
    );
  }
  const { what, uses, isBuiltIn } = answer;
  const verb = isBuiltIn ? "Reset" : "Delete";
  const remove = (): void => {
    onClose();
    const current = currentLevel.get();
    if (project.edit("delete", path) === undefined) return;
    const selected = selection.get().path;
    if (path[0] === "levels" && path.length === 2)
      openLevel(Number(path[1]) < current ? current - 1 : currentLevel.get());
    else if (!isBuiltIn && path.every((step, depth) => selected[depth] === step))
      selection.set({ path: path.slice(0, path.length > 2 ? 2 : 0) });
  };
  return (
    <Dialog title={`${verb} ${what}?`} onClose={onClose}>
      <p>
        {isBuiltIn && "It is built in, so it stays, and only your changes to it go. "}
        {uses.length > 0 ? "These need it, and go with it:" : !isBuiltIn && "Nothing else uses it."}
      </p>
      {uses.length > 0 && <UseList uses={uses} onClose={onClose} />}
      <footer>
        <span className="spacer muted undoable">Undo brings it all back.</span>
        <Button onPress={onClose}>Cancel</Button>
        {/* oxlint-disable-next-line jsx-a11y/no-autofocus -- it can be undone */}
        <Button look="danger" autoFocus onPress={remove}>
          {verb}
        </Button>
      </footer>
    </Dialog>
  );
}

/** Or else why there is no answer. */
function usesOf(path: KeyPath): Uses | string {
  try {
    return project.askOrThrow("uses", path);
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

function UseList({ uses, onClose }: { uses: Use[]; onClose: () => void }): ReactNode {
  const show = (path: KeyPath): void => {
    onClose();
    if (path[0] === "levels" && typeof path[1] === "number") currentLevel.set(path[1]);
    selection.set({ path });
  };
  return (
    <ul className="uses" aria-label="What uses it">
      {uses.slice(0, MOST_LISTED).map(({ words, path, more }) => (
        <li key={JSON.stringify([words, path])}>
          <AriaButton onPress={() => show(path)}>
            <span className="spacer">{words}</span>
            {more > 0 && <span className="muted">×{more + 1}</span>}
            <ArrowUpRight aria-hidden />
          </AriaButton>
        </li>
      ))}
      {uses.length > MOST_LISTED && <li className="muted">and {uses.length - MOST_LISTED} more</li>}
    </ul>
  );
}
