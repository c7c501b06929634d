import type { ReactNode } from "react";

export function Play(): ReactNode {
  return null;
}
