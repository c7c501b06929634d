//! The object, the setting or the dialog that a path is about, and the names that belong to it.

use std::collections::{HashMap, HashSet};

use content::keys::names::{Namespace, SETTING_PREFIX};
use content::keys::rule::TARGETS;
use content::syntax::id_of;
use sim::game::Target;

use super::{KnownName, Names};
use crate::{Cursor, KeyPath, Step, path};

impl<'d> Names<'d> {
    /// The states or own variables of `who`, which is a target as a rule at `path` would name it.
    /// Where only playing would tell who that is, they are those of every object.
    pub fn of_whom(&self, namespace: Namespace, who: &str, path: &[Step]) -> Vec<KnownName> {
        let objects = match TARGETS.find(who) {
            Some(Target::Own) => object_of(path).into_iter().collect(),
            Some(_) => Vec::new(),
            None => {
                let groups = [self.all(Namespace::Object), self.all(Namespace::Tag)];
                let named = groups.iter().flat_map(|it| it.iter()).filter(|it| it.name == who);
                named.filter_map(|it| object_of(it.declared.as_ref()?)).collect()
            }
        };
        let family = self.with_parents(objects);
        let is_theirs = |it: &&KnownName| {
            let owner = it.declared.as_deref().and_then(object_of);
            family.is_empty() || owner.is_some_and(|owner| family.contains(&owner))
        };
        let mut seen = HashSet::new();
        let all = self.all(namespace);
        all.iter().filter(is_theirs).filter(|it| seen.insert(&it.name)).cloned().collect()
    }

    fn with_parents(&self, mut objects: Vec<String>) -> HashSet<String> {
        let (ids, mut family) = (self.all(Namespace::Object), HashSet::new());
        let owners: HashMap<_, _> = ids
            .iter()
            .filter_map(|it| Some((&it.name, object_of(it.declared.as_ref()?)?)))
            .collect();
        let definitions: HashMap<_, _> = self.root.get("objects").children().into_iter().collect();
        while let Some(object) = objects.pop() {
            let definition = definitions.get(&Step::from(&*object));
            if family.insert(object) {
                let parent = definition.and_then(|it| name_at(it.get("extends")));
                objects.extend(parent.and_then(|parent| owners.get(&parent).cloned()));
            }
        }
        family
    }

    /// The `target` of the step that a path is in, or else `self`.
    pub(super) fn target_at(&self, path: &[Step]) -> String {
        self.nearest(path, "target").and_then(|(_, it)| name_at(it)).unwrap_or("self".into())
    }

    pub(super) fn setting_at(&self, path: &[Step]) -> Option<KeyPath> {
        let used = match path {
            [Step::Key(top), name, ..] if top == "runtimeConfiguration" => {
                return Some(path!["runtimeConfiguration", name.clone()]);
            }
            [.., Step::Key(name)] if name.starts_with(SETTING_PREFIX) => name.clone(),
            _ => name_at(self.nearest(path, "variable")?.1)?,
        };
        Some(path!["runtimeConfiguration", used.strip_prefix(SETTING_PREFIX)?])
    }

    pub(super) fn dialog_at(&self, path: &[Step]) -> Option<KeyPath> {
        let (holder, id) = self.nearest(path, "dialogID")?;
        let dialogs = self.all(Namespace::Dialog);
        let is_it = |it: &&KnownName| {
            it.declared.as_deref() == Some(holder) || Some(&it.name) == name_at(id).as_ref()
        };
        dialogs.iter().find(is_it)?.declared.clone()
    }

    /// The names that are declared inside `owner`.
    pub(super) fn inside(&self, namespace: Namespace, owner: Option<KeyPath>) -> Vec<KnownName> {
        let is_inside = |it: &&KnownName| {
            it.declared
                .as_ref()
                .zip(owner.as_ref())
                .is_some_and(|(it, owner)| it.starts_with(owner))
        };
        self.all(namespace).iter().filter(is_inside).cloned().collect()
    }

    /// The characters of the legends or palettes that apply at a path, the innermost first.
    pub(super) fn around(&self, namespace: Namespace, path: &[Step]) -> Vec<KnownName> {
        let theme = self.nearest(path, "theme").and_then(|(_, theme)| name_at(theme));
        let theme = theme.map(|name| path!["themes", name]);
        let depth = |it: &KnownName| {
            let (holder, _) = it.declared.as_ref()?.split_last_chunk::<2>()?;
            let is_theme = theme.as_deref() == Some(holder);
            path.starts_with(holder).then_some(holder.len()).or(is_theme.then_some(1))
        };
        let mut names: Vec<_> =
            self.all(namespace).iter().filter(|it| depth(it).is_some()).cloned().collect();
        names.sort_by_key(|it| std::cmp::Reverse(depth(it)));
        names
    }

    /// The innermost table around a path that can have this key: its path, and the key's value.
    pub(super) fn nearest<'p>(
        &self,
        path: &'p [Step],
        key: &str,
    ) -> Option<(&'p [Step], Cursor<'d>)> {
        let (mut cursor, mut found) = (self.root, None);
        for depth in 0..=path.len() {
            found = Some((&path[..depth], cursor.get(key)))
                .filter(|(_, it)| it.key.is_some())
                .or(found);
            if let Some(step) = path.get(depth) {
                cursor = cursor.step(step, path.get(depth + 1));
            }
        }
        found
    }
}

pub(super) fn name_at(cursor: Cursor) -> Option<String> {
    cursor.given().and_then(id_of).map(Into::into)
}

fn object_of(path: &[Step]) -> Option<String> {
    match path {
        [Step::Key(top), Step::Key(object), ..] if top == "objects" => Some(object.clone()),
        _ => None,
    }
}
