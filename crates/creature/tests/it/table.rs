//! Creatures with round figures, and dice that roll what they are told.

use std::collections::VecDeque;

use broodling_creature::{Arena, Creature, Dice, KnownMove, Master, Rules, StepContext};

/// The roll that the rules must ask for, as `low` and `high`, and what it gives.
pub(crate) type Roll = (i64, i64, i64);

/// Once the script has run out, every roll is its lowest.
pub(crate) struct Script(pub(crate) VecDeque<Roll>);

impl Dice for Script {
    fn roll(&mut self, low: i64, high: i64) -> i64 {
        let (wanted_low, wanted_high, value) = self.0.pop_front().unwrap_or((low, high, low));
        assert_eq!((low, high), (wanted_low, wanted_high));
        value
    }
}

/// Runs `step` on scripted rolls, all of which it must use, and gives the story.
pub(crate) fn told(rules: &Rules, rolls: &[Roll], step: impl FnOnce(&mut StepContext)) -> String {
    let mut script = Script(rolls.iter().copied().collect());
    let mut context = StepContext::new(rules, &mut script);
    step(&mut context);
    let story: Vec<_> = context.story.into_iter().map(|line| line.text).collect();
    assert!(script.0.is_empty(), "rolls left over in {story:?}");
    story.join("\n")
}

/// Level 1, attack 5, defense 2, health 20, fire, no moves.
pub(crate) fn plain(name: &str) -> Creature {
    Creature {
        name: name.into(),
        attack_range: 5,
        defense_range: 2,
        health_pool: 20,
        health: 20,
        element: "fire".into(),
        ..Creature::from_seed(name, &Rules::default())
    }
}

pub(crate) fn knowing(move_id: &str) -> Creature {
    Creature { moves: vec![KnownMove { id: move_id.into(), uses: 2 }], ..plain("Malix") }
}

pub(crate) fn master(team: impl IntoIterator<Item = Creature>) -> Master {
    let mut master = Master::new("Ada", &Rules::default());
    team.into_iter().for_each(|creature| master.adopt(creature));
    master
}

pub(crate) struct Fight {
    pub(crate) rules: Rules,
    pub(crate) home: Master,
    pub(crate) arena: Arena,
}

impl Fight {
    /// A wild fight, with the first of `team` sent out.
    pub(crate) fn wild(team: impl IntoIterator<Item = Creature>, wild: Creature) -> Self {
        Self::open(team, |home, context| Arena::wild(wild, home, context))
    }

    pub(crate) fn open(
        team: impl IntoIterator<Item = Creature>,
        start: impl FnOnce(&mut Master, &mut StepContext) -> Arena,
    ) -> Self {
        let (rules, mut home) = (Rules::default(), master(team));
        let arena = start(&mut home, &mut StepContext::new(&rules, &mut Script(VecDeque::new())));
        let mut fight = Self { rules, home, arena };
        fight.answer("creature:1", &[]);
        fight
    }

    pub(crate) fn answer(&mut self, id: &str, rolls: &[Roll]) -> String {
        told(&self.rules, rolls, |context| {
            assert!(self.arena.answer(id, &mut self.home, context), "{id}")
        })
    }

    pub(crate) fn ids(&self) -> Vec<String> {
        self.arena
            .menu(&self.home, &self.rules)
            .choices
            .into_iter()
            .map(|choice| choice.id)
            .collect()
    }

    /// Of the home fighter, and then the other.
    pub(crate) fn health(&self) -> [i64; 2] {
        let fighter = |side| self.arena.fighter(side, &self.home);
        broodling_creature::Side::BOTH.map(|side| fighter(side).map_or(0, |one| one.health))
    }
}
