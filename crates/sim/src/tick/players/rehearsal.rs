//! Changes that no command makes, so that a tool can try one part of a level by itself.
//!
//! No inputs lead to such a world, so it may give an estimate, and never a proof.

use crate::game::MAX_PIXELS;
use crate::tables::Flags;
use crate::tick::Tick;
use crate::units::{self, Aabb};
use crate::{Num, World};

impl World {
    /// Puts every player's character at rest on a spot, which is the bottom centre of its box.
    pub fn place_players(&mut self, spot: [Num; 2]) {
        let mut tick = self.between_steps();
        for thing in Vec::from_iter(tick.state.characters()) {
            tick.body_mut(thing).flags -= Flags::CLIMBING | Flags::PUSHED | Flags::HAS_MERCY;
            (tick.life_mut(thing).pushed, tick.life_mut(thing).mercy) = (0, 0);
            tick.stand_on(thing, spot.map(units::length));
            tick.interrupt_steering(thing);
        }
        for player in tick.state.players.iter_mut() {
            (player.held, player.pace, player.jump_buffer) = Default::default();
        }
        tick.centre_camera();
    }

    /// Holds every player's character on a spot as if it stood on ground there, at the speed that it
    /// runs with. Says whether there is room for them.
    pub fn hold_players(&mut self, spot: [Num; 2]) -> bool {
        let (mut tick, mut has_room) = (self.between_steps(), true);
        for thing in Vec::from_iter(tick.state.characters()) {
            let body = tick.body_mut(thing);
            let (width, height) = (body.area.width(), body.area.height());
            let area = Aabb::standing_on(spot.map(units::length), width, height);
            (body.area, body.vy) = (area, 0);
            body.flags = (body.flags | Flags::GROUNDED) - Flags::CLIMBING;
            tick.note_placing(thing);
            has_room &= !tick.terrain.obstructs(area);
        }
        tick.centre_camera();
        has_room
    }

    /// Brings the view to the players, even one that scrolls by itself.
    pub fn centre_view(&mut self) {
        self.between_steps().centre_camera();
    }

    /// Puts things to sleep far above the level, by their serial numbers, which must be sorted.
    /// They still count as alive, so no rule takes them for beaten.
    pub fn set_aside(&mut self, serials: &[u32]) {
        let tick = self.between_steps();
        let far_above = -units::length(Num::whole(MAX_PIXELS / 4));
        for (body, metadata) in tick.state.bodies.iter_mut().zip(tick.state.metadata.iter()) {
            if serials.binary_search(&metadata.serial).is_ok() && !body.is(Flags::PLAYED) {
                let area = body.area;
                body.area = Aabb::at(area.left, far_above, area.width(), area.height());
                (body.vx, body.vy) = (0, 0);
                body.flags |= Flags::ASLEEP;
            }
        }
    }
}

impl Tick<'_> {
    fn centre_camera(&mut self) {
        self.state.header.view = self.framing(false).unwrap_or(self.state.header.view);
        self.cut_camera();
    }
}
