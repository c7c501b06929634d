//! What a map's ground has besides its kind: the keys of a tile, from the game or from properties.

use serde_json::Value;

use crate::labels::answer;
use crate::model::Properties;
use crate::slopes::Half;

/// A value in `layers` or `legend` that says more of a tile than its kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TileTable {
    /// Its place among the `layers`, and then the `legend`, that the rules were made of.
    pub line: usize,
    pub gentle: Option<Half>,
}

/// All that is said of some ground besides its kind. Only the game knows what most of it means.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct TileKeys {
    /// That of its [`TileTable`].
    pub line: Option<usize>,
    /// Those of its properties, which outrank the table's.
    pub written: Properties,
}

/// A place among a scene's [`TileKeys`], of which the first says nothing.
pub type KeysId = u32;

impl TileKeys {
    pub(crate) fn is_empty(&self) -> bool {
        self.line.is_none() && self.written.is_empty()
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Value> {
        self.written.iter().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, it)| it)
    }

    pub(crate) fn gentle(&self, table: Option<TileTable>) -> Option<Half> {
        let Some(value) = self.get("gentle") else { return table?.gentle };
        match value.as_str().map(|text| text.trim().to_lowercase()).as_deref() {
            Some("low") => Some(Half::Low),
            Some("high") => Some(Half::High),
            _ => answer(value)?.then_some(Half::Either),
        }
    }
}
