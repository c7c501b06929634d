//! Overrides of the creature rules, in a game or in a file of their own.

use std::collections::BTreeSet;

use creature::{Rules, RulesError};
use serde_json::Value;
use sim::Num;

use crate::Problems;
use crate::files::add_text;
use crate::json::{self, JsonType, Node};
use crate::read::fields::{is_comment, repeated};
use crate::read::values::{normalise_name, number_of};
use crate::report::Report;

/// The default rules, overridden by a file. It is read just as a game's `creatureRules` is.
pub fn load_creature_rules(file_name: &str, bytes: Vec<u8>) -> Result<Rules, Problems> {
    let mut report = Report::default();
    let document =
        add_text(file_name, bytes, &mut report).and_then(|(id, _)| json::parse(id, &mut report));
    let rules = document.and_then(|document| overridden(document.root(), &mut report));
    rules.filter(|_| report.error_count() == 0).ok_or_else(|| Problems(report.finish()))
}

pub(crate) fn overridden(overrides: Node, report: &mut Report) -> Option<Rules> {
    let defaults = serde_json::to_value(Rules::default()).unwrap_or_default();
    let mut text_keys = BTreeSet::new();
    find_text_keys("", &defaults, &mut text_keys);
    let rules = Rules::with_overrides(value_of("", overrides, &text_keys, report));
    let refuse = |error: RulesError| {
        let message = text::printable(&format!("in the creature rules, {error}"));
        report.error(nearest_to(&error.place, overrides).span(), message);
    };
    rules.map_err(refuse).ok()
}

/// The last node that was written on a path such as `moves.ember.power`.
fn nearest_to<'n>(path: &str, mut node: Node<'n>) -> Node<'n> {
    for step in path.split(['.', '[']) {
        match node.members().find(|(key, _)| key.name() == step) {
            Some((_, inner)) => node = inner,
            None => break,
        }
    }
    node
}

/// The keys that hold text, or a list of it. Under one of them, `42` is a name and not a figure.
fn find_text_keys<'v>(key: &'v str, value: &'v Value, found: &mut BTreeSet<&'v str>) {
    match value {
        Value::String(_) => _ = found.insert(key),
        Value::Array(items) => items.iter().for_each(|item| find_text_keys(key, item, found)),
        Value::Object(map) => map.iter().for_each(|(key, it)| find_text_keys(key, it, found)),
        _ => {}
    }
}

fn value_of(key: &str, node: Node, text_keys: &BTreeSet<&str>, report: &mut Report) -> Value {
    match node.kind() {
        JsonType::Map => {
            let mut map = serde_json::Map::new();
            for (key, value) in node.members().filter(|(key, _)| !is_comment(key.name())) {
                let value = value_of(key.name(), value, text_keys, report);
                if map.insert(key.name().into(), value).is_some() {
                    report.error(key.span(), repeated(key.name()));
                }
            }
            map.into()
        }
        JsonType::List => node.items().map(|item| value_of(key, item, text_keys, report)).collect(),
        JsonType::Null => Value::Null,
        _ if text_keys.contains(key) => normalise_name(node.name()).into(),
        JsonType::Bool => node.boolean().into(),
        // As everywhere in a game, `"20"` and `20.0` are 20.
        JsonType::Number | JsonType::Text => match number_of(node) {
            Ok(number) if number == Num::whole(number.round()) => number.round().into(),
            _ => normalise_name(node.name()).into(),
        },
    }
}
