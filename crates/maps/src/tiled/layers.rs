//! Layers, with what their groups pass down to them.

use std::cmp::Reverse;

use super::element::Element;
use super::{FirstIds, Reader, tileset};
use crate::geometry::{Point, Rect};
use crate::model::{Cell, CellSource, Cells, Layer, LayerContent, Paint, Tile, WHITE, multiply};
use crate::problem::{Error, MAX_SIDE, quoted};

impl Reader<'_> {
    pub(super) fn layers(&mut self, map: &Element) -> Result<Vec<Layer>, Error> {
        let ids = self.first_ids(map)?;
        let mut layers = Vec::new();
        self.group(map, &Layer::default(), map, &ids, &mut layers)?;
        Ok(layers)
    }

    fn group(
        &mut self,
        group: &Element,
        inherited: &Layer,
        map: &Element,
        ids: &FirstIds,
        layers: &mut Vec<Layer>,
    ) -> Result<(), Error> {
        let tags = ["layer", "objectgroup", "imagelayer", "group"];
        for element in group.children.iter().filter(|it| tags.contains(&it.tag.as_str())) {
            let name = element.get("name").unwrap_or_default();
            let in_layer = |error: Error| match error.file == map.source.path {
                true => error.within("layer", name),
                false => error.within(&format!("for {}, layer", map.source.path), name),
            };
            let mut layer = settings(element, inherited).map_err(in_layer)?;
            let names = layer.groups.iter().map(String::len).sum();
            self.count_copy(element, &layer.properties, names).map_err(in_layer)?;
            if element.get("mode").is_some_and(|mode| mode != "normal") {
                self.loader.warnings.add("blend modes are drawn as normal", quoted(name));
            }
            let content = match element.tag.as_str() {
                "layer" => self.cells(element, map, ids).map(Some),
                "objectgroup" => {
                    self.objects(element, ids).map(|it| Some(LayerContent::Objects(it)))
                }
                "imagelayer" => self.picture(element),
                _ => {
                    layer.groups.push(layer.name.clone());
                    self.group(element, &layer, map, ids, layers)?;
                    continue;
                }
            };
            layers.extend(content.map_err(in_layer)?.map(|content| Layer { content, ..layer }));
        }
        Ok(())
    }

    fn cells(
        &mut self,
        layer: &Element,
        map: &Element,
        ids: &FirstIds,
    ) -> Result<LayerContent, Error> {
        let mut cells = Vec::new();
        for data in layer.all("data") {
            for chunk in data.all("chunk") {
                self.block(data, chunk, [chunk, chunk], ids, &mut cells)?;
            }
            let is_blank = map.flag("infinite") == Some(true) && data.text.trim().is_empty();
            if data.child("chunk").is_none() && !is_blank {
                self.block(data, data, [layer, map], ids, &mut cells)?;
            }
        }
        match map.get("renderorder") {
            Some("right-up") => cells.sort_by_key(|cell| (Reverse(cell.y), cell.x)),
            Some("left-down") => cells.sort_by_key(|cell| (cell.y, Reverse(cell.x))),
            Some("left-up") => cells.sort_by_key(|cell| Reverse((cell.y, cell.x))),
            _ => cells.sort_by_key(|cell| (cell.y, cell.x)),
        }
        let (source, anchor) = (CellSource::Painted, Point::new(0.0, 1.0));
        Ok(LayerContent::Cells(Cells { source, size: self.cell, anchor, scale: 1.0, cells }))
    }

    /// Adds the cells in `holder`, a whole layer's data or one chunk. Its place and size are
    /// those of `frame`, and any size that is missing there is `outer`'s.
    fn block(
        &mut self,
        data: &Element,
        holder: &Element,
        [frame, outer]: [&Element; 2],
        ids: &FirstIds,
        cells: &mut Vec<Cell>,
    ) -> Result<(), Error> {
        let side = |name| Ok::<_, Error>(frame.whole(name)?.or(outer.whole(name)?).unwrap_or(0));
        let size = [side("width")?, side("height")?];
        let start = frame.point("x", "y", 0.0)?;
        let globals = self.unpacker.ids(data, &holder.text, size).map_err(|it| holder.error(it))?;
        for (index, &global) in (0..).zip(&globals).filter(|(_, global)| **global != 0) {
            let column = start.x as i64 + i64::from(index % size[0]);
            let row = start.y as i64 + i64::from(index / size[0]);
            let here =
                |cause: &str| holder.error(format!("at column {column}, row {row}, {cause}"));
            let Some(used) = self.tile(global, ids).map_err(|cause| here(&cause))? else {
                continue;
            };
            let (x, y) = (column * i64::from(self.cell[0]), row * i64::from(self.cell[1]));
            if x.abs().max(y.abs()) > MAX_SIDE {
                return Err(here("a tile is past the limit of 4 million pixels"));
            }
            cells.push(Cell {
                x: x as i32,
                y: y as i32,
                tile: used.tile,
                flip: used.flip,
                alpha: 255,
            });
        }
        Ok(())
    }

    fn picture(&mut self, layer: &Element) -> Result<Option<LayerContent>, Error> {
        let Some(image) = tileset::image(layer, &mut self.loader)? else { return Ok(None) };
        let size = image.size.unwrap_or(Point::new(1.0, 1.0));
        let part = Rect { size, ..Rect::default() }.rounded();
        let frames = Paint::Image { image: image.id, part }.still();
        Ok(Some(LayerContent::Image {
            tile: self.loader.add_tile(Tile { frames, size, ..Tile::default() }),
            // Before Tiled 0.15, an image layer had a position in place of an offset.
            place: Rect { corner: layer.point("x", "y", 0.0)?, size },
            repeat: ["repeatx", "repeaty"].map(|name| layer.flag(name) == Some(true)),
        }))
    }
}

fn settings(element: &Element, group: &Layer) -> Result<Layer, Error> {
    Ok(Layer {
        name: element.get("name").unwrap_or_default().to_owned(),
        class: element.get("class").unwrap_or_default().to_owned(),
        groups: group.groups.clone(),
        properties: group
            .properties
            .clone()
            .into_iter()
            .chain(element.properties.clone())
            .collect(),
        visible: group.visible && element.flag("visible") != Some(false),
        opacity: group.opacity * element.number("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0),
        tint: multiply(group.tint, element.color("tintcolor").unwrap_or(WHITE)),
        offset: group.offset.plus(element.point("offsetx", "offsety", 0.0)?),
        parallax: group.parallax.times(element.point("parallaxx", "parallaxy", 1.0)?),
        ..Layer::default()
    })
}
