import { type ReactNode, useState } from "react";
import {
  Menu as AriaMenu,
  Autocomplete,
  Header,
  MenuItem,
  MenuSection,
  MenuTrigger,
  Popover,
} from "react-aria-components";
import { ranked } from "./ranked";
import { Search } from "./Search";
import { KeyCaps } from "./Tip";

export interface Choice {
  label: string;
  about?: string;
  /** The heading that it is under. */
  group?: string;
  picture?: ReactNode;
  keys?: string[];
  isDisabled?: boolean;
  run: () => void;
  /** What it becomes when the author searches for a name that the menu doesn't have. */
  forNewName?: (name: string) => Choice;
}

const MOST_WITHOUT_SEARCH = 9;

interface Props {
  label: string;
  /** It is called only when the menu opens. */
  choices: () => Choice[];
  /** The button that opens it. */
  children: ReactNode;
}

/** A long one can be searched. */
export function Menu({ children, ...list }: Props): ReactNode {
  return (
    <MenuTrigger>
      {children}
      <Popover className="popover" offset={4} maxHeight={420}>
        <ChoiceList {...list} />
      </Popover>
    </MenuTrigger>
  );
}

export function ChoiceList({ label, choices }: Omit<Props, "children">): ReactNode {
  const [search, setSearch] = useState("");
  const all = choices().map((choice, id) => ({ ...choice, id }));
  // What is found has no headings, since the best must come first whichever it is under.
  const sought = search.trim();
  const shown = sought ? found(all, sought).map((it) => ({ ...it, group: undefined })) : all;
  const groups = [...new Set(shown.map((choice) => choice.group))];
  const menu = (
    <AriaMenu
      className="menu"
      aria-label={label}
      renderEmptyState={() => <p className="menu-item muted">Nothing matches.</p>}
    >
      {groups.map((group) => (
        <MenuSection key={group ?? ""} aria-label={group ?? label}>
          {group && <Header className="heading">{group}</Header>}
          {shown.map((choice) => choice.group === group && <Item key={choice.id} {...choice} />)}
        </MenuSection>
      ))}
    </AriaMenu>
  );
  if (all.length <= MOST_WITHOUT_SEARCH) return menu;
  return (
    <Autocomplete inputValue={search} onInputChange={setSearch}>
      <Search label="Search" takesFocus />
      {menu}
    </Autocomplete>
  );
}

type Listed = Choice & { id: number };

function found(all: Listed[], sought: string): Listed[] {
  const matches = ranked(all, sought, ({ about = "", group = "", forNewName }) =>
    forNewName ? "" : `${about} ${group}`,
  );
  if (all.some(({ label }) => label === sought)) return matches;
  const makers = all.flatMap((it) =>
    it.forNewName && !matches.includes(it) ? [{ ...it.forNewName(sought), id: it.id }] : [],
  );
  return [...matches, ...makers];
}

function Item({ id, label, about, picture, keys, isDisabled, run }: Listed): ReactNode {
  return (
    <MenuItem
      id={`choice ${id}`}
      className="menu-item"
      textValue={label}
      isDisabled={isDisabled}
      onAction={run}
    >
      {picture}
      <span className="spacer">
        {label}
        {about && <p className="muted">{about}</p>}
      </span>
      {keys?.map((key) => (
        <KeyCaps key={key} of={key} />
      ))}
    </MenuItem>
  );
}
