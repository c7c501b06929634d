//! Two players at one keyboard, on copies of their masters.

use creature::{Arena, Beat, Chance, Master, Menu, Play, Rules, World};

use crate::{Game, Step};

pub struct Duel {
    rules: Rules,
    chance: Chance,
    home: Master,
    arena: Arena,
    opening: Vec<Beat>,
}

impl Duel {
    pub fn new([mut home, mut away]: [Master; 2], rules: Rules, seed: u64) -> Self {
        if home.name == away.name {
            home.name += " A";
            away.name += " B";
        }
        let mut chance = Chance::new(seed);
        let mut play = Play::new(&rules, &mut chance);
        let arena = Arena::duel(away, &mut home, &mut play);
        let opening = play.story;
        Self { rules, chance, home, arena, opening }
    }
}

impl Game for Duel {
    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn master(&self) -> &Master {
        &self.home
    }

    fn world(&self) -> Option<&World> {
        None
    }

    fn arena(&self) -> Option<&Arena> {
        Some(&self.arena)
    }

    fn opening(&mut self) -> Step {
        Step { story: std::mem::take(&mut self.opening), ..Step::default() }
    }

    fn menu(&self) -> Menu {
        self.arena.menu(&self.home, &self.rules)
    }

    fn answer(&mut self, answer: &str) -> Step {
        let mut play = Play::new(&self.rules, &mut self.chance);
        self.arena.answer(answer, &mut self.home, &mut play);
        let ending = if self.arena.outcome().is_some() { Step::quit() } else { Step::default() };
        Step { story: play.story, ..ending }
    }
}
