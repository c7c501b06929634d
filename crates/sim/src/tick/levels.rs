//! Entering a level with the players' parties, and leaving it.

use std::sync::Arc;

use super::Tick;
use crate::game::{GroupId, LevelId, MAX_PLAYERS, ObjectType, Placement};
use crate::state::{Arrival, Header, Traveller, mix};
use crate::tables::{Flags, Moves, NONE, Player, Tally};
use crate::terrain::Terrain;
use crate::units;
use crate::{Happening, Outcome, Start};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Exit {
    To(LevelId, Option<GroupId>),
    Restart,
    Win,
    Lose,
}

/// The placement that a player starts with.
#[derive(Clone, Copy)]
struct Seat {
    placement: usize,
    /// The placement is another player's, and this one gets a copy.
    is_copy: bool,
}

impl Tick<'_> {
    pub(crate) fn begin(&mut self, start: &Start) {
        let players = start.players.unwrap_or(self.game.players).clamp(1, MAX_PLAYERS as u8);
        let level = start.level.unwrap_or_default();
        let state = &mut *self.state;
        state.players = vec![Player { thing: NONE, ..Player::default() }; players.into()];
        state.answers =
            self.game.dialogs.iter().map(|dialog| dialog.assumed.unwrap_or(NONE)).collect();
        state.variables = self.game.variables.iter().map(|variable| variable.start).collect();
        let assume = start.level.map(|level| &self.game[level].assume);
        for &(id, value) in
            assume.iter().flat_map(|assume| &assume.variables).chain(&start.settings)
        {
            self.set_variable(id, value);
        }
        let assumed = assume.map(|assume| &assume.party).filter(|party| !party.is_empty());
        let mut travellers = Vec::new();
        for player in 0..self.player_count() {
            for (place, object) in assumed.unwrap_or(&self.game.party).iter().enumerate() {
                let mut traveller = self.recruit(*object, player);
                traveller.body.flags.set(Flags::BENCHED, place > 0 || assumed.is_none());
                travellers.push(traveller);
            }
        }
        self.bring_collection(start, &mut travellers);
        self.arrive(level, None, travellers);
    }

    /// Winning beats all else, and losing nothing. Among the rest, the first request stands.
    pub(super) fn request_exit(&mut self, exit: Exit) {
        if exit == Exit::Win || !self.is_leaving() {
            self.work.exit = Some(exit);
        }
    }

    /// Whether the tick will end in a change of level or a win.
    pub(super) fn is_leaving(&self) -> bool {
        self.work.exit.is_some_and(|exit| exit != Exit::Lose)
    }

    pub(super) fn leave_level(&mut self) {
        let Some(exit) = self.work.exit.take() else { return };
        let level = self.state.header.level;
        let completes = exit == Exit::Win || matches!(exit, Exit::To(next, _) if next.0 > level);
        if completes && !self.state.completed.contains(&level) {
            self.state.completed.push(level);
        }
        match exit {
            Exit::To(next, at) => {
                let in_play =
                    (0..).zip(&self.state.players).map(|(number, player)| (player.thing, number));
                let benched = self.state.bench.iter().map(|spare| (spare.thing, spare.player));
                let members = in_play.chain(benched).filter(|(thing, _)| *thing != NONE);
                let travellers = members.map(|(thing, player)| self.pack(thing, player)).collect();
                self.arrive(next, at, travellers);
            }
            Exit::Restart => {
                let saved = self.state.arrival.variables.iter().zip(&self.game.variables);
                for (value, (saved, variable)) in self.state.variables.iter_mut().zip(saved) {
                    if variable.setting.is_none() {
                        *value = *saved;
                    }
                }
                self.enter();
            }
            Exit::Win | Exit::Lose => {
                self.state.outcome = if exit == Exit::Win { Outcome::Won } else { Outcome::Lost };
                self.state.questions.clear();
            }
        }
    }

    fn arrive(&mut self, level: LevelId, at: Option<GroupId>, travellers: Vec<Traveller>) {
        let variables = self.state.variables.clone();
        let mut hash = 0;
        if self.engine.can_restart {
            hash = mix(mix(hash, &[at.map_or(NONE, |group| group.0)]), &variables);
            for it in &travellers {
                hash = mix(mix(mix(hash, &[it.player]), &[it.body]), &[it.life]);
                hash = mix(mix(mix(hash, &it.modifiers), &it.spent), &it.clocks);
            }
        }
        self.state.arrival = Arc::new(Arrival { level, at, travellers, variables, hash });
        self.note_arrival();
        self.enter();
    }

    fn enter(&mut self) {
        let arrival = Arc::clone(&self.state.arrival);
        self.empty_the_level(arrival.level);
        let level = self.level();
        let seats = self.seat_players();
        for (place, placement) in level.placements.iter().enumerate() {
            let player = seats
                .iter()
                .position(|seat| seat.is_some_and(|seat| seat.placement == place && !seat.is_copy));
            self.place(place, placement, player.map(|player| player as u32), &arrival);
        }
        for (player, seat) in (0..self.player_count()).zip(seats) {
            match seat {
                Some(Seat { placement, is_copy: true }) => {
                    self.place(placement, &level.placements[placement], Some(player), &arrival)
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
        self.muster();
        self.index_solids();
        self.work.effort.allow_for_entering();
        for thing in 0..self.thing_count() {
            self.settle(thing);
            self.work.unindexed_solids.clear();
        }
        self.work.solids.clear();
        self.mark_the_start(arrival.at);
        self.tidy();
        self.emit(Happening::LevelEntered, self.state.players[0].thing);
    }

    fn empty_the_level(&mut self, level: LevelId) {
        let state = &mut *self.state;
        self.terrain = Terrain::new(&self.game[level].ground);
        self.work.solids.clear();
        self.work.unindexed_solids.clear();
        state.header =
            Header { level: level.0, camera: self.game[level].camera.0, ..Header::default() };
        state.empty_level_tables();
        state.spent.retain(|pause| pause.thing == NONE);
        state.tallies.resize(self.game.groups.len(), Tally::default());
        state.triggers.resize(self.game.triggers.len() * state.players.len(), 0);
        for player in &mut state.players {
            *player = Player { thing: NONE, held: player.held, ..Player::default() };
        }
    }

    fn seat_players(&self) -> [Option<Seat>; MAX_PLAYERS] {
        let placements = || self.level().placements.iter().enumerate();
        let is_hero = |it: &Placement| self.game[it.object].is_hero;
        let has_hero = placements().any(|(_, it)| is_hero(it));
        let is_playable = |it: &Placement| {
            if has_hero {
                is_hero(it)
            } else {
                self.game[it.object].r#type == ObjectType::Character
            }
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
    ) {
        let kind = self.engine.placed[self.state.header.level as usize][place];
        let home = [placement.x, placement.y].map(units::length);
        let (body, life) = self.engine.newborn(kind, home, placement.facing.heading());
        let carried = player
            .filter(|_| placement.player.is_none())
            .and_then(|player| arrival.in_play(player));
        let Some(thing) = (match carried {
            Some(traveller) => self.unpack(traveller),
            None => self.add((body, life)),
        }) else {
            return;
        };
        if let Some(player) = player {
            self.put_in_play(thing, player);
        }
        if carried.is_some() {
            let moved = self.body_mut(thing);
            moved.area =
                units::Area::standing_on(body.area.spot(), moved.area.width(), moved.area.height());
            (moved.vx, moved.vy) = (0, 0);
            moved.face(body.heading());
            let life = &mut self.state.lives[thing as usize];
            (life.home, life.faced_left) = (home, body.is(Flags::FACES_LEFT).into());
        }
    }

    /// In a level with no place for players, such as one that is reached only by its doors.
    fn place_without_seat(&mut self, player: u32, arrival: &Arrival) {
        if let Some(thing) = arrival.in_play(player).and_then(|traveller| self.unpack(traveller)) {
            self.put_in_play(thing, player);
            let area = self.body(thing).area;
            self.stand_on(thing, [area.width() / 2, area.height()]);
        }
    }

    /// A character that the level puts in play replaces the party's member with its id.
    fn bench_the_rest(&mut self, player: u32, seat: Option<&Placement>, arrival: &Arrival) {
        let imposed =
            seat.filter(|seat| seat.player.is_some()).map(|seat| &self.game[seat.object].id);
        for traveller in arrival.travellers.iter().filter(|traveller| traveller.player == player) {
            let is_spare = traveller.body.is(Flags::BENCHED);
            let is_starting_spare = is_spare && traveller.body.is(Flags::NEWBORN);
            let stays = match imposed {
                Some(id) => is_starting_spare || self.engine.object(&traveller.body).id != *id,
                None => is_spare,
            };
            if stays {
                self.unpack_to_bench(traveller);
            }
        }
    }

    fn mark_the_start(&mut self, at: Option<GroupId>) {
        let door = at
            .and_then(|group| self.sight().members(group).next())
            .map(|door| self.body(door).area.spot());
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
                self.state.players[number].moves |= Moves::JUST_ARRIVED;
            }
            let spot = self.body(thing).area.spot();
            let player = &mut self.state.players[number];
            (player.checkpoint, player.checkpoint_camera, player.checkpoint_scroll) =
                (spot, camera.0, scroll);
        }
        self.state.header.view[0] = scroll;
        self.aim_camera(0);
    }
}

impl Arrival {
    fn in_play(&self, player: u32) -> Option<&Traveller> {
        self.travellers
            .iter()
            .find(|traveller| traveller.player == player && !traveller.body.is(Flags::BENCHED))
    }
}
