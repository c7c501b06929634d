//! Reading a map where it lies, and copying it into a game's folder.

use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, bail};

use crate::files::{check_is_free, create};

const GAME_FILE: &str = "game.json";

/// The files around a map. Unlike a game's, its paths may lead up and out of its folder.
pub(super) struct Disk {
    real_folder: PathBuf,
    typed_folder: PathBuf,
}

/// Where a map's files go in a game's folder.
pub(super) struct Layout {
    folder: PathBuf,
    /// The map's path from the folder.
    pub(super) map: String,
    /// Each file to copy, and its path from the folder. Empty if the map is already there.
    pub(super) copies: Vec<(PathBuf, String)>,
}

impl maps::Files for Disk {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, String> {
        let explain = |error: std::io::Error| match error.kind() {
            ErrorKind::NotFound => "it does not exist".to_owned(),
            other => format!("it can't be opened ({other})"),
        };
        let path = self.locate(path);
        // Opening a pipe or a device could wait for ever.
        let metadata = path.metadata().map_err(explain)?;
        if !metadata.is_file() {
            return Err("it is not a plain file".to_owned());
        }
        content::read_limited(&path).map_err(|cause| format!("it {cause}"))
    }

    fn list(&mut self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.locate(folder)).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }
}

impl Disk {
    /// The folder that a map is in, and the map's name there.
    pub(super) fn around(map: &Path) -> anyhow::Result<(Self, String)> {
        if map.is_dir() {
            bail!("{} is a folder; give the .tmx, .tmj, .json or .ldtk file in it", map.display());
        }
        let typed_folder = map.parent().unwrap_or(Path::new("")).to_owned();
        let real_folder = Path::new(".").join(&typed_folder).canonicalize();
        let real_folder = real_folder.with_context(|| format!("can't read {}", map.display()))?;
        let name = map.file_name().and_then(|name| name.to_str());
        let name = name.with_context(|| format!("{} needs a name in Unicode", map.display()))?;
        Ok((Self { real_folder, typed_folder }, name.to_owned()))
    }

    /// The error with its file as the user would type it.
    pub(super) fn shown(&self, error: maps::Error) -> maps::Error {
        maps::Error { file: self.typed_folder.join(&error.file).display().to_string(), ..error }
    }

    fn locate(&self, path: &str) -> PathBuf {
        let mut located = self.real_folder.clone();
        for part in Path::new(path).components() {
            match part {
                Component::ParentDir => drop(located.pop()),
                Component::Normal(name) => located.push(name),
                _ => {}
            }
        }
        located
    }

    /// Keeps the files where they are to each other, so that none has to be rewritten.
    /// The map is the first of `files`.
    pub(super) fn lay_out(&self, files: &[&str], folder: &Path) -> anyhow::Result<Layout> {
        let sources: Vec<PathBuf> = files.iter().map(|file| self.locate(file)).collect();
        let is_within = |folder: &Path| {
            sources.iter().all(|it| {
                it.starts_with(folder) && it.canonicalize().is_ok_and(|it| it.starts_with(folder))
            })
        };
        if let Some(real) = folder.canonicalize().ok().filter(|real| is_within(real)) {
            let map = path_from(&real, &sources[0]);
            return Ok(Layout { folder: folder.to_owned(), map, copies: Vec::new() });
        }
        // A path may climb further than any of the files lies, and has to stay inside even so.
        let climb = |file: &&str| file.split('/').take_while(|name| *name == "..").count();
        let top = self.locate(&"../".repeat(files.iter().map(climb).max().unwrap_or(0)));
        let is_taken = sources.iter().any(|it| path_from(&top, it).eq_ignore_ascii_case(GAME_FILE));
        let target = |source: &Path| {
            format!("{}{}", if is_taken { "map/" } else { "" }, path_from(&top, source))
        };
        let mut copies: Vec<_> = sources.iter().map(|it| (it.clone(), target(it))).collect();
        let map = copies[0].1.clone();
        copies.sort();
        copies.dedup();
        Ok(Layout { folder: folder.to_owned(), map, copies })
    }
}

fn path_from(folder: &Path, file: &Path) -> String {
    let names = file.strip_prefix(folder).unwrap_or(file).iter();
    names.map(|name| name.to_string_lossy()).collect::<Vec<_>>().join("/")
}

impl Layout {
    /// Writes the game, or nothing if any of its files would replace another.
    pub(super) fn write(&self, game: &str) -> anyhow::Result<()> {
        // Two maps that share a tileset can go in one folder.
        let is_missing = |(source, name): &&(PathBuf, String)| {
            let target = self.folder.join(name);
            !target.is_file() || fs::read(target).ok() != fs::read(source).ok()
        };
        let copies: Vec<_> = self.copies.iter().filter(is_missing).collect();
        check_is_free(&self.folder, GAME_FILE)?;
        copies.iter().try_for_each(|(_, name)| check_is_free(&self.folder, name))?;
        for (source, name) in copies {
            create(&self.folder, name, &fs::read(source)?)?;
        }
        // The game comes last, so that a copy that fails can be run again.
        create(&self.folder, GAME_FILE, game.as_bytes())
    }
}
