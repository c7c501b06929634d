//! Tiled maps, as XML or JSON.

mod data;
mod element;
mod json;
mod layers;
mod objects;
mod tileset;
pub(crate) mod world;
mod xml;

use rustc_hash::FxHashMap;
use serde_json::Value;

use self::element::Element;
use self::tileset::Tileset;
use crate::files::{Loader, file_name, name_of};
use crate::geometry::{Flip, PixelRect, Point, Rect};
use crate::model::{Editor, Layer, LayerContent, Level, Map, Properties, TileId};
use crate::neighbours::WorldPlace;
use crate::problem::{Error, MAX_BYTES, check_size, quoted};
use crate::text_file::MapText;

struct Reader<'a> {
    loader: Loader<'a>,
    cell: [i32; 2],
    tilesets: Vec<Tileset>,
    tileset_files: FxHashMap<String, usize>,
    templates: FxHashMap<String, objects::PartialObject>,
    open_templates: Vec<String>,
    unpacker: data::Unpacker,
    /// Roughly how many bytes layers and objects hold, with all that they inherit.
    inherited: usize,
}

/// The first global id of each of a file's tilesets, in order, with that tileset's index.
type FirstIds = Vec<(u32, usize)>;

/// What a global tile id stands for.
#[derive(Clone, Copy)]
struct TileUse {
    tile: TileId,
    flip: Flip,
    alignment: Point,
}

pub(crate) fn read(source: MapText, loader: Loader<'_>) -> Result<Map, Error> {
    let mut reader = Reader::new(loader);
    let level = reader.level(source)?;
    Ok(reader.loader.finish(Editor::Tiled, vec![level]))
}

/// The first column and row of an infinite map, and how many there are. The editor's origin is
/// kept inside, so that a map with nothing left of it or above it keeps its coordinates.
fn extent(layers: &[Layer], cell: [i32; 2]) -> [i64; 4] {
    let size = Point::new(cell[0].into(), cell[1].into());
    let mut corners = vec![Point::default()];
    for layer in layers {
        let boxes: Box<dyn Iterator<Item = Rect>> = match &layer.content {
            LayerContent::Cells(tiles) => Box::new(
                tiles
                    .cells
                    .iter()
                    .map(|it| Rect { corner: Point::new(it.x.into(), it.y.into()), size }),
            ),
            LayerContent::Objects(objects) => {
                Box::new(objects.iter().map(|object| object.bounds()))
            }
            LayerContent::Image { .. } => continue,
        };
        let mut ends = boxes.flat_map(|it| [it.corner, it.corner.plus(it.size)]).peekable();
        if ends.peek().is_some() {
            corners.extend(Rect::around(ends).moved(layer.offset).corners());
        }
    }
    let all = Rect::around(corners).rounded().rect();
    let end = all.corner.plus(all.size);
    let (left, top) = ((all.corner.x / size.x).floor(), (all.corner.y / size.y).floor());
    [left, top, (end.x / size.x).ceil() - left, (end.y / size.y).ceil() - top].map(|it| it as i64)
}

fn weight_of_all(properties: &Properties) -> usize {
    properties.iter().map(|(name, value)| name.len() + weight(value)).sum()
}

fn weight(value: &Value) -> usize {
    size_of::<Value>()
        + match value {
            Value::String(text) => text.len(),
            Value::Array(items) => items.iter().map(weight).sum(),
            Value::Object(members) => weight_of_all(members),
            _ => 0,
        }
}

impl<'a> Reader<'a> {
    fn new(loader: Loader<'a>) -> Self {
        Self {
            loader,
            cell: [1, 1],
            tilesets: Vec::new(),
            tileset_files: FxHashMap::default(),
            templates: FxHashMap::default(),
            open_templates: Vec::new(),
            unpacker: data::Unpacker::default(),
            inherited: 0,
        }
    }

