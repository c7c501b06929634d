//! Levels: their ground, what is placed in them, and their cameras.

use serde::{Deserialize, Serialize};

use super::{
    Amount, CameraId, ConductId, Facing, ObjectId, Pick, Scenery, Size, SoundId, VariableId,
};
use crate::Num;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Level {
    pub id: String,
    pub name: Option<String>,
    pub ground: Ground,
    /// In the order of appearance: the ground's own in reading order, then from `locations`.
    pub placements: Vec<Placement>,
    pub camera: CameraId,
    pub gravity: Amount,
    pub max_fall: Amount,
    pub assume: Assume,
    pub scenery: Scenery,
    pub music: Option<SoundId>,
}

/// The collision grid. A level's art is apart from it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Ground {
    /// A cell's side in pixels, at least 1. A map's cells can differ from the game's tile size.
    pub cell_size: u32,
    pub columns: u32,
    pub rows: u32,
    /// Row by row, from the top.
    pub tiles: Vec<Tile>,
}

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
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    pub object: ObjectId,
    /// The top-left corner of its box.
    pub x: Num,
    pub y: Num,
    /// This and the rest are the object's own, unless the location overrides them.
    pub size: Size,
    pub facing: Facing,
    pub conduct: ConductId,
    /// From 1.
    pub player: Option<u8>,
}

/// What the player is taken to bring when the level is started directly.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Assume {
    /// The whole party, the one in play first. Empty assumes nothing.
    pub party: Vec<ObjectId>,
    pub variables: Vec<(VariableId, Num)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Camera {
    pub mode: Pick<CameraMode>,
    pub speed: Amount,
    pub x: Amount,
    pub y: Amount,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum CameraMode {
    Follow,
    Scroll,
    Fixed,
}
