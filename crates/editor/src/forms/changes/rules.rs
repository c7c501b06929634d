//! Changes to whole rules, and to what a list of them inherits.

use content::syntax::value_of;
use serde_json::{Value, json};

use super::first_values::from_json;
use super::lists::{self, source_of};
use super::{conditions, look_at, make_own, make_own_inside, steps};
use crate::forms::RuleChange;
use crate::forms::inheritance::inheritance_of;
use crate::forms::look::rule_table;
use crate::forms::place::{key_of, parent_of};
use crate::forms::rules::wording::{OCCASIONS, wording};
use crate::{Draft, KeyPath, NewValue, Result, Step};

pub(super) fn apply(draft: &mut Draft, change: RuleChange, text: &str) -> Result<KeyPath> {
    match change {
        RuleChange::AddRule(owner) => add_new(draft, owner.join(text)),
        RuleChange::AddEntering(object) => {
            add_new(draft, object.join("states").join(text).join("onEnter"))
        }
        RuleChange::Occasion(rule) => change_occasion(draft, rule, text),
        RuleChange::KeepInherited(list) => set_inheritance(draft, list, "inherited"),
        RuleChange::DropInherited(list) => set_inheritance(draft, list, "not_inherited"),
        RuleChange::CopyInherited(list) => copy_inherited(draft, list),
        RuleChange::AddStep(list) => steps::add(draft, list, text),
        RuleChange::AddStepAfter(at) => steps::add_after(draft, &at, text),
        RuleChange::Action(at) => steps::change_action(draft, &at, text),
        RuleChange::MoveStep(at, by) => {
            let step = steps::set_apart(draft, &at)?;
            lists::move_by(draft, step, by)
        }
        RuleChange::CopyStep(at) => {
            let step = steps::set_apart(draft, &at)?;
            lists::copy(draft, step)
        }
        RuleChange::RemoveStep(at) => steps::remove(draft, &at),
        RuleChange::GuardStep(at) => {
            let step = steps::set_apart(draft, &at)?;
            conditions::add(draft, step.join("if"), text)
        }
        RuleChange::AddTest(list) => conditions::add(draft, list, text),
        RuleChange::Test(at) => conditions::change(draft, &at, text),
        RuleChange::Negate(at) => conditions::negate(draft, &at),
        RuleChange::RemoveTest(at) => conditions::remove(draft, &at),
        RuleChange::Compare(at) => conditions::compare(draft, &at, text),
    }
}

/// The keys that a new rule of this list begins with.
fn first_keys(list: &KeyPath) -> serde_json::Map<String, Value> {
    match wording(OCCASIONS, list.last().map_or("", key_of)).first.map(from_json) {
        Some(Value::Object(keys)) => keys,
        _ => serde_json::Map::new(),
    }
}

fn add_new(draft: &mut Draft, list: KeyPath) -> Result<KeyPath> {
    let mut rule = first_keys(&list);
    rule.insert("do".into(), json!([]));
    Ok(add(draft, &list, Value::Object(rule).into())?.join("do"))
}

/// It goes before inherited rules that come last, since one of those may remove the object.
fn add(draft: &mut Draft, list: &KeyPath, rule: NewValue) -> Result<KeyPath> {
    make_own_inside(draft, list)?;
    let place = look_at(draft, list, |list| {
        let items = list.entries();
        items.len() - usize::from(items.last().is_some_and(|it| inheritance_of(it.1).is_some()))
    })?;
    draft.insert(&list.join(place), rule)?;
    Ok(list.join(place))
}

/// The rule loses the keys that the other occasion has no use for.
fn change_occasion(draft: &mut Draft, rule: KeyPath, occasion: &str) -> Result<KeyPath> {
    let old_list = parent_of(&rule);
    let list = parent_of(&old_list).join(occasion);
    if list == old_list {
        return Ok(rule);
    }
    make_own(draft, &rule)?;
    let table =
        look_at(draft, &list, |list| rule_table(list.shown.shape))?.ok_or("No rule goes there.")?;
    let keys: Vec<Step> =
        look_at(draft, &rule, |rule| rule.entries().into_iter().map(|it| it.0).collect())?;
    for step in keys.iter().filter(|step| table.keys().all(|key| key.name != key_of(step))) {
        draft.remove(&rule.join(step.clone()))?;
    }
    // Not every occasion takes a bare word.
    let source = match draft.value(&rule)? {
        Some(Value::String(action)) => json!({ "action": action }).into(),
        _ => source_of(draft, &rule)?.ok_or("That rule is no longer there.")?,
    };
    lists::remove(draft, rule)?;
    let moved = add(draft, &list, source)?;
    for (key, value) in first_keys(&list) {
        if draft.value(&moved.join(&*key))?.is_none() {
            draft.set(&moved.join(key), value)?;
        }
    }
    Ok(moved)
}

fn marker_of(draft: &mut Draft, list: &KeyPath) -> Result<Option<usize>> {
    make_own_inside(draft, list)?;
    look_at(draft, list, |list| list.entries().iter().position(|it| inheritance_of(it.1).is_some()))
}

fn set_inheritance(draft: &mut Draft, list: KeyPath, word: &str) -> Result<KeyPath> {
    match marker_of(draft, &list)? {
        Some(place) => draft.set(&list.join(place), json!(word))?,
        None => drop(draft.push(&list, json!(word))?),
    }
    lists::tidy(draft, &list)?;
    Ok(list)
}

fn copy_inherited(draft: &mut Draft, list: KeyPath) -> Result<KeyPath> {
    let first = marker_of(draft, &list)?.ok_or("It inherits no rules there.")?;
    let rules: Vec<Value> = look_at(draft, &list, |list| {
        list.inherited_rules().iter().filter_map(|(_, rule)| rule.node.map(value_of)).collect()
    })?;
    for (place, rule) in rules.into_iter().enumerate() {
        draft.insert(&list.join(first + place), rule)?;
    }
    Ok(set_inheritance(draft, list, "not_inherited")?.join(first))
}
