import type { ReactNode } from "react";
import type { Settings } from "../api/types";
import { Link, PageTitle } from "../router";
import { Eggs } from "./Eggs";
import { Shelf } from "./Shelf";
import "./welcome.css";

export function Welcome({ settings }: { settings: Settings }): ReactNode {
  return (
    <div className="welcome">
      <PageTitle>Welcome</PageTitle>
      <p>Adopt an egg, and keep it alive. A sleeping pet is always safe.</p>
      <p>
        <Link to="/play?from=pound" className="key bright">
          Play
        </Link>
      </p>
      <Shelf title="Your pets" alive mine>
        Nobody lives here yet. Pick an egg from the pound!
      </Shelf>
      <Eggs nameLength={settings.nameLength} />
      {settings.keepers && (
        <Shelf title="Everyone's pets" alive mine={false}>
          The neighbourhood is quiet.
        </Shelf>
      )}
      <Shelf title="Memorial" alive={false} mine={false}>
        No one rests here. Long may it stay so.
      </Shelf>
    </div>
  );
}
