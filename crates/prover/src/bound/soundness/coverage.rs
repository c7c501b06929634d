//! Whether the generator draws all that the table of keys offers. The schema is that table.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::generator::{self, SCHEMA};

/// Each as `table.key` or `vocabulary.word`.
type Entries = BTreeSet<String>;

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn fields(map: &Value) -> impl Iterator<Item = (&String, &Value)> {
    map.as_object().into_iter().flatten()
}

fn offered(schema: &Value) -> Entries {
    let mut entries = Entries::new();
    let definitions = fields(&schema["definitions"]).map(|(name, it)| (name.as_str(), it));
    for (name, definition) in definitions.chain([("game", schema)]) {
        for form in items(&definition["anyOf"]).chain([definition]) {
            let keys = fields(&form["properties"]).filter(|(_, it)| it["doNotSuggest"].is_null());
            let words = items(&form["enum"]).filter_map(Value::as_str);
            let all = keys.map(|(key, _)| key.as_str()).chain(words);
            entries.extend(all.map(|entry| format!("{name}.{entry}")));
        }
    }
    entries
}

/// Notes what a value uses of a part of the schema, within the definition called `name`.
fn note(schema: &Value, part: &Value, name: &str, value: &Value, used: &mut Entries) {
    if let Some(name) = part["$ref"].as_str().and_then(|path| path.rsplit('/').next()) {
        return note(schema, &schema["definitions"][name], name, value, used);
    }
    if !part["if"].is_null() {
        if value["action"] == part["if"]["properties"]["action"]["const"] {
            note(schema, &part["then"]["properties"]["payload"], name, &value["payload"], used);
        }
        return;
    }
    if let Some(word) = value.as_str().filter(|_| items(&part["enum"]).any(|it| it == value)) {
        used.insert(format!("{name}.{word}"));
    }
    let fits_the_table = fields(value).all(|(key, _)| !part["properties"][key].is_null());
    for (key, inner) in fields(value) {
        if fits_the_table {
            used.insert(format!("{name}.{key}"));
            note(schema, &part["properties"][key], name, inner, used);
        } else if part["additionalProperties"].is_object() {
            note(schema, &part["additionalProperties"], name, inner, used);
        }
    }
    for item in items(value).filter(|_| !part["items"].is_null()) {
        note(schema, &part["items"], name, item, used);
    }
    for form in items(&part["anyOf"]).chain(items(&part["allOf"])) {
        note(schema, form, name, value, used);
    }
}

/// It stops looking once only so many are left.
fn never_drawn(schema: &Value, fewest: usize) -> Vec<String> {
    let mut left = offered(schema);
    for seed in 0..5 * super::USUAL_GAMES {
        let mut used = Entries::new();
        note(schema, schema, "game", &generator::draw(seed).json, &mut used);
        left.retain(|entry| !used.contains(entry));
        if left.len() <= fewest {
            break;
        }
    }
    Vec::from_iter(left)
}

/// The two made-up entries show that a real one would be missed too.
#[test]
fn the_generator_draws_every_key_and_word() {
    let mut schema = SCHEMA.clone();
    schema["definitions"]["object"]["properties"]["bounciness"] = json!({});
    let actions = &mut schema["definitions"]["actionWord"]["anyOf"][0]["enum"];
    actions.as_array_mut().unwrap().push("explode".into());
    assert_eq!(never_drawn(&schema, 2), ["actionWord.explode", "object.bounciness"]);
}
