//! New objects and tiles of the author's own, and copies of those that there are.

use content::keys::names::Namespace;
use content::keys::object::{TYPES, type_name};
use content::syntax::{JsonType, quoted};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sim::game::ObjectType;

use super::fresh_names::{FreshNames, as_id};
use super::tiles::NAME_NOTE;
use super::{in_words, palette};
use crate::legend::{Paint, free_symbol, tile_keys};
use crate::{Cursor, Draft, KeyPath, NewValue, Result, Step, path};

/// In characters. More would fit no label.
const LONGEST_NAME: usize = 60;

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct NewThing {
    pub name: String,
    /// An object's type, or a tile's shape.
    pub kind: String,
    pub image: Option<String>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Duplicate {
    /// The place of the level whose palette it is in.
    pub level: usize,
    pub path: KeyPath,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RenameTile {
    /// The place of the level whose palette it is in.
    pub level: usize,
    pub path: KeyPath,
    pub name: String,
}

/// Something that can now be painted.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Made {
    pub symbol: String,
    /// Its id, unless it is a tile.
    pub object: Option<String>,
}

/// Adds an object that already does what its type suggests.
pub fn new_object(draft: &mut Draft, NewThing { name, kind, image }: NewThing) -> Result<Made> {
    let name = checked(&name)?;
    let defaults =
        TYPES.find(&kind).ok_or_else(|| format!("No type is called {}.", quoted(&kind)))?;
    let id = FreshNames::of(draft)?.take(&[&as_id(name)]).concat();
    let mut keys = vec![("type", json!(type_name(defaults.r#type)))];
    if !in_words(&id).eq_ignore_ascii_case(name) && id != name {
        keys.push(("name", json!(name)));
    }
    keys.extend(image.map(|image| ("image", json!(image))));
    keys.extend(match defaults.r#type {
        ObjectType::Enemy => Some(("extends", json!("walker"))),
        ObjectType::Projectile => Some(("extends", json!("shot"))),
        ObjectType::Item => Some(("onCollide", json!([{ "action": "remove" }]))),
        ObjectType::Platform => Some(("collidable", json!("top"))),
        _ => None,
    });
    draft.insert(&path!["objects", &*id], Value::from_iter(keys))?;
    add_symbol(draft, &id, json!(id))
}

/// Adds a tile to the game's legend.
pub fn new_tile(draft: &mut Draft, NewThing { name, kind, image }: NewThing) -> Result<Made> {
    let name = checked(&name)?;
    let mut tile = tile_keys(&kind)?;
    tile[NAME_NOTE] = json!(name);
    if let Some(image) = image {
        tile["image"] = json!(image);
    }
    add_symbol(draft, name, tile)
}

/// Copies an object or a tile, but none of the places where it stands.
pub fn duplicate(draft: &mut Draft, Duplicate { level, path }: Duplicate) -> Result<Made> {
    let entries = palette(draft, level)?.entries;
    let original = entries.iter().find(|entry| entry.path.as_ref() == Some(&path));
    let original = original.ok_or("That is no longer in the palette.")?;
    let document = draft.document()?;
    let written = Cursor::root(&document).at(&path).node;
    let written = written.filter(|node| node.kind() == JsonType::Map);
    let copy = written.map(|node| NewValue::copy_of(node, document.text()));
    if let Some(id) = &original.object {
        return duplicate_object(draft, id, copy);
    }
    let plain = match &original.paint {
        Some(Paint::Tile(word)) => tile_keys(word).ok(),
        _ => None,
    };
    let symbol = free_symbol(draft, &original.name)?;
    // It goes beside the original, so the same levels can use it.
    let place = KeyPath(path[..path.len() - 1].to_vec()).join(&*symbol);
    draft.insert(&place, copy.or(plain.map(Into::into)).ok_or("That can't be copied.")?)?;
    let is_free = |name: &String| entries.iter().all(|entry| entry.name != *name);
    let name = (2..).map(|number| format!("{} {number}", unnumbered(&original.name))).find(is_free);
    name_tile(draft, &place, &name.unwrap_or_default())?;
    Ok(Made { symbol, object: None })
}

/// Changes what the palette calls a tile, which nothing else in the game refers to.
pub fn rename_tile(draft: &mut Draft, RenameTile { level, path, name }: RenameTile) -> Result<()> {
    let mut entries = palette(draft, level)?.entries.into_iter();
    let tile = entries.find(|it| it.object.is_none() && it.path.as_ref() == Some(&path));
    let (tile, name) = (tile.ok_or("That is no longer in the palette.")?, checked(&name)?);
    if tile.name == name {
        return Ok(());
    }
    let has_keys = draft.value(&path)?.is_some_and(|it| it.is_object());
    if let (false, Some(Paint::Tile(word))) = (has_keys, tile.paint) {
        draft.set(&path, tile_keys(&word)?)?;
    }
    name_tile(draft, &path, name)
}

fn duplicate_object(draft: &mut Draft, original: &str, copy: Option<NewValue>) -> Result<Made> {
    let id = FreshNames::of(draft)?.take(&[&as_id(unnumbered(original))]).concat();
    let place = path!["objects", &*id];
    // What a game writes under a built-in id is only the part that differs.
    let copy = copy.filter(|_| !Namespace::Object.built_in().contains(&original));
    draft.insert(&place, copy.unwrap_or_else(|| json!({ "extends": original }).into()))?;
    for key in ["locations", "id", "name"] {
        draft.remove(&place.join(key))?;
    }
    add_symbol(draft, &id, json!(id))
}

/// A path can't lead to a note, so one that is there already is found by hand.
fn name_tile(draft: &mut Draft, tile: &[Step], name: &str) -> Result<()> {
    let document = draft.document()?;
    let node = Cursor::root(&document).at(tile).node;
    match node.and_then(|node| node.members().find(|(key, _)| key.name() == NAME_NOTE)) {
        Some((_, old)) => draft.splice_main(vec![(old.range(), crate::respelt(old, name, false))]),
        None => draft.insert(&KeyPath(tile.to_vec()).join(NAME_NOTE), json!(name)),
    }
}

/// `meaning` is an object's id, or a tile's keys.
pub(super) fn add_symbol(draft: &mut Draft, hint: &str, meaning: Value) -> Result<Made> {
    let (symbol, object) = (free_symbol(draft, hint)?, meaning.as_str().map(str::to_owned));
    draft.insert(&path!["legend", &*symbol], meaning)?;
    Ok(Made { symbol, object })
}

/// `bat_2` is `bat`.
fn unnumbered(name: &str) -> &str {
    match name.rsplit_once(['_', ' ']) {
        Some((stem, number)) if !stem.is_empty() && number.parse::<u32>().is_ok() => stem,
        _ => name,
    }
}

pub(super) fn checked(name: &str) -> Result<&str> {
    match name.trim() {
        "" => Err("Give it a name.".into()),
        name if name.chars().count() > LONGEST_NAME => {
            Err(format!("A name can have up to {LONGEST_NAME} characters.").into())
        }
        name if name.contains(char::is_control) => Err("A name is one line of text.".into()),
        name => Ok(name),
    }
}
