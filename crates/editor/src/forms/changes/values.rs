//! Writing what was typed or chosen.

use content::keys::Shape;
use content::keys::behaviours::BEHAVIOURS;
use content::syntax::{JsonType, value_of};
use serde_json::{Value, json};

use super::{lists, look_at, make_own};
use crate::forms::look::{self, Look};
use crate::forms::place::{Place, key_of, parent_of};
use crate::{Draft, KeyPath, Result, Step, alternatives};

/// By table, the keys of which only one can be written.
const RIVALS: [(&str, &[&str]); 2] =
    [("level", &["rows", "file", "map"]), ("modify", &["times", "plus", "to"])];

pub(super) fn type_in(draft: &mut Draft, path: KeyPath, text: &str) -> Result<KeyPath> {
    let (is_key, is_lines, value) = look_at(draft, &path, |place| {
        let is_lines = match place.look() {
            Look::Picture => place.is_kind(JsonType::List) && text.contains('\n'),
            look => matches!(look, Look::Lines),
        };
        (place.key().is_some(), is_lines, spelt(place, text))
    })?;
    if text.trim().is_empty() && is_key {
        return lists::remove(draft, path);
    }
    match is_lines {
        true => set_lines(draft, &path, text)?,
        false => write(draft, &path, value)?,
    }
    Ok(path)
}

/// The value that a text stands for at a place.
fn spelt(place: &Place, text: &str) -> Value {
    let ways = alternatives(place.shown.shape);
    match (serde_json::from_str(text), place.look()) {
        (Ok(truth @ Value::Bool(_)), _) if ways.is_empty() || place.shown.shape.takes_truth() => {
            truth
        }
        (Ok(number @ Value::Number(_)), _)
            if ways.is_empty() || ways.iter().any(look::is_number) =>
        {
            number
        }
        // As people type them: ".5", "+3" and "007".
        (_, Look::Number) if let Ok(number) = text.trim().parse::<sim::Num>() => {
            serde_json::from_str(&number.to_string()).unwrap_or_else(|_| text.into())
        }
        (_, Look::Text) => text.into(),
        (_, Look::Picture) if place.is_kind(JsonType::List) && !text.starts_with('#') => {
            json!([text])
        }
        _ => text.trim().into(),
    }
}

pub(super) fn write(draft: &mut Draft, path: &KeyPath, value: Value) -> Result<()> {
    make_own(draft, path)?;
    draft.set(path, value)?;
    let (table, key) = look_at(draft, path, |place| (place.table_name(), place.key_name()))?;
    let rivals = RIVALS.iter().filter(|(name, keys)| *name == table && keys.contains(&key));
    for rival in rivals.flat_map(|(_, keys)| *keys).filter(|rival| **rival != key) {
        let path = parent_of(path).join(*rival);
        if *rival == "rows" && draft.value(&path)?.is_some() {
            draft.notify(
                "The level's ground now comes from that file. Undo brings back what was drawn."
                    .into(),
            );
        }
        draft.remove(&path)?;
    }
    Ok(())
}

/// Changes only the lines that differ.
fn set_lines(draft: &mut Draft, path: &KeyPath, text: &str) -> Result<()> {
    let new: Vec<&str> = text.split('\n').collect();
    let (old, can_stand_alone) = look_at(draft, path, |place| {
        let list = place.node().filter(|_| place.is_written() && place.is_kind(JsonType::List));
        let old = list.map(|list| list.items().map(|it| it.name().to_owned()).collect::<Vec<_>>());
        (old, matches!(place.shown.written_shape(), Shape::List(Shape::Template)))
    })?;
    let Some(old) = old else {
        return write(
            draft,
            path,
            if can_stand_alone && new.len() == 1 { json!(text) } else { json!(new) },
        );
    };
    let same_start = old.iter().zip(&new).take_while(|(old, new)| old == *new).count();
    let (old, new) = (&old[same_start..], &new[same_start..]);
    let same_end =
        old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == *new).count();
    let (old, new) = (&old[..old.len() - same_end], &new[..new.len() - same_end]);
    for (at, line) in new.iter().enumerate() {
        match old.get(at) {
            Some(old) if old == line => {}
            Some(_) => draft.set(&path.join(same_start + at), json!(line))?,
            None => draft.insert(&path.join(same_start + at), json!(line))?,
        }
    }
    (new.len()..old.len()).try_for_each(|_| draft.remove(&path.join(same_start + new.len())))
}

pub(super) fn choose(draft: &mut Draft, path: KeyPath, text: &str) -> Result<KeyPath> {
    let text = text.trim();
    if text.is_empty() {
        return Err("Type a name first.".into());
    }
    let (table, is_long, key) = look_at(draft, &path, |place| {
        (place.own_table(), place.is_kind(JsonType::Map), place.key_name())
    })?;
    if table.is_some_and(look::is_behaviour) {
        change_behaviour(draft, &path, text, is_long)?;
    } else {
        write(draft, &path, text.into())?;
    }
    // The answer that it named was another dialog's.
    let answer = parent_of(&path).join("dialogResponse");
    if key == "dialogID" && draft.value(&answer)?.is_some() {
        let is_there = look_at(draft, &answer, |place| {
            let known = crate::forms::menus::names_for(
                place,
                content::keys::names::Namespace::Response,
                false,
            );
            place.items().all(|it| it.word().is_some_and(|word| known.contains(&word)))
        })?;
        if !is_there {
            super::first_values::write_fresh(draft, &answer, json!("?"))?;
        }
    }
    Ok(path)
}

/// Keeps the options that the new behaviour has too.
fn change_behaviour(draft: &mut Draft, path: &KeyPath, name: &str, is_long: bool) -> Result<()> {
    let first = super::first_values::behaviour(name);
    let Some((_, table, _)) = BEHAVIOURS.find(name).filter(|_| is_long) else {
        return write(draft, path, first);
    };
    make_own(draft, &path.join("name"))?;
    let old: Vec<(Step, Option<Value>)> = look_at(draft, path, |place| {
        place.shown.children().into_iter().map(|(step, it)| (step, it.node.map(value_of))).collect()
    })?;
    for (step, _) in old.iter().filter(|(step, _)| table.keys().all(|key| key.name != key_of(step)))
    {
        draft.remove(&path.join(step.clone()))?;
    }
    draft.set(&path.join("name"), json!(name))?;
    let is_new = |(key, _): &(&String, &Value)| old.iter().all(|(step, _)| key_of(step) != *key);
    let mut options = first.as_object().into_iter().flatten().filter(is_new);
    options.try_for_each(|(key, value)| draft.set(&path.join(&**key), value.clone()))
}
