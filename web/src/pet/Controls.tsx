import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { type Care, rename } from "../api/client";
import { waiting } from "../api/outbox";
import type { Pet, Settings } from "../api/types";
import { Naming } from "../parts/Naming";
import { Pixels } from "../parts/Pixels";
import { navigate } from "../router";
import { play } from "../sound";
import { useStore } from "../store";
import { LABELS } from "./labels";
import type { Visit } from "./visit";

const CARES: Care[] = ["feed", "play", "clean", "medicine"];

interface Props {
  visit: Visit;
  pet: Pet;
  isSaving: boolean;
  settings: Settings;
}

export function Controls({ visit, pet, isSaving, settings }: Props): ReactNode {
  const [isRenaming, setRenaming] = useState(false);

  function give(care: Care): void {
    play(care);
    void visit.give(care);
  }

  async function save(): Promise<void> {
    const here = location.pathname;
    if (!(await visit.save())) return;
    play("save");
    if (location.pathname === here) navigate("/");
  }

  const press = useEffectEvent((event: KeyboardEvent) => {
    if (isRenaming || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const letter = event.key.toLowerCase();
    const care = CARES.find((name) => name[0] === letter);
    if (care) give(care);
    else if (letter === "s") void save();
    else if (letter === "w") visit.wake();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => press(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);

  return (
    <div className="controls">
      <div className="cares">
        {CARES.map((care) => (
          <button
            key={care}
            aria-keyshortcuts={care[0]}
            aria-disabled={isSaving}
            onClick={() => give(care)}
          >
            <span className="knob">
              <Pixels of={care} />
              <Unanswered pet={pet._id} care={care} />
            </span>
            <span className="shortcut">{LABELS[care]}</span>
          </button>
        ))}
      </div>
      <div className="chores">
        <button className="key" onClick={() => setRenaming(true)}>
          Rename
        </button>
        <button className="key" aria-keyshortcuts="s" aria-disabled={isSaving} onClick={save}>
          <Pixels of="save" />
          <span className="shortcut">{isSaving ? "Saving…" : "Save"}</span>
        </button>
      </div>
      {isRenaming && (
        <Naming
          title="A new name"
          verb="Rename"
          portrait={pet}
          initial={pet.name}
          longest={settings.nameLength}
          conflict="The dead keep their names."
          doubt="If you close this, the new name may still arrive."
          send={(name, key) => rename(pet._id, name, key)}
          onDone={() => visit.refresh()}
          onClose={() => setRenaming(false)}
        />
      )}
    </div>
  );
}

/** On a slow connection, shows that the presses have been heard. */
function Unanswered({ pet, care }: { pet: number; care: Care }): ReactNode {
  const presses = useStore(waiting).filter((write) => write.pet === pet && write.action === care);
  return presses.length > 0 && <b aria-hidden>{presses.length}</b>;
}
