import type { ReactNode } from "react";
import { Icon } from "./Icon";
import type { Span } from "./messages";
import { type Colour, cssColour } from "./wire";

const MOST_HEARTS = 5;
const LOW_HEALTH = 30;

/** A line of a game's text. It is a stranger's, so it only ever becomes text nodes. */
export function Words({ line, colours }: { line: Span[]; colours: Colour[] }): ReactNode {
  return line.map((span, place) => <Part key={place} span={span} colours={colours} />);
}

function Part({ span, colours }: { span: Span; colours: Colour[] }): ReactNode {
  if (span === "Coin") return <Icon of="coin" label="Coins" />;
  if ("Text" in span) return span.Text;
  if ("Lives" in span) return <Lives count={span.Lives} />;
  if ("Player" in span) {
    const colour = colours[span.Player];
    return <b style={{ color: colour && cssColour(colour) }}>P{span.Player + 1}</b>;
  }
  const tone = span.Bar <= LOW_HEALTH ? "game-bar low" : "game-bar";
  return <progress className={tone} aria-label="Health" max={100} value={span.Bar} />;
}

function Lives({ count }: { count: number }): ReactNode {
  const hearts = count > MOST_HEARTS ? 1 : count;
  return (
    <>
      {Array.from({ length: hearts }, (_, place) => (
        <Icon key={place} of="heart" label="Life" />
      ))}
      {hearts < count && `×${count}`}
    </>
  );
}
