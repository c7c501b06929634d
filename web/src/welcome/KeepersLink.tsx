import { type FormEvent, type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { Refusal } from "../api/client";
import { insist } from "../api/outbox";
import { closeDialog, Dialog } from "../parts/Dialog";
import { ignoreStrayTaps } from "../taps";
import { become, follow, linkOf, share, type Step, takeLinkFromAddress } from "./links";

type Go = (next: () => Promise<Step>) => void;

/** A button, and the dialog that shows this browser's link or takes another. */
export function KeepersLink({ onChange }: { onChange: () => void }): ReactNode {
  const [step, setStep] = useState<Step>();
  const asking = useRef<AbortController>(null);

  async function go(next: () => Promise<Step>): Promise<void> {
    const { signal } = (asking.current = new AbortController());
    const wait = (cause?: string): void => {
      if (!signal.aborted) setStep({ kind: "waiting", cause });
    };
    wait();
    try {
      const reached = await insist(next, wait, signal);
      if (reached.kind === "done") onChange();
      signal.throwIfAborted();
      ignoreStrayTaps();
      setStep(reached);
    } catch (error) {
      if (error instanceof Refusal) setStep({ kind: "done", news: error.message });
    }
  }

  function close(): void {
    asking.current?.abort();
    setStep(undefined);
  }

  const readAddress = useEffectEvent(() => {
    const link = takeLinkFromAddress();
    if (link) void go(() => follow(link));
  });
  useEffect(() => {
    const listener = (): void => readAddress();
    listener();
    addEventListener("hashchange", listener);
    return () => removeEventListener("hashchange", listener);
  }, []);

  return (
    <>
      <button className="key" onClick={() => go(share)}>
        Keeper's link
      </button>
      {step && (
        <Dialog title="Keeper's link" onClose={close}>
          <div className="lcd links">
            <Contents step={step} go={go} />
          </div>
          <div className="choices">
            <button className="key" onClick={closeDialog}>
              Close
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}

function Contents({ step, go }: { step: Step; go: Go }): ReactNode {
  if (step.kind === "waiting")
    return <p>{step.cause ? `${step.cause} Trying again…` : "Asking…"}</p>;
  if (step.kind === "done") return <output>{step.news}</output>;
  if (step.kind === "choose") {
    return (
      <>
        <p>
          This browser keeps other pets. If the new link is your own, bring them along. If it is
          somebody else's, store the old link and leave them.
        </p>
        <OwnLink token={step.token}>The old link</OwnLink>
        <div className="ways">
          <button className="key" onClick={() => go(() => become(step.theirs, true))}>
            Bring them along
          </button>
          <button className="key" onClick={() => go(() => become(step.theirs, false))}>
            Leave them
          </button>
        </div>
      </>
    );
  }
  return (
    <>
      {step.complaint && <p role="alert">{step.complaint}</p>}
      {step.token ? (
        <>
          <p>
            Open it on another device, or give it to <code>tame&nbsp;--pound</code>. Store it as you
            would a password: it is the only way back to your pets.
          </p>
          <OwnLink token={step.token}>Your link</OwnLink>
        </>
      ) : (
        <p>You get a link of your own when you adopt your first pet.</p>
      )}
      <OtherLink go={go} />
    </>
  );
}

function OwnLink({ token, children }: { token: string; children: string }): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  const [isCopied, setCopied] = useState(false);
  function copy(): void {
    field.current?.select();
    // `navigator.clipboard` needs HTTPS, which a server on a home network lacks.
    setCopied(document.execCommand("copy"));
  }
  return (
    <div className="field">
      <label>
        {children}
        <input ref={field} readOnly value={linkOf(token)} />
      </label>
      <button className="key bright" onClick={copy}>
        {isCopied ? "Copied" : "Copy"}
      </button>
    </div>
  );
}

function OtherLink({ go }: { go: Go }): ReactNode {
  const [pasted, setPasted] = useState("");
  function submit(event: FormEvent): void {
    event.preventDefault();
    go(() => follow(pasted));
  }
  return (
    <form className="field" onSubmit={submit}>
      <label>
        Paste a link
        <input
          value={pasted}
          onChange={(event) => setPasted(event.target.value)}
          required
          autoComplete="off"
          enterKeyHint="go"
        />
      </label>
      <button className="key">Use</button>
    </form>
  );
}
