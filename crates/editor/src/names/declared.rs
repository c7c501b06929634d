//! The names that a game declares, found wherever the table of keys says that one can be.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use content::keys::actions::ACTIONS;
use content::keys::names::Namespace;
use content::keys::{Key, Shape, tables};
use content::syntax::id_of;

use super::{KnownName, Names};
use crate::{Cursor, KeyPath, Step};

pub(super) type Declarations = RefCell<BTreeMap<Namespace, Rc<[KnownName]>>>;

impl Names<'_> {
    /// Every declaration in the game, in the order written.
    pub(crate) fn all(&self, namespace: Namespace) -> Rc<[KnownName]> {
        let search = || {
            let mut search = Search::new(namespace);
            search.visit(self.root, &mut KeyPath::default());
            search.found.into()
        };
        self.declared.borrow_mut().entry(namespace).or_insert_with(search).clone()
    }
}

struct Search {
    namespace: Namespace,
    /// The tables that can hold a declaration at any depth. Most of a large game is in the others.
    tables: HashSet<&'static str>,
    found: Vec<KnownName>,
}

impl Search {
    fn new(namespace: Namespace) -> Self {
        let (mut search, all) =
            (Self { namespace, tables: HashSet::new(), found: Vec::new() }, tables());
        loop {
            let known = search.tables.len();
            for table in &all {
                if table.keys().any(|key| search.key_can_declare(key)) {
                    search.tables.insert(table.name);
                }
            }
            if search.tables.len() == known {
                return search;
            }
        }
    }

    fn key_can_declare(&self, key: &Key) -> bool {
        let mut payloads = ACTIONS.list.iter().map(|(_, action)| &action.payload.shape);
        self.can_declare(&key.shape)
            || key.name == "payload" && payloads.any(|it| self.can_declare(it))
    }

    fn can_declare(&self, shape: &Shape) -> bool {
        match shape {
            Shape::Table(table) => self.tables.contains(table.name),
            _ => self.is_new_name(shape) || shape.inner().any(|inner| self.can_declare(inner)),
        }
    }

    fn is_new_name(&self, shape: &Shape) -> bool {
        matches!(shape, Shape::NewName(namespace) if *namespace == self.namespace)
    }

    fn visit(&mut self, cursor: Cursor, path: &mut KeyPath) {
        if !self.can_declare(&cursor.shape) {
            return;
        }
        let shape = cursor.written_shape();
        if let (true, Some(name)) = (self.is_new_name(&shape), cursor.given().and_then(id_of)) {
            return self.add(name.into(), path);
        }
        // An item of a list that can have an id goes by its place if it has none.
        if let (Shape::Table(table), Some(Step::Index(place))) = (shape, path.last())
            && let Some(key) = table.keys().find(|key| self.is_new_name(&key.shape))
        {
            let id = cursor.get(key.name).given().and_then(id_of);
            return self.add(id.map_or_else(|| (place + 1).to_string(), Into::into), path);
        }
        let names_entries = matches!(shape, Shape::Map(keys, _) if self.is_new_name(keys));
        for (step, child) in cursor.children() {
            path.0.push(step.clone());
            if let (true, Step::Key(name)) = (names_entries, step) {
                self.add(name, path);
            }
            // Only an object has a second id beside the name of its entry.
            if !names_entries || self.namespace == Namespace::Object {
                self.visit(child, path);
            }
            path.0.pop();
        }
    }

    fn add(&mut self, name: String, path: &KeyPath) {
        let (noun, declared) = (self.namespace.noun(), Some(path.clone()));
        self.found.push(KnownName { name, noun, declared, is_built_in: false });
    }
}
