import { type CSSProperties, type ReactNode, useState } from "react";
import { RETRY_MS } from "../api/client";
import type { Pet } from "../api/types";

export type Portrait = Pick<Pet, "looks" | "stage" | "form" | "mood">;

export function eggOf(looks: number): Portrait {
  return { looks, stage: "egg", form: null, mood: "happy" };
}

/** The server draws a strip of frames, which the style sheet steps through. */
export function Sprite({ of, label = "" }: { of: Portrait; label?: string }): ReactNode {
  const [attempt, setAttempt] = useState(0);
  const { looks, stage, form, mood } = of;
  return (
    <span
      className="sprite"
      data-stage={stage}
      data-mood={mood}
      style={{ "--phase": `-${looks % 3000}ms` } as CSSProperties}
    >
      <img
        key={attempt}
        src={`/sprite.svg?looks=${looks}&stage=${stage}&form=${form ?? ""}&mood=${mood}`}
        alt={label}
        draggable={false}
        onError={() => setTimeout(() => setAttempt(attempt + 1), RETRY_MS)}
      />
    </span>
  );
}
