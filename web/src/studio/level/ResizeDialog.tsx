import { type FormEvent, type ReactNode, useState } from "react";
import { useStore } from "../../store";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { type Growth, resize } from "./edges";
import { sheet } from "./sheet";

const EDGES: [keyof Growth, string][] = [
  ["left", "Left"],
  ["right", "Right"],
  ["top", "Top"],
  ["bottom", "Bottom"],
];
/** Far more than any level can take, which the edit will say. */
const MOST = 1e7;

export function ResizeDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { columns, rows } = useStore(sheet)?.area ?? { columns: 0, rows: 0 };
  const [growth, setGrowth] = useState<Growth>({ left: 0, top: 0, right: 0, bottom: 0 });
  const size = [columns + growth.left + growth.right, rows + growth.top + growth.bottom];
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    if (resize(growth)) onClose();
  };
  return (
    <Dialog title="Resize" onClose={onClose}>
      <form className="level-resize" onSubmit={submit}>
        <p className="muted">
          Say how many cells to add at each edge. A negative number cuts cells off. Everything else
          stays where it is.
        </p>
        <div>
          {EDGES.map(([edge, label]) => (
            <label key={edge} style={{ gridArea: edge }}>
              {label}
              <input
                className="input"
                type="number"
                min={-MOST}
                max={MOST}
                defaultValue={0}
                // oxlint-disable-next-line jsx-a11y/no-autofocus -- a dialog gives its first field the focus
                autoFocus={edge === "left"}
                onFocus={(event) => event.target.select()}
                onChange={(event) =>
                  setGrowth({ ...growth, [edge]: Math.trunc(event.target.valueAsNumber) || 0 })
                }
              />
            </label>
          ))}
          <output>
            <strong>{size.join(" × ")}</strong>
            <span className="muted">
              now {columns} × {rows}
            </span>
          </output>
        </div>
        <footer>
          <Button onPress={onClose}>Cancel</Button>
          <Button look="main" type="submit">
            Resize
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}
