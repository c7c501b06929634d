//! Reading a game's files from its project, with what goes wrong put in the author's words.

use encoding::TextFile;
use project::{FileError, MAIN_FILE, OpenError, ProjectFile};

use crate::problem::offset_of;
use crate::read::Reader;
use crate::report::{FileId, Report, Span};
use crate::suggest::{did_you_mean, quoted};

impl Reader<'_> {
    /// The path of a file as it is really spelt. The error is a whole message.
    pub(crate) fn find_file(&mut self, written: &str) -> Result<String, String> {
        self.project.find("", written).map_err(|error| self.explain(written, &error))
    }

    /// The error is a whole message.
    pub(crate) fn read_file(&mut self, written: &str) -> Result<ProjectFile, String> {
        self.project.read("", written).map_err(|error| self.explain(written, &error))
    }

    /// Reads the text file at `path`, which was written at `span`.
    pub(crate) fn text_file(&mut self, path: &str, span: Span) -> Option<FileId> {
        let file = self.read_file(path).map_err(|message| self.report.error(span, message)).ok()?;
        let (id, text) = add_text(&self.project.shown(&file.path), file.bytes, self.report)?;
        self.source_map.add_file(id, file.path, text);
        Some(id)
    }

    /// `named_at` is where the game names the map, for an error that has no place in it.
    pub(crate) fn map_error(&mut self, error: &maps::Error, named_at: Span) {
        let file = self.project.read("", &error.file).ok();
        let Some(text) = file.and_then(|file| encoding::decode_owned(file.bytes).ok()) else {
            let message = format!("{}: {}", quoted(&error.file), error.message);
            return self.report.error(named_at, message);
        };
        let (line, column) = error.position.unwrap_or((1, 1));
        let start = offset_of(&text, line, column);
        let file = self.report.add_file(&self.project.shown(&error.file), text);
        self.report.error(Span::new(file, start..start), &error.message);
    }

    fn explain(&mut self, written: &str, error: &FileError) -> String {
        let folder = if let FileError::Missing { folder, .. } = error { folder } else { "" };
        explain(written, error, self.project.names_searched(folder), self.report)
    }
}

/// `neighbours` are the names where a missing file was looked for.
fn explain<'n>(
    written: &str,
    error: &FileError,
    neighbours: impl Iterator<Item = &'n str>,
    report: &mut Report,
) -> String {
    let written = quoted(written);
    if let FileError::Missing { folder, name } = error {
        let nearest = report.speller.nearest(name, neighbours.filter(|it| !it.starts_with('.')));
        let path = |name| did_you_mean(format!("{folder}/{name}").trim_start_matches('/'));
        return format!("there is no file {written}{}", nearest.map(path).unwrap_or_default());
    }
    let advice = error.advice().map(|advice| format!("; {advice}"));
    format!("{written} {error}{}", advice.unwrap_or_default())
}

/// The whole message for a game that can't be opened.
pub(crate) fn explain_opening(error: &OpenError, report: &mut Report) -> String {
    let more = match error {
        OpenError::NotFound { path, neighbours } => {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let nearest = report.speller.nearest(&name, neighbours.iter().map(String::as_str));
            nearest
                .map(|name| format!("; did you mean \"{}\"?", path.with_file_name(name).display()))
        }
        OpenError::MainFile { cause, names } => {
            let cause = explain(MAIN_FILE, cause, names.iter().map(String::as_str), report);
            Some(format!(", but {cause}"))
        }
        OpenError::File { .. } | OpenError::Zip { .. } => None,
    };
    format!("{error}{}", more.unwrap_or_default())
}

/// Decodes a text file, and makes it something that problems can point into.
pub(crate) fn add_text(
    shown: &str,
    bytes: Vec<u8>,
    report: &mut Report,
) -> Option<(FileId, TextFile)> {
    match TextFile::new(bytes) {
        Ok(file) => Some((report.add_file(shown, file.text().clone()), file)),
        Err(error) => {
            // The text can't be shown, but its line can still be named.
            let breaks = error.line.saturating_sub(1);
            let file = report.add_file(shown, "\n".repeat(breaks));
            report.error(Span::new(file, breaks..breaks), error.to_string());
            None
        }
    }
}
