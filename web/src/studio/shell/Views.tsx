import { FileCode, type LucideIcon, Map, Paintbrush } from "lucide-react";
import { type ReactNode, Suspense, lazy } from "react";
import { Tab, TabList, TabPanel, Tabs } from "react-aria-components";
import { Group, Panel, Separator } from "react-resizable-panels";
import { useStore } from "../../store";
import { useCommands } from "../commands";
import { LevelView } from "../level/LevelView";
import { Things } from "../level/Things";
import { type View, view } from "../selection";
import { Problems } from "../text/Problems";
import { Tip } from "../ui/Tip";
import { Verdict } from "../verdict/Verdict";
import { World } from "../world/World";
import { FirstSteps } from "./FirstSteps";
import { Guarded } from "./Guarded";
import { LevelPicker } from "./LevelPicker";

/** Its editor is a third of the page's script, and many authors never open it. */
const TextView = lazy(async () => ({ default: (await import("../text/TextView")).TextView }));

const VIEWS: { name: View; icon: LucideIcon; keys: string[]; about: string }[] = [
  { name: "Level", icon: Paintbrush, keys: ["Alt+1"], about: "Paint a level and place things." },
  { name: "World", icon: Map, keys: ["Alt+2"], about: "Add levels, order them and join them." },
  { name: "Text", icon: FileCode, keys: ["Alt+3"], about: "The game's own files." },
];

/** The middle of the page. The level stays in sight above its text, since each selects in the other. */
export function Views(): ReactNode {
  const shown = useStore(view);
  useCommands(
    VIEWS.map(({ name, keys }) => {
      const run = (): void => view.set(name);
      return { label: `Show the ${name} view`, group: "Views", keys, run, worksInText: true };
    }),
  );
  return (
    <Tabs
      className="pane views"
      selectedKey={shown}
      onSelectionChange={(key) => view.set(key as View)}
    >
      <div className="bar">
        <TabList className="tabs" aria-label="Views">
          {VIEWS.map(({ name, icon: Icon, keys, about }) => (
            <Tip key={name} label={name} keys={keys} about={about}>
              <Tab id={name} className="button quiet">
                <Icon aria-hidden />
                {name}
              </Tab>
            </Tip>
          ))}
        </TabList>
      </div>
      {/* All else is in the panel, since `Tabs` mounts its other children twice. */}
      <TabPanel
        id={shown}
        className="view"
        shouldForceMount
        // It would take its tab's name, and only the canvas is called "Level".
        render={(props) => <div {...props} aria-labelledby={undefined} aria-label="Current view" />}
      >
        <LevelPicker />
        <div className="pane drawing" hidden={shown === "World"}>
          <Group orientation="vertical">
            <Panel id="level" minSize={120}>
              <Guarded name="Drawing">
                <LevelView>
                  <Things />
                </LevelView>
              </Guarded>
            </Panel>
            {shown === "Text" && <TextPanel />}
          </Group>
          <FirstSteps shown={shown} />
        </div>
        {shown === "World" && (
          <Guarded name="World map">
            <World />
          </Guarded>
        )}
        <Problems />
        <Verdict />
      </TabPanel>
    </Tabs>
  );
}

function TextPanel(): ReactNode {
  return (
    <>
      <Separator className="separator" aria-label="Height of the text" />
      <Panel id="text" defaultSize="62%" minSize={120}>
        <Guarded name="Files">
          <Suspense>
            <TextView />
          </Suspense>
        </Guarded>
      </Panel>
    </>
  );
}
