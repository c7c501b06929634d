//! Two players at one keyboard, on copies of their masters.

use creature::{Arena, Campaign, Chance, Master, Menu, Rules, StepContext, StoryLine};

use crate::{Playable, StepReport};

pub struct Duel {
    rules: Rules,
    chance: Chance,
    home: Master,
    arena: Arena,
    opening: Vec<StoryLine>,
}

impl Duel {
    pub fn new([mut home, mut away]: [Master; 2], rules: Rules, seed: u64) -> Self {
        if home.name == away.name {
            home.name += " A";
            away.name += " B";
        }
        let mut chance = Chance::new(seed);
        let mut context = StepContext::new(&rules, &mut chance);
        let arena = Arena::duel(away, &mut home, &mut context);
        let opening = context.story;
        Self { rules, chance, home, arena, opening }
    }
}

impl Playable for Duel {
    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn master(&self) -> &Master {
        &self.home
    }

    fn campaign(&self) -> Option<&Campaign> {
        None
    }

    fn arena(&self) -> Option<&Arena> {
        Some(&self.arena)
    }

    fn opening(&mut self) -> StepReport {
        StepReport { story: std::mem::take(&mut self.opening), ..StepReport::default() }
    }

    fn menu(&self) -> Menu {
        self.arena.menu(&self.home, &self.rules)
    }

    fn answer(&mut self, answer: &str) -> StepReport {
        let mut context = StepContext::new(&self.rules, &mut self.chance);
        self.arena.answer(answer, &mut self.home, &mut context);
        let ending =
            if self.arena.outcome().is_some() { StepReport::quit() } else { StepReport::default() };
        StepReport { story: context.story, ..ending }
    }
}
