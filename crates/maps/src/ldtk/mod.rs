//! LDtk projects.

mod format;
mod layers;

use rustc_hash::FxHashMap;

use crate::files::Loader;
use crate::geometry::{PixelRect, Rect};
use crate::model::{
    Editor, Layer, LayerContent, Level, Map, Paint, Properties, Tile, TileId, parse_color,
};
use crate::neighbours::{Side, WorldPlace, coordinate};
use crate::prefixed;
use crate::problem::{Error, check_size, quoted};
use crate::text_file::MapText;

struct Reader<'a, 'f> {
    loader: Loader<'f>,
    path: &'a str,
    project: &'a format::Project,
    layers: FxHashMap<i64, &'a format::LayerDefinition>,
    entities: FxHashMap<i64, &'a format::EntityDefinition>,
    tilesets: FxHashMap<i64, Sheet<'a>>,
    /// The tiles in use, by tileset and part of it.
    tiles: FxHashMap<(i64, PixelRect), TileId>,
    /// The IntGrid values in use, by layer and number.
    values: FxHashMap<(i64, u32), TileId>,
}

struct Sheet<'a> {
    definition: &'a format::Tileset,
    /// None for the icons that are built into LDtk.
    image: Option<usize>,
    tags: FxHashMap<i32, Vec<String>>,
    properties: FxHashMap<i32, Properties>,
}

pub(crate) fn is_project(source: &MapText) -> bool {
    let has = |key: &str| source.text.contains(key);
    let has_extension = source.path.to_lowercase().ends_with(".ldtk");
    !source.is_xml() && (has_extension || has("\"jsonVersion\"") && !has("\"tilewidth\""))
}

pub(crate) fn read(source: &MapText, mut loader: Loader<'_>) -> Result<Map, Error> {
    let (project, path): (format::Project, _) = (source.json()?, source.path.as_str());
    let defs = &project.defs;
    let tilesets = defs.tilesets.iter().map(|it| (it.uid, sheet(it, path, &mut loader))).collect();
    let mut reader = Reader {
        loader,
        path,
        project: &project,
        layers: defs.layers.iter().map(|layer| (layer.uid, layer)).collect(),
        entities: defs.entities.iter().map(|entity| (entity.uid, entity)).collect(),
        tilesets,
        tiles: FxHashMap::default(),
        values: FxHashMap::default(),
    };
    let worlds =
        project.worlds.iter().map(|it| (it.identifier.as_str(), &it.world_layout, &it.levels));
    let mut all = Vec::new();
    for (world, layout, levels) in
        [("", &project.world_layout, &project.levels)].into_iter().chain(worlds)
    {
        let turns = levels.iter().enumerate();
        all.extend(turns.map(|(turn, it)| (world, it, place(it, layout.as_deref(), turn))));
    }
    if all.is_empty() {
        return Err(Error::new(path, "this is not an LDtk project with levels in it"));
    }
    let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
    all.iter().for_each(|(_, level, _)| *uses.entry(&level.identifier).or_default() += 1);
    let mut levels = Vec::new();
    for (world, level, place) in all {
        let name = match uses[level.identifier.as_str()] {
            1 => level.identifier.clone(),
            _ => format!("{world}/{}", level.identifier),
        };
        let level = reader.stored_level(level, &name).map_err(|it| it.within("level", &name))?;
        levels.push(Level { world: world.to_owned(), place, ..level });
    }
    Ok(reader.loader.finish(Editor::Ldtk, levels))
}

/// Neighbours are found from this, as LDtk finds them. Its own list of them gives no offsets, and is
/// left stale by other programs.
fn place(level: &format::Level, layout: Option<&str>, turn: usize) -> WorldPlace {
    match (layout, level.world_x.zip(level.world_y)) {
        (Some("LinearHorizontal"), _) => WorldPlace::InLine { turn, onward: Side::Right },
        (Some("LinearVertical"), _) => WorldPlace::InLine { turn, onward: Side::Bottom },
        (_, Some((x, y))) => WorldPlace::Exact {
            corner: [x, y].map(coordinate),
            depth: level.world_depth.unwrap_or(0),
        },
        (_, None) => WorldPlace::Nowhere,
    }
}