    /// Reads one map. Those of a world share their tilesets and templates.
    fn level(&mut self, source: MapText) -> Result<Level, Error> {
        let root = Element::parse(source, "map", &mut self.loader)?;
        let refuse =
            |kind: &str| root.error(format!("this map is {kind}; only orthogonal maps are read"));
        match root.get("orientation") {
            None | Some("orthogonal") => {}
            Some("staggered") => return Err(refuse("isometric (staggered)")),
            Some(other) => return Err(refuse(&text::printable(other))),
        }
        let cell = [root.length("tilewidth")?, root.length("tileheight")?];
        let size = [root.whole("width")?, root.whole("height")?].map(|it| it.unwrap_or(0).into());
        self.cell = cell;
        let layers = self.layers(&root)?;
        let cells = match root.flag("infinite") {
            Some(true) => extent(&layers, cell),
            _ => [0, 0, size[0], size[1]],
        };
        check_size([cells[2], cells[3]], cell).map_err(|cause| root.error(cause))?;
        let [x, y, width, height] = std::array::from_fn(|i| cells[i] as i32 * cell[i % 2]);
        let file_name = file_name(&root.source.path);
        Ok(Level {
            name: file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem).to_owned(),
            bounds: PixelRect { x, y, width: width.max(cell[0]), height: height.max(cell[1]) },
            cell,
            background: root.color("backgroundcolor").filter(|color| color[3] > 0),
            parallax_origin: Some(root.point("parallaxoriginx", "parallaxoriginy", 0.0)?)
                .filter(|origin| *origin != Point::default()),
            layers,
            world: String::new(),
            place: WorldPlace::Nowhere,
        })
    }

    /// Opens the `"tileset"` or `"template"` that `user` refers to.
    fn open(&mut self, user: &Element, reference: &str, what: &str) -> Result<Element, Error> {
        let source = self.loader.document(&user.source.path, reference).map_err(|cause| {
            user.error(format!("the {what} {} can't be read: {cause}", quoted(reference)))
        })?;
        Element::parse(source?, what, &mut self.loader)
    }

    /// Counts a copy, so that many uses of one large template, tile or group can't fill memory.
    fn count_copy(
        &mut self,
        user: &Element,
        properties: &Properties,
        other_bytes: usize,
    ) -> Result<(), Error> {
        self.inherited += other_bytes + weight_of_all(properties);
        if self.inherited > 4 * MAX_BYTES {
            return Err(
                user.error("what templates, tiles and groups pass on is past the limit of 256 MB")
            );
        }
        Ok(())
    }

    fn first_ids(&mut self, owner: &Element) -> Result<FirstIds, Error> {
        let mut ids = FirstIds::new();
        // Tiled's markers for automapping rules are built into it, and have no file.
        let is_built_in =
            |it: &Element| it.get("source").is_some_and(|it| it.contains(":/automap"));
        for element in owner.all("tileset").filter(|element| !is_built_in(element)) {
            ids.push((element.whole("firstgid")?.unwrap_or(1), self.tileset(element)?));
        }
        ids.sort_by_key(|&(first, _)| first);
        Ok(ids)
    }

    fn tileset(&mut self, element: &Element) -> Result<usize, Error> {
        let tileset = match element.get("source") {
            Some(reference) => {
                let path = name_of(&element.source.path, reference);
                if let Some(&known) = self.tileset_files.get(&path) {
                    return Ok(known);
                }
                self.tileset_files.insert(path, self.tilesets.len());
                Tileset::read(&self.open(element, reference, "tileset")?, &mut self.loader)?
            }
            None => Tileset::read(element, &mut self.loader)?,
        };
        self.tilesets.push(tileset);
        Ok(self.tilesets.len() - 1)
    }

    /// Looks up a global id, whose top four bits are flags. It is `None` for an empty cell.
    fn tile(&mut self, global: u32, ids: &FirstIds) -> Result<Option<TileUse>, String> {
        let id = global & 0x0FFF_FFFF;
        if id == 0 {
            return Ok(None);
        }
        let bit = |place: u32| global >> place & 1 == 1;
        let flip = Flip { x: bit(31), y: bit(30), diagonal: bit(29) };
        let owner = ids[..ids.partition_point(|&(first, _)| first <= id)].last();
        let found = owner.and_then(|&(first, index)| {
            let tileset = &mut self.tilesets[index];
            let tile = tileset.tile(id - first, &mut self.loader)?;
            Some(TileUse { tile, flip, alignment: tileset.alignment })
        });
        found.map(Some).ok_or_else(|| format!("the tile id {id} is in none of the tilesets"))
    }
}
