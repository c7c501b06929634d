//! Adding, moving and removing the items of a list, or the entries of a `{…}`.

use content::keys::Shape;
use content::keys::names::SETTING_PREFIX;
use content::syntax::{JsonType, is_comment, quoted, value_of};
use serde_json::json;

use super::first_values::{behaviour, fill_blanks, first_value, write_any};
use super::{list_lone_response, look_at, make_own, make_own_inside};
use crate::forms::inheritance::inheritance_of;
use crate::forms::look::{self, Look};
use crate::forms::place::{key_of, parent_of};
use crate::{Cursor, Draft, KeyPath, NewValue, Result, Step, alternatives, path};

pub(super) fn add_item(
    draft: &mut Draft,
    list: KeyPath,
    way: Option<usize>,
    text: &str,
) -> Result<KeyPath> {
    let (value, free_name, is_idle) = look_at(draft, &list, |place| {
        let count = place.entries().len();
        let item = place.get(count);
        let ways = alternatives(item.shown.shape);
        let value = match (way, ways.first()) {
            (Some(way), _) => ways.get(way).map_or(json!(0), |way| first_value(&item, *way)),
            (None, Some(Shape::Table(_))) => behaviour(text),
            (None, _) => json!(text.trim()),
        };
        let is_free = |name: &String| place.get(&**name).node().is_none();
        let is_named =
            place.is_kind(JsonType::Map) && matches!(place.shown.written_shape(), Shape::Map(..));
        let name = (count + 1..).map(|it| it.to_string()).find(is_free).filter(|_| is_named);
        let is_idle = place.key_name() == "action" && place.word().as_deref() == Some("idle");
        (value, name, is_idle)
    })?;
    if value == "" {
        return Err("Type a name first.".into());
    }
    make_own_inside(draft, &list)?;
    let path = match free_name {
        None if !is_idle => list.join(draft.push(&list, value)?),
        _ => {
            let path = list.join(free_name.map_or(Step::Index(0), Step::Key));
            draft.set(&path, value)?;
            path
        }
    };
    fill_blanks(draft, &path)?;
    Ok(path)
}

pub(super) fn add_entry(draft: &mut Draft, map: KeyPath, name: &str) -> Result<KeyPath> {
    let name = name.trim();
    let path = map.join(name);
    let (is_taken, is_symbol, value) = look_at(draft, &path, |entry| {
        let first = alternatives(entry.shown.shape)
            .first()
            .map_or(json!(0), |way| first_value(entry, *way));
        let is_symbol = ["legend", "palette"].contains(&entry.parent().key_name());
        let value = if entry.parent().key_name() == "words" { json!(name) } else { first };
        let setting = name.strip_prefix(SETTING_PREFIX).and_then(|name| {
            let setting = entry.context.at(&path!["runtimeConfiguration", name]);
            let values =
                [setting.get("default"), setting.get("choices").get(0), setting.get("min")];
            values.iter().find_map(|it| it.node().map(value_of))
        });
        (entry.is_written(), is_symbol, setting.unwrap_or(value))
    })?;
    check_name(name, is_symbol)?;
    if is_taken {
        return Err(format!("There is already one called {}.", quoted(name)).into());
    }
    // Where the table says nothing, only the loader knows whether it holds a number or entries.
    if look_at(draft, &path, |entry| alternatives(entry.shown.shape).is_empty())? {
        return write_any(draft, path, vec![json!({}), json!(1), json!([])], None);
    }
    make_own(draft, &path)?;
    draft.set(&path, value)?;
    fill_blanks(draft, &path)?;
    Ok(path)
}

pub(super) fn check_name(name: &str, is_symbol: bool) -> Result<()> {
    match name {
        "" => Err("Type a name first.".into()),
        _ if is_comment(name) && !is_symbol => {
            Err("A name can't begin with _ or $, which marks a note.".into())
        }
        _ => Ok(()),
    }
}

pub(super) fn name_entry(draft: &mut Draft, path: KeyPath, name: &str) -> Result<KeyPath> {
    check_name(name.trim(), false)?;
    make_own(draft, &path)?;
    draft.rename_key(&path, name.trim())?;
    Ok(parent_of(&path).join(name.trim()))
}

