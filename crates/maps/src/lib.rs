//! Tiled and LDtk files, read into one model and laid out as levels.
//!
//! [`read`] gives a [`Map`]. [`Map::scene`] then applies a game's [`Rules`] to one of its levels.

mod files;
mod geometry;
mod guess;
mod images;
mod ldtk;
mod model;
mod names;
mod problem;
mod rules;
mod scene;
mod source;
mod tiled;

pub use files::Files;
pub use geometry::{Area, Point};
pub use guess::Mark;
pub use model::{Color, Counts, Editor, Level, Map, Properties};
pub use names::same_name;
pub use problem::{Error, Warnings, quoted};
pub use rules::{Kind, Role, Rules};
pub use scene::{ArtLayer, Fit, Ground, Look, Painter, Picture, Reading, Scene, Thing};

/// Reads a Tiled map or an LDtk project, and all that it refers to.
pub fn read(path: &str, files: &mut dyn Files) -> Result<Map, Error> {
    let mut library = files::Library::new(files);
    let source = library.own_document(path)?;
    if ldtk::is_project(&source) {
        ldtk::read(&source, library)
    } else {
        tiled::read(source, library)
    }
}
