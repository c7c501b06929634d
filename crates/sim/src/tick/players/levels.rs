//! Beginning a game, and leaving a level for another, for its own start or for the game's end.

use std::sync::Arc;

use crate::arrival::{Arrival, Checkpoint, Crossing, Entry, Place, Way};
use crate::game::{GroupId, LevelId, MAX_PLAYERS, PromptId, Side};
use crate::tables::{Flags, NONE, PlayerState, Waiting, copy_rows};
use crate::tick::Tick;
use crate::{Outcome, Start};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Exit {
    To(LevelId, Option<GroupId>),
    /// From a side level, to where the order of play was left.
    Back(Place),
    Across(Side, LevelId, Crossing),
    /// After a death that takes more than putting the next character in its place.
    Respawn,
    Restart,
    Win,
    Lose,
}

impl Tick<'_> {
    pub(crate) fn begin(&mut self, start: &Start) {
        let arrival = self.opening_arrival(start);
        self.arrive(arrival, Entry::Start);
    }

    /// Sets up all that a run begins with outside its level, and gives the rest.
    pub(super) fn opening_arrival(&mut self, start: &Start) -> Arrival {
        let saved = start.resume.as_deref();
        let players = start.players.or(saved.map(|it| it.player_count()));
        let players = players.unwrap_or(self.game.players).clamp(1, MAX_PLAYERS as u8);
        let state = &mut *self.state;
        state.players = vec![PlayerState { thing: NONE, ..PlayerState::default() }; players.into()];
        state.answers =
            self.game.dialogs.iter().map(|dialog| dialog.assumed.unwrap_or(NONE)).collect();
        state.variables = self.game.variables.iter().map(|variable| variable.start).collect();
        state.hashes_placements = self.engine.has_persistence;
        let arrival = match saved {
            Some(saved) => saved.restore(self.engine, self.state, start),
            None => self.first_arrival(start),
        };
        start.settings.iter().for_each(|&(id, value)| self.set_variable(id, value));
        arrival
    }

    fn first_arrival(&mut self, start: &Start) -> Arrival {
        let level = start.level.unwrap_or(self.game.first_level());
        let assume = start.level.map(|level| &self.game[level].assume);
        for &(id, value) in assume.iter().flat_map(|assume| &assume.variables) {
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
                let mut traveller = self.engine.recruit(*object, player);
                traveller.body.flags.set(Flags::BENCHED, place > 0 || assumed.is_none());
                travellers.push(traveller);
            }
        }
        self.bring_collection(start, &mut travellers);
        let way = start.at.or(entrance.flatten()).map_or(Way::OwnStart, Way::Door);
        Arrival { level, way, travellers, ..Arrival::default() }
    }

    /// Winning beats all else, and losing nothing. Among the rest, the first request stands.
    pub(crate) fn request_exit(&mut self, exit: Exit) {
        if exit == Exit::Win || !self.is_leaving() {
            self.scratch.players.exit = Some(exit);
        }
    }

    /// After the last level, that is the win. From a side level, it is the way back.
    pub(crate) fn exit_to_next_level(&self) -> Exit {
        let level = LevelId(self.state.header.level);
        if !self.level().is_side {
            return self.game.level_after(level).map_or(Exit::Win, |next| Exit::To(next, None));
        }
        let before = self.game.level_before(level).unwrap_or(self.game.first_level());
        self.state.arrival.way_back.map_or(Exit::To(before, None), Exit::Back)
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
        let level = LevelId(self.state.header.level);
        let completes = exit == Exit::Win
            || matches!(exit, Exit::To(next, _) if self.game.completes_by_going(level, next));
        if completes && !self.state.completed.contains(&level.0) {
            self.state.completed.push(level.0);
        }
        match exit {
            Exit::To(next, at) => self.go_to(next, at.map_or(Way::OwnStart, Way::Door)),
            Exit::Back(Place { level, spot }) => self.go_to(LevelId(level), Way::Spot(spot)),
            Exit::Across(side, next, crossing) => self.cross(side, next, crossing),
            Exit::Respawn => self.respawn(),
            Exit::Restart => self.restart(Entry::Restart),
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

    fn go_to(&mut self, next: LevelId, way: Way) {
        let is_a_detour = self.level().is_side || self.game[next].is_side;
        let checkpoint = self.state.checkpoint().filter(|it| it.is_chosen && is_a_detour);
        let arrival = self.departure(next, way, checkpoint);
        self.arrive(arrival, Entry::Level);
    }

    /// As `goto_level`, but no checkpoint is taken along.
    pub(crate) fn look_in_on(&mut self, level: LevelId, at: Option<GroupId>) {
        let arrival = self.departure(level, at.map_or(Way::OwnStart, Way::Door), None);
        self.arrive(arrival, Entry::Level);
    }

    pub(crate) fn restart(&mut self, entry: Entry) {
        self.undo_the_level();
        self.state.lost.clear();
        self.enter(entry);
    }

    /// Takes back what has happened to the game's variables and `once` rules since the arrival.
    pub(crate) fn undo_the_level(&mut self) {
        let saved = self.state.arrival.variables.iter().zip(&self.engine.outlasts_restarts);
        for (value, (saved, outlasts)) in self.state.variables.iter_mut().zip(saved) {
            if !outlasts {
                *value = *saved;
            }
        }
        self.renew_once_rules();
    }

    /// All that the players would take from here, as it is now, to a level.
    pub(super) fn departure(
        &self,
        level: LevelId,
        way: Way,
        checkpoint: Option<Checkpoint>,
    ) -> Arrival {
        let (state, here) = (&*self.state, self.state.header.level);
        let party = |(number, player): (u32, &PlayerState)| {
            let spares = state.bench.iter().filter(move |spare| spare.player == number);
            let members = [player.thing].into_iter().chain(spares.map(|spare| spare.thing));
            members.filter(|it| *it != NONE).map(move |it| self.pack_to_leave(it, number))
        };
        let travellers = (0..).zip(&state.players).flat_map(party).collect();
        let mut rooms = state.arrival.rooms.clone();
        if self.engine.has_persistence {
            rooms.insert(LevelId(here), Arc::new(self.remember_level()));
        }
        let left_at = state.characters().next().map(|it| self.body(it).area.spot());
        let way_back = match self.level().is_side {
            _ if !self.game[level].is_side => None,
            true => state.arrival.way_back,
            false => left_at.map(|spot| Place { level: here, spot }),
        };
        Arrival { level, way, travellers, rooms, checkpoint, way_back, ..Arrival::default() }
    }

    /// The same for where they stand. If that isn't safe, it is for their checkpoint.
    pub(crate) fn departure_to_here(&mut self) -> Option<Arrival> {
        let (checkpoint, level) = (self.state.checkpoint()?, self.state.header.level);
        let characters = Vec::from_iter(self.state.characters());
        let spot = characters.into_iter().find_map(|thing| self.safe_landing(thing));
        let Place { level, spot } = spot.map_or(checkpoint.place, |spot| Place { level, spot });
        let checkpoint = Some(checkpoint).filter(|it| it.is_chosen);
        let mut arrival = self.departure(LevelId(level), Way::Spot(spot), checkpoint);
        (arrival.waits, arrival.prompts) = (self.games_own_waits(), self.state.prompts.clone());
        Some(arrival)
    }

    /// The steps of triggers and responses that are held back.
    pub(super) fn games_own_waits(&self) -> Vec<Waiting> {
        let waits = self.state.waits.iter().filter(|wait| wait.owner == NONE);
        waits.map(|wait| wait.detached()).collect()
    }

    /// Enters a level, and makes that what a restart returns to.
    pub(super) fn arrive(&mut self, mut arrival: Arrival, entry: Entry) {
        arrival.variables.clone_from(&self.state.variables);
        arrival.spent = copy_rows(&self.state.spent, NONE);
        arrival.prompts.clone_from(&self.state.prompts);
        arrival.rooms.entry(arrival.level).or_default();
        arrival.rehash(self.engine.can_restart);
        self.state.arrival = Arc::new(arrival);
        self.state.lost.clear();
        self.note_arrival();
        self.enter(entry);
    }
}
