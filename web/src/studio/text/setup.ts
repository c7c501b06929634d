// The CodeMirror extensions for a file.

import { closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, insertNewline } from "@codemirror/commands";
import { foldKeymap, indentUnit } from "@codemirror/language";
import { lintGutter } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  EditorView,
  drawSelection,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  rectangularSelection,
  tooltips,
} from "@codemirror/view";
import type { OpenFile } from "../calls";
import { project } from "../project";
import { assistance, explaining } from "./assist";
import { jsonLanguage } from "./language";
import { marks } from "./marks";

/** CodeMirror's keys that the studio has other uses for. */
const TAKEN = ["Mod-Enter", "Mod-i"];
/** The Problems bar lies over the foot of the text. */
const FOOT = 44;

/** The browser's own Undo, from its menus, would go by a history that isn't ours. */
const oneHistory = EditorView.domEventHandlers({
  beforeinput({ inputType }) {
    const step = { historyUndo: project.undo, historyRedo: project.redo }[inputType];
    step?.();
    return step !== undefined;
  },
});

export function setUp(file: string, { isJson, indent }: OpenFile, isMain: boolean): Extension {
  return [
    EditorView.darkTheme.of(true),
    EditorView.contentAttributes.of({ "aria-label": `Text of ${file}` }),
    EditorView.scrollMargins.of(() => ({ bottom: FOOT })),
    EditorState.allowMultipleSelections.of(true),
    tooltips({ parent: tooltipLayer() }),
    lintGutter(),
    lineNumbers(),
    highlightActiveLineGutter(),
    highlightSpecialChars(),
    drawSelection(),
    rectangularSelection(),
    search({ top: true }),
    indentUnit.of(indent),
    marks,
    oneHistory,
    explaining,
    isMain ? assistance : [],
    // The blanks that begin a row of a level are cells, and no indentation.
    isJson
      ? [jsonLanguage, keymap.of(closeBracketsKeymap)]
      : keymap.of([{ key: "Enter", run: insertNewline, shift: insertNewline }]),
    keymap.of(
      [...defaultKeymap, ...searchKeymap, ...foldKeymap].filter(
        ({ key }) => !TAKEN.includes(key ?? ""),
      ),
    ),
  ];
}

let layer: HTMLElement | undefined;

/** Outside the panel, which would cut them off. */
function tooltipLayer(): HTMLElement {
  layer ??= document.body.appendChild(document.createElement("div"));
  layer.className = "text-tooltips";
  return layer;
}
