//! Game files, read into every problem at once or one checked [`Game`].

mod art;
mod creature_rules;
mod folder;
mod json;
mod keys;
mod limits;
mod map;
mod problem;
mod read;
#[cfg(test)]
mod reference;
mod report;
mod schema;
mod source;
mod starter;
mod suggest;

use std::path::PathBuf;

use sim::Game;

pub use creature_rules::load_creature_rules;
pub use folder::{EmbeddedFiles, read_limited, read_stream};
pub use problem::{Problem, Problems, Severity};
pub use schema::schema;
pub use source::Source;
pub use starter::starter_files;
pub use suggest::spelling_hint;

/// What reading a game found.
#[derive(Debug)]
pub struct Loaded {
    /// `None` if any problem is an error.
    pub game: Option<Game>,
    /// Errors and then warnings, each in reading order.
    pub problems: Vec<Problem>,
    /// The files on disk that the game is made of, its main file first, and those that it names
    /// but that aren't there. A change to any of them is a change to the game.
    pub files: Vec<PathBuf>,
}

impl Loaded {
    /// The game without its warnings, or else all of its problems.
    pub fn into_game(self) -> Result<Game, Problems> {
        self.game.ok_or(Problems(self.problems))
    }
}

/// Reads a game and all that it names.
pub fn load(source: &Source) -> Loaded {
    let mut report = report::Report::default();
    let Some(mut opened) = source.open(&mut report) else {
        return Loaded {
            game: None,
            problems: report.finish(),
            files: source.main_path().into_iter().collect(),
        };
    };
    let game = read::game(&mut opened, &mut report).filter(|_| report.error_count() == 0);
    Loaded { game, problems: report.finish(), files: opened.files() }
}

/// Reads a game that is one text and names no file.
pub fn from_json(text: &str) -> Result<Game, Problems> {
    load(&Source::Text(text.to_owned())).into_game()
}
