import { SquareDashed } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useFilter } from "react-aria-components";
import type { ReadyMade } from "../calls";
import { notify } from "../notices";
import { project, useAnswer } from "../project";
import { currentLevel } from "../selection";
import { Dialog } from "../ui/Dialog";
import { Search } from "../ui/Search";
import { ImagePicture } from "./ImagePicture";
import { chooseMade, palette } from "./brush";
import { shieldSecondClick } from "./secondClick";

const LIST = new Intl.ListFormat("en");

/** Those that have each word of `sought`: first in their name, then in their other words, then anywhere. */
export function useReadyMade(sought: string): ReadyMade[] {
  const all = useAnswer("readyMade", null) ?? [];
  const { contains } = useFilter({ sensitivity: "base" });
  // "Keys" finds the key.
  const stems = sought.split(/\s+/).map((word) => word.replace(/(?<=...)s$/i, ""));
  const having = (...keys: ("name" | "words" | "about")[]): ReadyMade[] =>
    all.filter((thing) => stems.every((stem) => keys.some((key) => contains(thing[key], stem))));
  return [
    ...new Set([
      ...having("name"),
      ...having("name", "words"),
      ...having("name", "words", "about"),
    ]),
  ];
}

/** Copies it into the game, and puts it on the brush. */
export function addReadyMade({ id, about }: ReadyMade): void {
  const made = project.edit("addReadyMade", { id, level: currentLevel.get() });
  if (!made?.[0]) return;
  chooseMade(made[0]);
  const { entries, isMap } = palette.get();
  const names = made.flatMap(({ symbol, object }) => {
    const entry = entries.find((it) => (object ? it.object === object : it.symbol === symbol));
    return entry ? [entry.name] : [];
  });
  if (names.length > 0) notify(`Now in the palette: ${LIST.format(names)}. ${about}`);
  else if (isMap) notify("That is a tile. It is in the palette of the levels that aren't maps.");
}

interface CardProps {
  thing: ReadyMade;
  onAdd: () => void;
}

export function ReadyMadeCard({ thing, onAdd }: CardProps): ReactNode {
  const id = `ready-made-${thing.id}`;
  return (
    <button
      type="button"
      className="ready-made"
      aria-label={thing.name}
      aria-describedby={id}
      onClick={(event) => {
        shieldSecondClick(event);
        onAdd();
        addReadyMade(thing);
      }}
    >
      {thing.picture === null ? (
        <SquareDashed aria-hidden className="muted" strokeWidth={1} />
      ) : (
        <ImagePicture image={thing.picture} size={32} />
      )}
      <strong>{thing.name}</strong>
      <span id={id} className="muted">
        {thing.about}
      </span>
    </button>
  );
}

export function ReadyMadeDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [sought, setSought] = useState("");
  const things = useReadyMade(sought.trim());
  return (
    <Dialog title="Ready-made things" onClose={onClose} isWide>
      <form
        className="ready-made-search"
        onSubmit={(event) => {
          event.preventDefault();
          if (!sought.trim() || !things[0]) return;
          onClose();
          addReadyMade(things[0]);
        }}
      >
        <p className="muted spacer">Each is copied into your game, where you can change it.</p>
        <Search label="Search the things" value={sought} onChange={setSought} takesFocus />
      </form>
      <div className="ready-made-list scrolls">
        {things.map((thing) => (
          <ReadyMadeCard key={thing.id} thing={thing} onAdd={onClose} />
        ))}
        {things.length === 0 && <p className="muted">Nothing ready-made matches that.</p>}
      </div>
    </Dialog>
  );
}
