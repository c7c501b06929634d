//! Where a game comes from, and finding its main file.

use std::path::{Path, PathBuf};

use crate::folder::{EmbeddedFiles, Folder, read_limited};
use crate::report::{FileId, Report, Span};
use crate::suggest::{Speller, quoted};

pub(crate) const MAIN_FILE: &str = "game.json";

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Source {
    /// A JSON file, or a folder with `game.json`.
    Path(PathBuf),
    /// A folder that is built into the program, as `builtin:NAME`.
    Embedded { name: String, files: EmbeddedFiles },
    /// A game that names no file.
    Text(String),
}

/// A game whose main file has been read.
pub(crate) struct Opened {
    pub folder: Folder,
    pub main: FileId,
    /// Without its folder.
    pub file_name: String,
    /// For a game that gives none.
    pub title: String,
    main_path: Option<PathBuf>,
}

impl Opened {
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        let named = self
            .folder
            .root()
            .into_iter()
            .flat_map(|root| self.folder.asked().map(|path| root.join(path)));
        self.main_path
            .iter()
            .cloned()
            .chain(named.filter(|path| Some(path) != self.main_path.as_ref()))
            .collect()
    }
}

impl Source {
    pub(crate) fn main_path(&self) -> Option<PathBuf> {
        let Self::Path(path) = self else { return None };
        let main = if path.is_dir() { path.join(MAIN_FILE) } else { path.clone() };
        main.canonicalize().or_else(|_| std::path::absolute(&main)).ok()
    }

    pub(crate) fn open(&self, report: &mut Report) -> Option<Opened> {
        let (folder, file_name, bytes) =
            self.read().map_err(|message| report.file_error(&self.shown(), message)).ok()?;
        let main = add_text(&folder.shown(&file_name), &bytes, report)?;
        let stem = Path::new(&file_name).file_stem().unwrap_or_default();
        let title = match (self, folder.root().and_then(Path::file_name)) {
            (Self::Embedded { name, .. }, _) => name.as_str().into(),
            (_, Some(folder_name)) if file_name == MAIN_FILE => folder_name.to_string_lossy(),
            _ => stem.to_string_lossy(),
        };
        let title = text::printable(&title);
        let main_path = folder
            .root()
            .map(|root| root.join(&file_name))
            .map(|path| path.canonicalize().unwrap_or(path));
        Some(Opened { folder, main, file_name: text::printable(&file_name), title, main_path })
    }

    fn shown(&self) -> String {
        match self {
            Self::Path(path) => path.display().to_string(),
            Self::Embedded { name, .. } => format!("builtin:{name}"),
            Self::Text(_) => MAIN_FILE.to_owned(),
        }
    }

    fn read(&self) -> Result<(Folder, String, Vec<u8>), String> {
        let unreadable = |error| format!("{} can't be read: {error}", quoted(&self.shown()));
        let mut folder = match self {
            Self::Text(text) => {
                return Ok((
                    Folder::embedded(String::new(), &[]),
                    self.shown(),
                    text.clone().into(),
                ));
            }
            Self::Embedded { files, .. } => Folder::embedded(self.shown() + "/", files),
            Self::Path(path) if path.is_dir() => Folder::on_disk(path).map_err(unreadable)?,
            Self::Path(path) => {
                let bytes = read_chosen_file(path)?;
                let folder = match path.parent() {
                    Some(parent) if !is_stream(path) => {
                        Folder::on_disk(parent).map_err(unreadable)?
                    }
                    _ => Folder::embedded(String::new(), &[]),
                };
                let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                return Ok((folder, name, bytes));
            }
        };
        let found = folder
            .read(MAIN_FILE)
            .map_err(|cause| format!("a game's folder needs its {MAIN_FILE}, but {cause}"))?;
        Ok((folder, found.path, found.bytes))
    }
}

/// Standard input, or a shell's `<(command)`. It has no folder around it.
fn is_stream(path: &Path) -> bool {
    path == Path::new("/dev/stdin") || path.starts_with("/dev/fd")
}

fn read_chosen_file(path: &Path) -> Result<Vec<u8>, String> {
    let shown = format!("\"{}\"", path.display());
    if !path.exists() {
        return Err(format!(
            "there is no file or folder {shown}{}",
            nearest_neighbour(path).unwrap_or_default()
        ));
    }
    if !path.is_file() && !is_stream(path) {
        return Err(format!("{shown} is not a plain file"));
    }
    read_limited(path).map_err(|cause| format!("{shown} {cause}"))
}

fn nearest_neighbour(path: &Path) -> Option<String> {
    let entries = std::path::absolute(path).ok()?.parent()?.read_dir().ok()?.flatten();
    let mut names: Vec<String> =
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    let nearest = Speller::default()
        .nearest(path.file_name()?.to_str()?, names.iter().map(String::as_str))?;
    Some(format!("; did you mean \"{}\"?", path.with_file_name(nearest).display()))
}

/// Decodes a text file, and makes it something that problems can point into.
pub(crate) fn add_text(shown: &str, bytes: &[u8], report: &mut Report) -> Option<FileId> {
    match text::decode(bytes) {
        Ok(text) => Some(report.add_file(shown, text)),
        Err(error) => {
            // The text can't be shown, but its line can still be named.
            let breaks = error.line.saturating_sub(1);
            let file = report.add_file(shown, "\n".repeat(breaks));
            report.error(Span::new(file, breaks..breaks), error.to_string());
            None
        }
    }
}
