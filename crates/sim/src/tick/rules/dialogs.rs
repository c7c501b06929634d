//! Opening prompts in turn, and answering them.

use super::expressions::Evaluator;
use super::nearest::NearestIndex;
use crate::game::{Dialog, DialogId, LevelId, PromptId, Response};
use crate::tables::{NONE, QueuedPrompt, RuleContext};
use crate::tick::{Tick, WorldRef};
use crate::{Happening, StepError};

impl WorldRef<'_> {
    /// In a trigger or a response, `self` and `other` are both the player's character.
    pub(crate) fn players_own_context(self, player: u32) -> RuleContext {
        let thing = self.players[player as usize].thing;
        RuleContext { player, ..RuleContext::between(thing, thing) }
    }

    /// A `chance` is rolled on a copy of the generator, so what is shown is what the answer gets.
    pub(crate) fn can_choose(self, response: &Response, player: u32) -> bool {
        let Some(rule) = response.rule else { return true };
        let holds = |condition| {
            let mut nearest = NearestIndex::default();
            Evaluator::new(self, self.players_own_context(player), &mut nearest).holds(condition)
        };
        !self.is_spent(rule, NONE)
            && self.live_wait(NONE, rule.0).is_none()
            && self.engine.game[rule].condition.as_ref().is_none_or(holds)
    }
}

impl Tick<'_> {
    /// How many times over a prompt is open or waits.
    pub(crate) fn count_pending(&self, prompt: PromptId) -> usize {
        let pending = self.state.prompts.iter().chain(&self.scratch.rules.put_off);
        pending.filter(|it| it.id() == prompt).count()
    }

    pub(super) fn ask(&mut self, dialog: DialogId, context: RuleContext) {
        if self.count_pending(PromptId::Dialog(dialog)) == 0 {
            let player = self.player_for(context).unwrap_or(0);
            self.queue_prompt(QueuedPrompt::new(PromptId::Dialog(dialog), player));
        }
    }

    pub(crate) fn queue_prompt(&mut self, prompt: QueuedPrompt) {
        self.state.prompts.push(prompt);
        if self.state.prompts.len() == 1 {
            self.open_next();
        }
    }

    /// Passes over the dialogs at the front of the queue that don't apply.
    pub(crate) fn open_next(&mut self) {
        while let Some(&prompt) = self.state.prompts.first() {
            let context = self.read().players_own_context(prompt.player);
            let applies = match prompt.id() {
                PromptId::Dialog(dialog) => self.dialog_applies(dialog, context),
                PromptId::Arena => true,
            };
            if applies {
                return self.emit(Happening::DialogOpened, context.own);
            }
            self.state.prompts.remove(0);
        }
    }

    fn dialog_applies(&mut self, dialog: DialogId, context: RuleContext) -> bool {
        let Dialog { levels, depends_on, .. } = &self.game[dialog];
        (levels.is_empty() || levels.contains(&LevelId(self.state.header.level)))
            && depends_on.as_ref().is_none_or(|condition| self.test(condition, context))
    }

    pub(crate) fn answer(&mut self, choice: Option<u32>) -> Result<(), StepError> {
        let Some(&prompt) = self.state.prompts.first() else {
            return Err(StepError::BadAnswer("no dialog is open".into()));
        };
        match prompt.id() {
            PromptId::Dialog(dialog) => self.answer_dialog(dialog, prompt.player, choice),
            PromptId::Arena => self.answer_arena(choice),
        }
    }

    fn answer_dialog(
        &mut self,
        dialog: DialogId,
        player: u32,
        choice: Option<u32>,
    ) -> Result<(), StepError> {
        self.check_answer(&self.game[dialog], player, choice).map_err(StepError::BadAnswer)?;
        // A dialog that the response opens follows on from it, before those that were waiting.
        self.scratch.rules.put_off.extend(self.state.prompts.drain(..).skip(1));
        if let Some(place) = choice {
            self.state.answers[dialog.index()] = place;
            if let Some(rule) = self.game[dialog].responses[place as usize].rule {
                self.fire(rule, self.read().players_own_context(player), NONE);
                self.run_hurt_rules();
            }
        }
        let has_follow_up = !self.state.prompts.is_empty();
        self.state.prompts.append(&mut self.scratch.rules.put_off);
        self.finish();
        if !has_follow_up {
            self.open_next();
        }
        Ok(())
    }

    fn check_answer(
        &self,
        dialog: &Dialog,
        player: u32,
        choice: Option<u32>,
    ) -> Result<(), String> {
        let is_open = |response: &&Response| self.read().can_choose(response, player);
        let offered = || {
            dialog
                .responses
                .iter()
                .filter(is_open)
                .map(|response| response.id.as_str())
                .collect::<Vec<_>>()
        };
        let cause = match choice.map(|place| dialog.responses.get(place as usize)) {
            None if offered().is_empty() => return Ok(()),
            Some(Some(response)) if is_open(&response) => return Ok(()),
            None => format!("dialog \"{}\" needs an answer", dialog.id),
            Some(Some(response)) => {
                format!("\"{}\" can't be chosen now in dialog \"{}\"", response.id, dialog.id)
            }
            Some(None) => format!("dialog \"{}\" has no such response", dialog.id),
        };
        Err(match offered().join(", ") {
            none if none.is_empty() => format!("{cause}; a bare `answer` closes it"),
            some => format!("{cause}; choose from: {some}"),
        })
    }
}
