//! The recording of each try at a game, and how far that try got.

use sim::Outcome;

use super::Stage;

/// The recording of one try. A start, a retry and a reload each begin a new one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Take {
    /// The text of an inputs file.
    pub inputs: String,
    pub ending: Ending,
}

/// From the least worth keeping to the most. A take never replaces one that is worth more.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    /// Not a tick has passed.
    Unplayed,
    Unfinished,
    /// Or stopped by a fault, which the recording then shows.
    Lost,
    /// The play was opened at one level, and that has been completed.
    LevelWon,
    Won,
}

impl Stage {
    /// The try that is under way, or has just ended.
    pub fn current_take(&self) -> Take {
        Take { inputs: self.recording(), ending: self.ending() }
    }

    /// The best take to have ended since the last call, even if another has begun meanwhile.
    pub fn ended_take(&mut self) -> Option<Take> {
        self.ended_take.take()
    }

    /// Call this after each of the world's steps that leaves a level or ends the game.
    pub(super) fn keep_take_if_finished(&mut self) {
        if self.ending() > Ending::Unfinished {
            self.keep_take();
        }
    }

    pub(super) fn keep_take(&mut self) {
        if self.ended_take.as_ref().is_none_or(|kept| kept.ending <= self.ending()) {
            self.ended_take = Some(self.current_take());
        }
    }

    fn ending(&self) -> Ending {
        let world = self.world();
        let mut completed = world.completed().skip(self.run.completed_before);
        let has_won_level = completed.any(|level| Some(level) == self.options.start.level);
        match world.outcome() {
            Outcome::Won => Ending::Won,
            _ if has_won_level => Ending::LevelWon,
            Outcome::Lost => Ending::Lost,
            Outcome::Playing if self.fault.is_some() => Ending::Lost,
            Outcome::Playing if world.tick() == 0 => Ending::Unplayed,
            Outcome::Playing => Ending::Unfinished,
        }
    }
}
