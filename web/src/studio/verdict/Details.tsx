import {
  Crosshair,
  Flame,
  Gem,
  type LucideIcon,
  OctagonX,
  Play,
  TriangleAlert,
} from "lucide-react";
import type { ReactNode } from "react";
import type { Pair } from "../../game/wire";
import type { Remark, RemarkKind } from "../calls";
import { watch } from "../play/watch";
import { project } from "../project";
import { currentLevel, selection, view } from "../selection";
import { IconButton } from "../ui/Button";
import { StandingIcon } from "./Badge";
import type { Verdicts } from "./judging";

const KINDS: Record<RemarkKind, [LucideIcon, watched?: string]> = {
  end: [OctagonX],
  trap: [TriangleAlert, "The way into a trap"],
  possibleTrap: [TriangleAlert, "The way into what may be a trap"],
  hardPlace: [Flame],
  outOfReach: [Gem],
  items: [Gem, "The run with the most items"],
};

function show(level: number, at: Pair): void {
  const size = project.game.get()?.levels[level];
  if (!size) return;
  const cell = (pixels: number, count: number): number =>
    Math.min(Math.max(Math.floor(pixels / size.cellSize), 0), count - 1);
  const [column, row] = [cell(at[0], size.columns), cell(at[1], size.rows)];
  if (view.get() === "World") view.set("Level");
  currentLevel.set(level);
  selection.set({ path: ["levels", level], cells: { column, row, columns: 1, rows: 1 } });
}

interface Props extends Verdicts {
  remarks: Remark[];
}

/** All that was found, each with its place and a run that shows it. */
export function Details({ level, playtest, game, remarks }: Props): ReactNode {
  const hasTrap = remarks.some(({ kind }) => kind === "trap" || kind === "possibleTrap");
  return (
    <ul className="verdict-details" aria-label="Findings">
      {level && level.standing !== "beatable" && (
        <Line icon={<StandingIcon of={level.standing} />} sentence={level.sentence} />
      )}
      {remarks.map(({ kind, sentence, at, inputs }, place) => {
        const [Icon, watched = ""] = KINDS[kind];
        const onShow = at ? () => show(currentLevel.get(), at) : undefined;
        const icon = <Icon aria-hidden data-kind={kind} />;
        return <Line key={place} {...{ icon, sentence, inputs, watched, onShow }} />;
      })}
      {playtest?.difficulty && !hasTrap && (
        <Line
          icon={<TriangleAlert aria-hidden />}
          sentence="No trap was found. A trap is a place where the player is alive but can no longer win."
        />
      )}
      {game ? (
        <Line
          icon={<StandingIcon of={game.standing} />}
          sentence={game.sentence}
          inputs={game.inputs}
          watched="A way to win the whole game"
          onShow={game.end ? () => show(...game.end!) : undefined}
        />
      ) : (
        <li className="muted">The whole game is still being judged.</li>
      )}
    </ul>
  );
}

interface LineProps {
  icon: ReactNode;
  sentence: string;
  inputs?: string | null;
  /** What Play calls the run. */
  watched?: string;
  onShow?: () => void;
}

function Line({ icon, sentence, inputs, watched = "", onShow }: LineProps): ReactNode {
  return (
    <li>
      {icon}
      <p>{sentence}</p>
      {onShow && <IconButton icon={Crosshair} label="Show the place" onPress={onShow} />}
      {inputs && <IconButton icon={Play} label={watched} onPress={() => watch(inputs, watched)} />}
    </li>
  );
}
