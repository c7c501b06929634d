// Made from /openapi.json by tests/types.test.js. Don't edit it by hand.

export interface Adopted {
  _id: number;
}

export interface Claimed {
  pets: number;
}

export interface Egg {
  found: boolean;
  id: number;
  looks: number;
}

export interface Keeper {
  token: string;
}

export interface Pet {
  _id: number;
  age: number;
  alive: boolean;
  awake: boolean;
  care: number;
  deathChance: number;
  form: "radiant" | "sturdy" | "scruffy" | null;
  happiness: number;
  hunger: number;
  looks: number;
  mess: number;
  mood: "happy" | "sad" | "hungry" | "sick" | "starving" | "asleep" | "dead";
  name: string;
  revision: number;
  sick: boolean;
  stage: "egg" | "baby" | "child" | "teen" | "adult" | "elder";
}

export interface Problem {
  detail: string;
  field?: string;
  status: number;
  title: string;
}

export interface Settings {
  adultAge: number;
  awakeSeconds: number;
  fatalHunger: number;
  keepers: boolean;
  maxHappiness: number;
  maxMess: number;
  nameLength: number;
  petSeconds: number;
  radiantCarePercent: number;
  safeHunger: number;
  sturdyCarePercent: number;
  visitSeconds: number;
}
