//! Levels: all but their ground, which comes from rows or a map.

use std::collections::HashMap;

use sim::Num;
use sim::game::{Assume, Ground, Layer, Level, LevelId, ObjectId, Placement, Scenery};

use super::Reader;
use super::fields::{Field, Fields, Member};
use super::legend::Legend;
use super::themes::Theme;
use crate::keys::game::{ASSUME, LEVEL};
use crate::limits::{LEVEL_CELLS, LEVEL_SIDE, LIVE_OBJECTS, TOTAL_CELLS, TOTAL_PLACEMENTS};
use crate::outline::PlacedBy;
use crate::report::Span;
use crate::suggest::quoted;

/// A level that has an id but has not been read yet.
pub(crate) struct LevelDefinition<'a> {
    pub id: String,
    pub fields: Fields<'a>,
}

/// What a level's rows or map give it.
#[derive(Default)]
pub(crate) struct LevelLayout {
    pub ground: Ground,
    pub placements: Vec<Placement>,
    /// Back to front.
    pub layers: Vec<Layer>,
    /// A map's own background colour, for a level that gives no background.
    pub sky: Option<sim::game::Colour>,
    /// Where each object is first placed, for a warning to point at.
    pub first_spans: HashMap<ObjectId, Span>,
}

impl<'a> Reader<'a> {
    pub(crate) fn declare_levels(&mut self, game: &Fields<'a>) -> Vec<LevelDefinition<'a>> {
        const EXAMPLE: &str = r####""levels": [{"rows": ["@ F", "###"]}]"####;
        let mut definitions = Vec::new();
        for (place, item) in game.items("levels").enumerate() {
            let fields = self.fields(item.node, &LEVEL);
            let (id, span) = self.id_or_place(&fields, "id", place);
            if !self.index.levels.insert(&id, LevelId::new(place)) {
                self.report
                    .error(span, format!("another level already has the id {}", quoted(&id)));
            }
            self.source_map.levels.spans.push(Some(fields.span));
            definitions.push(LevelDefinition { id, fields });
        }
        if definitions.is_empty() && (game.get("levels").is_some() || !game.is_flawed) {
            let span = game.get("levels").map_or(game.span, Field::span);
            self.report.error(span, format!("a game needs at least one level, as in {EXAMPLE}"));
        }
        definitions
    }

    pub(crate) fn levels(&mut self, game: &Fields, definitions: &[LevelDefinition]) {
        let has_map = definitions.iter().any(|level| level.fields.get("map").is_some());
        let default_legend = self.default_legend();
        let shared = self.game_theme(game, &default_legend, has_map);
        let themes = self.themes(game.get("themes"), &shared, has_map);
        self.share_layers(game);
        for LevelDefinition { id, fields } in definitions {
            let theme = fields.get("theme").and_then(|name| self.theme_named(name, &themes));
            let level = self.level(id, fields, theme.unwrap_or(&shared));
            self.game.levels.push(level);
        }
        if let Some(first) =
            definitions.first().filter(|_| self.game.levels.iter().all(|it| it.is_side))
        {
            let message = "every level is a side level; the game needs one that isn't, to start in";
            self.report
                .error(first.fields.get("side").map_or(first.fields.span, Field::span), message);
        }
        self.warn_of_unused_layers();
    }

    fn level(&mut self, id: &str, fields: &Fields, outer: &Theme) -> Level {
        let Theme {
            legend,
            camera,
            physics: [gravity, max_fall],
            background,
            music,
            is_persistent,
            respawn,
        } = self.theme(fields, outer, fields.get("map").is_some());
        if self.source_map.wants_outline {
            self.source_map.outline.placed_by.push(Vec::new());
        }
        let mut terrain = self.ground(fields, &legend).unwrap_or_default();
        if self.source_map.wants_outline {
            self.note_legend(&legend);
        }
        if self.allow_placements(0, terrain.placements.len(), fields.span).is_none() {
            terrain.placements = Vec::new();
        }
        if let Some(placed_by) = self.source_map.outline.placed_by.last_mut() {
            placed_by.resize(terrain.placements.len(), PlacedBy::Map);
        }
        self.warn_of_buried(&terrain);
        let plain_sky =
            terrain.sky.map(|colour| Scenery { sky: [colour; 2], ..Scenery::default() });
        let background = background.or(plain_sky).unwrap_or_else(|| self.default_background());
        Level {
            id: id.to_owned(),
            name: fields.get("name").and_then(|name| self.label(name)),
            ground: terrain.ground,
            placements: terrain.placements,
            camera,
            gravity,
            max_fall,
            fingerprint: super::stored_names::level_fingerprint(fields),
            exits: self.exits(fields),
            is_side: self.boolean_or_default(fields, "side"),
            is_persistent,
            respawn,
            assume: self.assume(fields),
            scenery: Scenery { layers: terrain.layers, ..background },
            music,
        }
    }

    fn ground(&mut self, level: &Fields, legend: &Legend) -> Option<LevelLayout> {
        let mut given = ["rows", "file", "map"].into_iter().filter_map(|name| level.get(name));
        let Some(source) = given.next() else {
            if !level.is_flawed {
                self.report.error(
                    level.span,
                    "a level needs its ground, from \"rows\", \"file\" or \"map\"",
                );
            }
            return None;
        };
        if let Some(second) = given.next() {
            let message = format!(
                "a level has \"{}\" or \"{}\", but not both",
                source.key.name, second.key.name
            );
            self.report.error(second.span(), message);
        }
        for field in ["mapLevel", "layers"].into_iter().filter_map(|name| level.get(name)) {
            if level.get("map").is_none() {
                self.report
                    .error(field.span(), format!("\"{}\" only goes with \"map\"", field.key.name));
            }
        }
        match source.key.name {
            "rows" => self.terrain_from_rows(source, legend),
            "file" => self.terrain_from_file(source, legend),
            _ => self.terrain_from_map(source, level, legend),
        }
    }

    fn assume(&mut self, level: &Fields) -> Assume {
        let fields = self.inner_fields(level.get("assume"), &ASSUME, level.span);
        let mut variables = Vec::new();
        for Member { name, key, value } in self.entries(fields.get("variables")) {
            let Some(id) = self.find_variable(&name, key.span()) else { continue };
            variables
                .extend(self.value_for(&self.game[id].clone(), value).map(|value| (id, value)));
        }
        Assume { party: self.each(fields.get("party"), Self::object_id), variables }
    }

    /// Checks a ground's size against the limits, before any memory is taken for it.
    pub(crate) fn allow_ground(
        &mut self,
        columns: u64,
        rows: u64,
        cell_size: u32,
        span: Span,
    ) -> Option<()> {
        let cells = columns.saturating_mul(rows);
        let side = columns.max(rows).saturating_mul(cell_size.into());
        let message = if cells == 0 {
            "this level is empty; it needs at least one cell".to_owned()
        } else if cells > LEVEL_CELLS {
            format!(
                "this level is too large, at {columns} × {rows} cells: the limit is {} million cells",
                LEVEL_CELLS / 1_000_000
            )
        } else if side > LEVEL_SIDE {
            format!(
                "this level is too long, at {side} pixels: the limit is {} million pixels a side",
                LEVEL_SIDE / 1_000_000
            )
        } else if self.totals.cells + cells > TOTAL_CELLS {
            format!(
                "the levels are too large together: the limit is {} million cells in all",
                TOTAL_CELLS / 1_000_000
            )
        } else {
            self.totals.cells += cells;
            return Some(());
        };
        self.report.error(span, message);
        None
    }

    /// Checks that a level with `present` objects has room for `more`.
    pub(crate) fn allow_placements(
        &mut self,
        present: usize,
        more: usize,
        span: Span,
    ) -> Option<()> {
        let message = if present + more > LIVE_OBJECTS {
            format!(
                "this level has too many objects: the limit is {},000 live objects",
                LIVE_OBJECTS / 1000
            )
        } else if self.totals.placements + more > TOTAL_PLACEMENTS {
            format!(
                "the levels have too many objects together: the limit is {} million in all",
                TOTAL_PLACEMENTS / 1_000_000
            )
        } else {
            self.totals.placements += more;
            return Some(());
        };
        self.report.error(span, message);
        None
    }

    /// An object as it is defined, with its top-left corner at `x`, `y`.
    pub(crate) fn placement(&self, id: ObjectId, x: Num, y: Num) -> Placement {
        let object = &self.game[id];
        let player = self.partials[id.index()].player;
        Placement {
            object: id,
            x,
            y,
            size: object.size,
            facing: object.facing,
            conduct: object.conduct,
            player,
        }
    }

    /// The same, with its feet at `centre`, `bottom`.
    pub(crate) fn standing(&self, id: ObjectId, centre: Num, bottom: Num) -> Placement {
        let size = self.game[id].size;
        self.placement(id, centre - size.width * Num::ratio(1, 2), bottom - size.height)
    }
}
