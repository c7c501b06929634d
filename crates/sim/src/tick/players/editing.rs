//! Bringing the players into a level where an editor wants them.
//!
//! No inputs lead to such a world, so it is for trying a game out, and never for a proof.

use std::sync::Arc;

use crate::arrival::{Arrival, Crossing, Entry, Way};
use crate::game::{LevelId, Side};
use crate::tables::{LostCharacter, NONE, PlayerState};
use crate::terrain::Passing;
use crate::tick::{Tick, WorldRef};
use crate::units::{self, Aabb, Parts};
use crate::{Num, Start, World};

/// How far, in cells, a character is moved to get it out of a wall.
const SEARCHED_CELLS: Parts = 32;

impl World {
    /// The level begun again with the players on a spot, which is the bottom centre of a box, or
    /// on the nearest that has room. Deaths and restarts lead back there.
    pub fn entered_at(&self, spot: [Num; 2]) -> Self {
        let enter = |tick: &mut Tick| {
            let size = tick.state.characters().next().map(|it| tick.body(it).area)?;
            let area = Aabb::standing_on(spot.map(units::length), size.width(), size.height());
            let way = Way::Spot(tick.room_near(area)?);
            let mut arrival = Arrival { way, checkpoint: None, ..(*tick.state.arrival).clone() };
            arrival.rehash(tick.engine.can_restart);
            tick.state.arrival = Arc::new(arrival);
            tick.restart(Entry::Start);
            Some(())
        };
        self.changed(enter).0
    }
}

impl Tick<'_> {
    /// All that the players have now, with the rooms as this one was entered.
    pub(crate) fn departure_in_place(&self) -> Arrival {
        let (level, entry) = (LevelId(self.state.header.level), &self.state.arrival);
        let checkpoint = self.state.checkpoint().filter(|it| it.is_chosen);
        Arrival {
            rooms: entry.rooms.clone(),
            way_back: entry.way_back,
            waits: self.games_own_waits(),
            prompts: self.state.prompts.clone(),
            ..self.departure(level, Way::OwnStart, checkpoint)
        }
    }

    /// Enters this level again with the progress of `now`, and with the players where `earlier`
    /// has them. A restart still goes back to how the level has just been entered.
    pub(crate) fn take_over(
        &mut self,
        earlier: WorldRef,
        now: &Start,
        shift: [Parts; 2],
        keeps_party: bool,
    ) {
        let (entry, start) = (self.state.arrival.clone(), self.state.checkpoint());
        let place = |player: &PlayerState| {
            let body = earlier.bodies.get(player.thing as usize)?;
            let area = body.area.shifted(shift[0], shift[1]);
            self.room_near(area).map(|spot| (spot, spot == area.spot()))
        };
        let places = Vec::from_iter(earlier.players.iter().map(place));
        let first = places.iter().flatten().next();
        let way = first.map_or(entry.way, |(spot, _)| Way::Spot(*spot));
        let arrival = Arrival { way, keeps_party, ..self.opening_arrival(now) };
        let has_checkpoint = arrival.checkpoint.is_some();
        self.arrive(arrival, Entry::Start);
        self.state.arrival = entry;
        // Where they happen to be may be over a pit, and so is no place to come back to.
        start.into_iter().filter(|_| !has_checkpoint).for_each(|it| self.keep_checkpoint(it));
        for (number, place) in places.iter().enumerate().take(self.state.players.len()) {
            let (thing, old) = (self.state.players[number].thing, earlier.players[number]);
            let Some((spot, is_unmoved)) = place.filter(|_| thing != NONE) else { continue };
            self.stand_on(thing, spot);
            let old_body = earlier.bodies[old.thing as usize];
            self.body_mut(thing).face(old_body.heading());
            if is_unmoved {
                let body = self.body_mut(thing);
                (body.vx, body.vy) = (old_body.vx, old_body.vy);
                body.flags |= old_body.flags & Crossing::CARRIED;
                self.settle(thing);
                self.go_on_steering(number, old.steering());
            }
        }
        if first.is_some_and(|(_, is_unmoved)| *is_unmoved) {
            self.state.header.view = [0, 1].map(|axis| earlier.header.view[axis] + shift[axis]);
        }
        self.cut_camera();
        self.state.tick = earlier.tick;
        self.lose_the_same_lives(earlier);
        self.fail_if_search_was_cut();
    }

    fn go_on_steering(&mut self, number: usize, steering: PlayerState) {
        let player = &mut self.state.players[number];
        let PlayerState { thing, held, footing, refuge, moves, .. } = *player;
        let PlayerState { checkpoint, checkpoint_camera, checkpoint_scroll, .. } = *player;
        let moves = moves | steering.moves;
        let steering = PlayerState { checkpoint, checkpoint_camera, checkpoint_scroll, ..steering };
        *player = PlayerState { thing, held, footing, refuge, moves, ..steering };
    }

    /// Or the next death that restarts the level would give them back.
    fn lose_the_same_lives(&mut self, earlier: WorldRef) {
        let (game, players) = (self.game, self.player_count());
        let same = |&LostCharacter { player, object }: &LostCharacter| {
            let id = &earlier.engine.game.objects[object as usize].id;
            let object = game.objects.iter().position(|it| it.id == *id)? as u32;
            (player < players).then_some(LostCharacter { player, object })
        };
        self.state.lost = earlier.lost.iter().filter_map(same).collect();
    }

    /// A box's own spot if it is in the level and in no wall. Otherwise the nearest cell that has
    /// room for it, over safe ground if any has that.
    fn room_near(&self, area: Aabb) -> Option<[Parts; 2]> {
        let terrain = self.terrain;
        let between_the_sides = |area: Aabb| {
            area.shifted(area.left.min(terrain.width - area.width()).max(0) - area.left, 0)
        };
        let ([x, y], cell) = (area.centre(), terrain.cell);
        let is_inside = (0..terrain.width).contains(&x) && y < terrain.height;
        if is_inside && !terrain.obstructs(between_the_sides(area)) {
            return Some(between_the_sides(area).spot());
        }
        let around = |at: Parts, length: Parts| {
            let middle = at.clamp(0, length - 1) / cell;
            let last = (middle + SEARCHED_CELLS).min(length / cell - 1);
            ((middle - SEARCHED_CELLS).max(0)..=last).map(move |it| (it, it - middle))
        };
        let mut cells = Vec::from_iter(around(area.bottom - 1, terrain.height).flat_map(|row| {
            around(x, terrain.width)
                .map(move |(column, across)| (across.pow(2) + row.1.pow(2), row.0, column))
        }));
        cells.sort_unstable();
        let boxes = cells.iter().map(|(_, row, column)| {
            let spot = [column * cell + cell / 2, (row + 1) * cell];
            between_the_sides(Aabb::standing_on(spot, area.width(), area.height()))
        });
        let mut free = boxes.filter(|it| !terrain.obstructs(*it));
        free.clone().find(|it| self.is_over_safe_tiles(*it)).or(free.next()).map(Aabb::spot)
    }

    fn is_over_safe_tiles(&self, area: Aabb) -> bool {
        let depth = self.terrain.height - area.bottom + 1;
        let drop = self.terrain.room(area, Side::Bottom, depth, Passing::Nothing);
        let way = area.union(area.beyond(Side::Bottom, drop + 1));
        drop < depth && !self.tiles_in(way).any(|(tile, _)| tile.surface.damage > Num::ZERO)
    }
}
