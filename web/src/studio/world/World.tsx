import type { ReactNode } from "react";

export function World(): ReactNode {
  return null;
}
