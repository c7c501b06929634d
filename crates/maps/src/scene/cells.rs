//! Laying out a layer of tiles or of IntGrid values.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Appearance, Builder, Fit, Patch, PlacedObject};
use crate::geometry::{Flip, PixelRect, Point, Rect};
use crate::model::{Cell, CellSource, Cells, Layer, Properties, Tile};
use crate::rules::{Reading, Role, SCENERY, TileKind};
use crate::slopes::{Half, Pairing};
use crate::tile_keys::KeysId;

/// All that is the same wherever one tile is put with one flip. Boxes are from the cell's corner.
struct ResolvedTile {
    role: Role,
    keys: KeysId,
    lacks_half: bool,
    picture: Option<usize>,
    drawn: Rect,
    footprint: Rect,
    properties: Option<Arc<Properties>>,
}

impl Builder<'_> {
    pub(super) fn cells(
        &mut self,
        layer: &Layer,
        cells: &Cells,
        offset: Point,
    ) -> Result<(), &'static str> {
        let (mut stamps, mut gentle) = (FxHashMap::default(), Vec::new());
        let scale = Point::new(cells.scale, cells.scale);
        self.art.pieces.reserve(cells.cells.len());
        for cell in &cells.cells {
            let Flip { x, y, diagonal } = cell.flip;
            let key =
                (cell.tile, u32::from_le_bytes([x.into(), y.into(), diagonal.into(), cell.alpha]));
            let stamp = stamps.entry(key).or_insert_with(|| self.stamp(layer, cells, cell));
            let corner = Point::new(cell.x.into(), cell.y.into());
            let place = |part: Rect| {
                let corner = part.corner.plus(corner).times(scale).plus(offset);
                Rect { corner, size: part.size.times(scale) }.rounded()
            };
            if let Role::Object(object) = stamp.role {
                self.cell_thing(object, stamp, place(stamp.drawn), layer, cells.source);
                self.check_limits()?;
                continue;
            }
            self.art.pieces.extend(stamp.picture.map(|picture| (picture, place(stamp.drawn))));
            let Role::Tile(kind) = stamp.role else { continue };
            if kind == TileKind::Empty && stamp.keys == 0 {
                continue;
            }
            let patch = Patch { area: place(stamp.footprint), kind, keys: stamp.keys };
            if stamp.keys != 0 && stamp.picture.is_some() {
                self.art.keyed.push((place(stamp.drawn), patch));
            }
            let is_plain = stamp.picture.is_none() && (layer.visible || self.is_bare);
            if kind.is_gentle() {
                gentle.push((patch, is_plain, stamp.lacks_half));
            } else {
                self.lay(patch, is_plain)?;
            }
        }
        gentle.sort_by_key(|(patch, ..)| Pairing::order(patch.kind, patch.area));
        let mut pairing = Pairing::default();
        gentle.into_iter().try_for_each(|(patch, is_plain, lacks_half)| {
            let kind = pairing.settle(patch.kind, patch.area, lacks_half);
            self.lay(Patch { kind, ..patch }, is_plain)
        })
    }

    #[inline]
    fn lay(&mut self, patch: Patch, is_plain: bool) -> Result<(), &'static str> {
        self.scene.ground.fill(patch);
        if is_plain {
            self.art.plain.push(patch);
        }
        self.check_limits()
    }

    fn stamp(&mut self, layer: &Layer, cells: &Cells, cell: &Cell) -> ResolvedTile {
        let tile = self.map.tile(cell.tile);
        let Reading { role, gentle, lacks_half, keys } =
            self.rules.of_tile(layer, cells.source, tile, cell.flip);
        let keys = if matches!(role, Role::Tile(_)) { self.keys_id(keys) } else { 0 };
        // A value's colour is a poor likeness of a ladder or a coin, or of a level with no art.
        let is_plain = tile.value.is_some()
            && (role != SCENERY || keys != 0)
            && (self.is_bare || matches!(role, Role::Object(_)));
        let is_drawn = layer.visible && !is_plain;
        let picture = is_drawn.then(|| self.picture(layer, cell.tile, cell.flip, cell.alpha));
        let whole = Rect::new(0.0, 0.0, cells.size[0].into(), cells.size[1].into());
        let drawn = drawn_box(tile, cell, cells.anchor, whole);
        let footprint = footprint(tile, cell, drawn, whole);
        // A tile that is twice as wide as it is tall is a whole gentle slope.
        let is_whole = gentle == Some(Half::Either) && footprint.size.x >= 2.0 * footprint.size.y;
        ResolvedTile {
            role: match role {
                Role::Tile(kind) if is_whole && !kind.is_gentle() => {
                    Role::Tile(kind.gentle(Half::Low))
                }
                _ => role,
            },
            keys,
            lacks_half: lacks_half && !is_whole,
            picture: picture.flatten(),
            drawn,
            footprint,
            properties: (!tile.properties.is_empty()).then(|| Arc::new(tile.properties.clone())),
        }
    }

    fn cell_thing(
        &mut self,
        object: usize,
        stamp: &ResolvedTile,
        area: PixelRect,
        layer: &Layer,
        source: CellSource,
    ) {
        let (look, fit, area) = match stamp.picture {
            Some(picture) => {
                let (picture, area) = self.painter.trim(picture, area);
                (Appearance::Picture(picture), Fit::Exact, area)
            }
            // Spikes that other tiles draw are only marked here.
            None if !layer.visible
                && !self.is_bare
                && self.rules.name_of(stamp.role) == "spikes" =>
            {
                (
                    Appearance::Unseen,
                    if source == CellSource::Values { Fit::Standing } else { Fit::Marker },
                    area,
                )
            }
            None if !layer.visible && !self.is_bare && source == CellSource::Painted => {
                (Appearance::Hidden, Fit::Standing, area)
            }
            None => (Appearance::Plain, Fit::Standing, area),
        };
        let (properties, layer) = (stamp.properties.clone(), self.scene.layers.len());
        self.scene.objects.push(PlacedObject {
            object,
            area,
            fit,
            look,
            picture_size: None,
            mirrored: false,
            properties,
            layer,
        });
    }
}

