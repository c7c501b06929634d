import { type ReactNode, useState } from "react";
import type { Settings } from "../api/types";
import { Link, PageTitle } from "../router";
import { Eggs } from "./Eggs";
import { KeepersLink } from "./KeepersLink";
import { Shelf } from "./Shelf";
import { forgetPages } from "./pages";
import "./welcome.css";

export function Welcome({ settings }: { settings: Settings }): ReactNode {
  const [keeperChanges, setKeeperChanges] = useState(0);

  function showNewPets(): void {
    forgetPages();
    setKeeperChanges((count) => count + 1);
  }

  return (
    <div className="welcome">
      <PageTitle>Welcome</PageTitle>
      <p>Adopt an egg, and keep it alive. A sleeping pet is always safe.</p>
      <p>
        <Link to="/play?from=pound" className="key bright">
          Play
        </Link>
      </p>
      <Shelf key={keeperChanges} title="Your pets" alive mine>
        Nobody lives here yet. Pick an egg from the pound!
      </Shelf>
      {settings.keepers && (
        <div className="ways">
          <KeepersLink onChange={showNewPets} />
          <p>
            It takes your pets to another device, and brings them back if this one forgets them.
          </p>
        </div>
      )}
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
