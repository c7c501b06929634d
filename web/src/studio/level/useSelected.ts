import { useSyncExternalStore } from "react";
import type { Store } from "../../store";

/** Follows a plain part of a store that changes often, and renders only when that part does. */
export function useSelected<T, Part extends string | number | boolean>(
  store: Store<T>,
  part: (value: T) => Part,
): Part {
  return useSyncExternalStore(store.subscribe, () => part(store.get()));
}
