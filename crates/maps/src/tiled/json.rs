//! Tiled's JSON files, from 0.9 on, rearranged into the shape of its XML.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::element::Element;
use crate::geometry::Point;
use crate::model::{Properties, color_value};
use crate::problem::{Error, MAX_DEPTH};
use crate::text_file::MapText;

/// An object whose values are still text, so that a layer's cells never become a tree.
type Fields<'a> = BTreeMap<String, &'a RawValue>;

pub(super) fn parse(source: &Rc<MapText>) -> Result<Element, Error> {
    let fields: Fields<'_> = source.json()?;
    let has = |key| fields.contains_key(key);
    let tag = match () {
        () if has("layers") && (has("tilewidth") || has("orientation")) => "map",
        () if has("object") => "template",
        () if has("tilewidth") => "tileset",
        () => "",
    };
    Converter { source, depth: 0 }.fill(Element::new(tag, source, 0), &fields)
}

#[derive(Clone, Copy)]
struct Converter<'a> {
    source: &'a Rc<MapText>,
    depth: usize,
}

impl Converter<'_> {
    fn start(self, tag: &str, raw: &RawValue) -> Element {
        Element::new(tag, self.source, self.source.offset_of(raw.get()))
    }

    fn read<'r, T: serde::Deserialize<'r>>(self, raw: &'r RawValue, key: &str) -> Result<T, Error> {
        serde_json::from_str(raw.get()).map_err(|_| {
            self.start("", raw).error(format!("this {key} is not written as Tiled writes one"))
        })
    }

    fn element(self, tag: &str, raw: &RawValue) -> Result<Element, Error> {
        let element = self.start(tag, raw);
        if self.depth >= MAX_DEPTH {
            return Err(element.error(format!("nesting is past the limit of {MAX_DEPTH}")));
        }
        Self { depth: self.depth + 1, ..self }.fill(element, &self.read(raw, tag)?)
    }

    fn list(self, tag: &str, raw: &RawValue) -> Result<Vec<Element>, Error> {
        let items: Vec<&RawValue> = self.read(raw, "list")?;
        items.into_iter().map(|item| self.element(tag, item)).collect()
    }

    fn fill(self, mut element: Element, fields: &Fields<'_>) -> Result<Element, Error> {
        for (key, raw) in fields.iter().filter(|(_, raw)| raw.get() != "null") {
            let children = &mut element.children;
            match key.as_str() {
                "layers" => children.extend(self.list("layer", raw)?.into_iter().map(retag_layer)),
                "tilesets" => children.extend(self.list("tileset", raw)?),
                "objects" => children.extend(self.list("object", raw)?),
                "tiles" if raw.get().starts_with('{') => children.extend(self.keyed_tiles(raw)?),
                "tiles" => children.extend(self.list("tile", raw)?),
                "tileproperties" => children.extend(self.keyed_properties(raw)?),
                "tileset" | "object" | "objectgroup" | "tileoffset" => {
                    children.push(self.element(key, raw)?);
                }
                "animation" => {
                    children.push(Element {
                        children: self.list("frame", raw)?,
                        ..self.start(key, raw)
                    });
                }
                "polygon" | "polyline" => children.push(self.outline(key, raw)?),
                "ellipse" | "capsule" | "point" | "text" if raw.get() != "false" => {
                    children.push(self.start(key, raw));
                }
                "data" if element.tag == "chunk" => element.text = self.cells(raw)?,
                "data" | "chunks" => children.push(self.data(key, raw, fields)?),
                "image" => children.push(self.image(raw, fields)?),
                "properties" => {
                    let types = fields.get("propertytypes").map(|raw| self.read(raw, "list"));
                    let types = types.transpose()?.unwrap_or_default();
                    set_properties(&mut element, self.read(raw, "list of properties")?, &types);
                }
                _ if raw.get().starts_with(['{', '[']) => {}
                _ => element.attributes.push((key.clone(), self.scalar(raw)?)),
            }
        }
        Ok(element)
    }

    fn scalar(self, raw: &RawValue) -> Result<String, Error> {
        if raw.get().starts_with('"') { self.read(raw, "text") } else { Ok(raw.get().to_owned()) }
    }

    /// A list of numbers, less its brackets, is CSV.
    fn cells(self, raw: &RawValue) -> Result<String, Error> {
        match raw.get().strip_prefix('[') {
            Some(numbers) => Ok(numbers.trim_end_matches(']').to_owned()),
            None => self.scalar(raw),
        }
    }

    /// An element for `raw` with some of the fields beside it, under their XML names.
    fn gather(
        self,
        mut element: Element,
        fields: &Fields<'_>,
        names: &[(&str, &str)],
    ) -> Result<Element, Error> {
        for (json_name, xml_name) in names {
            if let Some(raw) = fields.get(*json_name).filter(|raw| raw.get() != "null") {
                element.attributes.push(((*xml_name).to_owned(), self.scalar(raw)?));
            }
        }
        Ok(element)
    }

    fn data(self, key: &str, raw: &RawValue, layer: &Fields<'_>) -> Result<Element, Error> {
        let mut data = self.start("data", raw);
        if key == "chunks" {
            data.children = self.list("chunk", raw)?;
        } else {
            data.text = self.cells(raw)?;
            if raw.get().starts_with('[') {
                return Ok(data);
            }
        }
        self.gather(data, layer, &[("encoding", "encoding"), ("compression", "compression")])
    }

    fn image(self, raw: &RawValue, owner: &Fields<'_>) -> Result<Element, Error> {
        let names = [
            ("image", "source"),
            ("imagewidth", "width"),
            ("imageheight", "height"),
            ("transparentcolor", "trans"),
        ];
        self.gather(self.start("image", raw), owner, &names)
    }

    fn outline(self, tag: &str, raw: &RawValue) -> Result<Element, Error> {
        let mut points = Vec::new();
        for point in self.list("point", raw)? {
            let Point { x, y } = point.point("x", "y", 0.0)?;
            points.push(format!("{x},{y}"));
        }
        let attributes = vec![("points".to_owned(), points.join(" "))];
        Ok(Element { attributes, ..self.start(tag, raw) })
    }

    /// Before Tiled 1.2, tiles were keyed by their ids.
    fn keyed_tiles(self, raw: &RawValue) -> Result<Vec<Element>, Error> {
        let tile = |(id, raw)| {
            let mut tile = self.element("tile", raw)?;
            tile.attributes.insert(0, ("id".to_owned(), id));
            Ok(tile)
        };
        self.read::<Fields<'_>>(raw, "list of tiles")?.into_iter().map(tile).collect()
    }

    /// Before Tiled 1.2, tiles' properties were kept apart from the tiles.
    fn keyed_properties(self, raw: &RawValue) -> Result<Vec<Element>, Error> {
        let tile = |(id, values)| {
            let mut tile = self.start("tile", raw);
            tile.attributes.push(("id".to_owned(), id));
            set_properties(&mut tile, values, &Value::Null);
            tile
        };
        Ok(self.read::<Properties>(raw, "list of properties")?.into_iter().map(tile).collect())
    }
}

