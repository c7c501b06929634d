//! What is wrong with a game, as its author reads it.

use std::fmt;
use std::ops::Range;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The game can't be played.
    Error,
    /// Legal, but likely a mistake.
    Warning,
}

/// One problem and its place. Its texts are safe to print.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Problem {
    pub severity: Severity,
    pub file: String,
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// Includes any suggestion.
    pub message: String,
    /// In bytes of the file's decoded text.
    #[serde(skip)]
    pub range: Range<usize>,
    #[serde(skip)]
    pub(crate) excerpt: Excerpt,
}

/// The source line, or the part of a long one around the problem.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Excerpt {
    text: String,
    marked: Range<usize>,
}

impl Excerpt {
    const CONTEXT: usize = 60;

    pub(crate) fn new(source: &str, place: Range<usize>) -> Self {
        let is_in_line = |character: &char| *character != '\n';
        let mut before: Vec<char> = source[..place.start]
            .chars()
            .rev()
            .take_while(is_in_line)
            .take(Self::CONTEXT + 1)
            .collect();
        if let Some(last) = before.get_mut(Self::CONTEXT) {
            *last = '…';
        }
        let mut text = text::printable(&before.iter().rev().collect::<String>());
        let mut marked = text.len()..text.len();
        let onward = source[place.start..].char_indices().take_while(|(_, next)| is_in_line(next));
        for (count, (offset, character)) in onward.enumerate() {
            if count == Self::CONTEXT {
                text.push('…');
                break;
            }
            text += &text::printable(character.encode_utf8(&mut [0; 4]));
            if offset < place.len() {
                marked.end = text.len();
            }
        }
        Self { text, marked }
    }
}

impl Problem {
    /// An error in a file that goes with a game, such as its inputs. `place` is a line and a column.
    pub fn at(file: &str, source: &str, place: [usize; 2], message: &str) -> Self {
        let [line, column] = place.map(|count| count.max(1));
        let start = offset_of(source, line, column);
        let length = source[start..].find(char::is_whitespace).unwrap_or(source.len() - start);
        Self {
            severity: Severity::Error,
            file: text::printable(file),
            line,
            column,
            message: text::printable(message),
            range: start..start + length,
            excerpt: Excerpt::new(source, start..start + length),
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Problem {
    /// The message, the place, and the source line with the place marked.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, line, column, message, excerpt: Excerpt { text, marked }, .. } = self;
        let severity = if self.is_error() { "error" } else { "warning" };
        let gutter = " ".repeat(line.to_string().len());
        write!(out, "{severity}: {message}\n{gutter} ┌─ {file}:{line}:{column}")?;
        if text.is_empty() {
            return Ok(());
        }
        let indent = " ".repeat(text[..marked.start].width());
        let marker = "^".repeat(text[marked.clone()].width().max(1));
        write!(out, "\n{line} │ {}\n{gutter} │ {indent}{marker}", text.trim_end())
    }
}

/// The byte at a line and a column, both from 1.
pub(crate) fn offset_of(text: &str, line: usize, column: usize) -> usize {
    let start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    start + text[start..].chars().take(column.saturating_sub(1)).map(char::len_utf8).sum::<usize>()
}

/// Every problem of a game that can't be played.
#[derive(Clone, PartialEq, Eq)]
pub struct Problems(pub Vec<Problem>);

impl fmt::Display for Problems {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for problem in &self.0 {
            write!(out, "{separator}{problem}")?;
            separator = "\n\n";
        }
        Ok(())
    }
}

// So that `unwrap` shows the source lines too.
impl fmt::Debug for Problems {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "\n{self}\n")
    }
}

impl std::error::Error for Problems {}
