//! What a key, an item or an alternative is written with before the author has said.

use content::keys::names::Namespace;
use content::keys::{DefaultValue, Shape};
use content::syntax::{JsonType, value_of};
use serde_json::{Value, json};
use sim::Num;

use super::values::write;
use super::{checked, look_at, new_names};
use crate::forms::look;
use crate::forms::menus::{is_same_way, names_for};
use crate::forms::place::{Place, Source};
use crate::{Cursor, Draft, KeyPath, Result, alternatives};

/// Stands for the first name that the game has for a key, or else a new one.
const BLANK: &str = "?";

/// By table. Any other begins with no keys.
const FIRST_TABLES: [(&str, &str); 12] = [
    ("object", r#"{"type": "item"}"#),
    ("dialog", r#"{"dialog": "Hello!"}"#),
    ("response", r#""OK""#),
    ("trigger", r#"{"when": {"variable": "?", "atLeast": 10}, "do": []}"#),
    ("location", r#"{"x": 0, "y": 0}"#),
    ("exit", r#""?""#),
    ("point", r#"{"x": 48, "y": 0}"#),
    ("hudEntry", r#"{"text": "Coins {coins}"}"#),
    ("layer", r#"{"image": "builtin:clouds"}"#),
    ("image", r#"{"rows": ["xx", "xx"], "palette": {"x": "orange"}}"#),
    ("animation", r#"{"rows": ["xx", "xx"], "palette": {"x": "orange"}}"#),
    ("music", r#"{"file": "?"}"#),
];

pub(super) fn from_json(json: &str) -> Value {
    serde_json::from_str(json).expect("the engine's JSON is sound")
}

pub(super) fn first_table(name: &str) -> Value {
    FIRST_TABLES.iter().find(|(table, _)| *table == name).map_or(json!({}), |it| from_json(it.1))
}

pub(super) fn behaviour(name: &str) -> Value {
    match name {
        "path" => json!({ "name": name, "points": [first_table("point")] }),
        _ => json!(name),
    }
}

/// `shape` is one of the alternatives at `place`.
pub(super) fn first_value(place: &Place, shape: Shape) -> Value {
    let whole = place.shown.shape;
    match shape {
        Shape::Boolean | Shape::Truth => {
            json!(place.key().is_some() && place.holding().as_deref() != Some("true"))
        }
        Shape::Number(range) | Shape::Amount(range) => {
            let usual = match place.holding().and_then(|it| it.parse().ok()) {
                Some(number) => number,
                None if place.key().is_none() => Num::ZERO,
                None if range.scales => place.scaled(Num::whole(32)),
                None => Num::ONE,
            };
            from_json(&usual.clamp(range.min, range.max).to_string())
        }
        Shape::Text if look::is_colour(whole) || look::is_image(whole) => json!("#6fa8dc"),
        Shape::Text | Shape::Template | Shape::NewName(_) => json!("Text"),
        Shape::Name(_) if look::is_layer(whole) => first_table("layer")["image"].take(),
        Shape::Name(_) => json!(BLANK),
        Shape::Word(words) if words.noun() == "tile kind" => json!("solid"),
        Shape::Word(words) => json!(words.words().first()),
        Shape::List(Shape::Text) if look::is_sound(whole) => {
            json!(["tempo 120", "voice a pluck", "a: c4 e4 g4 c5"])
        }
        Shape::List(Shape::Text) => first_table("image"),
        Shape::List(item) if !look::holds(shape, "step") => {
            let first = alternatives(*item).first().map(|way| first_value(&place.get(0), *way));
            first.unwrap_or(json!([]))
        }
        Shape::List(_) => json!([]),
        Shape::Table(table) => first_table(table.name),
        Shape::Map(..) | Shape::Either(_) | Shape::Nothing => json!({}),
    }
}

pub(super) fn write_fresh(draft: &mut Draft, path: &KeyPath, value: Value) -> Result<()> {
    write(draft, path, value)?;
    fill_blanks(draft, path)
}

/// Gives a name to each blank in what has just been written at a path.
pub(super) fn fill_blanks(draft: &mut Draft, path: &KeyPath) -> Result<()> {
    let mut blanks = Vec::new();
    let document = draft.document()?;
    Cursor::root(&document).at(path).walk(&mut path.clone(), &mut |path, cursor| {
        let names = cursor.written_shape().namespaces();
        if cursor.node.is_some_and(|it| it.text() == Some(BLANK)) && !names.is_empty() {
            blanks.push((path.clone(), names));
        }
    });
    for (path, namespaces) in blanks {
        let known = look_at(draft, &path, |place| {
            let mut names = namespaces.iter().flat_map(|it| names_for(place, *it, false));
            match namespaces[0] {
                // Neither the state that it begins in nor the first level is a likely place to go.
                Namespace::State | Namespace::Level | Namespace::Dialog => names.last(),
                _ => names.next(),
            }
        })?;
        let name = known.map_or_else(|| new_names::make_up(draft, namespaces[0], &path), Ok)?;
        draft.set(&path, json!(name))?;
    }
    Ok(())
}

/// Writes the first of these that loads, or else says what was wrong with the first.
pub(super) fn write_any(
    draft: &mut Draft,
    path: KeyPath,
    values: Vec<Value>,
    way: Option<Shape>,
) -> Result<KeyPath> {
    let mut refusal = None;
    for value in values {
        let outcome = checked(draft, |draft| {
            write_fresh(draft, &path, value)?;
            let written = look_at(draft, &path, |place| place.shown.written_shape())?;
            match way {
                Some(way @ Shape::Table(_)) if !is_same_way(way, written) => {
                    Err("That doesn't fit.".into())
                }
                _ => Ok(path.clone()),
            }
        });
        match outcome {
            Ok(path) => return Ok(path),
            Err(cause) => refusal = refusal.or(Some(cause)),
        }
    }
    Err(refusal.unwrap_or_else(|| "That takes no value.".into()))
}

pub(super) fn start(draft: &mut Draft, path: KeyPath) -> Result<KeyPath> {
    let values = look_at(draft, &path, |place| {
        let ways = alternatives(place.shown.shape);
        let is_fixed = matches!(place.key().map(|key| key.default), Some(DefaultValue::Json(_)));
        let is_a_word = place.is_kind(JsonType::Text) && is_fixed;
        let default = place.node().filter(|_| is_a_word).map(value_of);
        // Of the sides and the buttons, these are the ones that a rule most often means.
        let usual = (place.key_name() == "button").then(|| json!("up"));
        usual
            .into_iter()
            .chain(default)
            .chain(ways.iter().map(|way| first_value(place, *way)))
            .collect()
    })?;
    write_any(draft, path, values, None)
}

/// Keeps as much of the old value as the other alternative can hold.
pub(super) fn change_way(draft: &mut Draft, path: KeyPath, way: usize) -> Result<KeyPath> {
    let (values, way) = look_at(draft, &path, |place| {
        let way = *alternatives(place.shown.shape).get(way)?;
        let (written, old) = (place.shown.written_shape(), place.node().map(value_of));
        let old = old.filter(|_| place.source != Source::Default || look::is_number(&written));
        let mut values = Vec::new();
        match (way, old) {
            (_, Some(old)) if is_same_way(way, written) && !look::is_image(place.shown.shape) => {
                values.push(old)
            }
            (Shape::Table(table), Some(old)) if old.is_number() => {
                values.push(table.keys().map(|key| (key.name, old.clone())).collect());
            }
            (Shape::Table(table), Some(old))
                if is_same_way(way, written) && table.name == "image" =>
            {
                values.push(old)
            }
            (Shape::Table(table), Some(old)) => {
                let can_hold = |shape: Shape| {
                    alternatives(shape).into_iter().any(|it| match (it, written) {
                        (Shape::List(item), Shape::List(_)) => {
                            is_same_way(it, written) || look::is_colour(*item)
                        }
                        _ => is_same_way(it, written),
                    })
                };
                let keys = table.keys().filter(|key| can_hold(key.shape));
                values.extend(keys.map(|key| json!({ key.name: old })));
            }
            (_, Some(_)) if matches!(written, Shape::Table(_)) => {
                let parts = place.items().filter(|it| is_same_way(it.shown.written_shape(), way));
                values.extend(parts.filter_map(|it| it.node().map(value_of)));
            }
            _ => {}
        }
        values.push(first_value(place, way));
        Some((values, way))
    })?
    .ok_or("It can't be written in that way.")?;
    write_any(draft, path, values, Some(way))
}
