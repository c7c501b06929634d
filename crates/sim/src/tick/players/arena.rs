//! Wild fights, which take their turn among the dialogs.

use creature::{Arena, Chance, Creature, CreatureId, CreatureSpec, Rules, StepContext, StoryEvent};

use super::creatures::rescaled;
use crate::creature_state::{CreatureState, Fight, STAND_IN};
use crate::game::{Aspects, PromptId, Rule, RuleId, TOP_WILD_LEVEL, Target};
use crate::tables::{Flags, NONE, QueuedPrompt, RuleContext};
use crate::tick::Tick;
use crate::{Num, Outcome, StepError};

const MOST_WAITING_FIGHTS: usize = 8;

/// A character that is no creature: its name, and its health and maximum in millionths.
struct Outsider<'a> {
    name: &'a str,
    health: [i64; 2],
}

impl Tick<'_> {
    pub(crate) fn encounter(&mut self, level: Option<Num>, rule: RuleId, context: RuleContext) {
        // Two tufts of one grass are one fight, but a guard whose rule is used up won't get another.
        let cause = (rule, if is_used_up(&self.game[rule]) { context.own } else { NONE });
        if self.state.outcome != Outcome::Playing
            || self.scratch.players.encounters.contains(&cause)
            || self.count_pending(PromptId::Arena) >= MOST_WAITING_FIGHTS
        {
            return;
        }
        self.scratch.players.encounters.push(cause);
        let wild_level = level.map_or(0, |it| it.round().clamp(1, TOP_WILD_LEVEL));
        // The collection is seeded as it is made, which must be before any later rule rolls.
        self.with_creatures(|_, _| ());
        let prompt = QueuedPrompt::new(PromptId::Arena, self.player_for(context).unwrap_or(0));
        self.queue_prompt(QueuedPrompt { wild_level: wild_level as u32, ..prompt });
    }

    /// A fight begins once the step is over, when it is known who is in play.
    #[inline]
    pub(crate) fn begin_waiting_fight(&mut self) {
        while let (Some(&prompt), None) = (self.state.prompts.first(), self.state.fight())
            && prompt.id() == PromptId::Arena
        {
            self.scratch.fight_opening = Some(self.scratch.story.len());
            self.begin_fight(prompt);
        }
    }

    fn begin_fight(&mut self, QueuedPrompt { player, wild_level, .. }: QueuedPrompt) {
        let (world, thing) = (self.read(), self.state.players[player as usize].thing);
        if !self.is_present(thing) {
            self.state.prompts.remove(0);
            return self.open_next();
        }
        let outsider = world.creature_id(thing).is_none().then(|| Outsider {
            name: &self.engine.object(self.body(thing)).name,
            health: [world.lives[thing as usize].health, world.max_health(thing)]
                .map(Num::millionths),
        });
        let spares = world.bench.iter().filter(|spare| spare.player == player);
        let line_up = std::iter::once(world.creature_id(thing).unwrap_or(STAND_IN))
            .chain(spares.filter_map(|spare| world.creature_id(spare.thing)))
            .collect();
        self.with_creatures(|creatures, play| {
            creatures.begin_fight(player, wild_level, line_up, outsider, play)
        });
        self.end_fight_if_over();
    }

    pub(crate) fn answer_arena(&mut self, choice: Option<u32>) -> Result<(), StepError> {
        let open = self.state.fight().map_or_else(Vec::new, |it| it.open_answers(self.game));
        let Some((place, chosen)) = open.iter().find(|(place, _)| Some(*place) == choice) else {
            let all = self.game.answer_ids(PromptId::Arena);
            let cause = match choice.and_then(|place| all.get(place as usize)) {
                Some(id) => format!("\"{id}\" can't be chosen now in the arena"),
                None => "the arena needs an answer".into(),
            };
            let ids: Vec<_> = open.iter().map(|(at, _)| all[*at as usize]).collect();
            return Err(StepError::BadAnswer(format!("{cause}; choose from: {}", ids.join(", "))));
        };
        self.with_creatures(|creatures, play| {
            creatures.last_answer = Some(*place);
            creatures.answer(&chosen.id, play);
        });
        self.end_fight_if_over();
        Ok(())
    }

    fn end_fight_if_over(&mut self) {
        if self.state.fight().is_some_and(|fight| fight.arena.outcome().is_none()) {
            return;
        }
        if let Some(fight) = self.with_creatures(|creatures, _| creatures.fight.take()).flatten() {
            self.leave_arena(&fight);
        }
        self.state.prompts.remove(0);
        let has_waiting = !self.state.prompts.is_empty();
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
            let id = self.read().creature_id(thing).filter(|_| !self.body(thing).is(Flags::GONE));
            if let Some(before) = id.and_then(health_before) {
                self.follow_creature(thing, before);
            }
        }
        let stand_in = fight.team.collection.iter().find(|creature| creature.id == STAND_IN);
        if let Some(it) = stand_in.filter(|it| Some(it.health) != health_before(STAND_IN)) {
            let most = self.read().max_health(character).millionths();
            let health = rescaled(it.health, [it.health_pool, most]);
            self.set_health(character, Num::from_millionths(health));
        }
        for creature in self.without_a_body() {
            self.bench_creature(&creature, fight.player);
        }
    }
}

