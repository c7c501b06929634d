// The switches of the Level view.

import { Store } from "../../store";

const FIRST = { showsGrid: true, showsCamera: true, isHollow: false };

export const options = new Store(FIRST);

export function toggle(name: keyof typeof FIRST): void {
  options.set({ ...options.get(), [name]: !options.get()[name] });
}