fn drawn_box(tile: &Tile, cell: &Cell, anchor: Point, whole: Rect) -> Rect {
    let natural = Point::new(tile.size.x.max(1.0), tile.size.y.max(1.0));
    let turned = |size: Point| if cell.flip.diagonal { Point::new(size.y, size.x) } else { size };
    let size = if tile.fills_cell { whole.size } else { natural };
    let mut place = Rect::anchored(whole.at(anchor), anchor, turned(size));
    if tile.keeps_shape {
        place = place.fitted(turned(natural));
    }
    let size = turned(place.size);
    place.moved(tile.offset.times(Point::new(size.x / natural.x, size.y / natural.y)))
}

/// The cells that a tile is ground in: its own, or those that it covers if it is much larger.
fn footprint(tile: &Tile, cell: &Cell, drawn: Rect, whole: Rect) -> Rect {
    if drawn.size.x <= whole.size.x * 1.5 && drawn.size.y <= whole.size.y * 1.5 {
        return whole;
    }
    let points = tile.shapes.iter().flatten().map(|point| drawn.at(cell.flip.apply(*point)));
    let covered = if tile.shapes.is_empty() { drawn } else { Rect::around(points) };
    let snap = |start: f64, length: f64, cell: f64| {
        let (first, end) = ((start / cell).round(), ((start + length) / cell).round());
        let middle = ((start + length / 2.0) / cell).floor();
        if first < end { (first * cell, (end - first) * cell) } else { (middle * cell, cell) }
    };
    let (x, width) = snap(covered.corner.x, covered.size.x, whole.size.x);
    let (y, height) = snap(covered.corner.y, covered.size.y, whole.size.y);
    Rect::new(x, y, width, height)
}
