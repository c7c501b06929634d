//! Names for new things, which nothing in the game can mean already.

use std::collections::HashSet;

use content::keys::expression::FUNCTIONS;
use content::keys::names::Namespace;
use content::keys::object::TYPES;
use content::keys::rule::TARGETS;
use content::keys::tiles::TILES;
use content::keys::{Shape, Vocabulary};
use content::syntax::normalise_name;

use crate::{Cursor, Draft, KeyPath, Result};

/// Where an object's id can stand, these words mean something else.
const RESERVED: [&str; 10] =
    ["any", "held", "input", "runtime", "level", "time", "and", "or", "not", "inherited"];

/// Every word that the game uses as a name of any sort, in lower case.
pub(crate) struct FreshNames {
    taken: HashSet<String>,
    /// The text of the game's maps, whose classes and layers find objects by their ids.
    maps: String,
}

impl FreshNames {
    pub(crate) fn of(draft: &Draft) -> Result<Self> {
        let vocabularies = [TYPES.words(), TILES.words(), TARGETS.words(), FUNCTIONS.words()];
        let built_in = [Namespace::Object.built_in(), Namespace::Variable.built_in(), &RESERVED];
        let words = vocabularies.concat().into_iter().chain(built_in.concat());
        let mut taken: HashSet<String> = words.map(str::to_owned).collect();
        let mut add = |text: &str| {
            let text = normalise_name(text).to_lowercase();
            let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
            taken.extend(words.map(str::to_owned));
        };
        let (document, mut has_map) = (draft.document()?, false);
        Cursor::root(&document).walk(&mut KeyPath::default(), &mut |_, cursor| {
            has_map |= cursor.key.is_some_and(|key| key.name == "map");
            cursor.name.filter(|_| cursor.key.is_none()).inspect(|name| add(name.name()));
            let Some(text) = cursor.node.and_then(|node| node.text()) else { return };
            // A text's own names are declared elsewhere, and its other words are no names.
            let is_prose =
                matches!(cursor.written_shape(), Shape::Text | Shape::Template | Shape::Word(_));
            if !is_prose && !text.starts_with("builtin:") && !text.starts_with("data:") {
                add(text);
            }
        });
        let is_a_map = |path: &&str| {
            let ending = path.rsplit('.').next().unwrap_or_default().to_lowercase();
            ["tmx", "tmj", "tsx", "tsj", "tx", "tj", "ldtk", "ldtkl", "json"].contains(&&*ending)
        };
        let main = draft.main_file()?;
        let maps = draft.files().paths().filter(|path| has_map && *path != main).filter(is_a_map);
        let maps = maps.filter_map(|path| draft.text(path).ok());
        Ok(Self { taken, maps: maps.map(|map| map.text().to_lowercase()).collect() })
    }

    /// Each of `wanted`, with the same number after all of them if any is taken.
    pub(crate) fn take(&self, wanted: &[&str]) -> Vec<String> {
        let numbered = |number: usize| -> Vec<String> {
            let ending = if number > 1 { format!("_{number}") } else { String::new() };
            wanted.iter().map(|name| format!("{name}{ending}")).collect()
        };
        let is_free = |name: &String| {
            !self.taken.contains(name) && !self.maps.contains(&format!("\"{name}\""))
        };
        (1..).map(numbered).find(|names| names.iter().all(is_free)).unwrap_or_default()
    }
}

/// "Big bat!" is `big_bat`, which an expression can hold.
pub(crate) fn as_id(name: &str) -> String {
    let name = normalise_name(name).to_lowercase();
    let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty());
    match words.collect::<Vec<_>>().join("_") {
        id if id.starts_with(char::is_alphabetic) => id,
        id if id.is_empty() => "thing".to_owned(),
        id => format!("thing_{id}"),
    }
}
