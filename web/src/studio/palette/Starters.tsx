import type { ReactNode } from "react";

export function Starters(): ReactNode {
  return null;
}
