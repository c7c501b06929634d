//! What the characters of a level, or the classes of a map, stand for.

#[path = "surfaces.rs"]
mod surfaces;

use std::borrow::Cow;
use std::collections::HashSet;

use maps::Half;
use sim::Num;
use sim::game::{ObjectId, SpriteId, Surface, Tile, TileTraits};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use super::Reader;
use super::fields::{Field, Fields, Member, peek};
use super::names::Names;
use crate::art::tile_layers::{Depth, TileStyle};
use crate::json::JsonType;
use crate::keys::Vocabulary;
use crate::keys::names::Namespace;
use crate::keys::tiles::{HALVES, TILE, TILES};
use crate::outline::{Meaning, Symbol};
use crate::suggest::quoted;

pub const DEFAULT_LEGEND: [(&str, &str); 13] = [
    (" ", "empty"),
    (".", "empty"),
    ("-", "empty"),
    ("#", "solid"),
    ("=", "one_way"),
    ("H", "ladder"),
    ("/", "slope_up"),
    ("\\", "slope_down"),
    ("@", "hero"),
    ("E", "walker"),
    ("o", "coin"),
    ("^", "spikes"),
    ("F", "goal"),
];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum LegendEntry {
    Tile(TileEntry),
    Object(ObjectId),
}

impl LegendEntry {
    pub(crate) const fn plain(kind: Tile) -> Self {
        Self::Tile(TileEntry::plain(kind))
    }
}

/// A tile as it is written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct TileEntry {
    /// One that has a word. It is `gentle` that makes a slope one of the others.
    pub kind: Tile,
    pub gentle: Option<Half>,
    pub surface: Surface,
    /// `top` is shown instead of `image` under open sky. With neither, it has built-in art.
    pub image: Option<SpriteId>,
    pub top: Option<SpriteId>,
    pub style: TileStyle,
}

impl TileEntry {
    pub(crate) const fn plain(kind: Tile) -> Self {
        let style = TileStyle { autotile: None, depth: Depth::Behind };
        Self { kind, gentle: None, surface: Surface::PLAIN, image: None, top: None, style }
    }

    pub(crate) fn has_own_art(self) -> bool {
        self.image.is_some() || self.style.autotile.is_some()
    }
}

pub(crate) const GENTLE_NEEDS_A_SLOPE: &str =
    r#""gentle" goes with "tile": "slope_up" or "tile": "slope_down""#;

/// One legend, which adds to those around it.
#[derive(Default)]
pub(crate) struct Legend<'l> {
    own: Names<LegendEntry>,
    outer: Option<&'l Legend<'l>>,
}

impl Legend<'_> {
    pub(crate) fn get(&self, symbol: &str) -> Option<LegendEntry> {
        self.own.get(symbol).or_else(|| self.outer?.get(symbol))
    }

    /// The innermost legend's first.
    pub(crate) fn symbols(&self) -> impl Iterator<Item = &str> {
        std::iter::successors(Some(self), |legend| legend.outer)
            .flat_map(|legend| legend.own.names())
    }
}

/// Text as it looks: accents joined to their letters, any blank as a space, and nothing unseen.
pub fn as_it_looks(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let is_seen =
        |letter: &char| !matches!(letter, '\u{200B}' | '\u{FEFF}' | '\u{FE0E}' | '\u{FE0F}');
    let plain = |letter: char| if letter.is_whitespace() && letter != '\t' { ' ' } else { letter };
    text.nfc().filter(is_seen).map(plain).collect()
}

