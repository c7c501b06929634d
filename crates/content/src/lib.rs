//! Game files, read into every problem at once or one checked [`Game`].

mod art;
mod creature_rules;
mod files;
mod font;
mod json;
pub mod keys;
mod limits;
mod map;
mod mentions;
mod outline;
mod plain_json;
mod problem;
mod read;
#[cfg(test)]
mod reference;
mod report;
mod row_text;
mod schema;
mod source_map;
mod starter;
mod suggest;
pub mod syntax;
mod words;

use std::path::PathBuf;

use project::{OpenedGame, Project};
use sim::Game;

use self::art::files::Decoding;
use self::report::Report;

pub use creature_rules::load_creature_rules;
pub use map::MAP_PROPERTY;
pub use mentions::{Mention, MentionedIn};
pub use outline::{Meaning, ObjectOutline, Outline, PlacedBy, Symbol};
pub use plain_json::plain_json;
pub use problem::{Problem, Problems, Severity};
pub use project::Origin;
pub use schema::schema;
pub use source_map::{Part, SourceMap, SourceRange};
pub use starter::{STARTERS, Starter, starter_files};
pub use suggest::spelling_hint;
pub use words::engine_texts;

/// What reading a game found.
#[derive(Debug, Default)]
pub struct Loaded {
    /// `None` if any problem is an error.
    pub game: Option<Game>,
    /// Errors and then warnings, each in reading order.
    pub problems: Vec<Problem>,
    /// The files on disk that the game is made of, its main file first, and those that it names
    /// but that aren't there. A change to any of them is a change to the game.
    pub files: Vec<PathBuf>,
    pub source_map: SourceMap,
}

impl Loaded {
    /// The game without its warnings, or else all of its problems.
    pub fn into_game(self) -> Result<Game, Problems> {
        self.game.ok_or(Problems(self.problems))
    }
}

/// Reads a game and all that it names.
pub fn load(origin: &Origin) -> Loaded {
    load_with_project(origin, false).0
}

/// Also gives the game's outline, and every path that it asked for, whether or not it was there.
pub fn load_for_editing(origin: &Origin) -> (Loaded, Outline, Vec<String>) {
    let (mut loaded, opened) = load_with_project(origin, true);
    let asked = opened.iter().flat_map(|(project, _)| project.asked()).map(Into::into).collect();
    let outline = std::mem::take(&mut loaded.source_map.outline);
    (loaded, outline, asked)
}

/// Also gives the project, which knows the files that the game asked for, if it could be opened.
fn load_with_project(origin: &Origin, wants_outline: bool) -> (Loaded, Option<(Project, String)>) {
    let mut decoding = Decoding::WhileSmall;
    let read = read_once(origin, wants_outline, &mut decoding);
    if decoding != Decoding::PutOff {
        return read;
    }
    drop(read);
    read_once(origin, wants_outline, &mut Decoding::All)
}

fn read_once(
    origin: &Origin,
    wants_outline: bool,
    decoding: &mut Decoding,
) -> (Loaded, Option<(Project, String)>) {
    let mut report = Report::default();
    let mut source_map = SourceMap::default();
    source_map.wants_outline = wants_outline;
    let (game, opened) = match origin.open() {
        Ok(OpenedGame { mut project, main, name }) => {
            let main_path = main.path.clone();
            let game =
                read::game(&mut project, main, &name, &mut report, &mut source_map, decoding);
            (game.filter(|_| report.error_count() == 0), Some((project, main_path)))
        }
        Err(error) => {
            let message = files::explain_opening(&error, &mut report);
            report.file_error(&origin.shown(), message);
            (None, None)
        }
    };
    let files = origin.disk_files(opened.as_ref().map(|(project, main)| (project, main.as_str())));
    (Loaded { game, problems: report.finish(), files, source_map }, opened)
}

/// Reads a game that is one text and names no file.
pub fn from_json(text: &str) -> Result<Game, Problems> {
    load(&Origin::Text(text.to_owned())).into_game()
}
