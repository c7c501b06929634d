//! The editor's tests, as one program.

mod deleting;
mod grid;
mod history;
mod levels;
mod names;
mod random_edits;
mod random_painting;
mod renaming;
mod resize;
mod support;
mod values;
mod whole_games;
