// The widget of one field, in a row of a form or in a sentence.

import { ArrowUpRight, Braces, ChevronDown, Pencil, Plus } from "lucide-react";
import { type ReactNode, use, useRef, useState } from "react";
import { Button as AriaButton } from "react-aria-components";
import type { FormField } from "../calls";
import { ImageDialog } from "../palette/ImagePicker";
import { ImagePicture } from "../palette/ImagePicture";
import { project } from "../project";
import { askToRename } from "../references/asking";
import { IconButton } from "../ui/Button";
import { SpritePicture } from "../ui/SpritePicture";
import { BlameContext, editAndShow, keyOf, openForm, tryEdit } from "./editing";
import { OfferButton } from "./Offers";
import { Typed } from "./Typed";

interface Props {
  field: FormField;
  isInline: boolean;
}

export function Control({ field, isInline }: Props): ReactNode {
  const { widget, path, label, text } = field;
  const blame = use(BlameContext);
  switch (widget.kind) {
    case "number":
      return (
        <span className="number-box">
          <Typed field={field} isInline={isInline} />
          <span className="number-end">
            {widget.unit && !Number.isNaN(Number(text)) && (
              <span className="unit">{widget.unit}</span>
            )}
            {widget.hasChoices && (
              <OfferButton
                menu={{ value: path }}
                label="Use a variable"
                className="button icon"
                hasTip
              >
                <ChevronDown aria-hidden />
              </OfferButton>
            )}
          </span>
        </span>
      );
    case "text":
      if (widget.hasValues) return <TextWithValues field={field} isInline={isInline} />;
      return <Typed field={field} isInline={isInline} />;
    case "switch":
      return (
        <button
          className="switch"
          role="switch"
          aria-label={label}
          aria-checked={widget.isOn}
          onClick={() => tryEdit({ change: { type: path }, text: String(!widget.isOn) }, blame)}
        >
          <span className="switch-track" data-unwritten={!field.isWritten || undefined} />
          {!["true", "false"].includes(text) && <span className="muted cut-short">{text}</span>}
        </button>
      );
    case "choice":
      return <ChoiceControl field={field} isInline={isInline} />;
    case "choices":
      return (
        <span className="chips">
          {widget.items.map((item) => (
            <span key={keyOf(item.path)} className="part" data-path={keyOf(item.path)}>
              <ChoiceControl field={item} isInline />
            </span>
          ))}
          <OfferButton menu={{ add: path }} label={`Add to ${label}`} className="chip adds">
            {widget.items.length === 0 && text}
            <Plus aria-hidden />
          </OfferButton>
        </span>
      );
    case "colour":
      return (
        <>
          <Swatch field={field} />
          <Typed field={field} isInline={isInline} />
        </>
      );
    case "picture":
      return <PictureControl field={field} isInline={isInline} {...widget} />;
    case "name":
      return (
        <AriaButton
          className={isInline ? "chip" : "input picks"}
          aria-label={`Rename ${text}`}
          onPress={() => askToRename(widget.owner)}
        >
          <Value field={field} />
          <Pencil aria-hidden />
        </AriaButton>
      );
    default:
      return <span className="muted">{text}</span>;
  }
}

function Value({ field }: { field: FormField }): ReactNode {
  return (
    <span className="cut-short" dir="auto" data-unwritten={!field.isWritten || undefined}>
      {field.text || "none"}
    </span>
  );
}

/** A text, and a menu that puts a value such as the score where its caret was. */
function TextWithValues({ field, isInline }: Props): ReactNode {
  const blame = use(BlameContext);
  const caret = useRef<number>(undefined);
  const insert = (value: string): void => {
    const at = caret.current ?? field.text.length;
    const before = field.text.slice(0, at).replace(/[\p{L}\p{N}}:]$/u, "$& ") + value;
    const after = field.text.slice(at).replace(/^[\p{L}\p{N}{]/u, " $&");
    if (editAndShow({ change: { type: field.path }, text: before + after }, blame))
      caret.current = before.length;
  };
  return (
    <>
      <Typed field={field} isInline={isInline} onLeave={(at) => (caret.current = at)} />
      <OfferButton
        menu={{ insert: field.path }}
        label={`Insert a value in ${field.label}`}
        className="button icon"
        hasTip
        onInsert={insert}
      >
        <Braces aria-hidden />
      </OfferButton>
    </>
  );
}

function ChoiceControl({ field, isInline }: Props): ReactNode {
  const { path, label, text, leadsTo } = field;
  const className = isInline ? "chip" : "input picks";
  return (
    <>
      <OfferButton
        menu={{ value: path }}
        label={`${label}: ${text || "none"}`}
        className={className}
      >
        <Value field={field} />
        {!isInline && <ChevronDown aria-hidden />}
      </OfferButton>
      {leadsTo && (
        <IconButton icon={ArrowUpRight} label={`Open ${text}`} onPress={() => openForm(leadsTo)} />
      )}
    </>
  );
}

type PictureProps = Props & { image: unknown; sprite: number | null };

function PictureControl({ field, isInline, image, sprite }: PictureProps): ReactNode {
  const blame = use(BlameContext);
  const [isPicking, setIsPicking] = useState(false);
  const size = isInline ? 16 : 22;
  return (
    <>
      {field.isWritten && CSS.supports("color", field.text) && <Swatch field={field} />}
      <AriaButton
        className={isInline ? "chip" : "input picks"}
        aria-label={`${field.label}: ${field.text || "none"}`}
        onPress={() => setIsPicking(true)}
      >
        {sprite !== null && <SpritePicture sprite={sprite} size={size} />}
        {sprite === null && image !== null && <ImagePicture image={image} size={size} />}
        <Value field={{ ...field, text: field.text.replace(/^builtin:/, "") }} />
        {!isInline && <ChevronDown aria-hidden />}
      </AriaButton>
      {isPicking && (
        <ImageDialog
          value={image}
          onChange={(text) => tryEdit({ change: { choose: field.path }, text }, blame)}
          onClose={() => setIsPicking(false)}
        />
      )}
    </>
  );
}

/** The browser's own picker. One visit to it is one step of the history. */
function Swatch({ field }: { field: FormField }): ReactNode {
  const blame = use(BlameContext);
  const gesture = useRef<number>(undefined);
  return (
    <input
      type="color"
      className="colour-well"
      aria-label={`Pick ${field.label}`}
      data-empty={!CSS.supports("color", field.text) || undefined}
      value={hexOf(field.text)}
      onFocus={() => (gesture.current = project.newGesture())}
      onChange={({ target }) =>
        tryEdit({ change: { choose: field.path }, text: target.value }, blame, gesture.current)
      }
    />
  );
}

let scratch: OffscreenCanvasRenderingContext2D | undefined;

function hexOf(colour: string): string {
  scratch ??= new OffscreenCanvas(1, 1).getContext("2d")!;
  scratch.fillStyle = "gray";
  scratch.fillStyle = colour.startsWith("#") && colour.length === 9 ? colour.slice(0, 7) : colour;
  return scratch.fillStyle.startsWith("#") ? scratch.fillStyle : "#808080";
}
