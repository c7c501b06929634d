import { type ReactNode, useEffect, useState } from "react";
import { Game, type Part } from "../game/Game";
import { Icon } from "../game/Icon";
import type { RoomState, Welcome } from "../game/messages";
import { Link } from "../router";
import { useStore } from "../store";
import { Connection } from "./connection";
import { Invite } from "./Invite";
import "./play.css";

/** A game that the server runs. */
export function PlayPage(): ReactNode {
  const [connection] = useState(() => new Connection());
  const welcome = useStore(connection.welcome);
  const room = useStore(connection.room);
  const trouble = useStore(connection.trouble);
  // The Welcome page's link leaves this mark. `play --web` has no such page.
  const [hasHome] = useState(() => location.search === "?from=pound");

  useEffect(() => {
    connection.connect();
    addEventListener("hashchange", connection.connect);
    return () => {
      removeEventListener("hashchange", connection.connect);
      connection.close();
    };
  }, [connection]);

  const tools = (
    <>
      {hasHome && (
        <Link to="/" aria-label="Back to Welcome" title="Back to Welcome">
          <Icon of="home" />
        </Link>
      )}
      {welcome && room && (
        <Invite welcome={welcome} room={room} onOpen={() => connection.send("pause")} />
      )}
    </>
  );
  return (
    <Game
      display={connection.display}
      send={connection.send}
      part={partOf(welcome, room)}
      tools={tools}
    >
      {welcome && room && <p className="play-seat">{describe(welcome, room)}</p>}
      {trouble && (
        <div className="play-trouble" role="alert">
          <p>{trouble.cause}</p>
          {trouble.isFinal && (
            <p>
              <button className="key bright" onClick={connection.connect}>
                Try again
              </button>{" "}
              <button className="key" onClick={connection.startAnew}>
                Play on your own
              </button>
            </p>
          )}
        </div>
      )}
    </Game>
  );
}

function partOf(welcome: Welcome | null, room: RoomState | null): Part {
  if (!welcome || !room || welcome.player === null) return "none";
  return room.hasOwnKeyboards ? welcome.player : "all";
}

function describe({ player }: Welcome, { players, present, hasOwnKeyboards }: RoomState): string {
  if (player === null) return present.includes(true) ? "Watching" : "Watching · nobody is playing";
  if (player >= present.length) return `Watching until the game has ${player + 1} players`;
  if (player >= players) return "Watching until the host restarts the level";
  const away = present.flatMap((isHere, place) => {
    if (place < players) return isHere ? [] : `P${place + 1} is away`;
    return isHere ? `P${place + 1} joins when you pause and restart the level` : [];
  });
  return hasOwnKeyboards ? [`You are P${player + 1}`, ...away].join(" · ") : "";
}
