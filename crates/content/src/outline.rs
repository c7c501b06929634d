//! What an editor must know of a game, and the checked game has no use for.

use sim::Num;
use sim::game::{ObjectId, Side, Size, SpriteId, Surface, Tile};

/// Only [`load_for_editing`](crate::load_for_editing) makes one.
#[derive(Debug, Default)]
pub struct Outline {
    /// For each level, the innermost legend's characters first.
    pub legends: Vec<Vec<Symbol>>,
    /// For each level, where each of its placements is written.
    pub placed_by: Vec<Vec<PlacedBy>>,
    /// For each of the game's objects.
    pub objects: Vec<ObjectOutline>,
    /// Every use of a name.
    pub mentions: Vec<crate::Mention>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PlacedBy {
    /// A character of the level's rows.
    Cell {
        column: u32,
        row: u32,
    },
    /// The item at this place in the `locations` of the object that has the placed one's id.
    Location(u32),
    Map,
}

#[derive(Debug, Clone, Default)]
pub struct ObjectOutline {
    /// What it `extends`.
    pub parent: Option<ObjectId>,
    pub second_id: Option<String>,
    pub points: Option<Side>,
}

impl ObjectOutline {
    /// The top-left corner of a box that stands in a cell, as the legend would put it there.
    pub fn corner_in_cell(&self, size: Size, cell: [i64; 2], cell_size: u32) -> [Num; 2] {
        corner_in_cell(self.points, size, cell, cell_size)
    }
}

/// A box is fixed to the side of its cell that it points away from, which is usually the bottom.
pub(crate) fn corner_in_cell(
    points: Option<Side>,
    size: Size,
    cell: [i64; 2],
    cell_size: u32,
) -> [Num; 2] {
    let side = i64::from(cell_size);
    let [left, top] = cell.map(|place| Num::whole(place * side));
    let centred = Num::ratio((2 * cell[0] + 1) * side, 2) - size.width * Num::ratio(1, 2);
    let standing = top + Num::whole(side) - size.height;
    match points {
        None | Some(Side::Top) => [centred, standing],
        Some(Side::Bottom) => [centred, top],
        Some(Side::Right) => [left, standing],
        Some(Side::Left) => [left + Num::whole(side) - size.width, standing],
    }
}

/// A character of a level's rows, or a class of a map's objects.
#[derive(Debug, Clone, PartialEq)]
pub struct Symbol {
    pub text: String,
    pub meaning: Meaning,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Meaning {
    /// `top` is its picture under open sky.
    Tile {
        kind: Tile,
        surface: Surface,
        image: Option<SpriteId>,
        top: Option<SpriteId>,
    },
    Object(ObjectId),
}

impl Meaning {
    /// It is nothing at all, as a space is unless the legend says otherwise.
    pub fn is_blank(self) -> bool {
        self == Self::Tile { kind: Tile::Empty, surface: Surface::PLAIN, image: None, top: None }
    }
}
