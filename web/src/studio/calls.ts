// Made by crates/studio/src/calls.rs. Don't edit it by hand.

export interface ByteCalls {
  supply: { question: string; answer: null };
  put: { question: Put; answer: null };
  recall: { question: Array<[string, number]>; answer: null };
  file: { question: string; answer: null };
  levelCells: { question: number; answer: null };
  imagePreviews: { question: WrittenImages; answer: null };
  asset: { question: string; answer: null };
  levelFrame: { question: number; answer: null };
  playRequest: { question: null; answer: null };
  playState: { question: null; answer: null };
  playFrame: { question: null; answer: null };
  soundPiece: { question: string; answer: null };
  starterPicture: { question: StarterPicture; answer: null };
  judge: { question: GameToJudge; answer: null };
}

export interface Calls {
  form: { question: FormQuestion; answer: Form };
  formMenu: { question: FormMenu; answer: Array<FormOffer> };
  open: { question: string; answer: null };
  list: { question: Array<string>; answer: null };
  changes: { question: null; answer: Changes };
  status: { question: null; answer: Status };
  history: { question: HistoryStep; answer: null };
  levelStamps: { question: number; answer: LevelStamps };
  levelCamera: { question: number; answer: [number, number, number, number] };
  splitRows: { question: string; answer: Array<Array<string>> };
  palette: { question: number; answer: Palette };
  proposeSymbol: { question: GiveSymbol; answer: string };
  readyMade: { question: null; answer: Array<ReadyMade> };
  imageChoices: { question: null; answer: ImageChoices };
  play: { question: PlayOrder; answer: PlayOpened };
  playTicks: { question: number; answer: Played };
  jumpArcs: { question: JumpFrom; answer: Array<JumpArc> };
  starters: { question: null; answer: Array<Starter> };
  textFiles: { question: null; answer: Array<TextFileName> };
  openText: { question: string; answer: OpenFile };
  textFault: { question: string; answer: string | null };
  complete: { question: number; answer: Completions | null };
  help: { question: number; answer: Help | null };
  selectedInText: { question: [TextPlace, number]; answer: SelectedInText | null };
  writtenAt: { question: SelectedInText; answer: TextPlace | null };
  problemMarks: { question: string; answer: Array<ProblemMark> };
  placeOfProblem: { question: [number, number]; answer: ProblemPlace };
  thing: { question: ThingId; answer: ThingView };
  thingAt: { question: ThingAt; answer: ThingView | null };
  markedThings: { question: MarkedIn; answer: Marked };
  nextThing: { question: NextThing; answer: ThingView | null };
  levelWith: { question: [string, number]; answer: number | null };
  newThingGhost: { question: AddThing; answer: Ghost };
  movedThingGhost: { question: MoveThing; answer: Ghost };
  thingsIn: { question: ThingsIn; answer: Array<Passenger> };
  judgeOn: { question: null; answer: JudgingSlice };
  declared: { question: KeyPath; answer: Declared | null };
  uses: { question: KeyPath; answer: Uses };
  objectName: { question: string; answer: string };
  idFor: { question: string; answer: string };
  worldMap: { question: null; answer: WorldMap };
  roomLanding: { question: MoveRoom; answer: Landing };
}

export interface Edits {
  changeForm: { question: FormEdit; answer: FormOutcome };
  set: { question: ValueAt; answer: null };
  remove: { question: KeyPath; answer: null };
  paint: { question: PaintCells; answer: null };
  resizeLevel: { question: ResizeLevel; answer: null };
  giveSymbol: { question: GiveSymbol; answer: string };
  newObject: { question: NewThing; answer: Made };
  newTile: { question: NewThing; answer: Made };
  renameTile: { question: RenameTile; answer: null };
  duplicateEntry: { question: Duplicate; answer: Made };
  addReadyMade: { question: AddReadyMade; answer: Array<Made> };
  start: { question: Start; answer: null };
  typeText: { question: Typing; answer: boolean };
  moveGroup: { question: ThingGroup; answer: null };
  removeGroup: { question: ThingGroup; answer: null };
  pasteGroup: { question: ThingGroup; answer: null };
  addThing: { question: AddThing; answer: ThingId };
  moveThing: { question: MoveThing; answer: ThingId };
  nudgeThing: { question: NudgeThing; answer: ThingId };
  removeThing: { question: ThingId; answer: null };
  duplicateThing: { question: ThingId; answer: ThingId };
  flipThing: { question: ThingId; answer: ThingId };
  resizeThing: { question: ResizeThing; answer: ThingId };
  giveOwnSettings: { question: ThingId; answer: ThingId };
  reshapeMovement: { question: Reshape; answer: ThingId };
  leadDoor: { question: LeadDoor; answer: ThingId };
  rename: { question: Rename; answer: KeyPath };
  nameObject: { question: NameObject; answer: null };
  delete: { question: KeyPath; answer: null };
  addLevel: { question: number; answer: number };
  addRoom: { question: AddRoom; answer: number };
  copyLevel: { question: number; answer: number };
  moveLevel: { question: MoveLevel; answer: null };
  moveRoom: { question: MoveRoom; answer: Array<number> };
  joinRooms: { question: JoinRooms; answer: null };
  partRoom: { question: number; answer: null };
}

