//! Declaring a variable, a dialog or the like from the place that will use it.

use content::keys::names::{Namespace, SETTING_PREFIX};
use content::keys::rule::TARGETS;
use content::syntax::JsonType;
use serde_json::json;
use sim::game::Target;

use super::first_values::first_table;
use super::lists::{add_item, check_name};
use super::look_at;
use crate::forms::NewKind;
use crate::forms::place::{object_of, parent_of};
use crate::{Draft, KeyPath, Result, path};

/// Returns the name as `user` must write it. A name that is there already is left as it is.
pub(super) fn declare(
    draft: &mut Draft,
    kind: NewKind,
    user: &KeyPath,
    name: &str,
) -> Result<String> {
    let name = name.trim();
    check_name(name, false)?;
    let (path, value, prefix) = match kind {
        NewKind::Variable => (path!["variables", name], json!(0), ""),
        NewKind::Flag => (path!["variables", name], json!(false), ""),
        NewKind::OwnVariable => {
            let owner = object_of(user).ok_or("Only an object has variables of its own.")?;
            (path!["objects", owner, "variables", name], json!(0), "self.")
        }
        NewKind::Setting => (path!["runtimeConfiguration", name], json!({}), SETTING_PREFIX),
        NewKind::Object => (path!["objects", name], first_table("object"), ""),
        NewKind::Script => (path!["scripts", name], json!([]), ""),
        NewKind::Theme => (path!["themes", name], json!({}), ""),
        NewKind::State => {
            let states = path!["objects", owner_of_state(draft, user)?, "states"];
            // An object begins in its first state, and until now it was in none.
            if look_at(draft, &states, |states| states.entries().is_empty())? && name != FIRST_STATE
            {
                draft.set(&states.join(FIRST_STATE), json!({}))?;
            }
            (states.join(name), json!({}), "")
        }
        NewKind::Button
            if look_at(draft, &path!["buttons"], |it| {
                it.is_written() && !it.is_kind(JsonType::Map)
            })? =>
        {
            draft.push(&path!["buttons"], json!(name))?;
            return Ok(name.to_owned());
        }
        NewKind::Button => (path!["buttons", name], json!({}), ""),
        NewKind::Dialog => {
            let is_it =
                |it: crate::forms::place::Place| it.get("dialogID").word().as_deref() == Some(name);
            if !look_at(draft, &path!["dialogs"], |dialogs| dialogs.items().any(is_it))? {
                draft.push(&path!["dialogs"], json!({ "dialogID": name, "dialog": "Hello!" }))?;
            }
            return Ok(name.to_owned());
        }
    };
    let is_there = look_at(draft, &parent_of(&path), |holder| {
        holder.entries().iter().any(|(step, _)| Some(step) == path.last())
    })?;
    if !is_there {
        draft.set(&path, value)?;
    }
    Ok([prefix, name].concat())
}

const FIRST_STATE: &str = "normal";

/// The object that a step happens to, or the hero where only playing would tell.
fn owner_of_state(draft: &Draft, user: &KeyPath) -> Result<String> {
    look_at(draft, &parent_of(user).join("target"), |target| {
        let word = target.word().filter(|_| target.key().is_some());
        let named = match word.as_deref().map(|word| (word, TARGETS.find(word))) {
            None | Some((_, Some(Target::Own))) => object_of(user).map(str::to_owned),
            Some((id, None)) => Some(target.context.definition(id).0)
                .filter(|id| target.context.loaded_object(id).is_some()),
            Some(_) => None,
        };
        named.unwrap_or_else(|| "hero".to_owned())
    })
}

/// A name for a new step or condition, in a game that has none of that sort.
pub(super) fn make_up(draft: &mut Draft, namespace: Namespace, user: &KeyPath) -> Result<String> {
    match namespace {
        Namespace::Dialog => declare(draft, NewKind::Dialog, user, "hello"),
        Namespace::Script => declare(draft, NewKind::Script, user, "scene"),
        Namespace::State => declare(draft, NewKind::State, user, "changed"),
        Namespace::Response => {
            let condition = user.iter().rposition(|step| *step == "dialogResponse".into());
            let asked = KeyPath(user[..condition.unwrap_or(0)].to_vec()).join("dialogID");
            let dialog = look_at(draft, &asked, crate::forms::fields::form_named)?;
            let dialog = dialog.ok_or("Choose a dialog first.")?;
            let response = add_item(draft, dialog.join("responses"), Some(0), "")?;
            look_at(draft, &response, |it| it.step_name())
        }
        _ => Err(format!("This game has no {} yet.", namespace.noun()).into()),
    }
}
