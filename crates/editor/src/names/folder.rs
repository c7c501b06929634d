//! The names that come from the game's folder: its files, and what is in its maps.

use std::collections::BTreeSet;

use content::keys::names::Namespace;
use content::syntax::IMAGE_EXTENSIONS;

use super::Names;
use super::in_question::name_at;
use crate::{Step, alternatives};

pub(crate) const RECORDINGS: &[&str] = &["wav", "ogg", "oga", "mp3", "flac"];
const TUNES: &[&str] = &["tune", "txt"];
pub(crate) const MAPS: &[&str] = &["tmx", "tmj", "ldtk", "world", "json"];
pub(crate) const FONTS: &[&str] = &["ttf", "otf", "woff2"];
pub(crate) const ROWS: &[&str] = &["txt", "text", "lvl", "level", "map"];

impl Names<'_> {
    /// The loader goes by what is in a file. Most have not been fetched, so this goes by its name.
    pub(super) fn files_for(&self, path: &[Step]) -> Vec<String> {
        let is_sound = (alternatives(self.root.at(path).shape).iter())
            .any(|shape| shape.namespaces().contains(&Namespace::Sound));
        let extensions: &[&str] = match path {
            _ if is_sound => &[RECORDINGS, TUNES].concat(),
            [Step::Key(top), _, Step::Key(key)] if top == "levels" && key == "file" => ROWS,
            [.., Step::Key(key)] if key == "map" => MAPS,
            [.., Step::Key(key)] if key == "font" => FONTS,
            [Step::Key(key)] if key == "creatureRules" => &["json"],
            _ => &IMAGE_EXTENSIONS,
        };
        let main = self.draft.main_file().ok();
        let suits = |file: &&str| has_extension(file, extensions) && Some(*file) != main.as_deref();
        self.draft.files().paths().filter(suits).map(Into::into).collect()
    }

    /// The levels or layers of the map of the level at a path, or else of all the game's maps.
    pub(super) fn in_maps(&self, namespace: Namespace, path: &[Step]) -> Vec<String> {
        let (files, chosen): (BTreeSet<_>, _) = match self.nearest(path, "map") {
            Some((level, map)) => {
                (name_at(map).into_iter().collect(), name_at(self.root.at(level).get("mapLevel")))
            }
            None => {
                let levels = self.root.get("levels").children().into_iter();
                (levels.filter_map(|(_, level)| name_at(level.get("map"))).collect(), None)
            }
        };
        let mut names = Vec::new();
        let Ok(mut opened) = self.draft.files().origin("").open() else { return names };
        for file in files.iter().filter_map(|file| self.draft.files().find(file).ok()) {
            let Ok(map) = maps::read(&file, &mut opened.project) else { continue };
            if namespace == Namespace::MapLevel {
                let has_levels = map.editor != maps::Editor::Tiled || map.is_tiled_world();
                names.extend(map.levels.iter().filter(|_| has_levels).map(|it| it.name.clone()));
                continue;
            }
            let chosen = chosen.as_ref().and_then(|name| map.level_named(name));
            let levels = chosen.map_or(&map.levels[..], std::slice::from_ref);
            names.extend(levels.iter().flat_map(maps::Level::layer_names).map(Into::into));
        }
        names
    }
}

pub(crate) fn has_extension(file: &str, extensions: &[&str]) -> bool {
    let own = file.rsplit_once('.').map_or("", |(_, extension)| extension);
    extensions.iter().any(|it| it.eq_ignore_ascii_case(own))
}
