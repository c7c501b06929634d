//! Finding the files that a map names, however the machine that saved it spelt their paths.

use project::{FileError, Project, ProjectFile};
use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::images::Image;
use crate::model::{Color, Editor, Level, Map, Paint, Tile, TileId};
use crate::problem::{Error, Warnings, quoted};
use crate::text_file::MapText;

/// What both readers gather on their way through a map's files.
pub(crate) struct Loader<'a> {
    project: &'a mut Project,
    image_ids: FxHashMap<(String, Option<Color>), usize>,
    documents: Vec<String>,
    pub(crate) images: Vec<Image>,
    pub(crate) tiles: Vec<Tile>,
    pub(crate) warnings: Warnings,
}

impl<'a> Loader<'a> {
    pub(crate) fn new(project: &'a mut Project) -> Self {
        Self {
            project,
            image_ids: FxHashMap::default(),
            documents: Vec::new(),
            images: Vec::new(),
            tiles: Vec::new(),
            warnings: Warnings::default(),
        }
    }

    pub(crate) fn finish(self, editor: Editor, levels: Vec<Level>) -> Map {
        let Self { documents, tiles, images, warnings, .. } = self;
        Map { editor, levels, documents, tiles, images, warnings }
    }

    pub(crate) fn add_tile(&mut self, mut tile: Tile) -> TileId {
        if let Some(Paint::Image { image, part }) = tile.frames.first().map(|frame| frame.paint) {
            let image = &self.images[image];
            let is_whole = image.size == Some([part.width, part.height].map(i32::unsigned_abs));
            tile.file = Some((file_name(&image.name).to_owned(), is_whole));
        }
        self.tiles.push(tile);
        (self.tiles.len() - 1) as TileId
    }

    /// Opens the map itself.
    pub(crate) fn own_document(&mut self, path: &str) -> Result<MapText, Error> {
        let unreadable =
            |error| Error::new(path, format!("the map can't be read: {}", clause(&error)));
        // Without the dot, a name with a colon would be taken for a drive.
        let ProjectFile { path, bytes } =
            self.project.read("", &format!("./{path}")).map_err(unreadable)?;
        self.documents.push(path.clone());
        MapText::new(path, bytes)
    }

    /// Opens the text file that `from` refers to. The outer error says why it can't be had.
    pub(crate) fn document(
        &mut self,
        from: &str,
        reference: &str,
    ) -> Result<Result<MapText, Error>, String> {
        let ProjectFile { path, bytes } = self.find(from, reference)?;
        self.documents.push(path.clone());
        Ok(MapText::new(path, bytes))
    }

    /// The names in the folder that a file is in.
    pub(crate) fn names_beside(&mut self, file: &str) -> Vec<String> {
        let folder = file.rsplit_once('/').map_or("", |(folder, _)| folder);
        self.project.names_in(folder).map(str::to_owned).collect()
    }

    /// The index of the image that `from` refers to, whether or not it can be read.
    pub(crate) fn image(&mut self, from: &str, reference: &str, key: Option<Color>) -> usize {
        let name = name_of(from, reference);
        if let Some(&known) = self.image_ids.get(&(name.clone(), key)) {
            return known;
        }
        let image = match self.find(from, reference) {
            Ok(ProjectFile { path, bytes }) => Image::new(name.clone(), Some(path), Ok(bytes), key),
            Err(cause) => Image::new(name.clone(), None, Err(cause), key),
        };
        self.images.push(image);
        self.image_ids.insert((name, key), self.images.len() - 1);
        self.images.len() - 1
    }

    /// Editors save a file property from the folder of `from`, and a game's paths start at its own.
    /// The only key that takes a file is `image`, so other properties are left as they are.
    pub(crate) fn follow_property(&mut self, from: &str, name: &str, value: &mut Value) {
        let path = crate::prefixed::path(name).unwrap_or_else(|| vec![name.trim()]);
        let is_image = path.last().is_some_and(|key| key.eq_ignore_ascii_case("image"));
        let Some(reference) = value.as_str().filter(|it| is_image && !it.is_empty()) else {
            return;
        };
        let image = self.image(from, reference, None);
        if let Some(file) = &self.images[image].file {
            *value = file.as_str().into();
        }
    }

    fn find(&mut self, from: &str, reference: &str) -> Result<ProjectFile, String> {
        let reference = reference.replace('\\', "/");
        let cause = match self.project.read(from, &reference) {
            Ok(file) => return Ok(file),
            Err(error) => clause(&error),
        };
        // A path into somebody's own disk often ends in files that were sent along with the map.
        let names: Vec<&str> = reference.rsplit('/').collect();
        let is_plain = |name: &&&str| !matches!(**name, "" | "." | "..") && !name.contains(':');
        let mut tail = String::new();
        for name in names.iter().take_while(is_plain).take(3) {
            tail = if tail.is_empty() { (*name).to_owned() } else { format!("{name}/{tail}") };
            if let Ok(file) = self.project.read(from, &tail) {
                let cause = "a file is not where the map says, so one of its name is used";
                let subject = format!("{} for {}", quoted(&file.path), quoted(&reference));
                self.warnings.add(cause, subject);
                return Ok(file);
            }
        }
        Err(cause)
    }
}

/// It has no path in it, so that one cause is one warning however many files it is true of.
fn clause(error: &FileError) -> String {
    match error {
        FileError::Absolute | FileError::Url => {
            "its path is absolute, and only relative ones are followed".to_owned()
        }
        other => format!("it {other}"),
    }
}

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// What a file is known by when `from` refers to it, whether or not it can be found.
pub(crate) fn name_of(from: &str, reference: &str) -> String {
    project::join(from, reference).unwrap_or_else(|_| reference.to_owned())
}
