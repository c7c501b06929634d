//! Turns a draw list into pixels, at any size.

mod canvas;
mod shrink;

use std::collections::HashMap;

use arena::{Bitmap, Graphic};
use sim::game::{Backdrop, Frame, Layer, LayerArt, Picture, PictureId, Piece, SpriteId};
use sim::{Game, Num};

use self::canvas::{Brush, Canvas, PixelRect, Texture};
use self::shrink::{ShrinkCache, ShrinkFilter};
use crate::CreatureImage;
use crate::draw::{self, DrawList, Paint, SUBPIXELS, Shape, Style};

const BLACK: [u8; 4] = [0, 0, 0, 255];
/// Below this many pixels a tile, backdrops are faded so that the small figures stand out.
const CROWDED_BELOW: f64 = 8.0;

/// Draws one game. It keeps small copies of that game's pictures, so make a new one for another.
#[derive(Default)]
pub struct Rasteriser {
    canvas: Canvas,
    shrunk: ShrinkCache,
    creatures: HashMap<CreatureImage, Picture>,
    graphics: HashMap<Graphic, Bitmap>,
    is_bare: bool,
}

impl Rasteriser {
    /// One that leaves out the sky and the backdrops, for a screen with no colour.
    pub fn bare() -> Self {
        Self { is_bare: true, ..Self::default() }
    }

    /// The view stretched over `width` by `height` opaque pixels: four bytes each, row by row.
    pub fn render(&mut self, game: &Game, list: &DrawList, width: u32, height: u32) -> &[u8] {
        let scenery = &game[list.level].scenery;
        let has_sky = !(self.is_bare || list.hides_level);
        let sky = if has_sky { scenery.sky } else { [BLACK; 2] };
        self.canvas.clear(width as usize, height as usize, sky);
        self.shrunk.start_frame();
        for shape in &list.shapes {
            match shape.paint {
                Paint::Creature { image, .. } => {
                    self.creatures.entry(image).or_insert_with(|| image.picture());
                }
                Paint::Graphic(graphic) if !(self.is_bare && graphic.is_scenery()) => {
                    self.graphics.entry(graphic).or_insert_with(|| graphic.bitmap());
                }
                _ => {}
            }
        }
        let axis = |at: usize, pixels: u32| Axis {
            scale: f64::from(pixels) / level_pixels(list.size[at].max(1)),
            camera: level_pixels(list.camera[at]),
            sway: level_pixels(list.sway[at]),
            pixels: pixels.into(),
        };
        let (across, down) = (axis(0, width), axis(1, height));
        let (canvas, shrunk) = (&mut self.canvas, &mut self.shrunk);
        let (creatures, graphics) = (&self.creatures, &self.graphics);
        let mut pass = Pass { game, list, canvas, shrunk, creatures, graphics, across, down };
        let layers = if list.hides_level { &[][..] } else { &scenery.layers };
        let backdrops = if has_sky { &scenery.backdrops[..] } else { &[] };
        backdrops.iter().filter(|it| !it.in_front).for_each(|backdrop| pass.backdrop(backdrop));
        pass.layers(layers, false);
        list.shapes.iter().for_each(|shape| pass.shape(shape));
        pass.layers(layers, true);
        backdrops.iter().filter(|it| it.in_front).for_each(|backdrop| pass.backdrop(backdrop));
        let all = PixelRect { x: 0, y: 0, width: width.into(), height: height.into() };
        for colour in [list.fade, list.flash, [0, 0, 0, list.shade]] {
            if colour[3] > 0 {
                self.canvas.fill(all, colour);
            }
        }
        self.pixels()
    }

    /// What was last rendered.
    pub fn pixels(&self) -> &[u8] {
        self.canvas.pixels.as_flattened()
    }
}

fn level_pixels(subpixels: i32) -> f64 {
    f64::from(subpixels) / f64::from(SUBPIXELS)
}

fn real(number: Num) -> f64 {
    number.millionths() as f64 / 1e6
}

/// One direction of the view, from the level's pixels to the canvas's.
#[derive(Clone, Copy)]
struct Axis {
    scale: f64,
    camera: f64,
    /// How much of `camera` is a shake.
    sway: f64,
    pixels: i64,
}

impl Axis {
    fn round(self, length: f64) -> i64 {
        // The extra keeps exact halves from falling either way with the noise of the division.
        (length * self.scale + 0.500_001).floor().clamp(-1e12, 1e12) as i64
    }

    /// The start and length of a stretch. Stretches that meet in the level meet on the canvas,
    /// and the camera only moves them by whole pixels.
    fn span(self, start: f64, length: f64, parallax: f64) -> (i64, i64) {
        let edge = self.round(start);
        (edge - self.round(self.camera * parallax), self.round(start + length) - edge)
    }

