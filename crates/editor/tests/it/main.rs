//! The editor's tests, as one program.

mod history;
mod random_edits;
mod support;
mod values;
