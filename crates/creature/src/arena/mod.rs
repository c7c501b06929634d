//! One fight, as a machine: [`Arena::menu`] asks and [`Arena::answer`] plays on to the next question.
//!
//! The arena holds the opponent. The master stays with the caller, who lends it for each step, so
//! that health and items are up to date whenever the game is saved.

mod auto;
mod ending;
mod menus;
mod strike;

use serde::{Deserialize, Serialize};

use crate::rules::Special;
use crate::{Creature, CreatureId, Master, Side, StepContext, StoryEvent};
pub use auto::{DuelTotals, EndlessDuel, auto_duels, seeded_duels};

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Arena {
    kind: FightType,
    opponent: Master,
    #[serde(rename = "corners")]
    fighter_states: [FighterState; 2],
    turn: Side,
    phase: Phase,
    /// The element that the weather favours.
    favoured: Option<String>,
    /// The master's creatures that have been in the fight.
    fighters: Vec<CreatureId>,
    /// Who beat a creature of what level, to be paid at the end.
    victories: Vec<(CreatureId, i64)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum FightType {
    Wild,
    Rival,
    /// Two players.
    Duel,
}

/// One side's creature in the fight, and what lasts only while it stays there.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct FighterState {
    /// Its place in its master's collection.
    place: Option<u32>,
    poison_rounds: i64,
    shield_hits: i64,
    is_stunned: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Phase {
    Pick(Side),
    Round,
    Moves,
    Switch,
    Items,
    ItemTarget(String),
    Over(FightOutcome),
}

/// How a fight ended, for the home side.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum FightOutcome {
    Won,
    Caught,
    Lost,
    Fled,
}

/// An open fight as it stands, for a screen. Both arrays have the home side first.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Fighters {
    /// `None` where a side has yet to send one out.
    pub creatures: [Option<Creature>; 2],
    /// The specials that are working on each.
    pub conditions: [Vec<Special>; 2],
    pub is_wild: bool,
}

impl Arena {
    /// A fight with a wild creature, which the caller has announced with [`Self::announce`].
    pub fn wild(wild: Creature, home: &mut Master, context: &mut StepContext) -> Self {
        context
            .tell(StoryEvent::Fight { is_wild: true }, format!("{} squares up to you.", wild.name));
        let opponent = Master { collection: vec![wild], ..Master::default() };
        Self::open(FightType::Wild, opponent, home, context)
    }

    pub fn announce(wild: &Creature, context: &mut StepContext) {
        let Creature { name, level, health, .. } = wild;
        let kind = wild.kind(context.rules);
        let line = format!("A wild level {level} {name} appears! It has {health} health ({kind}).");
        context.show(StoryEvent::Enter, Side::Away, wild, line);
    }

    /// A fight with a master whom the rules play.
    pub fn rival(opponent: Master, home: &mut Master, context: &mut StepContext) -> Self {
        Self::match_up(FightType::Rival, opponent, home, context)
    }

    /// A fight between two players. Both teams start fresh, and no items are used.
    pub fn duel(mut opponent: Master, home: &mut Master, context: &mut StepContext) -> Self {
        for creature in home.collection.iter_mut().chain(&mut opponent.collection) {
            creature.mend(100, context.rules);
            creature.refresh_moves(context.rules);
        }
        Self::match_up(FightType::Duel, opponent, home, context)
    }

    fn match_up(
        kind: FightType,
        opponent: Master,
        home: &mut Master,
        context: &mut StepContext,
    ) -> Self {
        context.tell(
            StoryEvent::Fight { is_wild: false },
            format!("{} faces {}!", home.name, opponent.name),
        );
        Self::open(kind, opponent, home, context)
    }

    fn open(
        kind: FightType,
        opponent: Master,
        home: &mut Master,
        context: &mut StepContext,
    ) -> Self {
        let mut arena = Self {
            kind,
            opponent,
            fighter_states: Default::default(),
            turn: Side::Home,
            phase: Phase::Round,
            favoured: None,
            fighters: Vec::new(),
            victories: Vec::new(),
        };
        arena.play_on(home, context);
        arena
    }

    pub(crate) fn favouring(self, element: Option<&str>) -> Self {
        Self { favoured: element.map(String::from), ..self }
    }

    /// None while the fight goes on.
    pub fn outcome(&self) -> Option<FightOutcome> {
        match self.phase {
            Phase::Over(outcome) => Some(outcome),
            _ => None,
        }
    }

    /// Whose question the open one is.
    pub fn asked(&self) -> Side {
        if let Phase::Pick(side) = self.phase { side } else { self.turn }
    }

    pub fn is_wild(&self) -> bool {
        self.kind == FightType::Wild
    }

    pub fn master<'a>(&'a self, side: Side, home: &'a Master) -> &'a Master {
        if side == Side::Home { home } else { &self.opponent }
    }

