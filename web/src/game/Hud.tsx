import type { CSSProperties, ReactNode } from "react";
import { cssRgba, halvesOf } from "./look";
import type { HudItem } from "./messages";
import { Words } from "./Words";

const THIRDS = [0, 1, 2];

/** The entries, in a group for each corner or side that has any. */
export function Hud({ items }: { items: HudItem[] }): ReactNode {
  const group = (across: number, down: number): ReactNode => {
    const own = items.filter(({ at }) => String(halvesOf(at)) === String([across, down]));
    return (
      own.length > 0 && (
        <div key={across} data-across={across}>
          {own.map((item, place) => (
            <p key={place} dir="auto" style={styleOf(item)}>
              <Words line={item.line} />
            </p>
          ))}
        </div>
      )
    );
  };
  return (
    <div className="game-hud">
      {THIRDS.map((down) => (
        <div key={down} data-down={down}>
          {THIRDS.map((across) => group(across, down))}
        </div>
      ))}
    </div>
  );
}

function styleOf({ colour, text_size }: HudItem): CSSProperties {
  const own = colour && { color: cssRgba(colour), "--bar": cssRgba(colour) };
  return { ...own, fontSize: `${text_size}%` };
}
