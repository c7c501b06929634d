// A box to type a value in. What is typed is one step of the history, written to the field that it
// was typed in.

import {
  type KeyboardEvent,
  type ReactNode,
  use,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
} from "react";
import type { FormField } from "../calls";
import { notify } from "../notices";
import { project } from "../project";
import { selection } from "../selection";
import { BlameContext, tryEdit } from "./editing";

/** What has been typed and not yet written. */
interface Typing {
  text: string;
  /** The value that it was typed over. */
  over: string;
  refusal?: string;
}

const PAUSE_MS = 700;
const CHANGED_MEANWHILE = "This changed while you were typing. Press Enter to write yours.";

interface Props {
  field: FormField;
  isInline: boolean;
  /** Is told where the caret was, unless that was at the end. */
  onLeave?: (caret: number | undefined) => void;
}

export function Typed({ field, isInline, onLeave }: Props): ReactNode {
  const { widget, label } = field;
  const blame = use(BlameContext);
  const box = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const [typed, setTyped] = useState<string | null>(null);
  const typing = useRef<Typing | null>(null);
  const gesture = useRef<number>(undefined);
  /** That of what has been written in pauses, while the typing goes on. */
  const early = useRef<number>(undefined);
  const held = field.isWritten || field.origin ? field.text : "";

  const drop = (): void => {
    typing.current = null;
    early.current = undefined;
    setTyped(null);
    blame(null);
  };
  const write = (text: string, step = early.current): void => {
    const refuse = (message: string | null): void => {
      if (message === null) return drop();
      typing.current = { text, over: field.text, refusal: message };
      blame(message);
    };
    typing.current = null;
    tryEdit({ change: { type: field.path }, text }, refuse, step);
  };
  const commit = (isMeant = false): void => {
    const now = typing.current;
    if (!now && early.current !== undefined) return drop();
    if (!now || (now.refusal && !isMeant)) return;
    if (now.text === held) return drop();
    // Another program may have put something else at this path.
    if (now.over === field.text || isMeant) return write(now.text);
    now.refusal = CHANGED_MEANWHILE;
    blame(CHANGED_MEANWHILE);
  };
  const commitNow = useEffectEvent(() => commit());
  // A reload in the middle of typing then loses nothing. What is refused may be only half typed.
  const writeEarly = useEffectEvent((text: string) => {
    const now = typing.current;
    const isPlain =
      widget.kind === "text" ? !widget.isCode : widget.kind === "number" && !isNaN(Number(text));
    if (!now || now.refusal || now.over !== field.text || !isPlain || !text.trim()) return;
    early.current ??= project.newGesture();
    if (tryEdit({ change: { type: field.path }, text }, () => {}, early.current))
      typing.current = null;
  });
  useEffect(() => {
    if (typed === null) return;
    const timer = setTimeout(() => writeEarly(typed), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const isTyping = typed !== null;
  useEffect(() => {
    if (!isTyping) return;
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    const onEvent = (event: Event): void => {
      if (event.type !== "pointerdown" || event.target !== box.current) commitNow();
    };
    // These come before whatever the click changes, and before the page saves for the last time.
    for (const name of ["pointerdown", "visibilitychange", "pagehide", "beforeunload", "commit"])
      addEventListener(name, onEvent, options);
    const unsubscribe = selection.subscribe(() => commitNow());
    return () => {
      listening.abort();
      unsubscribe();
    };
  }, [isTyping]);
  useEffect(
    () => () => {
      const { text, refusal = "its field is gone" } = typing.current ?? {};
      if (text !== undefined) notify(`“${text}” was not written: ${refusal}`, "error");
    },
    [],
  );

  const isLines = widget.kind === "text" && widget.isLines;
  const onKeyDown = (event: KeyboardEvent): void => {
    const isMod = event.ctrlKey || event.metaKey;
    const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Enter" && !(isLines && event.shiftKey)) {
      commit(true);
      if (!isMod && !event.altKey) event.preventDefault();
    } else if (isTyping && (event.key === "Escape" || (isMod && event.key.toLowerCase() === "z"))) {
      event.preventDefault();
      event.stopPropagation();
      if (early.current !== undefined) project.cancel(early.current);
      drop();
    } else if (/^F\d+$/.test(event.key) || (isMod && event.key === "y")) {
      commit();
    } else if (way && widget.kind === "number" && !event.altKey) {
      const from = Number(typed ?? field.text);
      if (Number.isNaN(from) && (isTyping || field.isWritten)) return;
      event.preventDefault();
      const to = (from || 0) + way * widget.step * (event.shiftKey ? 10 : 1);
      const within = Math.min(Math.max(to, widget.min), widget.max);
      write(String(Number(within.toFixed(6))), (gesture.current ??= project.newGesture()));
    }
  };

  const value = typed ?? held;
  const Box = isLines ? "textarea" : "input";
  const isCode = widget.kind === "text" && widget.isCode;
  return (
    <Box
      ref={box}
      className={`typed ${isInline ? "chip" : "input"} ${isCode ? "code" : ""}`}
      aria-label={label}
      aria-description={field.help}
      data-unwritten={(!field.isWritten && !isTyping) || undefined}
      data-invalid={field.problem?.isError || undefined}
      value={value}
      placeholder={field.text || (isInline ? "…" : "")}
      size={Math.max((value || field.text).length, 1)}
      rows={isLines ? Math.min(value.split("\n").length, 16) : undefined}
      wrap={isCode ? "off" : undefined}
      dir="auto"
      autoComplete="off"
      spellCheck={false}
      onChange={({ target }) => {
        typing.current = { text: target.value, over: typing.current?.over ?? field.text };
        setTyped(target.value);
      }}
      onFocus={({ target }) => {
        gesture.current = undefined;
        if (widget.kind !== "text" || !field.isWritten) target.select();
      }}
      onBlur={({ target: { selectionEnd: caret, value: text } }) => {
        onLeave?.(caret !== null && caret < text.length ? caret : undefined);
        commit();
      }}
      onKeyDown={onKeyDown}
    />
  );
}
