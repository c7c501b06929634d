//! The dash: ahead, or in any of eight directions.

use crate::game::{Ability, Stat};
use crate::tables::{Flags, MoveFlags, PlayerState};
use crate::tick::{Tick, WorldRef};
use crate::units::{self, Parts};
use crate::{Button, Buttons, Happening, Num, physics};

impl PlayerState {
    /// `dash` counts down through the dash, and is 1 on the tick after it.
    pub(crate) fn is_dashing(&self) -> bool {
        self.dash > 0
    }

    /// A dash of eight directions holds its line, whatever the gravity.
    pub(crate) fn is_darting(&self) -> bool {
        self.is_dashing() && self.dash_way != [0, 0]
    }

    pub(crate) fn end_dash(&mut self) {
        (self.dash, self.dash_way) = (0, [0, 0]);
    }

    /// On a footing. A dash that still rises from it is not given back.
    pub(crate) fn rest(&mut self) {
        self.air_jumps_used = 0;
        self.moves -= MoveFlags::LEFT_WALL_USED | MoveFlags::RIGHT_WALL_USED;
        if self.dash_way[1] >= 0 {
            self.dashes_used = 0;
        }
    }
}

impl WorldRef<'_> {
    pub(crate) fn is_dashing(self, thing: u32) -> bool {
        self.player_of(thing).is_some_and(|player| self.players[player as usize].is_dashing())
    }

    pub(crate) fn dashes_left(self, thing: u32) -> u8 {
        let used = self.player_of(thing).map_or(0, |it| self.players[it as usize].dashes_used);
        let has =
            if self.can(thing, Ability::Dash) { self.count(thing, Stat::DashCharges) } else { 0 };
        has.saturating_sub(used)
    }
}

impl Tick<'_> {
    /// Begins or carries on a dash. Says whether one has set the character's velocity.
    pub(super) fn dash(
        &mut self,
        player: &mut PlayerState,
        held: Buttons,
        pressed: Buttons,
    ) -> bool {
        let thing = player.thing;
        if pressed.has(Button::Dash)
            && player.dash <= 1
            && self.read().can(thing, Ability::Dash)
            && player.dashes_used < self.read().count(thing, Stat::DashCharges)
        {
            self.begin_dash(player, held);
        }
        if player.dash <= 1 {
            return false;
        }
        if player.is_darting() {
            self.finish_aiming(player, held);
        }
        player.dash -= 1;
        let speed = units::velocity(self.read().stat(thing, Stat::DashSpeed));
        let body = self.body_mut(thing);
        if player.is_darting() {
            let angle = Num::angle_of(player.dash_way.map(i64::from));
            [body.vx, body.vy] = units::along(angle, speed);
        } else {
            body.vx = body.heading() * speed;
        }
        true
    }

    fn begin_dash(&mut self, player: &mut PlayerState, held: Buttons) {
        let (thing, world) = (player.thing, self.read());
        let (across, upright) =
            (held.axis(Button::Left, Button::Right), held.axis(Button::Up, Button::Down));
        let goes_any_way = world.stat(thing, Stat::DashDirections) > Num::whole(2);
        player.end_dash();
        (player.dash, player.wall_kick) =
            (physics::ticks(world.stat(thing, Stat::DashSeconds)) + 1, 0);
        player.dashes_used = if world.gravity(thing) == 0 { 0 } else { player.dashes_used + 1 };
        let body = self.body_mut(thing);
        body.face(across);
        if goes_any_way {
            let across = if upright == 0 { body.heading() } else { across };
            self.aim_dash(player, [across, upright]);
        }
        self.emit(Happening::Dashed, thing);
    }

    fn aim_dash(&mut self, player: &mut PlayerState, [across, upright]: [Parts; 2]) {
        player.dash_way = [across as i8, upright as i8];
        player.moves -= MoveFlags::JUMPING;
        let body = self.body_mut(player.thing);
        body.face(across);
        body.flags -= Flags::CLIMBING;
        if upright < 0 {
            body.flags -= Flags::GROUNDED;
            player.coyote = 0;
        }
    }

    /// A direction that is pressed just after the dash still counts. One that is let go doesn't.
    fn finish_aiming(&mut self, player: &mut PlayerState, held: Buttons) {
        let ticks = |stat| physics::ticks(self.read().stat(player.thing, stat));
        let age = (ticks(Stat::DashSeconds) + 1).saturating_sub(player.dash);
        let way = [held.axis(Button::Left, Button::Right), held.axis(Button::Up, Button::Down)];
        let is_new =
            |axis: usize| way[axis] != 0 && way[axis] != Parts::from(player.dash_way[axis]);
        if (1..=ticks(Stat::DashAimTime)).contains(&age) && (is_new(0) || is_new(1)) {
            self.aim_dash(player, way);
            // The ground that it began on has given it back already.
            let leaves_ground = way[1] < 0 && self.read().gravity(player.thing) != 0;
            player.dashes_used = player.dashes_used.max(leaves_ground.into());
        }
    }

    /// On the tick after a dash, a character is no faster than it can steer.
    pub(super) fn slow_after_dash(&mut self, player: &mut PlayerState, speed: Parts) {
        if player.is_dashing() {
            let own = self.read().speed(player.thing, None);
            let body = self.body_mut(player.thing);
            body.vx = body.vx.clamp(-speed, speed);
            body.vy = if player.is_darting() { body.vy.clamp(-own, own) } else { body.vy };
            player.end_dash();
        }
    }

    /// For a jump or a throw that cuts a dash of eight directions short.
    pub(super) fn stop_darting(&mut self, player: &mut PlayerState) {
        if player.is_darting() {
            self.slow_after_dash(player, self.read().speed(player.thing, None));
        }
    }

    /// The action `refill`.
    pub(crate) fn refill(&mut self, thing: u32) {
        if let Some(number) = self.state.player_of(thing) {
            let player = &mut self.state.players[number as usize];
            (player.dashes_used, player.air_jumps_used) = (0, 0);
        }
    }
}
