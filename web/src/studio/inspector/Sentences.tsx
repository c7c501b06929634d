// Rules as cards of sentences, in which each part opens a menu or is typed in.

import { Ellipsis, Plus } from "lucide-react";
import { Fragment, type ReactNode, useState } from "react";
import { Button as AriaButton, Dialog, DialogTrigger, Popover } from "react-aria-components";
import type { FormField, RuleCard, RuleLine, RulePart } from "../calls";
import { Control } from "./Control";
import { BlameContext, keyOf } from "./editing";
import { LeftOut, Problem, Row, helpOf } from "./Fields";
import { OfferButton, takeOfferByKey } from "./Offers";

interface Props {
  cards: RuleCard[];
  leftOut: number;
  buttons: RulePart[];
}

export function Sentences({ cards, leftOut, buttons }: Props): ReactNode {
  return (
    <div className="rule-cards">
      {cards.map((card) => (
        <Card key={keyOf(card.path)} card={card} />
      ))}
      <LeftOut count={leftOut} />
      <AddButtons parts={buttons} className="button" />
    </div>
  );
}

function AddButtons({ parts, className }: { parts: RulePart[]; className: string }): ReactNode {
  return parts.map(
    (part) =>
      part.kind === "menu" && (
        <OfferButton key={part.label} {...part} className={`${className} adds`} skipsLoneOffer>
          <Plus aria-hidden />
          {part.text}
        </OfferButton>
      ),
  );
}

function Card({ card }: { card: RuleCard }): ReactNode {
  const [refusal, setRefusal] = useState<string | null>(null);
  const isFixed = card.origin !== null;
  return (
    <fieldset className="rule-card" data-path={keyOf(card.path)} data-fixed={isFixed || undefined}>
      {card.origin && <legend className="rule-origin">from {card.origin}</legend>}
      {card.lines.map((line) => (
        <Line key={`${keyOf(line.path)} ${line.depth}`} line={line} isFixed={isFixed} />
      ))}
      {card.buttons.length > 0 && (
        <BlameContext value={setRefusal}>
          <div className="rule-buttons">
            <AddButtons parts={card.buttons} className="button quiet" />
          </div>
          <Problem refusal={refusal} note={null} />
        </BlameContext>
      )}
    </fieldset>
  );
}

function Line({ line, isFixed }: { line: RuleLine; isFixed: boolean }): ReactNode {
  const [refusal, setRefusal] = useState<string | null>(null);
  const notes = line.parts.map((part) => (part.kind === "field" ? part.field.problem : null));
  const words = line.parts.map((part) => (part.kind === "field" ? part.field.text : part.text));
  return (
    <BlameContext value={setRefusal}>
      <div
        className="rule-line"
        data-path={keyOf(line.path)}
        data-nested={line.depth > 0 || undefined}
        style={{ marginLeft: Math.min(line.depth, 6) * 16 }}
        onKeyDownCapture={(event) => takeOfferByKey(event, line.menu, setRefusal)}
      >
        <span className="rule-lead">{line.lead}</span>{" "}
        <div className="rule-sentence">
          {line.parts.map((part, place) => (
            <Fragment key={part.kind === "field" ? keyOf(part.field.path) : place}>
              {place > 0 && !words[place]?.startsWith(",") && " "}
              {isFixed || part.kind === "words" ? words[place] : <Part part={part} />}
            </Fragment>
          ))}
        </div>
        {line.menu && (
          <OfferButton
            menu={line.menu}
            label={`Options for “${[line.lead, ...words].join(" ").replaceAll(" ,", ",").trim()}”`}
            className="button icon"
          >
            <Ellipsis aria-hidden />
          </OfferButton>
        )}
      </div>
      <Problem refusal={refusal} note={notes.find(Boolean) ?? line.problem} />
    </BlameContext>
  );
}

function Part({ part }: { part: Exclude<RulePart, { kind: "words" }> }): ReactNode {
  if (part.kind === "menu") {
    const label = part.label === part.text ? part.label : `${part.label}: ${part.text}`;
    return (
      <OfferButton menu={part.menu} label={label} className="chip verb">
        {part.text}
      </OfferButton>
    );
  }
  const { field } = part;
  const isLarge =
    field.inside !== null ||
    (field.hasMenu && field.widget.kind === "text" && field.widget.isLines);
  return (
    <span className="part" data-path={keyOf(field.path)} data-help={helpOf(field)}>
      {field.widget.kind !== "group" && <Control field={field} isInline />}
      {(isLarge || (field.hasMenu && field.widget.kind === "picture")) && <Details field={field} />}
    </span>
  );
}

/** What is too much for a sentence opens beside it. */
function Details({ field }: { field: FormField }): ReactNode {
  return (
    <DialogTrigger>
      <AriaButton className="chip" aria-label={`Details of ${field.label}`}>
        {field.widget.kind === "group" ? field.text : <Ellipsis aria-hidden />}
      </AriaButton>
      <Popover className="popover" offset={4} maxHeight={420}>
        <Dialog className="form-details form-body" aria-label={field.label}>
          <Row field={field} showsHelp />
        </Dialog>
      </Popover>
    </DialogTrigger>
  );
}
