//! IntGrid, tile, auto and entity layers.

use rustc_hash::FxHashMap;

use super::{Reader, format};
use crate::geometry::{Flip, PixelRect, Point, Rect};
use crate::model::{
    Cell, CellSource, Cells, Layer, LayerContent, Object, Paint, Shape, Tile, TileId, parse_color,
    to_alpha,
};
use crate::problem::check_size;

impl Reader<'_, '_> {
    /// An IntGrid with rules gives two layers of one name: its values, and the tiles over them.
    pub(super) fn layer(
        &mut self,
        instance: &format::Layer,
        middle: Point,
    ) -> Result<Vec<Layer>, String> {
        let unknown = format::LayerDefinition::default();
        let definition = self.layers.get(&instance.layer_def_uid).copied().unwrap_or(&unknown);
        let parallax =
            Point::new(1.0 - definition.parallax_factor_x, 1.0 - definition.parallax_factor_y);
        let settings = Layer {
            name: instance.identifier.clone(),
            visible: instance.visible != Some(false),
            opacity: instance.opacity.unwrap_or(1.0).clamp(0.0, 1.0),
            offset: Point::new(instance.offset_x, instance.offset_y),
            parallax,
            ..Layer::default()
        };
        if instance.kind == "Entities" {
            let entities = instance.entity_instances.iter().map(|it| self.entity(it)).collect();
            return Ok(vec![Layer { content: LayerContent::Objects(entities), ..settings }]);
        }
        if instance.grid_size == 0 {
            return Err("its grid size is missing".to_owned());
        }
        // Parallax is measured from the level's middle, but for a scaled layer from its corner.
        let factor = Point::new(definition.parallax_factor_x, definition.parallax_factor_y);
        let shift =
            if definition.parallax_scaling { middle.times(factor) } else { Point::default() };
        let settings = Layer { offset: settings.offset.plus(shift), ..settings };
        let layer_of = |source, cells| {
            let content = LayerContent::Cells(Cells {
                source,
                size: [instance.grid_size.into(); 2],
                anchor: Point::new(definition.tile_pivot_x, definition.tile_pivot_y),
                scale: if definition.parallax_scaling { parallax.x.clamp(0.01, 2.0) } else { 1.0 },
                cells,
            });
            Layer { content, ..settings.clone() }
        };
        let tiles = self.tiles(instance, definition)?;
        Ok(match instance.kind.as_str() {
            "IntGrid" => {
                let mut values = layer_of(CellSource::Values, self.values(instance, definition)?);
                values.visible &= tiles.is_empty();
                vec![values, layer_of(CellSource::OverValues, tiles)]
            }
            "AutoLayer" => vec![layer_of(CellSource::AutoLayer, tiles)],
            _ => vec![layer_of(CellSource::Painted, tiles)],
        })
    }

    fn tiles(
        &mut self,
        layer: &format::Layer,
        definition: &format::LayerDefinition,
    ) -> Result<Vec<Cell>, String> {
        let uid =
            layer.tileset_uid.or(definition.tileset_def_uid).or(definition.auto_tileset_def_uid);
        let tileset = uid.and_then(|uid| self.tilesets.get(&uid)).map(|sheet| sheet.definition);
        let mut known = FxHashMap::default();
        let mut cells = Vec::with_capacity(layer.grid_tiles.len() + layer.auto_layer_tiles.len());
        for tile in layer.grid_tiles.iter().chain(&layer.auto_layer_tiles) {
            let tileset = tileset.ok_or("its tileset is not in the project")?;
            let ([x, y], side) = (tile.src, f64::from(tileset.tile_grid_size));
            let is_within = |at: i32, length: i32| at >= 0 && (at < length || length <= 0);
            if !is_within(x, tileset.px_wid) || !is_within(y, tileset.px_hei) {
                return Err(format!("the tile from {x},{y} is outside its tileset"));
            }
            let part = || Rect::new(x.into(), y.into(), side, side).rounded();
            cells.push(Cell {
                x: tile.px[0],
                y: tile.px[1],
                tile: *known
                    .entry(tile.src)
                    .or_insert_with(|| self.tile(tileset.uid, part(), tile.id)),
                flip: Flip { x: tile.flips & 1 != 0, y: tile.flips & 2 != 0, diagonal: false },
                alpha: to_alpha(tile.alpha.unwrap_or(1.0).into()),
            });
        }
        Ok(cells)
    }

    fn tile(&mut self, tileset: i64, part: PixelRect, id: Option<i32>) -> TileId {
        let sheet = self.tilesets.get(&tileset);
        let known = *self.tiles.entry((tileset, part)).or_insert_with(|| {
            let paint = sheet.and_then(|it| it.image).map(|image| Paint::Image { image, part });
            let frames = paint.map(Paint::still).unwrap_or_default();
            self.loader.add_tile(Tile { frames, size: part.rect().size, ..Tile::default() })
        });
        if let Some((sheet, id)) = sheet.zip(id) {
            let tile = &mut self.loader.tiles[known as usize];
            tile.id = id.try_into().ok();
            tile.classes = sheet.tags.get(&id).cloned().unwrap_or_default();
            tile.properties = sheet.properties.get(&id).cloned().unwrap_or_default();
        }
        known
    }

