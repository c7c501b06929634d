//! A map's pictures and layers as the game's.

use std::collections::HashMap;

use maps::{ArtLayer, Ground, KeysId, Patch, PixelRect, Point, Scene, TileKind};
use sim::Num;
use sim::game::{Animation, Frame, Layer, LayerArt, Picture, Piece, Sprite, SpriteId};

use super::joining::{Joining, game_drawn};
use super::{OpenMap, tile_of};
use crate::art::files::picture_of;
use crate::art::still;
use crate::art::tile_layers::{Depth, TileStyle, see_through_layers};
use crate::read::Reader;
use crate::read::legend::TileEntry;

/// Past this many pieces in a layer, a plain tile is stretched over a box and not repeated.
const MOST_REPEATED: i64 = 200_000;
/// Past this many, gentle slopes are not drawn, so that a heap of huge ones can't fill the memory.
const MOST_GENTLE: i64 = 4_000_000;

impl Reader<'_> {
    pub(super) fn map_sprite(
        &mut self,
        open: &mut OpenMap,
        picture: usize,
        faces_left: bool,
    ) -> SpriteId {
        *open.sprites.entry((picture, faces_left)).or_insert_with(|| {
            let frames = open.painter.pictures[picture].frames.iter().map(|(pixels, millis)| {
                let [width, height] = pixels.size();
                let picture = match self.allow_picture(width.into(), height.into()) {
                    Ok(()) => picture_of(pixels.clone()),
                    Err(cause) => {
                        self.report.error(open.named_at, format!("a tile of this map {cause}"));
                        Picture { width: 1, height: 1, rgba: vec![0; 4] }
                    }
                };
                Frame { millis: (*millis).max(1), ..self.add_picture(picture) }
            });
            let times = &open.painter.pictures[picture].frames;
            let loops = times.len() == 1 || times.iter().all(|(_, millis)| *millis > 0);
            let idle = Animation { frames: frames.collect(), loops };
            self.add_sprite(Sprite { faces_left, ..still(idle) })
        })
    }

    pub(super) fn map_layers(
        &mut self,
        open: &mut OpenMap,
        scene: &Scene,
        entries: &[TileEntry],
        first_in_front: usize,
    ) -> Vec<Layer> {
        let (mut layers, mut lifted) = (Vec::new(), Vec::new());
        let joining = self.joining(scene, entries);
        for (place, layer) in scene.layers.iter().enumerate() {
            let mut pieces = self.layer_pieces(open, layer, &joining, entries);
            let [x, y] = self.parallax_shift(layer.parallax, scene.parallax_origin);
            pieces.iter_mut().for_each(|(_, area, _)| (area.x, area.y) = (area.x + x, area.y + y));
            let at_depth = |wanted: Depth| -> Vec<_> {
                let kept = pieces.iter().filter(|(.., depth)| *depth == wanted);
                kept.map(|&(sprite, area, _)| (sprite, area)).collect()
            };
            let layer_of = |pieces: Vec<_>, in_front| {
                let is_once = layer.repeat == [false; 2];
                let cells = is_once.then(|| as_cells(&pieces, &scene.ground)).flatten();
                (!pieces.is_empty()).then(|| Layer {
                    parallax: [layer.parallax.x, layer.parallax.y].map(factor),
                    opacity: u8::MAX,
                    in_front,
                    see_through: false,
                    repeats: layer.repeat,
                    art: cells.unwrap_or_else(|| {
                        LayerArt::Pieces(pieces.into_iter().map(piece).collect())
                    }),
                })
            };
            layers.extend(layer_of(at_depth(Depth::Behind), place >= first_in_front));
            lifted.extend(layer_of(at_depth(Depth::Front), true));
            let clearing = at_depth(Depth::SeeThrough).into_iter().map(piece);
            lifted.extend(see_through_layers(clearing.collect()));
        }
        layers.extend(lifted);
        layers
    }

    /// A tile's `autotile` replaces the map's own art, and its `front` lifts that.
    fn layer_pieces(
        &mut self,
        open: &mut OpenMap,
        layer: &ArtLayer,
        joining: &Joining,
        entries: &[TileEntry],
    ) -> Vec<(SpriteId, PixelRect, Depth)> {
        let style = |patch: &Patch| entries[patch.keys as usize].style;
        let styles: HashMap<_, _> =
            layer.keyed.iter().map(|(area, patch)| ([area.x, area.y], style(patch))).collect();
        let mut pieces = self.plain_pieces(game_drawn(layer, entries), joining, entries);
        let mut sprites =
            vec![None; if layer.pieces.is_empty() { 0 } else { open.painter.pictures.len() }];
        pieces.reserve(layer.pieces.len());
        for &(picture, area) in &layer.pieces {
            let style = styles.get(&[area.x, area.y]).copied().unwrap_or_default();
            if style.autotile.is_none() {
                let sprite = &mut sprites[picture];
                let sprite = *sprite.get_or_insert_with(|| self.map_sprite(open, picture, false));
                pieces.push((sprite, area, style.depth));
            }
        }
        pieces
    }

    /// The editors measure parallax from the view's middle, and the game from its corner.
    fn parallax_shift(&self, parallax: Point, origin: Option<Point>) -> [i32; 2] {
        let Some(origin) = origin else { return [0, 0] };
        let shift = |parallax: f64, origin: f64, view: Num| {
            let pixels = (1.0 - parallax) * (view.round() as f64 / 2.0 - origin);
            pixels.round().clamp(-1e8, 1e8) as i32
        };
        [
            shift(parallax.x, origin.x, self.game.view.width),
            shift(parallax.y, origin.y, self.game.view.height),
        ]
    }

    /// The built-in art of the water and the wind that the map has no art for.
    pub(super) fn map_fluids(
        &mut self,
        scene: &Scene,
        entries: &[TileEntry],
        ground: &sim::game::Ground,
    ) -> Vec<Layer> {
        if scene.ground.keys.is_empty() {
            return Vec::new();
        }
        let mut is_plain = vec![false; entries.len()];
        for patch in scene.layers.iter().flat_map(|layer| &layer.plain).filter(|it| it.keys != 0) {
            is_plain[patch.keys as usize] = !entries[patch.keys as usize].has_own_art();
        }
        let lacks_art = |keys: &[KeysId; 2]| keys.iter().any(|id| is_plain[*id as usize]);
        self.fluid_layers(ground, &scene.ground.keys.iter().map(lacks_art).collect::<Vec<_>>())
    }

    fn plain_pieces(
        &mut self,
        patches: impl Iterator<Item = Patch>,
        joining: &Joining,
        entries: &[TileEntry],
    ) -> Vec<(SpriteId, PixelRect, Depth)> {
        let ground = joining.ground;
        let side = (self.game.tile_size as i32).max(ground.cell);
        let mut sprites = HashMap::new();
        let mut sprite = |reader: &mut Self, kind, keys: KeysId, is_top: bool| {
            let art = || reader.tile_art(entries[keys as usize], tile_of(kind));
            sprites.entry((kind, keys)).or_insert_with(art)[usize::from(is_top)]
        };
        let is_open = |column, row| {
            matches!(ground.at(column, row), TileKind::Empty | TileKind::Ladder | TileKind::OneWay)
        };
        let mut pieces = Vec::new();
        for Patch { area: whole, kind, keys } in patches.filter(|it| !it.area.is_empty()) {
            let TileStyle { autotile, depth } =
                self.style_of(entries[keys as usize], tile_of(kind));
            // A gentle slope over several cells has made some of them solid, and left some empty.
            if kind.is_gentle() {
                let cell = ground.cell;
                let columns = ground.touched(whole.x, whole.right(), ground.columns);
                for row in ground.touched(whole.y, whole.bottom(), ground.rows) {
                    for column in columns.clone().filter(|column| !is_open(*column, row)) {
                        let area = PixelRect {
                            x: column * cell,
                            y: row * cell,
                            width: cell,
                            height: cell,
                        };
                        let art =
                            sprite(self, ground.at(column, row), keys, is_open(column, row - 1));
                        pieces.extend(art.map(|art| (art, area, depth)));
                    }
                    if pieces.len() as i64 > MOST_GENTLE {
                        return pieces;
                    }
                }
                continue;
            }
            let [across, down] = [whole.width, whole.height]
                .map(|length| i64::from((length + side / 2) / side).max(1));
            let is_stretched =
                kind.is_slope() || pieces.len() as i64 + across * down > MOST_REPEATED;
            let [across, down] = if is_stretched { [1, 1] } else { [across, down] };
            for (column, row) in
                (0..down).flat_map(|row| (0..across).map(move |column| (column, row)))
            {
                let edge =
                    |length: i32, step: i64, steps: i64| (i64::from(length) * step / steps) as i32;
                let (left, top) =
                    (edge(whole.width, column, across), edge(whole.height, row, down));
                let (width, height) = (
                    edge(whole.width, column + 1, across) - left,
                    edge(whole.height, row + 1, down) - top,
                );
                let area = PixelRect { x: whole.x + left, y: whole.y + top, width, height };
                if let Some(autotile) = autotile {
                    let beside = |step| joining.beside(area, step, whole, autotile);
                    pieces.push((self.joined_piece(autotile, tile_of(kind), beside), area, depth));
                    continue;
                }
                let is_top = row == 0
                    && is_open(
                        area.x.div_euclid(ground.cell),
                        (area.y - 1).div_euclid(ground.cell),
                    );
                pieces.extend(sprite(self, kind, keys, is_top).map(|sprite| (sprite, area, depth)));
            }
        }
        pieces
    }
}

