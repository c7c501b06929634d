//! A scrolling view that outruns the player, as a barrier.

use sim::game::{CameraMode, Upright};

use super::analysis::Analysis;
use super::ledger::Actor;
use super::powers::{SPEED_ROUNDING, TICK_SECONDS};
use super::spans::{Span, merge};
use crate::geometry::real;

impl Analysis<'_> {
    /// Whether a player's speed is all that moves it across, and nothing gives it a fresh start.
    pub(super) fn goes_at_its_own_pace(&self) -> bool {
        let ledger = &self.ledger;
        self.initial.world.player_count() == 1
            && ledger.teleports.is_empty()
            && ledger.checkpoints.is_empty()
            && !ledger.becomes
            && !ledger.recovers
            && ledger.controlled.is_none()
            && self.moving_solids().next().is_none()
    }

    /// The stretches that a player can cross faster than at its pace: under corners and on ladders.
    pub(super) fn shortcuts(&self) -> Vec<Span> {
        let (tiles, slip) = (&self.initial.tiles, self.powers.corners.slip);
        let [narrow, wide] = self.powers.width.map(|width| width / 2.0);
        let mut spans = Vec::new();
        for ceiling in
            tiles.ceilings.iter().copied().chain(self.solids().filter_map(Actor::fixed_area))
        {
            spans.push([ceiling.left - wide, ceiling.left - narrow + slip]);
            spans.push([ceiling.right + narrow - slip, ceiling.right + wide]);
        }
        let edging = wide + self.powers.stride().across;
        spans.extend(tiles.ladders.iter().map(|it| [it.left - edging, it.right + edging]));
        merge(&mut spans);
        spans
    }

    /// The furthest right that a character's centre can be before a scrolling view leaves it behind.
    pub(super) fn camera_limit(&self) -> Option<f64> {
        let (world, ledger) = (&self.initial.world, &self.ledger);
        let pending = world.pending();
        let camera = &self.game[pending.camera];
        let scrolls = ledger.options(&camera.mode, world) == [&CameraMode::Scroll]
            && matches!(camera.upright, Upright::Follows | Upright::Stays);
        let speed = ledger.range(camera.speed)[0] - SPEED_ROUNDING;
        // After a restart, the view begins wherever this then says.
        let [least_x, most_x] = ledger.range(camera.x);
        let is_certain = scrolls && least_x == most_x && !ledger.moves_camera;
        if !is_certain || speed <= self.powers.pace() || !self.goes_at_its_own_pace() {
            return None;
        }
        let limit = self.caught_by(speed, self.starts().next()?.left, real(world.camera()[0]))?;
        if !self.initial.has_spares(ledger) {
            return Some(limit);
        }
        let memory = pending.players.first().filter(|it| it.checkpoint_camera == pending.camera)?;
        let view = real(memory.checkpoint_scroll).min(self.last_view()).max(0.0);
        Some(limit.max(self.caught_by(speed, real(memory.checkpoint[0]), view)?))
    }

    fn last_view(&self) -> f64 {
        self.initial.tiles.width - real(self.game.view.width)
    }

    /// Where a view that scrolls from `view` catches one that runs from `start`, if it does.
    fn caught_by(&self, speed: f64, start: f64, view: f64) -> Option<f64> {
        let pace = self.powers.pace();
        // Only the shortcuts on the way count, and each one lengthens the way.
        let (mut gained, mut shortcuts) = (0.0, self.shortcuts().into_iter());
        loop {
            let lead = (start + gained + self.powers.width[1] / 2.0 - view).max(0.0);
            let seconds = lead / (speed - pace) + 2.0 * TICK_SECONDS;
            let limit = start + gained + pace * seconds;
            match shortcuts.next() {
                Some([left, right]) if left <= limit => gained += right - left,
                _ => return (view + speed * seconds <= self.last_view()).then_some(limit),
            }
        }
    }
}
