import { type FormEvent, type ReactNode, useState } from "react";
import { Input, Label, Text, TextField } from "react-aria-components";
import { Refusal } from "../../wasm";
import type { KeyPath } from "../calls";
import { project, useAnswer } from "../project";
import { brush, selection } from "../selection";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";

interface Props {
  path: KeyPath;
  onClose: () => void;
}

export function RenameDialog({ path, onClose }: Props): ReactNode {
  const declared = useAnswer("declared", path);
  const isLevel = path[0] === "levels" && path.length === 2;
  const isObject = path[0] === "objects" && path.length === 2;
  const [oldTitle] = useState(
    () =>
      (isLevel && project.game.get()?.levels[Number(path[1])]?.name) ||
      (isObject && project.ask("objectName", String(path[1]))) ||
      "",
  );
  // An object's id goes along with its name, until it is typed in.
  const [idFollows, setIdFollows] = useState(isObject && !declared?.fixed);
  const [name, setName] = useState(declared?.name ?? "");
  const [title, setTitle] = useState(oldTitle);
  const [refusal, setRefusal] = useState("");
  if (!declared || (declared.fixed && !isObject)) {
    return (
      <Dialog title="This can't be renamed" onClose={onClose}>
        <p>{declared?.fixed ?? "It has no name of its own, or the game's text has an error."}</p>
        <footer>
          <Button onPress={onClose}>All right</Button>
        </footer>
      </Dialog>
    );
  }
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    const gesture = project.newGesture();
    try {
      const renamed = project.editOrThrow("rename", { path, name }, { gesture });
      const [value, at] = [title.trim(), [...path, "name"]];
      const id = String(renamed.at(-1));
      if (value !== oldTitle && isObject)
        project.editOrThrow("nameObject", { id, name: value }, { gesture });
      else if (value !== oldTitle && value)
        project.editOrThrow("set", { path: at, value }, { gesture });
      else if (value !== oldTitle) project.editOrThrow("remove", at, { gesture });
      follow(path, renamed);
      onClose();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      project.cancel(gesture);
      setRefusal(error.message);
    }
  };
  const retitle = (text: string): void => {
    setTitle(text);
    setRefusal("");
    if (idFollows)
      setName((text.trim() !== oldTitle && project.ask("idFor", text)) || declared.name);
  };
  const hasTitle = isLevel || isObject;
  const noun = declared.noun.split(" of ")[0];
  return (
    <Dialog title={`Rename the ${noun} “${oldTitle || declared.name}”`} onClose={onClose}>
      <form className="rename" onSubmit={submit}>
        {hasTitle && (
          <Field label="Name" value={title} onChange={retitle} takesFocus>
            {isLevel
              ? "Players see it as the level begins. It can be empty."
              : "The Palette shows this."}
          </Field>
        )}
        {!declared.fixed && (
          <Field
            label={hasTitle ? "Id" : `New ${noun === "character" ? noun : "name"}`}
            value={name}
            onChange={(text) => [setName(text), setRefusal(""), setIdFollows(false)]}
            isInvalid={refusal !== ""}
            takesFocus={!hasTitle}
          >
            {isLevel && "Doors and exits know the level by this. "}
            {isObject && "Rules know the object by this. "}
            Everything that uses it changes too.
          </Field>
        )}
        {refusal && <p role="alert">{refusal}</p>}
        <footer>
          <Button onPress={onClose}>Cancel</Button>
          <Button look="main" type="submit">
            Rename
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}

interface FieldProps {
  label: string;
  value: string;
  onChange: (text: string) => void;
  isInvalid?: boolean;
  takesFocus?: boolean;
  children: ReactNode;
}

function Field({ label, takesFocus, children, ...rest }: FieldProps): ReactNode {
  return (
    // oxlint-disable-next-line jsx-a11y/no-autofocus -- only in what the author has just opened
    <TextField autoFocus={takesFocus} validationBehavior="aria" spellCheck="false" {...rest}>
      <Label>{label}</Label>
      <Input className="input" dir="auto" onFocus={(event) => event.target.select()} />
      <Text slot="description" className="muted">
        {children}
      </Text>
    </TextField>
  );
}

/** Keeps the selection and the brush on what has been renamed. */
function follow(old: KeyPath, renamed: KeyPath): void {
  const { path, cells } = selection.get();
  if (old.at(-2) === "legend" && brush.get() === old.at(-1)) brush.set(String(renamed.at(-1)));
  if (old.every((step, depth) => path[depth] === step))
    selection.set({ path: [...renamed, ...path.slice(renamed.length)], cells });
}
