//! The properties that are meant for Broodling, such as `broodling.grip`. A bare `friction` or
//! `state` was most likely written for some other engine.

use serde_json::Value;

use crate::model::Properties;

const PREFIX: &str = "broodling";
/// No key is nested deeper.
const DEEPEST: usize = 8;

/// The keys that a name leads through, if it has the prefix. LDtk allows no dot in a name, and
/// makes each an underscore. Only two of those part keys, since a variable's name may have more.
pub(crate) fn path(name: &str) -> Option<Vec<&str>> {
    let (start, rest) = name.trim().split_at_checked(PREFIX.len())?;
    start.eq_ignore_ascii_case(PREFIX).then_some(())?;
    match rest.split_at_checked(1) {
        Some((".", keys)) => Some(keys.splitn(DEEPEST, '.').collect()),
        Some(("_", keys)) => Some(keys.splitn(2, '_').collect()),
        // A property of a Tiled class, whose members are the keys.
        _ => rest.is_empty().then(Vec::new),
    }
}

/// What a property sets. Editors have no type for lists and tables, so text may hold JSON.
pub fn setting(value: &Value) -> Option<Value> {
    match value.as_str().map(str::trim) {
        // An editor's default for a text property is no setting.
        Some("") => None,
        Some(json) if json.starts_with(['{', '[']) => {
            Some(json.parse().unwrap_or_else(|_| value.clone()))
        }
        _ => Some(value.clone()),
    }
}

/// The keys that the properties with the prefix set, as nested JSON. Later owners outrank earlier.
pub fn prefixed_keys<'a>(owners: impl IntoIterator<Item = &'a Properties>) -> Properties {
    let mut keys = Properties::new();
    for (name, value) in owners.into_iter().flatten() {
        let Some((path, value)) = path(name).and_then(|it| Some((it, setting(value)?))) else {
            continue;
        };
        let nest = |inner, key: &&str| Properties::from_iter([((*key).to_owned(), inner)]).into();
        if let Value::Object(more) = path.iter().rev().fold(value, nest) {
            merge(&mut keys, more);
        }
    }
    keys
}

fn merge(keys: &mut Properties, more: Properties) {
    for (name, value) in more {
        match (keys.get_mut(&name), value) {
            (Some(Value::Object(known)), Value::Object(inner)) => merge(known, inner),
            (_, value) => drop(keys.insert(name, value)),
        }
    }
}

/// The properties with the prefix in the text that LDtk lets a tile have: a JSON object, or lines
/// such as `broodling.grip = 0.1`.
pub(crate) fn in_text(text: &str) -> Properties {
    let line = |line: &str| {
        let (name, value) = line.split_once(['=', ':'])?;
        Some((name.trim().to_owned(), value.parse().unwrap_or_else(|_| value.trim().into())))
    };
    let mut all: Properties =
        text.parse().unwrap_or_else(|_| text.lines().filter_map(line).collect());
    all.retain(|name, _| path(name).is_some());
    all
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn names_become_nested_keys_and_later_owners_outrank_earlier_ones() {
        let owners = [
            json!({"broodling.drift.x": 1, "broodling.drift.y": 2, "grip": 3, "broodlings": 4, "broodling.tile": ""}),
            json!({"broodling.drift": "{\"y\": 5}", "Broodling_variables_hit_count": 6, "broodling": 7, "broodlinć": 8}),
        ];
        assert_eq!(
            json!(prefixed_keys(owners.iter().filter_map(Value::as_object))),
            json!({"drift": {"x": 1, "y": 5}, "variables": {"hit_count": 6}})
        );
    }
}
