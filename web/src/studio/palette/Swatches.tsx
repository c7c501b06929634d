import { type ReactNode, useMemo } from "react";
import { Header, ListBox, ListBoxItem, ListBoxSection } from "react-aria-components";
import { useStore } from "../../store";
import type { PaletteEntry } from "../calls";
import { EntryPicture } from "./EntryPicture";
import { choose, held } from "./brush";
import { useSelectedInView } from "./inView";

function keyOf(entry: PaletteEntry): string {
  return JSON.stringify([entry.symbol, entry.paint]);
}

/** The palette's grid. */
export function Swatches({ entries }: { entries: PaletteEntry[] }): ReactNode {
  const current = useStore(held);
  const key = current && keyOf(current);
  const list = useSelectedInView(key);
  // Choosing one must not build hundreds of others again.
  const sections = useMemo(() => sectionsOf(entries), [entries]);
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
      {sections}
    </ListBox>
  );
}

function sectionsOf(entries: PaletteEntry[]): ReactNode {
  const groups = new Map(entries.map(({ group }): [string, PaletteEntry[]] => [group, []]));
  for (const entry of entries) groups.get(entry.group)!.push(entry);
  return [...groups].map(([group, members]) => (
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
  ));
}
