//! Where each part of a game is written, so that changing one is a splice of its file's bytes.

use std::collections::HashMap;
use std::ops::Range;

use encoding::{Spliced, TextFile};
use sim::game::{DialogId, LevelId, ObjectId, RuleId};

use crate::Problem;
use crate::outline::Outline;
use crate::read::names::Names;
use crate::report::{FileId, Report, Span};

/// A part of a game that its author wrote.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part<'a> {
    /// An object's definition, by either of its ids: the value after its name in `objects`.
    Object(&'a str),
    /// A rule of an object, a trigger, or a response that does something.
    Rule(RuleId),
    /// A level, by its id.
    Level(&'a str),
    /// The cells of the level with this id: the value of its `rows`, or all of its `file`.
    Rows(&'a str),
    /// A dialog, by its id.
    Dialog(&'a str),
}

/// Where a part is written.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SourceRange<'m> {
    /// The file's path in the project.
    pub file: &'m str,
    /// In the file as it is stored, whatever its encoding and line ends.
    pub bytes: Range<usize>,
    /// What those bytes say, with `\n` for each line end.
    pub text: &'m str,
}

/// A game with errors has one too, of as much as could be read.
#[derive(Debug, Default)]
pub struct SourceMap {
    files: HashMap<FileId, (String, TextFile)>,
    pub(crate) main_file: Option<FileId>,
    pub(crate) objects: Spans<ObjectId>,
    pub(crate) levels: Spans<LevelId>,
    pub(crate) dialogs: Spans<DialogId>,
    /// By the place of their level.
    pub(crate) rows: HashMap<usize, Span>,
    pub(crate) rules: Vec<Span>,
    pub(crate) wants_outline: bool,
    pub(crate) outline: Outline,
}

/// The definitions of one sort, which is the reader's own index of their names with a span for each.
#[derive(Debug)]
pub(crate) struct Spans<Id> {
    pub ids: Names<Id>,
    /// By id. A built-in object that the game leaves alone has none.
    pub spans: Vec<Option<Span>>,
}

impl<Id> Default for Spans<Id> {
    fn default() -> Self {
        Self { ids: Names::default(), spans: Vec::new() }
    }
}

impl SourceMap {
    /// `None` for what the game's text doesn't hold: what is built in, or comes from a map.
    pub fn find(&self, part: Part) -> Option<SourceRange<'_>> {
        let span = self.span(part)?;
        let (path, file) = self.files.get(&span.file)?;
        let (bytes, text) = (file.byte_range(span.range()), &file.text()[span.range()]);
        Some(SourceRange { file: path, bytes, text })
    }

    /// By either of its ids.
    pub fn object_named(&self, id: &str) -> Option<ObjectId> {
        self.objects.ids.get(id)
    }

    /// In bytes of the main file's text, as it is decoded. `None` for a part that is not in it.
    pub fn range_in_main_file(&self, part: Part) -> Option<Range<usize>> {
        self.span(part).filter(|span| Some(span.file) == self.main_file).map(Span::range)
    }

    /// A warning about a part, from something that was found out after loading.
    pub fn warning(&self, part: Part, message: &str) -> Option<Problem> {
        let span = self.span(part)?;
        let ((path, file), mut report) = (self.files.get(&span.file)?, Report::default());
        let file = report.add_file(path, file.text().clone());
        report.warn(Span { file, ..span }, message);
        report.finish().pop()
    }

    /// The new bytes of a part's [file](Self::find), with `text` written in the part's place.
    /// The map describes the files as they were read, so load the game again before another edit.
    pub fn replace(&self, part: Part, text: &str) -> Option<Spliced> {
        let span = self.span(part)?;
        Some(self.files.get(&span.file)?.1.splice(span.range(), text))
    }

    /// The new bytes of the main file, with some of the game's own keys given values in JSON.
    pub(crate) fn set_game_keys(&self, keys: &[(&str, &str)]) -> Option<Vec<u8>> {
        let (path, file) = self.files.get(&self.main_file?)?;
        let mut bytes = file.splice(0..0, "").bytes;
        for (name, json) in keys.iter().rev() {
            let (file, mut report) = (TextFile::new(bytes).ok()?, Report::default());
            let id = report.add_file(path, file.text().clone());
            let document = crate::json::parse(id, &mut report)?;
            let inside = document.root().span().range().start + 1;
            let edited = match document.root().members().find(|(key, _)| key.name() == *name) {
                Some((_, old)) => file.splice(old.span().range(), json),
                None => file.splice(inside..inside, &format!("\n  \"{name}\": {json},")),
            };
            bytes = edited.bytes;
        }
        Some(bytes)
    }

    pub(crate) fn add_file(&mut self, id: FileId, path: String, file: TextFile) {
        self.files.insert(id, (path, file));
    }

    pub(crate) fn path_of(&self, file: FileId) -> Option<&str> {
        self.files.get(&file).map(|(path, _)| path.as_str())
    }

    fn span(&self, part: Part) -> Option<Span> {
        match part {
            Part::Object(id) => self.objects.spans[self.objects.ids.get(id)?.index()],
            Part::Rule(id) => self.rules.get(id.index()).copied(),
            Part::Level(id) => self.levels.spans[self.levels.ids.get(id)?.index()],
            Part::Rows(id) => self.rows.get(&self.levels.ids.get(id)?.index()).copied(),
            Part::Dialog(id) => self.dialogs.spans[self.dialogs.ids.get(id)?.index()],
        }
    }
}
