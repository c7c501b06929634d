//! Changes to the main file by a path of keys. Each leaves all else as the author wrote it.

mod batch;
mod container;
mod style;

use content::keys::Shape;
use content::syntax::{Document, JsonType, Node, value_of};
use serde_json::{Value, json};

use self::container::Container;
use self::style::Style;
pub(crate) use self::style::{needs_no_quotes, quote};
use crate::cursor::shorthand;
use crate::{Cursor, Draft, Result, Splice, Step};

/// What an edit writes.
#[derive(Debug, Clone)]
pub enum NewValue {
    /// It is laid out in the file's own style.
    Value(Value),
    /// It is written as it is, comments and all. Its later lines are indented from its first.
    Source(String),
}

impl From<Value> for NewValue {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

impl NewValue {
    /// A copy of a value, as it is written in `text`.
    pub fn copy_of(node: Node, text: &str) -> Self {
        let indent = format!("\n{}", style::indent_at(text, node.range().start));
        Self::Source(node.source().replace(&indent, "\n"))
    }
}

impl Draft {
    /// What is written at a path, as plain JSON.
    pub fn value(&self, path: &[Step]) -> Result<Option<Value>> {
        Ok(Cursor::root(&*self.document()?).at(path).node.map(value_of))
    }

    /// Replaces a value or adds it, along with whatever it must be inside. An index can be one past
    /// the end of its list.
    pub fn set(&mut self, path: &[Step], value: impl Into<NewValue>) -> Result<()> {
        let value = value.into();
        let document = self.document()?;
        let cursor = Cursor::root(&document).at(path);
        let (old, new) = match (cursor.node, &value) {
            (Some(old), NewValue::Value(new)) if value_of(old) == *new => return Ok(()),
            (Some(old), new) => (old, new),
            (None, _) => return self.insert(path, value),
        };
        // A word or a number can take the place of another, even in a shorthand or as a lone item.
        let is_plain = match new {
            NewValue::Value(Value::String(text)) => !text.is_empty(),
            NewValue::Value(new) => new.is_number() || new.is_object() && is_item(path),
            NewValue::Source(_) => false,
        };
        if !is_plain && self.write_out(path)? {
            return self.set(path, value);
        }
        let splice = Style::of(&document).replace(old, path.last(), new);
        self.splice_main(vec![splice])
    }

    /// Adds an item before the one that `path` names, or a key that is not there yet.
    pub fn insert(&mut self, path: &[Step], value: impl Into<NewValue>) -> Result<()> {
        let (step, parent) = path.split_last().ok_or("The game is there already.")?;
        if self.document_has(parent)? {
            self.write_out(path)?;
        } else {
            self.set(parent, if is_item(path) { json!([]) } else { json!({}) })?;
        }
        let document = self.document()?;
        let container = container_of(&document, path)?;
        let (place, key) = match step {
            Step::Index(index) if *index <= container.len() => (*index, None),
            Step::Key(key) if Cursor::root(&document).at(path).node.is_none() => {
                (container.len(), Some(key.as_str()))
            }
            Step::Index(_) => return Err(format!("The list has no {step}.").into()),
            Step::Key(_) => return Err(format!("There is already a {step}.").into()),
        };
        let style = Style::of(&document);
        self.splice_main(container.insert(place, key, &value.into(), &style, parent.last()))
    }

    /// Adds an item at the end of a list, and returns its place.
    pub fn push(&mut self, list: &[Step], value: impl Into<NewValue>) -> Result<usize> {
        let document = self.document()?;
        let children = Cursor::root(&document).at(list).children();
        let place = children.iter().filter(|(step, _)| matches!(step, Step::Index(_))).count();
        self.insert(&[list, &[place.into()]].concat(), value)?;
        Ok(place)
    }

    /// Removes a key or an item, if it is written. The comments around it stay.
    pub fn remove(&mut self, path: &[Step]) -> Result<()> {
        // A table that merges can be written more than once.
        while Cursor::root(&*self.document()?).at(path).node.is_some() {
            self.write_out(path)?;
            let document = self.document()?;
            let container = container_of(&document, path)?;
            let place = Cursor::root(&document).at(path).node.and_then(|it| container.place_of(it));
            self.splice_main(container.remove(place.ok_or("That can't be removed.")?))?;
            if is_item(path) {
                break;
            }
        }
        Ok(())
    }

