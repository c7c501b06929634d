import { type ReactNode, useEffect, useState } from "react";
import { Game } from "../game/Game";
import type { Part } from "../game/Screen";
import { Icon } from "../game/Icon";
import { type Say, useSay } from "../game/look";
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
  const say = useSay(connection.display);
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
        <Link to="/" aria-label={say("Back to Welcome")} title={say("Back to Welcome")}>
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
      {welcome && room && <p className="play-seat">{describe(welcome, room, say)}</p>}
      {trouble && (
        <div className="play-trouble" role="alert">
          <p>{say(trouble.cause)}</p>
          {trouble.isFinal && (
            <p>
              <button className="key bright" onClick={connection.connect}>
                {say("Try again")}
              </button>{" "}
              <button className="key" onClick={connection.startAnew}>
                {say("Play on your own")}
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

function describe({ player }: Welcome, room: RoomState, say: Say): string {
  const { players, present, hasOwnKeyboards } = room;
  if (player === null) {
    return say("Watching") + (present.includes(true) ? "" : ` · ${say("nobody is playing")}`);
  }
  if (player >= present.length) {
    return say("Watching until the game has {count} players", { count: player + 1 });
  }
  if (player >= players) return say("Watching until the host restarts the level");
  const tag = (place: number) => ({ player: say("P{number}", { number: place + 1 }) });
  const away = present.flatMap((isHere, place) => {
    if (place < players) return isHere ? [] : say("{player} is away", tag(place));
    return isHere ? say("{player} joins when you pause and restart the level", tag(place)) : [];
  });
  return hasOwnKeyboards ? [say("You are {player}", tag(player)), ...away].join(" · ") : "";
}
