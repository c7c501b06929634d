//! Opening dialogs in turn, and answering them.

use super::{Sight, Tick};
use crate::game::{DialogId, LevelId, Response};
use crate::tables::{Cast, NONE, Question};
use crate::{Happening, StepError};

impl Sight<'_> {
    /// In a trigger or a response, `self` and `other` are both the player's character.
    pub(super) fn players_own_cast(self, player: u32) -> Cast {
        let thing = self.players[player as usize].thing;
        Cast { player, ..Cast::between(thing, thing) }
    }

    /// A `chance` is rolled on a copy of the generator, so what is shown is what the answer gets.
    pub(crate) fn can_choose(self, response: &Response, player: u32) -> bool {
        let Some(rule) = response.rule else { return true };
        let holds = |condition| {
            self.holds(condition, self.players_own_cast(player), &mut self.chance.clone())
        };
        !self.is_spent(rule, NONE) && self.engine.game[rule].condition.as_ref().is_none_or(holds)
    }
}

impl Tick<'_> {
    pub(super) fn ask(&mut self, dialogs: &[DialogId], cast: Cast) {
        let player = self.player_for(cast).unwrap_or(0);
        for dialog in dialogs {
            let mut pending = self.state.questions.iter().chain(&self.work.put_off);
            if !pending.any(|question| question.dialog == dialog.0) {
                self.state.questions.push(Question { dialog: dialog.0, player });
                if self.state.questions.len() == 1 {
                    self.open_next();
                }
            }
        }
    }

    /// Passes over the dialogs at the front of the queue that don't apply.
    pub(super) fn open_next(&mut self) {
        while let Some(&Question { dialog, player }) = self.state.questions.first() {
            let (dialog, cast) =
                (&self.game[DialogId(dialog)], self.sight().players_own_cast(player));
            let is_here = dialog.levels.is_empty()
                || dialog.levels.contains(&LevelId(self.state.header.level));
            if is_here
                && dialog.depends_on.as_ref().is_none_or(|condition| self.test(condition, cast))
            {
                return self.emit(Happening::DialogOpened, cast.own);
            }
            self.state.questions.remove(0);
        }
    }

    pub(crate) fn answer(&mut self, choice: Option<u32>) -> Result<(), StepError> {
        if self.state.fight().is_some() {
            return self.answer_arena(choice);
        }
        let Question { dialog, player } =
            self.check_answer(choice).map_err(StepError::BadAnswer)?;
        // A dialog that the response opens follows on from it, before those that were waiting.
        self.work.put_off.extend(self.state.questions.drain(..).skip(1));
        if let Some(place) = choice {
            self.state.answers[dialog as usize] = place;
            if let Some(rule) = self.game[DialogId(dialog)].responses[place as usize].rule {
                self.fire(rule, self.sight().players_own_cast(player), NONE);
                self.run_hurt_rules();
            }
        }
        let has_follow_up = !self.state.questions.is_empty();
        self.state.questions.append(&mut self.work.put_off);
        self.finish();
        if !has_follow_up {
            self.open_next();
        }
        Ok(())
    }

    fn check_answer(&self, choice: Option<u32>) -> Result<Question, String> {
        let question = *self.state.questions.first().ok_or("no dialog is open")?;
        let dialog = &self.game[DialogId(question.dialog)];
        let is_open = |response: &&Response| self.sight().can_choose(response, question.player);
        let offered = || {
            dialog
                .responses
                .iter()
                .filter(is_open)
                .map(|response| response.id.as_str())
                .collect::<Vec<_>>()
        };
        let cause = match choice.map(|place| dialog.responses.get(place as usize)) {
            None if offered().is_empty() => return Ok(question),
            Some(Some(response)) if is_open(&response) => return Ok(question),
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
