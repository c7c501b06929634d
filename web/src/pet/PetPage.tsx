import { type ReactNode, useEffect, useState } from "react";
import type { Settings } from "../api/types";
import { Lost } from "../parts/Lost";
import { isFirstArrival, Link, markVisited, PageTitle } from "../router";
import { useStore } from "../store";
import { Controls } from "./Controls";
import { Meters } from "./Meters";
import { Room } from "./Room";
import { Visit } from "./visit";
import "./pet.css";
import "./small-screens.css";

export function PetPage({ id, settings }: { id: number; settings: Settings }): ReactNode {
  const [visit] = useState(() => new Visit(id));
  const { pet, absence, isGuest, isTending, isSaving, complaint, given } = useStore(visit.scene);
  const { petSeconds, visitSeconds, keepers } = settings;

  useArrivalAndLeaving(visit);
  useEffect(() => {
    const stop = new AbortController();
    void visit.watch({ petSeconds, visitSeconds, keepers }, stop.signal);
    return () => stop.abort();
  }, [visit, petSeconds, visitSeconds, keepers]);

  if (absence !== undefined) return <Lost>There is no pet at this address.</Lost>;
  if (pet === undefined) return <p className="lost">Knocking…</p>;
  const isOurs = pet.alive && !isGuest;
  return (
    <div className="handheld" data-shell={pet.looks % 4}>
      <PageTitle>{pet.name}</PageTitle>
      <div className="lcd">
        <Room pet={pet} given={given} complaint={pet.alive ? complaint : undefined}>
          {isOurs && !pet.awake && !isTending && !isSaving && (
            <button className="key bright wake" aria-keyshortcuts="w" onClick={() => visit.wake()}>
              <span className="shortcut">Wake</span>
            </button>
          )}
        </Room>
        <Meters pet={pet} settings={settings} />
      </div>
      {isOurs ? (
        <Controls visit={visit} pet={pet} isSaving={isSaving === true} settings={settings} />
      ) : (
        <div className="farewell">
          <p>{pet.alive ? "Only its keeper can care for it." : "It rests in the memorial."}</p>
          <Link to="/" className="key bright">
            Back to Welcome
          </Link>
        </div>
      )}
    </div>
  );
}

/** Choosing a pet wakes it, and every way of leaving puts it to sleep. */
function useArrivalAndLeaving(visit: Visit): void {
  const [isChosen] = useState(() => isFirstArrival() && !document.hidden);
  useEffect(() => {
    markVisited();
    if (isChosen) visit.wake();
    const gone = new AbortController();
    addEventListener("pagehide", () => visit.leave(), gone);
    // A phone may end a hidden page without another word.
    document.addEventListener("visibilitychange", () => document.hidden && visit.leave(), gone);
    return () => {
      gone.abort();
      visit.leave();
    };
  }, [visit, isChosen]);
}
