import { type ReactNode, useState } from "react";
import { adopt, getEggs } from "../api/client";
import type { Adopted, Egg } from "../api/types";
import { usePolled } from "../api/usePolled";
import { Naming } from "../parts/Naming";
import { eggOf, Sprite } from "../parts/Sprite";
import { navigate } from "../router";
import { play } from "../sound";
import { Panel, REFRESH_MS } from "./Panel";
import { forgetPages } from "./pages";

function meet(pet: Adopted): void {
  play("adopt");
  // It is at the front of the first page.
  forgetPages();
  navigate(`/pet/${pet._id}`);
}

export function Eggs({ nameLength }: { nameLength: number }): ReactNode {
  const eggs = usePolled("eggs", getEggs, REFRESH_MS);
  const [chosen, setChosen] = useState<Egg>();

  function choose(egg: Egg): void {
    play("pick");
    setChosen(egg);
  }

  return (
    <Panel title="The pound" tone="pound">
      <div className="lcd">
        {eggs === undefined && <p>Looking…</p>}
        <ul>
          {eggs?.map((egg) => (
            <li key={egg.id}>
              <button
                className="card"
                aria-label={`Adopt egg ${egg.id}`}
                onClick={() => choose(egg)}
              >
                <Sprite of={eggOf(egg.looks)} />
                <span className="name">Adopt</span>
                {egg.found && <small>found on the trail</small>}
              </button>
            </li>
          ))}
        </ul>
      </div>
      {chosen && (
        <Naming
          title="Who is in there?"
          verb="Adopt"
          portrait={eggOf(chosen.looks)}
          longest={nameLength}
          conflict="This egg has just been adopted. Pick another!"
          doubt="If you close this, it may still turn up under Your pets, asleep."
          send={(name, key) => adopt(chosen.id, name, key)}
          onDone={meet}
          onClose={() => setChosen(undefined)}
        />
      )}
    </Panel>
  );
}
