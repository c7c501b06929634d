import { Ellipsis } from "lucide-react";
import { type ReactNode, useEffect, useLayoutEffect, useRef } from "react";
import { useStore } from "../../store";
import { drawLevel } from "../level/picture";
import { project } from "../project";
import { currentLevel, levelLabel } from "../selection";
import { levelUnderArrow } from "./dragged";

const MOST_SHOWN = 4;
const PICTURE = { width: 88, height: 44 };

/** The nearest levels, for a door's arrow to be dropped on. Keys do the same through the banner. */
export function LevelTray(): ReactNode {
  const levels = useStore(project.game)?.levels ?? [];
  const [here, under] = [useStore(currentLevel), useStore(levelUnderArrow)];
  const tray = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // The canvas holds the pointer during a drag, so these get no events of their own.
    const follow = ({ clientX: x, clientY: y }: PointerEvent): void => {
      const cards = [...(tray.current?.querySelectorAll<HTMLElement>("[data-level]") ?? [])];
      const level = cards.find((card) => {
        const { left, right, top, bottom } = card.getBoundingClientRect();
        return x >= left && x <= right && y >= top && y <= bottom;
      })?.dataset.level;
      const now = level === undefined ? null : level === "other" ? level : Number(level);
      if (now !== levelUnderArrow.get()) levelUnderArrow.set(now);
    };
    addEventListener("pointermove", follow, true);
    return () => removeEventListener("pointermove", follow, true);
  }, []);
  const first = Math.max(Math.min(here - MOST_SHOWN / 2, levels.length - MOST_SHOWN - 1), 0);
  const near = [...levels.entries()].slice(first, first + MOST_SHOWN + 1);
  if (levels.length < 2) return null;
  return (
    <div ref={tray} className="over-level level-tray">
      <p className="muted">Or drop it on another level</p>
      {near.map(
        ([place, level]) =>
          place !== here && (
            <div key={place} data-level={place} data-selected={under === place || undefined}>
              <Thumbnail level={place} />
              <p className="cut-short">{levelLabel(level)}</p>
            </div>
          ),
      )}
      {levels.length > near.length && (
        <div data-level="other" data-selected={under === "other" || undefined}>
          <Ellipsis aria-hidden />
          <p>Another</p>
        </div>
      )}
    </div>
  );
}

/** The bottom left of a level, where most begin. */
function Thumbnail({ level }: { level: number }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const { columns, rows, cellSize } = project.game.get()!.levels[level]!;
    const width = Math.min(columns, 2 * rows, 40) * cellSize;
    const height = (width * PICTURE.height) / PICTURE.width;
    drawLevel(
      canvas.current!.getContext("2d")!,
      level,
      [0, rows * cellSize - height],
      [width, height],
    );
  }, [level]);
  return <canvas ref={canvas} {...PICTURE} aria-hidden />;
}
