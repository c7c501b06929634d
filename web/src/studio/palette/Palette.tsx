import { Copy, PencilLine, Plus, Trash2 } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { Header, ListBox, ListBoxItem, ListBoxSection, useFilter } from "react-aria-components";
import { useStore } from "../../store";
import type { PaletteEntry } from "../calls";
import { useCommands } from "../commands";
import { project } from "../project";
import { askToDelete, askToRename } from "../references/asking";
import { currentLevel } from "../selection";
import { Button, CommandButton, IconButton } from "../ui/Button";
import { Menu } from "../ui/Menu";
import { Search } from "../ui/Search";
import { EntryPicture } from "./EntryPicture";
import { NewThingDialog } from "./NewThingDialog";
import { choose, chooseMade, held, palette } from "./brush";
import "./palette.css";

const GROUP = "Palette";

export function Palette(): ReactNode {
  const { entries, isMap } = useStore(palette);
  const [sought, setSought] = useState("");
  const [dialog, setDialog] = useState<"object" | "tile" | "ready">();
  const search = useRef<HTMLInputElement>(null);
  const shown = useMatching(entries, sought.trim());
  useCommands([
    {
      label: "Search the palette",
      group: GROUP,
      keys: ["Alt+B"],
      worksInText: true,
      run: () => [search.current?.focus(), search.current?.select()],
    },
    { label: "New object", group: GROUP, keys: ["Alt+N"], run: () => setDialog("object") },
    { label: "New tile", group: GROUP, keys: ["Alt+Shift+N"], run: () => setDialog("tile") },
  ]);
  const close = (): void => setDialog(undefined);
  // What the eyedropper or a dialog picks must not be hidden by an old search.
  useEffect(
    () =>
      held.subscribe(() => {
        const isInside = document.activeElement?.closest(".palette");
        if (!isInside) setSought("");
      }),
    [],
  );
  const leaveSearch = (event: KeyboardEvent<HTMLElement>): void => {
    if (event.target !== search.current) return;
    if (event.key === "Enter" && shown[0]) choose(shown[0]);
    if (event.key !== "ArrowDown") return;
    event.preventDefault();
    event.currentTarget.querySelector<HTMLElement>("[role=option]")?.focus();
  };
  return (
    <section className="pane palette" aria-label="Palette" onKeyDownCapture={leaveSearch}>
      <header className="bar">
        <Search ref={search} label="Search the palette" value={sought} onChange={setSought} />
      </header>
      {isMap && <p className="muted no-swatches">This level's ground is drawn in Tiled or LDtk.</p>}
      <Swatches entries={shown} />
      <Held />
      <footer>
        <Menu
          label="New"
          choices={() => [
            {
              label: "New object",
              about: "A character, an enemy, an item…",
              keys: ["Alt+N"],
              run: () => setDialog("object"),
            },
            {
              label: "New tile",
              about: "Ground, a ledge, scenery…",
              keys: ["Alt+Shift+N"],
              run: () => setDialog("tile"),
            },
          ]}
        >
          <Button icon={Plus}>New</Button>
        </Menu>
      </footer>
      {(dialog === "object" || dialog === "tile") && (
        <NewThingDialog sort={dialog} onClose={close} />
      )}
    </section>
  );
}

/** The best match comes first, so that Enter takes it. */
function useMatching(entries: PaletteEntry[], sought: string): PaletteEntry[] {
  const { contains, startsWith } = useFilter({ sensitivity: "base" });
  if (!sought) return entries;
  const tests: ((entry: PaletteEntry) => boolean)[] = [
    (entry) => entry.symbol === sought,
    (entry) => startsWith(entry.name, sought),
    (entry) => [entry.name, entry.object ?? "tile", entry.group].some((it) => contains(it, sought)),
  ];
  return [...new Set(tests.flatMap((test) => entries.filter(test)))];
}

function keyOf(entry: PaletteEntry): string {
  return JSON.stringify([entry.symbol, entry.paint]);
}

function Swatches({ entries }: { entries: PaletteEntry[] }): ReactNode {
  const current = useStore(held);
  const list = useRef<HTMLDivElement>(null);
  const key = current && keyOf(current);
  useEffect(() => {
    if (!key) return;
    // The list draws its items a moment after it is given them.
    const frame = requestAnimationFrame(() =>
      list.current?.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" }),
    );
    return () => cancelAnimationFrame(frame);
  }, [key]);
  const groups = new Map(entries.map(({ group }): [string, PaletteEntry[]] => [group, []]));
  for (const entry of entries) groups.get(entry.group)!.push(entry);
  return (
    <ListBox
      ref={list}
      className="swatches scrolls"
      aria-label="Tiles and objects"
      layout="grid"
      selectionMode="single"
      escapeKeyBehavior="none"
      selectedKeys={key ? [key] : []}
      onSelectionChange={(keys) => {
        // Choosing the same one again takes it out of the set.
        const chosen = entries.find((entry) => keyOf(entry) === ([...keys][0] ?? key));
        if (chosen) choose(chosen);
      }}
      renderEmptyState={() => (
        <p className="muted no-swatches">
          Nothing here has that name. Look among the ready-made things, or make a new one.
        </p>
      )}
    >
      {[...groups].map(([group, members]) => (
        <ListBoxSection key={group} id={group}>
          <Header className="heading">{group}</Header>
          {members.map((entry) => (
            <ListBoxItem
              key={keyOf(entry)}
              id={keyOf(entry)}
              className="swatch"
              textValue={entry.name}
              aria-label={entry.name}
              aria-keyshortcuts={entry.symbol === " " ? undefined : (entry.symbol ?? undefined)}
            >
              <EntryPicture entry={entry} size={32} />
              <span className="swatch-name" title={entry.name}>
                {entry.name}
              </span>
              {entry.symbol?.trim() && <kbd>{entry.symbol}</kbd>}
            </ListBoxItem>
          ))}
        </ListBoxSection>
      ))}
    </ListBox>
  );
}

/** What the brush holds, and what can be done to it. */
function Held(): ReactNode {
  const entry = useStore(held);
  if (!entry) return null;
  const { path } = entry;
  const duplicate = (): void => {
    const symbol = path && project.edit("duplicateEntry", { level: currentLevel.get(), path });
    if (symbol) chooseMade({ symbol });
  };
  return (
    <div className="held">
      <strong className="cut-short spacer">{entry.name}</strong>
      <CommandButton
        icon={Copy}
        label="Duplicate in the palette"
        about="Makes a copy that you can change."
        group={GROUP}
        keys={["Alt+Shift+D"]}
        isDisabled={!path}
        run={duplicate}
      />
      <IconButton
        icon={PencilLine}
        label={entry.object ? "Rename" : "Change its character"}
        keys={["F2"]}
        isDisabled={!path}
        onPress={() => path && askToRename(path)}
      />
      <CommandButton
        icon={Trash2}
        label="Delete from the palette"
        about="Says what uses it first."
        group={GROUP}
        keys={["Alt+Shift+Delete"]}
        isDisabled={!path}
        run={() => path && askToDelete(path)}
      />
    </div>
  );
}
