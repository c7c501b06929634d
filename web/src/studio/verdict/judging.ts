// Has the worker judge each new edition, and keeps what it finds.

import { Store } from "../../store";
import type { GameVerdict, LevelPlaytest, LevelVerdict, Standing, VerdictNews } from "../calls";
import { type Bytes, project } from "../project";
import { currentLevel } from "../selection";
import type { Report, Request } from "./worker";

/** All of it is about the game as it is now. What is missing is still being worked out. */
export interface Verdicts {
  level?: LevelVerdict;
  playtest?: LevelPlaytest;
  game?: GameVerdict;
  /** Why the judging stopped short. */
  fault?: string;
}

/** A worker that hasn't listened for this long is in a slice that would be quicker to drop. */
const PATIENCE_MS = 500;

export const verdicts = new Store<Verdicts>({});
/** By the levels' places. */
export const badges = new Store<ReadonlyMap<number, Standing>>(new Map());

/** Those that the game named when it was last read. */
function namedFiles(): Map<string, Bytes> {
  const named = new Set(project.status.get().asked);
  return new Map([...project.files].filter(([path]) => named.has(path)));
}

class Judge {
  #worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  #sent = new Map<string, Bytes>();
  /** Until it has been sent. */
  #code: WebAssembly.Module | undefined = project.code;
  #hasAnswered = false;
  #watchdog: number | undefined;

  constructor() {
    this.#worker.addEventListener("message", ({ data }: MessageEvent<Report>) => {
      this.#hasAnswered = true;
      clearTimeout(this.#watchdog);
      this.#watchdog = undefined;
      hear(data);
    });
    this.#worker.addEventListener("error", () => hear({ number, fault: "It could not start." }));
  }

  /** Whether it has the files that the game names, as they are now. */
  get isUpToDate(): boolean {
    const now = namedFiles();
    return now.size === this.#sent.size && [...now].every(([at, it]) => this.#sent.get(at) === it);
  }

  ask(): void {
    const [now, code] = [namedFiles(), this.#code];
    const files: Request["files"] = new Map([...this.#sent.keys()].map((path) => [path, null]));
    for (const [path, bytes] of now) {
      if (this.#sent.get(path) === bytes) files.delete(path);
      else files.set(path, bytes);
    }
    this.#code = undefined;
    this.#post({ code, files, level: currentLevel.get() });
    this.#sent = now;
    if (this.#hasAnswered) this.#watchdog ??= window.setTimeout(replaceJudge, PATIENCE_MS);
  }

  /** Leaves the processor to a stroke whose game has yet to be read. */
  rest(): void {
    this.#post({ files: new Map() });
  }

  #post(request: Omit<Request, "number" | "name">): void {
    // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a worker has one target
    this.#worker.postMessage({ ...request, number, name: project.name } satisfies Request);
  }

  stop(): void {
    clearTimeout(this.#watchdog);
    this.#worker.terminate();
  }
}

let judge: Judge | undefined;
/** That of the request whose answers count. */
let number = 0;

function dropJudge(): void {
  judge?.stop();
  judge = undefined;
}

function replaceJudge(): void {
  dropJudge();
  ask();
}

function forget(): void {
  number++;
  if (Object.keys(verdicts.get()).length > 0) verdicts.set({});
}

function ask(): void {
  forget();
  if (project.isLoaded && project.status.get().isGood) (judge ??= new Judge()).ask();
}

function hear(report: Report): void {
  if ("fault" in report) {
    dropJudge();
    return report.number === number
      ? verdicts.set({ ...verdicts.get(), fault: report.fault })
      : ask();
  }
  if (report.number === number) report.news.forEach(take);
}

function take(news: VerdictNews): void {
  if (!("badge" in news)) return verdicts.set({ ...verdicts.get(), ...news });
  badges.set(new Map(badges.get()).set(...news.badge));
}

/** Judges the game after every change, until the function that it returns is called. */
export function keepJudging(): () => void {
  let isAsked = false;
  const askEarly = (): void => {
    forget();
    judge?.ask();
    isAsked = judge !== undefined;
  };
  const follow = (): void => {
    const isAnswered = isAsked && project.status.get().isGood && judge?.isUpToDate;
    if (!isAnswered) ask();
  };
  const outdate = (): void => {
    forget();
    judge?.rest();
    isAsked = false;
    if (badges.get().size > 0) badges.set(new Map());
  };
  const stops = [
    project.changed.subscribe(outdate),
    project.loading.subscribe(askEarly),
    project.status.subscribe(follow),
    currentLevel.subscribe(ask),
    dropJudge,
  ];
  follow();
  return () => stops.forEach((stop) => stop());
}
