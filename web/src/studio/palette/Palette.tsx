import { Copy, PackagePlus, PencilLine, Plus, Trash2 } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { useFilter } from "react-aria-components";
import { useStore } from "../../store";
import type { PaletteEntry } from "../calls";
import { useCommands } from "../commands";
import { project } from "../project";
import { askToDelete, askToRename } from "../references/asking";
import { currentLevel } from "../selection";
import { Button, CommandButton } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { Menu } from "../ui/Menu";
import { Search } from "../ui/Search";
import { Tip } from "../ui/Tip";
import { NewThingDialog } from "./NewThingDialog";
import { ReadyMadeCard, ReadyMadeDialog, useReadyMade } from "./ReadyMadeDialog";
import { RenameTileDialog } from "./RenameTileDialog";
import { Swatches } from "./Swatches";
import { choose, chooseMade, held, palette } from "./brush";
import "./palette.css";

const GROUP = "Palette";
const READY_KEYS = ["Alt+Shift+R"];

export function Palette(): ReactNode {
  const { entries, isMap } = useStore(palette);
  const [sought, setSought] = useState("");
  const [dialog, setDialog] = useState<"object" | "tile" | "ready">();
  const search = useRef<HTMLInputElement>(null);
  const shown = useMatching(entries, sought.trim());
  const isDisabled = entries.length === 0;
  useCommands([
    {
      label: "Search the palette",
      group: GROUP,
      keys: ["Alt+B"],
      worksInText: true,
      run: () => [search.current?.focus(), search.current?.select()],
    },
    {
      label: "New object",
      group: GROUP,
      keys: ["Alt+N"],
      isDisabled,
      run: () => setDialog("object"),
    },
    {
      label: "New tile",
      group: GROUP,
      keys: ["Alt+Shift+N"],
      isDisabled,
      run: () => setDialog("tile"),
    },
    {
      label: "Ready-made things",
      group: GROUP,
      keys: READY_KEYS,
      isDisabled,
      run: () => setDialog("ready"),
    },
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
      {entries.length > 0 ? (
        <Swatches entries={shown} />
      ) : (
        <Empty title="Nothing to paint yet">The palette fills once the game has no errors.</Empty>
      )}
      {sought.trim() && !isDisabled && (
        <Offers sought={sought.trim()} onAdd={() => setSought("")} />
      )}
      <Held />
      <footer>
        <Tip
          label="Ready-made things"
          keys={READY_KEYS}
          about="A key and its door, a spring, a boss…"
        >
          <Button icon={PackagePlus} isDisabled={isDisabled} onPress={() => setDialog("ready")}>
            Ready-made
          </Button>
        </Tip>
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
          <Button icon={Plus} isDisabled={isDisabled}>
            New
          </Button>
        </Menu>
      </footer>
      {(dialog === "object" || dialog === "tile") && (
        <NewThingDialog sort={dialog} onClose={close} />
      )}
      {dialog === "ready" && <ReadyMadeDialog onClose={close} />}
    </section>
  );
}

/** The ready-made things that a search finds. */
function Offers({ sought, onAdd }: { sought: string; onAdd: () => void }): ReactNode {
  const things = useReadyMade(sought);
  if (things.length === 0) return null;
  return (
    <div className="palette-offers scrolls">
      <h3 className="heading">Add a ready-made one</h3>
      {things.map((thing) => (
        <ReadyMadeCard key={thing.id} thing={thing} onAdd={onAdd} />
      ))}
    </div>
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

/** What the brush holds, and what can be done to it. */
function Held(): ReactNode {
  const entry = useStore(held);
  const [isRenaming, setRenaming] = useState(false);
  if (!entry) return null;
  const { path } = entry;
  const duplicate = (): void => {
    const made = path && project.edit("duplicateEntry", { level: currentLevel.get(), path });
    if (made) chooseMade(made);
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
      <CommandButton
        icon={PencilLine}
        label="Rename in the palette"
        group={GROUP}
        keys={["Shift+F2"]}
        isDisabled={!path}
        run={() => (entry.object && path ? askToRename(path) : setRenaming(true))}
      />
      {isRenaming && path && (
        <RenameTileDialog path={path} oldName={entry.name} onClose={() => setRenaming(false)} />
      )}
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
