//! The editor's tests, as one program.

mod completion;
mod deleting;
mod doors;
mod forms;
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
mod text;
mod thing_groups;
mod things;
mod values;
mod whole_games;
