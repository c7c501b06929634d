//! Tiles that join: a sheet of edges and corners, from which each cell's neighbours choose.

mod guess;
mod layouts;

use std::collections::HashMap;

use sim::game::{Animation, Frame, Picture, SpriteId, Tile, TileTraits};

use self::layouts::{AROUND, Joins, Layout, layouts, without_hidden_corners};
use super::still;
use crate::keys::tiles::LayoutName;
use crate::read::Reader;
use crate::read::fields::Field;
use crate::report::Span;

const BUILT_IN_GROUND: &str = "ground";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct AutotileId(u32);

#[derive(Default)]
pub(super) struct Autotiles {
    all: Vec<Autotile>,
    /// Tiles join if their sheets are the same, however each was written.
    known: HashMap<(Vec<Frame>, Option<LayoutName>), AutotileId>,
    ground: Option<AutotileId>,
}

struct Autotile {
    layout: Layout,
    /// Each piece has a frame for each of the sheet's.
    pieces: Vec<Vec<Frame>>,
    loops: bool,
    /// By [`Joins`]. Each is made when a cell first needs it.
    sprites: Vec<Option<SpriteId>>,
    written_at: Option<Span>,
}

/// What lies beside a cell.
pub(crate) enum Neighbour {
    OutsideLevel,
    Cell { autotile: Option<AutotileId>, kind: Tile, is_liquid: bool },
}

impl Reader<'_> {
    pub(crate) fn autotile(
        &mut self,
        field: Field,
        name: Option<LayoutName>,
    ) -> Option<AutotileId> {
        match field.node.boolean() {
            Some(false) => None,
            Some(true) => self.built_in_ground(),
            None => {
                let sheet = self.image(field)?;
                self.add_autotile(sheet, name, Some(field.span()))
            }
        }
    }

    pub(crate) fn built_in_ground(&mut self) -> Option<AutotileId> {
        if self.art.autotiles.ground.is_none() {
            let sheet = self.default_sprite(BUILT_IN_GROUND, false)?;
            self.art.autotiles.ground = self.add_autotile(sheet, None, None);
        }
        self.art.autotiles.ground
    }

    fn add_autotile(
        &mut self,
        sheet: SpriteId,
        name: Option<LayoutName>,
        written_at: Option<Span>,
    ) -> Option<AutotileId> {
        let Animation { frames, loops } = self.game[sheet].idle.clone();
        if let Some(known) = self.art.autotiles.known.get(&(frames.clone(), name)) {
            return Some(*known);
        }
        let mut readings = readings(&frames, name, self.game.tile_size);
        if readings.is_empty() {
            self.report.error(written_at?, no_fit(&frames, name));
            return None;
        }
        let first_frames = |pieces: &[Vec<Frame>]| pieces.iter().map(|it| it[0]).collect();
        let stills: Vec<_> = readings.iter().map(|(it, all)| (it, first_frames(all))).collect();
        let place = guess::likeliest(&self.game, &stills);
        let (layout, pieces) = readings.swap_remove(place);
        let autotiles = &mut self.art.autotiles;
        let id = AutotileId(autotiles.all.len() as u32);
        autotiles.all.push(Autotile {
            layout,
            pieces,
            loops,
            sprites: vec![None; 256],
            written_at,
        });
        autotiles.known.insert((frames, name), id);
        Some(id)
    }

    /// The piece for a cell of this `kind`. `beside` is given the steps across and down from it.
    pub(crate) fn joined_piece(
        &mut self,
        id: AutotileId,
        kind: Tile,
        beside: impl Fn([i32; 2]) -> Neighbour,
    ) -> SpriteId {
        // The built-in ground has grass wherever it is open to the sky, and only there.
        let is_ground = self.art.autotiles.ground == Some(id);
        let is_wall = is_ground || !matches!(kind, Tile::OneWay | Tile::Ladder);
        let joins = |step: [i32; 2]| match beside(step) {
            Neighbour::OutsideLevel => !(is_ground && step == [0, -1]),
            Neighbour::Cell { autotile, kind, is_liquid } => {
                autotile == Some(id)
                    || is_wall && kind != Tile::Solid && kind.traits().contains(TileTraits::WALL)
                    || is_ground && (kind == Tile::Solid || is_liquid && step[1] < 0)
            }
        };
        let bits = (0..).zip(AROUND).map(|(bit, step)| Joins::from(joins(step)) << bit);
        self.piece_for(id, without_hidden_corners(bits.sum()))
    }

    fn piece_for(&mut self, id: AutotileId, joins: Joins) -> SpriteId {
        let autotile = &self.art.autotiles.all[id.0 as usize];
        if let Some(sprite) = autotile.sprites[usize::from(joins)] {
            return sprite;
        }
        let (sources, loops, span) =
            (autotile.layout.sources(joins), autotile.loops, autotile.written_at);
        let quarters = sources.map(|(piece, quarter)| (autotile.pieces[piece].clone(), quarter));
        let mut frames = quarters[0].0.clone();
        if sources != [0, 1, 2, 3].map(|quarter| (sources[0].0, quarter)) {
            for (place, frame) in frames.iter_mut().enumerate() {
                if let Err(cause) = self.allow_picture(frame.width.into(), frame.height.into()) {
                    span.inspect(|span| self.report.error(*span, format!("this sheet {cause}")));
                    break;
                }
                let picture = self.put_together(quarters.each_ref().map(|it| (it.0[place], it.1)));
                *frame = Frame { millis: frame.millis, ..self.add_picture(picture) };
            }
        }
        let sprite = self.add_sprite(still(Animation { frames, loops }));
        self.art.autotiles.all[id.0 as usize].sprites[usize::from(joins)] = Some(sprite);
        sprite
    }

    /// A piece whose quarters are each some quarter of another.
    fn put_together(&self, quarters: [(Frame, usize); 4]) -> Picture {
        let Frame { width, height, .. } = quarters[0].0;
        let pixel = |at: u32| {
            let (x, y) = (at % width, at / width);
            let own = usize::from(x >= width / 2) + 2 * usize::from(y >= height / 2);
            let (piece, from) = quarters[own];
            let shift = |is_moved: bool, length: u32| if is_moved { length / 2 } else { 0 };
            let x = (x + shift((own ^ from) & 1 != 0, width)) * piece.width / width % piece.width;
            let y =
                (y + shift((own ^ from) & 2 != 0, height)) * piece.height / height % piece.height;
            let picture = &self.game[piece.picture];
            picture.rgba.as_chunks::<4>().0[((piece.y + y) * picture.width + piece.x + x) as usize]
        };
        Picture { width, height, rgba: (0..width * height).flat_map(pixel).collect() }
    }
}