pub(super) fn remove(draft: &mut Draft, path: KeyPath) -> Result<KeyPath> {
    if !look_at(draft, &path, |place| {
        place.is_written() || place.is_item() || place.shown.node.is_some()
    })? {
        return Ok(path);
    }
    list_lone_response(draft, &path)?;
    make_own(draft, &path)?;
    draft.remove(&path)?;
    let holder = parent_of(&path);
    tidy(draft, &holder)?;
    Ok(match path.last() {
        Some(Step::Index(index)) => holder.join(index.saturating_sub(1)),
        _ => path,
    })
}

/// Removes a key that has come to say no more than leaving it out would.
pub(super) fn tidy(draft: &mut Draft, path: &KeyPath) -> Result<()> {
    let says_nothing = look_at(draft, path, |place| {
        let Some(node) = place.node().filter(|_| place.key().is_some()) else { return false };
        let entries = place.shown.children();
        if look::is_rule_list(place.shown.shape) {
            let is_kept =
                !entries.is_empty() && entries.iter().all(|it| inheritance_of(it.1) == Some(true));
            return is_kept || entries.is_empty() && place.inherited_rules().is_empty();
        }
        let is_empty = node.source().chars().all(|it| "[]{}".contains(it) || it.is_whitespace());
        let hides = |(_, layer): &(_, Cursor)| !layer.children().is_empty();
        let is_the_default = place.key_name() == "with" || place.key_name() == "location";
        let is_needed =
            matches!(place.look(), Look::Conditions | Look::Steps) || place.key_name() == "hud";
        is_empty
            && !is_needed
            && (place.adds_up || is_the_default || !place.behind.iter().any(hides))
    })?;
    if says_nothing { draft.remove(path) } else { Ok(()) }
}

pub(super) fn move_by(draft: &mut Draft, path: KeyPath, by: i32) -> Result<KeyPath> {
    make_own(draft, &path)?;
    let list = parent_of(&path);
    let steps: Vec<Step> =
        look_at(draft, &list, |list| list.shown.children().into_iter().map(|it| it.0).collect())?;
    let from = steps
        .iter()
        .position(|step| Some(step) == path.last())
        .ok_or("That is no longer there.")?;
    let Some(to) = from.checked_add_signed(by as isize).filter(|to| *to < steps.len()) else {
        return Ok(path);
    };
    if !key_of(&steps[from]).is_empty() {
        draft.move_item(&list, from, to)?;
        return Ok(path);
    }
    // What is known by its place must keep the id that this gave it.
    for place in [from, to] {
        let id = look_at(draft, &list.join(place), |item| {
            let text = item.context.document.text().to_lowercase();
            let may_be_named = text.contains("dialogresponse") || text.contains("chosenresponse");
            item.id_key()
                .map(|(key, _)| item.get(key))
                .filter(|id| may_be_named && !id.is_written())
                .map(|id| id.path)
        })?;
        if let Some(id) = id {
            draft.set(&id, json!(place + 1))?;
        }
    }
    draft.move_item(&list, from, to)?;
    Ok(list.join(to))
}

pub(super) fn copy(draft: &mut Draft, path: KeyPath) -> Result<KeyPath> {
    make_own(draft, &path)?;
    let (Some(Step::Index(index)), Some(copy)) = (path.last(), source_of(draft, &path)?) else {
        return Err("That can't be duplicated.".into());
    };
    let next = parent_of(&path).join(index + 1);
    draft.insert(&next, copy)?;
    // No two triggers can share one.
    if look_at(draft, &next.join("id"), |id| id.key().is_some())? {
        draft.remove(&next.join("id"))?;
    }
    Ok(next)
}

/// A value just as it is written, to be put elsewhere.
pub(super) fn source_of(draft: &Draft, path: &[Step]) -> Result<Option<NewValue>> {
    let document = draft.document()?;
    Ok(Cursor::root(&document)
        .at(path)
        .given()
        .map(|node| NewValue::copy_of(node, document.text())))
}
