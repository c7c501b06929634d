import { type ReactNode, useEffect, useState } from "react";
import { withStorage } from "../../storage";
import { useSelected } from "../../store";
import { useCommands } from "../commands";
import { drag } from "../level/drags";
import { hasPlayed } from "../play/state";
import { project } from "../project";
import { type View, selection, view } from "../selection";
import { Button } from "../ui/Button";
import "./first-steps.css";

const STORED_AS = "broodling-studio-first-steps";

/** Each points at the pane that it is about, and is over once the author has done it. */
const STEPS = [
  {
    pane: "Palette",
    title: "Paint something",
    text: "Choose a tile or an object on the left, then drag on the level. The bar below says whether it can still be beaten.",
  },
  {
    pane: "Play",
    title: "Play it",
    text: "Click the game. The arrows run and Space jumps. You can go on painting while it plays.",
  },
  {
    pane: "Inspector",
    title: "Make it yours",
    text: "Choose an object on the left, and change it here. Try the hero's jump height, or add a rule.",
  },
];

function paneOf(event: Event): string | undefined {
  if (!(event.target instanceof Element)) return undefined;
  return event.target.closest<HTMLElement>("[data-pane]")?.dataset.pane;
}

/** Calls `onDone` with a step's place whenever the author does what it asks. */
function followSteps(onDone: (step: number) => void): () => void {
  const listening = new AbortController();
  let lastPane: string | undefined;
  for (const kind of ["pointerdown", "keydown"]) {
    // A menu is outside every pane, and counts as the pane that opened it.
    const note = (event: Event): void => void (lastPane = paneOf(event) ?? lastPane);
    addEventListener(kind, note, { capture: true, signal: listening.signal });
  }
  const stops = [
    project.changed.subscribe(() => {
      if (lastPane === "Drawing") onDone(0);
      if (lastPane === "Inspector" && selection.get().path.length > 0) onDone(2);
    }),
    hasPlayed.subscribe(() => hasPlayed.get() && onDone(1)),
    () => listening.abort(),
  ];
  return () => stops.forEach((stop) => stop());
}

/** It takes no click but on its own button, so it is never in the way of a stroke. */
export function FirstSteps({ shown }: { shown: View }): ReactNode {
  const [done, setDone] = useState(() => withStorage(() => localStorage.getItem(STORED_AS)) ?? "");
  const isGood = useSelected(project.status, (it) => it.isGood);
  const isDragging = useSelected(drag, Boolean);
  useEffect(() => void withStorage(() => localStorage.setItem(STORED_AS, done)), [done]);
  useEffect(
    () => followSteps((step) => setDone((it) => (it.includes(`${step}`) ? it : it + step))),
    [],
  );
  const again = (): void => {
    setDone("");
    view.set("Level");
  };
  useCommands([{ label: "Show the first steps again", group: "Everywhere", keys: [], run: again }]);
  const place = STEPS.findIndex((_, at) => !done.includes(`${at}`));
  const step = STEPS[place];
  if (!step || !isGood || shown !== "Level") return null;
  return (
    <aside
      className="first-step"
      aria-label="First steps"
      data-at={step.pane}
      data-is-faint={isDragging}
      key={place}
    >
      <h2>
        <span>{place + 1}</span>
        {step.title}
      </h2>
      <p>{step.text}</p>
      <footer>
        <span className="muted">
          Step {place + 1} of {STEPS.length}
        </span>
        <Button look="quiet" onPress={() => setDone(STEPS.map((_, at) => at).join(""))}>
          Skip these
        </Button>
      </footer>
    </aside>
  );
}
