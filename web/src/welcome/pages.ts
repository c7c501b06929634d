// The page that each shelf is turned to, which this tab remembers through Back, Save and a reload.

import { withStorage } from "../storage";
import { Store, useStore } from "../store";

const KEY = "broodling.pages";

/** For each shelf, the id of the last pet on each page that has been turned. */
type PageEnds = Record<string, number[]>;

const shelves = new Store(
  withStorage(() => JSON.parse(sessionStorage.getItem(KEY) ?? "{}") as PageEnds) ?? {},
);
shelves.subscribe(() => {
  withStorage(() => sessionStorage.setItem(KEY, JSON.stringify(shelves.get())));
});

export function usePageEnds(shelf: string): [number[], (ends: number[]) => void] {
  const all = useStore(shelves);
  return [all[shelf] ?? [], (ends) => shelves.set({ ...all, [shelf]: ends })];
}

export function forgetPages(): void {
  shelves.set({});
}
