//! Overrides of the creature rules, in a game or in a file of their own.

use std::collections::BTreeSet;
use std::path::Path;

use creature::{Rules, RulesError};
use serde_json::Value;
use sim::Num;

use crate::json::{self, Kind, Node};
use crate::read::fields::{is_comment, repeated};
use crate::read::values::{number_of, tidy};
use crate::report::Report;
use crate::source::add_text;
use crate::{Problems, read_limited};

/// The default rules, overridden by a file. It is read just as a game's `creatureRules` is.
pub fn load_creature_rules(path: &Path) -> Result<Rules, Problems> {
    let mut report = Report::default();
    let rules = read_file(path, &mut report).filter(|_| report.error_count() == 0);
    rules.ok_or_else(|| Problems(report.finish()))
}

fn read_file(path: &Path, report: &mut Report) -> Option<Rules> {
    let name = path.display().to_string();
    let refuse = |cause| report.file_error(&name, format!("the rules file {cause}"));
    let bytes = read_limited(path).map_err(refuse).ok()?;
    let document = json::parse(add_text(&name, &bytes, report)?, report)?;
    overridden(document.root(), report)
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
        Kind::Map => {
            let mut map = serde_json::Map::new();
            for (key, value) in node.members().filter(|(key, _)| !is_comment(key.name())) {
                let value = value_of(key.name(), value, text_keys, report);
                if map.insert(key.name().into(), value).is_some() {
                    report.error(key.span(), repeated(key.name()));
                }
            }
            map.into()
        }
        Kind::List => node.items().map(|item| value_of(key, item, text_keys, report)).collect(),
        Kind::Null => Value::Null,
        _ if text_keys.contains(key) => tidy(node.name()).into(),
        Kind::Bool => node.boolean().into(),
        // As everywhere in a game, `"20"` and `20.0` are 20.
        Kind::Number | Kind::Text => match number_of(node) {
            Ok(number) if number == Num::whole(number.round()) => number.round().into(),
            _ => tidy(node.name()).into(),
        },
    }
}
