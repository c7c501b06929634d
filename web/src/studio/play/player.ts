// Drives the game that is played beside the level. `crates/studio/src/play` is the other end.

import { Clock } from "../../game/clock";
import { Display } from "../../game/display";
import type { PageRequest } from "../../game/messages";
import { hushSound, wakeSound } from "../../game/speaker";
import type { Pair } from "../../game/wire";
import { Store } from "../../store";
import type { GameSummary, PlayOpening } from "../calls";
import { redrawLevel, viewport } from "../level/overlays";
import { reveal } from "../level/panning";
import { project } from "../project";
import { currentLevel, openLevel, selection } from "../selection";
import { paced } from "./paced";
import { PlaySpeaker, playAssets } from "./speaker";
import { hasBegun, hasPlayed, isRunning, setSpot, spots, update, watched } from "./state";
import { trail } from "./trail";

class Player {
  readonly display = new Display();
  /** The number of the edition that is on show. */
  readonly edition = new Store(0);
  #speaker = new PlaySpeaker();
  #clock = new Clock();
  /** What is being played. It falls behind the studio's own only until `#catchUp`. */
  #shown: { game: GameSummary; level: number } | undefined;

  /** Keeps up with edits and with the current level, until the function that it returns is called. */
  follow(): () => void {
    const catchUpSoon = paced(this.#catchUp);
    const stops = [
      project.game.subscribe(() => (project.game.get() ? catchUpSoon() : this.#forget())),
      currentLevel.subscribe(catchUpSoon),
    ];
    this.#catchUp();
    return () => [...stops, this.#forget, this.pause].forEach((stop) => stop());
  }

  /** Begins a play. Says whether it could. */
  open(opening: PlayOpening): boolean {
    const [game, level] = [project.game.get(), currentLevel.get()];
    const id = game?.levels[level]?.id;
    if (!game || id === undefined) return false;
    // An id that is only a place in the list may now be another level's.
    const earlierIds = this.#shown?.game.levels.map((it) => it.id) ?? [];
    if (earlierIds.length > game.levels.length || !earlierIds.includes(id)) this.#keepMarksOf(game);
    const spot = spots.get().get(id) ?? null;
    const opened = project.ask("play", { opening, level, spot });
    if (!opened) return false;
    this.#shown = { game, level };
    this.#shift(id, opened.shift);
    this.#speaker.numbers = opened.sounds;
    this.display.use(game.art, this.#speaker);
    if (opened.hasNewLettering) this.display.source.set(playAssets());
    this.#play(0);
    if (opening === "afterEdit") trail.lift(trail.heroes[0]?.at);
    update(this.edition, game.edition);
    return true;
  }

  run = (): void => {
    this.#catchUp();
    this.#clock = new Clock();
    wakeSound();
    update(isRunning, true);
  };

  pause = (): void => {
    hushSound();
    update(isRunning, false);
  };

  send = (request: PageRequest): void => {
    project.bytes("playRequest", null, new TextEncoder().encode(JSON.stringify(request)));
  };

  /** Call it before each refresh of the screen, while the game runs. */
  advance = (now: number): void => {
    this.#catchUp();
    const owed = isRunning.get() ? this.#clock.ticksOwed(now) : 0;
    if (owed > 0) this.#play(owed);
  };

  #catchUp = (): void => {
    if (project.game.get() !== this.#shown?.game) this.open("afterEdit");
    else if (currentLevel.get() !== this.#shown.level) this.open("level");
  };

  #play(ticks: number): void {
    const [played, shown] = [project.ask("playTicks", ticks), this.#shown];
    const [state, frame] = [project.bytes("playState", null), project.bytes("playFrame", null)];
    if (!played || !shown || !state || !frame) return;
    if (state.byteLength > 0) this.display.state.set(JSON.parse(new TextDecoder().decode(state)));
    this.display.takeFrame(frame);
    update(hasBegun, played.hasBegun || played.isReplaying);
    if (!played.isReplaying) update(watched, null);
    if (played.hasBegun && !played.isReplaying) update(hasPlayed, true);
    const before = trail.heroes[0];
    if (trail.follow(played, (level) => shown.game.levels[level]!.id)) redrawLevel();
    if (before && played.marks.length > 0 && played.marks.every((it) => it.kind === "move")) {
      keepInSight(before.at, played.marks.at(-1)!.at);
    }
    if (played.level !== null && played.level !== shown.level) {
      shown.level = played.level;
      showLevel(played.level);
    }
  }

  #shift(level: string, [across, down]: Pair): void {
    if (across === 0 && down === 0) return;
    const spot = spots.get().get(level);
    if (spot) setSpot(level, [spot[0] + across, spot[1] + down]);
    trail.shift(level, [across, down]);
  }

  /** Drops the spots and the trail of levels that are gone, or that can't be told from others. */
  #keepMarksOf({ levels }: GameSummary): void {
    const hasLostLevels = levels.length < (this.#shown?.game.levels.length ?? 0);
    const sure = new Set(
      levels.map((it) => it.id).filter((id) => !hasLostLevels || !/^\d+$/.test(id)),
    );
    spots.set(new Map([...spots.get()].filter(([id]) => sure.has(id))));
    if (trail.marks.some((mark) => !sure.has(mark.level))) trail.clear();
  }

  /** The engine has been given another game, and numbers its sounds anew. */
  #forget = (): void => {
    this.#speaker.stop();
    [this.#speaker, this.#shown] = [new PlaySpeaker(), undefined];
    spots.set(new Map());
    trail.clear();
  };
}

/** A form that is about no one level, such as the hero's, stays open. */
function showLevel(place: number): void {
  const { path, cells } = selection.get();
  if (cells || path[0] === "levels" || path.includes("locations")) openLevel(place);
  else currentLevel.set(place);
}

/** The Level view goes along with a hero who runs out at its side, but not with one that is elsewhere. */
function keepInSight(from: Pair, to: Pair): void {
  const { corner, size, zoom } = viewport.get();
  const isSeen = (at: Pair, axis: 0 | 1): boolean =>
    at[axis] >= corner[axis] && at[axis] <= corner[axis] + size[axis] / zoom;
  if (!isSeen(from, 0) || !isSeen(from, 1) || isSeen(to, 0)) return;
  const ahead = size[0] / zoom / 2;
  reveal([to[0] < from[0] ? to[0] - ahead : to[0], from[1]], [ahead, 0]);
}

export const player = new Player();