export type AddReadyMade = { id: string,
/**
 * The place of the level that is being worked on.
 */
level: number, };

export type AddRoom = { level: number, side: RoomSide, };

export type AddThing = { level: number, object: string,
/**
 * The middle of its box, or with `snaps` a point of the cell that it stands in.
 */
at: [number, number], snaps: boolean, };

export type Arrival = { "kind": "start" } | { "kind": "spot", at: [number, number], snaps: boolean, } | { "kind": "thing", thing: ThingId, };

/**
 * A door, or an exit to a room that doesn't lie where it leads.
 */
export type Arrow = { from: number, to: number, ends: [[number, number], [number, number]], };

/**
 * A column, a row, how many cells to the right of that, and their character, or `null` to erase.
 */
export type CellRun = [number, number, number, string | null];

/**
 * What has happened to the files since the page last asked.
 */
export type Changes = { written: Array<string>, deleted: Array<string>, notices: Array<string>,
/**
 * What the next undo and the next redo are called.
 */
undo: string | null, redo: string | null, };

export type Completion = { label: string,
/**
 * What sort of thing it is, such as "action".
 */
noun: string, about: string,
/**
 * What it puts before the cursor, and after it.
 */
text: [string, string],
/**
 * There is more to choose straight after it.
 */
leadsOn: boolean, };

export type Completions = {
/**
 * Where the word that is being typed begins.
 */
from: number,
/**
 * How much after the cursor a completion replaces too.
 */
tail: number,
/**
 * Where a completion also puts the comma that the entry before it lacks.
 */
commaAt: number | null,
/**
 * Nothing has been typed here yet, not even a quote.
 */
isUntyped: boolean, options: Array<Completion>, };

/**
 * What is declared at a path.
 */
export type Declared = { name: string, noun: string,
/**
 * Why it can't have another name.
 */
fixed: string | null, };

export type Destination = {
/**
 * Its place in the list.
 */
level: number,
/**
 * `None` for the level's start, or for a spot that is worked out during play.
 */
area: [number, number, number, number] | null,
/**
 * The id or the tag that `at` names.
 */
at: string | null, isTeleport: boolean, };

export type Duplicate = {
/**
 * The place of the level whose palette it is in.
 */
level: number, path: KeyPath, };

export type Form = {
/**
 * That of the nearest thing that has a form, on the way to what was asked for.
 */
path: KeyPath, title: string,
/**
 * What sort of thing it is.
 */
noun: string, sprite: number | null,
/**
 * The forms that it is inside, from the game's.
 */
crumbs: Array<FormLink>,
/**
 * The game's lists that are most often wanted, and the rest.
 */
lists: Array<FormLink>, otherLists: Array<FormLink>,
/**
 * It has a name that others can use, so it is renamed and deleted with them in mind.
 */
hasName: boolean,
/**
 * It is a list of things, which the question's `search` narrows.
 */
isList: boolean,
/**
 * What to say above its fields.
 */
about: string,
/**
 * The problems in it that no field shows.
 */
notes: Array<FormNote>, body: FormFields, };

export type FormChange = { "type": KeyPath } | { "choose": KeyPath } | { "start": KeyPath } | { "remove": KeyPath } | { "way": [KeyPath, number] } | { "addItem": [KeyPath, number | null] } | { "scenery": KeyPath } | { "addScenery": KeyPath } | { "addEntry": KeyPath } | { "nameEntry": KeyPath } | { "move": [KeyPath, number] } | { "copy": KeyPath } | { "declare": [NewKind, KeyPath, FormChange] } | { "rule": RuleChange };