fn factor(parallax: f64) -> Num {
    Num::from_millionths((parallax.clamp(-1000.0, 1000.0) * 1e6).round() as i64)
}

fn piece((sprite, PixelRect { x, y, width, height }): (SpriteId, PixelRect)) -> Piece {
    Piece::plain(sprite, [x, y], [width, height].map(i32::unsigned_abs))
}

/// The pieces as a grid, if each fills a cell of its own. Only the part in view is then drawn.
fn as_cells(pieces: &[(SpriteId, PixelRect)], ground: &Ground) -> Option<LayerArt> {
    const SPARSEST: usize = 64;
    if pieces.len() * SPARSEST < ground.cells.len() {
        return None;
    }
    let (mut cells, mut sprites, mut numbers) =
        (vec![0; ground.cells.len()], Vec::new(), Vec::new());
    for &(sprite, area) in pieces {
        let (column, row, side) = (area.x / ground.cell, area.y / ground.cell, ground.cell);
        let cell = &mut cells[ground.index(column, row)?];
        if *cell != 0
            || area != (PixelRect { x: column * side, y: row * side, width: side, height: side })
        {
            return None;
        }
        numbers.resize(numbers.len().max(sprite.index() + 1), 0);
        if numbers[sprite.index()] == 0 {
            sprites.push(sprite);
            numbers[sprite.index()] = u16::try_from(sprites.len()).ok()?;
        }
        *cell = numbers[sprite.index()];
    }
    Some(LayerArt::Cells { cells, sprites })
}
