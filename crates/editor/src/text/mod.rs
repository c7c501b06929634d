//! A game's files as plain text: typing in them, and all that a text editor is told about them.
//!
//! A page counts in units of UTF-16, so each place in a question or an answer here does too.

mod complete;
mod expression;
mod files;
mod help;
mod mend;
mod offers;
mod problems;
mod selection;
mod site;
mod tokens;
mod units;

use serde::{Deserialize, Serialize};

pub use self::complete::{Completions, complete};
pub use self::files::{OpenFile, TextFileName, Typing, fault, open, text_files, type_text};
pub use self::help::{Help, help};
pub use self::problems::{ProblemMark, ProblemPlace, place_of_problem, problem_marks};
pub use self::selection::{Cells, Selected, selected_at, written_at};

/// A stretch of a file's text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TextRange {
    pub from: usize,
    pub to: usize,
}

/// Some stretches of one file, in order.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TextPlace {
    pub file: String,
    pub ranges: Vec<TextRange>,
}
