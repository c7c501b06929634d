//! Levels from Tiled and LDtk. The `maps` crate lays one out, and this makes it part of the game.

mod art;
mod ground;
mod joining;
mod things;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use maps::{Editor, Map, Painter, Role, RoleRules, TileKind, TileTable};
use sim::game::{Ground, ObjectId, SpriteId, Surface, Tile};

pub use self::things::MAP_PROPERTY;
use crate::art::tile_layers::Depth;
use crate::keys::names::Namespace;
use crate::read::Reader;
use crate::read::fields::{Field, Fields, Member};
use crate::read::legend::{DEFAULT_LEGEND, Legend, LegendEntry, TileEntry};
use crate::read::levels::LevelLayout;
use crate::report::Span;
use crate::suggest::{quoted, spelling_hint};

/// A line of `layers`: its key, where that is written, and its value.
type LayerRole = (String, Span, LegendEntry);

#[derive(Default)]
pub(crate) struct Maps {
    /// The maps that the game has opened, by path. One that was refused is `None`.
    open: HashMap<String, Option<OpenMap>>,
    /// The game's own `layers`, which its levels add to.
    shared_layers: Vec<LayerRole>,
}

/// A map, and what its levels share.
struct OpenMap {
    map: Rc<Map>,
    /// Where the game first names it.
    named_at: Span,
    painter: Painter,
    /// By picture, and by whether it is of something that faces left.
    sprites: HashMap<(usize, bool), SpriteId>,
    variants: HashMap<things::Variant, ObjectId>,
    warned: HashSet<String>,
}

