import type { ReactNode } from "react";
import { trouble } from "../api/client";
import { obstacle, waiting } from "../api/outbox";
import { LABELS } from "../pet/labels";
import { Link } from "../router";
import { muted, toggleMuted } from "../sound";
import { useStore } from "../store";
import { Pixels } from "./Pixels";

/** What surrounds every page. */
export function Frame({ children }: { children: ReactNode }): ReactNode {
  const isMuted = useStore(muted);
  return (
    <>
      <header className="top">
        <Link to="/" className="logo" aria-label="Broodling">
          <Pixels of="logo" />
        </Link>
        <button className="key" aria-label="Mute" aria-pressed={isMuted} onClick={toggleMuted}>
          <Pixels of={isMuted ? "quiet" : "loud"} />
        </button>
      </header>
      <main className="page">{children}</main>
      <TroubleNotice />
    </>
  );
}

function TroubleNotice(): ReactNode {
  const [ofWrites, ofAny] = [useStore(obstacle), useStore(trouble)];
  const cause = ofWrites ?? ofAny;
  const clicks = useStore(waiting).map(({ action }) => LABELS[action]);
  if (cause === null) return null;
  const counted = [...new Set(clicks)].map((name) => {
    const times = clicks.filter((click) => click === name).length;
    return times > 1 ? `${name} ×${times}` : name;
  });
  return (
    <p className="trouble" role="alert">
      {cause} Retrying… {counted.length > 0 && <b>Waiting to send: {counted.join(", ")}.</b>}
    </p>
  );
}
