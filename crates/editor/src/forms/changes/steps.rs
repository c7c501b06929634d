//! Changes to a rule's steps. A short way of writing them is spelt out only when it must be.

use content::keys::Shape;
use content::keys::actions::ACTIONS;
use content::syntax::{JsonType, quoted, value_of};
use serde_json::{Map, Value, json};
use sim::game::Target;

use super::first_values::{fill_blanks, first_value, from_json};
use super::lists::{self, source_of};
use super::{look_at, make_own_inside};
use crate::forms::StepAt;
use crate::forms::place::{key_of, parent_of};
use crate::forms::rules::wording::{self, wording};
use crate::{Draft, KeyPath, NewValue, Result, Step, alternatives};

const GONE: &str = "That step is no longer there.";

/// The keys of a new step with this action, to be written at `path`.
fn new_step(draft: &Draft, path: &KeyPath, action: &str) -> Result<Map<String, Value>> {
    let keys =
        ACTIONS.find(action).ok_or_else(|| format!("No action is called {}.", quoted(action)))?;
    look_at(draft, path, |place| {
        let mut step = Map::from_iter([("action".to_owned(), json!(action))]);
        let needed =
            alternatives(keys.payload.shape).first().copied().filter(|_| keys.name.needs_payload());
        let payload = wording(wording::ACTIONS, action).first.map(from_json);
        let payload = payload.or(needed.map(|shape| first_value(place, shape)));
        step.extend(payload.map(|payload| ("payload".to_owned(), payload)));
        // It would happen to nobody.
        if keys.target == Some(Target::Other) && place.cast().other.is_none() {
            step.insert("target".into(), json!("self"));
        }
        step
    })
}

fn insert(draft: &mut Draft, path: KeyPath, action: &str) -> Result<KeyPath> {
    let step = new_step(draft, &path, action)?;
    draft.insert(&path, if step.len() == 1 { json!(action) } else { step.into() })?;
    fill_blanks(draft, &path)?;
    Ok(path)
}

pub(super) fn add(draft: &mut Draft, list: KeyPath, action: &str) -> Result<KeyPath> {
    make_own_inside(draft, &list)?;
    if look_at(draft, &list, |list| list.key_name() == "do")? {
        gather(draft, &parent_of(&list))?;
    }
    let count = look_at(draft, &list, |list| list.entries().len())?;
    insert(draft, list.join(count), action)
}

pub(super) fn add_after(draft: &mut Draft, at: &StepAt, action: &str) -> Result<KeyPath> {
    let step = set_apart(draft, at)?;
    let Some(Step::Index(index)) = step.last() else { return Err(GONE.into()) };
    insert(draft, parent_of(&step).join(index + 1), action)
}

