//! The keys of an object, of its states and of its locations.

use sim::game::{Facing, ObjectType, Side};

use super::Shape::{self, Amount, Boolean, Either, List, Map, Name, NewName, Number, Text, Word};
use super::actions::AIM_KEYS;
use super::art::{IMAGE, SIZE};
use super::behaviours::CONDUCT;
use super::interface::MAP_KEYS;
use super::movement::{ABILITIES, MOVEMENT_KEYS};
use super::names::{LEVEL_IDS, Namespace, OBJECT_ID, STATE_NAME};
use super::rule::{BUTTON_RULE, EVENT_RULE, START_RULE, TIME_RULE, TOUCH_RULE};
use super::tiles::SURFACE_KEYS;
use super::{
    ANY_NUMBER, DISTANCE, Key, LENGTH, MOST_HEALTH, MULTIPLE, OFFSET, PLAYER, Range, SECONDS,
    SPEED, Shorthand, Table, Words, key,
};

/// What an object's type decides where its keys are silent, for a tile size of 16.
pub struct TypeDefaults {
    pub r#type: ObjectType,
    pub width: i64,
    pub height: i64,
    pub speed: i64,
    pub gravity: i64,
    pub is_collidable: bool,
    pub facing: Facing,
}

pub const DECORATION: TypeDefaults = TypeDefaults {
    r#type: ObjectType::Decoration,
    width: 16,
    height: 16,
    speed: 40,
    gravity: 0,
    is_collidable: false,
    facing: Facing::Left,
};

