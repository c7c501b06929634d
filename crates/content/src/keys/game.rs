//! The keys of a game and of its levels.

use sim::game::{CameraMode, Upright};

use super::Shape::{
    self, Amount, Boolean, Either, List, Map, Name, NewName, Number, Template, Text, Truth, Word,
};
use super::art::{BACKGROUND, IMAGE, PALETTE};
use super::controls::{OWN_BUTTONS, PLAYERS_CONTROLS};
use super::interface::{HUD, INTERFACE_KEYS};
use super::names::{CHOICE, FILE, Namespace, OBJECT_ID, VARIABLE};
use super::object::OBJECT;
use super::rooms::{EXITS, PERSISTENT, PROGRESS_KEYS, RESPAWN};
use super::rule::{DIALOG, STEPS, TRIGGER};
use super::sounds::{MUSIC, SOUNDS};
use super::tiles::{TILE, TILES};
use super::{
    ANY_NUMBER, DISTANCE, Key, OFFSET, PLAYER, Range, SPEED, Shorthand, Table, Words, key,
};

pub const FORMAT: i64 = 1;

const VARIABLES: Shape =
    Map(&NewName(Namespace::Variable), &Either(&[Number(ANY_NUMBER), Boolean]));
/// What a variable or a setting can hold.
const VALUE: Shape = Either(&[Number(ANY_NUMBER), Boolean, CHOICE]);
const LEGEND: Shape =
    Map(&NewName(Namespace::Legend), &Either(&[Word(&TILES), OBJECT_ID, Shape::Table(&TILE)]));
const LAYERS: Shape =
    Map(&Name(&[Namespace::MapLayer]), &Either(&[Word(&TILES), OBJECT_ID, Shape::Table(&TILE)]));

