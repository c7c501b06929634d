import type { ReactNode } from "react";
import {
  Menu as AriaMenu,
  Autocomplete,
  Header,
  MenuItem,
  MenuSection,
  MenuTrigger,
  Popover,
  useFilter,
} from "react-aria-components";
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
  const { contains } = useFilter({ sensitivity: "base" });
  const all = choices();
  const groups = [...new Set(all.map((choice) => choice.group))];
  const menu = (
    <AriaMenu
      className="menu"
      aria-label={label}
      renderEmptyState={() => <p className="menu-item muted">Nothing matches.</p>}
    >
      {groups.map((group) => (
        <MenuSection key={group ?? ""} aria-label={group ?? label}>
          {group && <Header className="heading">{group}</Header>}
          {all.map((choice, place) => choice.group === group && <Item key={place} {...choice} />)}
        </MenuSection>
      ))}
    </AriaMenu>
  );
  if (all.length <= MOST_WITHOUT_SEARCH) return menu;
  return (
    <Autocomplete filter={contains}>
      <Search label="Search" takesFocus />
      {menu}
    </Autocomplete>
  );
}

function Item({ label, about, picture, keys, isDisabled, run }: Choice): ReactNode {
  return (
    <MenuItem className="menu-item" textValue={label} isDisabled={isDisabled} onAction={run}>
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
