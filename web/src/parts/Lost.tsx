import type { ReactNode } from "react";
import { Link, PageTitle } from "../router";

export function Lost({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="lost">
      <PageTitle>Nobody here</PageTitle>
      <p>{children}</p>
      <Link to="/" className="key">
        Back to Welcome
      </Link>
    </div>
  );
}
