//! Where the next character comes in.

use crate::game::{Action, Side};
use crate::tables::{Body, Flags};
use crate::terrain::Passing;
use crate::tick::Tick;
use crate::units::{Aabb, Parts};
use crate::{Happening, Num};

impl Tick<'_> {
    /// It is every player's, whoever reached it.
    pub(crate) fn set_checkpoint(&mut self, thing: u32) {
        let spot = match self.state.player_of(thing) {
            Some(player) if self.engine.tracks_footing && !self.would_land_safely(thing) => {
                self.state.players[player as usize].footing
            }
            _ => self.body(thing).area.spot(),
        };
        let (camera, scroll) = (self.state.header.camera, spot[0] - self.engine.view[0] / 2);
        let mut has_moved = false;
        for player in &mut self.state.players {
            has_moved |= player.checkpoint != spot;
            (player.checkpoint, player.checkpoint_camera, player.checkpoint_scroll) =
                (spot, camera, scroll);
        }
        if has_moved {
            self.emit(Happening::Checkpoint, thing);
        }
    }

    /// Remembers where a character stands, unless half of it hangs over an edge.
    pub(crate) fn note_footing(&mut self, player: u32) {
        let thing = self.state.players[player as usize].thing;
        if !self.engine.tracks_footing {
            return;
        }
        let area = self.body(thing).area;
        // On a slope, the middle of a box is above the ground by half of its width.
        let (middle, depth) = (Aabb::standing_on(area.spot(), 2, 1), area.width());
        if self.drop_to_firm_ground(thing, middle, depth) < depth {
            self.state.players[player as usize].footing = area.spot();
        }
    }

    fn would_land_safely(&mut self, thing: u32) -> bool {
        if self.read().gravity(thing) <= 0 {
            return true;
        }
        self.index_solids();
        let area = self.body(thing).area;
        let depth = (self.terrain.height - area.bottom + 1).max(0);
        let drop = self.drop_to_firm_ground(thing, area, depth);
        let way = area.union(area.beyond(Side::Bottom, drop + 1));
        drop < depth
            && !self.tiles_in(way).any(|(tile, _)| tile.surface.damage > Num::ZERO)
            && !self.state.bodies.iter().any(|it| it.area.overlaps(way) && self.is_trap(it))
    }

    /// Firm ground is what will still be there: tiles, and solids that neither move nor react.
    pub(crate) fn drop_to_firm_ground(&self, thing: u32, area: Aabb, limit: Parts) -> Parts {
        self.room_among(thing, area, Side::Bottom, limit, Passing::Nothing, |other| {
            let body = self.body(other);
            body.is(Flags::INERT) && !self.engine.facts(body).has_touch_rules
        })
    }

    /// Whether it stays where it is, and its touch may hurt or end the game.
    pub(crate) fn is_trap(&self, body: &Body) -> bool {
        let rules = self.engine.object(body).on_collide.iter();
        body.is(Flags::INERT)
            && !body.is(Flags::ABSENT)
            && rules.flat_map(|rule| self.game.actions_of(*rule)).any(|it| {
                matches!(it, Action::Damage(_) | Action::Kill | Action::Lose | Action::Recover)
            })
    }
}