/// Each layout that an image could have, with its pieces, the likeliest first.
fn readings(
    frames: &[Frame],
    name: Option<LayoutName>,
    tile_size: u32,
) -> Vec<(Layout, Vec<Vec<Frame>>)> {
    let named = || layouts().into_iter().filter(|it| name.is_none_or(|name| it.name == name));
    let Frame { width, height, picture, .. } = frames[0];
    // Frames that were cut from one file, or are no larger than a tile, are the pieces themselves.
    let are_pieces = frames.len() > 1
        && (frames.iter().all(|it| it.picture == picture) || width < 2 * tile_size);
    let mut found = Vec::new();
    for layout in named() {
        let mut grids = layout.grids.iter().filter(|[x, y]| (x * y) as usize >= layout.len());
        let pieces: Option<Vec<Vec<Frame>>> = if are_pieces {
            let fits = frames.len() == layout.len()
                || grids.any(|[x, y]| (x * y) as usize == frames.len());
            fits.then(|| frames.iter().map(|frame| vec![*frame]).collect())
        } else {
            let is_square = |[x, y]: &&[u32; 2]| width % x == 0 && width / x * y == height;
            grids.find(is_square).map(|grid| cut(frames, *grid))
        };
        found.extend(pieces.map(|pieces| (layout, pieces)));
    }
    found.sort_by_key(|(_, pieces)| pieces[0][0].width != tile_size);
    found
}

fn cut(frames: &[Frame], [columns, rows]: [u32; 2]) -> Vec<Vec<Frame>> {
    let part = |frame: &Frame, place: u32| {
        let (width, height) = ((frame.width / columns).max(1), (frame.height / rows).max(1));
        let x = frame.x + (place % columns * width).min(frame.width - width);
        let y = frame.y + (place / columns * height).min(frame.height - height);
        Frame { x, y, width, height, ..*frame }
    };
    (0..columns * rows).map(|place| frames.iter().map(|it| part(it, place)).collect()).collect()
}

fn no_fit(frames: &[Frame], name: Option<LayoutName>) -> String {
    let Frame { width, height, .. } = frames[0];
    let given = match frames.len() {
        1 => format!("is {width} × {height} pixels"),
        count => format!("has {count} frames of {width} × {height} pixels"),
    };
    let named = layouts().into_iter().filter(|it| name.is_none_or(|name| it.name == name));
    let mut grids: Vec<String> = Vec::new();
    for [columns, rows] in named.map(|layout| layout.grids[0]) {
        let grid = format!("{columns} × {rows}");
        if !grids.contains(&grid) {
            grids.push(grid);
        }
    }
    format!(
        "this sheet {given}, but an \"autotile\"{} is a grid of square pieces: {}; if there are gaps between them, give \"frameWidth\", \"frameHeight\" and \"spacing\"",
        if name.is_some() { " with this \"layout\"" } else { "" },
        grids.join(" or "),
    )
}
