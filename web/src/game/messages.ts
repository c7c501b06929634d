// Made by crates/wire/src/typescript.rs. Don't edit it by hand.

export const PROGRESS_FORMAT = 2;

/**
 * A corner, a side or the middle of the view.
 */
export type Anchor = "TopLeft" | "Top" | "TopRight" | "Left" | "Centre" | "Right" | "BottomLeft" | "Bottom" | "BottomRight";

export type Animation = {
/**
 * Never empty.
 */
frames: Array<Cel>, loops: boolean, };

/**
 * The name of an animation, in the one spelling that all ways of writing it come to.
 */
export type AnimationName = string;

/**
 * A distant picture, placed against the view.
 */
export type Backdrop = { sprite: SpriteId, size: Size,
/**
 * For x and y: 0 stays with the view, and 1 moves with the level.
 */
parallax: [Num, Num],
/**
 * From the view's top, with the camera at the level's bottom. `None` stands it on the view's bottom.
 */
top: Num | null, repeats: boolean,
/**
 * Sideways, in pixels a second.
 */
drift: Num,
/**
 * Drawn over the whole level, as mist is.
 */
in_front: boolean, };

export type Button = "Left" | "Right" | "Up" | "Down" | "Jump" | "Shoot" | "Dash" | "Switch" | "Run" | "Own1" | "Own2" | "Own3" | "Own4";

export type Card = {
/**
 * Such as `Level 2 of 3`.
 */
number: string, name: string, };

/**
 * A part of a picture, and how long it shows.
 */
export type Cel = { picture: PictureId, x: number, y: number, width: number, height: number, millis: number, };

/**
 * All that a page shows and keeps besides its frames.
 */
export type GameState = { title: string, ui: Ui, look: Look, music: PageMusic | null, colours: Array<[number, number, number, number]>,
/**
 * For each player, the buttons that a touch screen needs.
 */
touch: Array<Array<TouchButton>>,
/**
 * For each player, the keys that are no shortcut under Ctrl, because Ctrl is a button.
 */
ctrl_keys: Array<Array<string>>,
/**
 * For each player.
 */
listeners: Array<Listener>,
/**
 * The place in the panel of the first item that is each listener's own.
 */
sound_item: number | null, };

/**
 * A page's first message.
 */
export type Hello = { "open": { progress: string | null, hosted: Array<string>, } } | { "join": string };

export type HudItem = { line: Array<Span>, at: Anchor,
/**
 * Of its text and bars, if it has its own.
 */
colour: [number, number, number, number] | null,
/**
 * In percent.
 */
text_size: number, };

/**
 * A row of one image, such as hearts.
 */
export type Images = { image: SizedImage,
/**
 * `None` is just the picture, which counts nothing.
 */
count: number | null,
/**
 * How many of `empty` follow.
 */
missing: number,
/**
 * `None` is `image`, but faint.
 */
empty: SizedImage | null, };

/**
 * Art that is placed against the level.
 */
export type Layer = { parallax: [Num, Num], opacity: number,
/**
 * Drawn over the objects.
 */
in_front: boolean,
/**
 * It turns clear while a player is in one of its pieces.
 */
see_through: boolean,
/**
 * For x and y: each piece repeats without end.
 */
repeats: [boolean, boolean], art: LayerArt, };

export type LayerArt = { "Cells": { cells: Array<number>, sprites: Array<SpriteId>, } } | { "Pieces": Array<Piece> };

export type LevelScenery = { cellSize: number, columns: number, rows: number,
/**
 * The places of the levels that are likely to come next, for a page to fetch ahead.
 */
nearby: Array<number>,
/**
 * The sky's colours at the top and bottom of the view.
 */
sky: [[number, number, number, number], [number, number, number, number]],
/**
 * Back to front.
 */
backdrops: Array<Backdrop>,
/**
 * Back to front.
 */
layers: Array<Layer>, };

/**
 * What one player has chosen to hear.
 */
export type Listener = {
/**
 * Of music and of effects, in ten-thousandths.
 */
gains: [number, number],
/**
 * The items of the panel that say so, from `sound_item` on.
 */
items: Array<MenuItem>, };

export type Look = { skin: Skin, palette: Palette, icon: SpriteId | null,
/**
 * Whether the assets `font` and `words` are there to fetch.
 */
has_font: boolean, has_words: boolean, };

