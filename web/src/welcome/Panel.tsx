import { type ReactNode, useId } from "react";

export const REFRESH_MS = 3000;

interface Props {
  title: string;
  tone: "pets" | "pound" | "memorial";
  children: ReactNode;
}

export function Panel({ title, tone, children }: Props): ReactNode {
  const heading = useId();
  return (
    <section className={`panel ${tone}`} aria-labelledby={heading}>
      <h2 id={heading}>{title}</h2>
      {children}
    </section>
  );
}
