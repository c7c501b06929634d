// The screen for a folder that has no game yet.

import { type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { Art } from "../../game/art";
import { render } from "../../game/renderer";
import { decodeFrame } from "../../game/wire";
import type { Starter } from "../calls";
import { project, useAnswer } from "../project";
import { shieldSecondClick } from "./secondClick";
import "./starters.css";

export function Starters(): ReactNode {
  const starters = useAnswer("starters", null) ?? [];
  return (
    <main className="starters">
      <div>
        <h2>What will you make?</h2>
        <p className="muted">
          Each of these is a small game that already plays. Choose one, and change it until it is
          yours.
        </p>
        <div className="starter-list">
          {starters.map((starter) => (
            <Card key={starter.name} {...starter} />
          ))}
        </div>
        <p className="muted">
          Your game will be kept in <strong>{project.name}</strong>, and saved as you work.
        </p>
      </div>
    </main>
  );
}

function Card({ name, about }: Starter): ReactNode {
  const id = useId();
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => draw(canvas.current!, name), [name]);
  return (
    <button
      type="button"
      className="starter"
      aria-label={name}
      aria-describedby={id}
      onClick={(event) => {
        shieldSecondClick(event);
        start(name);
      }}
    >
      <canvas ref={canvas} aria-hidden />
      <strong>{name}</strong>
      <span id={id} className="muted">
        {about}
      </span>
    </button>
  );
}

function start(starter: string): void {
  if (project.status.get().hasMainFile) return;
  const [high = 0, low = 0] = crypto.getRandomValues(new Uint32Array(2));
  project.edit("start", { starter, chance: [high, low] });
}

function draw(canvas: HTMLCanvasElement, starter: string): void {
  const ask = (asset: string | null): ArrayBuffer | undefined =>
    project.bytes("starterPicture", { starter, asset });
  const bytes = ask(null);
  if (!bytes) return;
  const frame = decodeFrame(bytes);
  const art = new Art(
    (name) => ask(name)!,
    () => {},
  );
  [canvas.width, canvas.height] = frame.size;
  render(canvas.getContext("2d")!, art, frame);
}
