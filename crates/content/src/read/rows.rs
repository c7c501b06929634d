//! Levels drawn as text.

#[path = "pools.rs"]
mod pools;

use std::collections::{HashMap, HashSet};

use maps::Half;
use sim::game::{
    Facing, Gentle, Ground, Layer, ObjectId, SpriteId, Tile, TileDefinition, TileId, TileTraits,
};
use unicode_segmentation::UnicodeSegmentation;

use super::Reader;
use super::fields::Field;
use super::legend::{GENTLE_NEEDS_A_SLOPE, Legend, LegendEntry, TileEntry, as_it_looks};
use super::levels::LevelLayout;
use crate::art::tile_layers::TileStyle;
use crate::art::tiles::is_fluid;
use crate::json::Node;
use crate::limits::LIVE_OBJECTS;
use crate::outline::{PlacedBy, corner_in_cell};
use crate::report::{FileId, Span};
use crate::row_text::{other_cases, rows_in_file, rows_in_text};
use crate::suggest::quoted;

/// One row of characters, and where it was written.
#[derive(Clone, Copy)]
pub(crate) struct Row<'t> {
    text: &'t str,
    is_ascii: bool,
    written_in: WrittenIn<'t>,
    /// In bytes, from the start of its string or file.
    start: usize,
}

#[derive(Clone, Copy)]
enum WrittenIn<'t> {
    String(Node<'t>),
    File(FileId),
}

impl<'t> Row<'t> {
    fn new((start, text): (usize, &'t str), written_in: WrittenIn<'t>) -> Self {
        Self { text, is_ascii: text.is_ascii(), written_in, start }
    }

    fn span_at(self, column: usize) -> Span {
        // Finding a far column of wide characters takes a long walk, so the row's start stands in.
        const FARTHEST: usize = 2048;
        let offset = if self.is_ascii {
            column
        } else {
            let near =
                self.text.grapheme_indices(true).nth(if column < FARTHEST { column } else { 0 });
            near.map_or(0, |(at, _)| at)
        };
        match self.written_in {
            WrittenIn::String(node) => node.span_at(self.start + offset),
            WrittenIn::File(file) => Span::new(file, self.start + offset..self.start + offset + 1),
        }
    }

    fn width(self) -> usize {
        if self.is_ascii { self.text.len() } else { as_it_looks(self.text).graphemes(true).count() }
    }
}

/// A character of a level, as it was found to be the first time that it came up.
#[derive(Clone, Copy)]
enum ResolvedSymbol {
    Tile(Stamp),
    /// Either half of a gentle slope, by its place among the pairs.
    Gentle(u32),
    Object(ObjectId),
}

/// A tile, and the numbers of its art in the layer: as it usually is, and under open sky.
#[derive(Clone, Copy)]
struct Stamp {
    id: TileId,
    art: u16,
    top: u16,
}

const NOTHING: Stamp = Stamp { id: TileId::plain(Tile::Empty), art: 0, top: 0 };

struct ResolvedSymbols<'l> {
    legend: &'l Legend<'l>,
    ascii: [Option<ResolvedSymbol>; 128],
    others: HashMap<String, ResolvedSymbol>,
    /// The low and the high half of each gentle slope.
    pairs: Vec<[Stamp; 2]>,
    sprites: Vec<(SpriteId, TileStyle)>,
    /// The numbers of the art that the game gave its tiles itself.
    own_art: HashSet<u16>,
    /// For the number of each top, that of the same tile when it is not open to the sky.
    under_cover: HashMap<u16, u16>,
    has_fluids: bool,
}

impl ResolvedSymbols<'_> {
    fn art_number(&mut self, sprite: Option<SpriteId>, style: TileStyle) -> u16 {
        self.sprites.extend(sprite.map(|sprite| (sprite, style)));
        sprite.and(u16::try_from(self.sprites.len()).ok()).unwrap_or(0)
    }
}

