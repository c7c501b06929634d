//! Objects, and the templates that they borrow from.

use super::element::Element;
use super::{FirstIds, Reader, TileUse};
use crate::files::{file_name, name_of};
use crate::geometry::{Point, Rect};
use crate::model::{Object, Properties, Shape, Tile};
use crate::problem::{Error, MAX_DEPTH, quoted};

/// What an object or a template says, before the defaults are filled in.
#[derive(Clone, Default)]
pub(super) struct PartialObject {
    name: String,
    class: String,
    size: Point,
    rotation: f64,
    hidden: bool,
    transparency: f64,
    shape: Shape,
    tile: Option<TileUse>,
    properties: Properties,
}

impl Reader<'_> {
    /// The objects of a layer, in the order drawn.
    pub(super) fn objects(
        &mut self,
        layer: &Element,
        ids: &FirstIds,
    ) -> Result<Vec<Object>, Error> {
        let mut objects = Vec::new();
        for element in layer.all("object") {
            let partial = self.partial(element, ids)?;
            let position = element.point("x", "y", 0.0)?;
            let tile = partial.tile.map(|used| &self.loader.tiles[used.tile as usize]);
            let tags = element.get("template").map(|path| file_name(path).to_owned());
            let object =
                Object { tags: tags.into_iter().collect(), ..partial.place(position, tile) };
            let bytes = object.name.len() + object.class.len() + size_of_val(&object.outline()[..]);
            self.count_copy(element, &object.properties, bytes)?;
            objects.push((position.y, object));
        }
        if layer.get("draworder") != Some("index") {
            objects.sort_by(|(first, _), (second, _)| first.total_cmp(second));
        }
        Ok(objects.into_iter().map(|(_, object)| object).collect())
    }

    fn partial(&mut self, element: &Element, ids: &FirstIds) -> Result<PartialObject, Error> {
        let mut partial = match element.get("template") {
            Some(reference) => self.template(element, reference)?,
            None => PartialObject::default(),
        };
        partial.overlay(element)?;
        if let Some(id) = element.number("gid")?.filter(|&id| id != 0.0) {
            partial.tile =
                self.tile(id as i64 as u32, ids).map_err(|cause| element.error(cause))?;
        }
        Ok(partial)
    }

    fn template(&mut self, user: &Element, reference: &str) -> Result<PartialObject, Error> {
        let path = name_of(&user.source.path, reference);
        if let Some(known) = self.templates.get(&path) {
            return Ok(known.clone());
        }
        if self.open_templates.contains(&path) || self.open_templates.len() >= MAX_DEPTH {
            let chain: Vec<_> =
                self.open_templates.iter().chain([&path]).map(|it| quoted(it)).collect();
            return Err(user.error(format!("templates form a cycle: {}", chain.join(" → "))));
        }
        let root = self.open(user, reference, "template")?;
        let object =
            root.child("object").ok_or_else(|| root.error("the template has no object"))?;
        let ids = self.first_ids(&root)?;
        self.open_templates.push(path.clone());
        let partial = self.partial(object, &ids)?;
        self.open_templates.pop();
        self.templates.insert(path, partial.clone());
        Ok(partial)
    }
}

/// The outline of one of a tile's collision shapes. A mere point is none.
pub(super) fn collision_shape(element: &Element) -> Result<Option<Vec<Point>>, Error> {
    let mut partial = PartialObject::default();
    partial.overlay(element)?;
    let object = partial.place(element.point("x", "y", 0.0)?, None);
    Ok((object.shape != Shape::Point).then(|| object.outline()))
}

impl PartialObject {
    fn overlay(&mut self, element: &Element) -> Result<(), Error> {
        self.name = element.get("name").unwrap_or(&self.name).to_owned();
        self.class = element.class().unwrap_or(&self.class).to_owned();
        self.size.x = element.number("width")?.unwrap_or(self.size.x);
        self.size.y = element.number("height")?.unwrap_or(self.size.y);
        self.rotation = element.number("rotation")?.unwrap_or(self.rotation);
        self.hidden = element.flag("visible").map_or(self.hidden, |visible| !visible);
        self.transparency = element.number("opacity")?.map_or(self.transparency, |it| 1.0 - it);
        self.properties.extend(element.properties.clone());
        for child in &element.children {
            self.shape = match child.tag.as_str() {
                "point" => Shape::Point,
                "ellipse" | "capsule" => Shape::Ellipse,
                "text" => Shape::Text,
                "polygon" => Shape::Polygon(points(child)?),
                "polyline" => Shape::Polyline(points(child)?),
                _ => continue,
            };
        }
        Ok(())
    }

    fn place(self, position: Point, tile: Option<&Tile>) -> Object {
        let Self { name, mut class, size, mut rotation, mut shape, mut properties, .. } = self;
        let mut place = Rect::around([position, position.plus(size)]);
        if let (Some(used), Some(tile)) = (self.tile, tile) {
            shape = Shape::Tile;
            place = tile_box(position, size, used, tile);
            if class.is_empty() {
                class = tile.classes.first().cloned().unwrap_or_default();
            }
            properties = tile.properties.clone().into_iter().chain(properties).collect();
        }
        if let Shape::Polygon(points) | Shape::Polyline(points) = &mut shape {
            points.iter_mut().for_each(|at| *at = at.plus(position).turned(position, rotation));
            (place, rotation) = (Rect::around(points.iter().copied()), 0.0);
        } else if size == Point::default() && shape == Shape::Rectangle {
            // Before Tiled had points, a click with the rectangle tool made one.
            shape = Shape::Point;
        }
        let centre = place.centre().turned(position, rotation);
        Object {
            name,
            class,
            properties,
            shape,
            place: Rect::anchored(centre, Point::new(0.5, 0.5), place.size),
            rotation,
            tile: self.tile.map(|used| (used.tile, used.flip)),
            hidden: self.hidden,
            transparency: self.transparency,
            ..Object::default()
        }
    }
}

fn tile_box(position: Point, size: Point, used: TileUse, tile: &Tile) -> Rect {
    // Before Tiled 0.12 a tile object had no size of its own.
    let size = if size.x > 0.0 && size.y > 0.0 { size } else { tile.size };
    let scale = Point::new(size.x / tile.size.x.max(1.0), size.y / tile.size.y.max(1.0));
    let place = Rect::anchored(position, used.alignment, size).moved(tile.offset.times(scale));
    let foot = Point::new(0.0, 1.0);
    match used.flip.diagonal {
        true => Rect::anchored(place.at(foot), foot, Point::new(size.y, size.x)),
        false => place,
    }
}

fn points(element: &Element) -> Result<Vec<Point>, Error> {
    let number = |text: &str| text.parse().ok().filter(|number: &f64| number.abs() < 1e12);
    let point = |pair: &str| {
        let point =
            pair.split_once(',').and_then(|(x, y)| Some(Point::new(number(x)?, number(y)?)));
        point.ok_or_else(|| element.error(format!("{} is not a point", quoted(pair))))
    };
    element.get("points").unwrap_or_default().split_whitespace().map(point).collect()
}
