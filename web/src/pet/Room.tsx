import { type ReactNode, useEffect, useRef, useState } from "react";
import type { Pet } from "../api/types";
import { Pixels } from "../parts/Pixels";
import { eggOf, Sprite } from "../parts/Sprite";
import { play, type Tune } from "../sound";
import type { Scene } from "./visit";
import "./room.css";

const MOST_PILES = 6;

interface Props {
  pet: Pet;
  given: Scene["given"];
  /** Takes the caption's place. */
  complaint: string | undefined;
  children: ReactNode;
}

/** The part of the screen where the pet lives. */
export function Room({ pet, given, complaint, children }: Props): ReactNode {
  const [arrivedAs] = useState(pet.stage);
  useNews(pet);
  const stage = pet.form ? `${pet.form} ${pet.stage}` : pet.stage;
  const hasGrown = pet.alive && pet.stage !== arrivedAs;
  // Growing starts the animations afresh, and must not replay the last meal.
  const fresh = given?.stage === pet.stage ? given : undefined;
  return (
    <div className="home">
      <p className="facts">
        <span>{stage}</span>
        <span>Age {pet.age}</span>
      </p>
      <div className="room" data-mood={pet.mood} data-stage={pet.stage}>
        <div className="piles">
          {Array.from({ length: Math.min(pet.mess, MOST_PILES) }, (_, pile) => (
            <Pixels key={pile} of="mess" />
          ))}
        </div>
        <div className="walker">
          <div key={pet.stage} className={hasGrown ? "growing" : undefined}>
            <div key={fresh?.count} className={fresh && `receiving ${fresh.care}`}>
              <Sprite of={pet} label={`${stage}, ${pet.mood}`} />
              {fresh && <Pixels of={fresh.care} />}
            </div>
          </div>
          {hasGrown && arrivedAs === "egg" && (
            <div className="shards">
              <Sprite of={eggOf(pet.looks)} />
              <Sprite of={eggOf(pet.looks)} />
            </div>
          )}
        </div>
        {children}
      </div>
      {complaint ? (
        <p className="caption refused" role="alert">
          {complaint}
        </p>
      ) : (
        <output className="caption">{caption(pet)}</output>
      )}
    </div>
  );
}

function caption(pet: Pet): string {
  const wantsCleaning = pet.mess > 0;
  return {
    happy: pet.stage === "egg" ? "Something stirs inside…" : "Happy as can be.",
    sad: wantsCleaning ? "Glum. Tidy up, and play?" : "Glum. Time to play?",
    hungry: "A tummy rumbles.",
    sick: "Sick! It needs medicine.",
    starving: "Starving! Feed it now!",
    asleep: "Fast asleep, and safe.",
    dead: `It died at the age of ${pet.age}.`,
  }[pet.mood];
}

/** Sounds each turn in a pet's life as it happens. */
function useNews(pet: Pet): void {
  const last = useRef(pet);
  useEffect(() => {
    const tune = news(last.current, pet);
    last.current = pet;
    if (tune) play(tune);
  }, [pet]);
}

function news(before: Pet, after: Pet): Tune | undefined {
  if (before.alive && !after.alive) return "death";
  if (before.stage !== after.stage) return before.stage === "egg" ? "hatch" : "grow";
  return after.deathChance > before.deathChance ? "worry" : undefined;
}
