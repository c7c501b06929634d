import { Store } from "../store";
import type { Adopted, Egg, Pet, Problem, Settings } from "./types";

const PATIENCE_MS = 12_000;
export const RETRY_MS = 1000;

export type Care = "feed" | "play" | "clean" | "medicine";
export type Action = Care | "wake" | "sleep";

/** Why the last request did not get through, if it did not. */
export const trouble = new Store<string | null>(null);

/** The server said no, and would say so again. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, detail: string) {
    super(detail);
    this.status = status;
  }
}

function troubleWith(status: number | undefined): string {
  if (status === 429) return "The pound asks for a short rest.";
  if (status === 503) return "The connection to the pound's database is lost.";
  return "The connection to the pound is lost.";
}

/** Throws a `Refusal`, or another error for a failure that is worth trying again. */
async function request<T>(path: string, init: RequestInit = {}): Promise<T> {
  let response: Response | undefined;
  try {
    response = await fetch(path, { ...init, signal: AbortSignal.timeout(PATIENCE_MS) });
    if (response.status >= 500 || response.status === 429) throw new Error(response.statusText);
    const body: unknown = await response.json();
    trouble.set(null);
    if (!response.ok) throw new Refusal(response.status, (body as Problem).detail);
    return body as T;
  } catch (error) {
    if (error instanceof Refusal) throw error;
    trouble.set(troubleWith(response?.status));
    throw new Error(troubleWith(response?.status), { cause: error });
  }
}

export function getSettings(): Promise<Settings> {
  return request("/settings");
}

export function getEggs(): Promise<Egg[]> {
  return request("/eggs");
}

export function getPet(id: number): Promise<Pet> {
  return request(`/fabagotchi/${id}`);
}

interface PetFilter {
  alive: boolean;
  mine: boolean;
  limit: number;
  after: number | undefined;
}

export function getPets({ alive, mine, limit, after }: PetFilter): Promise<Pet[]> {
  return request(`/fabagotchi?alive=${alive}&mine=${mine}&limit=${limit}&after=${after ?? ""}`);
}

export function act(id: number, action: Action): Promise<Pet> {
  return request(`/fabagotchi/${id}/${action}`, { method: "POST" });
}

/** Where the pound has keepers, a first adoption makes the visitor one. */
export async function adopt(egg: number, name: string): Promise<Adopted> {
  const send = (): Promise<Adopted> =>
    request(`/eggs/${egg}/adopt`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ name }),
    });
  try {
    return await send();
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 401)) throw error;
    await request("/keepers", { method: "POST" });
    return send();
  }
}
