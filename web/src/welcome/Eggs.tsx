import { type FormEvent, type ReactNode, useEffect, useId, useRef, useState } from "react";
import { adopt, getEggs, Refusal } from "../api/client";
import type { Egg } from "../api/types";
import { usePolled } from "../api/usePolled";
import { eggOf, Sprite } from "../parts/Sprite";
import { navigate } from "../router";
import { play } from "../sound";
import { Panel, REFRESH_MS } from "./Panel";

export function Eggs({ nameLength }: { nameLength: number }): ReactNode {
  const eggs = usePolled(getEggs, REFRESH_MS);
  const [chosen, setChosen] = useState<Egg>();

  function choose(egg: Egg): void {
    play("pick");
    setChosen(egg);
  }

  return (
    <Panel title="The pound" tone="pound">
      <div className="lcd">
        {eggs === undefined && <p>Looking…</p>}
        <ul>
          {eggs?.map((egg) => (
            <li key={egg.id}>
              <button
                className="card"
                aria-label={`Adopt egg ${egg.id}`}
                onClick={() => choose(egg)}
              >
                <Sprite of={eggOf(egg.looks)} />
                <span className="name">Adopt</span>
                {egg.found && <small>found on the trail</small>}
              </button>
            </li>
          ))}
        </ul>
      </div>
      {chosen && <Naming egg={chosen} longest={nameLength} onClose={() => setChosen(undefined)} />}
    </Panel>
  );
}

interface NamingProps {
  egg: Egg;
  longest: number;
  onClose: () => void;
}

function Naming({ egg, longest, onClose }: NamingProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const [name, setName] = useState("");
  const [isSending, setSending] = useState(false);
  const [complaint, setComplaint] = useState("");
  useEffect(() => dialog.current?.showModal(), []);

  async function submit(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (isSending) return;
    setSending(true);
    try {
      const pet = await adopt(egg.id, name.trim());
      play("adopt");
      navigate(`/pet/${pet._id}`);
    } catch (error) {
      setComplaint(explain(error, longest));
      setSending(false);
    }
  }

  return (
    <dialog ref={dialog} className="panel pound" aria-labelledby={heading} onClose={onClose}>
      <form onSubmit={submit}>
        <h2 id={heading}>Who is in there?</h2>
        <div className="lcd">
          <Sprite of={eggOf(egg.looks)} />
          <label>
            Name
            <input
              value={name}
              onChange={(event) => setName(event.target.value)}
              required
              autoComplete="off"
              enterKeyHint="go"
            />
          </label>
          {complaint && <p role="alert">{complaint}</p>}
        </div>
        <div className="choices">
          <button type="button" className="key" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          <button className="key bright" aria-disabled={isSending}>
            Adopt
          </button>
        </div>
      </form>
    </dialog>
  );
}

function explain(error: unknown, longest: number): string {
  if (!(error instanceof Refusal)) {
    return `${error instanceof Error ? error.message : ""} Press Adopt to try again.`;
  }
  if (error.status === 409) return "This egg has just been adopted. Pick another!";
  if (error.status === 422) return `A name needs from 1 to ${longest} characters.`;
  return error.message;
}
