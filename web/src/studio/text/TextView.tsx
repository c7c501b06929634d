import { startCompletion } from "@codemirror/autocomplete";
import { openSearchPanel } from "@codemirror/search";
import type { EditorView } from "@codemirror/view";
import { ChevronDown, CircleHelp, FileText, FileX, ListPlus, Search } from "lucide-react";
import { type ReactNode, type RefObject, useLayoutEffect, useRef } from "react";
import { useStore } from "../../store";
import { useCommands } from "../commands";
import { project, useAnswer } from "../project";
import { selection } from "../selection";
import { Button, CommandButton } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { type Choice, Menu } from "../ui/Menu";
import { Tip } from "../ui/Tip";
import { explain } from "./assist";
import { FileEditor } from "./FileEditor";
import { destination, followSelection, showInText, shownFile } from "./showing";
import "./text.css";

const GROUP = "Text";
const LISTED = Object.entries({
  "Take the suggestion": ["Enter", "Tab"],
  "Find the next match": ["F3", "Mod+G"],
  "Go to a line": ["Mod+Alt+G"],
  "Fold or unfold": ["Mod+Shift+[", "Mod+Shift+]"],
  "Indent less or more": ["Mod+[", "Mod+]"],
  "Turn lines into a comment, or back": ["Mod+/"],
  "Move lines up or down": ["Alt+ArrowUp", "Alt+ArrowDown"],
  "Go to the matching bracket": ["Mod+Shift+\\"],
  "Add a cursor above or below": ["Mod+Alt+ArrowUp", "Mod+Alt+ArrowDown"],
}).map(([label, keys]) => ({ label, keys, group: GROUP }));

export function TextView(): ReactNode {
  const files = useAnswer("textFiles", null) ?? [];
  const wanted = useStore(shownFile);
  const main = files[0]?.path;
  const file = wanted !== null && project.files.has(wanted) ? wanted : main;
  const fault = useAnswer("textFault", file ?? "");
  const [holder, picker] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const editor = useRef<FileEditor>(null);
  const isMain = file === main;

  useFollowing(editor);
  useLayoutEffect(() => {
    const opened = file !== undefined && !fault && project.ask("openText", file);
    if (!opened) return;
    if (shownFile.get() === null) shownFile.set(file);
    const hadFocus = holder.current!.dataset.hadFocus === "true";
    const [parent, made] = [holder.current!, new FileEditor(holder.current!, file, opened, isMain)];
    editor.current = made;
    if (hadFocus) made.view.focus();
    return () => {
      parent.dataset.hadFocus = String(made.view.hasFocus);
      editor.current = null;
      made.destroy();
    };
  }, [file, fault, isMain, holder]);

  const inEditor = (run: (view: EditorView) => unknown) => (): void => {
    if (!editor.current) return;
    editor.current.view.focus();
    run(editor.current.view);
  };
  const shared = { group: GROUP, worksInText: true, isDisabled: Boolean(fault) };
  const openPicker = (): void => picker.current?.querySelector("button")?.click();
  useCommands([
    { ...shared, label: "Go into the text", keys: ["Mod+E"], run: inEditor(() => {}) },
    { ...shared, label: "Choose a file", keys: ["Mod+O"], run: openPicker, isDisabled: false },
    ...LISTED,
  ]);
  const choices = (): Choice[] =>
    files.map(({ path, group }) => ({ label: path, group, run: () => shownFile.set(path) }));
  return (
    <section className="pane text-view" aria-label="Text">
      <div className="bar" ref={picker}>
        <Menu label="Files" choices={choices}>
          <Tip label="Choose a file" keys={["Mod+O"]}>
            <Button look="quiet" icon={FileText} aria-label={`Choose a file: ${file}`}>
              <span className="file-name cut-short">{file}</span>
              <ChevronDown aria-hidden />
            </Button>
          </Tip>
        </Menu>
        <span className="spacer" />
        <CommandButton
          {...shared}
          icon={ListPlus}
          label="Suggest"
          about="List what can be typed at the cursor."
          keys={["Ctrl+Space"]}
          isDisabled={shared.isDisabled || !isMain}
          run={inEditor(startCompletion)}
        />
        <CommandButton
          {...shared}
          icon={CircleHelp}
          label="Explain"
          about="Say what the word at the cursor means."
          keys={["Mod+I"]}
          run={inEditor((view) => explain(view, isMain))}
        />
        <CommandButton
          {...shared}
          icon={Search}
          label="Find and replace"
          keys={["Mod+F"]}
          run={inEditor(openSearchPanel)}
        />
      </div>
      {fault && (
        <Empty icon={FileX} title="This file can't be shown">
          {fault} The studio leaves it just as it is.
        </Empty>
      )}
      <div className="text-editor" ref={holder} hidden={Boolean(fault)} />
    </section>
  );
}

/** Shows what the other views select, and an undo that happens in another file. */
function useFollowing(editor: RefObject<FileEditor | null>): void {
  useLayoutEffect(() => {
    if (selection.get().by !== "Text" && destination.get()?.reason !== "problem") followSelection();

    let frame = 0;
    const onSelection = (): void => {
      const { by } = selection.get();
      cancelAnimationFrame(frame);
      if (by === "Text" || by === "Problems" || editor.current?.isInUse) return;
      // A drag selects many times in a frame.
      frame = requestAnimationFrame(followSelection);
    };
    const onChange = (): void => {
      const changed = project.changed.get();
      if (!project.wasUndone || changed.has(shownFile.get() ?? "")) return;
      const other = project.ask("textFiles", null)?.find(({ path }) => changed.has(path));
      if (other) showInText({ file: other.path, ranges: [], reason: "undo" });
    };
    const onInput = ({ type }: Event): void => {
      if (!editor.current) return;
      // A press may begin a stroke, which must know of what was just typed.
      if (type === "pointerdown") editor.current.load();
      editor.current.isInUse = false;
    };
    const listening = new AbortController();
    for (const type of ["keydown", "pointerdown"])
      addEventListener(type, onInput, { capture: true, signal: listening.signal });
    const stops = [selection.subscribe(onSelection), project.changed.subscribe(onChange)];
    return () => {
      cancelAnimationFrame(frame);
      listening.abort();
      for (const stop of stops) stop();
    };
  }, [editor]);
}