/// Whether the thing that has fired a rule may be unable to fire it again.
fn is_used_up(rule: &Rule) -> bool {
    let on_itself = rule.steps.iter().filter(|step| step.target == Target::Own);
    let mut actions = on_itself.flat_map(|step| step.action.options());
    rule.once || actions.any(|action| action.access().writes.contains(Aspects::PRESENCE))
}

impl CreatureState {
    fn begin_fight(
        &mut self,
        player: u32,
        wild_level: u32,
        line_up: Vec<CreatureId>,
        outsider: Option<Outsider>,
        play: &mut StepContext,
    ) {
        let mut spec = match wild_level {
            0 => self.master.wild_spec(play),
            level => CreatureSpec { level: level.into(), ..CreatureSpec::default() },
        };
        spec.level = spec.level.clamp(1, TOP_WILD_LEVEL);
        let wild = Creature::roll(spec, &self.master.collection, play.rules, play);
        let mut team = self.master.clone();
        team.collection.extend(outsider.map(|it| it.stand_in(wild.level, play.rules)));
        let health_before = team.collection.iter().map(|creature| creature.health).collect();
        Arena::announce(&wild, play);
        let arena = Arena::wild(wild, &mut team, play);
        self.fight = Some(Fight { arena, team, health_before, player, line_up });
        self.play_on(play);
    }

    fn answer(&mut self, id: &str, play: &mut StepContext) {
        if let Some(Fight { arena, team, .. }) = &mut self.fight {
            arena.answer(id, team, play);
        }
        self.play_on(play);
    }

    /// As in the level, the next in the party steps in by itself.
    fn play_on(&mut self, play: &mut StepContext) {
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
        play.story.retain(|line| {
            let is_stand_in = line.subject.as_ref().is_some_and(|(_, it)| it.id == STAND_IN);
            !(is_stand_in && matches!(line.event, StoryEvent::Gain | StoryEvent::Evolve { .. }))
        });
    }
}

impl Outsider<'_> {
    /// One of the rarest creatures, of the wild one's level, and as hurt as the character is.
    fn stand_in(&self, level: i64, rules: &Rules) -> Creature {
        let spec = CreatureSpec { level, least_rarity: usize::MAX, element: None };
        let rolled = Creature::roll(spec, &[], rules, &mut Chance::from_text(self.name));
        let health = rescaled(self.health[0], [self.health[1], rolled.health_pool]);
        Creature { id: STAND_IN, name: self.name.into(), health, ..rolled }
    }
}