impl Reader<'_> {
    pub(crate) fn default_legend(&self) -> Legend<'static> {
        let mut legend = Legend::default();
        for (symbol, word) in DEFAULT_LEGEND {
            let tile = TILES.find(word).map(|kind| LegendEntry::plain(*kind));
            if let Some(meaning) = tile.or(self.index.objects.get(word).map(LegendEntry::Object)) {
                legend.own.insert(symbol, meaning);
            }
        }
        legend
    }

    /// Every character that a level could use, with the art of those that it doesn't use yet.
    pub(crate) fn note_legend(&mut self, legend: &Legend) {
        let mut seen = HashSet::new();
        let mut symbols = Vec::new();
        for text in legend.symbols().filter(|text| seen.insert(*text)) {
            let meaning = match legend.get(text) {
                Some(LegendEntry::Tile(tile)) => {
                    let [image, top] = self.tile_art(tile, tile.kind);
                    Meaning::Tile { kind: tile.kind, surface: tile.surface, image, top }
                }
                Some(LegendEntry::Object(object)) => Meaning::Object(object),
                None => continue,
            };
            symbols.push(Symbol { text: text.to_owned(), meaning });
        }
        self.source_map.outline.legends.push(symbols);
    }

    /// Only a map has classes, which are keys longer than one character.
    pub(crate) fn legend<'l>(
        &mut self,
        field: Option<Field>,
        outer: &'l Legend,
        has_classes: bool,
    ) -> Legend<'l> {
        let mut legend = Legend { own: Names::default(), outer: Some(outer) };
        for Member { name, key, value } in self.entries_named(field, |key| Some(symbol_of(key))) {
            if !has_classes && name.graphemes(true).nth(1).is_some() {
                self.report.error(
                    key.span(),
                    format!("a key of \"legend\" is one character, not {}", quoted(&name)),
                );
            }
            let meaning = field.and_then(|field| self.meaning(Field { node: value, ..field }));
            legend.own.insert(&name, meaning.unwrap_or(LegendEntry::plain(Tile::Empty)));
        }
        legend
    }

    /// A tile kind, a tile with an image, or an object.
    pub(crate) fn meaning(&mut self, field: Field) -> Option<LegendEntry> {
        if field.node.kind() == JsonType::Map {
            return self.tile(field);
        }
        let name = self.name(field)?;
        field.check_refers_to(Namespace::Object);
        let object = self.index.objects.get(&name).map(LegendEntry::Object);
        if object.is_some() {
            self.mention(Namespace::Object, &name, field.span());
        }
        let meaning = object.or(TILES.find(&name).map(|kind| LegendEntry::plain(*kind)));
        if meaning.is_none() {
            let message = format!("no object or tile kind is called {}", quoted(&name));
            let kinds = TILES.words();
            self.report.unknown(
                field.span(),
                message,
                &name,
                kinds.into_iter().chain(self.index.objects.names()),
            );
        }
        meaning
    }

    fn tile(&mut self, field: Field) -> Option<LegendEntry> {
        if peek(field.node, "type").is_some() || peek(field.node, "extends").is_some() {
            self.report.error(
                field.span(),
                "an object is defined in \"objects\"; the legend gives only its id",
            );
            return None;
        }
        let fields = self.fields(field.node, &TILE);
        let tile = self.tile_keys(&fields, TileEntry::plain(Tile::Solid));
        // A map's solid tiles can be gentle, since their collision shapes say which way.
        if let Some(gentle) = fields.get("gentle")
            && tile.gentle.is_some()
            && !tile.kind.traits().contains(TileTraits::WALL)
        {
            self.report.error(gentle.span(), GENTLE_NEEDS_A_SLOPE);
        }
        Some(LegendEntry::Tile(tile))
    }

    /// `base`, with each key of a tile that is written in its place.
    pub(crate) fn tile_keys(&mut self, fields: &Fields, base: TileEntry) -> TileEntry {
        let surface = self.surface(fields, base.surface);
        // Water and an updraught are things to be in. A belt only runs sideways.
        let is_open = surface.liquid || surface.drift[1] != Num::ZERO;
        let usual = if is_open { Tile::Empty } else { base.kind };
        let [image, top] = ["image", "top"].map(|name| self.sprite(fields.get(name)?));
        TileEntry {
            kind: self.optional_word(fields, "tile", &TILES).unwrap_or(usual),
            gentle: fields.get("gentle").map_or(base.gentle, |field| self.half(field)),
            surface,
            image: image.or(base.image),
            top: top.or(base.top),
            style: self.tile_style(fields, base.style),
        }
    }

    fn half(&mut self, field: Field) -> Option<Half> {
        if let Some(is_high) = HALVES.find(field.node.name()) {
            return Some(if *is_high { Half::High } else { Half::Low });
        }
        match field.node.scalar().unwrap_or_default().trim().to_lowercase().as_str() {
            "true" => Some(Half::Either),
            "false" => None,
            _ => self.wrong(field, r#"true, false, "low" or "high""#),
        }
    }
}

/// A key of a legend or a palette, without stray spaces unless it is a space.
pub fn symbol_of(key: &str) -> String {
    as_it_looks(Some(key.trim()).filter(|trimmed| !trimmed.is_empty()).unwrap_or(key)).into_owned()
}
