// The menus of a form. The engine makes each as it opens.

import { Check } from "lucide-react";
import { type KeyboardEvent, type ReactNode, use, useRef, useState } from "react";
import { Button as AriaButton, MenuTrigger, Popover } from "react-aria-components";
import { useStore } from "../../store";
import type { FormEdit, FormMenu, FormOffer } from "../calls";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { type Choice, ChoiceList } from "../ui/Menu";
import { SpritePicture } from "../ui/SpritePicture";
import { Tip } from "../ui/Tip";
import { type Blame, BlameContext, editAndShow, offersOf, prompt, takeOffer } from "./editing";

interface Props {
  menu: FormMenu;
  /** The button's name, and the menu's. */
  label: string;
  className: string;
  /** A menu of one offer is not worth opening. */
  skipsLoneOffer?: boolean;
  hasTip?: boolean;
  /** Takes what an offer has to put into a text. */
  onInsert?: (text: string) => void;
  children: ReactNode;
}

export function OfferButton(props: Props): ReactNode {
  const { menu, label, className, skipsLoneOffer, hasTip, onInsert, children } = props;
  const blame = use(BlameContext);
  const [shown, setShown] = useState<{ menu: FormMenu; offers: FormOffer[] } | null>(null);
  const next = useRef<FormMenu>(undefined);
  const onOpenChange = (isOpen: boolean): void => {
    const wanted = isOpen ? menu : next.current;
    next.current = undefined;
    const offers = wanted ? offersOf(wanted) : [];
    if (isOpen && skipsLoneOffer && offers.length === 1) takeOffer(offers[0]!, blame);
    else setShown(wanted ? { menu: wanted, offers } : null);
  };
  const take = (offer: FormOffer): void => {
    const { effect } = offer;
    if (typeof effect === "object" && "insert" in effect) onInsert?.(effect.insert);
    else next.current = takeOffer(offer, blame);
  };
  const choices = (): Choice[] => {
    const offers = shown?.offers ?? [];
    const hasMarks = offers.some((offer) => offer.isCurrent);
    const choice = (offer: FormOffer): Choice => ({
      label: offer.label,
      about: offer.about ?? undefined,
      group: offer.group ?? undefined,
      keys: offer.key ? [offer.key] : undefined,
      picture: (
        <>
          {hasMarks && <Check className="offer-mark" data-on={offer.isCurrent} aria-hidden />}
          {offer.sprite !== null && <SpritePicture sprite={offer.sprite} size={18} />}
        </>
      ),
      run: () => take(offer),
      forNewName: makesAName(offer) ? (name) => choice(named(offer, name)) : undefined,
    });
    return offers.map(choice);
  };
  const button = (
    <AriaButton className={className} aria-label={label}>
      {children}
    </AriaButton>
  );
  return (
    <MenuTrigger isOpen={shown !== null} onOpenChange={onOpenChange}>
      {hasTip ? <Tip label={label}>{button}</Tip> : button}
      {shown && (
        <Popover
          key={JSON.stringify(shown.menu)}
          className="popover offers"
          offset={4}
          maxHeight={420}
        >
          <ChoiceList label={label} choices={choices} />
        </Popover>
      )}
    </MenuTrigger>
  );
}

type Asking = FormOffer & { effect: { ask: { edit: FormEdit } } };

function makesAName(offer: FormOffer): offer is Asking {
  return typeof offer.effect === "object" && "ask" in offer.effect && offer.label.startsWith("New");
}

/** The same offer, with no need to ask. */
function named(offer: Asking, text: string): FormOffer {
  const label = offer.label.replace("…", ` called “${text}”`);
  return { ...offer, label, effect: { edit: { ...offer.effect.ask.edit, text } } };
}

/** Takes the offer of a menu that has this key, without opening it. */
export function takeOfferByKey(event: KeyboardEvent, menu: FormMenu | null, blame: Blame): void {
  const isOwn = event.currentTarget.contains(event.target as Node);
  if (!menu || !isOwn || !event.altKey || event.shiftKey || event.ctrlKey) return;
  const key = `Alt+${event.key}`;
  if (!["Alt+ArrowUp", "Alt+ArrowDown", "Alt+Delete"].includes(key)) return;
  // A menu's button would open on these.
  event.preventDefault();
  event.stopPropagation();
  (document.activeElement as HTMLElement | null)?.dispatchEvent(new Event("commit"));
  const offer = offersOf(menu).find((it) => it.key === key);
  if (offer) takeOffer(offer, blame);
}

/** Asks for the name of something new, or for an expression. */
export function Prompt(): ReactNode {
  const asked = useStore(prompt);
  return asked && <PromptDialog {...asked} />;
}

const close = (): void => prompt.set(null);

function PromptDialog({
  title,
  label,
  edit,
}: NonNullable<ReturnType<typeof prompt.get>>): ReactNode {
  const [text, setText] = useState(edit.text);
  const [refusal, setRefusal] = useState<string | null>(null);
  return (
    <Dialog title={title} onClose={close}>
      <form
        className="prompt"
        onSubmit={(event) => {
          event.preventDefault();
          if (editAndShow({ ...edit, text }, setRefusal)) close();
        }}
      >
        <label>
          {label}
          <input
            className="input"
            value={text}
            onChange={(event) => setText(event.target.value)}
            onFocus={(event) => event.target.select()}
            data-invalid={refusal ? true : undefined}
            spellCheck={false}
            // oxlint-disable-next-line jsx-a11y/no-autofocus -- the author has just asked for it
            autoFocus
          />
        </label>
        {refusal && (
          <p className="form-problem" role="alert">
            {refusal}
          </p>
        )}
        <footer>
          <Button onPress={close}>Cancel</Button>
          <Button look="main" type="submit">
            OK
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}
