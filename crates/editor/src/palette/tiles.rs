//! The palette's tiles, which have no names but those that are made up here.

use content::syntax::DEFAULT_LEGEND;
use content::{Meaning, Symbol};
use sim::Num;
use sim::game::Surface;

use super::{PaletteEntry, PaletteGroup, PalettePicture, in_words};
use crate::legend::{Paint, is_bare, shape_word};
use crate::{Cursor, KeyPath};

/// The note in which a tile keeps the name that its author gave it. The loader skips it.
pub(super) const NAME_NOTE: &str = "_name";

/// Each shape's word, its name and its built-in picture.
const SHAPES: [(&str, &str, Option<&str>); 8] = [
    ("solid", "Ground", Some("solid_top")),
    ("one_way", "Ledge", Some("one_way")),
    ("ladder", "Ladder", Some("ladder")),
    ("slope_up", "Slope up", Some("slope_up")),
    ("slope_down", "Slope down", Some("slope_down")),
    ("gentle_up", "Gentle up", Some("gentle_up")),
    ("gentle_down", "Gentle down", Some("gentle_down")),
    ("empty", "Empty", None),
];

/// A legend's tiles, each given with where it is defined, and the shapes that it lacks.
pub(super) fn entries<'s>(
    root: Cursor,
    symbols: impl Iterator<Item = (&'s Symbol, KeyPath)>,
) -> Vec<PaletteEntry> {
    let mut plain: [Option<PaletteEntry>; SHAPES.len()] = Default::default();
    let mut others = Vec::new();
    // Where several characters have one shape, the built-in one goes by the shape's own name.
    let mut symbols: Vec<_> = symbols.collect();
    symbols.sort_by_key(|(symbol, _)| DEFAULT_LEGEND.iter().all(|(text, _)| *text != symbol.text));
    for (symbol, path) in symbols {
        let Meaning::Tile { kind, surface, image, top } = symbol.meaning else { continue };
        let tile = root.at(&path);
        let word = shape_word(tile, kind);
        let shape = SHAPES.iter().position(|it| it.0 == word).unwrap_or_default();
        let is_bare = is_bare(tile, symbol.meaning);
        let has_own_art =
            ["image", "top", "autotile"].iter().any(|it| tile.get(*it).given().is_some());
        let (what_it_does, fluid) = by_surface(surface, word);
        let mut entry = PaletteEntry {
            symbol: Some(symbol.text.clone()),
            path: Some(path),
            ..shape_entry(shape)
        };
        if has_own_art || !is_bare {
            entry.picture = top.or(image).map(Into::into).or(fluid.map(built_in));
            entry.paint = None;
            if word == "empty" && surface == Surface::PLAIN {
                entry.group = PaletteGroup::Scenery;
            }
        }
        let is_first = is_bare && plain[shape].is_none();
        let by_art = || by_art(tile, word).filter(|_| !is_first);
        let name = given_name(tile).or(what_it_does.map(str::to_owned)).or_else(by_art);
        entry.name = name.unwrap_or(entry.name);
        match &mut plain[shape] {
            first @ None if is_bare => *first = Some(entry),
            Some(first) if is_bare && word == "empty" && given_name(tile).is_none() => {
                first.synonyms.push(symbol.text.clone());
            }
            _ => others.push(entry),
        }
    }
    let plain = plain.into_iter().enumerate();
    plain.map(|(shape, it)| it.unwrap_or_else(|| shape_entry(shape))).chain(others).collect()
}

fn shape_entry(shape: usize) -> PaletteEntry {
    let (word, name, picture) = SHAPES[shape];
    PaletteEntry {
        name: name.to_owned(),
        group: PaletteGroup::Ground,
        symbol: None,
        synonyms: Vec::new(),
        object: None,
        paint: Some(Paint::Tile(word.to_owned())),
        picture: picture.map(built_in),
        path: None,
    }
}

fn built_in(name: &str) -> PalettePicture {
    PalettePicture::Image(format!("builtin:{name}"))
}

fn given_name(tile: Cursor) -> Option<String> {
    let (_, name) = tile.node?.members().find(|(key, _)| key.name() == NAME_NOTE)?;
    name.scalar().map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned)
}

/// A name, and for what a level draws in a layer of its own, a built-in picture.
fn by_surface(surface: Surface, shape: &str) -> (Option<&'static str>, Option<&'static str>) {
    let (hurts, is_open) = (surface.damage > Num::ZERO, matches!(shape, "empty" | "ladder"));
    let drifts = surface.drift != [Num::ZERO; 2];
    let (name, picture) = match () {
        _ if surface.liquid && hurts => ("Lava", Some("lava")),
        _ if surface.liquid => (if drifts { "Current" } else { "Water" }, Some("liquid_top")),
        _ if hurts => (if is_open { "Thorns" } else { "Hot rock" }, None),
        _ if drifts && is_open => ("Wind", Some("wind")),
        _ if drifts => ("Belt", None),
        _ if surface.grip < Num::ONE => ("Ice", None),
        _ if surface.grip > Num::ONE => ("Tar", None),
        _ => return (None, None),
    };
    (Some(name), picture)
}

/// After its picture, if that has a name.
fn by_art(tile: Cursor, shape: &str) -> Option<String> {
    let is_in_front = |key| tile.get(key).given().and_then(|it| it.boolean()) == Some(true);
    if shape == "empty" && ["front", "seeThrough"].into_iter().any(is_in_front) {
        return Some("False wall".to_owned());
    }
    let written = ["image", "autotile"].iter().find_map(|key| tile.get(*key).given()?.text());
    let name = written.filter(|it| !it.starts_with('#') && !it.starts_with("data:"));
    let name = name.and_then(|it| it.rsplit([':', '/', '\\']).next()?.split('.').next());
    match (name.filter(|it| !it.is_empty()), shape) {
        (Some(name), _) => Some(in_words(name)),
        (None, "empty") if tile.get("image").given().is_some() => Some("Scenery".to_owned()),
        _ => None,
    }
}
