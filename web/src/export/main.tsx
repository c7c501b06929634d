// The script of an exported game.

import { createRoot } from "react-dom/client";
import "../base.css";
import { Game } from "../game/Game";
import { LocalGame } from "./local";
import { type Engine, loadEngine } from "./engine";

const loading = loadEngine();
const root = createRoot(document.getElementById("root")!);

/** Plays an inputs file apart from the game on show, and gives what `run --json` prints. */
async function run(inputs = ""): Promise<unknown> {
  return JSON.parse((await loading).text("run", String(inputs)));
}

function begin(engine: Engine): void {
  const game = new LocalGame(engine);
  root.render(<Game display={game.display} send={game.send} part="all" onFrame={game.advance} />);
}

Object.assign(window, { broodling: { run } });
loading.then(begin).catch((error: unknown) => {
  root.render(<p className="lost">This browser can't start the game. {String(error)}</p>);
});
