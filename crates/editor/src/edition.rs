//! What the loader made of the files.

use std::sync::Arc;

use content::{Outline, Problem, SourceMap, Symbol};
use sim::Game;
use sim::game::LevelId;

use crate::{Files, Result};

/// A version of the game that loaded with no error.
pub struct Edition {
    /// It rises with each one.
    pub number: u32,
    pub game: Arc<Game>,
    pub outline: Outline,
    pub source_map: SourceMap,
    /// What it was read from.
    pub files: Files,
}

/// What the latest reading found, whether or not it gave an edition.
#[derive(Default)]
pub struct Reading {
    /// None while any file is `wanted`, since they would be about that file's seeming empty.
    pub problems: Vec<Problem>,
    /// The paths that the game names, as they are really spelt.
    pub asked: Vec<String>,
    /// Those of them that have yet to be fetched.
    pub wanted: Vec<String>,
    /// The files as they stand gave the newest edition.
    pub is_good: bool,
}

impl Reading {
    pub(crate) fn of(files: &Files, name: &str, number: u32) -> (Self, Option<Edition>) {
        let (loaded, outline, asked) = content::load_for_editing(&files.origin(name));
        let content::Loaded { game, problems, source_map, .. } = loaded;
        let wanted: Vec<_> = asked.iter().filter(|it| files.is_only_listed(it)).cloned().collect();
        if !wanted.is_empty() {
            return (Self { asked, wanted, ..Self::default() }, None);
        }
        let edition = game.map(Arc::new).map(|game| Edition {
            number,
            game,
            outline,
            source_map,
            files: files.clone(),
        });
        (Self { problems, asked, wanted, is_good: edition.is_some() }, edition)
    }
}

impl Edition {
    /// The level at this place in the list.
    pub fn level(&self, place: usize) -> Result<LevelId> {
        let is_there = place < self.game.levels.len();
        is_there.then(|| LevelId::new(place)).ok_or_else(|| "There is no such level.".into())
    }

    /// Every character that a level can use.
    pub fn legend(&self, level: LevelId) -> &[Symbol] {
        &self.outline.legends[level.index()]
    }
}
