//! Tiled's `.world` files, which say where several maps lie.

use regex_lite::Regex;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

use super::Reader;
use crate::files::{Loader, file_name, name_of};
use crate::geometry::PixelRect;
use crate::model::{Editor, Level, Map};
use crate::neighbours::{WorldPlace, coordinate};
use crate::problem::{Error, quoted};
use crate::text_file::MapText;

const MOST_MAPS: usize = 10_000;
const MOST_PATTERNS: usize = 100;

#[derive(Deserialize, Default)]
#[serde(default)]
struct World {
    maps: Option<Vec<Entry>>,
    patterns: Option<Vec<Pattern>>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
struct Entry {
    file_name: String,
    x: f64,
    y: f64,
    width: f64,
    height: f64,
}

/// Places each map beside the world whose name it matches, by the two numbers in that name.
#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    offset_x: f64,
    offset_y: f64,
    map_width: Option<f64>,
    map_height: Option<f64>,
}

pub(crate) fn is_world(source: &MapText) -> bool {
    source.path.to_lowercase().ends_with(".world")
}

pub(crate) fn read(source: &MapText, mut loader: Loader<'_>) -> Result<Map, Error> {
    let refuse = |cause: String| Error::new(&source.path, cause);
    let World { maps, patterns } = source.json()?;
    let (mut entries, patterns) = (maps.unwrap_or_default(), patterns.unwrap_or_default());
    if patterns.len() > MOST_PATTERNS {
        return Err(refuse(format!("this world is past the limit of {MOST_PATTERNS} patterns")));
    }
    for pattern in patterns {
        entries.extend(pattern.matches(&loader.names_beside(&source.path)).map_err(refuse)?);
    }
    let mut seen = FxHashSet::default();
    entries.retain(|entry| seen.insert(name_of(&source.path, &entry.file_name)));
    if entries.len() > MOST_MAPS {
        return Err(refuse(format!("this world is past the limit of {MOST_MAPS} maps")));
    }
    let mut reader = Reader::new(loader);
    let (mut levels, mut first_missing) = (Vec::new(), None);
    for (entry, name) in entries.iter().zip(level_names(&entries)) {
        match reader.loader.document(&source.path, &entry.file_name) {
            Ok(text) => levels.push(entry.placed(Level { name, ..reader.level(text?)? })),
            Err(cause) => {
                let file = quoted(&entry.file_name);
                first_missing.get_or_insert(format!("its map {file} can't be read: {cause}"));
                reader
                    .loader
                    .warnings
                    .add(&format!("a map of the world is left out, as {cause}"), file);
            }
        }
    }
    if levels.is_empty() {
        let none = "this world lists no map, and none beside it matches a pattern";
        return Err(refuse(first_missing.unwrap_or_else(|| none.to_owned())));
    }
    Ok(reader.loader.finish(Editor::Tiled, levels))
}

/// Each file's name without its ending, or its whole path where that would be another's too.
fn level_names(entries: &[Entry]) -> Vec<String> {
    let stem = |entry: &Entry| {
        let name = file_name(&entry.file_name);
        name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_owned()
    };
    let mut uses: FxHashMap<String, usize> = FxHashMap::default();
    entries.iter().for_each(|entry| *uses.entry(stem(entry).to_lowercase()).or_default() += 1);
    let name = |entry: &Entry| match uses[&stem(entry).to_lowercase()] {
        1 => stem(entry),
        _ => entry.file_name.replace('\\', "/"),
    };
    entries.iter().map(name).collect()
}

impl Entry {
    /// An infinite map's level may begin left of its origin, or above it.
    fn placed(&self, level: Level) -> Level {
        let [x, y, width, height] = [self.x, self.y, self.width, self.height].map(coordinate);
        let corner = [x + level.bounds.x, y + level.bounds.y];
        let room = (width > 0 && height > 0).then_some(PixelRect { x, y, width, height });
        Level { place: WorldPlace::Tiled { corner, room }, ..level }
    }
}

impl Pattern {
    /// From left to right, and then downwards.
    fn matches(&self, names: &[String]) -> Result<Vec<Entry>, String> {
        let fault = |cause: &str| format!("the pattern {} {cause}", quoted(&self.regexp));
        let regex =
            Regex::new(&self.regexp).map_err(|error| fault(&format!("can't be read: {error}")))?;
        if regex.captures_len() != 3 {
            return Err(fault("needs two groups in brackets, for a map's x and y"));
        }
        let [across, down] = [self.multiplier_x, self.multiplier_y].map(|it| it.unwrap_or(1.0));
        let entry = |name: &String| {
            let (_, ending) = name.rsplit_once('.')?;
            ["tmx", "tmj", "json", "xml"].iter().find(|it| it.eq_ignore_ascii_case(ending))?;
            let found = regex.captures(name)?;
            let number = |group| found.get(group)?.as_str().parse::<i32>().ok().map(f64::from);
            Some(Entry {
                file_name: name.clone(),
                x: number(1).unwrap_or(0.0) * across + self.offset_x,
                y: number(2).unwrap_or(0.0) * down + self.offset_y,
                width: self.map_width.unwrap_or(across.abs()),
                height: self.map_height.unwrap_or(down.abs()),
            })
        };
        let mut entries: Vec<Entry> = names.iter().filter_map(entry).collect();
        entries.sort_by_key(|entry| (coordinate(entry.x), coordinate(entry.y)));
        Ok(entries)
    }
}
