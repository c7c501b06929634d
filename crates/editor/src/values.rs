//! The plain edits of a value, as a page asks for them.

use serde::Deserialize;
use serde_json::Value;

use crate::{Draft, KeyPath, Result};

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ValueAt {
    pub path: KeyPath,
    #[cfg_attr(feature = "typescript", ts(type = "unknown"))]
    pub value: Value,
}

pub fn set(draft: &mut Draft, ValueAt { path, value }: ValueAt) -> Result<()> {
    draft.set(&path, value)
}

pub fn remove(draft: &mut Draft, path: KeyPath) -> Result<()> {
    draft.remove(&path)
}
