import { type ReactNode, useEffect, useRef } from "react";
import { useStore } from "../../store";
import { project } from "../project";
import { currentLevel } from "../selection";
import { drawLevel } from "./picture";

export function LevelView(): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [game, level] = [useStore(project.game), useStore(currentLevel)];
  useEffect(() => {
    if (game) drawLevel(canvas.current!.getContext("2d")!, level, [0, 0], [660, 200]);
  }, [game, level]);
  return <canvas ref={canvas} aria-label="Level" width={660} height={200} />;
}
