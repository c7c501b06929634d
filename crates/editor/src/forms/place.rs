//! A value as a form shows it: what is written there, or else what it inherits, or its default.

use std::cell::{OnceCell, RefCell};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use content::keys::{DefaultValue, Key, Shape, Table};
use content::syntax::{Document, JsonType, Node, id_of};

use super::look;
use crate::{Cursor, Draft, Edition, KeyPath, Step};

pub(super) struct Context<'d> {
    pub draft: &'d Draft,
    pub document: &'d Document,
    pub edition: Option<Rc<Edition>>,
    /// Each object's own name and definition, by either of its ids.
    pub objects: OnceCell<HashMap<String, (String, Cursor<'d>)>>,
}

impl<'d> Context<'d> {
    pub(super) fn new(draft: &'d Draft, document: &'d Document) -> Self {
        Self { draft, document, edition: draft.edition().ok(), objects: OnceCell::new() }
    }

    pub(super) fn at(&'d self, path: &[Step]) -> Place<'d> {
        let root = Place {
            context: self,
            path: KeyPath::default(),
            shown: Cursor::root(self.document),
            source: Source::Written,
            behind: Vec::new(),
            adds_up: false,
            table: None,
        };
        path.iter().fold(root, |place, step| place.get(step.clone()))
    }
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Source {
    Written,
    /// From what these words name.
    Inherited(String),
    BuiltIn(String),
    Default,
}

impl Source {
    pub(super) fn name(&self) -> Option<&str> {
        match self {
            Self::Inherited(name) | Self::BuiltIn(name) => Some(name),
            Self::Written | Self::Default => None,
        }
    }
}

/// The same value in something that is inherited from.
pub(super) type Layer<'d> = (Source, Cursor<'d>);

#[derive(Clone)]
pub(super) struct Place<'d> {
    pub context: &'d Context<'d>,
    pub path: KeyPath,
    pub shown: Cursor<'d>,
    pub source: Source,
    /// The nearest first.
    pub behind: Vec<Layer<'d>>,
    /// What it leaves out is taken from `behind`. Otherwise it replaces all of that.
    pub adds_up: bool,
    /// The table that it is a key of.
    pub table: Option<&'static Table>,
}

impl<'d> Place<'d> {
    pub(super) fn get(&self, step: impl Into<Step>) -> Self {
        let step = step.into();
        let cursor = match self.key() {
            Some(key) if key.merges && self.is_written() => {
                Cursor::root(self.context.document).at(&self.path.join(step.clone()))
            }
            _ => self.shown.get(step.clone()),
        };
        self.child(step, cursor)
    }

    pub(super) fn parent(&self) -> Self {
        self.context.at(&self.path[..self.path.len().saturating_sub(1)])
    }

    /// Its items or entries, and after them those that it inherits. [`Self::child`] takes each.
    pub(super) fn entries(&self) -> Vec<(Step, Cursor<'d>)> {
        let mut entries = self.shown.children();
        if self.adds_up {
            let mut seen: HashSet<_> = entries.iter().map(|(step, _)| step.clone()).collect();
            let inherited = self.behind.iter().flat_map(|(_, layer)| layer.children());
            let inherited = inherited.filter(|(step, _)| seen.insert(step.clone()));
            entries.extend(inherited.map(|(step, it)| (step, Cursor::new(None, it.shape))));
        }
        entries
    }

    pub(super) fn items(&self) -> impl Iterator<Item = Self> {
        self.entries().into_iter().map(|(step, cursor)| self.child(step, cursor))
    }

    pub(super) fn child(&self, step: Step, cursor: Cursor<'d>) -> Self {
        let table = match self.shown.shape_for(&step).0 {
            Shape::Table(table) => Some(table),
            _ => None,
        };
        let layers = self.behind.iter().filter(|_| self.lets_through(cursor.key));
        let mut behind: Vec<_> =
            layers.map(|(source, layer)| (source.clone(), layer.get(step.clone()))).collect();
        if let Some(DefaultValue::Json(json)) = cursor.key.map(|key| key.default) {
            behind.push((Source::Default, Cursor { node: Some(parsed(json)), ..cursor }));
        }
        let (path, source) = (self.path.join(step), self.source.clone());
        let mut child =
            Self { path, shown: cursor, source, behind, table, adds_up: false, ..*self };
        child.inherit();
        if child.node().is_none() && !child.adds_up && !look::is_rule_list(cursor.shape) {
            child.fall_back();
        }
        child
    }

    /// A `null` asks for the default, whatever is behind it.
    fn fall_back(&mut self) {
        let is_default = |layer: &&Layer| layer.0 == Source::Default;
        let nearest = self.behind.iter().find(|(_, layer)| layer.node.is_some());
        let nearest = nearest.filter(|it| self.shown.node.is_none() && it.1.given().is_some());
        if let Some((source, layer)) = nearest.or_else(|| self.behind.iter().find(is_default)) {
            (self.source, self.shown.node) = (source.clone(), layer.node);
        }
    }

    pub(super) fn node(&self) -> Option<Node<'d>> {
        self.shown.given()
    }

    pub(super) fn key(&self) -> Option<&'static Key> {
        self.shown.key
    }

    pub(super) fn key_name(&self) -> &'static str {
        self.key().map_or("", |key| key.name)
    }

    pub(super) fn table_name(&self) -> &'static str {
        self.table.map_or("", |table| table.name)
    }

    /// The table that it is written as, if it is one.
    pub(super) fn own_table(&self) -> Option<&'static Table> {
        match self.shown.written_shape() {
            Shape::Table(table) => Some(table),
            _ => None,
        }
    }

    pub(super) fn is_written(&self) -> bool {
        self.source == Source::Written && self.node().is_some()
    }

    /// Something other than the table of keys gives it a value.
    pub(super) fn is_given(&self) -> bool {
        self.source != Source::Default && self.node().is_some()
    }

    pub(super) fn is_kind(&self, kind: JsonType) -> bool {
        self.node().is_some_and(|node| node.kind() == kind)
    }

    pub(super) fn word(&self) -> Option<String> {
        self.node().and_then(id_of).map(Into::into)
    }

    /// The name that it is an entry under, or its place in its list, from 1.
    pub(super) fn step_name(&self) -> String {
        match self.path.last() {
            Some(Step::Key(name)) => name.clone(),
            Some(Step::Index(index)) => (index + 1).to_string(),
            None => String::new(),
        }
    }

    pub(super) fn is_item(&self) -> bool {
        matches!(self.path.last(), Some(Step::Index(_)))
    }
}

/// One of the engine's own texts of JSON. There are few, so each is kept for good.
pub(super) fn parsed(json: &str) -> Node<'static> {
    thread_local! {
        static PARSED: RefCell<HashMap<String, &'static Document>> = RefCell::default();
    }
    PARSED.with_borrow_mut(|known| {
        let document = known.entry(json.to_owned()).or_insert_with(|| {
            let document = Document::parse("", json.into()).expect("the engine's JSON is sound");
            Box::leak(Box::new(document))
        });
        document.root()
    })
}

/// The key that a step of a path is, or nothing for an index.
pub(super) fn key_of(step: &Step) -> &str {
    match step {
        Step::Key(key) => key,
        Step::Index(_) => "",
    }
}

/// The id of the object that a path is in.
pub(super) fn object_of(path: &[Step]) -> Option<&str> {
    match path {
        [top, Step::Key(id), ..] if key_of(top) == "objects" => Some(id),
        _ => None,
    }
}

pub(super) fn parent_of(path: &[Step]) -> KeyPath {
    KeyPath(path[..path.len().saturating_sub(1)].to_vec())
}
