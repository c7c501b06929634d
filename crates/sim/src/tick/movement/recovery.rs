//! The action `recover`, and the firm ground that it leads back to.

use crate::Happening;
use crate::game::Side;
use crate::tables::Flags;
use crate::terrain::Passing;
use crate::tick::Tick;
use crate::units::{Aabb, Parts};

impl Tick<'_> {
    /// Where a thing would be put, as a bottom centre.
    fn refuge(&mut self, thing: u32) -> Option<&mut [Parts; 2]> {
        match self.state.player_of(thing) {
            Some(player) => Some(&mut self.state.players[player as usize].refuge),
            None => self.state.refuges.get_mut(thing as usize),
        }
    }

    /// Until it has stood anywhere, its refuge is where it is now.
    pub(crate) fn reset_refuge(&mut self, thing: u32) {
        if self.engine.recovers_players {
            let spot = self.body(thing).area.spot();
            if self.engine.recovers_others {
                self.state.refuges.resize(self.state.bodies.len(), spot);
            }
            self.refuge(thing).into_iter().for_each(|refuge| *refuge = spot);
        }
    }

    #[inline]
    pub(crate) fn note_refuges(&mut self) {
        if !self.engine.recovers_players {
            return;
        }
        self.index_solids();
        for thing in 0..self.thing_count() {
            let body = *self.body(thing);
            let is_tracked = self.engine.recovers_others || body.is(Flags::PLAYED);
            if is_tracked && body.is(Flags::GROUNDED) && self.stands_safely(thing) {
                self.refuge(thing).into_iter().for_each(|refuge| *refuge = body.area.spot());
            }
        }
    }

    /// Both of its feet are on firm ground, and a character is clear of all that hurts.
    pub(crate) fn stands_safely(&self, thing: u32) -> bool {
        let body = self.body(thing);
        let is_firm =
            |x| self.drop_to_firm_ground(thing, Aabb::at(x, body.area.bottom - 1, 1, 1), 1) == 0;
        let near = body.area.grown(self.terrain.cell / 4);
        let is_by_harm = || {
            self.tiles_in(near).any(|(tile, _)| tile.surface.damage > crate::Num::ZERO)
                || self.state.bodies.iter().any(|it| it.area.overlaps(near) && self.is_trap(it))
        };
        is_firm(body.area.left)
            && is_firm(body.area.right - 1)
            && !(body.is(Flags::PLAYED) && is_by_harm())
    }

    pub(crate) fn recover(&mut self, thing: u32) {
        let Some(&mut spot) = self.refuge(thing) else { return };
        let area = self.body(thing).area;
        let area = Aabb::standing_on(spot, area.width(), area.height());
        if self.is_in_tiles(thing, area) {
            self.stand_on(thing, spot);
        } else {
            self.index_solids();
            let stands = self.room(thing, area, Side::Bottom, 1, Passing::Nothing) == 0;
            let body = self.body_mut(thing);
            (body.area, body.vx, body.vy) = (area, 0, 0);
            body.flags.set(Flags::GROUNDED, stands);
            self.note_placing(thing);
        }
        self.body_mut(thing).flags -= Flags::CLIMBING;
        self.interrupt_steering(thing);
        self.state.header.lead = self.state.player_of(thing).unwrap_or(self.state.header.lead);
        self.emit(Happening::Teleported, thing);
    }
}
