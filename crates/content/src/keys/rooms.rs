//! The keys that join levels into a world, and say what it remembers.

use sim::game::Respawn;

use super::Shape::{self, Boolean, List, Number, Text, Word};
use super::names::{LEVEL_ID, VARIABLE};
use super::{Key, OFFSET, Shorthand, Table, Words, key};

pub static RESPAWNS: Words<Respawn> = Words {
    noun: "way to respawn",
    list: &[("checkpoint", Respawn::Checkpoint), ("restart", Respawn::Restart)],
};

/// Whether they are endless.
pub static LIVES: Words<bool> =
    Words { noun: "kind of lives", list: &[("party", false), ("endless", true)] };

pub const PERSISTENT: Key = key(
    "persistent",
    Boolean,
    "When the players come back to a level, what was removed stays gone and the rest keeps its state and variables.",
);

pub const RESPAWN: Key = key(
    "respawn",
    Word(&RESPAWNS),
    "`checkpoint`, or `restart` for a death that also puts the level back as it was on entering.",
);

pub static PROGRESS_KEYS: [Key; 7] = [
    key(
        "id",
        Text,
        "Tells this game's progress from that of others with its title. `new` makes one up.",
    ),
    key(
        "lives",
        Word(&LIVES),
        "`party`, or `endless` for a last character that always comes back.",
    )
    .or(r#""party""#),
    RESPAWN.or(r#""checkpoint""#),
    PERSISTENT.or("false"),
    key(
        "lasting",
        List(&VARIABLE),
        "The variables that no restart puts back, such as a count of deaths.",
    )
    .or("[]"),
    key(
        "records",
        List(&VARIABLE),
        "The variables that even a new Start keeps, such as a best time.",
    )
    .or("[]"),
    key("autosave", Boolean, "Whether progress is written each time that a level is entered.")
        .or("true"),
];

const LEADS_TO: Shape = List(&Shape::Table(&EXIT));

pub static EXITS: Table = Table::new(
    "exits",
    "a level's exits",
    &[&[
        key(
            "left",
            LEADS_TO,
            "The id of the level to its left, or a list where several lie there.",
        ),
        key("right", LEADS_TO, "The same for its right."),
        key("top", LEADS_TO, "The same for above it.").also(&["up"]),
        key("bottom", LEADS_TO, "The same for below it.").also(&["down"]),
    ]],
);

pub static EXIT: Table = Table::new(
    "exit",
    "an exit",
    &[&[
        key("level", LEVEL_ID, "The id of the level that it leads to."),
        key(
            "offset",
            Number(OFFSET),
            "How many pixels further down, or further right, that level begins than this one.",
        )
        .or("0"),
    ]],
)
.short(Shorthand::FirstKey);
