//! Reads the log as lines of plain text.

use serde_json::Value;

use crate::exact::{self, Exact};

pub(super) fn lines(log: Value) -> Vec<String> {
    match log {
        Value::Array(entries) => entries.into_iter().map(line).collect(),
        Value::String(text) => text.lines().map(|text| line(text.into())).collect(),
        other => vec![line(other)],
    }
}

/// An entry that isn't text stays whole, as its JSON.
fn line(entry: Value) -> String {
    match exact::as_text(&entry) {
        Some(text) if text.contains('\x1b') => without_colours(&text),
        Some(text) => text.into_owned(),
        None => serde_json::to_string(&Exact(&entry)).expect("a value's keys are all text"),
    }
}

fn without_colours(text: &str) -> String {
    let mut pieces = text.split('\x1b');
    let first = pieces.next();
    let after_codes = pieces.map(|piece| match piece.strip_prefix('[') {
        Some(code) => {
            code.split_once(|letter| ('@'..='~').contains(&letter)).map_or("", |(_, rest)| rest)
        }
        None => piece,
    });
    first.into_iter().chain(after_codes).collect()
}
