//! The order in which the searches and the bound are tried, and what comes of them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use sim::game::LevelId;
use sim::{Command, Game, Inputs, Outcome, Snapshot, Start, World};

use crate::bound::{self, Bound};
use crate::exact::{Exhaustion, exhaust, uses_chance};
use crate::geometry::{Area, place_name};
use crate::proof::{Proof, commands_of};
use crate::runner::{Aim, Runner};
use crate::search::{Lens, Pass, Searcher};
use crate::tidy::tidy;

/// For each level, in steps of a world with few things in it.
pub const DEFAULT_BUDGET: u64 = 8_000_000;
/// The first pass gives way to wider ones after this much work without headway.
const GREEDY_STALL: u64 = 40_000;
/// The passes that follow it, and the percentage of the budget at which each ends.
const WIDER_PASSES: [(&[Lens], u64); 4] = [
    (&[Lens::Greedy, Lens::Broad, Lens::Errands], 8),
    (&[Lens::Greedy, Lens::Broad, Lens::Errands, Lens::Timing], 35),
    (&[Lens::Broad, Lens::Errands], 50),
    (&[Lens::Greedy, Lens::Broad, Lens::Errands, Lens::Timing, Lens::Fine], 88),
];
/// In a game of chance, a quick pass is made under this many seeds.
const LUCKY_SEEDS: u64 = 24;
/// Tidying may replay a proof about this many times.
const TIDYING_REPLAYS: u64 = 8;
/// A few milliseconds, which smooth a short route entirely.
const LEAST_TIDYING: u64 = 15_000;
/// How often a play through the whole game goes back a level and tries it another way.
const RETRIES: u64 = 3;

#[derive(Debug, Clone, PartialEq)]
pub enum Verdict {
    Beatable(Proof),
    Impossible(String),
    Unknown(String),
}

/// An item that no player can ever touch.
#[derive(Debug, Clone, PartialEq)]
pub struct Stranded {
    pub object: String,
    /// Its column and row, in words.
    pub place: String,
    pub area: Area,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Judgement {
    pub verdict: Verdict,
    /// How many states the searches looked at.
    pub states: u64,
    /// Without a win: all that the bound allows a character to cover, or else where the search has been.
    pub reached: Vec<Area>,
    /// Without a win: the place that the reason names.
    pub end: Option<[f64; 2]>,
}

pub struct Prover {
    game: Arc<Game>,
    budget: u64,
    spent: AtomicU64,
}

impl Prover {
    pub fn new(game: Arc<Game>, budget: u64) -> Self {
        Self { game, budget, spent: AtomicU64::new(0) }
    }

    /// Roughly how much of the budget has been used so far, by all threads together.
    pub fn spent(&self) -> u64 {
        self.spent.load(Ordering::Relaxed)
    }

    fn world(&self, level: Option<LevelId>, seed: u64) -> (Start, World) {
        let start = Start { level, seed, ..Start::default() };
        let world = World::new(Arc::clone(&self.game), &start);
        (start, world)
    }

    /// Judges a level as `run --level` starts it. `earlier` is an inputs text to try first.
    pub fn judge(&self, level: LevelId, earlier: Option<&str>) -> Judgement {
        let (_, world) = self.world(Some(level), 0);
        let mut attempt = Attempt::new(self, world, Aim::Complete(level));
        let prove = |seed: u64, commands: &[Command]| {
            let start = Start { level: Some(level), seed, ..Start::default() };
            Proof::new(&self.game, &start, commands, |end| end.completed().any(|it| it == level))
        };
        let replayed =
            earlier.and_then(|text| self.replay(text, Some(level), Aim::Complete(level)));
        if let Some(proof) = replayed.and_then(|(seed, commands)| prove(seed, &commands)) {
            return attempt.judgement(Verdict::Beatable(proof));
        }
        if let Some(proof) = attempt.search_greedily(0).and_then(|commands| prove(0, &commands)) {
            return attempt.judgement(Verdict::Beatable(proof));
        }
        attempt.runner.restore(&attempt.root);
        if let Some(Bound { obstacle: Some((reason, end)), reached, .. }) =
            bound::find(&attempt.runner.world)
        {
            return Judgement { reached, end, ..attempt.judgement(Verdict::Impossible(reason)) };
        }
        let found = self
            .search_with_luck(&mut attempt, level)
            .or_else(|| Some((0, attempt.search_widely(0)?)));
        let (seed, commands) = match found {
            Some(found) => found,
            None => match exhaust(&mut attempt.runner, &attempt.root, self.budget) {
                Exhaustion::Won(commands) => (0, attempt.tidy(commands)),
                Exhaustion::RanOut(states) => {
                    let lead = format!("none of the {states} states that it can be in wins");
                    return attempt.failure(Verdict::Impossible, &lead);
                }
                Exhaustion::GaveUp => {
                    return attempt.failure(Verdict::Unknown, "the budget ran out");
                }
            },
        };
        match prove(seed, &commands) {
            Some(proof) => attempt.judgement(Verdict::Beatable(proof)),
            None => {
                attempt.failure(Verdict::Unknown, "a win was found, but its inputs don't replay")
            }
        }
    }

    /// The level's coins and other items that provably can't be reached.
    pub fn stranded(&self, level: LevelId) -> Vec<Stranded> {
        bound::find(&self.world(Some(level), 0).1).map(|bound| bound.stranded).unwrap_or_default()
    }

