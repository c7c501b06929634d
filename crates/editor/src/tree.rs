//! The values of the main file by their paths, for an edit that visits many of them.

use std::cell::RefCell;
use std::collections::HashMap;

use content::syntax::Document;

use crate::{Cursor, KeyPath, Step};

/// [`Cursor::at`] searches each list from its start. This goes through each only once.
pub(crate) struct Tree<'d> {
    root: Cursor<'d>,
    children: RefCell<HashMap<KeyPath, HashMap<Step, Cursor<'d>>>>,
}

impl<'d> Tree<'d> {
    pub(crate) fn of(document: &'d Document) -> Self {
        Self { root: Cursor::root(document), children: RefCell::default() }
    }

    pub(crate) fn at(&self, path: &[Step]) -> Cursor<'d> {
        let Some((step, parent)) = path.split_last() else { return self.root };
        let above = self.at(parent);
        // A table has few keys, and some of them can be written in several parts.
        if above.key.is_some_and(|key| key.merges) {
            return self.at(&parent[..parent.len() - 1]).at(&path[parent.len() - 1..]);
        }
        let child = self.among_children(parent, above, |all| all.get(step).copied());
        child.unwrap_or_else(|| above.get(step.clone()))
    }

    /// How many entries are written in the value at a path.
    pub(crate) fn count(&self, path: &[Step]) -> usize {
        self.among_children(path, self.at(path), HashMap::len)
    }

    fn among_children<T>(
        &self,
        path: &[Step],
        cursor: Cursor<'d>,
        look: impl FnOnce(&HashMap<Step, Cursor<'d>>) -> T,
    ) -> T {
        let all = || cursor.children().into_iter().rev().collect();
        look(self.children.borrow_mut().entry(KeyPath(path.to_vec())).or_insert_with(all))
    }
}
