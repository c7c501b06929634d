import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import type { Care } from "../api/client";
import type { Settings } from "../api/types";
import { Lost } from "../parts/Lost";
import { Pixels } from "../parts/Pixels";
import { Link, navigate, PageTitle } from "../router";
import { play } from "../sound";
import { useStore } from "../store";
import { Meters } from "./Meters";
import { Room } from "./Room";
import { LABELS, Visit } from "./visit";
import "./pet.css";

const CARES: Care[] = ["feed", "play", "clean", "medicine"];

export function PetPage({ id, settings }: { id: number; settings: Settings }): ReactNode {
  const [visit] = useState(() => new Visit(id));
  const { pet, absence, isGuest, isSaving, given } = useStore(visit.scene);
  const { petSeconds, awakeSeconds } = settings;

  useEffect(() => {
    const stop = new AbortController();
    void visit.watch(petSeconds, awakeSeconds, stop.signal);
    return () => stop.abort();
  }, [visit, petSeconds, awakeSeconds]);
  useEffect(() => () => visit.leave(), [visit]);

  if (absence !== undefined) return <Lost>There is no pet at this address.</Lost>;
  if (pet === undefined) return <p className="lost">Knocking…</p>;
  return (
    <div className="pet">
      <div className="handheld" data-shell={pet.looks % 4}>
        <PageTitle>{pet.name}</PageTitle>
        <div className="lcd">
          <Room pet={pet} given={given} />
          <Meters pet={pet} settings={settings} />
        </div>
        {pet.alive && !isGuest ? (
          <Controls visit={visit} isSaving={isSaving === true} />
        ) : (
          <div className="farewell">
            <p>{pet.alive ? "Only its keeper can care for it." : "It rests in the memorial."}</p>
            <Link to="/" className="key bright">
              Back to Welcome
            </Link>
          </div>
        )}
      </div>
    </div>
  );
}

function Controls({ visit, isSaving }: { visit: Visit; isSaving: boolean }): ReactNode {
  function give(care: Care): void {
    play(care);
    void visit.give(care);
  }

  async function save(): Promise<void> {
    if (isSaving) return;
    const here = location.pathname;
    await visit.save();
    play("save");
    if (location.pathname === here) navigate("/");
  }

  const press = useEffectEvent((event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const letter = event.key.toLowerCase();
    const care = CARES.find((name) => name[0] === letter);
    if (care) give(care);
    else if (letter === "s") void save();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => press(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);

  return (
    <>
      <div className="cares">
        {CARES.map((care) => (
          <button
            key={care}
            aria-keyshortcuts={care[0]}
            aria-disabled={isSaving}
            onClick={() => give(care)}
          >
            <span className="knob">
              <Pixels of={care} />
            </span>
            <span className="shortcut">{LABELS[care]}</span>
          </button>
        ))}
      </div>
      <button className="key save" aria-keyshortcuts="s" aria-disabled={isSaving} onClick={save}>
        <Pixels of="save" />
        <span className="shortcut">{isSaving ? "Saving…" : "Save"}</span>
      </button>
    </>
  );
}
