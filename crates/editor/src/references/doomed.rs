//! What must go when a value can't stay: an item, its key, or the whole rule that needs it.

use std::collections::{BTreeSet, HashMap};

use content::keys::rule::{CONDITION, RESPONSE, SHORT_ACTIONS};
use content::keys::{Shape, Table};
use content::syntax::JsonType;

use crate::tree::Tree;
use crate::{KeyPath, Step};

pub(super) struct Doomed<'t, 'd> {
    tree: &'t Tree<'d>,
    paths: BTreeSet<KeyPath>,
    /// How many entries of each list or `{…}` are among them.
    losses: HashMap<KeyPath, usize>,
    /// Those that have yet to be looked into for declarations.
    pub fresh: Vec<KeyPath>,
    /// What would lose its sense, so that only its author can say what it should become.
    pub blockers: BTreeSet<KeyPath>,
}

/// What becomes of a table when one of its keys can't stay.
enum Fate {
    LosesKey,
    Goes,
    Blocks,
}

impl<'t, 'd> Doomed<'t, 'd> {
    pub(super) fn new(tree: &'t Tree<'d>) -> Self {
        let (paths, losses, fresh, blockers) = Default::default();
        Self { tree, paths, losses, fresh, blockers }
    }

    pub(super) fn covers(&self, path: &[Step]) -> bool {
        (1..=path.len()).any(|depth| self.paths.contains(&KeyPath(path[..depth].to_vec())))
    }

    /// Those that are inside no other.
    pub(super) fn outermost(&self) -> Vec<KeyPath> {
        self.paths.iter().filter(|it| !self.covers(&it[..it.len() - 1])).cloned().collect()
    }

    /// Dooms just this. Returns whether that leaves its list or `{…}` empty.
    pub(super) fn add(&mut self, path: &[Step]) -> bool {
        let Some((_, parent)) = path.split_last().filter(|_| !self.covers(path)) else {
            return false;
        };
        self.paths.insert(KeyPath(path.to_vec()));
        self.fresh.push(KeyPath(path.to_vec()));
        let losses = self.losses.entry(KeyPath(parent.to_vec())).or_default();
        *losses += 1;
        *losses == self.tree.count(parent)
    }

    /// Dooms a use of a name, along with all that can't do without it.
    pub(super) fn add_use(&mut self, path: &[Step]) {
        let is_prose = matches!(self.tree.at(path).written_shape(), Shape::Template);
        if is_prose && !has_key(path, "hud") && !has_key(path, "payload") {
            self.blockers.insert(KeyPath(path.to_vec()));
        } else {
            self.climb(path);
        }
    }

    fn climb(&mut self, path: &[Step]) {
        let Some((step, parent)) = path.split_last() else { return };
        let (above, key) = (self.tree.at(parent), last_key(parent));
        let goes_too = match (above.shape_for(step).0, step) {
            (Shape::Table(table), Step::Key(key)) => match self.fate(table, parent, key) {
                Fate::LosesKey => self.add(path) && table.name == "exits",
                Fate::Goes => true,
                Fate::Blocks => {
                    self.blockers.insert(KeyPath(path.to_vec()));
                    false
                }
            },
            // With one of its conditions gone, a rule would fire when it wasn't meant to.
            (Shape::List(Shape::Table(item)), _) if item.name == CONDITION.name && key != "any" => {
                true
            }
            _ => self.add(path) && !may_be_empty(parent),
        };
        if goes_too {
            self.climb(parent);
        }
    }

    fn fate(&mut self, table: &Table, path: &[Step], key: &str) -> Fate {
        let cursor = self.tree.at(path);
        let is_written = |key: &str| cursor.get(key).node.is_some();
        let is_short = SHORT_ACTIONS.contains(&key);
        let at = |key: &str| KeyPath(path.to_vec()).join(key);
        let does_more = is_short
            && SHORT_ACTIONS.iter().any(|it| *it != key && is_written(it) && !self.covers(&at(it)));
        match (table.name, key) {
            _ if cursor.node.is_some_and(|node| node.kind() != JsonType::Map) => Fate::Goes,
            (_, "extends" | "dependsOn") => Fate::Blocks,
            (_, "else" | "next" | "at") => Fate::LosesKey,
            _ if does_more => Fate::LosesKey,
            // A response can still be said when it does nothing.
            (name, _) if name == RESPONSE.name && key != "if" => {
                let parts = ["action", "payload", "target", "do"].into_iter().chain(SHORT_ACTIONS);
                for part in parts.filter(|part| is_written(part)) {
                    self.add(&at(part));
                }
                Fate::LosesKey
            }
            _ if table.keys().any(|key| key.name == "payload") || has_key(path, "payload") => {
                Fate::Goes
            }
            ("condition" | "exit" | "hudEntry" | "music", _)
            | ("layer", "image")
            | (_, "level" | "object" | "from" | "frames") => Fate::Goes,
            _ => Fate::LosesKey,
        }
    }
}

fn has_key(path: &[Step], key: &str) -> bool {
    path.iter().any(|step| matches!(step, Step::Key(it) if it == key))
}

fn last_key(path: &[Step]) -> &str {
    if let Some(Step::Key(key)) = path.last() { key } else { "" }
}

/// Leaving these out is not the same: it brings back a default, or the rules of a parent.
fn may_be_empty(path: &[Step]) -> bool {
    let is_a_script = path.len() == 2 && last_key(&path[..1]) == "scripts";
    let is_an_event =
        last_key(path).strip_prefix("on").is_some_and(|it| it.starts_with(char::is_uppercase));
    path.len() == 1 || is_a_script || is_an_event
}