    /// Where a span shows: once, or repeated all the way across.
    fn starts(self, (start, length): (i64, i64), repeats: bool) -> impl Iterator<Item = i64> {
        let step = length.max(1);
        let first = if repeats { start.rem_euclid(step) - step } else { start };
        let end = if repeats { self.pixels } else { start + 1 };
        std::iter::successors(Some(first), move |at| Some(at + step))
            .take_while(move |at| *at < end)
    }

    /// The cells in view that have a pixel of their own, each with its span. The outermost fill what
    /// a shake uncovers.
    fn cells(self, side: f64, count: u32, parallax: f64) -> Vec<(usize, (i64, i64))> {
        let first = (self.camera * parallax - 1.0 / self.scale) / side;
        let (steady, length) =
            ((self.camera - self.sway) * parallax, self.pixels as f64 / self.scale);
        let goes_before = self.sway < 0.0 && steady >= 0.0;
        let goes_after = self.sway > 0.0 && steady + length < f64::from(count) * side + 0.5;
        let nearest = |cell: i64| cell.min(i64::from(count) - 1).max(0) as usize;
        let first = if goes_before { first.floor() } else { first.max(0.0) };
        (first as i64..if goes_after { i64::MAX } else { count.into() })
            .map(|cell| (nearest(cell), self.span(cell as f64 * side, side, parallax)))
            .take_while(|(_, (start, _))| *start < self.pixels)
            .filter(|(_, (_, length))| *length > 0)
            .collect()
    }
}

/// The drawing of one frame.
struct Pass<'a> {
    game: &'a Game,
    list: &'a DrawList,
    canvas: &'a mut Canvas,
    shrunk: &'a mut ShrinkCache,
    creatures: &'a HashMap<CreatureImage, Picture>,
    /// It lacks those that are to be left out.
    graphics: &'a HashMap<Graphic, Bitmap>,
    across: Axis,
    down: Axis,
}

