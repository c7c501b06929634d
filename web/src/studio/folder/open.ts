import { Store } from "../../store";
import { project } from "../project";
import type { Folder } from "./folder";
import { Saving } from "./saving";
import { ServedFolder } from "./served";

const MAIN_FILE = "game.json";
/** A version that was kept in the middle of a stroke may be less good than it was taken to be. */
const MOST_RECALLED = 3;

/** Of the game that is open. */
export const saving = new Store<Saving | null>(null);

/** Opens the game in the served folder, once the engine has `started`. */
export async function openFolder(started: Promise<void>): Promise<void> {
  const [folder] = await Promise.all([ServedFolder.open(), started]);
  const opened = new Saving(folder);
  project.open(folder.name, []);
  await opened.mirror.look();
  await opened.mirror.catchUp();
  const refusal = opened.mirror.refusals.get(MAIN_FILE);
  if (refusal) throw new Error(`"${MAIN_FILE}" ${refusal}.`);
  const { hasMainFile, isGood } = project.status.get();
  if (hasMainFile && !isGood) await recallLastGood(folder).catch(console.warn);
  opened.start();
  saving.set(opened);
}

async function recallLastGood(folder: Folder): Promise<void> {
  const good = (await folder.versions()).filter((version) => version.isGood);
  for (const version of good.slice(0, MOST_RECALLED)) {
    project.recall(await folder.filesOf(version));
    if (project.game.get()) return;
  }
}
