//! An index of boxes that stays good while they move.

use std::ops::ControlFlow;
use std::ops::ControlFlow::{Break, Continue};

use super::broad_phase::BoxIndex;
use crate::game::Side;
use crate::units::{Aabb, Parts};

/// An index of boxes that have moved a known distance at most since it was built.
#[derive(Default)]
pub(crate) struct DriftingIndex {
    pub(crate) boxes: BoxIndex,
    pub(crate) drift: Parts,
    pub(crate) is_built: bool,
}

impl DriftingIndex {
    pub(crate) fn clear(&mut self) {
        self.boxes.clear();
        (self.drift, self.is_built) = (0, false);
    }

    /// Visits all that may overlap an area now, but for the heaps that can't matter.
    #[inline]
    pub(crate) fn each_near(
        &self,
        area: Aabb,
        may_matter: impl Fn(Aabb) -> bool,
        visit: impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if self.boxes.is_empty() {
            return Continue(());
        }
        self.boxes.each_overlapping(area.grown(self.drift), may_matter, visit)
    }

    /// Visits all that may now lie wholly beyond one side of an area, and within `reach` of it.
    #[inline]
    pub(crate) fn each_ahead(
        &self,
        area: Aabb,
        side: Side,
        reach: Parts,
        visit: impl FnMut(u32) -> ControlFlow<()>,
    ) {
        let may_be_ahead = |heap| area.distance_to(heap, side) >= -self.drift;
        _ = self.each_near(area.beyond(side, reach), may_be_ahead, visit);
    }

    #[inline]
    pub(crate) fn may_overlap(&self, area: Aabb) -> bool {
        self.each_near(area, |_| true, |_| Break(())).is_break()
    }
}
