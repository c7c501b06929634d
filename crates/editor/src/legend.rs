//! Giving an object or a kind of tile a character in the legend.

use std::collections::HashSet;

use content::Meaning;
use content::syntax::{as_it_looks, id_of, quoted};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sim::game::{LevelId, Surface, Tile};
use unicode_segmentation::UnicodeSegmentation;

use crate::{Cursor, Draft, Edition, KeyPath, Result, Step, path};

/// What a character can be given to.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Paint {
    /// By its id.
    Object(String),
    /// One of the kinds of tile, or `gentle_up` or `gentle_down`.
    Tile(String),
}

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct GiveSymbol {
    /// Its place in the list.
    pub level: usize,
    pub paint: Paint,
}

/// The character that stands for something in a level, or else the one that it would be given.
pub fn propose_symbol(draft: &Draft, GiveSymbol { level, paint }: GiveSymbol) -> Result<String> {
    known_symbol(draft, level, &paint)?.map_or_else(|| free_symbol(draft, paint.hint()), Ok)
}

/// The character that stands for something in a level. If none does, the game's legend gets one.
pub fn give_symbol(draft: &mut Draft, GiveSymbol { level, paint }: GiveSymbol) -> Result<String> {
    if let Some(symbol) = known_symbol(draft, level, &paint)? {
        return Ok(symbol);
    }
    let value = paint.value(&*draft.edition()?)?;
    let symbol = free_symbol(draft, paint.hint())?;
    draft.insert(&path!["legend", &*symbol], value)?;
    Ok(symbol)
}

/// A character that changes the meaning of no level. It is one of those in `hint` if it can be.
pub fn free_symbol(draft: &Draft, hint: &str) -> Result<String> {
    const MARKS: &str = "123456789*+%&$!?~<>:;|()[]{},";
    let taken = taken_symbols(draft)?;
    let is_free = |letter: &char| !taken.contains(&letter.to_string());
    // A level may lean on the other case of a letter, and a reader may mistake one for the other.
    let is_clear = |letter: &char| {
        letter.to_lowercase().chain(letter.to_uppercase()).all(|it| is_free(&it)) && is_free(letter)
    };
    let is_plain = |letter: &char| letter.is_ascii_graphic() && !"\"'\\_".contains(*letter);
    let hinted = || hint.chars().filter(is_plain).map(|letter| letter.to_ascii_uppercase());
    let letters = || hinted().chain('A'..='Z');
    let both_cases = letters().flat_map(|letter| [letter.to_ascii_lowercase(), letter]);
    let others = ('α'..='ω').chain('а'..='я').chain('一'..='龥');
    (letters().chain(MARKS.chars()).find(is_clear))
        .or_else(|| both_cases.chain(others).find(is_free))
        .map(String::from)
        .ok_or_else(|| "The legend has no character left.".into())
}

/// Where a level gets a character's meaning from. For a built-in one, nothing is written there.
pub fn definition_of(root: Cursor, level: usize, symbol: &str) -> KeyPath {
    written_entry(|path| root.at(path), level, symbol).unwrap_or_else(|| path!["legend", symbol])
}

/// The entry that gives a character its meaning in a level, or `None` if it is built in. `at` finds
/// the value at a path.
pub(crate) fn written_entry<'d>(
    at: impl Fn(&[Step]) -> Cursor<'d>,
    level: usize,
    symbol: &str,
) -> Option<KeyPath> {
    let theme = at(&path!["levels", level, "theme"]).given().and_then(id_of);
    let owners =
        [Some(path!["levels", level]), theme.map(|it| path!["themes", &*it]), Some(path![])];
    let mut entries = owners.into_iter().flatten().map(|owner| owner.join("legend").join(symbol));
    entries.find(|entry| at(entry).node.is_some())
}

/// A map's classes are in the legend too, but no cell can hold one.
pub(crate) fn is_one_character(text: &str) -> bool {
    text.graphemes(true).count() == 1
}

/// The word for a plain tile's shape, as [`Paint::Tile`] takes it.
pub(crate) fn shape_word(tile: Cursor, kind: Tile) -> &'static str {
    let is_gentle = tile.get("gentle").given().is_some_and(|it| it.boolean() != Some(false));
    match kind {
        Tile::Empty => "empty",
        Tile::Solid => "solid",
        Tile::OneWay => "one_way",
        Tile::Ladder => "ladder",
        Tile::SlopeUp if !is_gentle => "slope_up",
        Tile::SlopeDown if !is_gentle => "slope_down",
        Tile::SlopeUp | Tile::GentleUpLow | Tile::GentleUpHigh => "gentle_up",
        Tile::SlopeDown | Tile::GentleDownHigh | Tile::GentleDownLow => "gentle_down",
    }
}