export type MapMark = { at: [number, number], sign: MapSign, };

export type MapRoom = { area: [number, number, number, number],
/**
 * Whether the players are in it.
 */
is_own: boolean,
/**
 * What is solid in it, roughly.
 */
ground: Array<[number, number, number, number]>,
/**
 * The stretches of its sides that can be left by. Each has no width or no height.
 */
doors: Array<[number, number, number, number]>, };

export type MapSign = { "Icon": SpriteId } | "Checkpoint" | "LastCheckpoint" | { "Player": number };

export type MenuItem = { label: Array<Span>,
/**
 * Shown at the right.
 */
value: string | null,
/**
 * Left and right change its value.
 */
is_adjustable: boolean, is_enabled: boolean, };

/**
 * A decimal number with six places, within ±9 million million. Its arithmetic saturates.
 */
export type Num = number;

/**
 * What a page sends after its hello.
 */
export type PageMessage = number | PageRequest;

/**
 * Music that a page loops.
 */
export type PageMusic = { asset: string,
/**
 * In microseconds.
 */
loop_from: number,
/**
 * In microseconds. Some browsers decode an encoder's padding after this.
 */
loop_to: number,
/**
 * In percent.
 */
volume: number, };

/**
 * What a player does in a page.
 */
export type PageRequest = { "key": { key: string, stroke: Stroke, pad: number | null, } } | { "choose": number } | { "adjust": { place: number, upward: boolean, } } | "finishTyping" | "pause" | "letGo" | { "storage": StorageNews };

export type Palette = { panel: [number, number, number, number], text: [number, number, number, number], accent: [number, number, number, number], border: [number, number, number, number], selection: [number, number, number, number], selected_text: [number, number, number, number], outline: [number, number, number, number], backdrop: [number, number, number, number],
/**
 * `None` goes by how full the bar is.
 */
bar: [number, number, number, number] | null,
/**
 * The map's rooms, and their ground.
 */
room: [number, number, number, number], ground: [number, number, number, number],
/**
 * The same for the room that the players are in.
 */
own_room: [number, number, number, number], own_ground: [number, number, number, number], };

export type Panel = { kind: PanelKind, heading: string, body: Array<Array<Span>>,
/**
 * Never empty.
 */
items: Array<MenuItem>, selected: number, };

export type PanelKind = "Title" | "Dialog" | "Menu" | "Won" | "Lost" | "Arena" | "Map" | "Credits";

export type PictureId = number;

/**
 * A sprite stretched over a box, in pixels. The diagonal flip comes first, as in Tiled.
 */
export type Piece = { sprite: SpriteId, x: number, y: number, width: number, height: number, flip_x: boolean, flip_y: boolean, flip_diagonal: boolean, };

/**
 * What a page keeps a game's progress under.
 */
export type ProgressName = { title: string, id: string,
/**
 * Otherwise the id only says where the game was read from.
 */
isOwnId: boolean, };

export type RoomState = {
/**
 * In the address of each asset. It changes when the game is reloaded.
 */
edition: string,
/**
 * How many are playing.
 */
players: number,
/**
 * For each player that there could be, whether a page of their own is here.
 */
present: Array<boolean>,
/**
 * Otherwise all share the first player's keyboard.
 */
hasOwnKeyboards: boolean, title: string, ui: Ui, look: Look, music: PageMusic | null, colours: Array<[number, number, number, number]>,
/**
 * For each player, the buttons that a touch screen needs.
 */
touch: Array<Array<TouchButton>>,
/**
 * For each player, the keys that are no shortcut under Ctrl, because Ctrl is a button.
 */
ctrl_keys: Array<Array<string>>,
/**
 * For each player.
 */
listeners: Array<Listener>,
/**
 * The place in the panel of the first item that is each listener's own.
 */
sound_item: number | null, };

/**
 * What a server sends besides frames.
 */
export type ServerMessage = { "greeting": ProgressName | null } | { "welcome": Welcome } | { "state": RoomState } | { "write": StorageWrite };

export type Sheet = { sprites: Array<Sprite>,
/**
 * Each picture's width and height.
 */
pictures: Array<[number, number]>, };

export type Size = { width: Num, height: Num, };