/// A step's first key and value, and then its others as they are written.
type Taken = (Value, Vec<(&'static str, NewValue)>);

/// Takes a holder's own actions out of it, as a step each.
fn take_deeds(draft: &mut Draft, holder: &KeyPath) -> Result<Vec<Taken>> {
    let deeds: Vec<(&str, Value, bool)> = look_at(draft, holder, |holder| {
        let deeds = holder.deeds().into_iter().map(|deed| {
            let value = holder.get(deed.key).node().map_or(Value::Null, value_of);
            let entry = || json!({ deed.payload.step_name(): deed.payload.node().map(value_of) });
            let has_target =
                deed.key == "action" || deed.keys().is_some_and(|it| it.target.is_some());
            (deed.key, if deed.is_entry() { entry() } else { value }, has_target)
        });
        deeds.collect()
    })?;
    let mut steps = Vec::new();
    for (key, value, has_target) in &deeds {
        let mut others = Vec::new();
        for (name, is_its) in [("payload", *key == "action"), ("target", *has_target)] {
            others.extend(
                source_of(draft, &holder.join(name))?.filter(|_| is_its).map(|it| (name, it)),
            );
        }
        let is_bare = *key == "action" && others.is_empty();
        steps.push((if is_bare { value.clone() } else { json!({ *key: value }) }, others));
    }
    if !deeds.is_empty() {
        let keys = ["payload", "target"].into_iter().chain(deeds.iter().map(|deed| deed.0));
        keys.into_iter().try_for_each(|key| draft.remove(&holder.join(key)))?;
    }
    Ok(steps)
}

fn put_steps(draft: &mut Draft, list: &KeyPath, first: usize, steps: Vec<Taken>) -> Result<()> {
    for (place, (step, others)) in (first..).zip(steps) {
        draft.insert(&list.join(place), step)?;
        others.into_iter().try_for_each(|(key, it)| draft.set(&list.join(place).join(key), it))?;
    }
    Ok(())
}

/// Moves a holder's own actions into its `do`.
fn gather(draft: &mut Draft, holder: &KeyPath) -> Result<()> {
    let steps = take_deeds(draft, holder)?;
    put_steps(draft, &holder.join("do"), 0, steps)
}

/// Makes a step an item of a list, by itself, and returns its path.
pub(super) fn set_apart(draft: &mut Draft, StepAt { holder, part }: &StepAt) -> Result<KeyPath> {
    make_own_inside(draft, holder)?;
    let (is_plain, count) = look_at(draft, holder, |it| (it.is_plain_step(), it.deeds().len()))?;
    match (*part, holder.last()) {
        (None, _) => Ok(holder.clone()),
        (Some(part), _) if part >= count => Err(GONE.into()),
        (Some(_), _) if is_plain && count == 1 => Ok(holder.clone()),
        (Some(part), Some(Step::Index(index))) if is_plain => {
            let (steps, list) = (take_deeds(draft, holder)?, parent_of(holder));
            put_steps(draft, &list, index + 1, steps)?;
            draft.remove(holder)?;
            Ok(list.join(index + part))
        }
        (Some(part), _) => gather(draft, holder).map(|()| holder.join("do").join(part)),
    }
}

pub(super) fn remove(draft: &mut Draft, at: &StepAt) -> Result<KeyPath> {
    make_own_inside(draft, &at.holder)?;
    let among_others = look_at(draft, &at.holder, |holder| {
        let deeds = holder.deeds();
        let deed = deeds.get(at.part?).filter(|it| deeds.len() > 1 && it.key != "action")?;
        Some(deed.payload.path.clone())
    })?;
    let step = among_others.map_or_else(|| set_apart(draft, at), Ok)?;
    let (list, near) = (parent_of(&step), lists::remove(draft, step)?);
    let is_empty = look_at(draft, &list, |list| list.entries().is_empty())?;
    if is_empty && list.last().map(key_of) == Some("else") {
        draft.remove(&list)?;
    }
    Ok(near)
}

/// The payload stays if the new action takes the same.
pub(super) fn change_action(draft: &mut Draft, at: &StepAt, action: &str) -> Result<KeyPath> {
    make_own_inside(draft, &at.holder)?;
    let (count, old) = look_at(draft, &at.holder, |holder| {
        let deeds = holder.deeds();
        (
            deeds.len(),
            at.part.and_then(|part| deeds.get(part)).map(|it| (it.key, it.action.clone())),
        )
    })?;
    let (old_key, old_action) = old.ok_or(GONE)?;
    if old_action == action {
        return Ok(at.holder.join(old_key));
    }
    let holder = if count > 1 { set_apart(draft, at)? } else { at.holder.clone() };
    let mut step = new_step(draft, &holder, action)?;
    let [old, new] = [&*old_action, action].map(|name| ACTIONS.find(name));
    let keeps_payload = old_key == "action"
        && match old.zip(new).map(|(old, new)| (old.payload.shape, new.payload.shape)) {
            Some((Shape::Table(old), Shape::Table(new))) => old.name == new.name,
            Some((Shape::Amount(old), Shape::Amount(new))) => old.max == new.max,
            _ => false,
        };
    let has_target =
        look_at(draft, &holder, |it| it.is_kind(JsonType::Map) && it.get("target").is_given())?;
    step.retain(|key, _| !(key == "payload" && keeps_payload || key == "target" && has_target));
    if !keeps_payload {
        draft.remove(&holder.join("payload"))?;
    }
    if new.is_some_and(|keys| keys.target.is_none()) {
        draft.remove(&holder.join("target"))?;
    }
    if old_key != "action" {
        draft.remove(&holder.join(old_key))?;
    }
    step.into_iter().try_for_each(|(key, value)| draft.set(&holder.join(key), value))?;
    if !keeps_payload {
        fill_blanks(draft, &holder.join("payload"))?;
    }
    Ok(holder.join("action"))
}
