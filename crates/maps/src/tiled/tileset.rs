//! Tilesets: one sheet cut into a grid, or a collection of images.

use rustc_hash::FxHashMap;

use super::element::Element;
use super::{data, objects};
use crate::files::Loader;
use crate::geometry::{PixelRect, Point, Rect};
use crate::images::Image;
use crate::model::{Frame, Paint, Tile, TileId};
use crate::problem::Error;

pub(super) struct Tileset {
    /// Which point of a tile object is its position, from (0, 0) to (1, 1).
    pub(super) alignment: Point,
    sheet: Option<Sheet>,
    /// What all of its tiles have in common.
    plain: Tile,
    described: FxHashMap<u32, Described>,
    used: FxHashMap<u32, TileId>,
}

struct Sheet {
    image: usize,
    tile: Point,
    margin: f64,
    spacing: f64,
    columns: u32,
    count: u32,
    /// The columns and the count of the image as it is now, if it can be read.
    actual: Option<(u32, u32)>,
}

/// What a `<tile>` says.
#[derive(Default)]
struct Described {
    tile: Tile,
    own_image: Option<(usize, PixelRect)>,
    /// Tile ids and milliseconds.
    animation: Vec<(u32, u32)>,
}

impl Tileset {
    pub(super) fn read(element: &Element, loader: &mut Loader<'_>) -> Result<Self, Error> {
        let offset = element.child("tileoffset").map(|it| it.point("x", "y", 0.0)).transpose()?;
        let plain = Tile {
            size: element.point("tilewidth", "tileheight", 0.0)?,
            offset: offset.unwrap_or_default(),
            fills_cell: element.get("tilerendersize") == Some("grid"),
            keeps_shape: element.get("fillmode") == Some("preserve-aspect-fit"),
            ..Tile::default()
        };
        let sheet = image(element, loader)?.map(|it| Sheet::read(element, it, loader));
        let mut described: FxHashMap<u32, Described> = FxHashMap::default();
        for tile in element.all("tile") {
            let id = tile.whole("id")?.ok_or_else(|| tile.error("a tile has no id"))?;
            let start = || Described { tile: plain.clone(), ..Described::default() };
            described.entry(id).or_insert_with(start).add(tile, loader)?;
        }
        Ok(Self {
            alignment: alignment(element.get("objectalignment").unwrap_or("unspecified")),
            sheet: sheet.transpose()?,
            plain,
            described,
            used: FxHashMap::default(),
        })
    }

    /// The map's tile for one of this set's ids, if it has that one.
    pub(super) fn tile(&mut self, id: u32, loader: &mut Loader<'_>) -> Option<TileId> {
        if let Some(&known) = self.used.get(&id) {
            return Some(known);
        }
        self.grow_to(id, loader);
        let tile = loader.add_tile(self.made(id)?);
        self.used.insert(id, tile);
        Some(tile)
    }

    /// An id that only a wider sheet has shows that the map was saved after the image had grown,
    /// and the tileset before. All of the map's ids were then counted across the wider one.
    fn grow_to(&mut self, id: u32, loader: &mut Loader<'_>) {
        let Some(sheet) = &mut self.sheet else { return };
        let has_it = |&(_, count): &(u32, u32)| (sheet.count..count).contains(&id);
        let Some(actual) = sheet.actual.filter(has_it) else { return };
        if self.described.contains_key(&id) {
            return;
        }
        (sheet.columns, sheet.count) = actual;
        for (&id, &place) in &self.used {
            let known = &mut loader.tiles[place as usize];
            known.frames = self.made(id).map(|tile| tile.frames).unwrap_or_default();
        }
    }

    fn made(&self, id: u32) -> Option<Tile> {
        let (paint, described) = (self.paint(id), self.described.get(&id));
        if paint.is_none() && described.is_none() {
            return None;
        }
        let mut tile = described.map_or(&self.plain, |described| &described.tile).clone();
        let frame =
            |&(id, milliseconds): &(u32, u32)| Some(Frame { paint: self.paint(id)?, milliseconds });
        tile.frames = described.iter().flat_map(|it| &it.animation).filter_map(frame).collect();
        // Tiled stays on a frame that has no duration.
        if let Some(last) = tile.frames.iter().position(|frame| frame.milliseconds == 0) {
            tile.frames.truncate(last + 1);
        }
        if tile.frames.is_empty() {
            tile.frames = paint.map(Paint::still).unwrap_or_default();
        }
        Some(Tile { id: Some(id), ..tile })
    }

    fn paint(&self, id: u32) -> Option<Paint> {
        let own = self.described.get(&id).and_then(|described| described.own_image);
        let (image, part) = own.or_else(|| self.sheet.as_ref()?.part(id))?;
        Some(Paint::Image { image, part })
    }
}