    /// Moves an entry of a list or a `{…}` to another place in it, with the comments that go with it.
    pub fn move_item(&mut self, list: &[Step], from: usize, to: usize) -> Result<()> {
        if from == to {
            return Ok(());
        }
        let document = self.document()?;
        let cursor = Cursor::root(&document).at(list);
        let container = cursor.node.and_then(|node| Container::new(node, document.text()));
        let children = cursor.children();
        let splices = container.and_then(|container| {
            let place = |child: usize| container.place_of(children.get(child)?.1.node?);
            Some(container.reorder(place(from)?, place(to)?))
        });
        self.splice_main(splices.ok_or("There is no such place to move it to.")?)
    }

    /// Gives an entry of a `{…}` another name, and changes nothing that refers to it.
    pub fn rename_key(&mut self, path: &[Step], name: &str) -> Result<()> {
        let document = self.document()?;
        let root = Cursor::root(&document);
        let (Some(old), Some((step, parent))) = (root.at(path).name, path.split_last()) else {
            return Err("That is not written under a name.".into());
        };
        let taken = root.at(parent).get(name).name.filter(|it| it.range() != old.range());
        if taken.is_some() {
            return Err(format!("{step} can't have that name, since another has it.").into());
        }
        self.splice_main(vec![(old.range(), respelt(old, name, true))])
    }

    pub fn splice_main(&mut self, splices: Vec<Splice>) -> Result<()> {
        self.splice(&self.main_file()?, splices)
    }

    /// `null` and `""` are as good as nothing.
    fn document_has(&self, path: &[Step]) -> Result<bool> {
        let document = self.document()?;
        Ok(Cursor::root(&document)
            .at(path)
            .node
            .is_some_and(|it| it.kind() != JsonType::Null && it.text() != Some("")))
    }

    /// Writes in full each lone item and shorthand on the way to `path`. Returns whether any was.
    fn write_out(&mut self, path: &[Step]) -> Result<bool> {
        // A lone `{…}` has room for any key, so the list around it can stay unwritten.
        let last = path.len().saturating_sub(1);
        let mut has_changed = false;
        for depth in 0..path.len() {
            let document = self.document()?;
            let cursor = parent_at(&document, path, depth);
            let Some(node) = cursor.given() else { break };
            let style = Style::of(&document);
            let text = match (cursor.shape_for(&path[depth]), node.kind()) {
                ((Shape::List(_), true), kind) if kind != JsonType::List && depth == last => {
                    format!("[{}]", node.source())
                }
                ((Shape::Table(table), true), kind) if kind != JsonType::Map => {
                    let entries = shorthand(table, node);
                    if entries.is_empty() {
                        break;
                    }
                    style.spell_out(node, &entries)
                }
                _ => continue,
            };
            self.splice_main(vec![(node.range(), text)])?;
            has_changed = true;
        }
        Ok(has_changed)
    }
}

/// A text or a key in place of `old`, in the same quotes, or in none if a key had and needs none.
pub fn respelt(old: Node, text: &str, is_key: bool) -> String {
    match old.source().chars().next() {
        Some(quote @ ('"' | '\'')) => style::quote(text, quote),
        _ if is_key && style::needs_no_quotes(text) => text.to_owned(),
        _ => style::quote(text, '"'),
    }
}

fn is_item(path: &[Step]) -> bool {
    matches!(path.last(), Some(Step::Index(_)))
}

/// Where `path` has come to after `depth` steps.
fn parent_at<'d>(document: &'d Document, path: &[Step], depth: usize) -> Cursor<'d> {
    (0..depth).fold(Cursor::root(document), |it, at| it.step(&path[at], path.get(at + 1)))
}

/// The brackets that the last step of `path` goes into.
fn container_of<'d>(document: &'d Document, path: &[Step]) -> Result<Container<'d>> {
    let (step, parent) = path.split_last().ok_or("The game itself can't be removed.")?;
    let wanted = if is_item(path) { JsonType::List } else { JsonType::Map };
    let node = parent_at(document, path, parent.len()).node.filter(|node| node.kind() == wanted);
    let container = node.and_then(|node| Container::new(node, document.text()));
    container.ok_or_else(|| format!("What is written there has no place for {step}.").into())
}
