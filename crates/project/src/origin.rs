//! Where a game is, and finding its main file there.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::zip::{ZipFolder, is_zip};
use crate::{FileError, MemoryFiles, OpenError, Project, ProjectFile, disk};

pub const MAIN_FILE: &str = "game.json";

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Origin {
    /// A JSON file, or a folder or a zip with `game.json`.
    Path(PathBuf),
    /// A folder called `name`, which messages call `shown_as`.
    Memory { name: String, shown_as: String, files: MemoryFiles },
    /// The bytes of the zip file `name`.
    Zip { name: String, bytes: Arc<[u8]> },
    /// A game that names no file.
    Text(String),
}

/// A game whose main file has been read.
pub struct OpenedGame {
    pub project: Project,
    pub main: ProjectFile,
    /// Of the folder of a `game.json`, or else of the main file without its extension.
    pub name: String,
}

impl Origin {
    pub fn open(&self) -> Result<OpenedGame, OpenError> {
        match self {
            Self::Path(path) if path.is_dir() => {
                let project =
                    Project::on_disk(path).map_err(|error| refusal(path, error.into()))?;
                let name = folder_name(&project).unwrap_or_else(|| stem(MAIN_FILE));
                open_folder(project, name)
            }
            Self::Path(path) => open_file(path),
            Self::Memory { name, shown_as, files } => {
                let prefix = crate::path::child(shown_as, "");
                open_folder(Project::new(files.clone(), prefix), name.clone())
            }
            Self::Zip { name, bytes } => open_zip(name, Arc::clone(bytes)),
            Self::Text(text) => Ok(OpenedGame {
                project: Project::in_memory(MemoryFiles::default()),
                main: ProjectFile { path: MAIN_FILE.to_owned(), bytes: text.clone().into() },
                name: stem(MAIN_FILE),
            }),
        }
    }

    /// As a message names it.
    pub fn shown(&self) -> String {
        match self {
            Self::Path(path) => path.display().to_string(),
            Self::Memory { shown_as: name, .. } | Self::Zip { name, .. } => name.clone(),
            Self::Text(_) => MAIN_FILE.to_owned(),
        }
    }

    /// The files on a disk that were looked for in reading it, the main one first. `opened` is
    /// its project and the main file's path there, if it got that far.
    pub fn disk_files(&self, opened: Option<(&Project, &str)>) -> Vec<PathBuf> {
        let path = match self {
            Self::Path(path) if !is_stream(path) => path,
            _ => return Vec::new(),
        };
        let chosen = || if path.is_dir() { path.join(MAIN_FILE) } else { path.clone() };
        let main =
            opened.and_then(|(project, main)| project.disk_path(main)).unwrap_or_else(chosen);
        let main = main.canonicalize().or_else(|_| std::path::absolute(&main)).ok();
        let others = opened
            .into_iter()
            .flat_map(|(project, _)| project.asked().filter_map(|path| project.disk_path(path)));
        main.iter().cloned().chain(others.filter(|path| Some(path) != main.as_ref())).collect()
    }
}

fn open_folder(mut project: Project, name: String) -> Result<OpenedGame, OpenError> {
    match project.read("", MAIN_FILE) {
        Ok(main) => Ok(OpenedGame { project, main, name }),
        Err(cause) => {
            Err(OpenError::MainFile { cause, names: project.names().map(Into::into).collect() })
        }
    }
}

fn open_zip(name: &str, bytes: Arc<[u8]>) -> Result<OpenedGame, OpenError> {
    let zip =
        ZipFolder::open(bytes).map_err(|cause| OpenError::Zip { name: name.into(), cause })?;
    let (prefix, folder) = match &zip.wrapper {
        Some(folder) => (format!("{name}/{folder}/"), folder.clone()),
        None => (format!("{name}/"), stem(name)),
    };
    open_folder(Project::new(zip, prefix), folder)
}

fn open_file(path: &Path) -> Result<OpenedGame, OpenError> {
    if !path.exists() {
        let beside = std::path::absolute(path).ok().and_then(|it| it.parent().map(disk::names_in));
        let mut neighbours = beside.unwrap_or_default();
        neighbours.sort();
        return Err(OpenError::NotFound { path: path.to_owned(), neighbours });
    } else if !path.is_file() && !is_stream(path) {
        return Err(refusal(path, FileError::NotPlain));
    }
    let bytes = disk::read_file(path).map_err(|cause| refusal(path, cause))?;
    if is_zip(&bytes) {
        return open_zip(&path.display().to_string(), bytes.into());
    }
    let project = match path.parent().filter(|_| !is_stream(path)) {
        Some(folder) => Project::on_disk(folder).map_err(|error| refusal(path, error.into()))?,
        None => Project::in_memory(MemoryFiles::default()),
    };
    let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let name = folder_name(&project).filter(|_| file == MAIN_FILE).unwrap_or_else(|| stem(&file));
    Ok(OpenedGame { project, main: ProjectFile { path: file, bytes }, name })
}

/// Standard input, or a shell's `<(command)`. It has no folder around it.
fn is_stream(path: &Path) -> bool {
    path == Path::new("/dev/stdin") || path.starts_with("/dev/fd")
}

fn refusal(path: &Path, cause: FileError) -> OpenError {
    OpenError::File { name: path.display().to_string(), cause }
}

fn folder_name(project: &Project) -> Option<String> {
    Some(project.disk_path("")?.file_name()?.to_string_lossy().into_owned())
}

fn stem(file: &str) -> String {
    Path::new(file).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
