import { type FormEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { newKey, Refusal } from "../api/client";
import { insist } from "../api/outbox";
import { closeDialog, Dialog } from "./Dialog";
import { type Portrait, Sprite } from "./Sprite";

interface Props<Answer> {
  title: string;
  /** The label of the button that sends the name. */
  verb: string;
  portrait: Portrait;
  initial?: string;
  longest: number;
  /** What it means when the pound says that it is too late. */
  conflict: string;
  /** What may come of a try whose answer never came. */
  doubt: string;
  send: (name: string, key: string) => Promise<Answer>;
  /** Not called once the dialog is closed. */
  onDone: (answer: Answer) => void;
  onClose: () => void;
}

/** What has been sent can't be called back, so only a dialog that is `typing` offers to cancel. */
type Phase = "typing" | "sending" | "retrying";

/** Asks for a name, and sends it until the pound answers. */
export function Naming<Answer>(props: Props<Answer>): ReactNode {
  const { title, verb, portrait, initial = "", doubt, send, onDone, onClose } = props;
  const [name, setName] = useState(initial);
  const [phase, setPhase] = useState<Phase>("typing");
  const [complaint, setComplaint] = useState("");
  const sending = useRef<AbortController>(null);
  useEffect(() => () => sending.current?.abort(), []);

  function retry(cause: string): void {
    setPhase("retrying");
    setComplaint(`${cause} Trying again… ${doubt}`);
  }

  async function submit(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (phase !== "typing") return;
    setPhase("sending");
    setComplaint("");
    const [key, { signal }] = [newKey(), (sending.current = new AbortController())];
    try {
      const answer = await insist(() => send(name.trim(), key), retry, signal);
      signal.throwIfAborted();
      closeDialog(event);
      onDone(answer);
    } catch (error) {
      setPhase("typing");
      if (error instanceof Refusal) setComplaint(explain(error, props));
    }
  }

  return (
    <Dialog title={title} isBusy={phase === "sending"} onClose={onClose}>
      <form onSubmit={submit}>
        <div className="lcd naming">
          <Sprite of={portrait} />
          <label>
            Name
            <input
              value={name}
              onChange={(event) => setName(event.target.value)}
              onFocus={(event) => event.target.select()}
              readOnly={phase !== "typing"}
              required
              autoComplete="off"
              enterKeyHint="go"
            />
          </label>
          {complaint && <p role="alert">{complaint}</p>}
        </div>
        <div className="choices">
          <button
            type="button"
            className="key"
            aria-disabled={phase === "sending"}
            onClick={(event) => phase !== "sending" && closeDialog(event)}
          >
            {phase === "retrying" ? "Close" : "Cancel"}
          </button>
          <button className="key bright" aria-disabled={phase !== "typing"}>
            {phase === "typing" ? verb : "Sending…"}
          </button>
        </div>
      </form>
    </Dialog>
  );
}

function explain(
  refusal: Refusal,
  { longest, conflict }: Pick<Props<never>, "longest" | "conflict">,
): string {
  if (refusal.status === 409) return conflict;
  if (refusal.field !== "name") return refusal.message;
  return `A name needs from 1 to ${longest} characters, and something that can be seen.`;
}
