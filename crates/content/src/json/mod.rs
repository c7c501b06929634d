//! Lenient JSON that remembers where each value was written.
//!
//! A document is one flat list of small entries that point into its text, so that a game with
//! 100,000 locations costs a few allocations and gives them all back.

mod parse;

use std::ops::Range;
use std::sync::Arc;

use crate::Problem;
use crate::report::{FileId, Report, Span};

pub(crate) use parse::parse;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum JsonType {
    Null,
    Bool,
    Number,
    Text,
    List,
    Map,
}

#[derive(Clone, Copy)]
enum EntryType {
    Null,
    Bool,
    Number,
    /// Text between quotes, just as it is written.
    Quoted,
    /// Text with no quotes.
    Bare,
    /// Text with escapes, which `link` finds in `Document::unescaped`.
    Escaped,
    /// A list or a map, whose entries run up to `link`. A map's are key, value, key, value.
    List,
    Map,
}

#[derive(Clone, Copy)]
struct Entry {
    content: EntryType,
    start: u32,
    end: u32,
    link: u32,
}

pub struct Document {
    file: FileId,
    text: Arc<str>,
    entries: Vec<Entry>,
    unescaped: Vec<Box<str>>,
}

impl Document {
    /// Fails only where the text is too broken to read on. `name` is what the problem calls the file.
    pub fn parse(name: &str, text: Arc<str>) -> Result<Self, Box<Problem>> {
        let mut report = Report::default();
        let file = report.add_file(name, text);
        parse(file, &mut report).ok_or_else(|| report.finish().swap_remove(0).into())
    }

    /// What is wrong with a text as JSON, including the typos that [`Self::parse`] reads past.
    pub fn faults(text: Arc<str>) -> Vec<Problem> {
        let mut report = Report::default();
        parse(report.add_file("", text), &mut report);
        report.finish()
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn root(&self) -> Node<'_> {
        Node { document: self, index: 0 }
    }
}

/// One value of a document.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    document: &'a Document,
    index: u32,
}

impl<'a> Node<'a> {
    fn entry(self) -> Entry {
        self.document.entries[self.index as usize]
    }

    pub fn kind(self) -> JsonType {
        match self.entry().content {
            EntryType::Null => JsonType::Null,
            EntryType::Bool => JsonType::Bool,
            EntryType::Number => JsonType::Number,
            EntryType::Quoted | EntryType::Bare | EntryType::Escaped => JsonType::Text,
            EntryType::List => JsonType::List,
            EntryType::Map => JsonType::Map,
        }
    }

    pub(crate) fn span(self) -> Span {
        let Entry { start, end, .. } = self.entry();
        Span { file: self.document.file, start, end }
    }

    /// In bytes of the document's text.
    pub fn range(self) -> Range<usize> {
        self.span().range()
    }

    /// The value as it is written, quotes and all.
    pub fn source(self) -> &'a str {
        let Entry { start, end, .. } = self.entry();
        &self.document.text[start as usize..end as usize]
    }

    /// A string's text, or the spelling of a number or a boolean.
    pub fn scalar(self) -> Option<&'a str> {
        let source = self.source();
        match self.entry().content {
            EntryType::Bool | EntryType::Number | EntryType::Bare => Some(source),
            EntryType::Quoted => Some(&source[1..source.len() - 1]),
            EntryType::Escaped => Some(&self.document.unescaped[self.entry().link as usize]),
            EntryType::Null | EntryType::List | EntryType::Map => None,
        }
    }

    /// A string's text.
    pub fn text(self) -> Option<&'a str> {
        self.scalar().filter(|_| self.kind() == JsonType::Text)
    }

    /// A boolean, or a string that holds one.
    pub fn boolean(self) -> Option<bool> {
        let spelling = self.scalar()?.trim();
        [true, false]
            .into_iter()
            .find(|value| spelling.eq_ignore_ascii_case(if *value { "true" } else { "false" }))
    }

    /// What stands where a list belongs: one item may stand alone, and `""` is no items.
    pub fn items(self) -> Items<'a> {
        let (next, end) = match self.kind() {
            JsonType::List => (self.index + 1, self.after()),
            JsonType::Null => (0, 0),
            JsonType::Text if self.text() == Some("") => (0, 0),
            _ => (self.index, self.after()),
        };
        Items { document: self.document, next, end }
    }

    /// A map's keys and values, in order. Any other value has none.
    pub fn members(self) -> impl Iterator<Item = (Node<'a>, Node<'a>)> {
        let end = if self.kind() == JsonType::Map { self.after() } else { 0 };
        let mut entries = Items { document: self.document, next: self.index + 1, end };
        std::iter::from_fn(move || Some((entries.next()?, entries.next()?)))
    }

    /// The text of a key.
    pub fn name(self) -> &'a str {
        self.scalar().unwrap_or_default()
    }

    /// Where the character that starts at byte `offset` of a string's text was written.
    pub(crate) fn span_at(self, offset: usize) -> Span {
        let span = self.span();
        let start = match self.entry().content {
            EntryType::Bare => offset,
            EntryType::Quoted => offset + 1,
            // Finding the place takes a walk along the string, which must not be paid many times over.
            EntryType::Escaped if offset < 10_000 => {
                written_offset(self.source(), self.name(), offset)
            }
            _ => return span,
        };
        let length = self.source().get(start..).and_then(|rest| rest.chars().next());
        let start = span.start + start as u32;
        length.map_or(span, |first| Span { start, end: start + first.len_utf8() as u32, ..span })
    }

    fn after(self) -> u32 {
        match self.entry() {
            Entry { content: EntryType::List | EntryType::Map, link, .. } => link,
            _ => self.index + 1,
        }
    }
}

/// Follows `text` through the escapes of its `source`, as far as byte `offset`.
fn written_offset(source: &str, text: &str, offset: usize) -> usize {
    let mut written = 1;
    for (_, character) in text.char_indices().take_while(|(at, _)| *at < offset) {
        written += written_length(source.get(written..).unwrap_or_default(), character);
    }
    written
}

/// How many bytes at the start of `source`, which is inside a string, spell this character.
pub fn written_length(source: &str, character: char) -> usize {
    match source.as_bytes() {
        [b'\\', b'u', ..] => 6 * character.len_utf16(),
        [b'\\', ..] if character != '\\' => 2,
        [b'\\', b'\\', ..] => 2,
        _ => character.len_utf8(),
    }
}

#[derive(Clone)]
pub struct Items<'a> {
    document: &'a Document,
    next: u32,
    end: u32,
}

impl<'a> Iterator for Items<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        let node =
            (self.next < self.end).then_some(Node { document: self.document, index: self.next })?;
        self.next = node.after();
        Some(node)
    }
}