/// Whether a tile is just its shape, whatever it is painted to look like.
pub(crate) fn is_bare(tile: Cursor, meaning: Meaning) -> bool {
    let Meaning::Tile { kind, surface, image, .. } = meaning else { return false };
    let is_half = tile.get("gentle").given().is_some_and(|it| it.boolean().is_none());
    surface == Surface::PLAIN && !is_half && (kind != Tile::Empty || image.is_none())
}

impl Paint {
    fn hint(&self) -> &str {
        match self {
            Self::Tile(word) => word.strip_prefix("gentle_").unwrap_or(word),
            Self::Object(id) => id,
        }
    }

    fn value(&self, edition: &Edition) -> Result<Value> {
        let is_an_object = |id: &str| edition.source_map.object_named(id).is_some();
        match self {
            Self::Object(id) if is_an_object(id) => Ok(json!(id)),
            Self::Object(id) => Err(format!("No object is called {}.", quoted(id)).into()),
            // In a legend, an object's id wins over a kind of tile.
            Self::Tile(word) => tile_keys(word).map(|keys| match keys.get("gentle") {
                None if !is_an_object(word) => json!(word),
                _ => keys,
            }),
        }
    }
}

/// A shape of tile, written out.
pub(crate) fn tile_keys(word: &str) -> Result<Value> {
    match word {
        "gentle_up" => Ok(json!({ "tile": "slope_up", "gentle": true })),
        "gentle_down" => Ok(json!({ "tile": "slope_down", "gentle": true })),
        _ if content::keys::tiles::TILES.find(word).is_some() => Ok(json!({ "tile": word })),
        _ => Err(format!("No kind of tile is called {}.", quoted(word)).into()),
    }
}

fn known_symbol(draft: &Draft, place: usize, paint: &Paint) -> Result<Option<String>> {
    let (edition, document) = (draft.edition()?, draft.document()?);
    let root = Cursor::root(&document);
    let is_it = |symbol: &&content::Symbol| match (paint, symbol.meaning) {
        (Paint::Object(id), Meaning::Object(object)) => {
            edition.source_map.object_named(id) == Some(object)
        }
        (Paint::Tile(word), Meaning::Tile { kind, .. }) => {
            let tile = root.at(&definition_of(root, place, &symbol.text));
            is_bare(tile, symbol.meaning) && shape_word(tile, kind) == word
        }
        _ => false,
    };
    let legend = edition.legend(edition.level(place)?).iter();
    if let Some(symbol) = legend.filter(|it| is_one_character(&it.text)).find(is_it) {
        return Ok(Some(symbol.text.clone()));
    }
    // One may have been given since the game last loaded, if it has errors.
    let Ok(value) = paint.value(&edition) else { return Ok(None) };
    let given = root.get("legend").children().into_iter().find_map(|(step, entry)| {
        let Step::Key(symbol) = step else { return None };
        let is_seen = definition_of(root, place, &symbol).len() == 2 && is_one_character(&symbol);
        (is_seen && entry.node.map(content::syntax::value_of)? == value).then_some(symbol)
    });
    Ok(given)
}

/// Those of every legend and every level's rows, and the ids that a map may use as classes.
fn taken_symbols(draft: &Draft) -> Result<HashSet<String>> {
    let (edition, document) = (draft.edition()?, draft.document()?);
    let root = Cursor::root(&document);
    let mut taken: HashSet<String> =
        edition.legend(LevelId::new(0)).iter().map(|symbol| symbol.text.clone()).collect();
    let mut seen_ascii = [false; 128];
    let mut add_rows = |taken: &mut HashSet<String>, rows: &str| match rows.is_ascii() {
        true => rows.bytes().for_each(|byte| seen_ascii[usize::from(byte)] = true),
        false => taken.extend(as_it_looks(rows).graphemes(true).map(str::to_owned)),
    };
    let inner = ["themes", "levels"].into_iter().flat_map(|key| root.get(key).children());
    for owner in inner.map(|(_, owner)| owner).chain([root]) {
        taken.extend(keys_of(owner.get("legend")));
        for row in owner.get("rows").given().iter().flat_map(|rows| rows.items()) {
            add_rows(&mut taken, row.name());
        }
        let file = owner.get("file").given().and_then(|it| draft.files().find(it.name()).ok());
        if let Some(file) = file.and_then(|path| draft.text(&path).ok()) {
            add_rows(&mut taken, file.text());
        }
    }
    taken.extend(keys_of(root.get("objects")));
    let ascii = (0..128u8).filter(|byte| seen_ascii[usize::from(*byte)]);
    taken.extend(ascii.map(|byte| char::from(byte).to_string()));
    Ok(taken)
}

/// The names that are written in a `{…}`.
pub(crate) fn keys_of(map: Cursor) -> impl Iterator<Item = String> + use<> {
    let keys = map.children().into_iter().filter_map(|(step, _)| match step {
        Step::Key(key) => Some(key),
        Step::Index(_) => None,
    });
    keys.collect::<Vec<_>>().into_iter()
}