export type FormEdit = { change: FormChange,
/**
 * What was typed or chosen, for a change that needs it.
 */
text: string, };

export type FormField = { path: KeyPath, label: string, help: string,
/**
 * The value that holds, in words, whether or not it is written here.
 */
text: string, isWritten: boolean,
/**
 * Where a value that is not written comes from.
 */
origin: string | null,
/**
 * It is shown without asking for more.
 */
isCommon: boolean, canReset: boolean,
/**
 * `FormMenu::Field` offers something for it.
 */
hasMenu: boolean,
/**
 * The form of what it names.
 */
leadsTo: KeyPath | null, problem: FormNote | null, widget: Widget, inside: FormFields | null, };

/**
 * What a form or a field holds.
 */
export type FormFields = {
/**
 * Without this, `fields` is left empty.
 */
isOpen: boolean, fields: Array<FormField>,
/**
 * How many more there are than the question's `limit`.
 */
leftOut: number,
/**
 * The label of the button that opens `FormMenu::Add`.
 */
add: string | null, };

export type FormLink = { label: string, path: KeyPath, };

export type FormMenu = { "value": KeyPath } | { "insert": KeyPath } | { "entryName": KeyPath } | { "add": KeyPath } | { "field": KeyPath } | { "addRule": KeyPath } | { "occasion": KeyPath } | { "rule": KeyPath } | { "inherited": KeyPath } | { "step": StepAt } | { "test": TestAt } | { "comparison": TestAt } | { "actions": RuleChange } | { "conditions": RuleChange };

/**
 * One of the loader's problems.
 */
export type FormNote = { message: string, isError: boolean, };

export type FormOffer = { label: string, about: string | null, group: string | null, sprite: number | null, isCurrent: boolean,
/**
 * The key that does it while the focus is in the field or the line.
 */
key: string | null, effect: OfferEffect, };

/**
 * Where a change has left what it was about.
 */
export type FormOutcome = { path: KeyPath,
/**
 * The form that shows it.
 */
form: KeyPath, };

export type FormQuestion = { path: KeyPath,
/**
 * The fields that the author has opened or closed.
 */
opened: Array<[KeyPath, boolean]>, search: string,
/**
 * The most items to give of any one list.
 */
limit: number, };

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

/**
 * A box, and the picture that goes with it.
 */
export type Ghost = { area: [number, number, number, number], picture: GhostPicture | null, };

export type GhostPicture = { area: [number, number, number, number], sprite: number, animation: number, isMirrored: boolean, };

export type GiveSymbol = {
/**
 * Its place in the list.
 */
level: number, paint: Paint, };

export type Help = { range: TextRange, title: string,
/**
 * What sort of thing it is, such as "action".
 */
noun: string,
/**
 * A paragraph on each line. Code is between backticks.
 */
about: string, };

export type HistoryStep = "undo" | "redo" | { "cancel": number };

/**
 * Each as a game would write it.
 */
export type ImageChoices = {
/**
 * The game's `images`.
 */
named: Array<string>,
/**
 * The pictures in its folder.
 */
files: Array<string>, builtIn: Array<string>, };

export type JoinRooms = { level: number, side: RoomSide,
/**
 * The one that moves there. If it is of another group, all of that comes along.
 */
other: number, };

export type JudgingSlice = { news: Array<VerdictNews>, isDone: boolean, };

export type JumpArc = { kind: JumpKind,
/**
 * The hero's feet at each tick.
 */
points: Array<[number, number]>, lands: boolean, };

export type JumpFrom = { level: number,
/**
 * Any point of the cell that the hero jumps from.
 */
at: [number, number], };

export type JumpKind = "hop" | "held" | "again";

/**
 * It is the same however the author wrote the value: under an alias, as a lone item or in short.
 */
export type KeyPath = Array<Step>;

/**
 * Where a move would end.
 */
export type Landing = { by: [number, number], moved: Array<number>, overlaps: boolean,
/**
 * Where they would meet the rest.
 */
seams: Array<Seam>, };

export type LeadDoor = { thing: ThingId,
/**
 * Its place among the thing's doors. With none, the thing becomes a door.
 */
door: number | null, level: number, arrival: Arrival, };

export type LevelPlaytest = {
/**
 * From 0 to 10, and what that is in words.
 */
difficulty: [number, string] | null, remarks: Array<Remark>, };

