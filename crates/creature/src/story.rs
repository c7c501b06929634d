//! What the rules tell a front end: a story, one line at a time.

use crate::rules::{DayEventType, Special};
use crate::{Creature, Dice, Rules};

/// The master's side of the scene, or whoever they meet.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Side {
    Home,
    Away,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Home, Self::Away];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// One line of the story, with what a screen needs to animate it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StoryLine {
    pub text: String,
    pub event: StoryEvent,
    /// The creature that it happens to, as it is afterwards.
    pub subject: Option<(Side, Creature)>,
}

/// What happens in a line, which decides its animation and its sound.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum StoryEvent {
    Plain,
    /// What was asked can't be done, and has cost nothing.
    Refusal,
    Dawn,
    Night,
    DayEvent(DayEventType),
    Enter,
    Speak,
    Leave,
    Join,
    /// A move has its element, and the plain attack has none.
    Hit {
        element: Option<String>,
        damage: i64,
    },
    Special(Special),
    Faint,
    Throw {
        is_caught: bool,
    },
    Mend,
    Gain,
    Evolve {
        from_level: i64,
    },
    Treasure,
    /// A fight begins, against a master or a wild creature.
    Fight {
        is_wild: bool,
    },
    Won,
    Lost,
    Fled,
    Badge,
    Champion,
}

/// One step of play: the rules and the dice that go in, and the story that comes out.
pub struct StepContext<'a> {
    pub rules: &'a Rules,
    dice: &'a mut dyn Dice,
    pub story: Vec<StoryLine>,
}

impl<'a> StepContext<'a> {
    pub fn new(rules: &'a Rules, dice: &'a mut dyn Dice) -> Self {
        Self { rules, dice, story: Vec::new() }
    }

    pub(crate) fn tell(&mut self, event: StoryEvent, line: impl Into<String>) {
        self.push(event, None, line.into());
    }

    pub(crate) fn show(&mut self, event: StoryEvent, side: Side, subject: &Creature, line: String) {
        self.push(event, Some((side, subject.clone())), line);
    }

    fn push(&mut self, event: StoryEvent, subject: Option<(Side, Creature)>, mut line: String) {
        // Names come from other people's files, and the line goes into the log.
        line.retain(|character| !character.is_control());
        self.story.push(StoryLine { text: line, event, subject });
    }
}

impl Dice for StepContext<'_> {
    fn roll(&mut self, low: i64, high: i64) -> i64 {
        self.dice.roll(low, high)
    }
}

/// "1 ball", "3 balls".
pub fn counted(count: i64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
