//! What an editor must know of a game, and the checked game has no use for.

use sim::game::{ObjectId, SpriteId, Surface, Tile};

/// Only [`load_for_editing`](crate::load_for_editing) makes one.
#[derive(Debug, Default)]
pub struct Outline {
    /// For each level, the innermost legend's characters first.
    pub legends: Vec<Vec<Symbol>>,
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