/// A JSON layer's `type` is what XML says with its tag.
fn retag_layer(mut layer: Element) -> Element {
    if let Some(place) = layer.attributes.iter().position(|(key, _)| key == "type") {
        let (_, kind) = layer.attributes.remove(place);
        layer.tag = if kind == "tilelayer" { "layer".to_owned() } else { kind };
    }
    layer
}

/// A list of `{name, type, value}`, or before Tiled 1.2 a plain object with its `types` apart.
fn set_properties(element: &mut Element, written: Value, types: &Value) {
    let typed = |(name, value): (String, Value)| json!({ "type": types[&name], "name": name, "value": value });
    let list = match written {
        Value::Object(plain) => plain.into_iter().map(typed).collect(),
        Value::Array(list) => list,
        _ => Vec::new(),
    };
    for property in list {
        let Some(name) = property["name"].as_str().map(str::to_owned) else { continue };
        if property["type"] == "file" {
            element.file_properties.push(name.clone());
        }
        element.properties.insert(name, unwrapped(property));
    }
}

fn unwrapped(mut property: Value) -> Value {
    let value = property.get_mut("value").map(Value::take);
    match (property["type"].as_str(), value) {
        (Some("list"), Some(Value::Array(items))) => items.into_iter().map(unwrapped).collect(),
        (Some("color"), Some(Value::String(text))) => color_value(&text),
        (_, value) => value.unwrap_or_default(),
    }
}
