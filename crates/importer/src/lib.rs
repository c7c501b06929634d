//! A game made from a Tiled map or world, or an LDtk project, with each guess spelt out in its `game.json`.

mod boxes;
mod clue;
mod cover;
mod ends;
mod entries;
mod game_file;
mod ground;
mod guess;
mod layout;
mod ledges;
mod likely_ground;
mod lone_start;
mod look;
mod order;
mod plan;
mod resets;
mod roles;
mod rooms;
mod spikes;
mod summary;
mod taken;
mod tufts;
mod water;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use maps::{Counts, Map};
use project::Project;

use self::layout::Layout;
use self::plan::Plan;

/// A map that has been read where it lies, and the guesses that would make it a game.
pub struct Import {
    /// As the user typed it.
    path: PathBuf,
    project: Project,
    map: Map,
    plan: Plan,
}

impl Import {
    pub fn read(path: &Path) -> Result<Self> {
        if path.is_dir() {
            bail!(
                "{} is a folder; give the .tmx, .tmj, .json, .world or .ldtk file in it",
                path.display()
            );
        }
        let project = Project::unconfined(path.parent().unwrap_or(Path::new("")));
        let mut project = project.with_context(|| format!("can't read {}", path.display()))?;
        let name = path.file_name().and_then(|name| name.to_str());
        let name = name.with_context(|| format!("{} needs a name in Unicode", path.display()))?;
        let planned = maps::read(name, &mut project).and_then(|map| Ok((Plan::new(&map)?, map)));
        let (plan, map) =
            planned.map_err(|error| maps::Error { file: project.shown(&error.file), ..error })?;
        Ok(Self { path: path.to_owned(), project, map, plan })
    }

    pub fn counts(&self) -> Counts {
        self.map.counts()
    }

    pub fn warnings(&self) -> Vec<String> {
        self.plan.warnings.messages()
    }

    /// What the map holds and how it is read, for its author.
    pub fn describe(&self) -> String {
        summary::counts(&self.path, &self.map) + &summary::guesses(&self.plan)
    }

    /// Makes the game in `folder`, or nothing if any of its files would replace another.
    /// Gives back what was done, for its author, naming at most `most_files` of the copies.
    pub fn make_game(&self, folder: &Path, id: &str, most_files: usize) -> Result<String> {
        let layout = Layout::new(&self.project, &self.map.files(), folder);
        layout.write(folder, game_file::text(&self.map, &self.plan, &layout.map, id))?;
        Ok(summary::counts(&self.path, &self.map)
            + &summary::made(folder, &layout, most_files)
            + &summary::guesses(&self.plan)
            + &summary::mending(&self.plan))
    }
}