impl Sheet {
    fn read(tileset: &Element, image: SizedImage, loader: &Loader<'_>) -> Result<Self, Error> {
        let tile =
            Point::new(tileset.length("tilewidth")?.into(), tileset.length("tileheight")?.into());
        let margin = f64::from(tileset.whole("margin")?.unwrap_or(0));
        let spacing = f64::from(tileset.whole("spacing")?.unwrap_or(0));
        // As in Tiled, the margin need not be there on the far sides.
        let fit = |length: f64, tile: f64| ((length - margin + spacing) / (tile + spacing)) as u32;
        let grid = |size: Point| (fit(size.x, tile.x), fit(size.y, tile.y));
        // The ids in the map were counted across the sheet as it was when the map was saved.
        let saved = tileset.whole("columns")?.filter(|&columns| columns > 0);
        let columns = saved.or(image.saved_size.or(image.size).map(|size| grid(size).0));
        let columns = columns.unwrap_or(1).max(1);
        let sizes = image.saved_size.into_iter().chain(actual_size(loader, image.id));
        let counts = sizes.map(|size| columns.saturating_mul(grid(size).1));
        let count = counts.chain(tileset.whole("tilecount")?).max().unwrap_or(u32::MAX);
        let actual = actual_size(loader, image.id).map(grid);
        let actual = actual.map(|(columns, rows)| (columns, columns.saturating_mul(rows)));
        Ok(Self { image: image.id, tile, margin, spacing, columns, count, actual })
    }

    fn part(&self, id: u32) -> Option<(usize, PixelRect)> {
        let x = self.margin + f64::from(id % self.columns) * (self.tile.x + self.spacing);
        let y = self.margin + f64::from(id / self.columns) * (self.tile.y + self.spacing);
        (id < self.count).then(|| (self.image, Rect::new(x, y, self.tile.x, self.tile.y).rounded()))
    }
}

impl Described {
    fn add(&mut self, element: &Element, loader: &mut Loader<'_>) -> Result<(), Error> {
        self.tile.classes.extend(element.class().map(str::to_owned));
        self.tile.properties.extend(element.properties.clone());
        if let Some(image) = image(element, loader)? {
            let whole = image.size.unwrap_or(self.tile.size);
            let part = element.point("width", "height", 0.0)?;
            self.tile.size = if part.x > 0.0 && part.y > 0.0 { part } else { whole };
            let part = Rect { corner: element.point("x", "y", 0.0)?, size: self.tile.size };
            self.own_image = Some((image.id, part.rounded()));
        }
        for frame in element.all("animation").flat_map(|animation| animation.all("frame")) {
            let duration = frame.whole("duration")?.unwrap_or(0);
            self.animation.push((frame.whole("tileid")?.unwrap_or(0), duration));
        }
        let per_pixel =
            Point::new(1.0 / self.tile.size.x.max(1.0), 1.0 / self.tile.size.y.max(1.0));
        for shape in element.all("objectgroup").flat_map(|group| group.all("object")) {
            if let Some(outline) = objects::collision_shape(shape)? {
                self.tile.shapes.push(outline.iter().map(|at| at.times(per_pixel)).collect());
            }
        }
        Ok(())
    }
}

pub(super) struct SizedImage {
    pub(super) id: usize,
    /// The file's size, else the one that the map remembers.
    pub(super) size: Option<Point>,
    saved_size: Option<Point>,
}

/// The image of a tileset, a tile or an image layer.
pub(super) fn image(owner: &Element, loader: &mut Loader<'_>) -> Result<Option<SizedImage>, Error> {
    let Some(element) = owner.child("image") else { return Ok(None) };
    let (from, key) = (&element.source.path, element.color("trans"));
    let id = match (element.get("source"), element.child("data")) {
        (Some(source), _) => loader.image(from, source, key),
        (None, Some(embedded)) => {
            loader.images.push(Image::new(from.clone(), None, data::base64(&embedded.text), key));
            loader.images.len() - 1
        }
        (None, None) => return Ok(None),
    };
    let saved_size =
        Some(element.point("width", "height", 0.0)?).filter(|it| it.x > 0.0 && it.y > 0.0);
    Ok(Some(SizedImage { id, size: actual_size(loader, id).or(saved_size), saved_size }))
}

fn actual_size(loader: &Loader<'_>, image: usize) -> Option<Point> {
    loader.images[image].size.map(|[width, height]| Point::new(width.into(), height.into()))
}

fn alignment(name: &str) -> Point {
    let name = if name == "unspecified" { "bottomleft" } else { name };
    let along = |start: &str, end: &str| match (name.contains(start), name.contains(end)) {
        (true, _) => 0.0,
        (_, true) => 1.0,
        _ => 0.5,
    };
    Point::new(along("left", "right"), along("top", "bottom"))
}
