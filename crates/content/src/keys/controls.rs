//! The keys of a player's controls, and of a game's own buttons.

use super::Shape::{self, Either, List, Map, Name, NewName, Text};
use super::names::Namespace;
use super::{Key, Shorthand, Table, key};

const KEYS: Shape = List(&Name(&[Namespace::Key]));
const NEW_BUTTON: Shape = NewName(Namespace::Button);

/// By name, or only their names.
pub const OWN_BUTTONS: Shape =
    Either(&[Map(&NEW_BUTTON, &Either(&[Shape::Table(&OWN_BUTTON), KEYS])), List(&NEW_BUTTON)]);
/// The names of a game's own buttons can stand beside the table's keys.
pub const PLAYERS_CONTROLS: Shape =
    Either(&[Shape::Table(&CONTROLS), Map(&Name(&[Namespace::Button]), &KEYS)]);

pub static OWN_BUTTON: Table = Table::new(
    "button",
    "a button",
    &[&[
        key("keys", KEYS, "The keys and gamepad buttons that press it.").or_else("a free key"),
        key("label", Text, "What the hints, the Keys menu and a touch screen call it.")
            .or_else("its name"),
    ]],
)
.short(Shorthand::FirstKey);

const fn button(name: &'static str, about: &'static str) -> Key {
    key(name, KEYS, about)
}

pub static CONTROLS: Table = Table::new(
    "controls",
    "a player's controls",
    &[&[
        button("left", "The keys that move left."),
        button("right", "The keys that move right."),
        button("up", "The keys that climb up."),
        button("down", "The keys that climb down, or with jump drop through a floor."),
        button("jump", "The keys that jump."),
        button("shoot", "The keys that fire the weapon."),
        button("dash", "The keys that dash."),
        button("switch", "The keys that bring in the party's next character."),
        button("run", "The keys that are held to run."),
    ]],
);

/// The keys whose name is more than the one character that they type.
pub const NAMED_KEYS: [&str; 32] = [
    "space",
    "enter",
    "tab",
    "backspace",
    "escape",
    "shift",
    "ctrl",
    "alt",
    "left",
    "right",
    "up",
    "down",
    "home",
    "end",
    "pageup",
    "pagedown",
    "insert",
    "delete",
    "pad_a",
    "pad_b",
    "pad_x",
    "pad_y",
    "pad_lb",
    "pad_rb",
    "pad_lt",
    "pad_rt",
    "pad_start",
    "pad_select",
    "pad_left",
    "pad_right",
    "pad_up",
    "pad_down",
];
