//! Where the next character comes in.

use crate::arrival::{Checkpoint, Place};
use crate::game::{Action, Side};
use crate::state::Snapshot;
use crate::tables::{Body, Flags, NONE};
use crate::terrain::Passing;
use crate::tick::Tick;
use crate::units::{Aabb, Parts};
use crate::{Happening, Num};

impl Snapshot {
    /// That of the first player who has a character.
    pub(crate) fn checkpoint(&self) -> Option<Checkpoint> {
        let player = self.players.iter().find(|player| player.thing != NONE)?;
        let place = Place { level: self.header.checkpoint_level, spot: player.checkpoint };
        Some(Checkpoint { place, is_chosen: self.header.is_checkpoint_chosen != 0 })
    }
}

impl Tick<'_> {
    /// It is every player's, whoever reached it.
    pub(crate) fn set_checkpoint(&mut self, thing: u32) {
        let spot = match self.state.player_of(thing) {
            Some(player) if self.engine.tracks_footing && self.safe_landing(thing).is_none() => {
                self.state.players[player as usize].footing
            }
            _ => self.body(thing).area.spot(),
        };
        let (camera, scroll) = (self.state.header.camera, spot[0] - self.engine.view[0] / 2);
        let header = &mut self.state.header;
        let mut has_moved = header.checkpoint_level != header.level;
        (header.checkpoint_level, header.is_checkpoint_chosen) = (header.level, 1);
        for player in &mut self.state.players {
            has_moved |= player.checkpoint != spot;
            (player.checkpoint, player.checkpoint_camera, player.checkpoint_scroll) =
                (spot, camera, scroll);
        }
        if has_moved {
            self.emit(Happening::Checkpoint, thing);
        }
    }

    /// Makes one that was carried into this level every player's.
    pub(super) fn keep_checkpoint(&mut self, Checkpoint { place, is_chosen }: Checkpoint) {
        let (header, scroll) = (&mut self.state.header, place.spot[0] - self.engine.view[0] / 2);
        (header.checkpoint_level, header.is_checkpoint_chosen) = (place.level, is_chosen.into());
        for player in &mut self.state.players {
            (player.checkpoint, player.checkpoint_camera, player.checkpoint_scroll) =
                (place.spot, header.camera, scroll);
        }
    }

    /// A room that was entered in mid-air starts on the first safe ground that anyone stands on.
    pub(crate) fn look_for_a_start(&mut self) {
        let header = self.state.header;
        if header.checkpoint_level == header.level || header.is_checkpoint_chosen != 0 {
            return;
        }
        self.index_solids();
        let is_safe = |it: &u32| self.body(*it).is(Flags::GROUNDED) && self.stands_safely(*it);
        let safe = self.state.characters().find(is_safe);
        if let Some(thing) = safe {
            let place = Place { level: header.level, spot: self.body(thing).area.spot() };
            self.keep_checkpoint(Checkpoint { place, is_chosen: false });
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

    /// The spot that a thing would drop to, unless harm or a pit lies that way.
    pub(crate) fn safe_landing(&mut self, thing: u32) -> Option<[Parts; 2]> {
        let area = self.body(thing).area;
        if self.read().gravity(thing) <= 0 {
            return Some(area.spot());
        }
        self.index_solids();
        let depth = (self.terrain.height - area.bottom + 1).max(0);
        let drop = self.drop_to_firm_ground(thing, area, depth);
        let way = area.union(area.beyond(Side::Bottom, drop + 1));
        let is_safe = drop < depth
            && !self.tiles_in(way).any(|(tile, _)| tile.surface.damage > Num::ZERO)
            && !self.state.bodies.iter().any(|it| it.area.overlaps(way) && self.is_trap(it));
        is_safe.then(|| area.moved(Side::Bottom, drop).spot())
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
