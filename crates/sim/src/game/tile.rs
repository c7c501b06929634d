//! What a cell of the ground can be.

use serde::{Deserialize, Serialize};

use super::{Facing, Game};
use crate::Num;

listed! {
    /// The kind of a tile: the shape that things collide with.
    #[derive(
        Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
    )]
    #[repr(u8)]
    pub enum Tile {
        #[default]
        Empty,
        Solid,
        OneWay,
        Ladder,
        /// `/`
        SlopeUp,
        /// `\`
        SlopeDown,
        /// The halves of slopes that take two cells to rise by one, from left to right.
        GentleUpLow,
        GentleUpHigh,
        GentleDownHigh,
        GentleDownLow,
    }
}

/// One cell of a gentle slope.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Gentle {
    pub rises_to: Facing,
    /// It begins half-way up its cell, where the low half ends.
    pub is_high: bool,
}

impl From<Gentle> for Tile {
    fn from(Gentle { rises_to, is_high }: Gentle) -> Self {
        match (rises_to, is_high) {
            (Facing::Right, false) => Self::GentleUpLow,
            (Facing::Right, true) => Self::GentleUpHigh,
            (Facing::Left, true) => Self::GentleDownHigh,
            (Facing::Left, false) => Self::GentleDownLow,
        }
    }
}

bitflags::bitflags! {
    /// What a kind of tile does to the things that meet it.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub struct TileTraits: u8 {
        /// Its solid part stops them from every side.
        const WALL = 1;
        /// Its whole top edge holds them up.
        const FLOOR = 1 << 1;
        const SLOPE = 1 << 2;
        const LADDER = 1 << 3;
        /// Walking through it, or on it if it is a wall, does nothing to a thing. The shortcuts in
        /// movement keep away from a tile without this.
        const PASSIVE = 1 << 4;
    }
}

impl Tile {
    pub const fn traits(self) -> TileTraits {
        use TileTraits as T;
        match self {
            Self::Empty => T::PASSIVE,
            Self::Solid => T::WALL.union(T::FLOOR).union(T::PASSIVE),
            Self::OneWay => T::FLOOR.union(T::PASSIVE),
            Self::Ladder => T::LADDER.union(T::PASSIVE),
            Self::SlopeUp
            | Self::SlopeDown
            | Self::GentleUpLow
            | Self::GentleUpHigh
            | Self::GentleDownHigh
            | Self::GentleDownLow => T::WALL.union(T::SLOPE),
        }
    }

    pub const fn gentle(self) -> Option<Gentle> {
        let (rises_to, is_high) = match self {
            Self::GentleUpLow => (Facing::Right, false),
            Self::GentleUpHigh => (Facing::Right, true),
            Self::GentleDownHigh => (Facing::Left, true),
            Self::GentleDownLow => (Facing::Left, false),
            Self::Empty
            | Self::Solid
            | Self::OneWay
            | Self::Ladder
            | Self::SlopeUp
            | Self::SlopeDown => return None,
        };
        Some(Gentle { rises_to, is_high })
    }
}

/// What a tile, or an object over its own box, does to the things that stand on it or are in it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Surface {
    /// Multiplies the acceleration and friction of what stands on it.
    pub grip: Num,
    /// Pixels a second, right and down.
    pub drift: [Num; 2],
    pub liquid: bool,
    /// Taken on touch. Only a tile has any.
    pub damage: Num,
}

impl Surface {
    /// It does nothing to anything.
    pub const PLAIN: Self =
        Self { grip: Num::ONE, drift: [Num::ZERO; 2], liquid: false, damage: Num::ZERO };
}

impl Default for Surface {
    fn default() -> Self {
        Self::PLAIN
    }
}

/// All that the rules know of a tile. Its art is in the level's scenery.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct TileDefinition {
    pub kind: Tile,
    pub surface: Surface,
}

impl TileDefinition {
    pub const fn plain(kind: Tile) -> Self {
        Self { kind, surface: Surface::PLAIN }
    }

    /// What every game's table starts with, so that [`TileId::plain`] needs no look-up.
    pub fn plain_ones() -> Vec<Self> {
        Tile::ALL.map(Self::plain).into()
    }
}

/// A place among the game's tile definitions. It is a byte, since a level has one for each cell.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TileId(pub u8);

impl TileId {
    /// The tile that is of a kind and nothing more.
    pub const fn plain(kind: Tile) -> Self {
        Self(kind as u8)
    }

    /// Whether it has no surface of its own. Equal definitions share an id, so the id tells.
    #[inline]
    pub const fn is_plain(self) -> bool {
        (self.0 as usize) < Tile::ALL.len()
    }
}

impl std::ops::Index<TileId> for Game {
    type Output = TileDefinition;

    #[inline]
    fn index(&self, id: TileId) -> &TileDefinition {
        &self.tiles[usize::from(id.0)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_plain_id_gives_its_kind() {
        let game = Game { tiles: TileDefinition::plain_ones(), ..Game::default() };
        assert_eq!(Tile::ALL.map(|kind| game[TileId::plain(kind)].kind), Tile::ALL);
    }
}
