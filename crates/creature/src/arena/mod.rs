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
use crate::{Creature, CreatureId, Cue, Master, Play, Side};
pub use auto::{Endless, Tally, auto_duels};

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Arena {
    kind: Kind,
    opponent: Master,
    corners: [Corner; 2],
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
enum Kind {
    Wild,
    Rival,
    /// Two players.
    Duel,
}

/// One side's creature in the fight, and what lasts only while it stays there.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Corner {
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
    Over(Outcome),
}

/// How a fight ended, for the home side.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Outcome {
    Won,
    Caught,
    Lost,
    Fled,
}

impl Arena {
    /// A fight with a wild creature, which the caller has announced with [`Self::announce`].
    pub fn wild(wild: Creature, home: &mut Master, play: &mut Play) -> Self {
        play.tell(Cue::Fight { is_wild: true }, format!("{} squares up to you.", wild.name));
        let opponent = Master { collection: vec![wild], ..Master::default() };
        Self::open(Kind::Wild, opponent, home, play)
    }

    pub fn announce(wild: &Creature, play: &mut Play) {
        let Creature { name, level, health, .. } = wild;
        let kind = wild.kind(play.rules);
        let line = format!("A wild level {level} {name} appears! It has {health} health ({kind}).");
        play.show(Cue::Enter, Side::Away, wild, line);
    }

    /// A fight with a master whom the rules play.
    pub fn rival(opponent: Master, home: &mut Master, play: &mut Play) -> Self {
        Self::match_up(Kind::Rival, opponent, home, play)
    }

    /// A fight between two players. Both teams start fresh, and no items are used.
    pub fn duel(mut opponent: Master, home: &mut Master, play: &mut Play) -> Self {
        for creature in home.collection.iter_mut().chain(&mut opponent.collection) {
            creature.mend(100, play.rules);
            creature.refresh_moves(play.rules);
        }
        Self::match_up(Kind::Duel, opponent, home, play)
    }

    fn match_up(kind: Kind, opponent: Master, home: &mut Master, play: &mut Play) -> Self {
        play.tell(Cue::Fight { is_wild: false }, format!("{} faces {}!", home.name, opponent.name));
        Self::open(kind, opponent, home, play)
    }

    fn open(kind: Kind, opponent: Master, home: &mut Master, play: &mut Play) -> Self {
        let mut arena = Self {
            kind,
            opponent,
            corners: Default::default(),
            turn: Side::Home,
            phase: Phase::Round,
            favoured: None,
            fighters: Vec::new(),
            victories: Vec::new(),
        };
        arena.play_on(home, play);
        arena
    }

    pub(crate) fn favouring(self, element: Option<&str>) -> Self {
        Self { favoured: element.map(String::from), ..self }
    }

    /// None while the fight goes on.
    pub fn outcome(&self) -> Option<Outcome> {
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
        self.kind == Kind::Wild
    }

    pub fn master<'a>(&'a self, side: Side, home: &'a Master) -> &'a Master {
        if side == Side::Home { home } else { &self.opponent }
    }

    /// The creature that a side has in the fight.
    pub fn fighter<'a>(&'a self, side: Side, home: &'a Master) -> Option<&'a Creature> {
        self.master(side, home).collection.get(self.corners[side as usize].place? as usize)
    }

    /// The specials now working on a side's creature.
    pub fn conditions(&self, side: Side) -> impl Iterator<Item = Special> + use<> {
        let corner = self.corners[side as usize];
        let all = [
            (Special::Poison, corner.poison_rounds > 0),
            (Special::Stun, corner.is_stunned),
            (Special::Shield, corner.shield_hits > 0),
        ];
        all.into_iter().filter_map(|(special, holds)| holds.then_some(special))
    }

    pub(crate) fn fighters(&self) -> &[CreatureId] {
        &self.fighters
    }

    /// False if a saved fight no longer fits its master, whose file someone has edited.
    pub(crate) fn fits(&self, home: &Master) -> bool {
        let is_ready = |side| match self.fighter(side, home) {
            Some(fighter) => fighter.can_fight(),
            None => self.phase == Phase::Pick(side) && self.master(side, home).can_fight(),
        };
        self.outcome().is_none() && self.kind != Kind::Duel && Side::BOTH.into_iter().all(is_ready)
    }

    fn is_played(&self, side: Side) -> bool {
        side == Side::Home || self.kind == Kind::Duel
    }

    /// The two creatures in the fight, `side`'s first.
    fn pair<'a>(
        &'a mut self,
        side: Side,
        home: &'a mut Master,
    ) -> Option<(&'a mut Creature, &'a mut Creature)> {
        let ours = home.collection.get_mut(self.corners[0].place? as usize)?;
        let theirs = self.opponent.collection.get_mut(self.corners[1].place? as usize)?;
        Some(if side == Side::Home { (ours, theirs) } else { (theirs, ours) })
    }

    fn send_in(&mut self, side: Side, place: usize, home: &Master, play: &mut Play) {
        self.corners[side as usize] = Corner { place: Some(place as u32), ..Corner::default() };
        let master = self.master(side, home);
        let creature = &master.collection[place];
        if side == Side::Home || self.kind != Kind::Wild {
            let Creature { name, level, health, .. } = creature;
            let line =
                format!("{} sends out {name} (level {level}, {health} health).", master.name);
            play.show(Cue::Enter, side, creature, line);
        }
        creature.speak(side, play);
        let id = creature.id;
        if side == Side::Home && !self.fighters.contains(&id) {
            self.fighters.push(id);
        }
    }

    fn end_turn(&mut self, home: &mut Master, play: &mut Play) {
        self.suffer_poison(home, play);
        self.turn = self.turn.other();
    }

    /// Plays until a player must choose, or the fight is over.
    fn play_on(&mut self, home: &mut Master, play: &mut Play) {
        loop {
            self.carry_off_the_fainted(home, play);
            if let Some(loser) =
                Side::BOTH.into_iter().find(|side| !self.master(*side, home).can_fight())
            {
                return self.finish_with_loser(loser, home, play);
            }
            let order = if self.kind == Kind::Duel { Side::BOTH } else { [Side::Away, Side::Home] };
            for side in order {
                if self.fighter(side, home).is_some() {
                    continue;
                }
                if self.is_played(side) {
                    self.phase = Phase::Pick(side);
                    return;
                }
                let next = self.opponent.collection.iter().position(Creature::can_fight);
                self.send_in(side, next.unwrap_or(0), home, play);
            }
            if !self.loses_turn(home, play) {
                if self.is_played(self.turn) {
                    self.phase = Phase::Round;
                    return;
                }
                let chosen = self.opponents_move(home, play);
                self.strike(chosen.as_deref(), home, play);
            }
            self.end_turn(home, play);
        }
    }

    fn carry_off_the_fainted(&mut self, home: &Master, play: &mut Play) {
        for side in [Side::Away, Side::Home] {
            let Some(fallen) = self.fighter(side, home).filter(|fighter| !fighter.can_fight())
            else {
                continue;
            };
            play.show(Cue::Faint, side, fallen, format!("{} faints.", fallen.name));
            if let (Side::Away, Some(victor)) = (side, self.fighter(Side::Home, home)) {
                self.victories.push((victor.id, fallen.level));
            }
            self.corners[side as usize] = Corner::default();
        }
    }
}
