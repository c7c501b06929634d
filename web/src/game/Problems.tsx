import { type ReactNode, useState } from "react";
import { useKit } from "./look";
import type { Ui } from "./messages";

/** The lines of a report that quote a file, with the carets that point into them. */
const QUOTE = /((?:^[ \d]+[│·].*\n?)+)/m;

/** What is wrong with the game's files. It can be put away until it changes. */
export function Problems({ ui: { problem, warnings } }: { ui: Ui }): ReactNode {
  const text = problem ?? warnings;
  return text && <Report key={text} text={text} isError={problem !== null} />;
}

function Report({ text, isError }: { text: string; isError: boolean }): ReactNode {
  const { say } = useKit();
  const [isHidden, setIsHidden] = useState(false);
  return (
    <pre
      className={isError ? "game-problem" : "game-problem mild"}
      {...(isError ? { role: "alert" } : { "aria-live": "polite" })}
      hidden={isHidden}
    >
      <button className="key" onClick={() => setIsHidden(true)}>
        {say("Hide")}
      </button>
      {text.split(QUOTE).map((part, at) => (at % 2 === 1 ? <Quote key={at} text={part} /> : part))}
    </pre>
  );
}

/** Wrapping would part the carets from their word, so a quote scrolls to them instead. */
function Quote({ text }: { text: string }): ReactNode {
  const [, before = text, carets, after] = /^(.*│ +)(\^+)(.*)$/s.exec(text) ?? [];
  return (
    <code>
      {before}
      <b ref={scrollToMiddle}>{carets}</b>
      {after}
    </code>
  );
}

function scrollToMiddle(carets: HTMLElement | null): void {
  const quote = carets?.parentElement;
  if (carets && quote) quote.scrollLeft = carets.offsetLeft - quote.clientWidth / 2;
}
