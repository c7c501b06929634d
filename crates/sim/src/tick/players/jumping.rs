//! What the jump button does: from a footing, off a wall, in the air, in a liquid, or through a floor.

use crate::game::{Ability, Side, Stat};
use crate::physics::{LEAP_DEPTH_PIXELS, STROKE_DIVISOR, WALL_KICK_TICKS};
use crate::tables::{Flags, MoveFlags, PlayerState};
use crate::terrain::Passing;
use crate::tick::Tick;
use crate::units::{self, PIXEL, Parts};
use crate::{Button, Buttons, Happening, Num};

impl Tick<'_> {
    pub(super) fn jump(&mut self, player: &mut PlayerState, held: Buttons, pressed: Buttons) {
        let thing = player.thing;
        if player.jump_buffer > 0 {
            if held.has(Button::Down) && self.drop_through(thing) {
                (player.jump_buffer, player.coyote) = (0, 0);
                player.moves |= MoveFlags::DROPPING;
            } else if self.swim(player) || self.leave_the_ground(player, pressed) {
                (player.jump_buffer, player.coyote) = (0, 0);
                self.emit(Happening::Jumped, thing);
            }
        }
        let vy = self.body(thing).vy;
        if player.moves.contains(MoveFlags::JUMPING) && (vy >= 0 || !held.has(Button::Jump)) {
            player.moves -= MoveFlags::JUMPING;
            let kept = self.read().stat(thing, Stat::JumpCut).min(Num::ONE).millionths();
            self.body_mut(thing).vy =
                vy.max((i64::from(vy) * kept / Num::ONE.millionths()) as Parts);
        }
    }

    /// In a liquid, makes a stroke, or at the surface a leap. Says whether it did.
    fn swim(&mut self, player: &mut PlayerState) -> bool {
        let (thing, world) = (player.thing, self.read());
        if !world.is_swimming(thing) || !world.can(thing, Ability::Jump) {
            return false;
        }
        let (area, height, gravity) =
            (self.body(thing).area, world.jump_height(thing), world.gravity(thing));
        let depth = LEAP_DEPTH_PIXELS as Parts * PIXEL;
        let leaps = !self.is_liquid(thing, [area.centre()[0], area.top - depth - 1])
            && self.terrain.room(area, Side::Top, depth, Passing::Nothing) == depth;
        self.stop_darting(player);
        if leaps {
            self.launch_under(thing, height, gravity);
        } else {
            self.launch(thing, height / STROKE_DIVISOR as Parts);
        }
        player.moves.set(MoveFlags::JUMPING, leaps);
        true
    }

    /// Spends the first kind of jump that is to be had. Says whether there was any.
    fn leave_the_ground(&mut self, player: &mut PlayerState, pressed: Buttons) -> bool {
        let thing = player.thing;
        let height = if player.coyote > 0 && self.read().can(thing, Ability::Jump) {
            Stat::JumpHeight
        } else if self.body(thing).is(Flags::GROUNDED) {
            return false;
        } else if self.kick_off_a_wall(player) {
            Stat::WallJumpHeight
        } else if pressed.has(Button::Jump)
            && player.air_jumps_used < self.read().count(thing, Stat::AirJumps)
        {
            player.air_jumps_used += 1;
            Stat::JumpHeight
        } else {
            return false;
        };
        self.stop_darting(player);
        self.launch(thing, units::length(self.read().stat(thing, height)));
        player.moves |= MoveFlags::JUMPING;
        true
    }

    fn kick_off_a_wall(&mut self, player: &mut PlayerState) -> bool {
        let thing = player.thing;
        if !self.read().can(thing, Ability::WallJump) {
            return false;
        }
        self.index_solids();
        let used = |side| match side == Side::Left {
            true => MoveFlags::LEFT_WALL_USED,
            false => MoveFlags::RIGHT_WALL_USED,
        };
        let may_repeat = self.read().stat(thing, Stat::SameWall) != Num::ZERO;
        let reach = units::length(self.read().stat(thing, Stat::WallJumpReach));
        let serves = |side: &Side| {
            let room = self.room(thing, self.body(thing).area, *side, reach + 1, Passing::Nothing);
            room <= reach && (may_repeat || !player.moves.contains(used(*side)))
        };
        let ahead = Side::across(self.body(thing).heading());
        let Some(wall) = [ahead, ahead.opposite()].into_iter().find(serves) else { return false };
        self.stop_darting(player);
        let (away, push) = (-wall.direction()[0], self.read().stat(thing, Stat::WallJumpPush));
        self.body_mut(thing).vx = away * units::velocity(push);
        self.body_mut(thing).face(away);
        player.end_dash();
        player.wall_kick = WALL_KICK_TICKS as u8;
        player.moves -= used(wall.opposite());
        player.moves.set(used(wall), !may_repeat);
        true
    }

    fn drop_through(&mut self, thing: u32) -> bool {
        if !self.body(thing).is(Flags::GROUNDED) {
            return false;
        }
        self.index_solids();
        let area = self.body(thing).area;
        let can_drop = self.room(thing, area, Side::Bottom, 1, Passing::AllButSolid) > 0;
        if can_drop {
            // What holds from above lets go of a box that is the least bit into it.
            let body = self.body_mut(thing);
            body.area = area.moved(Side::Bottom, 1);
            body.flags -= Flags::GROUNDED;
            self.note_new_place(thing);
        }
        can_drop
    }

    /// Before a rule throws a character, so that its player's jump or dash can't undo that.
    pub(crate) fn forget_jump(&mut self, thing: u32) {
        if let Some(number) = self.state.player_of(thing) {
            let mut player = self.state.players[number as usize];
            player.coyote = 0;
            player.moves -= MoveFlags::JUMPING;
            self.stop_darting(&mut player);
            self.state.players[number as usize] = player;
        }
    }
}
