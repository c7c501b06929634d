//! A game's file as plain JSON, for a program that makes another game from it.

use serde_json::Value;

use crate::files::add_text;
use crate::json::{self, JsonType, Node};
use crate::report::Report;

/// What a file says, read as leniently as a game is, without its comments. `None` if it is broken.
pub fn plain_json(bytes: &[u8]) -> Option<Value> {
    let mut report = Report::default();
    let (file, _) = add_text("", bytes.to_vec(), &mut report)?;
    Some(value_of(json::parse(file, &mut report)?.root()))
}

pub fn value_of(node: Node) -> Value {
    match node.kind() {
        JsonType::Null => Value::Null,
        JsonType::Bool => node.boolean().into(),
        // A number in quotes is read as that number, so one that JSON can't spell loses nothing.
        JsonType::Number => node.name().parse().unwrap_or_else(|_| node.name().into()),
        JsonType::Text => node.name().into(),
        JsonType::List => node.items().map(value_of).collect(),
        JsonType::Map => node.members().map(|(key, value)| (key.name(), value_of(value))).collect(),
    }
}
