import { type MouseEvent, type ReactNode, useRef, useState } from "react";
import { Icon } from "../game/Icon";
import { useKit } from "../game/look";
import type { RoomState, Welcome } from "../game/messages";

const IS_LOCAL = /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);

interface Props {
  welcome: Welcome;
  room: RoomState;
  onOpen: () => void;
}

/** A button, and the room's links that it shows. */
export function Invite({ welcome, room, onOpen }: Props): ReactNode {
  const { say } = useKit();
  const dialog = useRef<HTMLDialogElement>(null);
  const guests = welcome.tickets.slice(1, room.present.length);
  function open({ currentTarget }: MouseEvent<HTMLElement>): void {
    onOpen();
    // A dialog that closes gives the focus back, and a button that has it would take Jump's key.
    currentTarget.blur();
    dialog.current?.showModal();
  }
  return (
    <>
      <button aria-label={say("Invite")} title={say("Invite")} onClick={open}>
        <Icon of="invite" />
      </button>
      <dialog className="play-invite" ref={dialog} aria-label={say("Invite")}>
        <h2>{guests.length > 0 ? say("Play together") : say("Let others watch")}</h2>
        {guests.map((ticket, place) => (
          <Ticket key={ticket} ticket={ticket} isHere={room.present[place + 1]}>
            {say("Player {number}", { number: place + 2 })}
          </Ticket>
        ))}
        <Ticket ticket={welcome.watchTicket}>{say("Watchers")}</Ticket>
        {IS_LOCAL && (
          <p>
            {say(
              "These links work on this computer. For others, start the server with --host 0.0.0.0 and open it by this computer's address on the network.",
            )}
          </p>
        )}
        <button className="key bright" onClick={() => dialog.current?.close()}>
          {say("Done")}
        </button>
      </dialog>
    </>
  );
}

interface TicketProps {
  ticket: string;
  isHere?: boolean;
  children: string;
}

function Ticket({ ticket, isHere, children }: TicketProps): ReactNode {
  const { say } = useKit();
  const field = useRef<HTMLInputElement>(null);
  const [isCopied, setIsCopied] = useState(false);
  function copy(): void {
    field.current?.select();
    // `navigator.clipboard` needs HTTPS, which a server on a home network lacks.
    setIsCopied(document.execCommand("copy"));
  }
  return (
    <div className="play-ticket">
      <label>
        {children} {isHere && <small>{say("is here")}</small>}
        <input ref={field} readOnly value={`${location.origin}/play#join=${ticket}`} />
      </label>
      <button className="key" onClick={copy}>
        {isCopied ? say("Copied") : say("Copy")}
      </button>
    </div>
  );
}
