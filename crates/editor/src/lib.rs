//! Edits to a game, as small changes to the text of its own files.
//!
//! An [`Editor`] holds a folder's files, the undo history and the game that the files were last
//! read as. Each edit is a function that changes a [`Draft`], which is kept only if it succeeds.
//! Nothing here has a disk, a clock or a thread.

mod cursor;
mod draft;
mod edition;
mod editor;
mod files;
pub mod forms;
pub mod grid;
mod history;
mod json;
mod key_path;
pub mod legend;
pub mod levels;
pub mod names;
pub mod palette;
pub mod places;
pub mod references;
mod refusal;
pub mod starters;
pub mod text;
pub mod things;
mod tree;
pub mod values;

pub use cursor::{Cursor, alternatives};
pub use draft::{Draft, Splice};
pub use edition::{Edition, Reading};
pub use editor::{Editor, Gesture};
pub use files::Files;
pub use json::{NewValue, respelt};
pub use key_path::{KeyPath, Step};
pub use refusal::{Refusal, Result};
