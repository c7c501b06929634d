//! Gathers problems as they are found, and works out their lines and columns at the end.

use std::ops::Range;
use std::sync::Arc;

use crate::limits::PROBLEMS;
use crate::problem::{Excerpt, Problem, Severity};
use crate::suggest::{Speller, did_you_mean_any};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FileId(u32);

/// A stretch of a file's decoded text, in bytes of UTF-8.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub(crate) fn new(file: FileId, bytes: Range<usize>) -> Self {
        Self { file, start: bytes.start as u32, end: bytes.end as u32 }
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

struct PendingProblem {
    span: Span,
    severity: Severity,
    message: String,
}

#[derive(Default)]
pub(crate) struct Report {
    files: Vec<(String, Arc<str>)>,
    pending: Vec<PendingProblem>,
    /// A definition is read again by each object that extends it, but is wrong only once.
    seen: std::collections::HashSet<(Span, String)>,
    errors: usize,
    unlisted: Option<(Span, usize)>,
    trials: u32,
    /// The first error of the trial in hand.
    trial_error: Option<String>,
    pub speller: Speller,
}

impl Report {
    /// Makes a file's text something that a problem can point into.
    pub(crate) fn add_file(&mut self, name: &str, text: impl Into<Arc<str>>) -> FileId {
        self.files.push((text::printable(name), text.into()));
        FileId(self.files.len() as u32 - 1)
    }

    pub(crate) fn text(&self, file: FileId) -> Arc<str> {
        self.files[file.0 as usize].1.clone()
    }

    /// An error about a whole file that could not be read.
    pub(crate) fn file_error(&mut self, name: &str, message: String) {
        let file = self.add_file(name, "");
        self.error(Span::new(file, 0..0), message);
    }

    pub(crate) fn error(&mut self, span: Span, message: impl Into<String>) {
        self.errors += 1;
        self.add(span, Severity::Error, message.into());
    }

    pub(crate) fn warn(&mut self, span: Span, message: impl Into<String>) {
        self.add(span, Severity::Warning, message.into());
    }

    /// An error about a name that is not among `known`, with the nearest of them.
    pub(crate) fn unknown<'a>(
        &mut self,
        span: Span,
        message: String,
        given: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) {
        let hint = if self.is_trial() { String::new() } else { self.speller.hint(given, known) };
        self.error(span, message + &hint);
    }

    /// The end of a message that offers the nearest of `known`, or nothing if none is near.
    pub(crate) fn nearest<'a>(
        &mut self,
        given: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> String {
        did_you_mean_any(&self.speller.candidates(given, known))
    }

    /// How many errors there have been, for telling whether a step added any.
    pub(crate) fn error_count(&self) -> usize {
        self.errors
    }

    /// Starts a reading whose problems are dropped. Pass the result to [`Self::end_trial`].
    pub(crate) fn begin_trial(&mut self) -> usize {
        self.trials += 1;
        self.errors
    }

    /// The trial's first error, if it had any.
    pub(crate) fn end_trial(&mut self, begun: usize) -> Result<(), String> {
        self.trials -= 1;
        self.errors = begun;
        self.trial_error.take().map_or(Ok(()), Err)
    }

    pub(crate) fn is_trial(&self) -> bool {
        self.trials > 0
    }

    fn add(&mut self, span: Span, severity: Severity, message: String) {
        if self.is_trial() {
            if severity == Severity::Error {
                self.trial_error.get_or_insert(message);
            }
            return;
        }
        // Warnings leave room, so that they never crowd out the error that stops a game.
        let room = if severity == Severity::Error { PROBLEMS } else { PROBLEMS / 2 };
        if self.pending.len() >= room {
            self.unlisted.get_or_insert((span, 0)).1 += 1;
        } else if self.seen.insert((span, message.clone())) {
            self.pending.push(PendingProblem { span, severity, message });
        }
    }

    /// The line and column of each span, from 1.
    pub(crate) fn lines_and_columns(&self, spans: &[Span]) -> Vec<(usize, usize)> {
        let mut order: Vec<usize> = (0..spans.len()).collect();
        order.sort_by_key(|index| spans[*index]);
        let mut places = vec![(0, 0); spans.len()];
        let mut cursor = Cursor::default();
        for index in order {
            let Span { file, start, .. } = spans[index];
            cursor.advance(file, &self.files[file.0 as usize].1, start as usize);
            places[index] = (cursor.line + 1, cursor.column + 1);
        }
        places
    }

    /// Errors and then warnings, each in reading order. A walk over each file places them all.
    pub(crate) fn finish(mut self) -> Vec<Problem> {
        self.pending.sort_by_key(|finding| (finding.severity == Severity::Warning, finding.span));
        if let Some((span, count)) = self.unlisted {
            let message = format!("{count} more problems are not listed; this is the first");
            self.pending.push(PendingProblem { span, severity: Severity::Warning, message });
        }
        let mut cursor = Cursor::default();
        let place = |PendingProblem { span, severity, message }| {
            let (name, source) = &self.files[span.file.0 as usize];
            let start = source.floor_char_boundary(span.start as usize);
            cursor.advance(span.file, source, start);
            Problem {
                severity,
                file: name.clone(),
                line: cursor.line + 1,
                column: cursor.column + 1,
                message: text::printable(&message),
                range: start..span.end as usize,
                excerpt: Excerpt::new(source, start..span.end as usize),
            }
        };
        self.pending.into_iter().map(place).collect()
    }
}

#[derive(Default)]
struct Cursor {
    file: Option<FileId>,
    offset: usize,
    line: usize,
    column: usize,
}

impl Cursor {
    fn advance(&mut self, file: FileId, source: &str, offset: usize) {
        if self.file != Some(file) || offset < self.offset {
            *self = Self { file: Some(file), ..Self::default() };
        }
        for character in source[self.offset..offset].chars() {
            self.column += 1;
            if character == '\n' {
                (self.line, self.column) = (self.line + 1, 0);
            }
        }
        self.offset = offset;
    }
}
