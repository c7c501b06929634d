//! What a play leaves to be stored.

use creature::Master;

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
    /// Whether [`Stage::progress`](crate::Stage::progress) has changed.
    pub has_new_progress: bool,
    /// The player has been shown that the game is saved, so they must hear if it isn't.
    pub is_promised: bool,
    /// Always `None` without a save, and in a replay.
    pub save: Option<SaveUpdate>,
}

impl SaveUpdate {
    /// Both as one.
    pub fn joined(earlier: Option<Self>, later: Option<Self>) -> Option<Self> {
        match (earlier, later) {
            (Some(earlier), Some(later)) => Some(Self {
                master: later.master,
                eggs: earlier.eggs + later.eggs,
                story: [earlier.story, later.story].concat(),
            }),
            (earlier, later) => later.or(earlier),
        }
    }
}
