import {
  ChevronDown,
  ChevronUp,
  CircleSlash,
  Eye,
  LoaderCircle,
  Route,
  TriangleAlert,
} from "lucide-react";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import { useSelected, useStore } from "../../store";
import { useCommands } from "../commands";
import { useOverlay } from "../level/overlays";
import { watch } from "../play/watch";
import { project } from "../project";
import { currentLevel } from "../selection";
import { Button, CommandButton } from "../ui/Button";
import { Tip } from "../ui/Tip";
import { StandingIcon } from "./Badge";
import { Details } from "./Details";
import { type Verdicts, keepJudging, verdicts } from "./judging";
import { verdictOverlay } from "./marks";
import "./verdict.css";

const WATCH = { label: "Watch", group: "Verdict", keys: ["Alt+W"], worksInText: true };

export function Verdict(): ReactNode {
  useEffect(() => keepJudging(), []);
  const found = useStore(verdicts);
  const { level, playtest } = found;
  const isGood = useSelected(project.status, (it) => it.isGood);
  const [isOpen, setOpen] = useState(false);
  const [isDrawn, setDrawn] = useState(true);
  const remarks = useMemo(
    () => [...(playtest?.remarks ?? []), ...(level?.remarks ?? [])],
    [level, playtest],
  );
  useOverlay(
    useMemo(() => {
      // A verdict is only ever about the current level as it is now.
      const size = project.game.get()?.levels[currentLevel.get()];
      return level && size && isDrawn ? verdictOverlay(level, remarks, size) : null;
    }, [level, isDrawn, remarks]),
  );
  const proof = level?.inputs;
  const watchProof = (): void => void (proof && watch(proof, "A way to win"));
  useCommands([{ ...WATCH, run: watchProof, isDisabled: !proof }]);

  return (
    <div className="verdict">
      <div className="verdict-bar">
        <Sentence {...found} isGood={isGood} />
        <Chips {...found} onPress={() => setOpen(!isOpen)} />
        <Tip {...WATCH} about="Plays the way to win that was found.">
          <Button icon={Eye} isDisabled={!proof} onPress={watchProof}>
            Watch
          </Button>
        </Tip>
        <CommandButton
          icon={Route}
          label="Draw the verdict on the level"
          group="Verdict"
          keys={["Alt+Shift+V"]}
          isSelected={isDrawn}
          run={() => setDrawn(!isDrawn)}
        />
        <CommandButton
          icon={isOpen ? ChevronDown : ChevronUp}
          label="Findings"
          about="Traps, hard places, items, and the whole game."
          group="Verdict"
          keys={["Alt+V"]}
          isSelected={isOpen}
          run={() => setOpen(!isOpen)}
        />
      </div>
      {isOpen && isGood && <Details {...found} remarks={remarks} />}
    </div>
  );
}

function Sentence({ level, fault, isGood }: Verdicts & { isGood: boolean }): ReactNode {
  const stopped = isGood
    ? fault && `The judging met a fault of its own. ${fault}`
    : "The level is judged again once the game has no errors.";
  return (
    <>
      {level && <StandingIcon of={level.standing} />}
      {!level &&
        (stopped ? <CircleSlash aria-hidden /> : <LoaderCircle className="turning" aria-hidden />)}
      <output aria-label="Verdict" className={level ? undefined : "muted"} title={level?.sentence}>
        {level?.sentence ?? stopped ?? "Looking for a way to win…"}
      </output>
    </>
  );
}

function Chips({ playtest, game, level, onPress }: Verdicts & { onPress: () => void }): ReactNode {
  const traps = playtest?.remarks.filter(({ kind }) => kind === "trap").length ?? 0;
  const [figure, words] = playtest?.difficulty ?? [];
  return (
    <>
      {game?.standing === "impossible" && level?.standing !== "impossible" && (
        <Button look="quiet" onPress={onPress}>
          <StandingIcon of="impossible" />
          Whole game
        </Button>
      )}
      {traps > 0 && (
        <Button look="quiet" onPress={onPress}>
          <TriangleAlert aria-hidden data-kind="trap" />
          {traps === 1 ? "1 trap" : `${traps} traps`}
        </Button>
      )}
      {figure !== undefined && (
        <Tip
          label={`Difficulty ${figure.toFixed(1)} of 10: ${words}`}
          about="An estimate by a model player."
        >
          <Button look="quiet" onPress={onPress}>
            Difficulty <b>{figure.toFixed(1)}</b>
          </Button>
        </Tip>
      )}
    </>
  );
}
