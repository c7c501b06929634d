import { ChevronDown, ChevronUp, CircleAlert, TriangleAlert, Undo2 } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Button as PlainButton } from "react-aria-components";
import { useStore } from "../../store";
import type { Problem } from "../calls";
import { useCommands } from "../commands";
import { focusLevel } from "../level/focus";
import { project } from "../project";
import { currentLevel, view } from "../selection";
import { Button, CommandButton } from "../ui/Button";
import { Tip } from "../ui/Tip";
import { select, showInText } from "./showing";
import "./problems.css";

/** However many there are, no more than this are on the page. */
const PAGE = 50;

/** A bar with the count of the loader's problems and one of them, which opens to a list. */
export function Problems(): ReactNode {
  const { problems, isGood, game } = useStore(project.status);
  const { undo } = useStore(project.steps);
  const isOverText = useStore(view) === "Text";
  const [isOpen, setOpen] = useState(false);
  const [visited, setVisited] = useState({ among: problems, place: -1 });
  const count = problems.length;
  // The next slip of the finger shouldn't bring back a whole list.
  if (isOpen && count === 0) setOpen(false);
  // After an edit, the bar begins again at the first.
  const current = visited.among === problems ? visited.place : -1;
  const choose = (place: number): void => {
    setVisited({ among: problems, place });
    goTo(place);
  };
  const step = (by: number) => (): void => {
    project.load();
    if (project.status.get().problems !== problems) return goTo(0);
    choose((Math.max(current, by > 0 ? -1 : 0) + by + count) % count);
  };
  const shared = { group: "Problems", worksInText: true, isDisabled: count === 0 };
  useCommands([
    { ...shared, label: "Go to the next problem", keys: ["F8"], run: step(1) },
    { ...shared, label: "Go to the previous problem", keys: ["Shift+F8"], run: step(-1) },
  ]);
  useFirstError(!game && count > 0);

  const place = Math.max(current, 0);
  const shown = problems[place];
  if (!shown) return null;
  return (
    <section className="problems" aria-label="Problems" data-floats={isOverText && !isOpen}>
      {isOpen && <List problems={problems} current={current} onChoose={choose} />}
      <div className="problems-bar" data-tone={isGood ? "warning" : "error"}>
        {isGood ? <TriangleAlert aria-hidden /> : <CircleAlert aria-hidden />}
        <strong aria-live="polite">{counted(problems)}</strong>
        <Tip label="Go to this problem" keys={["F8"]} about={sentence(shown.message)}>
          <PlainButton className="problem cut-short" onPress={() => choose(place)}>
            {sentence(shown.message)}
          </PlainButton>
        </Tip>
        {game && !isGood && undo !== null && (
          <Tip label="Take back the last change" keys={["Mod+Z"]} about={undo}>
            <Button icon={Undo2} onPress={project.undo}>
              Undo that
            </Button>
          </Tip>
        )}
        <CommandButton
          {...shared}
          icon={isOpen ? ChevronDown : ChevronUp}
          label="List the problems"
          keys={["Mod+F8"]}
          isSelected={isOpen}
          run={() => setOpen(!isOpen)}
        />
      </div>
    </section>
  );
}

interface ListProps {
  problems: Problem[];
  current: number;
  onChoose: (place: number) => void;
}

function List({ problems, current, onChoose }: ListProps): ReactNode {
  const [turned, setTurned] = useState({ at: -1, page: 0 });
  const list = useRef<HTMLOListElement>(null);
  const wanted = turned.at === current ? turned.page : Math.floor(Math.max(current, 0) / PAGE);
  const page = Math.min(wanted, Math.ceil(problems.length / PAGE) - 1);
  const [first, end] = [page * PAGE, Math.min((page + 1) * PAGE, problems.length)];
  const turn = (by: number) => (): void => setTurned({ at: current, page: page + by });
  useEffect(() => {
    const rows = list.current?.children;
    (rows?.[current - first] ?? rows?.[0])?.scrollIntoView({ block: "nearest" });
  }, [current, first]);
  return (
    <>
      <ol className="problem-list" ref={list}>
        {problems.slice(first, end).map(({ isError, message, file, line }, at) => (
          <li key={first + at} data-tone={isError ? "error" : "warning"}>
            <PlainButton
              className="problem"
              aria-current={first + at === current}
              onPress={() => onChoose(first + at)}
            >
              {isError ? (
                <CircleAlert aria-label="Error" />
              ) : (
                <TriangleAlert aria-label="Warning" />
              )}
              <span className="spacer">{sentence(message)}</span>
              <span className="muted cut-short">{`${file}, line ${line}`}</span>
            </PlainButton>
          </li>
        ))}
      </ol>
      {problems.length > PAGE && (
        <div className="problem-pages">
          <span className="muted spacer">{`${figure(first + 1)} to ${figure(end)} of ${figure(problems.length)}`}</span>
          <Button look="quiet" isDisabled={first === 0} onPress={turn(-1)}>
            Earlier
          </Button>
          <Button look="quiet" isDisabled={end === problems.length} onPress={turn(1)}>
            Later
          </Button>
        </div>
      )}
    </>
  );
}

/** Shows a problem in the view that the author is in, unless only its text can mend it. */
function goTo(problem: number): void {
  const place = project.ask("placeOfProblem", [problem, currentLevel.get()]);
  if (!place) return;
  const { inText, selected } = place;
  if (selected && view.get() !== "Text") {
    if (selected.cells) {
      view.set("Level");
      requestAnimationFrame(focusLevel);
    }
    return select(selected, "Problems");
  }
  if (selected) select(selected, "Text");
  showInText({ ...inText, reason: "problem" });
  view.set("Text");
}

/** A game that has never loaded has nothing else to show. */
function useFirstError(hasNeverLoaded: boolean): void {
  const hasBeenShown = useRef(false);
  useEffect(() => {
    if (!hasNeverLoaded || hasBeenShown.current) return;
    hasBeenShown.current = true;
    view.set("Text");
    goTo(0);
  }, [hasNeverLoaded]);
}

function counted(problems: Problem[]): string {
  const errors = problems.filter((problem) => problem.isError).length;
  const counts = Object.entries({ error: errors, warning: problems.length - errors });
  return counts
    .filter(([, count]) => count > 0)
    .map(([noun, count]) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`)
    .join(", ");
}

function figure(count: number): string {
  return count.toLocaleString("en");
}

function sentence(message: string): string {
  return message.charAt(0).toUpperCase() + message.slice(1);
}
