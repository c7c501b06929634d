// Completion and help in the main file. The engine knows what to say, and this shows it.

import {
  type Completion,
  type CompletionSource,
  acceptCompletion,
  autocompletion,
  pickedCompletion,
  startCompletion,
} from "@codemirror/autocomplete";
import { forEachDiagnostic } from "@codemirror/lint";
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { EditorView, type Tooltip, hoverTooltip, keymap, showTooltip } from "@codemirror/view";
import type { Completions } from "../calls";
import { project } from "../project";

const WORD = /^[\p{L}_][\p{L}\p{N}_]*$/u;

const completions: CompletionSource = ({ pos, explicit }) => {
  const found = project.ask("complete", pos);
  // A list that opened after every comma would take the Enter that was meant for a new line.
  if (!found || (found.isUntyped && !explicit)) return null;
  return { from: found.from, options: optionsOf(found), validFor: WORD };
};

function optionsOf({ options, tail, commaAt }: Completions): Completion[] {
  return options.map(({ label, noun, about, text: [before, after], leadsOn }, place) => ({
    label,
    detail: noun,
    // They come with the most usual first.
    sortText: String(place).padStart(6, "0"),
    info: about ? () => paragraphs(about) : undefined,
    apply(editor, completion, from, to) {
      const comma = commaAt === null ? [] : [{ from: commaAt, insert: "," }];
      editor.dispatch({
        changes: [...comma, { from, to: to + tail, insert: before + after }],
        selection: { anchor: from + comma.length + before.length },
        annotations: pickedCompletion.of(completion),
        userEvent: "input.complete",
        scrollIntoView: true,
      });
      if (leadsOn) startCompletion(editor);
    },
  }));
}

/** Each line is a paragraph, with code between backticks. Of a link, only its words are kept. */
function paragraphs(about: string): HTMLElement {
  const box = element("div", "text-help");
  for (const line of about.replaceAll(/\[([^\]]+)\]\([^)]+\)/g, "$1").split("\n")) {
    const parts = line.split("`").map((part, at) => (at % 2 ? element("code", "", part) : part));
    box.append(element("p", "", ...parts));
  }
  return box;
}

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function helpAt(at: number): { from: number; to: number; box: HTMLElement } | undefined {
  const help = project.ask("help", at);
  if (!help) return undefined;
  const box = paragraphs(help.about);
  box.prepend(element("h3", "", help.title, " ", element("span", "muted", help.noun)));
  return { ...help.range, box };
}

function tooltipOf(from: number, to: number, dom: HTMLElement): Tooltip {
  dom.role = "tooltip";
  return { pos: from, end: to, above: true, create: () => ({ dom }) };
}

const setAskedHelp = StateEffect.define<Tooltip | null>();

const askedHelp = StateField.define<Tooltip | null>({
  create: () => null,
  update(shown, { effects, docChanged, selection }) {
    const asked = effects.find((effect) => effect.is(setAskedHelp));
    return asked ? asked.value : docChanged || selection ? null : shown;
  },
  provide: (field) => showTooltip.from(field),
});

/** Shows what hovering at the cursor would: any problems there, and with `hasKeys` the help. */
export function explain(editor: EditorView, hasKeys: boolean): void {
  const { from: at } = editor.state.selection.main;
  const help = hasKeys ? (helpAt(at) ?? helpAt(at + 1)) : undefined;
  const box = help?.box ?? element("div", "text-help");
  forEachDiagnostic(editor.state, ({ message, severity }, from, to) => {
    if (from <= at && at <= to) box.append(element("p", severity, message));
  });
  if (!box.hasChildNodes()) box.append(element("p", "", "Put the cursor in a key or a value."));
  const said = [...box.children].map((part) => part.textContent).join("\n");
  editor.dispatch({
    effects: [setAskedHelp.of(tooltipOf(help?.from ?? at, at, box)), EditorView.announce.of(said)],
  });
}

function closeHelp(editor: EditorView): boolean {
  if (editor.state.field(askedHelp)) editor.dispatch({ effects: setAskedHelp.of(null) });
  return false;
}

/** For every file. */
export const explaining: Extension = [
  askedHelp,
  keymap.of([{ key: "Escape", run: closeHelp }]),
  EditorView.domEventHandlers({ blur: (_, editor) => void setTimeout(() => closeHelp(editor)) }),
];

/** For the main file, whose keys the engine knows. */
export const assistance: Extension = [
  autocompletion({ override: [completions], icons: false }),
  // With no list open, Tab goes on to the next control.
  keymap.of([{ key: "Tab", run: acceptCompletion }]),
  hoverTooltip(
    (_, at) => {
      const help = helpAt(at);
      return help ? tooltipOf(help.from, help.to, help.box) : null;
    },
    { hideOnChange: true, hoverTime: 450 },
  ),
];
