//! The most that any character could do, and how far a flight can carry it.

use super::{Doubt, Sure};

/// Below this, in pixels and seconds, rounding in the simulation would matter.
const SLOWEST_FALL: f64 = 20.0;
/// Covers the rounding of sizes to the simulation's units.
pub(super) const HAIR: f64 = 0.01;
pub(super) const TICK: f64 = 1.0 / 60.0;
const DASH_SECONDS: f64 = 0.15;
/// A push can't be steered for 15 ticks, and fades in 6 more.
const PUSH_SECONDS: f64 = 22.0 * TICK;
/// Stands for a distance without limit.
pub(super) const ENDLESS: f64 = 1e8;
/// Stands for a stat without limit. The least that can be written, times this, outruns any level.
pub(super) const LIMITLESS: f64 = ENDLESS * ENDLESS;

/// The least and the most that a figure can be.
pub(super) type Range = [f64; 2];

#[derive(Clone, Copy, PartialEq, Default)]
pub(super) struct Powers {
    pub(super) width: Range,
    pub(super) height: Range,
    pub(super) speed: f64,
    /// How high a jump of its own peaks, or 0.
    pub(super) jump: f64,
    /// In pixels a second squared.
    pub(super) gravity: Range,
    pub(super) least_max_fall: f64,
    pub(super) most_max_fall: f64,
    pub(super) coyote: f64,
    pub(super) corner: f64,
    /// The most corners that a head can slip past for each pixel that it rises, and in any flight.
    pub(super) corners: [f64; 2],
    /// The fastest push across.
    pub(super) shove: f64,
    /// The highest that anything throws it.
    pub(super) strongest: f64,
    pub(super) climbs: bool,
    pub(super) double_jumps: bool,
    pub(super) wall_jumps: bool,
    pub(super) dashes: bool,
    /// It may be brought back to life below the level, and so pass under anything.
    pub(super) outlives_pits: bool,
}

impl Powers {
    pub(super) fn checked(self) -> Sure<Self> {
        let is_tame = self.width[1] < 1e5 && self.height[1] < 1e5 && self.gravity[1] < 1e7;
        if is_tame && self.width[0] >= 1.0 && self.height[0] >= 2.0 { Ok(self) } else { Err(Doubt) }
    }

    pub(super) fn flies(&self) -> bool {
        self.gravity[0] < SLOWEST_FALL || self.least_max_fall < SLOWEST_FALL
    }

    /// The most that it moves across in a second, but for slipping past corners and onto ladders.
    pub(super) fn pace(&self) -> f64 {
        (self.speed * if self.dashes { 3.0 } else { 1.0 }).max(self.shove) + 0.25
    }

    /// The most that it moves in a tick, across and upwards.
    pub(super) fn stride(&self) -> [f64; 2] {
        let thrown = (2.0 * self.gravity[1].max(0.0) * self.strongest).sqrt();
        let sliding = if self.climbs { self.speed * TICK } else { 0.0 };
        [self.pace() * TICK + self.corner.max(sliding), thrown.max(self.speed) * TICK]
    }

    /// A throw meant to peak at `height` rises no more than this, even if gravity changes on the way.
    fn peak(&self, height: f64) -> f64 {
        let height = height * self.gravity[1] / self.gravity[0];
        height + 0.5 + self.time_to_rise(height) / 4.0
    }

    fn time_to_rise(&self, height: f64) -> f64 {
        (2.0 * height / self.gravity[0]).sqrt() + TICK
    }

    fn time_to_fall(&self, depth: f64) -> f64 {
        let (gravity, fastest) = (self.gravity[0], self.least_max_fall - 0.25);
        let (depth, speeding_up) = (depth.max(0.0) + 1.0, fastest * fastest / (2.0 * gravity));
        if depth <= speeding_up {
            (2.0 * depth / gravity).sqrt()
        } else {
            fastest / gravity + (depth - speeding_up) / fastest
        }
    }

    /// How far above its start a flight that begins with a throw of `height` can get.
    pub(super) fn rise(&self, height: f64) -> f64 {
        if self.flies() {
            return ENDLESS;
        }
        self.peak(height) + if self.double_jumps { self.peak(self.jump) } else { 0.0 }
    }

    /// How far across such a flight can be while it is `depth` below its start.
    pub(super) fn carry(&self, height: f64, depth: f64) -> f64 {
        if self.flies() {
            return ENDLESS;
        }
        let first = self.peak(height);
        let mut seconds = self.coyote + 2.0 * TICK + self.time_to_rise(first);
        if self.double_jumps {
            // The second jump starts no lower than its own height below, and ends no higher than both.
            let second = self.peak(self.jump);
            seconds += self.time_to_rise(second) + 2.0 * self.time_to_fall(first + second + depth);
        } else {
            seconds += self.time_to_fall(first + depth);
        }
        // One dash may begin on the ground, and another in the air.
        let dashing = if self.dashes { 2.0 * 2.0 * DASH_SECONDS } else { 0.0 };
        let rises = if self.double_jumps { 2.0 } else { 1.0 };
        let slips = (self.rise(height) * self.corners[0]).floor() + rises * (1.0 + self.corners[1]);
        (self.speed + 0.25) * (seconds + dashing) + self.shove * PUSH_SECONDS + self.corner * slips
    }
}
