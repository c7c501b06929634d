import type { ReactNode } from "react";
import { Tooltip, TooltipTrigger } from "react-aria-components";
import { keyCaps } from "../commands";

interface Props {
  label: string;
  keys?: string[];
  about?: ReactNode;
  /** One control that can take the focus. */
  children: ReactNode;
}

/** A tooltip. */
export function Tip({ label, keys, about, children }: Props): ReactNode {
  return (
    <TooltipTrigger delay={450} closeDelay={0}>
      {children}
      <Tooltip className="tooltip" placement="bottom" offset={6}>
        {label}
        {keys?.[0] && <KeyCaps of={keys[0]} />}
        {about && <p className="muted">{about}</p>}
      </Tooltip>
    </TooltipTrigger>
  );
}

export function KeyCaps({ of }: { of: string }): ReactNode {
  return (
    <span className="keys">
      {keyCaps(of).map((cap) => (
        <kbd key={cap}>{cap}</kbd>
      ))}
    </span>
  );
}
