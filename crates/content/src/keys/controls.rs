//! The keys of a player's controls.

use super::Shape::{List, Name};
use super::names::Namespace;
use super::{Key, Table, key};

const fn button(name: &'static str, about: &'static str) -> Key {
    key(name, List(&Name(&[Namespace::Key])), about)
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
