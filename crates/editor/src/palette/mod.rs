//! What can be painted in a level, and the ways to make more of it.

pub(crate) mod fresh_names;
pub mod images;
pub mod making;
pub mod naming;
pub mod ready_made;
mod tiles;

use content::Meaning;
use content::keys::names::Namespace;
use serde::Serialize;
use sim::game::{Object, ObjectId, ObjectType, SpriteId};

use crate::legend::{Paint, definition_of, is_one_character, keys_of};
use crate::{Cursor, Draft, Edition, KeyPath, Result, path};

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Palette {
    /// In the order of their groups.
    pub entries: Vec<PaletteEntry>,
    /// The level's ground comes from Tiled or LDtk, so it takes only objects.
    pub is_map: bool,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PaletteEntry {
    pub name: String,
    pub group: PaletteGroup,
    /// `None` until it is first used.
    pub symbol: Option<String>,
    /// Other characters that mean just the same.
    pub synonyms: Vec<String>,
    /// Its id, unless it is a tile.
    pub object: Option<String>,
    /// What to give a character to. A tile of the game's own has none.
    pub paint: Option<Paint>,
    /// `None` if it is unseen.
    pub picture: Option<PalettePicture>,
    /// Where it is defined, or would be. A kind of tile that has no character has no such place.
    pub path: Option<KeyPath>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum PaletteGroup {
    Ground,
    Characters,
    Enemies,
    Items,
    Obstacles,
    Scenery,
    Areas,
    Shots,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum PalettePicture {
    /// One of the game's.
    Sprite(usize),
    /// As a game would write it.
    Image(String),
}

impl From<SpriteId> for PalettePicture {
    fn from(sprite: SpriteId) -> Self {
        Self::Sprite(sprite.index())
    }
}

/// All that the level at this place in the list can use, as of the last good version.
pub fn palette(draft: &Draft, place: usize) -> Result<Palette> {
    let edition = draft.edition()?;
    let document = Draft::new("", edition.files.clone(), None).document()?;
    let root = Cursor::root(&document);
    let is_map = root.at(&path!["levels", place, "map"]).given().is_some();
    let symbols = edition.legend(edition.level(place)?).iter();
    let symbols: Vec<_> = symbols.filter(|it| !is_map && is_one_character(&it.text)).collect();

    let written = symbols.iter().filter(|it| matches!(it.meaning, Meaning::Tile { .. }));
    let written = written.map(|symbol| (*symbol, definition_of(root, place, &symbol.text)));
    let mut entries = if is_map { Vec::new() } else { tiles::entries(root, written) };

    let mut symbols_of = vec![Vec::new(); edition.game.objects.len()];
    for symbol in symbols {
        if let Meaning::Object(object) = symbol.meaning {
            symbols_of[object.index()].push(symbol.text.clone());
        }
    }
    let built_in = Namespace::Object.built_in();
    let own = keys_of(root.get("objects")).filter(|id| !built_in.contains(&&**id));
    for id in built_in.iter().map(|id| (*id).to_owned()).chain(own) {
        let Some(object) = edition.source_map.object_named(&id) else { continue };
        let entry = object_entry(&edition, object, id);
        match &symbols_of[object.index()][..] {
            [] => entries.push(entry),
            all => entries.extend(
                all.iter().map(|it| PaletteEntry { symbol: Some(it.clone()), ..entry.clone() }),
            ),
        }
    }
    entries.sort_by_key(|entry| entry.group);
    Ok(Palette { entries, is_map })
}

fn object_entry(Edition { game, .. }: &Edition, object: ObjectId, id: String) -> PaletteEntry {
    let object = &game[object];
    let at_first = object.state.and_then(|state| object.in_state(state));
    PaletteEntry {
        name: shown_name(object, &id),
        group: match object.r#type {
            ObjectType::Character => PaletteGroup::Characters,
            ObjectType::Enemy => PaletteGroup::Enemies,
            ObjectType::Item => PaletteGroup::Items,
            ObjectType::Obstacle | ObjectType::Platform => PaletteGroup::Obstacles,
            ObjectType::Decoration => PaletteGroup::Scenery,
            ObjectType::Hitbox => PaletteGroup::Areas,
            ObjectType::Projectile => PaletteGroup::Shots,
        },
        symbol: None,
        synonyms: Vec::new(),
        picture: at_first.map_or(object, |form| &game[form]).sprite.map(Into::into),
        path: Some(path!["objects", &*id]),
        paint: Some(Paint::Object(id.clone())),
        object: Some(id),
    }
}

fn shown_name(object: &Object, id: &str) -> String {
    if object.name == object.id { in_words(id) } else { object.name.clone() }
}

/// `locked_door` is "Locked door".
fn in_words(id: &str) -> String {
    let spaced = id.replace('_', " ");
    let mut letters = spaced.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
