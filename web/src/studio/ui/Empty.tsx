import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface Props {
  title: string;
  icon?: LucideIcon;
  /** What to do about it. */
  children?: ReactNode;
}

/** Stands where there is nothing to show. */
export function Empty({ title, icon: Icon, children }: Props): ReactNode {
  return (
    <div className="empty">
      {Icon && <Icon aria-hidden />}
      <h2>{title}</h2>
      <div>{children}</div>
    </div>
  );
}
