//! Laying out a layer of objects or entities.

use std::sync::Arc;

use super::{Appearance, Builder, Fit, Patch, PlacedObject};
use crate::geometry::{PixelRect, Point, Rect};
use crate::model::{Layer, Object, Properties, Shape, to_alpha};
use crate::prefixed;
use crate::problem::quoted;
use crate::rules::{Classification, Reading, Role, TileKind, is_static};

impl Builder<'_> {
    pub(super) fn objects(
        &mut self,
        layer: &Layer,
        objects: &[Object],
        offset: Point,
    ) -> Result<(), &'static str> {
        let static_only = objects.iter().any(is_static);
        for object in objects {
            let tile = object.tile.map(|(id, _)| self.map.tile(id));
            let by_names = self.rules.of_object(layer, object, tile, static_only);
            let reading = self.rules.with_object_keys(by_names.role(), layer, object, tile);
            let classification = match reading.role {
                _ if reading.keys.is_empty() => by_names,
                role @ Role::Tile(TileKind::Empty) if by_names != Classification::NotABox => {
                    Classification::ByLayer(role)
                }
                role if role == by_names.role() => by_names,
                role @ Role::Tile(kind) if kind.is_slope() => Classification::Is(role),
                role => Classification::ByLayer(role),
            };
            let cause = match classification {
                Classification::UnknownClass => Some(format!(
                    "the class {} is not in `objects` or `legend`, so it is scenery",
                    quoted(&object.class)
                )),
                Classification::NotABox if object.shape != Shape::Point => Some(
                    "shapes other than rectangles are scenery, unless `layers` makes their layer solid".to_owned(),
                ),
                _ => None,
            };
            if let Some(cause) = cause {
                self.scene.warnings.add(&cause, format!("layer {}", quoted(&layer.name)));
            }
            self.object(layer, object, classification, reading, offset);
            self.check_limits()?;
        }
        Ok(())
    }

    fn object(
        &mut self,
        layer: &Layer,
        object: &Object,
        classification: Classification,
        Reading { gentle, keys, .. }: Reading,
        offset: Point,
    ) {
        let bounds = object.bounds().moved(offset).rounded();
        let is_shown = layer.visible && !object.hidden;
        let kind = match classification.role() {
            Role::Object(id) => return self.thing(id, layer, object, bounds),
            Role::Tile(kind) => gentle.map_or(kind, |half| kind.gentle(half)),
        };
        let patch = Patch { area: bounds, kind, keys: self.keys_id(keys) };
        let art = is_shown.then(|| self.object_art(layer, object)).flatten();
        self.art
            .pieces
            .extend(art.map(|(picture, place)| (picture, place.moved(offset).rounded())));
        if is_shown && object.shape == Shape::Text {
            self.scene
                .warnings
                .add("text objects are not drawn", format!("layer {}", quoted(&layer.name)));
        }
        if kind == TileKind::Empty && patch.keys == 0 {
            return;
        }
        let is_slanted = object.rotation % 90.0 != 0.0 || matches!(object.shape, Shape::Polygon(_));
        let outline =
            || object.outline().iter().map(|point| point.plus(offset)).collect::<Vec<_>>();
        match &object.shape {
            _ if is_slanted && !matches!(classification, Classification::Is(_)) => {
                return self.scene.ground.trace(&outline(), kind, patch.keys, gentle.is_some());
            }
            Shape::Polyline(_) if kind == TileKind::Solid || kind == TileKind::OneWay => {
                return self.scene.ground.trace(
                    &beneath(outline(), self.scene.ground.whole_cell),
                    kind,
                    patch.keys,
                    gentle.is_some(),
                );
            }
            Shape::Point | Shape::Text if !matches!(classification, Classification::Is(_)) => {
                return;
            }
            _ => self.scene.ground.fill(patch),
        }
        // An entity is the only sign of its ladder, where a rectangle tends to lie over tiles.
        let stands_alone = object.tile.is_some() || matches!(object.shape, Shape::Entity { .. });
        if art.is_none() && (self.is_bare || is_shown && stands_alone) {
            self.art.plain.push(patch);
        }
    }

    fn thing(&mut self, id: usize, layer: &Layer, object: &Object, bounds: PixelRect) {
        let (picture, picture_size) = match self.object_art(layer, object) {
            Some((picture, art)) if object.art.is_some() && art != object.place => {
                let frame = frame_for(art, object.place);
                let size = frame.rounded();
                (Some(self.painter.frame(picture, art, frame)), Some([size.width, size.height]))
            }
            art => (art.map(|(picture, _)| picture), None),
        };
        let fit = match object.shape {
            _ if bounds.is_empty() => Fit::Standing,
            Shape::Tile => Fit::Exact,
            _ => Fit::Marker,
        };
        let marks_drawn_spikes = object.tile.is_none()
            && !matches!(object.shape, Shape::Entity { .. } | Shape::Point)
            && !self.is_bare
            && !layer.visible
            && self.rules.name_of(Role::Object(id)) == "spikes";
        let mut properties: Properties = layer
            .properties
            .iter()
            .filter(|(name, _)| is_for_things(name))
            .map(|(name, value)| (name.clone(), value.clone()))
            .collect();
        properties.extend(object.properties.clone());
        self.scene.objects.push(PlacedObject {
            object: id,
            area: bounds,
            fit,
            look: if marks_drawn_spikes {
                Appearance::Unseen
            } else if picture.is_some() && (object.hidden || !layer.visible) {
                Appearance::Hidden
            } else {
                picture.map_or(Appearance::Plain, Appearance::Picture)
            },
            picture_size,
            mirrored: object.tile.is_some_and(|(_, flip)| flip.x) && object.rotation == 0.0,
            properties: Some(properties).filter(|it| !it.is_empty()).map(Arc::new),
            layer: self.scene.layers.len(),
        });
    }

    /// An object's picture, and the box that it is stretched over.
    fn object_art(&mut self, layer: &Layer, object: &Object) -> Option<(usize, Rect)> {
        let (id, mut flip) = object.tile?;
        let tile = self.map.tile(id);
        let mut place = object.art.unwrap_or(object.place);
        if tile.keeps_shape {
            let Point { x, y } = tile.size;
            place = place.fitted(if flip.diagonal { Point::new(y, x) } else { tile.size });
        }
        let mut degrees = object.rotation.rem_euclid(360.0);
        while degrees >= 90.0 && degrees % 90.0 == 0.0 {
            let size = Point::new(place.size.y, place.size.x);
            place = Rect::anchored(place.centre(), Point::new(0.5, 0.5), size);
            (flip, degrees) = (flip.turned(), degrees - 90.0);
        }
        let picture = self.picture(layer, id, flip, to_alpha(1.0 - object.transparency))?;
        Some(match object.shape {
            Shape::Entity { repeats: true } => {
                (self.painter.repeat(picture, tile.size, place.rounded()), place)
            }
            _ if degrees != 0.0 => self.painter.turn(picture, place, degrees),
            _ => (picture, place),
        })
    }
}

/// Whether a property of a layer is passed on to the game's objects in it, and not only to its ground.
fn is_for_things(name: &str) -> bool {
    let is_of_tiles =
        |key: &&str| ["tile", "gentle", "damage"].iter().any(|it| it.eq_ignore_ascii_case(key));
    prefixed::path(name).is_some_and(|path| !path.first().is_some_and(is_of_tiles))
}

/// The least box around the art that stands on the bottom centre of `place`, as a game's images do.
/// Art that hangs below `place` is raised to stand there.
fn frame_for(art: Rect, place: Rect) -> Rect {
    let (foot, end) = (place.at(Point::new(0.5, 1.0)), art.corner.plus(art.size));
    let half = (foot.x - art.corner.x).max(end.x - foot.x);
    Rect::new(foot.x - half, art.corner.y, 2.0 * half, foot.y.max(end.y) - art.corner.y)
}

/// The band, one cell deep, that a line is the top of.
fn beneath(line: Vec<Point>, cell: i32) -> Vec<Point> {
    let lowered: Vec<_> =
        line.iter().rev().map(|at| at.plus(Point::new(0.0, cell.into()))).collect();
    [line, lowered].concat()
}
