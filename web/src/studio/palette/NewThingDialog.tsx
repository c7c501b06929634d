import { type FormEvent, type ReactNode, useState } from "react";
import { Input, Label, Radio, RadioGroup, TextField } from "react-aria-components";
import { Refusal } from "../../wasm";
import { project } from "../project";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { ImagePicker } from "./ImagePicker";
import { chooseMade } from "./brush";

/** The format's word, a name, what it does, and a picture to begin with. */
type Kind = [word: string, name: string, about: string, image: string | null];

const KINDS: Record<"object" | "tile", Kind[]> = {
  object: [
    ["enemy", "Enemy", "Walks about and hurts. Landing on it beats it.", "builtin:slime"],
    ["item", "Item", "Is picked up when a player touches it.", "builtin:gem"],
    ["obstacle", "Obstacle", "Blocks the way from every side.", "builtin:crate"],
    ["platform", "Platform", "Can be stood on, and jumped up through.", "builtin:platform"],
    ["character", "Character", "Someone whom a player could play.", "builtin:knight"],
    ["decoration", "Decoration", "Is only there to be looked at.", "builtin:flowers"],
    ["hitbox", "Area", "Is unseen, and can have rules for who enters.", null],
    ["projectile", "Shot", "Flies straight on, and hurts what it hits.", "builtin:shot"],
  ],
  tile: [
    ["solid", "Ground", "Blocks the way from every side.", "builtin:brick"],
    ["one_way", "Ledge", "Can be stood on, and jumped up through.", "builtin:one_way"],
    ["ladder", "Ladder", "Is climbed with up and down.", "builtin:ladder"],
    ["slope_up", "Slope up", "Rises to the right.", "builtin:stone_up"],
    ["slope_down", "Slope down", "Falls to the right.", "builtin:stone_down"],
    ["empty", "Scenery", "Is only there to be looked at.", "builtin:fence"],
  ],
};

interface Props {
  sort: keyof typeof KINDS;
  onClose: () => void;
}

export function NewThingDialog({ sort, onClose }: Props): ReactNode {
  const kinds = KINDS[sort];
  const [name, setName] = useState("");
  const [kind, setKind] = useState(kinds[0]![0]);
  const [chosenImage, setImage] = useState<string>();
  const [refusal, setRefusal] = useState<string>();
  const image = chosenImage ?? kinds.find(([word]) => word === kind)?.[3] ?? null;
  const make = (event: FormEvent): void => {
    event.preventDefault();
    try {
      const edit = sort === "object" ? "newObject" : "newTile";
      chooseMade(project.editOrThrow(edit, { name, kind, image }));
      onClose();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setRefusal(error.message);
    }
  };
  return (
    <Dialog title={`New ${sort}`} onClose={onClose} isWide>
      <form className="new-thing" onSubmit={make}>
        <div className="new-thing-keys scrolls">
          {/* oxlint-disable-next-line jsx-a11y/no-autofocus -- the author has just opened it */}
          <TextField value={name} onChange={setName} autoFocus>
            <Label className="heading">Name</Label>
            <Input className="input" placeholder={sort === "object" ? "Angry slime" : "Brick"} />
          </TextField>
          <RadioGroup value={kind} onChange={setKind}>
            <Label className="heading">What is it?</Label>
            {kinds.map(([word, label, about]) => (
              <Radio key={word} value={word} className="new-thing-kind">
                <strong>{label}</strong> <span className="muted">{about}</span>
              </Radio>
            ))}
          </RadioGroup>
        </div>
        <div className="new-thing-picture">
          <span className="heading">Picture</span>
          <ImagePicker value={image} onChange={setImage} takesFocus={false} />
        </div>
        <footer>
          <p className="spacer" role="alert">
            {refusal}
          </p>
          <Button onPress={onClose}>Cancel</Button>
          <Button look="main" type="submit">
            Make it
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}
