//! Finding the files that a map names, however the machine that saved it spelt their paths.

use rustc_hash::FxHashMap;

use crate::images::Image;
use crate::model::{Color, Editor, Level, Map, Tile, TileId};
use crate::problem::{Error, MAX_BYTES, MAX_TOTAL_BYTES, Warnings, quoted};
use crate::source::Source;

/// The only way in which the readers reach a file.
///
/// Paths are relative and use `/`. One may start with `..`, which the implementor may refuse.
pub trait Files {
    /// The bytes of a file, or a clause that says why not, such as "it does not exist".
    fn read(&mut self, path: &str) -> Result<Vec<u8>, String>;

    /// The names in a folder, which is `""` for the top one. Empty if it can't be listed.
    fn list(&mut self, folder: &str) -> Vec<String>;
}

/// What both readers gather on their way through a map's files.
pub(crate) struct Library<'a> {
    files: &'a mut dyn Files,
    listings: FxHashMap<String, FxHashMap<String, String>>,
    image_ids: FxHashMap<(String, Option<Color>), usize>,
    documents: Vec<String>,
    bytes_read: usize,
    pub(crate) images: Vec<Image>,
    pub(crate) tiles: Vec<Tile>,
    pub(crate) warnings: Warnings,
}

impl<'a> Library<'a> {
    pub(crate) fn new(files: &'a mut dyn Files) -> Self {
        Self {
            files,
            listings: FxHashMap::default(),
            image_ids: FxHashMap::default(),
            documents: Vec::new(),
            bytes_read: 0,
            images: Vec::new(),
            tiles: Vec::new(),
            warnings: Warnings::default(),
        }
    }

    pub(crate) fn finish(self, editor: Editor, levels: Vec<Level>) -> Map {
        let Self { documents, tiles, images, warnings, .. } = self;
        Map { editor, levels, documents, tiles, images, warnings }
    }

    pub(crate) fn add_tile(&mut self, tile: Tile) -> TileId {
        self.tiles.push(tile);
        (self.tiles.len() - 1) as TileId
    }

    /// Opens the map itself.
    pub(crate) fn own_document(&mut self, path: &str) -> Result<Source, Error> {
        let unreadable = |cause| Error::new(path, format!("the map can't be read: {cause}"));
        let (path, bytes) = self.read_in_any_case(path).map_err(unreadable)?;
        self.documents.push(path.clone());
        Source::new(path, bytes)
    }

    /// Opens the text file that `from` refers to. The outer error says why it can't be had.
    pub(crate) fn document(
        &mut self,
        from: &str,
        reference: &str,
    ) -> Result<Result<Source, Error>, String> {
        let (path, bytes) = self.find(from, reference)?;
        self.documents.push(path.clone());
        Ok(Source::new(path, bytes))
    }

    /// The index of the image that `from` refers to, whether or not it can be read.
    pub(crate) fn image(&mut self, from: &str, reference: &str, key: Option<Color>) -> usize {
        let name = join(from, reference);
        if let Some(&known) = self.image_ids.get(&(name.clone(), key)) {
            return known;
        }
        let image = match self.find(from, reference) {
            Ok((path, bytes)) => Image::new(name.clone(), Some(path), Ok(bytes), key),
            Err(cause) => Image::new(name.clone(), None, Err(cause), key),
        };
        self.images.push(image);
        self.image_ids.insert((name, key), self.images.len() - 1);
        self.images.len() - 1
    }

    fn find(&mut self, from: &str, reference: &str) -> Result<(String, Vec<u8>), String> {
        let reference = reference.replace('\\', "/");
        let cause = if is_absolute(&reference) {
            "its path is absolute, and only relative ones are followed".to_owned()
        } else {
            match self.read_in_any_case(&join(from, &reference)) {
                Ok(found) => return Ok(found),
                Err(cause) => cause,
            }
        };
        // A path into somebody's own disk often ends in files that were sent along with the map.
        let names: Vec<&str> = reference.rsplit('/').collect();
        let is_plain = |name: &&&str| !matches!(**name, "" | "." | "..") && !name.contains(':');
        let mut tail = String::new();
        for name in names.iter().take_while(is_plain).take(3) {
            tail = if tail.is_empty() { (*name).to_owned() } else { format!("{name}/{tail}") };
            if let Some(path) = self.respell(&join(from, &tail))
                && let Ok(bytes) = self.read(&path)
            {
                let cause = "a file is not where the map says, so one of its name is used";
                self.warnings.add(cause, format!("{} for {}", quoted(&path), quoted(&reference)));
                return Ok((path, bytes));
            }
        }
        Err(cause)
    }

    fn read_in_any_case(&mut self, path: &str) -> Result<(String, Vec<u8>), String> {
        self.read(path).map(|bytes| (path.to_owned(), bytes)).or_else(|cause| {
            let respelt = self.respell(path).filter(|respelt| respelt != path).ok_or(cause)?;
            self.read(&respelt).map(|bytes| (respelt, bytes))
        })
    }

    fn read(&mut self, path: &str) -> Result<Vec<u8>, String> {
        if self.bytes_read > MAX_TOTAL_BYTES {
            return Err("the map's files are past the limit of 1 GB together".to_owned());
        }
        let bytes = self.files.read(path)?;
        self.bytes_read += bytes.len();
        if bytes.len() > MAX_BYTES {
            return Err("it is past the limit of 64 MB".to_owned());
        }
        Ok(bytes)
    }

    /// The path as the disk spells it. Windows and macOS let a map get the case wrong.
    fn respell(&mut self, path: &str) -> Option<String> {
        let mut found = String::new();
        for name in path.split('/') {
            let files = &mut self.files;
            let listing = self.listings.entry(found.clone()).or_insert_with(|| {
                let mut names = files.list(&found);
                names.sort();
                let folded = names.iter().map(|name| (name.to_lowercase(), name.clone()));
                folded.chain(names.iter().map(|name| (name.clone(), name.clone()))).collect()
            });
            let spelt = match name {
                ".." => name,
                _ => listing.get(name).or_else(|| listing.get(&name.to_lowercase()))?,
            };
            found = if found.is_empty() { spelt.to_owned() } else { format!("{found}/{spelt}") };
        }
        Some(found)
    }
}

fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '\\']) || path.split(['/', '\\']).next().is_some_and(|s| s.contains(':'))
}

/// The path that `reference` means in the file `from`, without `.` and inner `..`.
pub(crate) fn join(from: &str, reference: &str) -> String {
    if is_absolute(reference) {
        return reference.to_owned();
    }
    let folder = from.rsplit_once('/').map_or("", |(folder, _)| folder);
    let mut names: Vec<&str> = Vec::new();
    for name in folder.split('/').chain(reference.split(['/', '\\'])) {
        match name {
            "" | "." => {}
            ".." if names.last().is_some_and(|last| *last != "..") => drop(names.pop()),
            _ => names.push(name),
        }
    }
    names.join("/")
}
