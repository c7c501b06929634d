//! What a play leaves to be stored.

use creature::Master;
use serde::{Deserialize, Serialize};

use crate::ChosenKey;

/// What is remembered of one game between plays. Its keys are a stored format: only add to them.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The id of the last level reached.
    pub level: Option<String>,
    pub keys: Vec<ChosenKey>,
}

/// What a play has changed in a save.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SaveUpdate {
    /// As it is now.
    pub master: Master,
    /// This and the story are what is new since the last update.
    pub eggs: u32,
    pub story: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Changes {
    pub progress: Option<Progress>,
    /// Always `None` without a save, and in a replay.
    pub save: Option<SaveUpdate>,
}

impl Changes {
    /// Both as one.
    pub fn then(self, later: Self) -> Self {
        let save = match (self.save, later.save) {
            (Some(earlier), Some(later)) => Some(SaveUpdate {
                master: later.master,
                eggs: earlier.eggs + later.eggs,
                story: [earlier.story, later.story].concat(),
            }),
            (earlier, later) => later.or(earlier),
        };
        Self { progress: later.progress.or(self.progress), save }
    }
}