impl Reader<'_> {
    pub(crate) fn terrain_from_rows(
        &mut self,
        list: Field,
        legend: &Legend,
    ) -> Option<LevelLayout> {
        for row in list.items() {
            self.raw_text(row);
            let mut escapes = row.node.source().split("\\\\");
            if escapes.any(|between| between.contains("\\/")) {
                self.report.warn(row.span(), r"JSON reads \/ as one /; for two slopes, write \\/");
            }
        }
        self.note_rows(list.span());
        let strings = list.node.items().filter(|node| node.scalar().is_some());
        let rows = strings.flat_map(|node| {
            rows_in_text(node.name()).map(move |row| Row::new(row, WrittenIn::String(node)))
        });
        self.terrain(rows, list.span(), legend)
    }

    pub(crate) fn terrain_from_file(
        &mut self,
        path: Field,
        legend: &Legend,
    ) -> Option<LevelLayout> {
        let name = self.raw_text(path)?;
        let file = self.text_file(name, path.span())?;
        let text = self.report.text(file);
        self.note_rows(Span::new(file, 0..text.len()));
        let space_is_empty = legend.get(" ") == Some(LegendEntry::plain(Tile::Empty));
        let rows = rows_in_file(&text, space_is_empty);
        self.terrain(rows.map(|row| Row::new(row, WrittenIn::File(file))), path.span(), legend)
    }

    /// They are those of the level that is being read, which is the next to be added.
    fn note_rows(&mut self, span: Span) {
        self.source_map.rows.insert(self.game.levels.len(), span);
    }

    fn terrain<'t>(
        &mut self,
        rows: impl Iterator<Item = Row<'t>> + Clone,
        span: Span,
        legend: &Legend,
    ) -> Option<LevelLayout> {
        let (columns, height) =
            rows.clone().fold((0, 0), |(widest, count), row| (row.width().max(widest), count + 1));
        let cell_size = self.game.tile_size;
        self.allow_ground(columns as u64, height as u64, cell_size, span)?;
        let ground = Ground {
            cell_size,
            columns: columns as u32,
            rows: height as u32,
            tiles: vec![TileId::plain(Tile::Empty); columns * height],
        };
        let mut terrain = LevelLayout { ground, ..LevelLayout::default() };
        let mut cells = vec![0; columns * height];
        let mut stamps = ResolvedSymbols {
            legend,
            ascii: [None; 128],
            others: HashMap::new(),
            pairs: Vec::new(),
            sprites: Vec::new(),
            own_art: HashSet::new(),
            under_cover: HashMap::new(),
            has_fluids: false,
        };
        let mut line = Vec::new();
        let mut object_cells = Vec::new();
        let mut art_above = vec![0; columns];
        for (y, row) in rows.enumerate() {
            self.stamp_row(row, &mut stamps, &mut line);
            line.resize(columns, ResolvedSymbol::Tile(NOTHING));
            if !stamps.pairs.is_empty() {
                self.pair_up(&mut line, &stamps.pairs);
            }
            for (x, stamp) in line.iter().enumerate() {
                let at = y * columns + x;
                let Stamp { id, art, top } = match *stamp {
                    ResolvedSymbol::Tile(stamp) => stamp,
                    ResolvedSymbol::Gentle(pair) => stamps.pairs[pair as usize][0],
                    ResolvedSymbol::Object(object) => {
                        self.stand_in_cell(&mut terrain, object, [x, y], row)?;
                        object_cells.push(at);
                        NOTHING
                    }
                };
                let above = at
                    .checked_sub(columns)
                    .map(|above| self.game[terrain.ground.tiles[above]].kind);
                let is_covered = art_above[x] == art
                    || above.is_some_and(|kind| kind.traits().contains(TileTraits::WALL));
                (terrain.ground.tiles[at], cells[at], art_above[x]) =
                    (id, if is_covered { art } else { top }, art);
            }
        }
        if stamps.has_fluids {
            let filled = self.flood(&mut terrain.ground, &object_cells, span);
            terrain.layers = self.fluid_art(&terrain.ground, &filled, &mut cells, &stamps);
        }
        let layers = self.tile_layers(&terrain.ground, cells, &stamps.sprites, &object_cells);
        terrain.layers.extend(layers);
        Some(terrain)
    }

    /// Mends the art of the cells that were flooded or lie under a liquid, and gives the layers
    /// that go behind them.
    fn fluid_art(
        &mut self,
        ground: &Ground,
        filled: &[(usize, usize)],
        cells: &mut [u16],
        stamps: &ResolvedSymbols,
    ) -> Vec<Layer> {
        let mut lacks_art: Vec<_> = cells.iter().map(|art| !stamps.own_art.contains(art)).collect();
        for &(at, source) in filled {
            lacks_art[at] = lacks_art[source];
            if cells[at] == 0 {
                cells[at] = cells[source];
            }
        }
        for (above, art) in ground.tiles.iter().zip(&mut cells[ground.columns as usize..]) {
            if self.game[*above].surface.liquid {
                *art = stamps.under_cover.get(art).copied().unwrap_or(*art);
            }
        }
        self.fluid_layers(ground, &lacks_art)
    }

    fn stand_in_cell(
        &mut self,
        terrain: &mut LevelLayout,
        object: ObjectId,
        [x, y]: [usize; 2],
        row: Row,
    ) -> Option<()> {
        if terrain.placements.len() >= LIVE_OBJECTS {
            self.allow_placements(LIVE_OBJECTS, 1, row.span_at(x))?;
        }
        let (points, size) = (self.partials[object.index()].points, self.game[object].size);
        let [left, top] =
            corner_in_cell(points, size, [x as i64, y as i64], terrain.ground.cell_size);
        terrain.placements.push(self.placement(object, left, top));
        if let Some(placed_by) = self.source_map.outline.placed_by.last_mut() {
            placed_by.push(PlacedBy::Cell { column: x as u32, row: y as u32 });
        }
        // Finding a column takes a walk along the row, so only each object's first is kept.
        terrain.first_spans.entry(object).or_insert_with(|| row.span_at(x));
        Some(())
    }

    fn stamp_row(
        &mut self,
        row: Row,
        stamps: &mut ResolvedSymbols,
        line: &mut Vec<ResolvedSymbol>,
    ) {
        line.clear();
        if row.is_ascii {
            for (column, byte) in row.text.bytes().map(usize::from).enumerate() {
                let stamp = stamps.ascii[byte].unwrap_or_else(|| {
                    self.stamp(&row.text[column..=column], row.span_at(column), stamps)
                });
                stamps.ascii[byte] = Some(stamp);
                line.push(stamp);
            }
            return;
        }
        for (column, symbol) in as_it_looks(row.text).graphemes(true).enumerate() {
            let known = stamps.others.get(symbol).copied();
            line.push(known.unwrap_or_else(|| {
                let stamp = self.stamp(symbol, row.span_at(column), stamps);
                stamps.others.insert(symbol.to_owned(), stamp);
                stamp
            }));
        }
    }

    /// A gentle cell is the high half if a low half leads up to it, and else the low one.
    fn pair_up(&self, line: &mut [ResolvedSymbol], pairs: &[[Stamp; 2]]) {
        for (low, is_leftward) in [(Tile::GentleUpLow, false), (Tile::GentleDownLow, true)] {
            let is_low = |stamp: Stamp| self.game[stamp.id].kind == low;
            let mut follows_low = false;
            for step in 0..line.len() {
                let column = if is_leftward { line.len() - 1 - step } else { step };
                if let ResolvedSymbol::Gentle(pair) = line[column]
                    && let halves = pairs[pair as usize]
                    && is_low(halves[0])
                {
                    line[column] = ResolvedSymbol::Tile(halves[usize::from(follows_low)]);
                }
                follows_low = matches!(line[column], ResolvedSymbol::Tile(stamp) if is_low(stamp));
            }
        }
    }

    fn stamp(&mut self, symbol: &str, span: Span, stamps: &mut ResolvedSymbols) -> ResolvedSymbol {
        let tile = match stamps
            .legend
            .get(symbol)
            .or_else(|| self.stray_symbol(symbol, span, stamps.legend))
        {
            None => return ResolvedSymbol::Tile(NOTHING),
            Some(LegendEntry::Object(object)) => return ResolvedSymbol::Object(object),
            Some(LegendEntry::Tile(tile)) => tile,
        };
        let rises_to = match tile.kind {
            Tile::SlopeUp => Some(Facing::Right),
            Tile::SlopeDown => Some(Facing::Left),
            _ => None,
        };
        if tile.gentle.is_some() && tile.kind == Tile::Solid {
            self.report
                .error(span, format!("{} is no slope: {GENTLE_NEEDS_A_SLOPE}", quoted(symbol)));
        }
        let mut stamp = |kind| self.stamp_of(tile, kind, span, stamps);
        let Some((half, rises_to)) = tile.gentle.zip(rises_to) else {
            return ResolvedSymbol::Tile(stamp(tile.kind));
        };
        let mut stamp = |is_high| stamp(Gentle { rises_to, is_high }.into());
        if half != Half::Either {
            return ResolvedSymbol::Tile(stamp(half == Half::High));
        }
        let halves = [false, true].map(stamp);
        stamps.pairs.push(halves);
        ResolvedSymbol::Gentle(stamps.pairs.len() as u32 - 1)
    }

    fn stamp_of(
        &mut self,
        tile: TileEntry,
        kind: Tile,
        span: Span,
        stamps: &mut ResolvedSymbols,
    ) -> Stamp {
        let [usual, top] = self.tile_art(tile, kind);
        let style = self.style_of(tile, kind);
        let art = stamps.art_number(usual, style);
        let top = if top == usual { art } else { stamps.art_number(top, style) };
        stamps.under_cover.insert(top, art);
        if tile.has_own_art() {
            stamps.own_art.extend([art, top]);
        }
        let definition = TileDefinition { kind, surface: tile.surface };
        stamps.has_fluids |= is_fluid(definition);
        Stamp { id: self.tile_id(definition, span), art, top }
    }

    /// A character that the legend lacks is an error, unless it has the letter in its other case.
    fn stray_symbol(&mut self, symbol: &str, span: Span, legend: &Legend) -> Option<LegendEntry> {
        let other_case = other_cases(symbol).into_iter().find(|other| legend.get(other).is_some());
        if let Some(other) = other_case {
            self.report.warn(
                span,
                format!(
                    "the legend has no {}, so it is read as {}",
                    quoted(symbol),
                    quoted(&other)
                ),
            );
            return legend.get(&other);
        }
        let message = match symbol {
            "\t" => "a tab could be any number of cells; use spaces".to_owned(),
            "0" if legend.get("o").is_some() => {
                "the legend has no \"0\"; did you mean \"o\"?".to_owned()
            }
            _ => {
                let known: Vec<&str> =
                    legend.symbols().filter(|known| *known != " ").take(40).collect();
                format!(
                    "the legend has no {}; add it to \"legend\", or use one of {}",
                    quoted(symbol),
                    known.join(" ")
                )
            }
        };
        self.report.error(span, message);
        None
    }
}
