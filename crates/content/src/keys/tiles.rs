//! The keys of a tile.

use sim::game::Tile;

use super::Shape::Word;
use super::art::IMAGE;
use super::{Table, Words, key};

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

pub static TILE: Table = Table::new(
    "tile",
    "a tile",
    &[&[
        key(
            "tile",
            Word(&TILES),
            "Its kind. `empty` with an image is scenery that nothing touches.",
        )
        .or(r#""solid""#),
        key("image", IMAGE, "Scaled to the cell.").or_else("the kind's own"),
        key("top", IMAGE, "Shown instead where the tile is open to the sky, as grass tops dirt.")
            .also(&["topImage"]),
    ]],
);
