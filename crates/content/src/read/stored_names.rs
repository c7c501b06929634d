//! The names by which progress knows rules, and levels that have no id. They are stored, so the
//! same text must give the same name in every release.

use std::collections::HashMap;

use xxhash_rust::xxh3::xxh3_64;

use super::Reader;
use super::fields::{Field, Fields, is_comment};
use super::values::{id_of, number_of};
use crate::json::{JsonType, Node};

/// A response is known by its id, and a trigger by its own if it has one. Any other rule is known by
/// its list and its text.
pub(super) fn name_of(rule: &Fields, label: &str) -> String {
    let list = label.trim_end_matches(|it: char| it.is_ascii_digit()).trim_end();
    match rule.get_if_known("id").and_then(|id| id_of(id.node)) {
        _ if label.starts_with("response ") => label.to_owned(),
        Some(id) => format!("{list} {id}"),
        None => format!("{list} #{:08x}", hash_of(rule.all().iter().copied())),
    }
}

/// Of what is likeliest to stay as it is while the level is worked on.
pub(super) fn level_fingerprint(level: &Fields) -> Option<u32> {
    let keys: &[&str] =
        if level.get("name").is_some() { &["name"] } else { &["rows", "file", "map", "mapLevel"] };
    level.get("id").is_none().then(|| hash_of(keys.iter().filter_map(|key| level.get(key))))
}

/// Spacing, quotes, comments and the order of keys make no difference.
fn hash_of<'n>(fields: impl Iterator<Item = Field<'n>>) -> u32 {
    hash_members(fields.map(|field| (field.key.name, field.node))) as u32
}

fn hash_members<'n>(members: impl Iterator<Item = (&'n str, Node<'n>)>) -> u64 {
    let each = members.map(|(key, value)| joined(xxh3_64(key.as_bytes()), hash_node(value)));
    each.fold(0, u64::wrapping_add)
}

fn hash_node(node: Node) -> u64 {
    match node.kind() {
        JsonType::Map => {
            let members = node.members().map(|(key, value)| (key.name(), value));
            hash_members(members.filter(|(key, _)| !is_comment(key)))
        }
        JsonType::List => node.items().map(hash_node).reduce(joined).unwrap_or(0),
        _ => match number_of(node) {
            Ok(number) => xxh3_64(&number.millionths().to_le_bytes()),
            Err(_) => xxh3_64(node.scalar().unwrap_or_default().as_bytes()),
        },
    }
}

fn joined(first: u64, second: u64) -> u64 {
    xxh3_64([first.to_le_bytes(), second.to_le_bytes()].as_flattened())
}

impl Reader<'_> {
    /// Names the rules from `first` on, which are the `else` and the inner lists of steps of one.
    pub(super) fn name_parts(&mut self, whole: &str, first: usize) {
        for (number, part) in (1..).zip(&mut self.game.rules[first..]) {
            part.name = format!("{whole} part {number}");
        }
    }

    /// Numbers the rules that are written alike.
    pub(super) fn tell_rules_apart(&mut self) {
        let mut counts = HashMap::new();
        for rule in &mut self.game.rules {
            let count = counts.entry(rule.name.clone()).or_insert(0);
            *count += 1;
            if *count > 1 {
                rule.name += &format!(" ({count})");
            }
        }
    }
}
