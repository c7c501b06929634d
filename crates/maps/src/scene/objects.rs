//! Laying out a layer of objects or entities.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Builder, Fit, Look, Reading, Thing};
use crate::geometry::{Area, Point, Rect};
use crate::model::{Layer, Object, Shape, to_alpha};
use crate::problem::quoted;
use crate::rules::{Kind, Role, SOLID, Verdict, is_static};

impl Builder<'_> {
    pub(super) fn objects(
        &mut self,
        layer: &Layer,
        objects: &[Object],
        offset: Point,
    ) -> Result<(), &'static str> {
        let static_only = objects.iter().any(is_static);
        let mut roles = BTreeMap::new();
        let (mut summary, mut can_sum_up) = (None, true);
        for object in objects {
            let verdict = self.rules.of_object(layer, object, static_only);
            *roles.entry(verdict.role()).or_default() += 1;
            match verdict {
                Verdict::Is(_) => {}
                Verdict::ByLayer(role) => summary = Some(role),
                Verdict::ByProperty(_) => can_sum_up = false,
                Verdict::UnknownClass => {
                    can_sum_up = false;
                    let class = quoted(&object.class);
                    let cause = format!(
                        "the class {class} is not in `objects` or `legend`, so it is scenery"
                    );
                    self.scene.warnings.add(&cause, format!("layer {}", quoted(&layer.name)));
                    self.scene.unknown_classes.insert(object.class.clone());
                }
                Verdict::NotABox if object.shape == Shape::Point => {}
                Verdict::NotABox => {
                    let cause = "shapes other than rectangles are scenery, unless `layers` makes their layer solid";
                    self.scene.warnings.add(cause, format!("layer {}", quoted(&layer.name)));
                    summary = summary.or(Some(SOLID));
                }
            }
            self.object(layer, object, verdict, offset);
            self.check_limits()?;
        }
        if !roles.is_empty() {
            let (name, summary) = (layer.name.clone(), summary.filter(|_| can_sum_up));
            self.scene.readings.push(Reading { name, holds_objects: true, roles, summary });
        }
        Ok(())
    }

    fn object(&mut self, layer: &Layer, object: &Object, verdict: Verdict, offset: Point) {
        let bounds = object.bounds().moved(offset).rounded();
        let is_shown = layer.visible && !object.hidden;
        let kind = match verdict.role() {
            Role::Object(id) => return self.thing(id, layer, object, bounds),
            Role::Tile(kind) => kind,
        };
        let art = is_shown.then(|| self.object_art(layer, object)).flatten();
        self.art
            .pieces
            .extend(art.map(|(picture, place)| (picture, place.moved(offset).rounded())));
        if is_shown && object.shape == Shape::Text {
            self.scene
                .warnings
                .add("text objects are not drawn", format!("layer {}", quoted(&layer.name)));
        }
        if kind == Kind::Empty {
            return;
        }
        let is_slanted = object.rotation % 90.0 != 0.0 || matches!(object.shape, Shape::Polygon(_));
        let outline =
            || object.outline().iter().map(|point| point.plus(offset)).collect::<Vec<_>>();
        match &object.shape {
            _ if is_slanted && !matches!(verdict, Verdict::Is(_)) => {
                return self.scene.ground.trace(&outline(), kind);
            }
            Shape::Polyline(_) if kind == Kind::Solid || kind == Kind::OneWay => {
                return self.scene.ground.trace(&beneath(outline(), self.scene.ground.cell), kind);
            }
            Shape::Point | Shape::Text if !matches!(verdict, Verdict::Is(_)) => return,
            _ => self.scene.ground.fill(bounds, kind),
        }
        // An entity is the only sign of its ladder, where a rectangle tends to lie over tiles.
        let stands_alone = object.tile.is_some() || matches!(object.shape, Shape::Entity { .. });
        if art.is_none() && (self.is_bare || is_shown && stands_alone) {
            self.art.plain.push((kind, bounds));
        }
    }

    fn thing(&mut self, id: usize, layer: &Layer, object: &Object, bounds: Area) {
        let picture = self.object_art(layer, object).map(|(picture, _)| picture);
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
        self.scene.things.push(Thing {
            object: id,
            area: bounds,
            fit,
            look: if marks_drawn_spikes {
                Look::Unseen
            } else {
                picture.map_or(Look::Plain, Look::Picture)
            },
            mirrored: object.tile.is_some_and(|(_, flip)| flip.x) && object.rotation == 0.0,
            properties: (!object.properties.is_empty())
                .then(|| Arc::new(object.properties.clone())),
            layer: self.scene.layers.len(),
        });
    }

    /// An object's picture, and the box that it is stretched over.
    fn object_art(&mut self, layer: &Layer, object: &Object) -> Option<(usize, Rect)> {
        let (id, mut flip) = object.tile?;
        let tile = self.map.tile(id);
        let mut place = object.place;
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

/// The band, one cell deep, that a line is the top of.
fn beneath(line: Vec<Point>, cell: i32) -> Vec<Point> {
    let lowered: Vec<_> =
        line.iter().rev().map(|at| at.plus(Point::new(0.0, cell.into()))).collect();
    [line, lowered].concat()
}
