//! What can stop the game to ask a player something.

use super::{DialogId, Game};

/// The arena's name wherever a dialog's id may stand, so no dialog of a game with one can have it.
pub const ARENA_NAME: &str = "arena";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum PromptId {
    Dialog(DialogId),
    /// A fight with a wild creature.
    Arena,
}

impl Game {
    /// What the printed state and errors call a prompt.
    pub fn prompt_name(&self, prompt: PromptId) -> &str {
        match prompt {
            PromptId::Dialog(dialog) => &self[dialog].id,
            PromptId::Arena => ARENA_NAME,
        }
    }

    /// What the inputs text calls each of a prompt's answers, in their order.
    pub fn answer_ids(&self, prompt: PromptId) -> Vec<&str> {
        match prompt {
            PromptId::Dialog(dialog) => self[dialog].responses.iter().map(|it| &*it.id).collect(),
            PromptId::Arena => {
                self.arena().iter().flat_map(|it| it.ids()).map(|id| &**id).collect()
            }
        }
    }
}
