import { type MouseEvent, type ReactNode, useEffect, useRef } from "react";
import { Icon } from "./Icon";
import type { MenuItem, PageRequest, Panel } from "./messages";
import { useUnread } from "./unread";
import type { Colour, Send } from "./wire";
import { Words } from "./Words";

interface Props {
  panel: Panel;
  /** Whether a dialog goes at the top. */
  isHigh: boolean;
  colours: Colour[];
  send: Send;
}

/** The title, a dialog, the pause menu or an ending. The engine says what each one holds. */
export function Menu({ panel, isHigh, colours, send }: Props): ReactNode {
  const { isUnread, press, click } = useUnread(panel);
  const onClick = (event: MouseEvent, request: PageRequest): void => {
    if (click(event)) send(request);
  };
  return (
    <section
      className="game-panel"
      data-kind={panel.kind}
      data-high={isHigh}
      aria-live="polite"
      onPointerDown={press}
    >
      {panel.heading && <h1 dir="auto">{panel.heading}</h1>}
      {panel.body.length > 0 && (
        <div className="game-body">
          {panel.body.map((line, place) => (
            <p key={place} dir="auto">
              <Words line={line} colours={colours} />
            </p>
          ))}
        </div>
      )}
      <ul>
        {panel.items.map((item, place) => (
          <Entry
            key={place}
            item={item}
            place={place}
            isSelected={place === panel.selected}
            isUnread={isUnread}
            onClick={onClick}
          >
            <Words line={item.label} colours={colours} />
          </Entry>
        ))}
      </ul>
    </section>
  );
}

interface EntryProps {
  item: MenuItem;
  place: number;
  isSelected: boolean;
  isUnread: boolean;
  onClick: (event: MouseEvent, request: PageRequest) => void;
  children: ReactNode;
}

function Entry({ item, place, isSelected, isUnread, onClick, children }: EntryProps): ReactNode {
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    // `scrollIntoView` would scroll the page around an itch.io frame too.
    const [own, list] = [row.current, row.current?.parentElement];
    if (isSelected && own && list) list.scrollTop = own.offsetTop - list.clientHeight / 2;
  }, [isSelected]);
  const step = (label: string, upward: boolean): ReactNode => (
    <button
      className={upward ? "game-step" : "game-step back"}
      tabIndex={-1}
      aria-label={label}
      aria-disabled={isUnread}
      onClick={(event) => onClick(event, { adjust: { place, upward } })}
    >
      <Icon of="arrow" />
    </button>
  );
  return (
    <li ref={row} aria-current={isSelected}>
      <button
        className="game-choice"
        tabIndex={-1}
        aria-disabled={!item.is_enabled || isUnread}
        onClick={(event) => onClick(event, { choose: place })}
        // A browser makes no click of a tap while another finger is down.
        onPointerUp={(event) => event.isPrimary || onClick(event, { choose: place })}
      >
        <Icon of="arrow" />
        <span dir="auto">{children}</span>
        {!item.is_adjustable && item.value !== null && <small>{item.value}</small>}
      </button>
      {item.is_adjustable && (
        <>
          {step("Less", false)}
          <output>{item.value}</output>
          {step("More", true)}
        </>
      )}
    </li>
  );
}
