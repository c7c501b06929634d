import type { ReactNode } from "react";

export function Verdict(): ReactNode {
  return null;
}
