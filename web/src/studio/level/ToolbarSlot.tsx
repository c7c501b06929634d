import type { ReactNode } from "react";
import { createPortal } from "react-dom";
import { Store, useStore } from "../../store";

const slot = new Store<HTMLElement | null>(null);

export function setToolbarSlot(element: HTMLElement | null): void {
  slot.set(element);
}

/** Puts an overlay's own buttons in the Level view's toolbar. */
export function ToolbarSlot({ children }: { children: ReactNode }): ReactNode {
  const element = useStore(slot);
  return element && createPortal(children, element);
}