export type LevelStamps = { stamps: Array<Stamp>,
/**
 * The level's blank, if it is drawn as text.
 */
blank: string | null,
/**
 * If not, why its cells can't be changed.
 */
whyLocked: string | null, };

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

/**
 * Something that can now be painted.
 */
export type Made = { symbol: string,
/**
 * Its id, unless it is a tile.
 */
object: string | null, };

export type Marked = { things: Array<ThingView>,
/**
 * These are the whole level's, and not only those in view.
 */
isAll: boolean, };

export type MarkedIn = { level: number, view: [number, number, number, number],
/**
 * Each thing of this object is marked too.
 */
object: string | null, };

/**
 * A location, with all that a copy needs even after it has been cut.
 */
export type Member = { object: string,
/**
 * Its place among its object's `locations`.
 */
index: number,
/**
 * Where it is, or where it is to go.
 */
area: [number, number, number, number],
/**
 * Its own keys, as a JSON text.
 */
settings: string, };

export type MoveLevel = { from: number, to: number, };

export type MoveRoom = { level: number,
/**
 * How far, in pixels of the world's map.
 */
by: [number, number],
/**
 * It snaps to a room that it comes this near to.
 */
reach: number,
/**
 * All that it is joined to moves with it.
 */
withJoined: boolean, };

export type MoveThing = { thing: ThingId,
/**
 * In pixels.
 */
by: [number, number],
/**
 * Without this it goes to the nearest pixel, and a thing in the rows leaves them.
 */
snaps: boolean, };

/**
 * `behaviour` is its place among those of the thing that do something.
 */
export type Movement = { "kind": "path", behaviour: number, points: Array<[number, number] | null>, loops: boolean, } | { "kind": "range", behaviour: number, radius: number, } | { "kind": "orbit", behaviour: number, radius: number, };

export type MovementChange = { "kind": "movePoint", point: number, to: [number, number], } | { "kind": "addPoint", point: number, to: [number, number], } | { "kind": "removePoint", point: number, } | { "kind": "setRadius", radius: number, };

export type NameObject = { id: string, name: string, };

/**
 * What can be declared from the place that will use it.
 */
export type NewKind = "variable" | "flag" | "ownVariable" | "setting" | "object" | "state" | "dialog" | "script" | "theme" | "button";

export type NewThing = { name: string,
/**
 * An object's type, or a tile's shape.
 */
kind: string, image: string | null, };

export type NextThing = { level: number,
/**
 * A thing, or else the point to begin at.
 */
after: ThingId | null, from: [number, number], goesBack: boolean, };

export type NudgeThing = { thing: ThingId,
/**
 * -1, 0 or 1 for each axis.
 */
way: [number, number],
/**
 * It goes a cell, and otherwise a pixel.
 */
snaps: boolean, };

export type OfferEffect = { "edit": FormEdit } | { "ask": { label: string, edit: FormEdit, } } | { "menu": FormMenu } | { "insert": string } | { "rename": KeyPath } | { "delete": KeyPath } | "addLevel";

export type OpenFile = {
/**
 * With no byte-order mark, and `\n` for each line end.
 */
text: string, isJson: boolean,
/**
 * One level of the file's own indentation.
 */
indent: string, };

/**
 * What a character can be given to.
 */
export type Paint = { "object": string } | { "tile": string };

export type PaintCells = { level: number,
/**
 * The level whose legend the characters are from, if they were copied from another.
 */
from: number | null,
/**
 * Later ones go over earlier ones.
 */
runs: Array<CellRun>, };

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

/**
 * A location that is carried along with some cells.
 */
export type Passenger = { picture: GhostPicture | null, object: string,
/**
 * Its place among its object's `locations`.
 */
index: number,
/**
 * Where it is, or where it is to go.
 */
area: [number, number, number, number],
/**
 * Its own keys, as a JSON text.
 */
settings: string, };

export type PlayOpened = {
/**
 * How far an edit has moved all of the level, by adding cells at its left or top.
 */
shift: [number, number],
/**
 * For each of the game's sounds, a number that no edit gives to another.
 */
sounds: Array<number>,
/**
 * The game's font or its own words are not those of the last answer.
 */
hasNewLettering: boolean, };

export type PlayOpening = "level" | "title" | { "watch": string } | "afterEdit";

