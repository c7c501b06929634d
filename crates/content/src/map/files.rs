//! A map's files are read through the game's folder, and its errors point into them.

use crate::folder::Folder;
use crate::problem::offset_of;
use crate::read::Reader;
use crate::report::Span;
use crate::suggest::quoted;

impl maps::Files for Folder {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, String> {
        // Without the path in it, one cause is one warning however many files it is true of.
        let without_path = |message: String| match message.strip_prefix(&quoted(path)) {
            Some(rest) => format!("it{}", rest.split(';').next().unwrap_or(rest)),
            None => "it does not exist".to_owned(),
        };
        Folder::read(self, path).map(|found| found.bytes).map_err(without_path)
    }

    fn list(&mut self, folder: &str) -> Vec<String> {
        self.names_in(folder)
    }
}

impl Reader<'_> {
    /// `named_at` is where the game names the map, for an error that has no place in it.
    pub(super) fn map_error(&mut self, error: &maps::Error, named_at: Span) {
        let text =
            self.folder.read(&error.file).ok().and_then(|found| text::decode(&found.bytes).ok());
        let Some(text) = text else {
            return self
                .report
                .error(named_at, format!("{}: {}", quoted(&error.file), error.message));
        };
        let (line, column) = error.position.unwrap_or((1, 1));
        let start = offset_of(&text, line, column);
        let file = self.report.add_file(&self.folder.shown(&error.file), text);
        self.report.error(Span::new(file, start..start), &error.message);
    }
}
