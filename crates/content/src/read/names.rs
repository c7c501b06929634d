//! The names that a game defines, and references to them.

use std::collections::HashMap;

use sim::game::{DialogId, Group, GroupId, LevelId, ObjectId, RuleId, Target};

use super::Reader;
use super::fields::Field;
use crate::keys::Vocabulary;
use crate::keys::names::Namespace;
use crate::keys::object::{TYPES, type_name};
use crate::keys::rule::TARGETS;
use crate::report::{Report, Span};
use crate::suggest::quoted;

/// Names in the order that they were defined, so that suggestions are the same on every run.
#[derive(Debug)]
pub(crate) struct Names<T> {
    places: HashMap<String, usize>,
    entries: Vec<(String, T)>,
}

impl<T> Default for Names<T> {
    fn default() -> Self {
        Self { places: HashMap::new(), entries: Vec::new() }
    }
}

impl<T: Copy> Names<T> {
    /// False if the name was taken, which it then stays.
    pub(crate) fn insert(&mut self, name: &str, value: T) -> bool {
        let is_new = !self.places.contains_key(name);
        if is_new {
            self.places.insert(name.to_owned(), self.entries.len());
            self.entries.push((name.to_owned(), value));
        }
        is_new
    }

    pub(crate) fn get(&self, name: &str) -> Option<T> {
        self.places.get(name).map(|place| self.entries[*place].1)
    }

    /// Empty if there are fewer.
    fn name_at(&self, place: usize) -> &str {
        self.entries.get(place).map_or("", |(name, _)| name)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.entries.iter().map(|(name, _)| name.as_str())
    }

    /// Looks up the name that `field` gives, or reports that nothing in `namespace` has it.
    pub(crate) fn find(
        &self,
        name: &str,
        namespace: Namespace,
        field: Field,
        report: &mut Report,
    ) -> Option<T> {
        field.check_refers_to(namespace);
        let found = self.get(name);
        if found.is_none() {
            report.unknown(
                field.span(),
                format!("no {} is called {}", namespace.noun(), quoted(name)),
                name,
                self.names(),
            );
        }
        found
    }
}

#[derive(Default)]
pub(crate) struct NameIndex {
    /// Ids and second ids.
    pub objects: Names<ObjectId>,
    pub tags: Names<()>,
    pub levels: Names<LevelId>,
    pub dialogs: Names<DialogId>,
    pub scripts: Names<RuleId>,
    /// For each dialog, the places of its responses.
    pub responses: Vec<Names<u32>>,
    groups: Names<GroupId>,
}

impl Reader<'_> {
    pub(crate) fn object_id(&mut self, field: Field) -> Option<ObjectId> {
        let name = self.name(field)?;
        if self.index.objects.get(&name).is_none() && self.index.tags.get(&name).is_some() {
            self.report.error(
                field.span(),
                format!("{} is a tag, but one object's id belongs here", quoted(&name)),
            );
            return None;
        }
        self.mention(Namespace::Object, &name, field.span());
        self.index.objects.find(&name, Namespace::Object, field, self.report)
    }

    pub(crate) fn level_id(&mut self, field: Field) -> Option<LevelId> {
        let name = self.name(field)?;
        self.mention(Namespace::Level, &name, field.span());
        self.index.levels.find(&name, Namespace::Level, field, self.report)
    }

    pub(crate) fn dialog_id(&mut self, field: Field) -> Option<DialogId> {
        let name = self.name(field)?;
        self.mention(Namespace::Dialog, &name, field.span());
        self.index.dialogs.find(&name, Namespace::Dialog, field, self.report)
    }

    pub(crate) fn response_place(&mut self, dialog: DialogId, field: Field) -> Option<u32> {
        let name = self.name(field)?;
        if self.source_map.wants_outline {
            let id = self.index.dialogs.name_at(dialog.index()).to_owned();
            self.mention_within(Namespace::Response, &name, &id, field.span(), None);
        }
        self.index.responses[dialog.index()].find(&name, Namespace::Response, field, self.report)
    }

    pub(crate) fn is_a_group(&self, name: &str) -> bool {
        self.index.objects.get(name).is_some()
            || self.index.tags.get(name).is_some()
            || TYPES.find(name).is_some()
    }

    /// The objects with this id, tag or type.
    pub(crate) fn group_named(&mut self, name: &str) -> Option<GroupId> {
        let is_defined =
            self.index.objects.get(name).is_some() || self.index.tags.get(name).is_some();
        let name = if is_defined { name } else { type_name(TYPES.find(name)?.r#type) };
        if self.index.groups.insert(name, GroupId::new(self.game.groups.len())) {
            self.game.groups.push(Group { name: name.to_owned(), objects: Vec::new() });
        }
        self.index.groups.get(name)
    }

    /// Like [`Self::group_named`], where `words` would have been understood too.
    pub(crate) fn find_group(&mut self, name: &str, span: Span, words: &[&str]) -> Option<GroupId> {
        self.mention_group(name, span, None);
        let group = self.group_named(name);
        if group.is_none() {
            let types = TYPES.words();
            let defined = self.index.objects.names().chain(self.index.tags.names());
            let known = words.iter().chain(&types).copied().chain(defined);
            self.report.unknown(
                span,
                format!("no object or tag is called {}", quoted(name)),
                name,
                known,
            );
        }
        group
    }

    pub(crate) fn group(&mut self, field: Field) -> Option<GroupId> {
        let name = self.name(field)?;
        self.group_in(field, &name, &[])
    }

    /// Like [`Self::find_group`], for the `name` that is the whole value of `field`.
    pub(crate) fn group_in(&mut self, field: Field, name: &str, words: &[&str]) -> Option<GroupId> {
        field.check_refers_to(Namespace::Object);
        field.check_refers_to(Namespace::Tag);
        self.find_group(name, field.span(), words)
    }

    pub(crate) fn target(&mut self, field: Field) -> Option<Target> {
        let name = self.name(field)?;
        let fixed = TARGETS.find(&name).copied();
        fixed.or_else(|| self.group_in(field, &name, &TARGETS.words()).map(Target::Group))
    }

    /// Puts each object in its groups, once all objects are known.
    pub(crate) fn fill_groups(&mut self) {
        for (place, (object, partial)) in self.game.objects.iter().zip(&self.partials).enumerate() {
            let (id, partial) = (ObjectId::new(place), partial.in_its_state());
            let others = partial.second_id.iter().chain(partial.tags.iter()).map(String::as_str);
            for name in others.chain([object.id.as_str(), type_name(object.r#type)]) {
                let Some(group) = self.index.groups.get(name) else { continue };
                let members = &mut self.game.groups[group.index()].objects;
                if members.last() != Some(&id) {
                    members.push(id);
                }
            }
        }
    }
}
