//! What the table of keys says may be written at a place in the main file, however broken that is.

use std::sync::Arc;

use content::keys::{Key, Shape, Shorthand, Table};
use content::syntax::{Document, Node, is_comment, same_word};

use super::mend::{Mended, Spot, mend};
use super::tokens::{Token, split};
use super::units::Units;
use crate::{Cursor, Draft, KeyPath, Result, alternatives};

pub(super) struct Site {
    pub text: Arc<str>,
    /// In bytes.
    pub cursor: usize,
    pub tokens: Vec<Token>,
    /// Which of the tokens the cursor is in.
    pub place: usize,
    pub spot: Spot,
    /// Of the mended text.
    pub document: Document,
}

/// A shape that is no `Either`, and the path that a value would have as that.
pub(super) type Reading = (Shape, KeyPath);

impl Site {
    /// `None` in a comment, or where neither a key nor a value can be.
    pub(super) fn at(draft: &Draft, units: usize) -> Result<Option<Self>> {
        let text = draft.text(&draft.main_file()?)?.text().clone();
        let cursor = Units::of(&text).bytes_at(units)?;
        Ok(split(&text, cursor).and_then(|(tokens, place)| {
            let Mended { json, spot } = mend(&text, &tokens, place)?;
            let document = Document::parse("", json.into()).ok()?;
            Some(Self { text, cursor, tokens, place, spot, document })
        }))
    }

    pub(super) fn token(&self) -> &Token {
        &self.tokens[self.place]
    }

    /// The value at the cursor, or the `{…}` of the key there, and the nearest key around that.
    pub(super) fn value(&self) -> Option<(Cursor<'_>, KeyPath, Option<&'static Key>)> {
        let (mut cursor, mut path, mut key) =
            (Cursor::root(&self.document), KeyPath::default(), None);
        while cursor.node?.range().start != self.spot.start {
            let holds =
                |it: &Cursor| it.node.is_some_and(|it| it.range().contains(&self.spot.start));
            let (step, child) = cursor.children().into_iter().find(|(_, child)| holds(child))?;
            path.0.push(step);
            (cursor, key) = (child, child.key.or(key));
        }
        Some((cursor, path, key))
    }

    /// What the key or the value at the cursor can be. A key's readings are tables, or names.
    pub(super) fn readings(&self) -> Vec<Reading> {
        let Some((cursor, path, _)) = self.value() else { return Vec::new() };
        let mut readings = Vec::new();
        add_readings(cursor.shape, path, !self.spot.is_key, &mut readings);
        if !self.spot.is_key {
            return readings;
        }
        // Of several tables, the keys that are already there may tell which is meant.
        let has_keys = cursor.node.is_some_and(|node| written_keys(node).next().is_some());
        let written = cursor.at(&self.lone_items(cursor)).written_shape();
        let is_meant = |table: &Table| match written {
            Shape::Table(written) if has_keys => written.name == table.name,
            _ => true,
        };
        let of_key = |(shape, path): Reading| match shape {
            Shape::Table(table) if is_meant(table) => Some((shape, path)),
            Shape::Map(keys, _) => Some((*keys, path)),
            _ => None,
        };
        readings.into_iter().filter_map(of_key).collect()
    }

    /// The steps by which a `{…}` stands for a list of one.
    fn lone_items(&self, mut cursor: Cursor) -> KeyPath {
        let mut path = KeyPath::default();
        while matches!(cursor.written_shape(), Shape::List(_)) {
            path = path.join(0);
            cursor = cursor.get(0);
        }
        path
    }

    /// Whether the `{…}` of the key at the cursor has this other key.
    pub(super) fn has_key(&self) -> impl Fn(&str) -> bool {
        let node = self.value().and_then(|(cursor, ..)| cursor.node).filter(|_| self.spot.is_key);
        move |name| node.is_some_and(|node| written_keys(node).any(|it| same_word(it, name)))
    }
}

fn written_keys(node: Node<'_>) -> impl Iterator<Item = &str> {
    node.members().map(|(name, _)| name.name()).filter(|name| !is_comment(name))
}

/// One item may stand for a list, and a plain value for the first key of some tables.
fn add_readings(shape: Shape, path: KeyPath, is_plain: bool, readings: &mut Vec<Reading>) {
    for shape in alternatives(shape) {
        readings.push((shape, path.clone()));
        match shape {
            Shape::List(item) => add_readings(*item, path.join(0), is_plain, readings),
            Shape::Table(table) if is_plain && table.short == Shorthand::FirstKey => {
                for key in table.keys().take(1) {
                    let mut inner = Vec::new();
                    add_readings(key.shape, path.join(key.name), is_plain, &mut inner);
                    readings
                        .extend(inner.into_iter().filter(|(it, _)| !matches!(it, Shape::List(_))));
                }
            }
            _ => {}
        }
    }
}
