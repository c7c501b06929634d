import { Plus } from "lucide-react";
import { type PointerEvent, type ReactNode, useEffect, useId, useRef, useState } from "react";
import { useStore } from "../../store";
import type { LevelSummary, Room } from "../calls";
import { currentLevel, levelLabel, openLevel } from "../selection";
import { Button } from "../ui/Button";
import { Badge } from "../verdict/Badge";
import { drag } from "./drag";
import { addLevel, editLevel, moveLevel } from "./levelEdits";
import { handleKey } from "./levelKeys";
import { Thumbnail } from "./Thumbnail";
import { useSize } from "./useSize";

/** Of a card's picture, and from one card to the next. */
const [WIDTH, HEIGHT, PITCH] = [112, 63, 124];
/** A card that is dragged this near to an end of the list scrolls it. */
const EDGE = 40;

interface Props {
  levels: LevelSummary[];
  rooms: Room[];
}

/** The levels in a row. Only those in sight are on the page. */
export function PlayOrder({ levels, rooms }: Props): ReactNode {
  const list = useRef<HTMLDivElement>(null);
  const id = useId();
  const current = useStore(currentLevel);
  const [width] = useSize(list);
  const [scrolled, setScrolled] = useState(0);
  const [held, setHeld] = useState<{ from: number; left: number } | null>(null);
  const last = levels.length - 1;
  const placeAt = (left: number): number => Math.max(Math.min(Math.round(left / PITCH), last), 0);
  useEffect(() => {
    const { scrollLeft, clientWidth } = list.current!;
    const least = (current + 1) * PITCH + 12 - clientWidth;
    list.current!.scrollLeft = Math.min(Math.max(scrollLeft, least), current * PITCH);
  }, [current, list]);

  const press = (event: PointerEvent, from: number): void => {
    if (event.button !== 0) return;
    openLevel(from);
    const element = list.current!;
    const [start, box] = [element.scrollLeft, element.getBoundingClientRect()];
    let [left, moved, push, timer] = [0, 0, 0, 0];
    const follow = (): void => {
      element.scrollLeft += push;
      left = Math.min(from * PITCH + moved + element.scrollLeft - start, (last + 0.4) * PITCH);
      setHeld({ from, left });
      if (push !== 0) timer = requestAnimationFrame(follow);
    };
    drag(event, {
      move([across], { clientX }) {
        moved = across;
        push =
          (Math.max(clientX - box.right + EDGE, 0) + Math.min(clientX - box.left - EDGE, 0)) / 2;
        cancelAnimationFrame(timer);
        follow();
      },
      end(isAbandoned) {
        cancelAnimationFrame(timer);
        setHeld(null);
        if (!isAbandoned) moveLevel(from, placeAt(left));
      },
    });
  };
  /** The others make way for the one that is held. */
  const leftOf = (place: number): number => {
    if (!held) return place * PITCH;
    if (place === held.from) return held.left;
    const closedUp = place - Number(place > held.from);
    return (closedUp + Number(closedUp >= placeAt(held.left))) * PITCH;
  };
  const isInSight = (place: number): boolean =>
    place === current ||
    (place * PITCH > scrolled - 2 * PITCH && place * PITCH < scrolled + width + PITCH);
  const keys = {
    ArrowLeft: () => openLevel(Math.max(current - 1, 0)),
    ArrowRight: () => openLevel(Math.min(current + 1, last)),
    "Shift+ArrowLeft": () => moveLevel(current, current - 1),
    "Shift+ArrowRight": () => moveLevel(current, current + 1),
    "Shift+Home": () => moveLevel(current, 0),
    "Shift+End": () => moveLevel(current, last),
  };
  return (
    <section className="play-order">
      <header>
        <h2 className="heading">Order of play</h2>
        <span className="muted spacer cut-short">
          Drag a level to move it. Double-click to open it.
        </span>
        <Button look="quiet" icon={Plus} onPress={addLevel}>
          New level
        </Button>
      </header>
      <div
        ref={list}
        // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- a select can show no pictures
        role="listbox"
        aria-label="Order of play"
        aria-orientation="horizontal"
        aria-activedescendant={`${id}${current}`}
        tabIndex={0}
        onKeyDown={(event) => handleKey(event, keys)}
        onScroll={(event) => setScrolled(event.currentTarget.scrollLeft)}
        onWheel={(event) => (event.currentTarget.scrollLeft += event.deltaY)}
      >
        <div style={{ width: levels.length * PITCH }}>
          {levels.map((level, place) => {
            if (!isInSight(place)) return null;
            const [across, down] = [level.columns * level.cellSize, level.rows * level.cellSize];
            const scale = Math.max(WIDTH / across, HEIGHT / down);
            return (
              // oxlint-disable-next-line jsx-a11y/interactive-supports-focus -- the list has the focus
              <div
                key={level.id}
                id={`${id}${place}`}
                className="level-card"
                // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- an option can show no picture
                role="option"
                aria-label={levelLabel(level)}
                aria-selected={place === current}
                aria-posinset={place + 1}
                aria-setsize={levels.length}
                data-held={held?.from === place || undefined}
                style={{ translate: leftOf(place), width: WIDTH }}
                onPointerDown={(event) => press(event, place)}
                onDoubleClick={() => editLevel(place)}
              >
                <div className="level-picture" style={{ height: HEIGHT }}>
                  <Thumbnail
                    level={place}
                    width={Math.round(WIDTH / scale)}
                    height={Math.round(HEIGHT / scale)}
                    scale={2 * scale}
                  />
                  <Badge level={place} />
                </div>
                <p className="cut-short" title={levelLabel(level)}>
                  <span className="muted">{rooms[place]?.isSide ? "Side" : place + 1}</span>
                  <bdi>{levelLabel(level)}</bdi>
                </p>
              </div>
            );
          })}
        </div>
      </div>
    </section>
  );
}
