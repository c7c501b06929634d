//! The world as the map sees it until levels have exits: just the present room.

use sim::game::{LevelId, PlacementId, Side};
use sim::{Num, World};

pub(super) struct LevelExit {
    pub(super) side: Side,
    pub(super) level: LevelId,
    pub(super) offset: Num,
}

pub(super) const EXITS: &[LevelExit] = &[];

pub(super) fn visited(world: &World) -> impl Iterator<Item = LevelId> {
    [world.level()].into_iter()
}

pub(super) fn checkpoint(_: &World) -> Option<(LevelId, [Num; 2])> {
    None
}

pub(super) fn is_gone(_: &World, _: LevelId, _: PlacementId) -> bool {
    false
}
