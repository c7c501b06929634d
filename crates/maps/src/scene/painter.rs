//! Turns tiles into pictures, with their flips, tints and turns already applied.

use bitmap::{Bitmap, CLEAR, Orientation};
use rustc_hash::FxHashMap;

use crate::geometry::{Flip, PixelRect, Point, Rect};
use crate::model::{Color, Map, Paint, TileId, WHITE, multiply};
use crate::problem::{Warnings, quoted};

/// A gigabyte of pixels, counting the sheets and all that is cut from them.
const MAX_PIXELS: u64 = 256 << 20;

/// The frames of a tile, each with its time in milliseconds. A last frame with no time stays.
#[derive(Debug, Clone)]
pub struct Picture {
    pub frames: Vec<(Bitmap, u32)>,
}

/// One way of showing a tile.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Style {
    pub(crate) tile: TileId,
    pub(crate) flip: Flip,
    pub(crate) tint: Color,
}

/// Paints the levels of one map. They share its pictures.
pub struct Painter {
    pub pictures: Vec<Picture>,
    pub(super) warnings: Warnings,
    sheets: FxHashMap<usize, Option<Bitmap>>,
    plain: FxHashMap<Style, Option<usize>>,
    turned: FxHashMap<(usize, [i32; 2], i64), usize>,
    framed: FxHashMap<(usize, PixelRect, [i32; 2]), usize>,
    trimmed: FxHashMap<usize, (usize, Rect)>,
    pixels_left: u64,
}

impl Default for Painter {
    fn default() -> Self {
        Self {
            pictures: Vec::new(),
            warnings: Warnings::default(),
            sheets: FxHashMap::default(),
            plain: FxHashMap::default(),
            turned: FxHashMap::default(),
            framed: FxHashMap::default(),
            trimmed: FxHashMap::default(),
            pixels_left: MAX_PIXELS,
        }
    }
}

impl Painter {
    /// The picture of a tile, unless its image can't be had.
    pub(crate) fn picture(&mut self, map: &Map, style: Style) -> Option<usize> {
        if let Some(&known) = self.plain.get(&style) {
            return known;
        }
        let frames = map.tile(style.tile).frames.iter().map(|frame| {
            let pixels = self.cut(map, frame.paint)?;
            Some((styled(pixels, style), frame.milliseconds))
        });
        let frames: Option<Vec<_>> = frames.collect();
        let picture = frames.filter(|frames| !frames.is_empty()).map(|frames| self.add(frames));
        self.plain.insert(style, picture);
        picture
    }

    fn add(&mut self, frames: Vec<(Bitmap, u32)>) -> usize {
        self.pictures.push(Picture { frames });
        self.pictures.len() - 1
    }

    /// Whether there is room for so many more pixels, which are then counted.
    fn afford(&mut self, width: u32, height: u32, frames: usize) -> bool {
        let cost = (u64::from(width) * u64::from(height) + 16).saturating_mul(frames as u64);
        self.pixels_left.checked_sub(cost).map(|left| self.pixels_left = left).is_some()
    }

    fn cut(&mut self, map: &Map, paint: Paint) -> Option<Bitmap> {
        let (id, part) = match paint {
            Paint::Color(color) => return Some(Bitmap::filled(1, 1, color)),
            Paint::Image { image, part } => (image, part),
        };
        let image = &map.images[id];
        let warn = {
            let name = quoted(&image.name);
            move |warnings: &mut Warnings, cause: &str| {
                warnings
                    .add(&format!("plain tiles stand in for an image, as {cause}"), name.clone());
            }
        };
        let [width, height] = image.size.unwrap_or_default();
        let (part_width, part_height) = (part.width.max(1) as u32, part.height.max(1) as u32);
        let is_new = !self.sheets.contains_key(&id);
        // A tile may hang over the sheet's edge, as long as its middle is on the sheet.
        let fits =
            |start: i32, length: i32, side: u32| start >= 0 && start + length / 2 < side as i32;
        let is_inside = fits(part.x, part.width, width) && fits(part.y, part.height, height);
        if !self.afford(width, height, is_new.into())
            || !self.afford(part_width, part_height, is_inside.into())
        {
            warn(&mut self.warnings, "the map's art is past the limit of 256 million pixels");
            return None;
        }
        let decode = || image.decode().map_err(|cause| warn(&mut self.warnings, &cause)).ok();
        let sheet = self.sheets.entry(id).or_insert_with(decode).as_ref()?;
        if !is_inside {
            warn(&mut self.warnings, "it is smaller than its tileset says");
            return None;
        }
        Some(sheet.part([part.x as u32, part.y as u32], [part_width, part_height]))
    }

