// The form of whatever is selected. The engine makes it; this side knows no key.

import { FileWarning, SlidersHorizontal } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import { useStore } from "../../store";
import type { KeyPath } from "../calls";
import { useCommands } from "../commands";
import { useAnswer } from "../project";
import { type Selection, selection, view } from "../selection";
import { giveOwnSettings } from "../things/actions";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { changed, keyOf, openForm, startsWith } from "./editing";
import { Unfolding } from "./Fields";
import { elementAt, focusIn, pointOut } from "./focus";
import { FormBody } from "./FormBody";
import { Header, Places } from "./Header";
import { Prompt } from "./Offers";
import "./inspector.css";
import "./sentences.css";

const FIRST_ITEMS = 40;
const MOST_REMEMBERED = 20;

/** How the author has unfolded the form of one selection. */
interface Unfolded {
  of: Selection;
  /** The field to have on show. */
  path: KeyPath;
  opened: [KeyPath, boolean][];
  search: string;
  limit: number;
}

function unfoldedAtFirst(of: Selection): Unfolded {
  return { of, path: of.path, opened: [], search: "", limit: FIRST_ITEMS };
}

export function Inspector(): ReactNode {
  const chosen = useStore(selection);
  const [kept, setUnfolded] = useState(() => unfoldedAtFirst(chosen));
  const unfolded = kept.of === chosen ? kept : unfoldedAtFirst(chosen);
  const { path, opened, search, limit } = unfolded;
  const answer = useAnswer("form", { path, opened, search, limit });
  const form = useKeptWhileTyping(answer);
  const body = useRef<HTMLDivElement>(null);
  const foot = useRef<HTMLParagraphElement>(null);
  const explain = (field: Element | null): void => {
    const help = field?.closest<HTMLElement>("[data-help]")?.dataset.help;
    if (foot.current) foot.current.textContent = help ?? "";
  };
  // A field that goes while it has the focus tells nobody.
  useEffect(() => explain(document.activeElement));
  const formKey = form && keyOf(form.path);
  const goBack = useWayBack(formKey);

  const parent = form?.crumbs.at(-1);
  const focus = (): void =>
    focusIn(body.current && (elementAt(body.current, path) ?? body.current));
  const group = "Inspector";
  useCommands([
    { label: "Go to the Inspector", group, keys: ["Alt+4"], run: focus, worksInText: true },
    {
      label: "Show the form that this one is in",
      group,
      keys: ["Alt+U"],
      run: () => parent && openForm(parent.path),
      worksInText: true,
    },
    {
      label: "Show the last form again",
      group,
      keys: ["Alt+Shift+4"],
      run: () => goBack?.(),
      worksInText: true,
    },
    { label: "Write what was typed", group, keys: ["Enter"] },
    { label: "Drop what was typed", group, keys: ["Escape"] },
    {
      label: "Raise or lower a number (with Shift, by ten)",
      group,
      keys: ["ArrowUp", "ArrowDown"],
    },
    { label: "Move a rule, a step or an item", group, keys: ["Alt+ArrowUp", "Alt+ArrowDown"] },
    { label: "Remove a rule, a step or an item", group, keys: ["Alt+Delete"] },
  ]);

  const showSelection = useEffectEvent((now: Selection) => {
    if (!form || !body.current) return;
    const element = now.path.length > form.path.length && elementAt(body.current, now.path);
    if (element) pointOut(element);
    // The button that led here is gone, and the keyboard needs somewhere to go on from.
    const isAdrift = now.by === "Inspector" && document.activeElement === document.body;
    if (element && now.by === "Problems") focusIn(element);
    else if (isAdrift) body.current.focus();
  });
  useEffect(() => showSelection(chosen), [chosen]);

  const showChange = useEffectEvent(() => {
    const outcome = changed.get();
    if (!outcome) return;
    if (keyOf(outcome.form) === formKey) {
      const ways = outcome.path.map((_, depth): [KeyPath, boolean] => [
        outcome.path.slice(0, depth),
        true,
      ]);
      const others = opened.filter(([it]) => !startsWith(outcome.path, it));
      setUnfolded({ ...unfolded, path: outcome.path, opened: [...others, ...ways] });
    } else if (outcome.isNew) openForm(outcome.path);
    // By then the menu has closed, and given the focus back to its button.
    setTimeout(() => {
      const element = body.current && elementAt(body.current, outcome.path);
      if (document.querySelector(".popover, .dialog") || changed.get() !== outcome) return;
      if (!element?.contains(document.activeElement)) focusIn(element ?? body.current);
      // The text that something new begins with is there to be typed over, unless it shows a value.
      const box = element?.querySelector<HTMLInputElement>(".typed:focus");
      if (outcome.isNew && !box?.value.includes("{")) box?.select();
      element?.scrollIntoView({ block: "nearest" });
    });
  });
  useEffect(() => changed.subscribe(() => showChange()), []);

  const unfolding = useMemo(
    () => ({
      setOpen: (at: KeyPath, isOpen: boolean) =>
        setUnfolded({ ...unfolded, opened: [...unfolded.opened, [at, isOpen]] }),
      showMore: () => setUnfolded({ ...unfolded, limit: unfolded.limit * 3 }),
    }),
    [unfolded],
  );

  if (!form)
    return (
      <Empty title="The game's text can't be read" icon={FileWarning}>
        <p>Undo the last change, or mend the line that the list of problems names.</p>
        <Button onPress={() => view.set("Text")}>Show the text</Button>
      </Empty>
    );
  const isInRows = chosen.cells && form.path.length === 2 && form.path[0] === "objects";
  return (
    <div className="pane inspector" inert={!answer}>
      <Places form={form} />
      <Header form={form} goBack={goBack} />
      <div
        key={formKey}
        ref={body}
        className="scrolls form-body"
        tabIndex={-1}
        onFocusCapture={({ target }) => explain(target)}
        onBlurCapture={() => explain(null)}
      >
        {isInRows && (
          <div className="form-banner">
            <p className="muted">This form changes every {form.title}.</p>
            <Button icon={SlidersHorizontal} onPress={giveOwnSettings}>
              Only this one
            </Button>
          </div>
        )}
        <Unfolding value={unfolding}>
          <FormBody
            form={form}
            search={search}
            setSearch={(text) => setUnfolded({ ...unfolded, search: text })}
          />
        </Unfolding>
      </div>
      <p ref={foot} className="form-help" aria-hidden />
      <Prompt />
    </div>
  );
}

/** Half-typed text has no form, so the last one stays on show, and nothing flickers. */
function useKeptWhileTyping<T>(answer: T | undefined): T | undefined {
  const [last, setLast] = useState(answer);
  if (answer && answer !== last) setLast(answer);
  return useStore(view) === "Text" ? (answer ?? last) : answer;
}

/** Goes to the form that was on show before this one, if there was one. */
function useWayBack(formKey: string | undefined): (() => void) | undefined {
  const [visited, setVisited] = useState<string[]>([]);
  if (formKey && visited.at(-1) !== formKey) {
    const isBack = visited.at(-2) === formKey;
    setVisited(isBack ? visited.slice(0, -1) : [...visited.slice(-MOST_REMEMBERED), formKey]);
  }
  const last = visited.at(-2);
  return last === undefined ? undefined : () => openForm(JSON.parse(last));
}
