//! The editor's tests, as one program.

mod history;
mod names;
mod random_edits;
mod support;
mod values;
