//! Where a map's files go in a game's folder, and copying them there.

use std::path::{Path, PathBuf};
use std::{fs, io};

use project::{MAIN_FILE, Project};

pub(crate) struct Layout {
    /// The map's path from the folder.
    pub(crate) map: String,
    /// Each file to copy, and its path from the folder. Empty if the map is already there.
    pub(crate) copies: Vec<(PathBuf, String)>,
}

impl Layout {
    /// Keeps the files where they are to each other, so that none has to be rewritten.
    /// The map is the first of `files`.
    pub(crate) fn new(project: &Project, files: &[&str], folder: &Path) -> Self {
        let locate = |path: &str| project.disk_path(path).expect("a map is imported from a disk");
        let sources: Vec<PathBuf> = files.iter().map(|file| locate(file)).collect();
        let is_within = |folder: &Path| {
            sources.iter().all(|it| {
                it.starts_with(folder) && it.canonicalize().is_ok_and(|it| it.starts_with(folder))
            })
        };
        if let Some(real) = folder.canonicalize().ok().filter(|real| is_within(real)) {
            let map = path_from(&real, &sources[0]);
            return Self { map, copies: Vec::new() };
        }
        // A path may climb further than any of the files lies, and has to stay inside even so.
        let climb = |file: &&str| file.split('/').take_while(|name| *name == "..").count();
        let top = locate(&"../".repeat(files.iter().map(climb).max().unwrap_or(0)));
        let is_taken = sources.iter().any(|it| path_from(&top, it).eq_ignore_ascii_case(MAIN_FILE));
        let target = |source: &Path| {
            format!("{}{}", if is_taken { "map/" } else { "" }, path_from(&top, source))
        };
        let mut copies: Vec<_> = sources.iter().map(|it| (it.clone(), target(it))).collect();
        let map = copies[0].1.clone();
        copies.sort();
        copies.dedup();
        Self { map, copies }
    }

    pub(crate) fn write(&self, folder: &Path, game: String) -> io::Result<()> {
        let mut files = Vec::new();
        for (source, name) in &self.copies {
            // Two maps that share a tileset can go in one folder.
            let (bytes, target) = (fs::read(source)?, folder.join(name));
            if !(target.is_file() && fs::read(target).is_ok_and(|there| there == bytes)) {
                files.push((name.clone(), bytes));
            }
        }
        // The game comes last, so that a copy that fails can be run again.
        files.push((MAIN_FILE.to_owned(), game.into()));
        atomic_file::create_all(folder, &files)
    }
}

fn path_from(folder: &Path, file: &Path) -> String {
    let names = file.strip_prefix(folder).unwrap_or(file).iter();
    names.map(|name| name.to_string_lossy()).collect::<Vec<_>>().join("/")
}