    /// The creature that a side has in the fight.
    pub fn fighter<'a>(&'a self, side: Side, home: &'a Master) -> Option<&'a Creature> {
        self.master(side, home).collection.get(self.fighter_states[side as usize].place? as usize)
    }

    /// The specials now working on a side's creature.
    pub fn conditions(&self, side: Side) -> impl Iterator<Item = Special> + use<> {
        let state = self.fighter_states[side as usize];
        let all = [
            (Special::Poison, state.poison_rounds > 0),
            (Special::Stun, state.is_stunned),
            (Special::Shield, state.shield_hits > 0),
        ];
        all.into_iter().filter_map(|(special, holds)| holds.then_some(special))
    }

    pub fn fighters(&self, home: &Master) -> Fighters {
        Fighters {
            creatures: Side::BOTH.map(|side| self.fighter(side, home).cloned()),
            conditions: Side::BOTH.map(|side| self.conditions(side).collect()),
            is_wild: self.is_wild(),
        }
    }

    /// The master's creatures that have been in the fight.
    pub(crate) fn participants(&self) -> &[CreatureId] {
        &self.fighters
    }

    /// False if a saved fight no longer fits its master, whose file someone has edited.
    pub(crate) fn fits(&self, home: &Master) -> bool {
        let is_ready = |side| match self.fighter(side, home) {
            Some(fighter) => fighter.can_fight(),
            None => self.phase == Phase::Pick(side) && self.master(side, home).can_fight(),
        };
        self.outcome().is_none()
            && self.kind != FightType::Duel
            && Side::BOTH.into_iter().all(is_ready)
    }

    fn is_played(&self, side: Side) -> bool {
        side == Side::Home || self.kind == FightType::Duel
    }

    /// The two creatures in the fight, `side`'s first.
    fn pair<'a>(
        &'a mut self,
        side: Side,
        home: &'a mut Master,
    ) -> Option<(&'a mut Creature, &'a mut Creature)> {
        let ours = home.collection.get_mut(self.fighter_states[0].place? as usize)?;
        let theirs = self.opponent.collection.get_mut(self.fighter_states[1].place? as usize)?;
        Some(if side == Side::Home { (ours, theirs) } else { (theirs, ours) })
    }

    fn send_in(&mut self, side: Side, place: usize, home: &Master, context: &mut StepContext) {
        self.fighter_states[side as usize] =
            FighterState { place: Some(place as u32), ..FighterState::default() };
        let master = self.master(side, home);
        let creature = &master.collection[place];
        if side == Side::Home || self.kind != FightType::Wild {
            let Creature { name, level, health, .. } = creature;
            let line =
                format!("{} sends out {name} (level {level}, {health} health).", master.name);
            context.show(StoryEvent::Enter, side, creature, line);
        }
        creature.speak(side, context);
        let id = creature.id;
        if side == Side::Home && !self.fighters.contains(&id) {
            self.fighters.push(id);
        }
    }

    fn end_turn(&mut self, home: &mut Master, context: &mut StepContext) {
        self.suffer_poison(home, context);
        self.turn = self.turn.other();
    }

    /// Plays until a player must choose, or the fight is over.
    fn play_on(&mut self, home: &mut Master, context: &mut StepContext) {
        loop {
            self.carry_off_the_fainted(home, context);
            if let Some(loser) =
                Side::BOTH.into_iter().find(|side| !self.master(*side, home).can_fight())
            {
                return self.finish_with_loser(loser, home, context);
            }
            let order =
                if self.kind == FightType::Duel { Side::BOTH } else { [Side::Away, Side::Home] };
            for side in order {
                if self.fighter(side, home).is_some() {
                    continue;
                }
                if self.is_played(side) {
                    self.phase = Phase::Pick(side);
                    return;
                }
                let next = self.opponent.collection.iter().position(Creature::can_fight);
                self.send_in(side, next.unwrap_or(0), home, context);
            }
            if !self.loses_turn(home, context) {
                if self.is_played(self.turn) {
                    self.phase = Phase::Round;
                    return;
                }
                let chosen = self.opponents_move(home, context);
                self.strike(chosen.as_deref(), home, context);
            }
            self.end_turn(home, context);
        }
    }

    fn carry_off_the_fainted(&mut self, home: &Master, context: &mut StepContext) {
        for side in [Side::Away, Side::Home] {
            let Some(fallen) = self.fighter(side, home).filter(|fighter| !fighter.can_fight())
            else {
                continue;
            };
            context.show(StoryEvent::Faint, side, fallen, format!("{} faints.", fallen.name));
            if let (Side::Away, Some(victor)) = (side, self.fighter(Side::Home, home)) {
                self.victories.push((victor.id, fallen.level));
            }
            self.fighter_states[side as usize] = FighterState::default();
        }
    }
}
