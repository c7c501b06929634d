import type { CSSProperties, ReactNode } from "react";
import type { Pet, Settings } from "../api/types";

const PERCENT = new Intl.NumberFormat("en", { style: "percent", maximumFractionDigits: 1 });

export function Meters({ pet, settings }: { pet: Pet; settings: Settings }): ReactNode {
  const { fatalHunger, safeHunger, maxHappiness, maxMess } = settings;
  return (
    <div className="meters">
      <Meter name="Hunger" value={pet.hunger} max={fatalHunger} safe={safeHunger} />
      <Meter name="Happiness" value={pet.happiness} max={maxHappiness} />
      <Meter name="Mess" value={pet.mess} max={maxMess} />
      <Meter name="Care" value={pet.care} max={100} unit="%" />
      {pet.alive && <p className="upbringing">{upbringing(pet, settings)}</p>}
      {pet.alive && (
        <p className={pet.deathChance > 0 ? "risk present" : "risk"}>
          <span>Risk of death{pet.sick && " (sick)"}</span>
          <b>{PERCENT.format(pet.deathChance)}</b>
        </p>
      )}
    </div>
  );
}

function upbringing({ form }: Pet, settings: Settings): string {
  if (form) return `The care of its youth made it ${form}.`;
  const { adultAge, radiantCarePercent, sturdyCarePercent } = settings;
  const forms = `radiant from ${radiantCarePercent}%, sturdy from ${sturdyCarePercent}%`;
  return `Care decides its form at age ${adultAge}: ${forms}.`;
}

interface MeterProps {
  name: string;
  value: number;
  max: number;
  /** Above this the bar turns red. */
  safe?: number;
  unit?: string;
}

function Meter({ name, value, max, safe = max, unit = "" }: MeterProps): ReactNode {
  return (
    <label className="meter">
      <span>{name}</span>
      <meter
        aria-label={name}
        value={value}
        max={max}
        data-danger={value > safe}
        style={{ "--share": value / max, "--cells": Math.min(max, 20) } as CSSProperties}
      />
      <b>{value + unit}</b>
    </label>
  );
}
