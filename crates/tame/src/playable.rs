//! What a front end needs from whatever it shows.

use creature::{Arena, Campaign, FrontEndAction, Master, Menu, Rules, StoryLine};

pub trait Playable {
    fn rules(&self) -> &Rules;

    /// The player's master, or the first player's.
    fn master(&self) -> &Master;

    /// The campaign, while the open question is the campaign's own.
    fn campaign(&self) -> Option<&Campaign>;

    fn arena(&self) -> Option<&Arena>;

    /// What there is to tell before the first question.
    fn opening(&mut self) -> StepReport;

    fn menu(&self) -> Menu;

    /// Takes the id of one of the menu's choices, or typed text if it has none.
    fn answer(&mut self, answer: &str) -> StepReport;
}

/// What came of an answer.
#[derive(Debug, Default)]
pub struct StepReport {
    pub story: Vec<StoryLine>,
    /// News about files and the pound, which is no part of the story.
    pub notices: Vec<String>,
    pub request: Option<FrontEndAction>,
}

impl StepReport {
    /// All that there is to read, in order.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.story.iter().map(|line| &line.text).chain(&self.notices).map(String::as_str)
    }

    /// This step and then the next.
    pub(crate) fn then(mut self, next: Self) -> Self {
        self.story.extend(next.story);
        self.notices.extend(next.notices);
        Self { request: next.request.or(self.request), ..self }
    }

    pub(crate) fn notice(notice: String) -> Self {
        Self { notices: vec![notice], ..Self::default() }
    }

    pub(crate) fn quit() -> Self {
        Self { request: Some(FrontEndAction::Quit), ..Self::default() }
    }
}
