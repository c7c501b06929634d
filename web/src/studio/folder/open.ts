import { project } from "../project";

/** Opens the game in the served folder, once the engine has `started`. */
export async function openFolder(started: Promise<void>): Promise<void> {
  const seed: Record<string, number[]> = await (await fetch("/seed")).json();
  await started;
  const files = new Map(Object.entries(seed).map(([path, it]) => [path, new Uint8Array(it)]));
  project.open("game", [...files.keys()], files);
}
