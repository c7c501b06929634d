import { type ReactNode, useEffect, useId, useRef } from "react";
import { ignoreStrayTaps } from "../taps";
import "./dialog.css";

interface Props {
  title: string;
  /** Whether Esc is ignored. A browser may still close the dialog at a second press. */
  isBusy?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is rendered. A button closes it with `closeDialog`. */
export function Dialog({ title, isBusy, onClose, children }: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useEffect(() => {
    dialog.current?.showModal();
    ignoreStrayTaps();
    return ignoreStrayTaps;
  }, []);
  return (
    <dialog
      ref={dialog}
      className="panel pound"
      aria-labelledby={heading}
      onCancel={(event) => isBusy && event.preventDefault()}
      onClose={onClose}
    >
      <h2 id={heading}>{title}</h2>
      {children}
    </dialog>
  );
}

/** Unlike leaving the dialog out, this gives the focus back to what opened it. */
export function closeDialog({ target }: { target: EventTarget }): void {
  (target as Element).closest("dialog")?.close();
}