    /// Inputs that win the game from its start, each level with what the last one left.
    pub fn play_through(&self, earlier: Option<&str>) -> Option<Proof> {
        let is_won = |end: &World| end.outcome() == Outcome::Won;
        let replayed =
            earlier.and_then(|text| self.replay(text, None, Aim::CompleteMoreThan(usize::MAX)));
        if let Some((seed, commands)) = replayed {
            return Proof::new(&self.game, &self.world(None, seed).0, &commands, is_won);
        }
        let (start, mut world) = self.world(None, 0);
        let mut legs: Vec<(Snapshot, Vec<Command>)> = Vec::new();
        let mut retries = 0;
        while !is_won(&world) {
            let aim = Aim::CompleteMoreThan(world.completed().count());
            let mut attempt = Attempt::new(self, world.clone(), aim);
            match attempt.search_greedily(retries).or_else(|| attempt.search_widely(retries)) {
                Some(commands) => {
                    commands.iter().for_each(|command| _ = world.step(*command));
                    legs.push((attempt.root, commands));
                }
                None if retries < RETRIES => {
                    world.restore(&legs.pop()?.0);
                    retries += 1;
                }
                None => return None,
            }
        }
        let commands: Vec<Command> = legs.into_iter().flat_map(|(_, commands)| commands).collect();
        Proof::new(&self.game, &start, &commands, is_won)
    }

    /// The seed and commands of an inputs text, if it reaches an aim.
    fn replay(&self, text: &str, level: Option<LevelId>, aim: Aim) -> Option<(u64, Vec<Command>)> {
        let mut inputs = Inputs::parse(text).ok()?;
        inputs.forget_level();
        let seed = inputs.start(&self.game).ok()?.seed;
        let mut runner = Runner::new(self.world(level, seed).1, aim, &self.spent);
        Some((seed, commands_of(&mut runner, inputs, self.budget.max(DEFAULT_BUDGET))?))
    }

    fn search_with_luck(
        &self,
        attempt: &mut Attempt<'_>,
        level: LevelId,
    ) -> Option<(u64, Vec<Command>)> {
        let seeds = if uses_chance(&self.game) { LUCKY_SEEDS } else { 0 };
        let usual_root = attempt.root.clone();
        for seed in 1..=seeds {
            attempt.root = self.world(Some(level), seed).1.snapshot().clone();
            let until = self.budget.min(attempt.runner.spent() + self.budget / 8 / LUCKY_SEEDS);
            if let Some(commands) =
                attempt.search(&Pass { lenses: &[Lens::Greedy], seed, until, stall: GREEDY_STALL })
            {
                return Some((seed, commands));
            }
        }
        attempt.root = usual_root;
        None
    }
}

/// The searches from one starting state.
struct Attempt<'a> {
    runner: Runner<'a>,
    searcher: Searcher,
    root: Snapshot,
    budget: u64,
}

impl<'a> Attempt<'a> {
    fn new(prover: &'a Prover, world: World, aim: Aim) -> Self {
        let (searcher, root) = (Searcher::new(&world), world.snapshot().clone());
        Self {
            runner: Runner::new(world, aim, &prover.spent),
            searcher,
            root,
            budget: prover.budget,
        }
    }

    fn search(&mut self, pass: &Pass) -> Option<Vec<Command>> {
        let commands = self.searcher.run(&mut self.runner, &self.root, pass)?;
        Some(self.tidy(commands))
    }

    fn tidy(&mut self, commands: Vec<Command>) -> Vec<Command> {
        let effort = TIDYING_REPLAYS * commands.len() as u64 + self.runner.spent() / 2;
        tidy(
            &mut self.runner,
            &self.root,
            commands,
            effort.clamp(LEAST_TIDYING, DEFAULT_BUDGET / 8),
        )
    }

    fn search_greedily(&mut self, seed: u64) -> Option<Vec<Command>> {
        let until = self.budget - self.budget / 4;
        self.search(&Pass { lenses: &[Lens::Greedy], seed, until, stall: GREEDY_STALL })
    }

    fn search_widely(&mut self, seed: u64) -> Option<Vec<Command>> {
        let before = self.runner.spent();
        let left = self.budget.saturating_sub(before);
        (1..).zip(WIDER_PASSES).find_map(|(number, (lenses, percent))| {
            let until = before + left / 100 * percent;
            // A pass that fills its memory is begun anew.
            let mut seed = seed << 32 | number << 24;
            while self.runner.spent() < until {
                seed += 1;
                if let Some(commands) = self.search(&Pass { lenses, seed, until, stall: u64::MAX })
                {
                    return Some(commands);
                }
            }
            None
        })
    }

    fn judgement(&self, verdict: Verdict) -> Judgement {
        Judgement { verdict, states: self.runner.states, reached: Vec::new(), end: None }
    }

    /// A verdict that tells how far the search got.
    fn failure(&mut self, verdict: fn(String) -> Verdict, lead: &str) -> Judgement {
        self.runner.restore(&self.root);
        let (game, level) = (self.runner.world.game(), self.runner.world.level());
        let (ground, tile) = (&game[level].ground, f64::from(game.tile_size));
        let end = self.searcher.nearest.map(|(_, place)| place.map(|at| at * tile));
        let reason = match end {
            Some(end) => {
                let across = 100.0 * end[0] / f64::from(ground.columns * ground.cell_size);
                format!(
                    "{lead}; the search got as far as {}, {across:.0}% of the way across",
                    place_name(ground, end)
                )
            }
            None => format!("{lead}; the search got no further than the start"),
        };
        Judgement {
            reached: self.searcher.visited_areas(tile),
            end,
            ..self.judgement(verdict(reason))
        }
    }
}
