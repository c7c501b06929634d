//! Setting a level up, with the players' parties in it.

use std::sync::Arc;

use crate::Happening;
use crate::arrival::{Arrival, Entry, Way};
use crate::game::{LevelId, MAX_PLAYERS, Placement};
use crate::state::Header;
use crate::tables::{Flags, GroupCount, MoveFlags, NONE, PlayerState, Waiting};
use crate::tick::Tick;
use crate::units::{self, Aabb};

/// The placement that a player starts with.
#[derive(Clone, Copy)]
pub(super) struct Seat {
    pub(super) placement: usize,
    /// The placement is another player's, and this one gets a copy.
    is_copy: bool,
}

impl Tick<'_> {
    pub(super) fn enter(&mut self, entry: Entry) {
        let arrival = Arc::clone(&self.state.arrival);
        self.empty_the_level(arrival.level);
        self.state.entry = entry;
        let (level, room) = (self.level(), &arrival.rooms[&arrival.level]);
        let seats = self.seat_players();
        for (place, placement) in level.placements.iter().enumerate() {
            let player = seats
                .iter()
                .position(|seat| seat.is_some_and(|seat| seat.placement == place && !seat.is_copy));
            let thing = match (player, room.things.get(&(place as u32))) {
                (None, Some(None)) => None,
                (None, Some(Some(remembered))) => self.place_remembered(place, remembered),
                _ => self.place(place, placement, player.map(|it| it as u32), &arrival),
            };
            if let Some(thing) = thing {
                self.state.metadata[thing as usize].placement = place as u32;
            }
        }
        for (player, seat) in (0..self.player_count()).zip(seats) {
            match seat {
                Some(Seat { placement, is_copy: true }) => {
                    self.place(placement, &level.placements[placement], Some(player), &arrival);
                }
                Some(_) => {}
                None => self.place_without_seat(player, &arrival),
            }
            self.bench_the_rest(
                player,
                seat.map(|seat| &level.placements[seat.placement]),
                &arrival,
            );
        }
        self.deploy_creatures();
        self.settle_everything();
        self.mark_the_start(&arrival, seats[0].is_some());
        self.go_on_waiting(&arrival.waits);
        (0..self.thing_count()).for_each(|thing| self.reset_refuge(thing));
        self.tidy();
        self.emit(Happening::LevelEntered, self.state.players[0].thing);
    }

    fn empty_the_level(&mut self, level: LevelId) {
        let state = &mut *self.state;
        self.terrain = self.engine.terrain(level.0);
        self.scratch.movement.forget_solids();
        let (camera, total_ticks) = (self.game[level].camera.0, state.header.total_ticks);
        let header = Header { level: level.0, checkpoint_level: level.0, ..Header::default() };
        state.header = Header { camera, total_ticks, ..header };
        state.empty_level_tables();
        state.spent.retain(|lock| lock.thing == NONE);
        state.group_counts.resize(self.game.groups.len(), GroupCount::default());
        state.triggers.resize(self.game.triggers.len() * state.players.len(), 0);
        for player in &mut state.players {
            *player = PlayerState { thing: NONE, held: player.held, ..PlayerState::default() };
        }
    }

    pub(super) fn seat_players(&self) -> [Option<Seat>; MAX_PLAYERS] {
        let placements = || self.level().placements.iter().enumerate();
        let is_hero = |it: &Placement| self.game[it.object].is_hero;
        let has_hero = placements().any(|(_, it)| is_hero(it));
        let ways_in = &self.engine.ways_in[self.state.header.level as usize];
        let is_playable = |it: &Placement| {
            if has_hero { is_hero(it) } else { ways_in.may_seat(self.game, it.object) }
        };
        let mut free = placements().filter(|(_, it)| it.player.is_none() && is_playable(it));
        let mut seats = [None; MAX_PLAYERS];
        for (number, seat) in (1..).zip(&mut seats[..self.state.players.len()]) {
            let own = placements().find(|(_, it)| it.player == Some(number));
            *seat = own
                .or_else(|| free.next())
                .map(|(placement, _)| Seat { placement, is_copy: false });
        }
        if seats.iter().all(Option::is_none) {
            seats[0] = placements()
                .find(|(_, it)| it.player.is_some())
                .map(|(placement, _)| Seat { placement, is_copy: false });
        }
        let first = seats.iter().flatten().next().map(|seat| Seat { is_copy: true, ..*seat });
        seats.map(|seat| seat.or(first))
    }

    fn place(
        &mut self,
        place: usize,
        placement: &Placement,
        player: Option<u32>,
        arrival: &Arrival,
    ) -> Option<u32> {
        let archetype = self.engine.placed[self.state.header.level as usize][place];
        let home = [placement.x, placement.y].map(units::length);
        let (body, life) = self.engine.new_thing(archetype, home, placement.facing.heading());
        let carried = player
            .filter(|_| placement.player.is_none() || arrival.keeps_party)
            .and_then(|player| arrival.in_play(player));
        let thing = match carried {
            Some(traveller) => self.unpack_arrived(traveller),
            None => self.add((body, life)),
        }?;
        if let Some(player) = player {
            self.put_in_play(thing, player);
        }
        if carried.is_some() {
            let moved = self.body_mut(thing);
            moved.area =
                Aabb::standing_on(body.area.spot(), moved.area.width(), moved.area.height());
            moved.face(body.heading());
            let life = self.life_mut(thing);
            life.home = home;
            life.note_facing(&body);
        }
        Some(thing)
    }

    /// In a level with no place for players, such as one that is reached only by its doors.
    fn place_without_seat(&mut self, player: u32, arrival: &Arrival) {
        let Some(thing) = arrival.in_play(player).and_then(|it| self.unpack_arrived(it)) else {
            return;
        };
        self.put_in_play(thing, player);
        let area = self.body(thing).area;
        let by_an_exit = (arrival.way == Way::OwnStart).then(|| self.spot_by_an_exit(area));
        self.stand_on(thing, by_an_exit.flatten().unwrap_or([area.width() / 2, area.height()]));
    }

    /// A character that the level puts in play replaces the party's member with its id.
    fn bench_the_rest(&mut self, player: u32, seat: Option<&Placement>, arrival: &Arrival) {
        let imposed = seat.filter(|seat| seat.player.is_some() && !arrival.keeps_party);
        let imposed = imposed.map(|seat| &self.game[seat.object].id);
        for traveller in arrival.travellers.iter().filter(|traveller| traveller.player == player) {
            let is_spare = traveller.body.is(Flags::BENCHED);
            let is_starting_spare = is_spare && traveller.body.is(Flags::NEWBORN);
            let stays = match imposed {
                Some(id) => is_starting_spare || self.engine.object(&traveller.body).id != *id,
                None => is_spare,
            };
            if stays && let Some(thing) = self.unpack_arrived(traveller) {
                self.bench(thing, player);
            }
        }
    }

    /// Moves the players from their seats to where they come in, and makes that their checkpoint.
    fn mark_the_start(&mut self, arrival: &Arrival, has_seats: bool) {
        let doorway = match arrival.way {
            Way::Door(group) => self.read().members(group).next().map(|it| self.body(it).area),
            Way::Spot(spot) => Some(Aabb::standing_on(spot, 2, 1)),
            Way::OwnStart | Way::Edge(_) => None,
        };
        self.state.header.doorway = doorway.unwrap_or_default();
        let door = doorway.map(Aabb::spot);
        let camera = self.level().camera;
        let scroll =
            door.map_or(self.length(self.game[camera].x), |[x, _]| x - self.engine.view[0] / 2);
        for number in 0..self.state.players.len() {
            let thing = self.state.players[number].thing;
            if thing == NONE {
                continue;
            }
            if let Some(spot) = door {
                self.stand_on(thing, spot);
                self.state.players[number].moves |= MoveFlags::JUST_ARRIVED;
                self.state.header.doorway = self.state.header.doorway.union(self.body(thing).area);
            }
            let spot = self.body(thing).area.spot();
            let player = &mut self.state.players[number];
            (player.checkpoint, player.checkpoint_camera, player.checkpoint_scroll) =
                (spot, camera.0, scroll);
            player.footing = spot;
        }
        self.state.header.view[0] = scroll;
        let has_safe_start = match arrival.way {
            Way::Edge(crossing) => self.come_across(crossing) || has_seats,
            Way::OwnStart | Way::Door(_) | Way::Spot(_) => true,
        };
        if let Some(carried) = arrival.checkpoint.filter(|it| it.is_chosen || !has_safe_start) {
            self.keep_checkpoint(carried);
        }
        self.cut_camera();
    }

    /// In a trigger or a response, `self` and `other` are the player's character.
    fn go_on_waiting(&mut self, waits: &[Waiting]) {
        for wait in waits {
            let player = wait.context.player.min(self.player_count() - 1);
            let context = self.read().players_own_context(player);
            self.state.waits.push(Waiting { context, ..*wait });
        }
    }
}
