import { type ReactNode, useEffect } from "react";
import { Group, Panel, Separator } from "react-resizable-panels";
import { useSelected } from "../../store";
import { runCommandFor } from "../commands";
import { Inspector } from "../inspector/Inspector";
import { Palette } from "../palette/Palette";
import { Starters } from "../palette/Starters";
import { Play } from "../play/Play";
import { project } from "../project";
import { References } from "../references/References";
import { Guarded } from "./Guarded";
import { Notices } from "./Notices";
import { TopBar } from "./TopBar";
import { Views } from "./Views";
import "./shell.css";

export function Studio(): ReactNode {
  const hasMainFile = useSelected(project.status, (it) => it.hasMainFile);
  useEffect(() => {
    addEventListener("keydown", runCommandFor);
    return () => removeEventListener("keydown", runCommandFor);
  }, []);
  return (
    <div className="studio">
      <TopBar />
      {hasMainFile ? <Panels /> : <Starters />}
      <References />
      <Notices />
    </div>
  );
}

function Panels(): ReactNode {
  return (
    <Group className="panels">
      <Panel defaultSize={208} minSize={160} collapsible groupResizeBehavior="preserve-pixel-size">
        <Guarded name="Palette">
          <Palette />
        </Guarded>
      </Panel>
      <Separator className="separator" aria-label="Width of the palette" />
      <Panel minSize={420}>
        <Views />
      </Panel>
      <Separator className="separator" aria-label="Width of Play and the Inspector" />
      <Panel defaultSize="30%" minSize={320}>
        <Group orientation="vertical">
          <Panel defaultSize="39%" minSize={140} collapsible collapsedSize={38}>
            <Guarded name="Play">
              <Play />
            </Guarded>
          </Panel>
          <Separator className="separator" aria-label="Height of Play" />
          <Panel minSize={120}>
            <Guarded name="Inspector">
              <Inspector />
            </Guarded>
          </Panel>
        </Group>
      </Panel>
    </Group>
  );
}
