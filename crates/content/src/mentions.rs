//! Where a game uses its names. The reader notes each use as it looks the name up, so an editor
//! needs no parser of its own to find them.

use std::ops::Range;

use crate::json::Node;
use crate::keys::names::{Namespace, SETTING_PREFIX};
use crate::read::Reader;
use crate::report::Span;

/// One use of a name. A text that is read several times is mentioned as often.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mention {
    pub namespace: Namespace,
    /// As it is declared. A setting's is without the `runtime.` that is written before it.
    pub name: String,
    /// The name of a choice's setting, or the id of a response's dialog.
    pub within: String,
    pub file: MentionedIn,
    /// Where the key or the value that holds it starts, in bytes of the file's text.
    pub start: usize,
    /// The bytes of that text which spell it, in an expression or a template.
    pub part: Option<Range<usize>>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum MentionedIn {
    MainFile,
    /// An image's own JSON, by its path.
    File(String),
    /// A property in a Tiled or LDtk file.
    Map,
}

impl Reader<'_> {
    /// `span` is that of a whole key or value.
    pub(crate) fn mention(&mut self, namespace: Namespace, name: &str, span: Span) {
        self.mention_within(namespace, name, "", span, None);
    }

    pub(crate) fn mention_within(
        &mut self,
        namespace: Namespace,
        name: &str,
        within: &str,
        span: Span,
        part: Option<Range<usize>>,
    ) {
        if !self.source_map.wants_outline || self.is_built_in(span) {
            return;
        }
        let file = match self.source_map.path_of(span.file) {
            _ if Some(span.file) == self.source_map.main_file => MentionedIn::MainFile,
            Some(path) => MentionedIn::File(path.to_owned()),
            None => MentionedIn::Map,
        };
        let (namespace, name) = match name.strip_prefix(SETTING_PREFIX) {
            Some(setting) if namespace == Namespace::Variable => (Namespace::Setting, setting),
            _ => (namespace, name),
        };
        let (name, within, start) = (name.to_owned(), within.to_owned(), span.range().start);
        let mention = Mention { namespace, name, within, file, start, part };
        self.source_map.outline.mentions.push(mention);
    }

    /// For some bytes of a string, which may have blanks around the name.
    pub(crate) fn mention_in(
        &mut self,
        namespace: Namespace,
        name: &str,
        node: Node,
        bytes: Range<usize>,
    ) {
        self.mention_within(namespace, name, "", node.span(), Some(trimmed(node, bytes)));
    }

    /// A group has the object with this id and all with this tag, so it can be a use of both.
    pub(crate) fn mention_group(&mut self, name: &str, span: Span, part: Option<Range<usize>>) {
        if self.index.objects.get(name).is_some() {
            self.mention_within(Namespace::Object, name, "", span, part.clone());
        }
        if self.index.tags.get(name).is_some() {
            self.mention_within(Namespace::Tag, name, "", span, part);
        }
    }
}

/// Some bytes of a string, without the blanks at their ends.
pub(crate) fn trimmed(node: Node, bytes: Range<usize>) -> Range<usize> {
    let text = node.name()[bytes.clone()].trim_start();
    let start = bytes.end - text.len();
    start..start + text.trim_end().len()
}
