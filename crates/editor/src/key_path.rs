//! The way to a value in a game's main file.

use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};

/// A key, by its name in the table of keys, or a place in a list.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Step {
    Index(usize),
    Key(String),
}

/// It is the same however the author wrote the value: under an alias, as a lone item or in short.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct KeyPath(pub Vec<Step>);

/// `path!["levels", 0, "rows"]`.
#[macro_export]
macro_rules! path {
    ($($step:expr),* $(,)?) => { $crate::KeyPath(vec![$($crate::Step::from($step)),*]) };
}

impl KeyPath {
    pub fn join(&self, step: impl Into<Step>) -> Self {
        Self(self.iter().cloned().chain([step.into()]).collect())
    }
}

impl Deref for KeyPath {
    type Target = [Step];

    fn deref(&self) -> &[Step] {
        &self.0
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Self::Key(key.to_owned())
    }
}

impl From<String> for Step {
    fn from(key: String) -> Self {
        Self::Key(key)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Index(index) => write!(out, "item {}", index + 1),
            Self::Key(key) => out.write_str(&content::syntax::quoted(key)),
        }
    }
}
