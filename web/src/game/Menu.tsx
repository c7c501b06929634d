import { type CSSProperties, type MouseEvent, type ReactNode, useEffect, useRef } from "react";
import { Icon } from "./Icon";
import { halvesOf, useKit } from "./look";
import type { MenuItem, PageRequest, Panel, Skin, Ui } from "./messages";
import { wantsLessMotion } from "./motion";
import { Picture } from "./Picture";
import { useUnread } from "./unread";
import type { Send } from "./wire";
import { Words, WordsCopy } from "./Words";
import { WorldMap } from "./WorldMap";

interface Props {
  panel: Panel;
  ui: Ui;
  skin: Skin;
  send: Send;
}

/** The title, a dialog, the pause menu or an ending. The engine says what each one holds. */
export function Menu({ panel, ui, skin, send }: Props): ReactNode {
  const typing = wantsLessMotion() ? null : ui.typing;
  const { isUnread, press, click } = useUnread(panel, typing !== null);
  const onClick = (event: MouseEvent, request: PageRequest): void => {
    if (click(event)) send(request);
  };
  useEffect(() => {
    if (ui.typing && wantsLessMotion()) send("finishTyping");
  }, [ui.typing, send]);
  const isScreen = panel.kind === "Title" || panel.kind === "Won";
  const anchor = isScreen && (skin.menu_at ?? (ui.has_picture && "Bottom"));
  const [across, down] = anchor ? halvesOf(anchor) : [];
  return (
    <section
      className="game-panel"
      data-kind={panel.kind}
      data-high={ui.is_asker_low}
      data-anchored={Boolean(anchor)}
      data-typing={typing !== null}
      style={{ "--across": across, "--down": down } as CSSProperties}
      aria-live="polite"
      onPointerDown={() => {
        press();
        if (typing) send("finishTyping");
      }}
    >
      {ui.portrait && <Picture sprite={ui.portrait.sprite} className="game-portrait" />}
      {panel.heading && (
        <h1
          dir="auto"
          className={panel.kind === "Title" && !skin.shows_title ? "unseen" : undefined}
        >
          {panel.heading}
        </h1>
      )}
      {ui.map && <WorldMap map={ui.map} send={send} />}
      {panel.body.length > 0 && <Body lines={panel.body} typing={typing} />}
      <ul>
        {panel.items.map((item, place) => (
          <Entry
            key={place}
            item={item}
            place={place}
            isSelected={place === panel.selected}
            isUnread={isUnread}
            cursor={skin.cursor}
            onClick={onClick}
          >
            <Words line={item.label} />
          </Entry>
        ))}
      </ul>
    </section>
  );
}

/** The whole text is there from the start, for a screen reader. What is typed lies over it. */
function Body({ lines, typing }: { lines: Panel["body"]; typing: Ui["typing"] }): ReactNode {
  return (
    <div className="game-body">
      {lines.map((line, place) => (
        <p key={place} dir="auto">
          <Words line={line} />
        </p>
      ))}
      {typing && (
        <div className="game-typing" aria-hidden>
          {typing.map(([shown, waiting], place) => (
            <div key={place} dir="auto">
              <WordsCopy line={shown} />
              <span className="waiting">
                <WordsCopy line={waiting} />
              </span>
            </div>
          ))}
        </div>
      )}
    </div>
  );
}

interface EntryProps {
  item: MenuItem;
  place: number;
  isSelected: boolean;
  isUnread: boolean;
  cursor: number | null;
  onClick: (event: MouseEvent, request: PageRequest) => void;
  children: ReactNode;
}

function Entry(props: EntryProps): ReactNode {
  const { item, place, isSelected, isUnread, cursor, onClick, children } = props;
  const { say } = useKit();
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
        {cursor === null ? <Icon of="arrow" /> : <Picture sprite={cursor} className="arrow" />}
        <span dir="auto">{children}</span>
        {!item.is_adjustable && item.value !== null && <small>{item.value}</small>}
      </button>
      {item.is_adjustable && (
        <>
          {step(say("Less"), false)}
          <output>{item.value}</output>
          {step(say("More"), true)}
        </>
      )}
    </li>
  );
}