pub static TYPES: Words<TypeDefaults> = Words {
    noun: "type",
    list: &[
        (
            "character",
            TypeDefaults {
                r#type: ObjectType::Character,
                width: 12,
                height: 14,
                speed: 120,
                gravity: 1,
                facing: Facing::Right,
                ..DECORATION
            },
        ),
        (
            "enemy",
            TypeDefaults {
                r#type: ObjectType::Enemy,
                width: 12,
                height: 12,
                gravity: 1,
                ..DECORATION
            },
        ),
        (
            "obstacle",
            TypeDefaults { r#type: ObjectType::Obstacle, is_collidable: true, ..DECORATION },
        ),
        (
            "platform",
            TypeDefaults { r#type: ObjectType::Platform, is_collidable: true, ..DECORATION },
        ),
        ("item", TypeDefaults { r#type: ObjectType::Item, width: 8, height: 8, ..DECORATION }),
        (
            "projectile",
            TypeDefaults {
                r#type: ObjectType::Projectile,
                width: 4,
                height: 4,
                speed: 240,
                ..DECORATION
            },
        ),
        ("hitbox", TypeDefaults { r#type: ObjectType::Hitbox, ..DECORATION }),
        ("decoration", DECORATION),
    ],
};

pub fn type_name(wanted: ObjectType) -> &'static str {
    TYPES.list.iter().find(|(_, defaults)| defaults.r#type == wanted).map_or("", |(name, _)| name)
}

pub static FACINGS: Words<Facing> = Words {
    noun: "way to face",
    list: &[
        ("left", Facing::Left),
        ("right", Facing::Right),
        ("west", Facing::Left),
        ("east", Facing::Right),
    ],
};

pub static POINTS: Words<Side> = Words {
    noun: "way to point",
    list: &[
        ("up", Side::Top),
        ("down", Side::Bottom),
        ("left", Side::Left),
        ("right", Side::Right),
    ],
};

pub static ONLY_TOP: Words<()> =
    Words { noun: "way to collide", list: &[("top", ()), ("north", ()), ("one_way", ())] };

/// In a list of rules: whether the parent's rules go here.
pub static INHERITANCE: Words<bool> =
    Words { noun: "rule", list: &[("inherited", true), ("not_inherited", false)] };

const BY_TYPE: &str = "by type";
const EVENT_RULES: Shape = List(&Either(&[Word(&INHERITANCE), Shape::Table(&EVENT_RULE)]));
const START_RULES: Shape = List(&Either(&[Word(&INHERITANCE), Shape::Table(&START_RULE)]));
const FIRST_VALUE: Shape = Either(&[Number(ANY_NUMBER), Boolean]);

pub static OBJECT: Table = Table::new(
    "object",
    "an object",
    &[&LASTING_KEYS, &CHANGEABLE_KEYS, &MOVEMENT_KEYS, &SURFACE_KEYS, MAP_KEYS],
);

pub static STATE: Table =
    Table::new("state", "a state", &[&ON_ENTER, &CHANGEABLE_KEYS, &MOVEMENT_KEYS, &SURFACE_KEYS]);

static ON_ENTER: [Key; 1] =
    [key("onEnter", START_RULES, "Rules for when it comes into this state, or appears in it.")
        .or("[]")];

/// Those that a state can't replace.
static LASTING_KEYS: [Key; 15] = [
    key(
        "type",
        Word(&TYPES),
        "Decides the defaults below. A `hitbox` is unseen, and a `decoration` touches nothing.",
    )
    .or(r#""decoration""#),
    key(
        "extends",
        OBJECT_ID,
        "Starts from another object, without its `locations` and `id`. Each key given replaces that key, but `variables`, `states`, `dash` and `wallJump` add to the other's.",
    ),
    key("name", Text, "A name to show.").or_else("its id"),
    key("id", NewName(Namespace::Object), "A second id."),
    key("facing", Word(&FACINGS), "`left` or `right`.").or_else(BY_TYPE),
    key("points", Word(&POINTS), "`up`, `down`, `left` or `right`. It turns a picture that points up, as that of `spikes` does, and the box that it inherits.").or(r#""up""#),
    key("asleep", Boolean, "It does nothing until it first comes into view.").or("false"),
    super::rooms::PERSISTENT.or_else("the level's"),
    key(
        "returns",
        Number(SECONDS),
        "Seconds after its death or removal until it is back as placed.",
    ),
    key("player", Number(PLAYER), "The player who controls it from the start. Any type will do."),
    key(
        "variables",
        Map(&NewName(Namespace::OwnVariable), &FIRST_VALUE),
        "Numbers and booleans of which each one that is placed or spawned has its own.",
    )
    .or("{}"),
    key(
        "states",
        Map(&NewName(Namespace::State), &Shape::Table(&STATE)),
        "By name, the keys that replace its own while it is in that state.",
    )
    .or("{}"),
    key("state", STATE_NAME, "The state that it begins in.").or_else("the first listed"),
    key("onStart", START_RULES, "Rules for when it appears.").or("[]"),
    key("locations", List(&Shape::Table(&LOCATION)), "Where it is placed, besides by the legend.")
        .or("[]"),
];

static CHANGEABLE_KEYS: [Key; 24] = [
    key("tags", List(&NewName(Namespace::Tag)), "The names of groups that it belongs to."),
    key("image", IMAGE, "How it looks. Art faces right, and stands on the box's bottom centre.").or_else("a plain sprite for its type"),
    key("imageSize", Either(&[Number(LENGTH), Shape::Table(&SIZE)]), "The size that the image is scaled to.").or_else("the box"),
    key("width", Number(LENGTH), "Of its box.").or_else(BY_TYPE),
    key("height", Number(LENGTH), "Of its box.").or_else(BY_TYPE),
    key("collidable", Either(&[Boolean, Word(&ONLY_TOP)]), "Nothing passes through it, and it carries what stands on it. `\"top\"` holds from above only.").or_else(BY_TYPE),
    key("gravity", Either(&[Amount(MULTIPLE), Boolean]), "A multiple of the level's.").or_else(BY_TYPE),
    key("health", Number(Range::positive(MOST_HEALTH)), "Also its maximum. At 0 it dies.").or("100"),
    key("mercy", Number(SECONDS), "Seconds after it is hurt in which it loses no health. `kill`, pits and squeezing still kill.").or("0"),
    key("speed", Amount(SPEED), "In pixels a second.").or_else(BY_TYPE),
    key("jumpHeight", Amount(DISTANCE), "How high a held jump goes.").or("56"),
    key("coyoteTime", Number(SECONDS), "Seconds after leaving a ledge in which a jump still works.").or("0.1"),
    key("jumpBuffer", Number(SECONDS), "Seconds before landing for which a press of jump is kept.").or("0.1"),
    key("cornerCorrection", Number(DISTANCE), "Pixels by which its head may clip a corner and slide past.").or("4"),
    key("actions", List(&Word(&ABILITIES)), "What it can do under a player: these, `double_jump`, `wall_jump`, `wall_slide`, `glide`, `run`, `dash` and `shoot`.").or(r#"["move", "jump", "climb"]"#),
    key("weapon", Shape::Table(&WEAPON), "What the `shoot` button fires."),
    key("action", CONDUCT, "What it does by itself: a behaviour's name, `{\"name\": …}` with options, or a list of them.").or(r#""idle""#),
    key("lifetime", Number(SECONDS), "Seconds until it is removed."),
    key("onCollide", List(&Either(&[Word(&INHERITANCE), Shape::Table(&TOUCH_RULE)])), "Rules for when it touches something.").or("[]"),
    key("onHurt", EVENT_RULES, "Rules for when it loses health.").or("[]"),
    key("onDeath", EVENT_RULES, "Rules for when it dies.").or("[]"),
    key("onKill", EVENT_RULES, "Rules for when it kills.").or("[]"),
    key("onTime", List(&Either(&[Word(&INHERITANCE), Shape::Table(&TIME_RULE)])), "Rules that fire by the clock while it is in the level.").or("[]"),
    key("onButton", List(&Either(&[Word(&INHERITANCE), Shape::Table(&BUTTON_RULE)])), "Rules for when the player who controls it presses a button.").or("[]"),
];

pub static WEAPON: Table = Table::new(
    "weapon",
    "a weapon",
    &[
        &[
            key("object", OBJECT_ID, "What it fires.").or(r#""shot""#),
            key("every", Number(SECONDS), "Seconds between shots while the button is held.")
                .or("0.3"),
            key("aim", Boolean, "It fires the way that is held, in eight directions.").or("false"),
            key(
                "melee",
                Boolean,
                "Its object stays against the wielder's front, and hits each thing once.",
            )
            .or("false"),
        ],
        &AIM_KEYS,
    ],
)
.short(Shorthand::FirstKey);

pub const THE_OBJECTS: &str = "the object's";

pub static LOCATION: Table = Table::new(
    "location",
    "a location",
    &[&[
        key("x", Number(OFFSET), "The left of its box.").or("0"),
        key("y", Number(OFFSET), "The top of its box.").or("0"),
        key("level", LEVEL_IDS, "The level's id, or several.").or_else("the first"),
        key("facing", Word(&FACINGS), "`left` or `right`.").or_else(THE_OBJECTS),
        key("width", Number(LENGTH), "Of its box.").or_else(THE_OBJECTS),
        key("height", Number(LENGTH), "Of its box.").or_else(THE_OBJECTS),
        key("action", CONDUCT, "What this one does by itself.").or_else(THE_OBJECTS),
        key("player", Number(PLAYER), "The player who controls this one.").or_else(THE_OBJECTS),
        key("state", STATE_NAME, "The state that this one begins in.").or_else(THE_OBJECTS),
        key(
            "variables",
            Map(&Name(&[Namespace::OwnVariable]), &FIRST_VALUE),
            "Other first values for its own variables.",
        )
        .or_else(THE_OBJECTS),
    ]],
);