export type PlayOrder = { opening: PlayOpening,
/**
 * The current level's place in the list.
 */
level: number,
/**
 * Where the hero's feet are to start in it, if not at its own start.
 */
spot: [number, number] | null, };

/**
 * How a play stands after some ticks.
 */
export type Played = {
/**
 * The place of the level that is being played, unless the title is on show.
 */
level: number | null,
/**
 * The middle of each character in play there.
 */
heroes: Array<[number, number]>, hasBegun: boolean, isReplaying: boolean, marks: Array<TrailMark>, };

export type Problem = { isError: boolean, file: string, line: number, column: number, message: string, };

export type ProblemMark = { range: TextRange,
/**
 * Its place among all of the game's problems.
 */
problem: number, };

export type ProblemPlace = { inText: TextPlace,
/**
 * Its field or its cell. `None` if it can only be mended in the text.
 */
selected: SelectedInText | null, };

/**
 * Whole files that take the place of the game's, as one step.
 */
export type Put = { label: string,
/**
 * Each path and how many of the attached bytes are its own, or `null` if the file is gone.
 */
files: Array<[string, number | null]>, };

export type ReadyMade = { id: string, name: string, about: string,
/**
 * Other words that it may be looked for by.
 */
words: string,
/**
 * As a game would write it. It is `null` for what is unseen.
 */
picture: unknown, };

export type Remark = { kind: RemarkKind, sentence: string, at: [number, number] | null,
/**
 * A run that shows it.
 */
inputs: string | null, };

export type RemarkKind = "end" | "trap" | "possibleTrap" | "hardPlace" | "outOfReach" | "items";

export type Rename = {
/**
 * That of what has the name.
 */
path: KeyPath, name: string, };

export type RenameTile = {
/**
 * The place of the level whose palette it is in.
 */
level: number, path: KeyPath, name: string, };

export type Reshape = { thing: ThingId,
/**
 * A point that is added to none begins a new path.
 */
behaviour: number | null, change: MovementChange, };

/**
 * How many cells a level gains at each edge. A negative number cuts them off.
 */
export type ResizeLevel = { level: number, left: number, top: number, right: number, bottom: number, };

export type ResizeThing = { thing: ThingId, area: [number, number, number, number], };

export type Room = {
/**
 * Left, top, width and height.
 */
area: [number, number, number, number],
/**
 * The same for all that exits join.
 */
group: number, isSide: boolean, };

export type RoomSide = "left" | "right" | "top" | "bottom";

/**
 * A rule, a script, a response or a set of conditions.
 */
export type RuleCard = { path: KeyPath,
/**
 * Whose it is, if it is inherited. Then it can only be read.
 */
origin: string | null, lines: Array<RuleLine>, buttons: Array<RulePart>, };

export type RuleChange = { "addRule": KeyPath } | { "addEntering": KeyPath } | { "occasion": KeyPath } | { "keepInherited": KeyPath } | { "dropInherited": KeyPath } | { "copyInherited": KeyPath } | { "addStep": KeyPath } | { "addStepAfter": StepAt } | { "action": StepAt } | { "moveStep": [StepAt, number] } | { "copyStep": StepAt } | { "removeStep": StepAt } | { "addTest": KeyPath } | { "guardStep": StepAt } | { "test": TestAt } | { "negate": TestAt } | { "removeTest": TestAt } | { "compare": TestAt };

export type RuleLine = { path: KeyPath, depth: number,
/**
 * The word in its margin, such as "if".
 */
lead: string, parts: Array<RulePart>, menu: FormMenu | null, problem: FormNote | null, };

export type RulePart = { "kind": "words", text: string, } | { "kind": "menu", text: string, label: string, menu: FormMenu, } | { "kind": "field", field: FormField, };

/**
 * A stretch along which two rooms are joined.
 */
export type Seam = { from: number, side: RoomSide, to: number, ends: [[number, number], [number, number]],
/**
 * There is a wall all along it, on one side or the other.
 */
isBlocked: boolean, isOneWay: boolean, };

export type SelectedCells = { column: number, row: number, columns: number, rows: number, };

export type SelectedInText = { path: KeyPath,
/**
 * The place in the list of the level that it is in.
 */
level: number | null, cells: SelectedCells | null, };

/**
 * A character of a level's legend, as the tools show it before the game has been read again.
 */
