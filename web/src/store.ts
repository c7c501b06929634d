import { useSyncExternalStore } from "react";

/** A value that lives outside React, and that components can follow. */
export class Store<T> {
  #value: T;
  #listeners = new Set<() => void>();

  constructor(value: T) {
    this.#value = value;
  }

  get = (): T => this.#value;

  set(value: T): void {
    this.#value = value;
    for (const listener of this.#listeners) listener();
  }

  subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };
}

export function useStore<T>(store: Store<T>): T {
  return useSyncExternalStore(store.subscribe, store.get);
}

/** Follows a plain part of a store that changes often, and renders only when that part does. */
export function useSelected<T, Part extends string | number | boolean | undefined>(
  store: Store<T>,
  part: (value: T) => Part,
): Part {
  return useSyncExternalStore(store.subscribe, () => part(store.get()));
}
