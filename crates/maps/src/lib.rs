//! Tiled and LDtk files, read into one model and laid out as levels.
//!
//! [`read`] gives a [`Map`]. [`Map::scene`] then applies a game's [`RoleRules`] to one of its levels.
//! [`Map::survey`] and the [`vocabulary`] are for making those rules for a map that has none.

mod files;
mod geometry;
mod images;
mod labels;
mod ldtk;
mod model;
mod names;
mod neighbours;
mod prefixed;
mod problem;
mod rules;
mod scene;
mod slopes;
mod survey;
mod text_file;
mod tile_keys;
mod tiled;
pub mod vocabulary;

pub use geometry::{PixelRect, Point};
pub use labels::{Label, LabelKind};
pub use model::{Color, Counts, Editor, Level, Map, Properties};
pub use names::same_name;
pub use neighbours::{Neighbour, Side, neighbours};
pub use prefixed::{prefixed_keys, setting};
pub use problem::{Error, Warnings, quoted};
pub use rules::{Role, RoleRules, TileKind};
pub use scene::{Appearance, ArtLayer, Fit, Ground, Painter, Patch, Picture, PlacedObject, Scene};
pub use slopes::Half;
pub use survey::{Form, LayerKind, Member, SurveyedLayer};
pub use tile_keys::{KeysId, TileKeys, TileTable};

/// Reads a Tiled map, a Tiled world or an LDtk project, and all that it refers to.
pub fn read(path: &str, project: &mut project::Project) -> Result<Map, Error> {
    let mut loader = files::Loader::new(project);
    let source = loader.own_document(path)?;
    if tiled::world::is_world(&source) {
        tiled::world::read(&source, loader)
    } else if ldtk::is_project(&source) {
        ldtk::read(&source, loader)
    } else {
        tiled::read(source, loader)
    }
}
