//! Matching the keys that were written against a table.

use std::collections::HashSet;

use super::Reader;
use super::values::{describe, normalise_name};
use crate::json::{JsonType, Node};
use crate::keys::names::Namespace;
use crate::keys::object::{OBJECT, STATE};
use crate::keys::{Key, Shape, Shorthand, Table};
use crate::report::Span;
use crate::suggest::{quoted, same_word};

/// A value, and the key that says what it may be.
#[derive(Clone, Copy)]
pub(crate) struct Field<'n> {
    pub key: &'static Key,
    pub node: Node<'n>,
}

impl<'n> Field<'n> {
    pub(crate) fn span(self) -> Span {
        self.node.span()
    }

    /// Called wherever a name is looked up, so that no test passes while its table says otherwise.
    #[track_caller]
    pub(crate) fn check_refers_to(self, namespace: Namespace) {
        let Key { name, shape, .. } = self.key;
        debug_assert!(
            shape.refers_to(namespace),
            "the table doesn't say that {name} names a {namespace:?}"
        );
    }

    pub(crate) fn items(self) -> impl Iterator<Item = Field<'n>> {
        self.node.items().map(move |node| Field { node, ..self })
    }
}

pub(crate) struct Fields<'n> {
    table: &'static Table,
    given: Vec<Field<'n>>,
    /// The parts of a table that may be written under several names, each with the name that it has.
    parts: Vec<(&'static str, Field<'n>)>,
    /// Where the whole of it was written.
    pub span: Span,
    /// Something in it was refused, so a key that seems to be missing may only be misspelt.
    pub is_flawed: bool,
}

impl<'n> Fields<'n> {
    /// A key that is absent or `null` has its default.
    pub(crate) fn get(&self, name: &str) -> Option<Field<'n>> {
        self.written(name).filter(|field| field.node.kind() != JsonType::Null)
    }

    pub(crate) fn written(&self, name: &str) -> Option<Field<'n>> {
        debug_assert!(self.table.keys().any(|key| key.name == name), "{name} is not in its table");
        self.given.iter().find(|field| field.key.name == name).copied()
    }

    pub(crate) fn all(&self) -> &[Field<'n>] {
        &self.given
    }

    pub(crate) fn key(&self, name: &str) -> &'static Key {
        self.table.key(name)
    }

    /// Those of the keys that were written.
    pub(crate) fn names(&self) -> Vec<&'static str> {
        self.given.iter().map(|field| field.key.name).collect()
    }

    /// For a key that only some of a table's users have.
    pub(crate) fn get_if_known(&self, name: &str) -> Option<Field<'n>> {
        self.given
            .iter()
            .find(|field| field.key.name == name && field.node.kind() != JsonType::Null)
            .copied()
    }

    /// The items of a list, and none if it is absent.
    pub(crate) fn items(&self, name: &str) -> impl Iterator<Item = Field<'n>> + use<'n> {
        self.get(name).into_iter().flat_map(Field::items)
    }
}

pub fn is_comment(key: &str) -> bool {
    key.starts_with(['$', '_'])
}

/// The value of one key, for a look ahead that reports nothing.
pub(crate) fn peek<'n>(node: Node<'n>, name: &str) -> Option<Node<'n>> {
    let is_it = |key: Node| !is_comment(key.name()) && same_word(key.name(), name);
    node.members().find(|(key, _)| is_it(*key)).map(|(_, value)| value)
}

/// An entry of a `{…}` whose keys the author chooses.
pub(crate) struct Member<'n> {
    pub name: String,
    pub key: Node<'n>,
    pub value: Node<'n>,
}

