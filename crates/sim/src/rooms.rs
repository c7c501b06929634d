//! What screens read of a world beyond its present level.

use crate::game::{CameraId, CameraMode, LevelId, PlacementId};
use crate::tables::Flags;
use crate::{Entry, Num, World, units};

impl World {
    /// How the present level was last entered.
    pub fn entry(&self) -> Entry {
        self.snapshot().entry
    }

    /// Every level that has been entered, the present one too, in the game's order.
    pub fn visited(&self) -> impl Iterator<Item = LevelId> {
        self.snapshot().arrival.rooms.keys().copied()
    }

    /// The checkpoint that a rule last set, as a bottom centre, while it holds.
    pub fn checkpoint(&self) -> Option<(LevelId, [Num; 2])> {
        let place = self.snapshot().checkpoint().filter(|it| it.is_chosen)?.place;
        Some((LevelId(place.level), place.spot.map(units::pixels)))
    }

    /// Whether a placed thing has left the present level, or would be missing from another.
    pub fn is_gone(&self, level: LevelId, placement: PlacementId) -> bool {
        let state = self.snapshot();
        if level == self.level() {
            let mut things = state.bodies.iter().zip(&state.metadata);
            return !things
                .any(|(body, it)| it.placement == placement.0 && !body.is(Flags::ABSENT));
        }
        let room = state.arrival.rooms.get(&level);
        room.is_some_and(|room| room.things.get(&placement.0).is_some_and(Option::is_none))
    }

    pub fn camera_mode(&self) -> CameraMode {
        *self.game()[CameraId(self.snapshot().header.camera)].mode.get(self.variables())
    }
}
