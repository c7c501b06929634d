//! The keys of a tile.

use sim::game::Tile;

use super::Shape::{self, Boolean, Either, Number, Word};
use super::art::IMAGE;
use super::{Key, MOST_HEALTH, Range, Shorthand, Table, VELOCITY, Words, key};

pub static TILES: Words<Tile> = Words {
    noun: "tile kind",
    list: &[
        ("empty", Tile::Empty),
        ("solid", Tile::Solid),
        ("one_way", Tile::OneWay),
        ("ladder", Tile::Ladder),
        ("slope_up", Tile::SlopeUp),
        ("slope_down", Tile::SlopeDown),
    ],
};

/// Whether a cell is the high half of a gentle slope.
pub static HALVES: Words<bool> = Words { noun: "half", list: &[("low", false), ("high", true)] };

/// An order of the pieces in an `autotile` sheet.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum LayoutName {
    Quarters,
    Godot,
    Block,
    Corners,
    Tilesetter,
    Wang,
    GameMaker,
    Clockwise,
    Reading,
}

pub static LAYOUTS: Words<LayoutName> = Words {
    noun: "layout",
    list: &[
        ("quarters", LayoutName::Quarters),
        ("godot", LayoutName::Godot),
        ("block", LayoutName::Block),
        ("corners", LayoutName::Corners),
        ("tilesetter", LayoutName::Tilesetter),
        ("wang", LayoutName::Wang),
        ("gamemaker", LayoutName::GameMaker),
        ("clockwise", LayoutName::Clockwise),
        ("reading", LayoutName::Reading),
    ],
};

pub static DRIFT: Table = Table::new(
    "drift",
    "a drift",
    &[&[
        key("x", Number(VELOCITY), "Pixels a second to the right.").or("0"),
        key("y", Number(VELOCITY), "Pixels a second down.").or("0"),
    ]],
)
.short(Shorthand::Pair);

/// What tiles and objects share.
pub static SURFACE_KEYS: [Key; 3] = [
    key(
        "grip",
        Number(Range::new(0, 1000)),
        "Multiplies the acceleration and friction of what stands on it. Ice is 0.1.",
    )
    .or("1"),
    key(
        "drift",
        Shape::Table(&DRIFT),
        "Speed that is added to what stands on it or, if it isn't solid, to what is in it.",
    ),
    key(
        "liquid",
        Boolean,
        "In it, things sink slowly, and every press of jump is a stroke upward.",
    )
    .or("false"),
];

static KIND_AND_ART: [Key; 8] = [
    key("tile", Word(&TILES), "Its kind. `empty` with an image is scenery that nothing touches.")
        .or_else("`solid`, but `empty` if it is `liquid` or drifts up or down"),
    key("gentle", Either(&[Boolean, Word(&HALVES)]), "Makes a slope half as steep, over two cells side by side. `\"low\"` or `\"high\"` is just that half.").or("false"),
    key("image", IMAGE, "Scaled to the cell.").or_else("one that shows what it does"),
    key("top", IMAGE, "Shown instead where the tile is open to the sky, as grass tops dirt.")
        .also(&["topImage"]),
    key("autotile", IMAGE, "A sheet of 16 or 47 [edge and corner pieces](images.md#tiles-that-join), shown in place of `image`. Its neighbours choose the piece."),
    key("layout", Word(&LAYOUTS), "The order of the pieces in that sheet.").or_else("told from the sheet"),
    key("front", Boolean, "It is drawn over the objects, to [hide a secret](images.md#tiles-in-front).").or("false"),
    key("seeThrough", Boolean, "It is in front, but turns clear while a player is in it.").or("false"),
];

static DAMAGE: [Key; 1] = [key(
    "damage",
    Number(Range::new(0, MOST_HEALTH)),
    "The health that a touch takes, as from `spikes`.",
)
.or("0")];

pub static TILE: Table = Table::new("tile", "a tile", &[&KIND_AND_ART, &SURFACE_KEYS, &DAMAGE]);
