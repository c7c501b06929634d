import { Store } from "../store";
import type { Adopted, Claimed, Egg, Keeper, Pet, Problem, Settings } from "./types";

const PATIENCE_MS = 12_000;
export const RETRY_MS = 1000;

export type Care = "feed" | "play" | "clean" | "medicine";
export type Action = Care | "visit" | "stay" | "sleep";

/** Why the last request did not get through, if it did not. */
export const trouble = new Store<string | null>(null);

/** The server said no, and would say so again. */
export class Refusal extends Error {
  readonly status: number;
  readonly field: string | undefined;

  constructor(status: number, { detail, field }: Problem) {
    super(detail);
    this.status = status;
    this.field = field;
  }
}

async function troubleWith(response: Response | undefined): Promise<string> {
  if (response?.status === 429) return "The pound asks for a short rest.";
  // A proxy's 503 has no reason in it.
  const answer: Promise<Partial<Problem> | null> | undefined =
    response?.status === 503 ? response.json() : undefined;
  const reason = (await answer?.catch(() => null))?.detail;
  return reason ? `The pound can't answer: ${reason}.` : "The connection to the pound is lost.";
}

/** Throws a `Refusal`, or another error for a failure that is worth trying again. */
async function request<T>(path: string, init: RequestInit = {}): Promise<T> {
  let response: Response | undefined;
  try {
    response = await fetch(path, { ...init, signal: AbortSignal.timeout(PATIENCE_MS) });
    if (response.status >= 500 || response.status === 429) throw new Error(response.statusText);
    const body: unknown = await response.json();
    trouble.set(null);
    if (!response.ok) throw new Refusal(response.status, body as Problem);
    return body as T;
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const cause = await troubleWith(response);
    trouble.set(cause);
    throw new Error(cause, { cause: error });
  }
}

/** A write outlives its page, so that closing the tab doesn't cut it short. */
function post<T>(path: string, headers: Record<string, string> = {}, body?: object): Promise<T> {
  return request(path, {
    method: "POST",
    keepalive: true,
    headers: { "Content-Type": "application/json", ...headers },
    body: JSON.stringify(body ?? {}),
  });
}

/** Names one write, which the pound then does once however often it is sent. */
export function newKey(): string {
  // `randomUUID` needs HTTPS, which a server on a home network lacks.
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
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
  alive?: boolean;
  mine: boolean;
  limit: number;
  before?: number;
}

/** The newest come first. Asking for one's own also renews a keeper's cookie. */
export function getPets({ alive, mine, limit, before }: PetFilter): Promise<Pet[]> {
  const query = `alive=${alive ?? ""}&mine=${mine}&limit=${limit}&before=${before ?? ""}`;
  return request(`/fabagotchi?newest=true&${query}`);
}

export async function isMine(id: number): Promise<boolean> {
  const before = id < Number.MAX_SAFE_INTEGER ? id + 1 : undefined;
  const [pet] = await getPets({ mine: true, limit: 1, before });
  return pet?._id === id;
}

export function act(id: number, action: Action, key?: string): Promise<Pet> {
  return post(`/fabagotchi/${id}/${action}`, key ? { "Idempotency-Key": key } : {});
}

export function rename(id: number, name: string, key: string): Promise<unknown> {
  return post("/fabagotchi", { "Idempotency-Key": key }, { _id: id, name });
}

export function adopt(egg: number, name: string, key: string): Promise<Adopted> {
  return asKeeper(() => post(`/eggs/${egg}/adopt`, { "Idempotency-Key": key }, { name }));
}

export function claim(code: string): Promise<Claimed> {
  return asKeeper(() => post("/keepers/claim", {}, { code }));
}

/** This browser's token, if it is a keeper. */
export async function getToken(): Promise<string | undefined> {
  try {
    return (await post<Keeper>("/keepers/me")).token;
  } catch (error) {
    if (isStranger(error)) return undefined;
    throw error;
  }
}

/** Makes this browser the keeper of that token. It may `bring` the pets that it has kept so far. */
export function signIn(token: string, bring: boolean): Promise<Keeper> {
  return post(`/keepers/me?bring=${bring}`, { Authorization: `Bearer ${token}` });
}

export function isStranger(error: unknown): boolean {
  return error instanceof Refusal && error.status === 401;
}

/** Where the pound has keepers, a first write makes the visitor one. */
async function asKeeper<T>(write: () => Promise<T>): Promise<T> {
  try {
    return await write();
  } catch (error) {
    if (!isStranger(error)) throw error;
    await post("/keepers");
    return write();
  }
}
