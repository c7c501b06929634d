// The look and the layout of our lenient JSON: colours, indentation, folds and paired brackets.

import { closeBrackets } from "@codemirror/autocomplete";
import {
  StreamLanguage,
  bracketMatching,
  codeFolding,
  foldGutter,
  foldService,
  indentOnInput,
  indentService,
  syntaxHighlighting,
  syntaxTree,
} from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import { tagHighlighter, tags } from "@lezer/highlight";

const json = StreamLanguage.define({
  name: "json",
  startState: () => ({ isInComment: false }),
  token(stream, state) {
    if (state.isInComment || stream.match("/*")) {
      state.isInComment = !stream.match(/^.*?\*\//);
      if (state.isInComment) stream.skipToEnd();
      return "comment";
    }
    if (stream.eatSpace()) return null;
    if (stream.match(/^\/\/.*/)) return "comment";
    if (stream.eat(/[{}[\],:]/)) return "punctuation";
    const isQuoted = stream.match(/^(?:"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?)/);
    if (!isQuoted && !stream.eatWhile(/[^\s{}[\],:"'/]/)) stream.next();
    if (stream.match(/^\s*:/, false)) return "propertyName";
    return isQuoted ? "string" : "literal";
  },
  languageData: {
    commentTokens: { line: "//", block: { open: "/*", close: "*/" } },
    indentOnInput: /^\s*[}\]]$/,
  },
});

const colours = tagHighlighter([
  { tag: tags.comment, class: "text-comment" },
  { tag: tags.punctuation, class: "text-sign" },
  { tag: tags.propertyName, class: "text-key" },
  { tag: tags.string, class: "text-string" },
  { tag: tags.literal, class: "text-literal" },
]);

const OPENS = /[{[]\s*(?:\/\/.*)?$/;
const CLOSES = /^\s*[}\]]/;
const depthOf = (line: string): number => line.search(/\S/);

const indentation = indentService.of((context, at) => {
  let above = context.lineAt(at, -1);
  if (above.from === context.lineAt(at, 1).from && above.from > 0)
    above = context.lineAt(above.from - 1);
  while (above.from > 0 && depthOf(above.text) < 0) above = context.lineAt(above.from - 1);
  const steps = Number(OPENS.test(above.text)) - Number(CLOSES.test(context.textAfterPos(at)));
  const columns = context.countColumn(above.text, Math.max(depthOf(above.text), 0));
  return Math.max(columns + steps * context.unit, 0);
});

/** A fold runs to the next line that is indented no further, so a broken file folds too. */
const folds = foldService.of(({ doc }, start, end) => {
  const first = doc.lineAt(start);
  if (!OPENS.test(first.text) || first.number === doc.lines) return null;
  const [depth, rest] = [depthOf(first.text), doc.iterLines(first.number + 1)];
  let at = end + 1;
  for (const line of rest) {
    const own = depthOf(line);
    if (own >= 0 && own <= depth)
      return at > end + 1 ? { from: end, to: CLOSES.test(line) ? at + own : at - 1 } : null;
    at += line.length + 1;
  }
  return null;
});

/** Inside a text, a bracket or the other quote may be a cell of a level, which must come alone. */
const pairs = EditorState.languageData.of((state, at) => {
  const { name, from, to } = syntaxTree(state).resolveInner(at, -1);
  const isInText = /string|propertyName|comment/.test(name) && at < to;
  const brackets = isInText ? [state.sliceDoc(from, from + 1)] : ["{", "[", '"', "'"];
  return [{ closeBrackets: { brackets, before: ",:}]" } }];
});

export const jsonLanguage: Extension = [
  json,
  syntaxHighlighting(colours),
  indentation,
  indentOnInput(),
  folds,
  codeFolding(),
  foldGutter({ openText: "▾", closedText: "▸" }),
  bracketMatching(),
  pairs,
  closeBrackets(),
];
