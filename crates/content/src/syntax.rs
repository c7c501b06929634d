//! How the reader takes a game's text, so that an editor takes it in the same way.

pub use crate::art::background::is_channels;
pub use crate::art::{IMAGE_EXTENSIONS, built_in_images, usual_background};
pub use crate::json::{Document, Items, JsonType, Node, written_length};
pub use crate::limits::LEVEL_CELLS;
pub use crate::plain_json::value_of;
pub use crate::read::BUILT_IN_OBJECTS;
pub use crate::read::dialogs::is_lone_response;
pub use crate::read::fields::is_comment;
pub use crate::read::legend::{DEFAULT_LEGEND, as_it_looks, symbol_of};
pub use crate::read::values::{id_of, normalise_name, number_of};
pub use crate::row_text::{other_cases, rows_in_file, rows_in_text};
pub use crate::suggest::{quoted, same_word};
