import type { ReactNode } from "react";

export function Things(): ReactNode {
  return null;
}
