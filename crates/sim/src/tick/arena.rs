//! Wild fights, which wait in the queue of dialogs and are answered like them.

use creature::{Arena, Breed, Chance, Creature, CreatureId, Cue, Play, Rules};

use super::Tick;
use super::creatures::rescaled;
use crate::brood::{Brood, Fight, STAND_IN, arena_of};
use crate::game::{Amount, TOP_WILD_LEVEL};
use crate::tables::{Cast, Flags};
use crate::{Num, StepError};

/// A character that is no creature: its name, and its health and maximum in millionths.
struct Outsider<'a> {
    name: &'a str,
    health: [i64; 2],
}

impl Tick<'_> {
    pub(super) fn encounter(&mut self, level: Option<Amount>, cast: Cast) {
        let Some(arena) = self.game.creatures.as_ref().and_then(|it| it.arena) else { return };
        let mut pending = self.state.questions.iter().chain(&self.work.put_off);
        if !pending.any(|question| question.dialog == arena.0) {
            let level = level.map(|it| it.get(&self.state.variables).round());
            self.with_brood(|brood, _| brood.next_level = level);
            self.ask(&[arena], cast);
        }
    }

    /// A fight begins once the step is over, when it is known who is in play.
    #[inline]
    pub(crate) fn begin_waiting_fight(&mut self) {
        let (Some(question), None) = (self.state.questions.first(), self.state.fight()) else {
            return;
        };
        let arena = self.game.creatures.as_ref().and_then(|creatures| creatures.arena);
        if arena.is_some_and(|arena| arena.0 == question.dialog) {
            self.begin_fight(question.player);
        }
    }

    fn begin_fight(&mut self, player: u32) {
        let (sight, thing) = (self.sight(), self.state.players[player as usize].thing);
        if !self.is_present(thing) {
            self.state.questions.remove(0);
            return self.open_next();
        }
        let outsider = sight.creature_id(thing).is_none().then(|| Outsider {
            name: &self.engine.object(self.body(thing)).name,
            health: [sight.lives[thing as usize].health, sight.max_health(thing)]
                .map(Num::millionths),
        });
        let spares = sight.bench.iter().filter(|spare| spare.player == player);
        let line_up = std::iter::once(sight.creature_id(thing).unwrap_or(STAND_IN))
            .chain(spares.filter_map(|spare| sight.creature_id(spare.thing)))
            .collect();
        self.with_brood(|brood, play| brood.begin_fight(player, line_up, outsider, play));
        self.end_fight_if_over();
    }

    pub(super) fn answer_arena(&mut self, choice: Option<u32>) -> Result<(), StepError> {
        let open = self.state.fight().map_or_else(Vec::new, |it| it.open_answers(self.game));
        let Some((place, chosen)) = open.iter().find(|(place, _)| Some(*place) == choice) else {
            let responses = arena_of(self.game).map_or(&[][..], |(_, responses)| responses);
            let cause = match choice.and_then(|place| responses.get(place as usize)) {
                Some(response) => format!("\"{}\" can't be chosen now in the arena", response.id),
                None => "the arena needs an answer".into(),
            };
            let ids: Vec<_> = open.iter().map(|(at, _)| &*responses[*at as usize].id).collect();
            return Err(StepError::BadAnswer(format!("{cause}; choose from: {}", ids.join(", "))));
        };
        self.state.answers[self.state.questions[0].dialog as usize] = *place;
        self.with_brood(|brood, play| brood.answer(&chosen.id, play));
        self.end_fight_if_over();
        Ok(())
    }

    fn end_fight_if_over(&mut self) {
        if self.state.fight().is_some_and(|fight| fight.arena.outcome().is_none()) {
            return;
        }
        if let Some(fight) = self.with_brood(|brood, _| brood.fight.take()).flatten() {
            self.leave_arena(&fight);
        }
        self.state.questions.remove(0);
        let has_waiting = !self.state.questions.is_empty();
        self.finish();
        if has_waiting {
            self.open_next();
        }
    }

    /// Gives the characters what the fight did to them, and the party whoever has joined it.
    fn leave_arena(&mut self, fight: &Fight) {
        let character = self.state.players[fight.player as usize].thing;
        let health_before = |id| fight.health_before.get(fight.team.place_of(id)?).copied();
        for thing in 0..self.thing_count() {
            let id = self.sight().creature_id(thing).filter(|_| !self.body(thing).is(Flags::GONE));
            if let Some(before) = id.and_then(health_before) {
                self.follow_creature(thing, before);
            }
        }
        let stand_in = fight.team.collection.iter().find(|creature| creature.id == STAND_IN);
        if let Some(it) = stand_in.filter(|it| Some(it.health) != health_before(STAND_IN)) {
            let most = self.sight().max_health(character).millionths();
            let health = rescaled(it.health, [it.health_pool, most]);
            self.set_health(character, Num::from_millionths(health));
        }
        for creature in self.without_a_body() {
            self.bench_creature(&creature, fight.player);
        }
    }
}

impl Brood {
    fn begin_fight(
        &mut self,
        player: u32,
        line_up: Vec<CreatureId>,
        outsider: Option<Outsider>,
        play: &mut Play,
    ) {
        let mut breed = match self.next_level.take() {
            Some(level) => Breed { level, ..Breed::default() },
            None => self.master.wild_breed(play),
        };
        breed.level = breed.level.clamp(1, TOP_WILD_LEVEL);
        let wild = Creature::roll(breed, &self.master.collection, play.rules, play);
        let mut team = self.master.clone();
        team.collection.extend(outsider.map(|it| it.stand_in(wild.level, play.rules)));
        let health_before = team.collection.iter().map(|creature| creature.health).collect();
        Arena::announce(&wild, play);
        let arena = Arena::wild(wild, &mut team, play);
        self.fight = Some(Fight { arena, team, health_before, player, line_up });
        self.play_on(play);
    }

    fn answer(&mut self, id: &str, play: &mut Play) {
        if let Some(Fight { arena, team, .. }) = &mut self.fight {
            arena.answer(id, team, play);
        }
        self.play_on(play);
    }

    /// As in the level, the next in the party steps in by itself.
    fn play_on(&mut self, play: &mut Play) {
        let Some(Fight { arena, team, line_up, .. }) = &mut self.fight else { return };
        while arena.needs_fighter() {
            let able = || team.collection.iter().filter(|it| it.can_fight()).map(|it| it.id);
            let in_party = line_up.iter().copied().find(|id| able().any(|able| able == *id));
            let Some(next) = in_party.or_else(|| able().next()) else { break };
            arena.answer(&next.answer(), team, play);
        }
        self.master.clone_from(team);
        self.master.collection.retain(|creature| creature.id != STAND_IN);
        // A stand-in keeps nothing of what it learns.
        play.story.retain(|beat| {
            let is_stand_in = beat.subject.as_ref().is_some_and(|(_, it)| it.id == STAND_IN);
            !(is_stand_in && matches!(beat.cue, Cue::Gain | Cue::Evolve { .. }))
        });
    }
}

impl Outsider<'_> {
    /// One of the rarest creatures, of the wild one's level, and as hurt as the character is.
    fn stand_in(&self, level: i64, rules: &Rules) -> Creature {
        let breed = Breed { level, least_rarity: usize::MAX, element: None };
        let rolled = Creature::roll(breed, &[], rules, &mut Chance::from_text(self.name));
        let health = rescaled(self.health[0], [self.health[1], rolled.health_pool]);
        Creature { id: STAND_IN, name: self.name.into(), health, ..rolled }
    }
}
