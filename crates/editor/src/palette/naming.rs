//! The name that an object is shown by, which need not be its id.

use content::syntax::quoted;
use serde::Deserialize;
use serde_json::json;
use sim::game::Object;

use super::fresh_names::as_id;
use super::making::checked;
use super::{in_words, shown_name};
use crate::{Draft, Edition, Result, path};

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct NameObject {
    pub id: String,
    pub name: String,
}

pub fn object_name(draft: &Draft, id: String) -> Result<String> {
    Ok(shown_name(find(&*draft.edition()?, &id)?, &id))
}

/// The id that goes with a name. One that is written as an id, such as `bigBat`, is its own.
pub fn id_for(_: &Draft, name: String) -> Result<String> {
    let name = name.trim();
    let is_an_id = name.starts_with(char::is_lowercase)
        && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    Ok(if is_an_id { name.to_owned() } else { as_id(name) })
}

/// It writes no `name` where the id says as much.
pub fn name_object(draft: &mut Draft, NameObject { id, name }: NameObject) -> Result<()> {
    let (name, edition) = (checked(&name)?, draft.present_edition()?);
    let object = find(&edition, &id)?;
    if object.name == object.id && (name == id || name == in_words(&id)) {
        return Ok(());
    }
    draft.set(&path!["objects", &*id, "name"], json!(name))
}

fn find<'e>(edition: &'e Edition, id: &str) -> Result<&'e Object> {
    let object = edition.source_map.object_named(id);
    Ok(&edition.game[object.ok_or_else(|| format!("No object is called {}.", quoted(id)))?])
}