impl Reader<'_> {
    pub(crate) fn terrain_from_map(
        &mut self,
        path: Field,
        level: &Fields,
        legend: &Legend,
    ) -> Option<LevelLayout> {
        let layers = self.layer_roles(level);
        path.check_refers_to(Namespace::File);
        let written = self.raw_text(path)?;
        let file = self
            .find_file(written)
            .map_err(|message| self.report.error(path.span(), message))
            .ok()?;
        let mut open =
            self.maps.open.remove(&file).unwrap_or_else(|| self.open_map(&file, path.span()));
        let terrain = open
            .as_mut()
            .and_then(|open| self.map_terrain(open, path.span(), level, &layers, legend));
        self.maps.open.insert(file, open);
        terrain
    }

    fn open_map(&mut self, file: &str, span: Span) -> Option<OpenMap> {
        let map =
            maps::read(file, self.project).map_err(|error| self.map_error(&error, span)).ok()?;
        Some(OpenMap {
            map: Rc::new(map),
            named_at: span,
            painter: Painter::default(),
            sprites: HashMap::new(),
            variants: HashMap::new(),
            warned: HashSet::new(),
        })
    }

    fn map_terrain(
        &mut self,
        open: &mut OpenMap,
        span: Span,
        fields: &Fields,
        layers: &[LayerRole],
        legend: &Legend,
    ) -> Option<LevelLayout> {
        let map = Rc::clone(&open.map);
        let level = self.map_level(&map, fields.get("mapLevel"))?;
        self.warn_of_unknown_layers(&[level], layers);
        let (rules, ids, lines) = self.map_rules(layers, legend);
        let scene = map
            .scene(level, &rules, &mut open.painter)
            .map_err(|error| self.map_error(&error, span))
            .ok()?;
        let mut warnings = scene.warnings.messages();
        let [_, tile_height] = level.tile_size();
        if tile_height as u32 >= 2 * self.game.tile_size {
            warnings.push(format!("this map's tiles are {tile_height} pixels tall; set \"tileSize\" to that, so that sizes and jumps suit them"));
        }
        for warning in warnings.into_iter().filter(|warning| open.warned.insert(warning.clone())) {
            self.report.warn(span, warning);
        }
        let [cell_size, columns, rows] =
            [scene.ground.cell, scene.ground.columns, scene.ground.rows].map(i32::unsigned_abs);
        self.allow_ground(columns.into(), rows.into(), cell_size, span)?;
        let entries = self.map_tile_entries(open, &scene, &lines);
        let tiles = self.map_tiles(&scene.ground, &entries, span)?;
        let ground = Ground { cell_size, columns, rows, tiles };
        let placements = self.map_placements(open, &scene, &ids, &entries);
        let played = scene.objects.iter().find(|thing| self.is_character(ids[thing.object]));
        let characters =
            placements.iter().map(|placed| placed.object).filter(|id| self.is_character(*id));
        let first_spans = characters.map(|id| (id, span)).collect();
        let mut layers = self.map_layers(open, &scene, &entries, scene.first_in_front(played));
        // Water goes behind the ground, unless the map has art that could hide it there.
        let has_art = scene.layers.iter().any(|layer| !layer.pieces.is_empty());
        let place = if has_art { layers.iter().take_while(|it| !it.in_front).count() } else { 0 };
        layers.splice(place..place, self.map_fluids(&scene, &entries, &ground));
        Some(LevelLayout {
            ground,
            first_spans,
            placements,
            layers,
            sky: scene.background.map(|[red, green, blue, _]| [red, green, blue, u8::MAX]),
        })
    }

    fn map_level<'m>(&mut self, map: &'m Map, field: Option<Field>) -> Option<&'m maps::Level> {
        let Some(field) = field else { return map.levels.first() };
        field.check_refers_to(Namespace::MapLevel);
        let name = self.name(field)?;
        let found = map.level_named(&name);
        if found.is_none() && map.editor == Editor::Tiled && !map.is_tiled_world() {
            self.report.error(
                field.span(),
                "a Tiled map is one level; \"mapLevel\" is for LDtk projects and Tiled worlds",
            );
        } else if found.is_none() {
            let names = map.levels.iter().map(|level| level.name.as_str());
            self.report.unknown(
                field.span(),
                format!("no level of this map is called {}", quoted(&name)),
                &name,
                names,
            );
        }
        found
    }

    fn layer_roles(&mut self, level: &Fields) -> Vec<LayerRole> {
        let Some(field) = level.get("layers") else { return Vec::new() };
        field.check_refers_to(Namespace::MapLayer);
        let entries = self.entries(Some(field)).into_iter();
        let role = |Member { name, key, value }| {
            Some((name, key.span(), self.meaning(Field { node: value, ..field })?))
        };
        entries.filter_map(role).collect()
    }

    pub(crate) fn share_layers(&mut self, game: &Fields) {
        self.maps.shared_layers = self.layer_roles(game);
    }

    /// For the game's own `layers`, once all of its maps have been opened.
    pub(crate) fn warn_of_unused_layers(&mut self) {
        let maps = self.maps.open.values().map(|open| Some(Rc::clone(&open.as_ref()?.map)));
        let Some(maps) = maps.collect::<Option<Vec<_>>>() else { return };
        let levels: Vec<_> = maps.iter().flat_map(|map| &map.levels).collect();
        let layers = std::mem::take(&mut self.maps.shared_layers);
        self.warn_of_unknown_layers(&levels, &layers);
    }

    fn warn_of_unknown_layers(&mut self, levels: &[&maps::Level], layers: &[LayerRole]) {
        let is_known = |name: &str| levels.iter().any(|level| level.has_layer(name));
        let known: BTreeSet<_> = levels.iter().flat_map(|level| level.layer_names()).collect();
        let whose = if levels.len() == 1 { "this map" } else { "the game's maps" };
        for (name, span, _) in layers.iter().filter(|(name, ..)| !is_known(name)) {
            let hint = spelling_hint(name.split(':').next().unwrap_or(name), known.iter().copied());
            self.report
                .warn(*span, format!("no layer of {whose} is called {}{hint}", quoted(name)));
        }
    }

    /// The rules, the object that each of their ids is, and what each of their lines says.
    fn map_rules(
        &self,
        layers: &[LayerRole],
        legend: &Legend,
    ) -> (RoleRules, Vec<ObjectId>, Vec<LegendEntry>) {
        let objects = &self.index.objects;
        let ids: Vec<ObjectId> = objects.names().filter_map(|name| objects.get(name)).collect();
        let mut lines = Vec::new();
        let mut line = |name: &str, meaning| {
            let role = match meaning {
                LegendEntry::Tile(tile) => Role::Tile(kind_of(tile.kind)),
                LegendEntry::Object(id) => Role::Object(ids.iter().position(|it| *it == id)?),
            };
            lines.push(meaning);
            Some((name.to_owned(), role))
        };
        let layers = layers.iter().chain(&self.maps.shared_layers);
        let layers: Vec<_> = layers.filter_map(|(name, _, meaning)| line(name, *meaning)).collect();
        // An object that happens to be called "E" is no walker.
        let classes = legend
            .symbols()
            .filter(|symbol| DEFAULT_LEGEND.iter().all(|(default, _)| default != symbol));
        let classes: Vec<_> = classes.filter_map(|class| line(class, legend.get(class)?)).collect();
        let tables = lines.iter().enumerate().filter_map(|(line, meaning)| {
            let LegendEntry::Tile(tile) = meaning else { return None };
            // A legend's image is for the levels that are text, unless it comes with more.
            let says_more = tile.gentle.is_some()
                || tile.surface != Surface::PLAIN
                || tile.style.depth != Depth::Behind
                || line < layers.len() && *tile != TileEntry::plain(tile.kind);
            says_more.then_some(TileTable { line, gentle: tile.gentle })
        });
        let rules = RoleRules::new(objects.names().map(str::to_owned).collect(), &layers, &classes);
        (rules.with_tables(tables), ids, lines)
    }
}

/// Writes both ways of one table, so that a kind that either crate gains fails to compile.
macro_rules! same_kinds {
    ($($kind:ident)*) => {
        fn tile_of(kind: TileKind) -> Tile {
            match kind { $(TileKind::$kind => Tile::$kind,)* }
        }

        fn kind_of(tile: Tile) -> TileKind {
            match tile { $(Tile::$kind => TileKind::$kind,)* }
        }
    };
}

same_kinds!(Empty Solid OneWay Ladder SlopeUp SlopeDown GentleUpLow GentleUpHigh GentleDownHigh GentleDownLow);
