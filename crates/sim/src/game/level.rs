//! Levels: their ground, what is placed in them, and their cameras.

use serde::{Deserialize, Serialize};

use super::{
    CameraId, ConductId, Expr, Facing, LevelId, Music, ObjectId, OwnVariable, Pick, Scenery, Size,
    TileId, VariableId,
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
    pub gravity: Expr,
    pub max_fall: Expr,
    pub assume: Assume,
    pub scenery: Scenery,
    pub music: Option<Music>,
}

/// The collision grid. A level's art is apart from it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Ground {
    /// A cell's side in pixels, at least 1. A map's cells can differ from the game's tile size.
    pub cell_size: u32,
    pub columns: u32,
    pub rows: u32,
    /// Row by row, from the top.
    pub tiles: Vec<TileId>,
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

/// All of a placed thing's own variables, where its location gives any another first value.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FirstValues {
    pub level: LevelId,
    /// Its place among that level's placements.
    pub placement: u32,
    pub variables: Vec<OwnVariable>,
}

/// A place among one level's placements, so that `level[id]` gives it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlacementId(pub u32);

impl std::ops::Index<PlacementId> for Level {
    type Output = Placement;

    fn index(&self, id: PlacementId) -> &Placement {
        &self.placements[id.0 as usize]
    }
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
    pub speed: Expr,
    pub x: Expr,
    pub y: Expr,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum CameraMode {
    Follow,
    Scroll,
    Fixed,
}
