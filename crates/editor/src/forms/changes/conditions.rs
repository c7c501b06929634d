//! Changes to the conditions of a rule.

use content::keys::rule::CONDITION;
use content::syntax::quoted;
use serde_json::{Map, Value, json};

use super::first_values::{fill_blanks, first_value, from_json};
use super::lists::{self, source_of};
use super::{look_at, make_own_inside};
use crate::forms::TestAt;
use crate::forms::place::parent_of;
use crate::forms::rules::wording::{CONDITIONS, companions, tests, wording};
use crate::{Draft, KeyPath, Result, Step, alternatives};

fn new_test(draft: &Draft, path: &KeyPath, test: &str) -> Result<Value> {
    if tests().all(|known| known != test) {
        return Err(format!("No condition is called {}.", quoted(test)).into());
    }
    look_at(draft, &path.join(test), |place| {
        let by_shape =
            alternatives(CONDITION.key(test).shape).first().map(|it| first_value(place, *it));
        wording(CONDITIONS, test).first.map_or_else(|| json!({ test: by_shape }), from_json)
    })
}

pub(super) fn add(draft: &mut Draft, list: KeyPath, test: &str) -> Result<KeyPath> {
    make_own_inside(draft, &list)?;
    let (count, is_written) = look_at(draft, &list, |it| (it.entries().len(), it.is_written()))?;
    let path = list.join(count);
    let condition = new_test(draft, &path, test)?;
    match is_written {
        true => draft.insert(&path, condition)?,
        false => draft.set(&list, condition)?,
    }
    fill_blanks(draft, &path)?;
    Ok(path.join(test))
}

/// Makes a test a condition by itself, and returns its path.
fn set_apart(draft: &mut Draft, TestAt { condition, key }: &TestAt) -> Result<KeyPath> {
    make_own_inside(draft, condition)?;
    let (others, is_either) = look_at(draft, condition, |place| {
        let others: Vec<_> = place.tests().into_iter().filter(|it| it != key).collect();
        (others, place.parent().key_name() == "any")
    })?;
    let Some(Step::Index(index)) = condition.last() else {
        return Err("That is no condition.".into());
    };
    if others.is_empty() {
        return Ok(condition.clone());
    }
    let mut test = Map::new();
    for name in std::iter::once(key.as_str()).chain(companions(key)) {
        test.extend(draft.value(&condition.join(name))?.map(|value| (name.to_owned(), value)));
        if others.iter().all(|other| !companions(other).contains(&name)) {
            draft.remove(&condition.join(name))?;
        }
    }
    // Beside the rest, in an `any`, it would be one more way to pass.
    let path = match is_either {
        true => {
            let all = condition.join("all");
            all.join(look_at(draft, &all, |all| all.entries().len())?)
        }
        false => parent_of(condition).join(index + 1),
    };
    draft.insert(&path, Value::Object(test))?;
    Ok(path)
}

pub(super) fn change(draft: &mut Draft, at: &TestAt, test: &str) -> Result<KeyPath> {
    if at.key == test && draft.value(&at.condition.join(test))?.is_some() {
        return Ok(at.condition.join(test));
    }
    let path = set_apart(draft, at)?;
    let is_nesting = |key: &str| ["not", "any", "all"].contains(&key);
    if is_nesting(test) && is_nesting(&at.key) {
        draft.rename_key(&path.join(&*at.key), test)?;
    } else if is_nesting(test) {
        wrap(draft, &path, test)?;
    } else {
        draft.set(&path, new_test(draft, &path, test)?)?;
        fill_blanks(draft, &path)?;
    }
    Ok(path.join(test))
}

/// Puts a condition inside a new one, under `key`.
fn wrap(draft: &mut Draft, path: &KeyPath, key: &str) -> Result<()> {
    let inner = source_of(draft, path)?.ok_or("That condition is no longer there.")?;
    draft.set(path, json!({ key: [] }))?;
    draft.set(&path.join(key), inner)
}

pub(super) fn negate(draft: &mut Draft, at: &TestAt) -> Result<KeyPath> {
    let path = set_apart(draft, at)?;
    let count = look_at(draft, &path.join("not"), |inner| inner.entries().len())?;
    match source_of(draft, &path.join("not").join(0))? {
        Some(inner) if count == 1 => draft.set(&path, inner)?,
        _ if at.key == "not" => draft.rename_key(&path.join("not"), "all")?,
        _ => wrap(draft, &path, "not")?,
    }
    Ok(path)
}

pub(super) fn remove(draft: &mut Draft, at: &TestAt) -> Result<KeyPath> {
    let path = set_apart(draft, at)?;
    let (list, near) = (parent_of(&path), lists::remove(draft, path)?);
    // An `else` needs its `if`, and so keeps an empty one.
    let is_needless = look_at(draft, &list, |list| {
        ["if", "dependsOn"].contains(&list.key_name())
            && list.entries().is_empty()
            && !list.parent().get("else").is_given()
    })?;
    if is_needless {
        draft.remove(&list)?;
    }
    Ok(near)
}

pub(super) fn compare(
    draft: &mut Draft,
    TestAt { condition, key }: &TestAt,
    to: &str,
) -> Result<KeyPath> {
    make_own_inside(draft, condition)?;
    let (old, new) =
        (condition.join(&**key), condition.join(if to == "false" { "is" } else { to }));
    match (key.as_str(), to) {
        ("", "") => {}
        (_, "") => draft.remove(&old)?,
        ("", _) => draft.set(&new, json!(1))?,
        _ if old == new => {}
        _ => draft.rename_key(&old, if to == "false" { "is" } else { to })?,
    }
    if to == "false" {
        draft.set(&new, json!(false))?;
    }
    Ok(if to.is_empty() { condition.clone() } else { new })
}
