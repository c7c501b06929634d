// Made by crates/studio/src/calls.rs. Don't edit it by hand.

export interface ByteCalls {
  supply: { question: string; answer: null };
  put: { question: Put; answer: null };
  recall: { question: Array<[string, number]>; answer: null };
  file: { question: string; answer: null };
  imagePreviews: { question: WrittenImages; answer: null };
  asset: { question: string; answer: null };
  levelFrame: { question: number; answer: null };
  judge: { question: GameToJudge; answer: null };
}

export interface Calls {
  open: { question: string; answer: null };
  list: { question: Array<string>; answer: null };
  changes: { question: null; answer: Changes };
  status: { question: null; answer: Status };
  history: { question: HistoryStep; answer: null };
  palette: { question: number; answer: Palette };
  proposeSymbol: { question: GiveSymbol; answer: string };
  imageChoices: { question: null; answer: ImageChoices };
  judgeOn: { question: null; answer: JudgingSlice };
}

export interface Edits {
  set: { question: ValueAt; answer: null };
  insert: { question: ValueAt; answer: null };
  remove: { question: KeyPath; answer: null };
  moveItem: { question: MoveItem; answer: null };
  giveSymbol: { question: GiveSymbol; answer: string };
  newObject: { question: NewThing; answer: string };
  newTile: { question: NewThing; answer: string };
  duplicateEntry: { question: Duplicate; answer: string };
}

/**
 * What has happened to the files since the page last asked.
 */
export type Changes = { written: Array<string>, deleted: Array<string>, notices: Array<string>,
/**
 * What the next undo and the next redo are called.
 */
undo: string | null, redo: string | null, };

export type Duplicate = {
/**
 * The place of the level whose palette it is in.
 */
level: number, path: KeyPath, };

/**
 * The last version that loaded with no error.
 */
export type GameSummary = { edition: number,
/**
 * It changes only when the sprites or their pictures do.
 */
artEdition: number, title: string, levels: Array<LevelSummary>, };

export type GameToJudge = { name: string,
/**
 * Each path, and how many of the attached bytes are its own.
 */
files: Array<[string, number]>,
/**
 * The place of the level to begin with. The rest of the game follows.
 */
level: number, };

export type GameVerdict = { standing: Standing, sentence: string, inputs: string | null,
/**
 * The level and the place in it that the sentence names.
 */
end: [number, [number, number]] | null, };

export type GiveSymbol = {
/**
 * Its place in the list.
 */
level: number, paint: Paint, };

export type HistoryStep = "undo" | "redo" | { "cancel": number };

/**
 * Each as a game would write it.
 */
export type ImageChoices = {
/**
 * The game's `images`, and then the pictures in its folder.
 */
own: Array<string>, builtIn: Array<string>, };

export type JudgingSlice = { news: Array<VerdictNews>, isDone: boolean, };

/**
 * It is the same however the author wrote the value: under an alias, as a lone item or in short.
 */
export type KeyPath = Array<Step>;

export type LevelPlaytest = {
/**
 * From 0 to 10, and what that is in words.
 */
difficulty: [number, string] | null, remarks: Array<Remark>, };

export type LevelSummary = { id: string, name: string | null, columns: number, rows: number, cellSize: number, };

export type LevelVerdict = { standing: Standing, sentence: string,
/**
 * The proof.
 */
inputs: string | null,
/**
 * For each player.
 */
routes: Array<Array<[number, number]>>,
/**
 * Without a win, where a player may get to: each box's left, top, right and bottom.
 */
reached: Array<[number, number, number, number]>, remarks: Array<Remark>, };

export type MoveItem = { list: KeyPath, from: number, to: number, };

export type NewThing = { name: string,
/**
 * An object's type, or a tile's shape.
 */
kind: string, image: string | null, };

/**
 * What a character can be given to.
 */
export type Paint = { "object": string } | { "tile": string };

export type Palette = {
/**
 * In the order of their groups.
 */
entries: Array<PaletteEntry>,
/**
 * The level's ground comes from Tiled or LDtk, so it takes only objects.
 */
isMap: boolean, };

export type PaletteEntry = { name: string, group: PaletteGroup,
/**
 * `None` until it is first used.
 */
symbol: string | null,
/**
 * Other characters that mean just the same.
 */
synonyms: Array<string>,
/**
 * Its id, unless it is a tile.
 */
object: string | null,
/**
 * What to give a character to. A tile of the game's own has none.
 */
paint: Paint | null,
/**
 * `None` if it is unseen.
 */
picture: PalettePicture | null,
/**
 * Where it is defined, or would be. A kind of tile that has no character has no such place.
 */
path: KeyPath | null, };

export type PaletteGroup = "Ground" | "Characters" | "Enemies" | "Items" | "Obstacles" | "Scenery" | "Areas" | "Shots";

export type PalettePicture = { "sprite": number } | { "image": string };

export type Problem = { isError: boolean, file: string, line: number, column: number, message: string, };

/**
 * Whole files that take the place of the game's, as one step.
 */
export type Put = { label: string,
/**
 * Each path and how many of the attached bytes are its own, or `null` if the file is gone.
 */
files: Array<[string, number | null]>, };

export type Remark = { kind: RemarkKind, sentence: string, at: [number, number] | null,
/**
 * A run that shows it.
 */
inputs: string | null, };

export type RemarkKind = "end" | "trap" | "possibleTrap" | "hardPlace" | "outOfReach" | "items";

export type Standing = "beatable" | "impossible" | "unknown" | "room" | "wonInGame";

/**
 * What the loader makes of the files.
 */
export type Status = { hasMainFile: boolean,
/**
 * The files that the game names, and those of them that the page has yet to supply.
 */
asked: Array<string>, wanted: Array<string>, problems: Array<Problem>,
/**
 * Whether `game` is what the files now say, and not an earlier version.
 */
isGood: boolean, game: GameSummary | null, };

/**
 * A key, by its name in the table of keys, or a place in a list.
 */
export type Step = number | string;

export type ValueAt = { path: KeyPath, value: unknown, };

export type VerdictNews = { "level": LevelVerdict } | { "playtest": LevelPlaytest } | { "badge": [number, Standing] } | { "game": GameVerdict };

/**
 * Each as a game would write it.
 */
export type WrittenImages = Array<unknown>;
