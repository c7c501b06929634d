//! Levels: their ground, what is placed in them, and their cameras.

use serde::{Deserialize, Serialize};

use super::{
    CameraId, ConductId, Expr, Facing, Game, LevelId, Music, ObjectId, OwnVariable, Pick, Scenery,
    Side, Size, TileId, VariableId,
};
use crate::Num;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Level {
    pub id: String,
    pub name: Option<String>,
    /// If its id is only its place in the list, a hash of how it was written, by which progress
    /// finds it again after the list has changed.
    pub fingerprint: Option<u32>,
    pub ground: Ground,
    /// In the order of appearance: the ground's own in reading order, then from `locations`.
    pub placements: Vec<Placement>,
    pub camera: CameraId,
    pub gravity: Expr,
    pub max_fall: Expr,
    pub exits: Vec<LevelExit>,
    /// It is outside the order of play.
    pub is_side: bool,
    /// For the objects that don't say.
    pub is_persistent: bool,
    pub respawn: Respawn,
    pub assume: Assume,
    pub scenery: Scenery,
    pub music: Option<Music>,
}

/// A stretch of a level's side that leads into another level.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct LevelExit {
    pub side: Side,
    pub level: LevelId,
    /// Where that level begins, along the side.
    pub offset: Num,
}

/// What a death does besides bringing in the next character.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Respawn {
    Checkpoint,
    Restart,
}

impl Game {
    /// The first in the order of play. A loaded game has one.
    pub fn first_level(&self) -> LevelId {
        LevelId::new(self.levels.iter().position(|level| !level.is_side).unwrap_or(0))
    }

    /// The next in the order of play.
    pub fn level_after(&self, level: LevelId) -> Option<LevelId> {
        (level.index() + 1..self.levels.len()).map(LevelId::new).find(|it| !self[*it].is_side)
    }

    pub fn level_before(&self, level: LevelId) -> Option<LevelId> {
        (0..level.index()).rev().map(LevelId::new).find(|it| !self[*it].is_side)
    }

    /// Whether `goto_level` from one level to another completes the first.
    pub fn completes_by_going(&self, from: LevelId, to: LevelId) -> bool {
        to > from && !self[from].is_side && !self[to].is_side
    }

    pub fn is_persistent(&self, level: LevelId, placement: PlacementId) -> bool {
        let level = &self[level];
        self[level[placement].object].is_persistent.unwrap_or(level.is_persistent)
    }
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

impl Ground {
    /// In pixels.
    pub fn size(&self) -> Size {
        let [width, height] = [self.columns, self.rows]
            .map(|cells| Num::whole(i64::from(cells) * i64::from(self.cell_size)));
        Size { width, height }
    }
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
    /// The width and height of a box in the view's middle, in which players don't move it.
    pub dead_zone: [Expr; 2],
    pub look_ahead: Expr,
    pub upright: Upright,
}

/// How a camera moves up and down.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Upright {
    Follows,
    /// At the camera's `y`.
    Stays,
    /// A `scroll` goes this way, and follows the players across.
    ScrollsUp,
    ScrollsDown,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum CameraMode {
    Follow,
    Scroll,
    Fixed,
    Screens,
}
