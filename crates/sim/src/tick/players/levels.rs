//! Entering a level with the players' parties, and leaving it.

use std::sync::Arc;

use crate::game::{GroupId, LevelId, MAX_PLAYERS, ObjectType, Placement, PromptId};
use crate::state::{Arrival, Header, Traveller, mix};
use crate::tables::{Flags, GroupCount, MoveFlags, NONE, PlayerState, copy_rows};
use crate::tick::Tick;
use crate::units::{self, Aabb};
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
        state.players = vec![PlayerState { thing: NONE, ..PlayerState::default() }; players.into()];
        state.answers =
            self.game.dialogs.iter().map(|dialog| dialog.assumed.unwrap_or(NONE)).collect();
        state.variables = self.game.variables.iter().map(|variable| variable.start).collect();
        let assume = start.level.map(|level| &self.game[level].assume);
        for &(id, value) in
            assume.iter().flat_map(|assume| &assume.variables).chain(&start.settings)
        {
            self.set_variable(id, value);
        }
        let entrance = self.engine.entrances(level).first().copied();
        let visitor = self.engine.ways_in[level.index()].visitor;
        let with_visitor = entrance.map(|_| [&[visitor], &self.game.party[..]].concat());
        let assumed = assume.map(|assume| &assume.party).filter(|party| !party.is_empty());
        let assumed = assumed.or(with_visitor.as_ref());
        let mut travellers = Vec::new();
        for player in 0..self.player_count() {
            for (place, object) in assumed.unwrap_or(&self.game.party).iter().enumerate() {
                let mut traveller = self.recruit(*object, player);
                traveller.body.flags.set(Flags::BENCHED, place > 0 || assumed.is_none());
                travellers.push(traveller);
            }
        }
        self.bring_collection(start, &mut travellers);
        self.arrive(level, start.at.or(entrance.flatten()), travellers);
    }

    /// Winning beats all else, and losing nothing. Among the rest, the first request stands.
    pub(crate) fn request_exit(&mut self, exit: Exit) {
        if exit == Exit::Win || !self.is_leaving() {
            self.scratch.players.exit = Some(exit);
        }
    }

    /// After the last level, that is the win.
    pub(crate) fn exit_to_next_level(&self) -> Exit {
        let next = self.state.header.level as usize + 1;
        if next < self.game.levels.len() { Exit::To(LevelId::new(next), None) } else { Exit::Win }
    }

    /// Whether the tick will end in a change of level or a win.
    pub(crate) fn is_leaving(&self) -> bool {
        self.scratch.players.exit.is_some_and(|exit| exit != Exit::Lose)
    }

    pub(crate) fn leave_level(&mut self) {
        let Some(exit) = self.scratch.players.exit.take() else { return };
        // A response to the last dialog can undo a loss, but never a win.
        let was_lost = match self.state.outcome {
            Outcome::Playing => false,
            Outcome::Lost => true,
            Outcome::Won => return,
        };
        self.state.outcome = Outcome::Playing;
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
                let travellers =
                    members.map(|(thing, player)| self.pack_to_leave(thing, player)).collect();
                self.arrive(next, at, travellers);
            }
            Exit::Restart => self.restart(),
            Exit::Win => return self.end_game(Outcome::Won),
            Exit::Lose => return self.end_game(Outcome::Lost),
        }
        if was_lost && self.state.characters().next().is_none() {
            self.end_game(Outcome::Lost);
        }
    }

    /// The dialogs that wait are still shown, but no fight is begun.
    fn end_game(&mut self, outcome: Outcome) {
        self.state.outcome = outcome;
        let prompts = &mut self.state.prompts;
        let was_fight_next = prompts.first().is_some_and(|it| it.id() == PromptId::Arena);
        prompts.retain(|prompt| prompt.id() != PromptId::Arena);
        if was_fight_next {
            self.open_next();
        }
    }

    pub(crate) fn restart(&mut self) {
        let saved = self.state.arrival.variables.iter().zip(&self.game.variables);
        for (value, (saved, variable)) in self.state.variables.iter_mut().zip(saved) {
            if variable.setting.is_none() {
                *value = *saved;
            }
        }
        self.renew_once_rules();
        self.enter();
    }

    fn arrive(&mut self, level: LevelId, at: Option<GroupId>, travellers: Vec<Traveller>) {
        let variables = self.state.variables.clone();
        let spent = copy_rows(&self.state.spent, NONE);
        let mut hash = 0;
        if self.engine.can_restart {
            hash = mix(mix(mix(hash, &[at.map_or(NONE, |group| group.0)]), &variables), &spent);
            for it in &travellers {
                hash = mix(mix(mix(hash, &[it.player]), &[it.body]), &[it.life]);
                hash = mix(mix(mix(hash, &it.modifiers), &it.spent), &it.clocks);
                hash = mix(mix(hash, &it.grants), &it.creature_links);
                hash = mix(mix(hash, &it.own_values), &it.waits);
            }
        }
        self.state.arrival = Arc::new(Arrival { level, at, travellers, variables, spent, hash });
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
            let player = player.map(|player| player as u32);
            if let Some(thing) = self.place(place, placement, player, &arrival) {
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
        self.mark_the_start(arrival.at);
        (0..self.thing_count()).for_each(|thing| self.reset_refuge(thing));
        self.tidy();
        self.emit(Happening::LevelEntered, self.state.players[0].thing);
    }

    fn empty_the_level(&mut self, level: LevelId) {
        let state = &mut *self.state;
        self.terrain = self.engine.terrain(level.0);
        self.scratch.movement.forget_solids();
        let (camera, total_ticks) = (self.game[level].camera.0, state.header.total_ticks);
        state.header = Header { level: level.0, camera, total_ticks, ..Header::default() };
        state.empty_level_tables();
        state.spent.retain(|lock| lock.thing == NONE);
        state.group_counts.resize(self.game.groups.len(), GroupCount::default());
        state.triggers.resize(self.game.triggers.len() * state.players.len(), 0);
        for player in &mut state.players {
            *player = PlayerState { thing: NONE, held: player.held, ..PlayerState::default() };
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
    ) -> Option<u32> {
        let archetype = self.engine.placed[self.state.header.level as usize][place];
        let home = [placement.x, placement.y].map(units::length);
        let (body, life) = self.engine.new_thing(archetype, home, placement.facing.heading());
        let carried = player
            .filter(|_| placement.player.is_none())
            .and_then(|player| arrival.in_play(player));
        let thing = match carried {
            Some(traveller) => self.unpack(traveller),
            None => self.add((body, life)),
        }?;
        if let Some(player) = player {
            self.put_in_play(thing, player);
        }
        if carried.is_some() {
            let moved = self.body_mut(thing);
            moved.area =
                Aabb::standing_on(body.area.spot(), moved.area.width(), moved.area.height());
            (moved.vx, moved.vy) = (0, 0);
            moved.face(body.heading());
            let life = self.life_mut(thing);
            life.home = home;
            life.note_facing(&body);
        }
        Some(thing)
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
        let doorway =
            at.and_then(|group| self.read().members(group).next()).map(|door| self.body(door).area);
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
