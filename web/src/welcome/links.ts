// A keeper's link and a claim link. Their secrets follow the `#`, so that no server logs them.

import { claim, getPets, getToken, isStranger, Refusal, signIn } from "../api/client";

/** What the dialog about links shows. */
export type Step =
  | { kind: "waiting"; cause?: string }
  | { kind: "share"; token: string | undefined; complaint?: string }
  | { kind: "choose"; token: string; theirs: string }
  | { kind: "done"; news: string };

export function linkOf(token: string): string {
  return `${location.origin}/#keeper=${token}`;
}

/** Takes a link out of the address bar, where it would be seen and passed on by mistake. */
export function takeLinkFromAddress(): string | undefined {
  const { hash, pathname } = location;
  if (!/^#(keeper|claim)=/.test(hash)) return undefined;
  history.replaceState(null, "", pathname);
  return hash;
}

export async function share(complaint?: string): Promise<Step> {
  return { kind: "share", token: await getToken(), complaint };
}

/** Takes a link or a bare token. Its address doesn't matter, since a pound may have several. */
export async function follow(pasted: string): Promise<Step> {
  const text = pasted.replaceAll(/\s/g, "").toLowerCase();
  const code = /claim=([\da-f]+)/.exec(text)?.[1];
  if (code) return claimPets(code);
  const theirs = /[\da-f]{64}/.exec(text)?.[0];
  if (!theirs) return share("That is not a whole keeper's link.");
  const token = await getToken();
  if (token && token !== theirs && (await getPets({ mine: true, limit: 1 })).length > 0) {
    return { kind: "choose", token, theirs };
  }
  return become(theirs, false);
}

export async function become(token: string, bringsPets: boolean): Promise<Step> {
  try {
    await signIn(token, bringsPets);
    return { kind: "done", news: "This browser now keeps the pets of that link." };
  } catch (error) {
    if (isStranger(error)) return share("This pound doesn't know that link.");
    throw error;
  }
}

async function claimPets(code: string): Promise<Step> {
  try {
    const { pets } = await claim(code);
    if (pets === 0) return { kind: "done", news: "Every pet has a keeper now." };
    return { kind: "done", news: `${pets === 1 ? "1 pet is" : `${pets} pets are`} now yours.` };
  } catch (error) {
    if (!(error instanceof Refusal && error.field === "code")) throw error;
    return share("That link is out of date. The server prints a new one each time it starts.");
  }
}