/**
 * A sprite, and the size to show it at in the level's pixels.
 */
export type SizedImage = { sprite: SpriteId, size: [number, number], };

/**
 * How panels and text look. What is `None` is left to each screen.
 */
export type Skin = { panel: [number, number, number, number] | null, text: [number, number, number, number] | null, accent: [number, number, number, number] | null, border: [number, number, number, number] | null, selection: [number, number, number, number] | null, selected_text: [number, number, number, number] | null, outline: [number, number, number, number] | null, backdrop: [number, number, number, number] | null, bar: [number, number, number, number] | null,
/**
 * This and `corners` are in dots, of which a letter is six high.
 */
border_width: number, corners: number,
/**
 * Cut in nine, it is a panel's corners, sides and middle.
 */
panel_image: SpriteId | null, cursor: SpriteId | null,
/**
 * In percent.
 */
text_size: number,
/**
 * Whether the title screen writes the title, which a picture may hold already.
 */
shows_title: boolean,
/**
 * Of the title's menu, and of the ending's.
 */
menu_at: Anchor | null,
/**
 * A tag such as `pt-BR`.
 */
language: string | null, };

export type Span = { "Text": string } | { "Bar": number } | { "Lives": number } | "Coin" | { "Player": number } | { "Images": Images } | { "Sign": MapSign };

export type Sprite = { idle: Animation,
/**
 * The others, each name once.
 */
animations: Array<[AnimationName, Animation]>,
/**
 * Art faces right unless this says otherwise.
 */
faces_left: boolean,
/**
 * The size to show it at on an object with no `imageSize`. `None` is the object's box.
 */
size: Size | null,
/**
 * Its size is that of built-in art, which gives way to a box that the author has set.
 */
size_yields: boolean, };

export type SpriteId = number;

/**
 * What a page says of its storage.
 */
export type StorageNews = { "found": string } | { "wrote": { number: number, refusal: StorageRefusal | null, } };

export type StorageRefusal = "denied" | "full" | "newer";

/**
 * What a page should keep in its storage.
 */
export type StorageWrite = {
/**
 * It counts up from 1.
 */
number: number,
/**
 * The text of the game's progress.
 */
progress: string | null,
/**
 * The text that the page handed over, if it was damaged.
 */
damaged: string | null, };

export type Stroke = "Press" | "Repeat" | "Release";

/**
 * A button on a touch screen.
 */
export type TouchButton = { button: Button,
/**
 * It may be an author's text.
 */
label: string,
/**
 * The key of the player's own device that presses it.
 */
key: string, };

export type Ui = { hud: Array<HudItem>,
/**
 * A level's name as it begins, over the running game.
 */
card: Card | null,
/**
 * Whatever is waiting for a choice.
 */
panel: Panel | null,
/**
 * Of whoever speaks in the panel.
 */
portrait: SizedImage | null,
/**
 * While the panel's body types itself out, each line of it as what shows and what is to come.
 */
typing: Array<[Array<Span>, Array<Span>]> | null,
/**
 * What a panel of the kind `Map` holds.
 */
map: WorldMap | null,
/**
 * Whether the game's own picture fills the view, so that the panel should keep off it.
 */
has_picture: boolean,
/**
 * Whether a dialog would hide its player's character, were it at the foot of the view.
 */
is_asker_low: boolean,
/**
 * The keys that matter now, each with what it does. A line for each player.
 */
hints: Array<Array<[string, string]>>,
/**
 * A few words for a corner: the key scheme, a replay, a reload.
 */
status: string,
/**
 * What is wrong with the game's files. The game goes on beneath it.
 */
problem: string | null,
/**
 * What is likely a mistake in them, as of the last reload.
 */
warnings: string | null, };

export type Welcome = {
/**
 * From 0. A watcher has none.
 */
player: number | null,
/**
 * The secret of each player's link. Only the first player is given them.
 */
tickets: Array<string>, watchTicket: string, };

export type WorldMap = {
/**
 * Around all that has been visited. A screen with room for that shows it whole.
 */
bounds: [number, number, number, number],
/**
 * What any other screen has in its middle.
 */
centre: [number, number],
/**
 * The size of the game's view, for scale.
 */
view: [number, number], rooms: Array<MapRoom>,
/**
 * Back to front.
 */
marks: Array<MapMark>, };
