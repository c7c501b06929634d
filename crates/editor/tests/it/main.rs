//! The editor's tests, as one program.

mod grid;
mod history;
mod names;
mod random_edits;
mod random_painting;
mod resize;
mod support;
mod values;
