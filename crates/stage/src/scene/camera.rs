//! How the view that is shown keeps up with the world's.

use sim::World;
use sim::game::{CameraMode, Pose};

use super::view_size;
use crate::draw::subpixels;
use crate::run::PlayerQueries;

/// The share of the way to the world's camera that the view goes in a tick.
const EASING: i32 = 10;
/// The world doesn't wait for a slide to the next screen, so it is quick.
const SLIDE_TICKS: i64 = 14;

#[derive(Debug, Clone, Default)]
pub(super) struct Camera {
    /// The view's top-left corner, once any slide is over.
    corner: Option<[i32; 2]>,
    /// How far from there the slide began, and the ticks that it has left.
    slide: ([i32; 2], i64),
}

impl Camera {
    /// Has the view jump to the world's, not glide there.
    pub(super) fn cut(&mut self) {
        *self = Self::default();
    }

    pub(super) fn corner(&self, world: &World) -> [i32; 2] {
        self.corner.unwrap_or_else(|| world.camera().map(subpixels))
    }

    /// How far the view still is from its corner. It starts fast and slows down.
    pub(super) fn slide(&self) -> [i32; 2] {
        let (from, left) = self.slide;
        from.map(|it| (i64::from(it) * left.pow(2) / SLIDE_TICKS.pow(2)) as i32)
    }

    pub(super) fn tick(&mut self) {
        self.slide.1 = (self.slide.1 - 1).max(0);
    }

    /// Call this after each of the world's steps.
    pub(super) fn follow(&mut self, world: &World) {
        let (target, old) = (world.camera().map(subpixels), self.corner(world));
        let view = view_size(world.game());
        if world.camera_mode() != CameraMode::Screens {
            self.corner = Some([target[0], eased(world, old[1], target[1], view[1])]);
            return;
        }
        if target != old {
            let slide = self.slide();
            let from = [0, 1].map(|at| old[at] + slide[at] - target[at]);
            let is_next_door = [0, 1].iter().all(|at| from[*at].abs() <= 2 * view[*at]);
            self.slide = (from, if is_next_door { SLIDE_TICKS - 1 } else { 0 });
        }
        self.corner = Some(target);
    }
}

/// The view doesn't bob with each jump: it catches up once the player is down again.
fn eased(world: &World, mut top: i32, target: i32, view_height: i32) -> i32 {
    let slack = if world.player_count() == 1 { view_height / 4 } else { 0 };
    if !matches!(world.played(0).map(|thing| thing.pose()), Some(Pose::Jump | Pose::Fall)) {
        top += (target - top) / EASING + (target - top).signum();
    }
    top.clamp(target - slack, target + slack)
}