impl Reader<'_> {
    pub(crate) fn fields<'n>(&mut self, node: Node<'n>, table: &'static Table) -> Fields<'n> {
        let mut fields = Fields {
            table,
            given: Vec::new(),
            parts: Vec::new(),
            span: node.span(),
            is_flawed: false,
        };
        let positional = |(key, node)| Field { key, node };
        match (node.kind(), table.short) {
            (JsonType::Map, _) => {
                node.members().for_each(|(key, value)| self.add_field(&mut fields, key, value))
            }
            (JsonType::Null, _) => {}
            (JsonType::Text | JsonType::Number, Shorthand::FirstKey) => {
                fields.given.extend(table.keys().zip([node]).map(positional));
            }
            (JsonType::List, Shorthand::Pair) if node.items().count() == 2 => {
                fields.given.extend(table.keys().zip(node.items()).map(positional));
            }
            _ => {
                let keys: Vec<String> =
                    table.keys().take(2).map(|key| format!("\"{}\": …", key.name)).collect();
                let message = format!(
                    "{} is written like {{{}}}, not as {}",
                    table.noun,
                    keys.join(", "),
                    describe(node)
                );
                self.report.error(node.span(), message);
                fields.is_flawed = true;
            }
        }
        fields
    }

    /// The keys inside a value that may be absent. Then `whole` stands in as its place.
    pub(crate) fn inner_fields<'n>(
        &mut self,
        field: Option<Field<'n>>,
        table: &'static Table,
        whole: Span,
    ) -> Fields<'n> {
        match field {
            Some(field) => self.fields(field.node, table),
            None => Fields {
                table,
                given: Vec::new(),
                parts: Vec::new(),
                span: whole,
                is_flawed: false,
            },
        }
    }

    /// The keys inside every part of a table that merges, as one. `None` if it is absent.
    pub(crate) fn merged_fields<'n>(
        &mut self,
        owner: &Fields<'n>,
        name: &str,
    ) -> Option<Fields<'n>> {
        let Shape::Table(table) = owner.key(name).shape else { return None };
        let mut parts = (owner.parts.iter())
            .filter(|(_, part)| part.key.name == name && part.node.kind() != JsonType::Null);
        let mut merged = self.fields(parts.next()?.1.node, table);
        for (_, part) in parts {
            for field in self.fields(part.node, table).given {
                match merged.get(field.key.name) {
                    _ if field.node.kind() == JsonType::Null => {}
                    None => merged.given.insert(0, field),
                    Some(earlier) if earlier.node.scalar() == field.node.scalar() => {}
                    Some(earlier) => {
                        let (key, earlier) = (field.key.name, describe(earlier.node));
                        let message = format!(
                            "the {name}'s \"{key}\" is already given as {earlier}; give it only once"
                        );
                        self.report.error(field.span(), message);
                    }
                }
            }
        }
        Some(merged)
    }

    fn add_field<'n>(&mut self, fields: &mut Fields<'n>, written: Node<'n>, node: Node<'n>) {
        let (name, table) = (written.name(), fields.table);
        if is_comment(name) {
            return;
        }
        let exact = table.keys().find(|key| key.spellings().any(|spelling| spelling == name));
        let loose =
            || table.keys().find(|key| key.spellings().any(|spelling| same_word(spelling, name)));
        let Some(key) = exact.or_else(loose) else {
            if table.name == STATE.name && OBJECT.keys().any(|key| key.name == name) {
                let message =
                    format!("{} can't change with the state; give it to the object", quoted(name));
                fields.is_flawed = true;
                return self.report.error(written.span(), message);
            }
            let message = format!("{} is not a key of {}", quoted(name), table.noun);
            self.report.unknown(
                written.span(),
                message,
                name,
                table.keys().flat_map(Key::spellings),
            );
            fields.is_flawed = true;
            return;
        };
        let part_name = key.spellings().find(|spelling| same_word(spelling, name)).filter(|_| {
            key.merges && fields.parts.iter().all(|(earlier, _)| !same_word(earlier, name))
        });
        fields.parts.extend(part_name.map(|name| (name, Field { key, node })));
        if part_name.is_none() && fields.given.iter().any(|field| field.key.name == key.name) {
            self.report.error(written.span(), repeated(key.name));
            return;
        }
        if exact.is_none() {
            self.report.warn(
                written.span(),
                format!("{} is read as \"{}\"; spell it that way", quoted(name), key.name),
            );
        }
        fields.given.push(Field { key, node });
    }

    /// A key that has no default.
    pub(crate) fn required<'n>(&mut self, fields: &Fields<'n>, name: &str) -> Option<Field<'n>> {
        let field = fields.get(name);
        if field.is_none() && !fields.is_flawed {
            self.report.error(fields.span, format!("{} needs \"{name}\"", fields.table.noun));
        }
        field
    }

    /// Entries by name, without those that are comments.
    pub(crate) fn entries<'n>(&mut self, field: Option<Field<'n>>) -> Vec<Member<'n>> {
        self.entries_named(field, |name| {
            (!is_comment(name)).then(|| normalise_name(name).into_owned())
        })
    }

    /// Entries under the names that `naming` gives their keys. It skips one by giving none.
    pub(crate) fn entries_named<'n>(
        &mut self,
        field: Option<Field<'n>>,
        naming: impl Fn(&str) -> Option<String>,
    ) -> Vec<Member<'n>> {
        let Some(Field { key, node }) = field else { return Vec::new() };
        if node.kind() != JsonType::Map && node.items().next().is_some() {
            let message = format!(
                "\"{}\" is written like {{\"name\": …}}, not as {}",
                key.name,
                describe(node)
            );
            self.report.error(node.span(), message);
        }
        let mut seen = HashSet::new();
        let mut entries = Vec::new();
        for (key, value) in node.members() {
            match naming(key.name()).filter(|_| self.allow_name(key).is_some()) {
                Some(name) if name.is_empty() => {
                    self.report.error(key.span(), "a name can't be empty")
                }
                Some(name) if !seen.insert(name.clone()) => {
                    self.report.error(key.span(), repeated(&name))
                }
                Some(name) => entries.push(Member { name, key, value }),
                None => {}
            }
        }
        entries
    }
}

pub(crate) fn repeated(name: &str) -> String {
    format!("the key {} is repeated; give it only once", quoted(name))
}
