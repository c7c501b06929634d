// The rows of a form.

import { ChevronRight, Ellipsis, Plus, RotateCcw } from "lucide-react";
import { type ReactNode, createContext, use, useRef, useState } from "react";
import { Button as AriaButton } from "react-aria-components";
import type { FormField, FormFields, FormNote, KeyPath } from "../calls";
import { Button, IconButton } from "../ui/Button";
import { SpritePicture } from "../ui/SpritePicture";
import { Control } from "./Control";
import { BlameContext, editAndShow, keyOf, openForm } from "./editing";
import { focusIn } from "./focus";
import { OfferButton, takeOfferByKey } from "./Offers";
import { Sentences } from "./Sentences";

/** How much of the form is asked for. */
export const Unfolding = createContext({
  setOpen: (_path: KeyPath, _isOpen: boolean): void => {},
  showMore: (): void => {},
});

export function FieldList({ path, inside }: { path: KeyPath; inside: FormFields }): ReactNode {
  const [refusal, setRefusal] = useState<string | null>(null);
  return (
    <>
      {inside.fields.map((field) => (
        <Row key={keyOf(field.path)} field={field} />
      ))}
      <LeftOut count={inside.leftOut} />
      {inside.add && (
        <BlameContext value={setRefusal}>
          <OfferButton
            menu={{ add: path }}
            label={inside.add}
            className="button quiet adds"
            skipsLoneOffer
          >
            <Plus aria-hidden />
            {inside.add}
          </OfferButton>
          <Problem refusal={refusal} note={null} />
        </BlameContext>
      )}
    </>
  );
}

export function LeftOut({ count }: { count: number }): ReactNode {
  const { showMore } = use(Unfolding);
  if (count === 0) return null;
  return (
    <Button look="quiet" onPress={showMore}>
      Show more ({count.toLocaleString("en")} left)
    </Button>
  );
}

export function Problem({
  refusal,
  note,
}: {
  refusal?: string | null;
  note: FormNote | null;
}): ReactNode {
  if (!refusal && !note) return null;
  const tone = refusal || note?.isError ? "error" : "warning";
  return (
    <p className="form-problem" data-tone={tone} role={refusal ? "alert" : undefined}>
      {refusal || note?.message}
    </p>
  );
}

/** A field's help, and where its value comes from. */
export function helpOf({ label, help, origin, isWritten, widget }: FormField): string {
  const lines = widget.kind === "text" && widget.isLines ? "Shift+Enter begins a new line." : "";
  const from = !isWritten && origin ? `From ${origin}.` : "";
  const all = [help, from, lines].filter(Boolean).join(" ");
  return all && `${label}: ${all}`;
}

export function Row({ field, showsHelp }: { field: FormField; showsHelp?: boolean }): ReactNode {
  const { path, label, widget, inside } = field;
  const [refusal, setRefusal] = useState<string | null>(null);
  const menu = field.hasMenu ? { field: path } : null;
  const reset = (): boolean => editAndShow({ change: { remove: path }, text: "" }, setRefusal);
  return (
    <BlameContext value={setRefusal}>
      <div className="form-field" data-path={keyOf(path)} data-kind={widget.kind}>
        <div
          className="form-row"
          data-help={helpOf(field)}
          onKeyDownCapture={(event) => takeOfferByKey(event, menu, setRefusal)}
        >
          <RowBody field={field} />
          <span className="row-end">
            {field.canReset && (
              <IconButton icon={RotateCcw} label={`Reset ${label}`} onPress={reset} />
            )}
            {menu && (
              <OfferButton
                menu={menu}
                label={`Options for ${label}`}
                className="button icon"
                hasTip
              >
                <Ellipsis aria-hidden />
              </OfferButton>
            )}
          </span>
        </div>
        {showsHelp && field.help && <p className="row-help muted">{field.help}</p>}
        <Problem refusal={refusal} note={field.problem} />
        {widget.kind === "sentences" && <Sentences {...widget} />}
        {inside?.isOpen && (
          <fieldset className="row-inside" aria-label={label}>
            <FieldList path={path} inside={inside} />
          </fieldset>
        )}
      </div>
    </BlameContext>
  );
}

function RowBody({ field }: { field: FormField }): ReactNode {
  const { path, label, text, widget, inside } = field;
  const { setOpen } = use(Unfolding);
  const control = useRef<HTMLSpanElement>(null);
  const summary = (
    <span className="muted cut-short spacer" dir="auto">
      {text}
    </span>
  );
  if (widget.kind === "sentences") return <h3 className="heading spacer">{label}</h3>;
  if (widget.kind === "link")
    return (
      <AriaButton className="row-link" onPress={() => openForm(path)}>
        <span className="row-label" data-unwritten={!field.isWritten || undefined}>
          {widget.sprite !== null && <SpritePicture sprite={widget.sprite} size={20} />}
          <span className="cut-short">{label}</span>
        </span>
        {summary}
        <ChevronRight aria-hidden />
      </AriaButton>
    );
  const fold = (rest?: ReactNode): ReactNode => (
    <AriaButton
      className={rest ? "row-link" : "row-fold"}
      aria-expanded={inside?.isOpen}
      onPress={() => setOpen(path, !inside?.isOpen)}
    >
      <span className="row-label">
        <span>{label}</span>
        <ChevronRight className="twist" aria-hidden />
      </span>
      {rest}
    </AriaButton>
  );
  if (widget.kind === "group") return fold(inside?.isOpen ? <span /> : summary);
  return (
    <>
      {inside ? (
        fold()
      ) : (
        <span className="row-label" title={field.help} onPointerUp={() => focusIn(control.current)}>
          {label}
        </span>
      )}
      <span className="row-control" ref={control}>
        <Control field={field} isInline={false} />
      </span>
    </>
  );
}
