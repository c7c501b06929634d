import type { ReactNode } from "react";
import { Icon } from "./Icon";
import { useKit } from "./look";
import type { Images, MapSign, SizedImage, Span } from "./messages";
import { Picture } from "./Picture";
import { cssColour } from "./wire";

const MOST_HEARTS = 5;
const LOW_HEALTH = 30;

/** A line of a game's text. It is a stranger's, so it only ever becomes text nodes. */
export function Words({ line }: { line: Span[] }): ReactNode {
  return line.map((span, place) => <Part key={place} span={span} />);
}

/** The same again, just for the eye: a search or a selection finds the words only once. */
export function WordsCopy({ line }: { line: Span[] }): ReactNode {
  return line.map((span, place) =>
    span !== "Coin" && "Text" in span ? (
      <span key={place} data-text={span.Text} />
    ) : (
      <Part key={place} span={span} />
    ),
  );
}

function Part({ span }: { span: Span }): ReactNode {
  const { colours, say } = useKit();
  if (span === "Coin") return <Icon of="coin" label={say("Coins")} />;
  if ("Text" in span) return span.Text;
  if ("Lives" in span) return <Lives count={span.Lives} />;
  if ("Images" in span) return <Row {...span.Images} />;
  if ("Sign" in span) return <Sign sign={span.Sign} />;
  if ("Player" in span) {
    const colour = colours[span.Player];
    const tag = say("P{number}", { number: span.Player + 1 });
    return <b style={{ color: colour && cssColour(colour) }}>{tag}</b>;
  }
  const tone = span.Bar <= LOW_HEALTH ? "game-bar low" : "game-bar";
  return <progress className={tone} aria-label={say("Health")} max={100} value={span.Bar} />;
}

function Lives({ count }: { count: number }): ReactNode {
  const { say } = useKit();
  const hearts = count > MOST_HEARTS ? 1 : count;
  return (
    <>
      {Array.from({ length: hearts }, (_, place) => (
        <Icon key={place} of="heart" label={say("Life")} />
      ))}
      {hearts < count && `×${count}`}
    </>
  );
}

function Row({ image, count, missing, empty }: Images): ReactNode {
  const { say } = useKit();
  const repeated = (length: number, { sprite, size }: SizedImage, kind: string): ReactNode => {
    const [width, height] = size.map((side) => `calc(${side} * var(--pixel))`);
    return Array.from({ length }, (_, place) => (
      <Picture key={place} sprite={sprite} className={kind} style={{ width, height }} />
    ));
  };
  const label =
    missing > 0 ? say("{count} of {most}", { count: count!, most: count! + missing }) : count;
  return (
    <span
      className="game-images"
      {...(label !== null && { role: "img", "aria-label": `${label}` })}
    >
      {repeated(count ?? 1, image, "full")}
      {repeated(missing, empty ?? image, empty ? "empty" : "empty faint")}
    </span>
  );
}

/** What marks something on the map. */
export function Sign({ sign }: { sign: MapSign }): ReactNode {
  const { colours } = useKit();
  if (typeof sign === "string") {
    return (
      <span className={sign === "LastCheckpoint" ? "game-sign last" : "game-sign"}>
        <Icon of="flag" />
      </span>
    );
  }
  if ("Icon" in sign) return <Picture sprite={sign.Icon} className="game-sign" />;
  const colour = colours.length > 1 ? colours[sign.Player] : undefined;
  return <span className="game-sign player" style={{ color: colour && cssColour(colour) }} />;
}
