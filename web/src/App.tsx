import { type ReactNode, useEffect } from "react";
import { getSettings } from "./api/client";
import { deliverLeftovers } from "./api/outbox";
import type { Settings } from "./api/types";
import { usePolled } from "./api/usePolled";
import { Frame } from "./parts/Frame";
import { Lost } from "./parts/Lost";
import { PetPage } from "./pet/PetPage";
import { PlayPage } from "./play/PlayPage";
import { usePath } from "./router";
import { Welcome } from "./welcome/Welcome";

/** A server may come back from a restart with other settings. */
const SETTINGS_EVERY_MS = 15_000;

export function App(): ReactNode {
  const path = usePath();
  return path === "/play" ? <PlayPage /> : <Pound path={path} />;
}

function Pound({ path }: { path: string }): ReactNode {
  const settings = usePolled("settings", getSettings, SETTINGS_EVERY_MS);
  useEffect(deliverLeftovers, []);
  return <Frame>{settings && <Page path={path} settings={settings} />}</Frame>;
}

/** The server lists these same addresses in `PAGE_PATHS`. */
function Page({ path, settings }: { path: string; settings: Settings }): ReactNode {
  if (path === "/") return <Welcome settings={settings} />;
  const id = /^\/pet\/(\d+)$/.exec(path)?.[1];
  if (id !== undefined) return <PetPage key={id} id={Number(id)} settings={settings} />;
  return <Lost>There is no page at this address.</Lost>;
}
