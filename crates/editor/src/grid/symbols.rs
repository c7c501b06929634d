//! What a level's characters mean, as far as painting must know.

use content::keys::tiles::TILES;
use content::syntax::{JsonType, Node, other_cases, quoted, value_of};
use content::{Meaning, Symbol};
use serde_json::{Value, json};
use sim::Game;
use sim::game::{Surface, Tile};

use super::Grid;
use crate::legend::{definition_of, free_symbol};
use crate::{Cursor, Draft, Edition, Result, path};

/// The place in a legend of what a character in the rows is read as.
pub fn find_symbol(legend: &[Symbol], text: &str) -> Option<usize> {
    let place = |text: &str| legend.iter().position(|symbol| symbol.text == text);
    place(text).or_else(|| other_cases(text).iter().find_map(|other| place(other)))
}

/// Whether a level should have only one: the hero, in a game for one player.
pub fn is_single(game: &Game, meaning: Meaning) -> bool {
    game.players == 1 && matches!(meaning, Meaning::Object(object) if game[object].is_hero)
}

/// For each character of a level's legend, the place there of what it is when flipped from left to
/// right. A slope becomes the other slope, and a belt runs the other way, if the legend has those.
pub fn mirror_images(draft: &Draft, level: usize) -> Result<Vec<usize>> {
    let (edition, document) = (draft.edition()?, draft.document().ok());
    let legend = edition.legend(edition.level(level)?);
    let gentleness = |symbol: &Symbol| {
        let entry = entry_of(Cursor::root(document.as_ref()?), level, &symbol.text)?;
        entry.get("gentle").given().filter(|it| it.boolean() != Some(false)).map(value_of)
    };
    let image = |(place, symbol): (usize, &Symbol)| {
        let Meaning::Tile { kind, surface, .. } = symbol.meaning else { return place };
        let other_kind = match kind {
            Tile::SlopeUp => Tile::SlopeDown,
            Tile::SlopeDown => Tile::SlopeUp,
            _ => kind,
        };
        let wanted =
            (other_kind, Surface { drift: [-surface.drift[0], surface.drift[1]], ..surface });
        let is_it = |(_, other): &(usize, &Symbol)| {
            matches!(other.meaning, Meaning::Tile { kind, surface, .. } if (kind, surface) == wanted)
                && gentleness(other) == gentleness(symbol)
        };
        let found = legend.iter().enumerate().filter(|_| wanted != (kind, surface)).filter(is_it);
        // Of several pairs, the two of each are usually written side by side.
        found.map(|(other, _)| other).min_by_key(|other| other.abs_diff(place)).unwrap_or(place)
    };
    Ok(legend.iter().enumerate().map(image).collect())
}

pub(super) fn is_blank_in(edition: &Edition, level: usize, text: &str) -> bool {
    meaning_in(edition, level, text).is_some_and(Meaning::is_blank)
}

fn meaning_in(edition: &Edition, level: usize, text: &str) -> Option<Meaning> {
    let legend = edition.outline.legends.get(level)?;
    legend.iter().find(|symbol| symbol.text == text).map(|symbol| symbol.meaning)
}

/// Where the meaning that a character has in a level is written. `None` if it is built in.
fn entry_of<'d>(root: Cursor<'d>, level: usize, text: &str) -> Option<Cursor<'d>> {
    Some(root.at(&definition_of(root, level, text))).filter(|entry| entry.given().is_some())
}

/// What gives a character, in any legend, the meaning that it has in this level.
fn definition(draft: &Draft, level: usize, text: &str) -> Result<Value> {
    let (edition, document) = (draft.edition()?, draft.document()?);
    let written = entry_of(Cursor::root(&document), level, text).and_then(Cursor::given);
    let word = |kind| TILES.list.iter().find(|(_, it)| *it == kind).map(|(word, _)| *word);
    Ok(match (written.filter(|it| it.kind() == JsonType::Map), meaning_in(&edition, level, text)) {
        (Some(tile), _) => value_of(tile),
        (_, Some(Meaning::Object(object))) => {
            written.map_or_else(|| json!(edition.game[object].id), value_of)
        }
        (_, Some(Meaning::Tile { kind, .. })) => json!(word(kind)),
        (_, None) => written.map_or_else(|| json!(word(Tile::Empty)), value_of),
    })
}