    /// A picture stretched over `place` and turned about its middle, and the box that it fills.
    pub(super) fn turn(&mut self, picture: usize, place: Rect, degrees: f64) -> (usize, Rect) {
        let bounds = Rect::around(place.corners().map(|at| at.turned(place.centre(), degrees)));
        let size = place.rounded();
        let key = (picture, [size.width, size.height], (degrees * 10.0) as i64);
        if let Some(&known) = self.turned.get(&key) {
            return (known, bounds);
        }
        // Each turned object needs pixels of its own, so a map full of them gets coarser ones.
        let longest = if self.turned.len() < 64 {
            1024.0
        } else if self.turned.len() < 1024 {
            256.0
        } else {
            48.0
        };
        let scale = (longest / bounds.size.x.max(bounds.size.y)).min(1.0);
        let [width, height] =
            [bounds.size.x, bounds.size.y].map(|it| ((it * scale).ceil() as u32).max(1));
        if !self.afford(width, height, self.pictures[picture].frames.len()) {
            return (picture, place);
        }
        let source = |x: f64, y: f64| {
            let share = Point::new((x + 0.5) / f64::from(width), (y + 0.5) / f64::from(height));
            let at = bounds.at(share).turned(place.centre(), -degrees);
            Point::new(
                (at.x - place.corner.x) / place.size.x,
                (at.y - place.corner.y) / place.size.y,
            )
        };
        let (origin, across, down) = (source(0.0, 0.0), source(1.0, 0.0), source(0.0, 1.0));
        let frames = self.redrawn(picture, [width, height], |x, y| {
            let along = |origin: f64, across: f64, down: f64| {
                origin + (across - origin) * x + (down - origin) * y
            };
            Point::new(along(origin.x, across.x, down.x), along(origin.y, across.y, down.y))
        });
        let turned = self.add(frames);
        self.turned.insert(key, turned);
        (turned, bounds)
    }

    /// The picture without its clear edges, and the part of `place` that is left.
    pub(crate) fn trim(&mut self, picture: usize, place: PixelRect) -> (usize, PixelRect) {
        if !self.trimmed.contains_key(&picture) {
            let trimmed =
                self.without_edges(picture).unwrap_or((picture, Rect::new(0.0, 0.0, 1.0, 1.0)));
            self.trimmed.insert(picture, trimmed);
        }
        let (trimmed, share) = self.trimmed[&picture];
        let left = Rect {
            corner: place.rect().at(share.corner),
            size: place.rect().size.times(share.size),
        };
        Some((trimmed, left.rounded()))
            .filter(|(_, area)| !area.is_empty())
            .unwrap_or((picture, place))
    }

    fn without_edges(&mut self, picture: usize) -> Option<(usize, Rect)> {
        let frames = &self.pictures[picture].frames;
        let [width, height] = frames[0].0.size();
        if frames.iter().any(|(pixels, _)| pixels.size() != [width, height]) {
            return None;
        }
        let is_seen = |at: &(u32, u32)| frames.iter().any(|(pixels, _)| pixels[*at][3] > 0);
        let seen = (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).filter(is_seen);
        let mut seen = seen.map(|(x, y)| Point::new(x.into(), y.into())).peekable();
        seen.peek()?;
        let inner = Rect::around(seen);
        let inner = Rect { size: inner.size.plus(Point::new(1.0, 1.0)), ..inner };
        let [x, y, w, h] =
            [inner.corner.x, inner.corner.y, inner.size.x, inner.size.y].map(|it| it as u32);
        let crop = |(pixels, time): &(Bitmap, u32)| (pixels.part([x, y], [w, h]), *time);
        let frames = frames.iter().map(crop).collect();
        let per_pixel = Point::new(1.0 / f64::from(width), 1.0 / f64::from(height));
        Some((
            self.add(frames),
            Rect { corner: inner.corner.times(per_pixel), size: inner.size.times(per_pixel) },
        ))
    }

