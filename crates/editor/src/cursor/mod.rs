//! A value of the main file, together with what the table of keys says that it may be.

mod fit;

use content::keys::actions::ACTIONS;
use content::keys::game::GAME;
use content::keys::names::Namespace;
use content::keys::{Key, Shape, Shorthand, Table};
use content::syntax::{Document, JsonType, Node, is_comment, normalise_name, same_word, symbol_of};

use self::fit::{fit, unlisted_shape};
use crate::{KeyPath, Step};

const ANYTHING: Shape = Shape::Either(&[]);

/// One can stand where nothing is written yet, and still knows the shape there.
#[derive(Clone, Copy)]
pub struct Cursor<'d> {
    /// `None` where nothing is written. A lone item or a shorthand shares its parent's.
    pub node: Option<Node<'d>>,
    /// The key that it is written under, in a `{…}`.
    pub name: Option<Node<'d>>,
    /// It is `Either(&[])` where the table says nothing.
    pub shape: Shape,
    /// `None` for an item of a list, or an entry whose name the author chose.
    pub key: Option<&'static Key>,
}

impl<'d> Cursor<'d> {
    /// At the top of a game.
    pub fn root(document: &'d Document) -> Self {
        Self::new(Some(document.root()), Shape::Table(&GAME))
    }

    pub fn new(node: Option<Node<'d>>, shape: Shape) -> Self {
        Self { node, name: None, shape, key: None }
    }