/// The character that means in the level `to` what `symbol` means in `from`. If there is none, the
/// legend of `to` gains one.
pub(super) fn translate(
    draft: &mut Draft,
    symbol: &Symbol,
    [from, to]: [usize; 2],
) -> Result<String> {
    let edition = draft.edition()?;
    let legend = edition.legend(edition.level(to)?);
    let wanted = definition(draft, from, &symbol.text)?;
    // Ground stays ground in a level whose theme draws it as stone.
    let acts_alike = |other: Meaning| match (symbol.meaning, other) {
        (Meaning::Tile { kind, surface, .. }, Meaning::Tile { kind: its, surface: own, .. }) => {
            kind == Tile::Solid && (kind, surface) == (its, own)
        }
        _ => false,
    };
    let is_same = |other: &&Symbol| {
        other.meaning == symbol.meaning
            && (matches!(other.meaning, Meaning::Object(_))
                || definition(draft, to, &other.text).is_ok_and(|it| it == wanted))
    };
    let namesake = legend.iter().find(|other| other.text == symbol.text);
    let found = (namesake.filter(is_same))
        .or_else(|| legend.iter().find(is_same))
        .or(namesake.filter(|other| acts_alike(other.meaning)));
    if let Some(found) = found {
        return Ok(found.text.clone());
    }
    let is_taken = find_symbol(legend, &symbol.text).is_some()
        || entry_of(Cursor::root(&*draft.document()?), to, &symbol.text).is_some();
    let text = if is_taken { free_symbol(draft, &symbol.text)? } else { symbol.text.clone() };
    draft.set(&path!["levels", to, "legend", &*text], wanted)?;
    draft.notify(format!("This level's legend now has {}, for what you pasted.", quoted(&text)));
    Ok(text)
}

impl Grid {
    /// The blank that is used most, and the same among those that can be seen. One that the legend
    /// lacks is added to it when it is first written.
    pub(super) fn choose_blanks(&self) -> [String; 2] {
        let mut uses = vec![0_usize; self.symbols.len()];
        for row in &self.rows {
            for id in row {
                uses[*id as usize] += 1;
            }
        }
        let (edition, sharers) = (&self.edition, self.sharers());
        let legend = edition.outline.legends[self.level].iter().map(|symbol| &*symbol.text);
        let usual = if self.source.is_plain { [".", " "] } else { [" ", "."] };
        let mut blanks: Vec<&str> = usual.into_iter().chain(legend).collect();
        blanks.retain(|text| sharers.iter().all(|level| is_blank_in(edition, *level, text)));
        blanks.sort_by_key(|text| {
            std::cmp::Reverse(self.ids.get(*text).map(|id| uses[*id as usize]))
        });
        let is_free = |text: &String| {
            sharers.iter().all(|it| find_symbol(&edition.outline.legends[*it], text).is_none())
        };
        [blanks.first(), blanks.iter().find(|text| **text != " ")].map(|blank| match blank {
            Some(blank) => (*blank).to_owned(),
            // Each part of a stroke must choose the same one, so this goes by the edition alone.
            None => ('_'..char::MAX)
                .filter(|it| *it == '_' || it.is_alphabetic())
                .map(String::from)
                .find(is_free)
                .unwrap_or_default(),
        })
    }

    /// Each of its characters as the legend spells it, which may be with a mark that can't be seen.
    pub(super) fn spellings(&self, root: Cursor) -> Vec<String> {
        let spelling = |text: &String| {
            let entry = (!text.is_ascii()).then(|| entry_of(root, self.level, text)).flatten();
            entry.and_then(|it| it.name).map_or(&**text, |key| Node::name(key).trim()).to_owned()
        };
        self.symbols.iter().map(spelling).collect()
    }

    /// Adds a character that has been written to the legend of each level that would stumble on it.
    pub(super) fn make_known(&self, draft: &mut Draft, text: &str) -> Result<()> {
        for &level in self.sharers() {
            if meaning_in(&self.edition, level, text).is_none()
                && entry_of(Cursor::root(&*draft.document()?), level, text).is_none()
            {
                let is_new_blank = self.blanks.iter().any(|id| self.symbol(*id) == text);
                if is_new_blank || level != self.level {
                    let value = definition(draft, self.level, text)?;
                    draft.set(&path!["levels", level, "legend", text], value)?;
                }
            }
        }
        Ok(())
    }
}