    /// The picture, drawn at `tile` pixels, again and again across `size`.
    pub(super) fn repeat(&mut self, picture: usize, tile: Point, size: PixelRect) -> usize {
        let (width, height) = (size.width.max(1) as u32, size.height.max(1) as u32);
        let key = (picture, [size.width, size.height], i64::MIN);
        if let Some(&known) = self.turned.get(&key) {
            return known;
        }
        if width.max(height) > 8192
            || !self.afford(width, height, self.pictures[picture].frames.len())
        {
            return picture;
        }
        let source =
            |x: f64, y: f64| Point::new(((x + 0.5) / tile.x).fract(), ((y + 0.5) / tile.y).fract());
        let repeated = self.add(self.redrawn(picture, [width, height], source));
        self.turned.insert(key, repeated);
        repeated
    }

    /// The picture where it lies over `art`, with clear pixels around it that fill `frame`.
    pub(super) fn frame(&mut self, picture: usize, art: Rect, frame: Rect) -> usize {
        let own = self.pictures[picture].frames[0].0.size().map(f64::from);
        let density = Point::new(own[0] / art.size.x, own[1] / art.size.y);
        let corner = art.corner.plus(frame.corner.times(Point::new(-1.0, -1.0))).times(density);
        let inner = Rect::new(corner.x, corner.y, own[0], own[1]).rounded();
        let outer = Rect { corner: Point::default(), size: frame.size.times(density) }.rounded();
        let key = (picture, inner, [outer.width, outer.height]);
        if let Some(&known) = self.framed.get(&key) {
            return known;
        }
        let [width, height] = key.2.map(|side| side.max(1).unsigned_abs());
        if width.max(height) > 8192
            || !self.afford(width, height, self.pictures[picture].frames.len())
        {
            return picture;
        }
        let source = |x: f64, y: f64| {
            let share = |at: f64, start: i32, length: f64| (at + 0.5 - f64::from(start)) / length;
            Point::new(share(x, inner.x, own[0]), share(y, inner.y, own[1]))
        };
        let framed = self.add(self.redrawn(picture, [width, height], source));
        self.framed.insert(key, framed);
        framed
    }

    /// New frames, each pixel of which is taken from a point of the old one, (0, 0) to (1, 1).
    fn redrawn(
        &self,
        picture: usize,
        [width, height]: [u32; 2],
        source: impl Fn(f64, f64) -> Point,
    ) -> Vec<(Bitmap, u32)> {
        let redraw = |(old, time): &(Bitmap, u32)| {
            let pixel = |x: u32, y: u32| {
                let at = source(x.into(), y.into())
                    .times(Point::new(old.width().into(), old.height().into()));
                let inside = (at.x >= 0.0 && at.y >= 0.0).then_some((at.x as u32, at.y as u32));
                inside.and_then(|(x, y)| old.get(x, y)).unwrap_or(CLEAR)
            };
            (Bitmap::from_fn(width, height, pixel), *time)
        };
        self.pictures[picture].frames.iter().map(redraw).collect()
    }
}

fn styled(pixels: Bitmap, Style { flip, tint, .. }: Style) -> Bitmap {
    let mut pixels = pixels.oriented(Orientation {
        flip_diagonal: flip.diagonal,
        flip_x: flip.x,
        flip_y: flip.y,
    });
    if tint != WHITE {
        pixels.pixels_mut().iter_mut().for_each(|pixel| *pixel = multiply(*pixel, tint));
    }
    pixels
}
