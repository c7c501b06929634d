//! The inputs text: what a recording holds and a replay reads.

mod parse;
mod playback;
mod recorder;

pub use playback::{Playback, RunError};
pub use recorder::Recorder;

use std::sync::Arc;

use creature::Master;

use crate::game::{Game, MAX_PLAYERS, VariableId};
use crate::{Button, Buttons, Num, Saved, Start};

/// Format 2 added the lines `with`, `resume` and `collection`.
const FORMAT: u64 = 2;
/// About 46 hours of play. It keeps a slip of the keyboard from running without end.
pub const MAX_TICKS: u64 = 10_000_000;

/// How many names an error offers, which is enough for every button.
const MOST_LISTED: usize = Button::ALL.len();

/// An inputs file, read but not yet held against a game.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Inputs {
    seed: u64,
    level: Option<Word>,
    at: Option<Word>,
    players: Option<u8>,
    /// The names and values of the variables that don't begin as the game says.
    with: Vec<(Word, Word)>,
    resume: Option<Arc<Saved>>,
    collection: Option<Master>,
    lines: Vec<Line>,
}

/// A piece of a line, and where it stands.
#[derive(Debug, Clone, Default, PartialEq)]
struct Word {
    text: String,
    line: usize,
    column: usize,
}

#[derive(Debug, Clone, PartialEq)]
enum Line {
    Hold {
        ticks: u64,
        held: Held,
    },
    /// Empty text closes the dialog.
    Answer(Word),
    Set {
        name: Word,
        value: Word,
    },
}

/// The buttons of one line.
#[derive(Debug, Clone, Default, PartialEq)]
struct Held {
    built_in: [Buttons; MAX_PLAYERS],
    /// The names that only a game can know, each with its player.
    others: Vec<(usize, Word)>,
}

impl Held {
    fn in_game(&self, game: &Game) -> Result<[Buttons; MAX_PLAYERS], InputsError> {
        let mut held = self.built_in;
        for (player, word) in &self.others {
            let names = game.all_buttons().map(|button| game.button_name(button));
            held[*player] = held[*player].with(Button::ALL[word.find_among(names, "button")?]);
        }
        Ok(held)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct InputsError {
    /// From 1, as is the column, which counts characters. Line 0 is past the end of the inputs.
    pub line: usize,
    pub column: usize,
    pub message: String,
}

impl Word {
    fn error(&self, message: String) -> InputsError {
        InputsError { line: self.line, column: self.column, message }
    }

    /// Finds a name exactly, or else in another letter case, or lists what there is.
    fn find_among<'a>(
        &self,
        names: impl Iterator<Item = &'a str> + Clone,
        what: &str,
    ) -> Result<usize, InputsError> {
        let lower = self.text.to_lowercase();
        let mut alike = names.clone().enumerate().filter(|(_, name)| name.to_lowercase() == lower);
        let only_alike = || alike.next().filter(|_| alike.next().is_none()).map(|(place, _)| place);
        names.clone().position(|name| name == self.text).or_else(only_alike).ok_or_else(|| {
            let known = names
                .filter(|name| !name.is_empty())
                .take(MOST_LISTED)
                .collect::<Vec<_>>()
                .join(", ");
            let known = if known.is_empty() {
                "there are none".into()
            } else {
                format!("choose from: {known}")
            };
            self.error(format!("no {what} is called \"{}\"; {known}", self.text))
        })
    }
}

impl Inputs {
    /// The words that can begin a line of format 1, which no button may be called.
    pub const KEYWORDS: [&str; 7] = ["answer", "set", "format", "seed", "level", "at", "players"];

    /// For when a flag names the level instead.
    pub fn forget_level(&mut self) {
        (self.level, self.resume) = (None, None);
    }

    /// Refuses the first button that the game doesn't have.
    pub fn check_buttons(&self, game: &Game) -> Result<(), InputsError> {
        self.lines.iter().try_for_each(|line| match line {
            Line::Hold { held, .. } => held.in_game(game).map(drop),
            Line::Answer(_) | Line::Set { .. } => Ok(()),
        })
    }

    /// The start that the file's first lines ask for, if the game has every button in it.
    pub fn start(&self, game: &Game) -> Result<Start, InputsError> {
        self.check_buttons(game)?;
        let find = |word: &Word| {
            word.find_among(game.levels.iter().map(|level| level.id.as_str()), "level")
        };
        let level = self.level.as_ref().map(find).transpose()?.map(crate::game::LevelId::new);
        let find = |word: &Word| {
            word.find_among(game.groups.iter().map(|group| group.name.as_str()), "entrance")
        };
        let at = self.at.as_ref().map(find).transpose()?.map(crate::game::GroupId::new);
        let settings = self.with.iter().map(|(name, value)| assignment(name, value, game));
        Ok(Start {
            seed: self.seed,
            level,
            at,
            players: self.players,
            settings: settings.collect::<Result<_, _>>()?,
            collection: self.collection.clone(),
            resume: self.resume.clone(),
        })
    }
}

/// Of any variable, by the name that the game's rules use.
fn assignment(name: &Word, value: &Word, game: &Game) -> Result<(VariableId, Num), InputsError> {
    let names: Vec<String> = game.variables.iter().map(|variable| variable.full_name()).collect();
    let id = VariableId::new(name.find_among(names.iter().map(String::as_str), "variable")?);
    Ok((id, game[id].parse(&value.text).map_err(|message| value.error(message))?))
}
