//! Whether two things met during a tick, when, and through which side.

use crate::game::Side;
use crate::tick::Tick;
use crate::units::{Aabb, Parts};

/// The fractions into which a tick is divided when two things pass through each other.
const WHOLE_TICK: i64 = 1 << 24;

impl Tick<'_> {
    /// Whether two things overlap now, or passed through each other during this tick.
    #[cold]
    pub(super) fn meet(&self, a: u32, b: u32) -> bool {
        let did_meet = self.body(a).area.overlaps(self.body(b).area) || self.passed_through(a, b);
        did_meet && !self.spares(a, b) && !self.spares(b, a)
    }

    fn passed_through(&self, a: u32, b: u32) -> bool {
        if self.area_at_start(a).overlaps(self.area_at_start(b)) {
            // Otherwise this is the end of a touch that the last tick had.
            return [a, b]
                .iter()
                .any(|thing| self.tick_start().just_placed.binary_search(thing).is_ok());
        }
        self.swept_area(a).overlaps(self.swept_area(b)) && self.meeting_time(a, b).is_some()
    }

    /// How far through the tick two boxes first overlapped, if they did.
    pub(super) fn meeting_time(&self, a: u32, b: u32) -> Option<i64> {
        let way = |thing| [self.area_at_start(thing), self.body(thing).area];
        first_overlap(way(a), way(b))
    }

    pub(super) fn side_met(&self, own: u32, other: u32) -> Side {
        let (a, b) = (self.area_at_start(own), self.area_at_start(other));
        // How deep each side of `own` is in the other. At or below zero, they were apart there.
        let depths = [b.bottom - a.top, a.bottom - b.top, b.right - a.left, a.right - b.left];
        let apart = Side::ALL.into_iter().find(|side| depths[*side as usize] <= 0);
        let shallowest = |side: &Side| {
            (depths[*side as usize], side.is_across(), (*side as u32 & 1 == 0) == (own < other))
        };
        apart.or_else(|| Side::ALL.into_iter().min_by_key(shallowest)).unwrap_or(Side::Top)
    }
}

/// The same for two boxes that each go in a straight line, from the first place to the second.
pub(crate) fn first_overlap(
    [from, to]: [Aabb; 2],
    [other_from, other_to]: [Aabb; 2],
) -> Option<i64> {
    let axis = |low: Parts, high: Parts, closing: Parts| {
        let (low, high, closing) =
            (i64::from(low) * WHOLE_TICK, i64::from(high) * WHOLE_TICK, i64::from(closing));
        match closing {
            0 if low < 0 && high > 0 => (0, WHOLE_TICK),
            0 => (0, 0),
            1.. => (low / closing, high / closing),
            _ => (high / closing, low / closing),
        }
    };
    let closing_x = (to.left - from.left).saturating_sub(other_to.left - other_from.left);
    let closing_y = (to.top - from.top).saturating_sub(other_to.top - other_from.top);
    let across = axis(other_from.left - from.right, other_from.right - from.left, closing_x);
    let upright = axis(other_from.top - from.bottom, other_from.bottom - from.top, closing_y);
    let begins = across.0.max(upright.0).max(0);
    (begins < across.1.min(upright.1).min(WHOLE_TICK)).then_some(begins)
}
