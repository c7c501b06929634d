//! The editor's tests, as one program.

mod deleting;
mod grid;
mod history;
mod levels;
mod names;
mod palette;
mod random_edits;
mod random_painting;
mod ready_made;
mod renaming;
mod resize;
mod starters;
mod support;
mod values;
mod whole_games;
