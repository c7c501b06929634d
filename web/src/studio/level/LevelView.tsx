import { Lock, PencilRuler, TriangleAlert } from "lucide-react";
import { type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { useStore } from "../../store";
import { view } from "../selection";
import { project } from "../project";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { startCanvas } from "./canvas";
import { usesKeyboard } from "./drags";
import { sheet } from "./sheet";
import { StatusLine } from "./StatusLine";
import { Toolbar } from "./Toolbar";
import "./level.css";

/** `children` lie over the canvas. */
export function LevelView({ children }: { children?: ReactNode }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const help = useId();
  useLayoutEffect(() => startCanvas(canvas.current!), []);
  return (
    <div className="pane level-view">
      <Toolbar focusCanvas={() => canvas.current?.focus()} />
      <div className="level-canvas" data-uses-keyboard={useStore(usesKeyboard)}>
        <canvas
          ref={canvas}
          // oxlint-disable-next-line jsx-a11y/no-interactive-element-to-noninteractive-role -- it takes every key
          role="application"
          aria-label="Level"
          aria-describedby={help}
          tabIndex={0}
        />
        {children}
        <Caveat />
      </div>
      <p id={help} hidden>
        Arrows move the cursor. Type a legend character to paint it there, or press Delete to erase.
        F1 lists every key.
      </p>
      <StatusLine />
    </div>
  );
}

/** Says why the picture is missing or out of date, or can't be painted on. */
function Caveat(): ReactNode {
  const [on, { isGood, wanted }, shown] = [
    useStore(sheet),
    useStore(project.status),
    useStore(view),
  ];
  if (wanted.length > 0) return null;
  if (!on) {
    return (
      <Empty title="There is nothing to draw yet" icon={PencilRuler}>
        <p>
          The game has errors, which are listed below. Its levels will show once they are mended.
        </p>
        {shown !== "Text" && <Button onPress={() => view.set("Text")}>Show the text</Button>}
      </Empty>
    );
  }
  if (isGood && !on.whyLocked) return null;
  return (
    <p className="level-caveat" data-tone={isGood ? "note" : "error"}>
      {isGood ? <Lock aria-hidden /> : <TriangleAlert aria-hidden />}
      {isGood
        ? `${on.whyLocked} Objects can go on it.`
        : "The game has errors, so this is its last good picture."}
    </p>
  );
}
