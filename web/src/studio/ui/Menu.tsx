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
  const found = ranked(all, search, ({ about = "", group = "" }) => `${about} ${group}`);
  const shown = search.trim() ? found.map((choice) => ({ ...choice, group: undefined })) : all;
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

function Item({
  id,
  label,
  about,
  picture,
  keys,
  isDisabled,
  run,
}: Choice & { id: number }): ReactNode {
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
