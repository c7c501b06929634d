//! The table of keys says where names are declared and used, and the reader agrees with it.

use std::collections::BTreeSet;

use broodling_content::keys::actions::ACTIONS;
use broodling_content::keys::game::GAME;
use broodling_content::keys::names::Namespace;
use broodling_content::keys::{Shape, Shorthand, Table, tables};
use serde_json::Value;

use crate::properties::{EVERY_KEY, folder, load_text};
use crate::support::game;

/// Calls `visit` with each key and text under `value`, and each shape that the table allows it.
fn walk(shape: &Shape, value: &mut Value, visit: &mut dyn FnMut(&Shape, &mut String)) {
    match (shape, value) {
        (Shape::Either(shapes), value) => shapes.iter().for_each(|it| walk(it, value, visit)),
        (Shape::List(item), Value::Array(all)) => {
            all.iter_mut().for_each(|it| walk(item, it, visit))
        }
        (Shape::List(item), value) => walk(item, value, visit),
        (Shape::Map(keys, values), Value::Object(members)) => {
            for (mut key, mut value) in std::mem::take(members) {
                visit(keys, &mut key);
                walk(values, &mut value, visit);
                members.insert(key, value);
            }
        }
        (Shape::Table(table), value) => walk_table(table, value, visit),
        (shape, Value::String(text)) => visit(shape, text),
        _ => {}
    }
}

fn walk_table(table: &Table, value: &mut Value, visit: &mut dyn FnMut(&Shape, &mut String)) {
    let action = value["action"].as_str().and_then(|name| ACTIONS.find(name));
    match value {
        Value::Object(members)
            if members.keys().all(|it| table.keys().any(|key| key.name == it)) =>
        {
            for (name, value) in members {
                let payload = action.filter(|_| name == "payload").map(|it| &it.payload);
                walk(&payload.unwrap_or(table.key(name)).shape, value, visit);
            }
        }
        Value::String(_) if table.short == Shorthand::FirstKey => {
            walk(&table.parts[0][0].shape, value, visit);
        }
        _ => {}
    }
}

/// The game with every key, and uses of its own names where that has only built-in ones.
fn sample() -> Value {
    let more = EVERY_KEY
        .replace(r#""object": "coin""#, r#""object": "imp""#)
        .replace(r#""at": "goal""#, r#""at": "foe""#)
        .replace(r#""open": false"#, r#""open": false, "toll": 3"#)
        .replace(r#""amount": 2"#, r#""amount": "toll""#)
        .replace(r#""Well?""#, r#""{toll} for {foe.health}?""#);
    more.parse().unwrap()
}

fn declares(shape: &Shape, namespace: Namespace) -> bool {
    matches!(shape, Shape::NewName(declared) if *declared == namespace)
}

/// The checked game as text, in lower case.
fn meaning(game: &Value) -> String {
    let loaded = load_text(&folder(), &format!("{game:#}"));
    assert_eq!(loaded.problems, []);
    let mut game = loaded.game.unwrap();
    // These are hashes of the text.
    game.rules.iter_mut().for_each(|rule| rule.name.clear());
    game.levels.iter_mut().for_each(|level| level.fingerprint = None);
    format!("{game:?}").to_lowercase()
}

#[test]
fn renaming_wherever_the_table_says_leaves_the_game_as_it_was() {
    use Namespace::{Dialog, Image, Level, Object, Response, Tag, Theme, Variable};
    let before = meaning(&sample());
    for namespace in [Object, Tag, Variable, Level, Theme, Dialog, Response, Image] {
        let (mut game, mut declared, mut uses) = (sample(), BTreeSet::new(), 0);
        walk(&Shape::Table(&GAME), &mut game, &mut |shape, name| {
            if declares(shape, namespace) {
                declared.insert(std::mem::replace(name, name.to_uppercase()));
            }
        });
        walk(&Shape::Table(&GAME), &mut game, &mut |shape, text| {
            for old in declared.iter().filter(|_| shape.namespaces().contains(&namespace)) {
                let new = match shape {
                    Shape::Template => {
                        text.replace(&format!("{{{old}"), &format!("{{{}", old.to_uppercase()))
                    }
                    _ if text == old => old.to_uppercase(),
                    _ => continue,
                };
                uses += usize::from(std::mem::replace(text, new) != *text);
            }
        });
        assert!(uses > 0, "the sample uses no {namespace:?} of its own");
        assert!(meaning(&game) == before, "{namespace:?}");
    }
}

#[test]
fn every_use_of_a_name_is_looked_up() {
    let (folder, mut checked) = (folder(), BTreeSet::new());
    for place in 0.. {
        let (mut game, mut uses, mut changed) = (sample(), 0, None);
        walk(&Shape::Table(&GAME), &mut game, &mut |shape, text| {
            if let Shape::Name(namespaces) = shape {
                if uses == place {
                    changed = Some((namespaces[0], std::mem::replace(text, "nonesuch".into())));
                }
                uses += 1;
            }
        });
        let Some((namespace, old)) = changed else { break };
        let problems = load_text(&folder, &game.to_string()).problems;
        let is_told = problems.iter().any(|it| it.is_error() && it.message.contains("nonesuch"));
        assert!(is_told, "the {namespace:?} {old} is not looked up: {problems:?}");
        checked.insert(namespace);
    }
    assert!(checked.len() >= 10, "{checked:?}");
}

#[test]
fn whatever_can_be_named_is_declared_somewhere_or_comes_from_outside_the_game() {
    use Namespace::{File, Key, MapLayer, MapLevel, Tune};
    let keys = tables().into_iter().flat_map(Table::keys);
    let payloads = ACTIONS.list.iter().map(|(_, action)| &action.payload);
    let mut shapes: Vec<&Shape> = keys.chain(payloads).map(|key| &key.shape).collect();
    let mut next = 0;
    while let Some(shape) = shapes.get(next) {
        shapes.extend(shape.inner());
        next += 1;
    }
    let used: BTreeSet<_> = shapes.iter().flat_map(|shape| shape.namespaces()).copied().collect();
    let outside = used.into_iter().filter(|it| !shapes.iter().any(|shape| declares(shape, *it)));
    assert_eq!(outside.collect::<Vec<_>>(), [Tune, File, MapLevel, MapLayer, Key]);
}

#[test]
fn the_built_in_names_are_those_of_an_empty_game() {
    let game = game("");
    let objects: Vec<_> = game.objects.iter().map(|it| it.id.as_str()).collect();
    let variables: Vec<_> = game.variables.iter().map(|it| it.name.as_str()).collect();
    assert_eq!(objects, Namespace::Object.built_in());
    assert_eq!(variables, Namespace::Variable.built_in());
}

#[test]
fn the_schema_says_what_each_name_is_of() {
    let schema: Value = broodling_content::schema().parse().unwrap();
    let level = &schema["definitions"]["goto"]["anyOf"][0]["properties"]["level"]["allOf"][0];
    let definition = schema.pointer(&level["$ref"].as_str().unwrap()[1..]).unwrap();
    assert_eq!(definition["x-names"][0], "level");
    assert_eq!(schema["properties"]["objects"]["propertyNames"]["x-declares"], "object");
}