export type Stamp = { symbol: string, name: string, isBlank: boolean,
/**
 * Painting it moves the one that the level has.
 */
isSingle: boolean,
/**
 * The place among the stamps of what it becomes when it is flipped from left to right.
 */
mirrored: number, sprite: number | null,
/**
 * The left, top, width and height of an object's picture, in pixels from its cell's corner.
 */
picture: [number, number, number, number] | null, };

export type Standing = "beatable" | "impossible" | "unknown" | "room" | "wonInGame";

export type Start = { starter: string,
/**
 * Two random numbers, which make the game's id.
 */
chance: [number, number], };

export type Starter = { name: string, about: string, };

export type StarterPicture = { starter: string,
/**
 * Without one, the answer is a frame of its first level.
 */
asset: string | null, };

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

/**
 * A step of a rule. One `{…}` can hold several, as `{"set": {"a": 1, "b": 2}}` does.
 */
export type StepAt = { holder: KeyPath,
/**
 * Which of the holder's own actions, or `None` for all of the holder.
 */
part: number | null, };

/**
 * One of the things that a condition tests, by its key.
 */
export type TestAt = { condition: KeyPath, key: string, };

export type TextFileName = { path: string,
/**
 * The heading to list it under.
 */
group: string, };

/**
 * Some stretches of one file, in order.
 */
export type TextPlace = { file: string, ranges: Array<TextRange>, };

/**
 * A stretch of a file's text.
 */
export type TextRange = { from: number, to: number, };

export type ThingAt = { level: number, at: [number, number],
/**
 * How far from a thing still counts as on it.
 */
slack: number,
/**
 * Only locations count, and an unseen one doesn't where a tile or another thing lies in it.
 */
isErasing: boolean, };

export type ThingGroup = { level: number, members: Array<Member>, };

/**
 * Where a thing is written. `level` is its level's place in the list.
 */
export type ThingId = { "in": "rows", level: number, cell: [number, number], } | { "in": "locations", level: number, object: string, index: number, } | { "in": "map", level: number, index: number, };

export type ThingView = { id: ThingId, object: string, name: string, facesLeft: boolean,
/**
 * It is neither a character, an enemy nor a shot.
 */
couldBeDoor: boolean, movements: Array<Movement>, doors: Array<Destination>,
/**
 * How many levels it is in. Only the call `thing` counts them.
 */
levels: number, area: [number, number, number, number], picture: GhostPicture | null, };

export type ThingsIn = { level: number, area: [number, number, number, number], };

/**
 * A point of the first player's way, or a place where a player died.
 */
export type TrailMark = { kind: TrailMarkKind, level: number, at: [number, number], };

export type TrailMarkKind = "start" | "move" | "arrival" | "death";

export type Typing = { file: string,
/**
 * Ranges of the text as it is now, in order, and what goes in the place of each.
 */
changes: Array<[TextRange, string]>, };

export type Use = { words: string, path: KeyPath,
/**
 * How many others are just like it.
 */
more: number, };

/**
 * What deleting something would do.
 */
export type Uses = {
/**
 * Such as `the object "bat"`.
 */
what: string,
/**
 * Only the game's changes to it go, and its uses stay.
 */
isBuiltIn: boolean,
/**
 * What goes with it.
 */
uses: Array<Use>,
/**
 * What must be changed first. If there are any, it can't be deleted.
 */
blockers: Array<Use>, };

export type ValueAt = { path: KeyPath, value: unknown, };

export type VerdictNews = { "level": LevelVerdict } | { "playtest": LevelPlaytest } | { "badge": [number, Standing] } | { "game": GameVerdict };

export type Widget = { "kind": "number", unit: string, min: number, max: number, step: number, hasChoices: boolean, } | { "kind": "switch", isOn: boolean, } | { "kind": "choice" } | { "kind": "choices", items: Array<FormField>, } | { "kind": "text", isLines: boolean, isCode: boolean, hasValues: boolean, } | { "kind": "colour" } | { "kind": "picture", image: unknown, sprite: number | null, } | { "kind": "name", owner: KeyPath, } | { "kind": "group" } | { "kind": "link", sprite: number | null, } | { "kind": "fixed" } | { "kind": "sentences", cards: Array<RuleCard>, leftOut: number, buttons: Array<RulePart>, };

export type WorldMap = {
/**
 * In the order of the list.
 */
rooms: Array<Room>, seams: Array<Seam>, arrows: Array<Arrow>, };

/**
 * Each as a game would write it.
 */
export type WrittenImages = Array<unknown>;