    fn values(
        &mut self,
        layer: &format::Layer,
        definition: &format::LayerDefinition,
    ) -> Result<Vec<Cell>, String> {
        let (columns, rows, grid) = (layer.columns, layer.rows, i32::from(layer.grid_size));
        check_size([columns.into(), rows.into()], [grid; 2])?;
        let expected = columns * rows;
        let values: Vec<(u32, u32)> = match &layer.int_grid_csv {
            Some(all) if all.len() != expected as usize => {
                let found = all.len();
                return Err(format!(
                    "the data has {found} cells, but {columns}×{rows} needs {expected}"
                ));
            }
            Some(all) => (0..).zip(all.iter().copied()).collect(),
            None => {
                let old = layer.int_grid.iter().flatten();
                old.map(|it| (it.coord_id, it.v.saturating_add(1).max(0) as u32)).collect()
            }
        };
        let filled = values.into_iter().filter(|&(index, value)| value > 0 && index < expected);
        let cell = |(index, value): (u32, u32)| Cell {
            x: (index % columns) as i32 * grid,
            y: (index / columns) as i32 * grid,
            tile: self.value(definition, value),
            flip: Flip::default(),
            alpha: 255,
        };
        Ok(filled.map(cell).collect())
    }

    fn value(&mut self, layer: &format::LayerDefinition, value: u32) -> TileId {
        if let Some(&known) = self.values.get(&(layer.uid, value)) {
            return known;
        }
        let mut numbered = (1..).zip(&layer.int_grid_values);
        let found =
            numbered.find(|(place, it)| it.value.unwrap_or(*place) == value).map(|(_, it)| it);
        let color = found.and_then(|it| parse_color(it.color.as_ref()?)).unwrap_or([0, 0, 0, 255]);
        let icon = found.and_then(|it| self.icon(it.tile.as_ref()?));
        let icon = icon.map(|(tileset, part)| self.tile(tileset, part.rounded(), None));
        let frames = icon.map(|icon| self.loader.tiles[icon as usize].frames.clone());
        let tile = self.loader.add_tile(Tile {
            classes: found.and_then(|it| it.identifier.clone()).into_iter().collect(),
            value: Some(value),
            frames: frames.unwrap_or_else(|| Paint::Color(color).still()),
            size: Point::new(1.0, 1.0),
            fills_cell: true,
            ..Tile::default()
        });
        self.values.insert((layer.uid, value), tile);
        tile
    }

    /// The tileset of an entity or a value and its part of it, unless that is one of LDtk's icons.
    fn icon(&self, rect: &format::TileRect) -> Option<(i64, Rect)> {
        let tileset = rect.tileset_uid?;
        self.tilesets.get(&tileset)?.image?;
        let [x, y, width, height] = rect.src_rect.unwrap_or([rect.x, rect.y, rect.w, rect.h]);
        let part = Rect::new(x, y, width, height);
        (!part.rounded().is_empty()).then_some((tileset, part))
    }

    fn entity(&mut self, entity: &format::Entity) -> Object {
        let unknown = format::EntityDefinition::default();
        let definition = self.entities.get(&entity.def_uid).copied().unwrap_or(&unknown);
        let mode = definition.tile_render_mode.as_deref().unwrap_or_default();
        let [x, y] = entity.pivot.unwrap_or([definition.pivot_x, definition.pivot_y]);
        let (pivot, position) = (Point::new(x, y), Point::new(entity.px[0], entity.px[1]));
        let width = entity.width.unwrap_or(definition.width).max(0.0);
        let size = Point::new(width, entity.height.unwrap_or(definition.height).max(0.0));
        let mut object = Object {
            class: entity.identifier.clone(),
            tags: entity.tags.clone(),
            shape: Shape::Entity { repeats: mode == "Repeat" },
            place: Rect::anchored(position, pivot, size),
            ..Object::default()
        };
        for field in entity.field_instances.iter().filter(|field| !field.value.is_null()) {
            let mut value = field.value.clone();
            if field.kind == "FilePath" {
                self.loader.follow_property(self.path, &field.identifier, &mut value);
            }
            object.properties.insert(field.identifier.clone(), value);
        }
        if let Some((tileset, mut part)) = entity.tile.as_ref().and_then(|tile| self.icon(tile)) {
            if let Some((shown, scale)) = shown_part(mode, part.size, size) {
                part = Rect::anchored(part.at(pivot), pivot, shown);
                let drawn = shown.times(Point::new(scale, scale));
                object.art = Some(Rect::anchored(position, pivot, drawn));
            }
            object.tile = Some((self.tile(tileset, part.rounded(), None), Flip::default()));
        }
        object
    }
}

/// How much of an entity's tile shows around the pivot, and at what scale. `None` fills the box.
fn shown_part(mode: &str, tile: Point, entity: Point) -> Option<(Point, f64)> {
    let (across, down) = (entity.x / tile.x, entity.y / tile.y);
    let cropped = |scale: f64| {
        (Point::new(tile.x.min(entity.x / scale), tile.y.min(entity.y / scale)), scale)
    };
    match mode {
        "FullSizeUncropped" => Some((tile, 1.0)),
        "FullSizeCropped" => Some(cropped(1.0)),
        "FitInside" => Some((tile, across.min(down))),
        "Cover" => Some(cropped(across.max(down))),
        _ => None,
    }
}
