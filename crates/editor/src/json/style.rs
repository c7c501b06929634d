//! Writing new JSON as the file's author writes it.

use content::keys::Key;
use content::syntax::{Document, JsonType, Node};
use serde_json::Value;

use super::{NewValue, respelt};
use crate::{Splice, Step};

/// A new value that would make its line longer than this is spread over several.
pub(super) const LINE_WIDTH: usize = 100;

pub(super) struct Style<'d> {
    text: &'d str,
    quote: char,
    has_bare_keys: bool,
    /// One level of indentation.
    pub indent: &'d str,
    /// What stands inside the braces of a `{…}` on one line.
    padding: &'static str,
}

impl<'d> Style<'d> {
    pub(super) fn of(document: &'d Document) -> Self {
        let (text, root) = (document.text(), document.root());
        let starts_line = |key: &Node| starts_line(text, key.range().start);
        let first_indented = root.members().map(|(key, _)| key).find(starts_line);
        let indent = first_indented.map_or("", |key| indent_at(text, key.range().start));
        let is_one_line = |it: Node| it.members().next().is_some() && !it.source().contains('\n');
        let is_padded = first(root, &is_one_line).is_none_or(|it| it.source().starts_with("{ "));
        let first_text = first(root, &|it| it.kind() == JsonType::Text);
        Self {
            text,
            quote: if first_text.is_some_and(|it| it.source().starts_with('\'')) {
                '\''
            } else {
                '"'
            },
            has_bare_keys: root.members().next().is_some_and(|(key, _)| key.source() == key.name()),
            indent: if indent.is_empty() { "  " } else { indent },
            padding: if is_padded { " " } else { "" },
        }
    }

    /// `step` is the last on the way to it.
    pub(super) fn replace(&self, old: Node, step: Option<&Step>, new: &NewValue) -> Splice {
        let start = old.range().start;
        let text = match new {
            NewValue::Value(Value::String(text)) if old.kind() == JsonType::Text => {
                respelt(old, text, false)
            }
            _ => self.value(
                new,
                is_picture(step),
                indent_at(self.text, start),
                column(self.text, start),
            ),
        };
        (old.range(), text)
    }

    /// A key and its value, or an item, that starts at `column` of a line with this `indent`.
    pub(super) fn entry(
        &self,
        key: Option<&str>,
        new: &NewValue,
        indent: &str,
        column: usize,
    ) -> String {
        let start = key.map_or(String::new(), |key| self.key(key));
        let is_picture = key == Some(PICTURE_KEY);
        let value = self.value(new, is_picture, indent, column + start.chars().count());
        start + &value
    }

    /// A shorthand as a `{…}`, with whatever stands between its values.
    pub(super) fn spell_out(&self, short: Node, entries: &[(&Key, Node)]) -> String {
        let brackets = usize::from(short.kind() == JsonType::List);
        let (mut copied, end) = (short.range().start + brackets, short.range().end - brackets);
        let mut inside = String::new();
        for (key, value) in entries {
            inside.extend([&self.text[copied..value.range().start], &self.key(key.name)]);
            copied = value.range().start;
        }
        inside += &self.text[copied..end];
        let padding = if inside.starts_with(char::is_whitespace) { "" } else { self.padding };
        format!("{{{padding}{inside}{padding}}}")
    }

    pub(super) fn padding(&self) -> &str {
        self.padding
    }

    fn key(&self, key: &str) -> String {
        let is_bare = self.has_bare_keys && needs_no_quotes(key);
        format!("{}: ", if is_bare { key.to_owned() } else { quote(key, self.quote) })
    }

    fn value(&self, new: &NewValue, is_picture: bool, indent: &str, column: usize) -> String {
        match new {
            NewValue::Value(value) => self.laid_out(value, is_picture, indent, column),
            NewValue::Source(source) => {
                let lines = source.split('\n').enumerate();
                let indented = |(at, line): (usize, &str)| match (at, line) {
                    (0, _) | (_, "") => line.to_owned(),
                    _ => format!("{indent}{line}"),
                };
                lines.map(indented).collect::<Vec<_>>().join("\n")
            }
        }
    }

    fn laid_out(&self, value: &Value, is_picture: bool, indent: &str, column: usize) -> String {
        let (entries, [open, close]): (Vec<(Option<&str>, &Value)>, _) = match value {
            Value::Array(items) => (items.iter().map(|it| (None, it)).collect(), ['[', ']']),
            Value::Object(map) => {
                (map.iter().map(|(k, it)| (Some(&**k), it)).collect(), ['{', '}'])
            }
            Value::String(text) => return quote(text, self.quote),
            _ => return value.to_string(),
        };
        let inner = format!("{indent}{}", self.indent);
        let entry = |(key, item): &(Option<&str>, &Value)| {
            let start = key.map_or(String::new(), |key| self.key(key));
            let is_frame = value.is_array() && item.get(0).is_some_and(Value::is_string);
            let is_picture = is_frame || *key == Some(PICTURE_KEY);
            let column = inner.len() + start.chars().count();
            start + &self.laid_out(item, is_picture, &inner, column)
        };
        let entries: Vec<String> = entries.iter().map(entry).collect();
        let padding = if value.is_object() && !entries.is_empty() { self.padding } else { "" };
        let line = format!("{open}{padding}{}{padding}{close}", entries.join(", "));
        let fits = !line.contains('\n') && column + line.chars().count() < LINE_WIDTH;
        if entries.is_empty() || fits && !(is_picture && entries.len() > 1) {
            return line;
        }
        format!("{open}\n{inner}{}\n{indent}{close}", entries.join(&format!(",\n{inner}")))
    }
}

/// Its list is a picture, which reads only with each item on a line of its own.
const PICTURE_KEY: &str = "rows";

pub(super) fn is_picture(step: Option<&Step>) -> bool {
    matches!(step, Some(Step::Key(key)) if key == PICTURE_KEY)
}

/// The first value, in reading order, of which `is_it` holds.
fn first<'d>(node: Node<'d>, is_it: &impl Fn(Node) -> bool) -> Option<Node<'d>> {
    match node.kind() {
        _ if is_it(node) => Some(node),
        JsonType::List => node.items().find_map(|item| first(item, is_it)),
        _ => node.members().find_map(|(_, value)| first(value, is_it)),
    }
}

pub(crate) fn quote(text: &str, mark: char) -> String {
    let escape = |piece: &str| {
        let json = Value::from(piece).to_string();
        json[1..json.len() - 1].to_owned()
    };
    let inside = match mark {
        '"' => escape(text),
        _ => text.split('"').map(escape).collect::<Vec<_>>().join("\"").replace('\'', "\\'"),
    };
    format!("{mark}{inside}{mark}")
}

pub(crate) fn needs_no_quotes(key: &str) -> bool {
    key.starts_with(|first: char| first.is_ascii_alphabetic())
        && key.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
        && !["true", "false", "null"].iter().any(|word| key.starts_with(word))
}

pub(super) fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |end| end + 1)
}

pub(super) fn column(text: &str, at: usize) -> usize {
    text[line_start(text, at)..at].chars().count()
}

/// The blanks that begin the line with this place in it.
pub(super) fn indent_at(text: &str, at: usize) -> &str {
    let line = &text[line_start(text, at)..at];
    &line[..line.len() - line.trim_start().len()]
}

pub(super) fn starts_line(text: &str, at: usize) -> bool {
    let before = text[..at].trim_end_matches(|it: char| it != '\n' && it.is_whitespace());
    before.ends_with('\n')
}
