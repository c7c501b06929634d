//! The changes that a form makes. None leaves the game with an error that it didn't have.

mod conditions;
mod first_values;
mod lists;
mod new_names;
mod rules;
mod steps;
mod values;

use content::Problem;
use content::keys::Shape;
use content::syntax::{JsonType, is_lone_response, quoted, value_of};
use serde_json::{Value, json};

use super::look;
use super::pages::forms_on_the_way;
use super::place::{Context, Place, Source, key_of};
use super::{FormChange, FormEdit, FormOutcome};
use crate::{Cursor, Draft, Files, KeyPath, Reading, Result, Step};

/// A refusal is in the loader's own words.
pub fn change(draft: &mut Draft, FormEdit { change, text }: FormEdit) -> Result<FormOutcome> {
    // These try several values, and have the loader judge each.
    let path = match change {
        FormChange::Start(path) => first_values::start(draft, path)?,
        FormChange::Way(path, way) => first_values::change_way(draft, path, way)?,
        _ => checked(draft, |draft| apply(draft, change, &text))?,
    };
    let document = draft.document()?;
    let context = Context::new(draft, &document);
    let form = forms_on_the_way(&context, &path).pop().map(|form| form.path).unwrap_or_default();
    Ok(FormOutcome { path, form })
}

/// Returns the path of what it changed.
fn apply(draft: &mut Draft, change: FormChange, text: &str) -> Result<KeyPath> {
    match change {
        FormChange::Type(path) => values::type_in(draft, path, text),
        FormChange::Choose(path) => values::choose(draft, path, text),
        FormChange::Start(path) => first_values::start(draft, path),
        FormChange::Way(path, way) => first_values::change_way(draft, path, way),
        FormChange::Remove(path) => lists::remove(draft, path),
        FormChange::AddItem(list, way) => lists::add_item(draft, list, way, text),
        FormChange::Scenery(path) => values::write(draft, &path, scenery(text)?).map(|()| path),
        FormChange::AddScenery(list) => {
            make_own_inside(draft, &list)?;
            Ok(list.join(draft.push(&list, scenery(text)?)?))
        }
        FormChange::AddEntry(map) => lists::add_entry(draft, map, text),
        FormChange::NameEntry(path) => lists::name_entry(draft, path, text),
        FormChange::Move(path, by) => lists::move_by(draft, path, by),
        FormChange::Copy(path) => lists::copy(draft, path),
        FormChange::Declare(kind, user, then) => {
            let used_as = new_names::declare(draft, kind, &user, text)?;
            apply(draft, *then, &used_as)
        }
        FormChange::Rule(change) => rules::apply(draft, change, text),
    }
}

fn scenery(name: &str) -> Result<Value> {
    super::scenery::named(name)
        .ok_or_else(|| format!("No scenery is called {}.", quoted(name)).into())
}

/// The loader's advice is for someone who is writing the text.
fn for_a_form(message: String) -> String {
    match message.split_once("; declare it in") {
        Some((cause, _)) => format!("{cause}. The menu of names can make a new one."),
        None => message,
    }
}

/// Makes a change, and takes it back if that brings an error.
fn checked(
    draft: &mut Draft,
    change: impl FnOnce(&mut Draft) -> Result<KeyPath>,
) -> Result<KeyPath> {
    let before = draft.files().clone();
    let outcome = change(draft).and_then(|path| match new_error(draft, &before, &path)? {
        Some(error) => Err(for_a_form(error.message).into()),
        None => Ok(path),
    });
    if outcome.is_err() {
        let main = draft.main_file()?;
        draft.write(&main, before.get(&main).map_or(&[], |bytes| bytes))?;
    }
    outcome
}

fn new_error(draft: &Draft, before: &Files, changed: &[Step]) -> Result<Option<Problem>> {
    let errors = |reading: Reading| -> Vec<Problem> {
        reading.problems.into_iter().filter(Problem::is_error).collect()
    };
    let is_changed = before.differing(draft.files()).next().is_some();
    let now = if is_changed { errors(draft.read().0) } else { Vec::new() };
    if now.is_empty() {
        return Ok(None);
    }
    let earlier = errors(Reading::of(before, "", 0).0);
    let has_more = now.len() > earlier.len();
    // Mending one error can bring to light another, elsewhere, that it hid.
    let document = draft.document()?;
    let range = Cursor::root(&document).at(changed).node.map_or(0..0, |node| node.range());
    let is_its_fault = |error: &Problem| {
        let is_here = range.contains(&error.range.start);
        let is_new = earlier.iter().all(|old| old.message != error.message);
        is_new && (has_more || is_here) || has_more && is_here
    };
    Ok(now.into_iter().find(is_its_fault))
}

/// Asks something about a place in the files as they stand.
fn look_at<T>(draft: &Draft, path: &[Step], ask: impl FnOnce(&Place) -> T) -> Result<T> {
    let document = draft.document()?;
    let context = Context::new(draft, &document);
    Ok(ask(&context.at(path)))
}

/// Writes out whatever is inherited on the way to `path`, since a change inside such a value would
/// otherwise replace all of it.
fn make_own(draft: &mut Draft, path: &[Step]) -> Result<()> {
    for depth in 1..path.len() {
        let copy = look_at(draft, &path[..depth], |place| {
            let is_in_state = place.table_name() == "state" && place.key_name() != "onEnter";
            if look::is_rule_list(place.shown.shape) && place.shown.node.is_none() {
                let inherits = is_in_state || !place.inherited_rules().is_empty();
                return inherits.then(|| json!(["inherited"]));
            }
            let node = place.node()?;
            let is_a_kind =
                place.is_form() && matches!(place.shown.written_shape(), Shape::Word(_));
            match place.source {
                _ if is_a_kind && node.kind() == JsonType::Text => {
                    Some(json!({ "tile": node.name() }))
                }
                Source::Written => None,
                _ => Some(value_of(node)),
            }
        })?;
        if let Some(copy) = copy {
            draft.set(&path[..depth], copy)?;
        }
    }
    Ok(())
}

/// The same, for a change among the items or the keys of what is at `path`.
fn make_own_inside(draft: &mut Draft, path: &KeyPath) -> Result<()> {
    let inside = path.join(0);
    list_lone_response(draft, &inside)?;
    make_own(draft, &inside)
}

/// Puts a lone response on the way to `path` in a list. Without its action, even for a moment, its
/// keys would be taken for the names of several.
fn list_lone_response(draft: &mut Draft, path: &[Step]) -> Result<()> {
    let [_, _, key, Step::Index(_), ..] = path else { return Ok(()) };
    let list = &path[..3];
    let is_lone = |place: &Place| place.node().is_some_and(is_lone_response);
    if key_of(key) == "responses"
        && look_at(draft, list, is_lone)?
        && let Some(response) = lists::source_of(draft, list)?
    {
        draft.set(list, json!([]))?;
        draft.push(list, response)?;
    }
    Ok(())
}