fn sheet<'a>(definition: &'a format::Tileset, path: &str, loader: &mut Loader<'_>) -> Sheet<'a> {
    let mut tags: FxHashMap<i32, Vec<String>> = FxHashMap::default();
    for tag in definition.enum_tags.iter().flatten() {
        tag.tile_ids
            .iter()
            .for_each(|id| tags.entry(*id).or_default().push(tag.enum_value_id.clone()));
    }
    let image = definition.rel_path.as_ref().map(|image| loader.image(path, image, None));
    let texts = definition.custom_data.iter().flatten();
    let properties =
        texts.filter_map(|it| Some((it.tile_id, prefixed::in_text(it.data.as_ref()?))));
    Sheet { definition, image, tags, properties: properties.collect() }
}

impl Reader<'_, '_> {
    fn stored_level(&mut self, level: &format::Level, name: &str) -> Result<Level, Error> {
        let (None, Some(reference)) = (&level.layer_instances, &level.external_rel_path) else {
            return self.level(level, name).map_err(|cause| Error::new(self.path, cause));
        };
        let source = self.loader.document(self.path, reference).map_err(|cause| {
            Error::new(self.path, format!("its file {} can't be read: {cause}", quoted(reference)))
        })??;
        let level: format::Level = source.json()?;
        if level.layer_instances.is_none() {
            return Err(Error::new(&source.path, "this is not an LDtk level"));
        }
        self.level(&level, name).map_err(|cause| Error::new(&source.path, cause))
    }

    fn level(&mut self, level: &format::Level, name: &str) -> Result<Level, String> {
        let instances = level.layer_instances.as_deref().unwrap_or_default();
        // The project's default grid is often left at 16 whatever its layers use.
        let busiest =
            instances.iter().filter(|layer| layer.kind != "Entities").max_by_key(|layer| {
                let values =
                    layer.int_grid_csv.iter().flatten().filter(|value| **value > 0).count();
                (values * usize::from(layer.grid_size).pow(2), layer.grid_tiles.len())
            });
        let grid = busiest.map(|layer| layer.grid_size).or(self.project.default_grid_size);
        let grid = u32::from(grid.unwrap_or(16).max(1));
        let cell = [grid as i32; 2];
        check_size([level.px_wid, level.px_hei].map(|side| side.div_ceil(grid).into()), cell)?;
        let (width, height) = (level.px_wid.max(1) as i32, level.px_hei.max(1) as i32);
        let bounds = PixelRect { x: 0, y: 0, width, height };
        let mut layers = Vec::from_iter(self.background(level));
        for instance in instances.iter().rev() {
            let in_layer = |cause| format!("layer {}: {cause}", quoted(&instance.identifier));
            layers.extend(self.layer(instance, bounds.rect().centre()).map_err(in_layer)?);
        }
        let color = level.bg_color.as_ref().or(self.project.default_level_bg_color.as_ref());
        Ok(Level {
            name: name.to_owned(),
            bounds,
            cell,
            background: color.and_then(|color| parse_color(color)),
            parallax_origin: Some(bounds.rect().centre()),
            layers,
            world: String::new(),
            place: WorldPlace::Nowhere,
        })
    }

    fn background(&mut self, level: &format::Level) -> Option<Layer> {
        let image = self.loader.image(self.path, level.bg_rel_path.as_ref()?, None);
        let repeats = level.bg_mode.as_deref() == Some("Repeat");
        let whole = self.loader.images[image].size.unwrap_or([1, 1]).map(f64::from);
        let mut part = Rect::new(0.0, 0.0, whole[0], whole[1]);
        let mut place = part;
        if let Some(given) = level.bg_place.as_ref().filter(|_| !repeats) {
            let ([x, y, width, height], [left, top]) = (given.crop_rect, given.top_left_px);
            part = Rect::new(x, y, width, height);
            place = Rect::new(left, top, width * given.scale[0], height * given.scale[1]);
        }
        let frames = Paint::Image { image, part: part.rounded() }.still();
        let tile = self.loader.add_tile(Tile { frames, size: part.size, ..Tile::default() });
        Some(Layer {
            content: LayerContent::Image { tile, place, repeat: [repeats; 2] },
            ..Layer::default()
        })
    }
}