    /// The node, unless it is `null`, which asks for the default.
    pub fn given(self) -> Option<Node<'d>> {
        self.node.filter(|node| node.kind() != JsonType::Null)
    }

    /// Which of its shape's alternatives is written here, or the first if nothing is.
    pub fn written_shape(self) -> Shape {
        let list = self.node.filter(|node| node.kind() == JsonType::List);
        if let Some(shape) = list.and_then(|list| unlisted_shape(self.shape, list)) {
            return shape;
        }
        if !matches!(self.shape, Shape::Either(_)) {
            return self.shape;
        }
        let fitness = |shape: &Shape| self.given().map_or(0, |node| fit(*shape, node));
        // The last of equals wins, so they go in backwards.
        alternatives(self.shape).into_iter().rev().max_by_key(fitness).unwrap_or(ANYTHING)
    }

    pub fn get(self, step: impl Into<Step>) -> Self {
        self.step(&step.into(), None)
    }

    pub fn at(self, path: &[Step]) -> Self {
        (0..path.len()).fold(self, |cursor, at| cursor.step(&path[at], path.get(at + 1)))
    }

    /// What is written directly inside it, in order, leaving out notes.
    pub fn children(self) -> Vec<(Step, Self)> {
        let Some(node) = self.given() else { return Vec::new() };
        let (shape, kind) = (self.written_shape(), node.kind());
        match shape {
            Shape::Table(table) if kind != JsonType::Map => {
                let children =
                    table.keys().take(2).map(|key| (key.name.into(), self.get(key.name)));
                children.filter(|(_, child)| child.node.is_some()).collect()
            }
            _ if kind == JsonType::List || matches!(shape, Shape::List(_)) => {
                let item = if let Shape::List(item) = shape { *item } else { ANYTHING };
                let items = node.items().map(|node| Self::new(Some(node), item));
                items.enumerate().map(|(index, item)| (index.into(), item)).collect()
            }
            _ => node.members().filter_map(|member| self.member(shape, member)).collect(),
        }
    }

    /// Visits it and all that is written in it, each before its children. `path` is its own.
    pub fn walk(self, path: &mut KeyPath, visit: &mut impl FnMut(&KeyPath, Self)) {
        visit(path, self);
        for (step, child) in self.children() {
            path.0.push(step);
            child.walk(path, visit);
            path.0.pop();
        }
    }

    /// The alternative in which `step` leads somewhere, and whether that is the written one.
    pub(crate) fn shape_for(self, step: &Step) -> (Shape, bool) {
        let leads_on = |shape: &Shape| match (shape, step) {
            (Shape::Table(table), Step::Key(name)) => key_named(table, name).is_some(),
            (Shape::Map(..), Step::Key(_)) | (Shape::List(_), Step::Index(_)) => true,
            _ => false,
        };
        let written = self.written_shape();
        if leads_on(&written) {
            return (written, true);
        }
        (alternatives(self.shape).into_iter().find(leads_on).unwrap_or(ANYTHING), false)
    }

    /// `next` picks among the parts of a table that is written under several of its names.
    pub(crate) fn step(self, step: &Step, next: Option<&Step>) -> Self {
        let (shape, is_written) = self.shape_for(step);
        let name = match step {
            Step::Key(name) => name,
            Step::Index(index) => {
                let list = self.node.filter(|node| is_written || node.kind() == JsonType::List);
                let item = if let Shape::List(item) = shape { *item } else { ANYTHING };
                return Self::new(list.and_then(|list| list.items().nth(*index)), item);
            }
        };
        let (name, unwritten) = self.entry(shape, name);
        let Some(node) = self.node else { return unwritten };
        if let (Shape::Table(table), false) = (shape, node.kind() == JsonType::Map) {
            let mut short = shorthand(table, node).into_iter().filter(|_| is_written);
            let node = short.find(|(key, _)| key.name == name).map(|(_, node)| node);
            return Self { node, ..unwritten };
        }
        let is_it = |written: Node| match (unwritten.key, written.name()) {
            (Some(key), written) => {
                !is_comment(written) && key.spellings().any(|it| same_word(it, written))
            }
            (None, written) => self.name_of(shape, written).as_ref() == Some(&name),
        };
        let mut parts = (node.members().filter(|(written, _)| is_it(*written)))
            .map(|(written, node)| Self { node: Some(node), name: Some(written), ..unwritten });
        let Some(first) = parts.next() else { return unwritten };
        let next = next.filter(|_| first.key.is_some_and(|key| key.merges));
        let has_next = |part: &Self| next.is_some_and(|next| part.step(next, None).node.is_some());
        next.and_then(|_| parts.find(has_next)).unwrap_or(first)
    }

    fn member(self, shape: Shape, (written, node): (Node<'d>, Node<'d>)) -> Option<(Step, Self)> {
        let (name, entry) = self.entry(shape, &self.name_of(shape, written.name())?);
        Some((name.into(), Self { node: Some(node), name: Some(written), ..entry }))
    }

    /// What the reader takes a written key to be. `None` for a note.
    fn name_of(self, shape: Shape, written: &str) -> Option<String> {
        match shape {
            Shape::Map(Shape::NewName(Namespace::Legend | Namespace::Palette), _) => {
                Some(symbol_of(written))
            }
            _ if is_comment(written) => None,
            Shape::Table(table) => {
                Some(key_named(table, written).map_or(written, |key| key.name).to_owned())
            }
            _ => Some(normalise_name(written).into_owned()),
        }
    }

    /// The proper name of an entry, and a cursor there with no node.
    fn entry(self, shape: Shape, name: &str) -> (String, Self) {
        let proper = self.name_of(shape, name).unwrap_or_else(|| name.to_owned());
        let key = match shape {
            Shape::Map(_, values) => return (proper, Self::new(None, *values)),
            Shape::Table(table) => key_named(table, name),
            _ => None,
        };
        let key =
            key.map(|key| if key.name == "payload" { self.payload().unwrap_or(key) } else { key });
        (proper, Self { key, ..Self::new(None, key.map_or(ANYTHING, |key| key.shape)) })
    }

    /// A payload has the shape that its action asks for.
    fn payload(self) -> Option<&'static Key> {
        let node = self.node?;
        let action = node.members().find(|(name, _)| same_word(name.name(), "action"));
        Some(&ACTIONS.find(action.map_or(node, |(_, action)| action).text()?)?.payload)
    }
}

/// The shapes that a value may have, none of which is an `Either`. None if it may be anything.
pub fn alternatives(shape: Shape) -> Vec<Shape> {
    match shape {
        Shape::Either(shapes) => shapes.iter().copied().flat_map(alternatives).collect(),
        _ => vec![shape],
    }
}

fn key_named(table: &Table, name: &str) -> Option<&'static Key> {
    let exact = table.keys().find(|key| key.name == name || key.aliases.contains(&name));
    exact.or_else(|| table.keys().find(|key| key.spellings().any(|it| same_word(it, name))))
}

/// The keys that a table written in short stands for. None if it is not written so.
pub(crate) fn shorthand<'d>(table: &Table, node: Node<'d>) -> Vec<(&'static Key, Node<'d>)> {
    match (table.short, node.kind()) {
        (Shorthand::FirstKey, JsonType::Text | JsonType::Number) => {
            table.keys().zip([node]).collect()
        }
        (Shorthand::Pair, JsonType::List) if node.items().take(3).count() == 2 => {
            table.keys().zip(node.items()).collect()
        }
        _ => Vec::new(),
    }
}
