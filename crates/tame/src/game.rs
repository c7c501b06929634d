//! What a face needs from whatever it shows.

use creature::{Arena, Beat, Master, Menu, Request, Rules, World};

pub trait Game {
    fn rules(&self) -> &Rules;

    /// The player's master, or the first player's.
    fn master(&self) -> &Master;

    /// The world, while the open question is the world's own.
    fn world(&self) -> Option<&World>;

    fn arena(&self) -> Option<&Arena>;

    /// What there is to tell before the first question.
    fn opening(&mut self) -> Step;

    fn menu(&self) -> Menu;

    /// Takes the id of one of the menu's choices, or typed text if it has none.
    fn answer(&mut self, answer: &str) -> Step;
}

/// What came of an answer.
#[derive(Debug, Default)]
pub struct Step {
    pub story: Vec<Beat>,
    /// News about files, which is no part of the story and is not logged.
    pub notices: Vec<String>,
    pub request: Option<Request>,
}

impl Step {
    /// All that there is to read, in order.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.story.iter().map(|beat| &beat.line).chain(&self.notices).map(String::as_str)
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
        Self { request: Some(Request::Quit), ..Self::default() }
    }
}