pub static GAME: Table = Table::new("game", "a game", &[&[
    key("format", Number(Range::whole(1, FORMAT)), "The version of this format. A newer one is refused.").or("1"),
    key("title", Text, "Shown on the title screen.").or_else("the name of the file, or of the folder of a `game.json`"),
    key("players", Number(PLAYER), "How many play, from 1 to 8.").or("1"),
    key("party", List(&OBJECT_ID), "The spare characters that each player starts with. Each is a life.").or("[]"),
    key("switching", Boolean, "Whether the `switch` button works.").or("true"),
    key("tileSize", Number(Range::whole(1, 1024)), "A cell's side in pixels. Default lengths, speeds and gravity scale with it.").or("16"),
    key("view", Shape::Table(&VIEW), "What the camera sees."),
    key("physics", Shape::Table(&PHYSICS), "Gravity and the fastest fall."),
    key("camera", Shape::Table(&CAMERA), "How the view moves.").also(&["cameraConfig", "cameraConfiguration"]).merging(),
    key("buttons", OWN_BUTTONS, "Up to four buttons of the game's own, by name.").or("{}"),
    key("controls", List(&PLAYERS_CONTROLS), "For each player, the keys and gamepad buttons.").or_else("arrows or WASD"),
    key("hud", HUD, "Texts and images shown during play. `{score}` shows a variable and `{boss.health}` a bar.").or_else("each player's health and lives, and the coins"),
    key("ending", Template, "The text shown on winning."),
    key("legend", LEGEND, "What each character of a level is: a tile kind, a tile with an image, or an object's id. Adds to the default legend."),
    key("layers", LAYERS, "For all levels that are maps: from a layer's name, or `Layer:label`, to a tile kind or an object's id."),
    key("levels", List(&Shape::Table(&LEVEL)), "The levels, played in order. The only key that a game must have."),
    key("themes", Map(&NewName(Namespace::Theme), &Shape::Table(&THEME)), "What several levels share, by name.").or("{}"),
    key("objects", Map(&NewName(Namespace::Object), &Shape::Table(&OBJECT)), "Definitions of objects, by id.").or("{}"),
    key("dialogs", List(&Shape::Table(&DIALOG)), "What `trigger_dialog` can open.").or("[]"),
    key("triggers", List(&Shape::Table(&TRIGGER)), "Rules that fire when a condition turns true.").or("[]"),
    key("scripts", Map(&NewName(Namespace::Script), &STEPS), "Lists of steps by name, which the action `call` runs.").or("{}"),
    key("variables", VARIABLES, "Numbers and booleans that all players share and that last across levels. Adds to the default.").or(r#"{"coins": 0}"#),
    key("runtimeConfiguration", Map(&NewName(Namespace::Setting), &Shape::Table(&SETTING)), "Settings that players can change during play, by name.").or("{}"),
    key("creatures", Boolean, "With `--save`, the save's collection is the party, in place of the hero.").or("false"),
    key("creatureRules", Either(&[FILE, Map(&Text, &Either(&[]))]), "A file that overrides the creature rules, or the overrides themselves."),
    key("images", Map(&NewName(Namespace::Image), &IMAGE), "Images by name, for use wherever an image goes.").or("{}"),
    key("palette", PALETTE, "Colours that all of the game's pixel art shares.").or("{}"),
    key("background", BACKGROUND, "The background of levels that have none of their own.").or_else("a sky with hills"),
    key("music", MUSIC, "The music of levels that have none of their own."),
    key("titleMusic", MUSIC, "The music of the title screen.").or(r#""title""#),
    key("endingMusic", MUSIC, "The music once the game is won.").or("false"),
    key("sounds", SOUNDS, "Sounds by name, for use wherever a sound goes. A built-in sound's name replaces that sound, and `false` silences it.").or("{}"),
], INTERFACE_KEYS, &PROGRESS_KEYS]);

const VIEW_SIDE: Shape = Number(Range::new(1, 32_768).scaling());

pub static VIEW: Table = Table::new(
    "view",
    "the view",
    &[&[
        key("width", VIEW_SIDE, "In pixels.").or("320"),
        key("height", VIEW_SIDE, "In pixels.").or("192"),
    ]],
)
.short(Shorthand::Pair);

pub static PHYSICS: Table = Table::new(
    "physics",
    "the physics",
    &[&[
        key("gravity", Amount(SPEED), "Pixels a second that a fall gains each second.").or("900"),
        key("maxFall", Amount(SPEED), "The fastest fall, in pixels a second.").or("480"),
    ]],
);

pub static CAMERA_MODES: Words<CameraMode> = Words {
    noun: "camera mode",
    list: &[
        ("follow", CameraMode::Follow),
        ("scroll", CameraMode::Scroll),
        ("fixed", CameraMode::Fixed),
        ("screens", CameraMode::Screens),
    ],
};

pub static SCROLL_WAYS: Words<Upright> = Words {
    noun: "way to scroll",
    list: &[("up", Upright::ScrollsUp), ("down", Upright::ScrollsDown)],
};

pub static DEAD_ZONE: Table = Table::new(
    "deadZone",
    "a dead zone",
    &[&[
        key("width", Amount(DISTANCE), "In pixels.").or("0"),
        key("height", Amount(DISTANCE), "In pixels.").or("0"),
    ]],
)
.short(Shorthand::Pair);

pub static CAMERA: Table = Table::new("camera", "a camera", &[&[
    key("mode", Word(&CAMERA_MODES), "`follow` keeps the players in view, `scroll` moves right by itself, `fixed` stays put, and `screens` slides a whole view at a time.").or(r#""follow""#),
    key("speed", Amount(SPEED), "How fast `scroll` moves. Without `mode`, a speed means `scroll`.").or("40"),
    key("x", Amount(OFFSET), "Where `fixed` stays, and where `scroll` begins a level.").or("0"),
    key("y", Amount(OFFSET), "Where `fixed` stays, and a view whose `followY` is false.").or_else("0, but with `followY` the level's bottom"),
    key("deadZone", Either(&[Amount(DISTANCE), Shape::Table(&DEAD_ZONE)]), "A box in the middle of the view, in which the players can move without moving it.").or("0"),
    key("lookAhead", Amount(DISTANCE), "How many pixels the view shifts the way that the player faces.").or("0"),
    key("followY", Either(&[Boolean, Word(&SCROLL_WAYS)]), "Whether the view goes up and down with the players. `up` or `down` makes a `scroll` go that way instead of right.").or("true"),
    key("followPlayer", Truth, "Without `mode`: true means `follow`, and false with no `speed` means `fixed`."),
]]).short(Shorthand::FirstKey);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SettingType {
    Number,
    Boolean,
    Choice,
}

pub static SETTING_TYPES: Words<SettingType> = Words {
    noun: "type of setting",
    list: &[
        ("number", SettingType::Number),
        ("boolean", SettingType::Boolean),
        ("choice", SettingType::Choice),
    ],
};

pub static SETTING: Table = Table::new(
    "setting",
    "a setting",
    &[&[
        key("type", Word(&SETTING_TYPES), "`number`, `boolean` or `choice`.")
            .or_else("what `choices` or `default` implies, else `number`"),
        key("default", VALUE, "Its value at the start.")
            .or_else("the default of the first key that uses it"),
        key("min", Number(ANY_NUMBER), "The least that a number can be."),
        key("max", Number(ANY_NUMBER), "The most that a number can be."),
        key(
            "choices",
            List(&NewName(Namespace::Choice)),
            "The words or numbers that a choice can be.",
        ),
        key("label", Text, "What the pause menu calls it.").or_else("its name"),
    ]],
)
.short(Shorthand::FirstKey);

pub static LEVEL: Table = Table::new(
    "level",
    "a level",
    &[
        &[
            key(
                "id",
                NewName(Namespace::Level),
                "What `goto_level`, `level` and `--level` call it.",
            )
            .or_else("its place in the list, from 1"),
            key("name", Text, "Shown as the level begins."),
            key(
                "rows",
                List(&Text),
                "The ground, a character for each cell. Short rows are filled with empty cells.",
            ),
            key("file", FILE, "A text file of rows, in place of `rows`."),
            key("map", FILE, "A Tiled map or an LDtk project, in place of `rows`."),
            key("mapLevel", Name(&[Namespace::MapLevel]), "Which level of an LDtk project.")
                .or_else("the first"),
            key(
                "layers",
                LAYERS,
                "For a map: from a layer's name, or `Layer:label`, to a tile kind or an object's id. Adds to the game's.",
            ),
            key(
                "theme",
                Name(&[Namespace::Theme]),
                "One of the game's `themes`. The level's own keys then add to that.",
            ),
            key(
                "assume",
                Shape::Table(&ASSUME),
                "What the player is taken to bring when this level is started directly.",
            ),
            key("exits", Shape::Table(&EXITS), "The levels that its sides lead to."),
            key("side", Boolean, "It is outside the order of play, like a shop or a bonus room.")
                .or("false"),
        ],
        THEME_KEYS,
    ],
);

pub static THEME: Table = Table::new("theme", "a theme", &[THEME_KEYS]);

static THEME_KEYS: &[Key] = &[
    key("legend", LEGEND, "Adds to the game's legend."),
    key("background", BACKGROUND, "A colour, or images with parallax.").or_else("the game's"),
    key("music", MUSIC, "A built-in tune, a file, the lines of a tune, `{file, loopFrom, volume}`, or `false` for silence.")
        .or_else("the game's"),
    key("camera", Shape::Table(&CAMERA), "Replaces the game's camera.")
        .or_else("the game's")
        .also(&["cameraConfig", "cameraConfiguration"])
        .merging(),
    key("physics", Shape::Table(&PHYSICS), "Each key given replaces the game's.")
        .or_else("the game's"),
    PERSISTENT.or_else("the game's"),
    RESPAWN.or_else("the game's"),
];

pub static ASSUME: Table = Table::new(
    "assume",
    "what a level assumes",
    &[&[
        key("party", List(&OBJECT_ID), "Each player's party, the one in play first."),
        key("variables", Map(&VARIABLE, &VALUE), "Values for the game's variables."),
    ]],
);