impl Pass<'_> {
    fn backdrop(&mut self, backdrop: &Backdrop) {
        let ground = &self.game[self.list.level].ground;
        let [along, up] = backdrop.parallax.map(real);
        let (width, height) = (real(backdrop.size.width), real(backdrop.size.height));
        let view_height = level_pixels(self.list.size[1]);
        let lowest_camera = f64::from(ground.rows) * f64::from(ground.cell_size) - view_height;
        let sunk = self.down.round((lowest_camera - self.down.camera).max(0.0) * up);
        let drift = real(backdrop.drift) * f64::from(self.list.millis) / 1000.0;
        let left = self.across.round(drift - self.across.camera * along);
        let (width, height) = (self.across.round(width), self.down.round(height));
        let top = backdrop.top.map_or(self.down.pixels - height, |top| self.down.round(real(top)));
        let is_crowded = f64::from(self.game.tile_size) * self.down.scale < CROWDED_BELOW;
        let brush = Brush { opacity: if is_crowded { 190 } else { 255 }, ..Brush::PLAIN };
        for x in self.across.starts((left, width), backdrop.repeats) {
            self.scenery(backdrop.sprite, PixelRect { x, y: top + sunk, width, height }, brush);
        }
    }

    fn layers(&mut self, layers: &[Layer], in_front: bool) {
        for (place, layer) in (0..).zip(layers).filter(|(_, layer)| layer.in_front == in_front) {
            let faded = self.list.faded_layers.iter().find(|faded| faded.place == place);
            self.layer(layer, faded.map_or(layer.opacity, |faded| faded.opacity));
        }
    }

    fn layer(&mut self, layer: &Layer, opacity: u8) {
        let [along, up] = layer.parallax.map(real);
        match &layer.art {
            LayerArt::Pieces(pieces) => {
                pieces.iter().for_each(|piece| self.piece(layer, piece, opacity))
            }
            LayerArt::Cells { cells, sprites } => {
                let ground = &self.game[self.list.level].ground;
                let side = f64::from(ground.cell_size.max(1));
                let brush = Brush { opacity, ..Brush::PLAIN };
                let columns = self.across.cells(side, ground.columns, along);
                for (row, (y, height)) in self.down.cells(side, ground.rows, up) {
                    for &(column, (x, width)) in &columns {
                        if let Some(&cell @ 1..) = cells.get(row * ground.columns as usize + column)
                        {
                            let area = PixelRect { x, y, width, height };
                            self.scenery(sprites[usize::from(cell) - 1], area, brush);
                        }
                    }
                }
            }
        }
    }

    fn piece(&mut self, layer: &Layer, piece: &Piece, opacity: u8) {
        let across = self.across.span(piece.x.into(), piece.width.into(), real(layer.parallax[0]));
        if !layer.repeats[0] && (across.0 >= self.across.pixels || across.0 + across.1 <= 0) {
            return;
        }
        let down = self.down.span(piece.y.into(), piece.height.into(), real(layer.parallax[1]));
        let Piece { flip_x, flip_y, flip_diagonal, .. } = *piece;
        let brush = Brush { flip_x, flip_y, flip_diagonal, opacity, tint: [0; 4] };
        for y in self.down.starts(down, layer.repeats[1]) {
            for x in self.across.starts(across, layer.repeats[0]) {
                self.scenery(
                    piece.sprite,
                    PixelRect { x, y, width: across.1, height: down.1 },
                    brush,
                );
            }
        }
    }

    fn scenery(&mut self, sprite: SpriteId, area: PixelRect, brush: Brush) {
        if self.canvas.shows(area) {
            let animation = &self.game[sprite].idle;
            let frame = animation.frames[draw::frame_at(animation, self.list.millis)];
            self.frame(frame, area, brush, ShrinkFilter::Smooth);
        }
    }

    /// A shape keeps one size wherever it is, and its feet stay on the ground.
    fn shape(&mut self, shape: &Shape) {
        let (across, down) = (self.across, self.down);
        let width = across.round(level_pixels(shape.width)).max(1);
        let height = down.round(level_pixels(shape.height)).max(1);
        let slack = (level_pixels(shape.width) - width as f64 / across.scale) / 2.0;
        let left = level_pixels(shape.x) + slack;
        let bottom = level_pixels(shape.y) + level_pixels(shape.height);
        let x = across.span(across.camera + left, 0.0, 1.0).0;
        let y = down.span(down.camera + bottom, 0.0, 1.0).0 - height;
        let styled = |style: Style| {
            let x = if style.has(Style::PLAYED) { across.round(left) } else { x };
            let brush = Brush {
                flip_x: style.has(Style::MIRRORED),
                flip_y: style.has(Style::UPSIDE_DOWN),
                flip_diagonal: style.has(Style::ON_END),
                opacity: if style.has(Style::FAINT) { 128 } else { 255 },
                tint: style.tint,
            };
            (PixelRect { x, y, width, height }, brush)
        };
        match shape.paint {
            Paint::Fill(colour) => self.canvas.fill(PixelRect { x, y, width, height }, colour),
            Paint::Sprite { sprite, animation, frame, style } => {
                let frames = &self.game[sprite].animation(animation).frames;
                let (area, brush) = styled(style);
                self.frame(
                    frames[usize::from(frame) % frames.len()],
                    area,
                    brush,
                    ShrinkFilter::Bold,
                );
            }
            Paint::Creature { image, style } => self.creature(image, styled(style)),
            Paint::Graphic(graphic) => self.graphic(graphic, PixelRect { x, y, width, height }),
        }
    }

    fn graphic(&mut self, graphic: Graphic, area: PixelRect) {
        if let Some(Bitmap { width, height, pixels }) = self.graphics.get(&graphic) {
            let (width, height) = (*width as usize, *height as usize);
            self.canvas.paint(area, Texture { pixels, stride: width, width, height }, Brush::PLAIN);
        }
    }

    fn creature(&mut self, image: CreatureImage, (area, brush): (PixelRect, Brush)) {
        let Picture { width, height, ref rgba } = self.creatures[&image];
        // Small copies are kept by frame, so it gets one that no picture of the game has.
        let (x, y) = (image.looks, u32::from_be_bytes([0, 0, image.growth, image.pose]));
        let frame = Frame { picture: PictureId(u32::MAX), x, y, width, height, millis: 0 };
        let side = width as usize;
        let texture =
            Texture { pixels: rgba.as_chunks().0, stride: side, width: side, height: side };
        let size = [area.width, area.height].map(|side| side.min(1 << 16) as usize);
        if self.canvas.shows(area) {
            self.canvas.paint(
                area,
                self.shrunk.at_most(frame, texture, size, ShrinkFilter::Bold),
                brush,
            );
        }
    }

    fn frame(&mut self, frame: Frame, area: PixelRect, brush: Brush, filter: ShrinkFilter) {
        let picture = &self.game[frame.picture];
        let stride = picture.width as usize;
        let pixels = picture.rgba.as_chunks().0.get(frame.y as usize * stride + frame.x as usize..);
        let (width, height) = (frame.width as usize, frame.height as usize);
        let Some(pixels) = pixels.filter(|_| width * height > 0 && self.canvas.shows(area)) else {
            return;
        };
        let mut size = [area.width, area.height].map(|side| side.min(1 << 16) as usize);
        if brush.flip_diagonal {
            size.reverse();
        }
        let texture = Texture { pixels, stride, width, height };
        self.canvas.paint(area, self.shrunk.at_most(frame, texture, size, filter), brush);
    }
}
