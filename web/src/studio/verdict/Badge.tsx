import {
  CircleCheck,
  CircleHelp,
  CircleX,
  DoorOpen,
  KeyRound,
  type LucideIcon,
} from "lucide-react";
import { type ReactNode, useSyncExternalStore } from "react";
import type { Standing } from "../calls";
import { badges } from "./judging";

const LOOKS: Record<Standing, [LucideIcon, string]> = {
  beatable: [CircleCheck, "Beatable"],
  impossible: [CircleX, "Impossible"],
  unknown: [CircleHelp, "Unknown"],
  room: [DoorOpen, "A room"],
  wonInGame: [KeyRound, "Won with what earlier levels give"],
};

export function StandingIcon({ of }: { of: Standing }): ReactNode {
  const [Icon] = LOOKS[of];
  return <Icon aria-hidden data-standing={of} />;
}

/** The verdict on the level at this place in the list, once it is known. */
export function Badge({ level }: { level: number }): ReactNode {
  const standing = useSyncExternalStore(badges.subscribe, () => badges.get().get(level));
  if (!standing) return null;
  return (
    <span className="badge" title={LOOKS[standing][1]}>
      <StandingIcon of={standing} />
    </span>
  );
}
