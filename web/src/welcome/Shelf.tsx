import { type ReactNode, useCallback } from "react";
import { getPets } from "../api/client";
import type { Pet } from "../api/types";
import { usePolled } from "../api/usePolled";
import { Sprite } from "../parts/Sprite";
import { Link } from "../router";
import { Panel, REFRESH_MS } from "./Panel";
import { usePageEnds } from "./pages";

const PAGE_LENGTH = 12;

interface Props {
  title: string;
  alive: boolean;
  mine: boolean;
  /** What to say when there are none. */
  children: ReactNode;
}

/** Pets a page at a time and newest first, however many the pound holds. */
export function Shelf({ title, alive, mine, children }: Props): ReactNode {
  const [pageEnds, setPageEnds] = usePageEnds(title);
  const before = pageEnds.at(-1);
  const load = useCallback(
    // One more than fits tells whether a next page exists.
    () => getPets({ alive, mine, before, limit: PAGE_LENGTH + 1 }),
    [alive, mine, before],
  );
  const pets = usePolled(title, load, REFRESH_MS);
  const end = pets?.[PAGE_LENGTH] && pets[PAGE_LENGTH - 1]?._id;
  const hasNext = end !== undefined && end !== before;

  return (
    <Panel title={title} tone={alive ? "pets" : "memorial"}>
      <div className="lcd">
        {pets === undefined && <p>Looking…</p>}
        {pets?.length === 0 && <p>{before === undefined ? children : "There are no more."}</p>}
        <ul>
          {pets?.slice(0, PAGE_LENGTH).map((pet) => (
            <Card key={pet._id} pet={pet} />
          ))}
        </ul>
      </div>
      {(end !== undefined || before !== undefined) && (
        <nav aria-label={`Pages of ${title}`}>
          <button
            className="key"
            aria-disabled={before === undefined}
            onClick={() => setPageEnds(pageEnds.slice(0, -1))}
          >
            Previous
          </button>
          <span>Page {pageEnds.length + 1}</span>
          <button
            className="key"
            aria-disabled={!hasNext}
            onClick={() => hasNext && setPageEnds([...pageEnds, end])}
          >
            Next
          </button>
        </nav>
      )}
    </Panel>
  );
}

function Card({ pet }: { pet: Pet }): ReactNode {
  return (
    <li>
      <Link to={`/pet/${pet._id}`} className="card">
        <Sprite of={pet} />
        <bdi className="name">{pet.name}</bdi>
        <small>{pet.alive ? `${pet.stage}, ${pet.mood}` : `lived to ${pet.age}`}</small>
      </Link>
    </li>
  );
}
