//! The last steps in drawing a level's tiles: joining them, and lifting some over the objects.

use std::collections::HashMap;

use sim::game::{Ground, Layer, LayerArt, Piece, SpriteId, Tile, TileTraits};

use super::autotile::{AutotileId, Neighbour};
use super::tiles::cell_layer;
use crate::read::Reader;

/// Each patch that turns clear is a layer, so past this many the rest turn clear together.
const MOST_PATCHES: usize = 64;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Depth {
    #[default]
    Behind,
    Front,
    /// In front, but it turns clear while a player is in it.
    SeeThrough,
}

/// What there is to a tile's art besides one picture.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct TileStyle {
    pub autotile: Option<AutotileId>,
    pub depth: Depth,
}

impl Reader<'_> {
    /// `cells` count from 1 into `art`. `object_cells` are those where an object was placed.
    pub(crate) fn tile_layers(
        &mut self,
        ground: &Ground,
        mut cells: Vec<u16>,
        art: &[(SpriteId, TileStyle)],
        object_cells: &[usize],
    ) -> Vec<Layer> {
        let style = |number: u16| number.checked_sub(1).map(|it| art[usize::from(it)].1);
        let depth = |number: u16| style(number).unwrap_or_default().depth;
        let has_front = art.iter().any(|(_, style)| style.depth != Depth::Behind);
        if has_front {
            self.cover_objects(ground, &mut cells, object_cells, |it| depth(it) != Depth::Behind);
        }
        let mut sprites: Vec<SpriteId> = art.iter().map(|(sprite, _)| *sprite).collect();
        let mut numbers = Vec::new();
        let mut joined = cells.clone();
        let tiles = self.game.tiles.clone();
        for (at, own) in cells.iter().enumerate() {
            let Some(autotile) = style(*own).and_then(|it| it.autotile) else { continue };
            let tile_at = |at: usize| tiles[usize::from(ground.tiles[at].0)];
            let place = place_of(ground, at);
            let beside = |step| match step_from(ground, place, step) {
                None => Neighbour::OutsideLevel,
                Some(at) => Neighbour::Cell {
                    autotile: style(cells[at]).and_then(|it| it.autotile),
                    kind: tile_at(at).kind,
                    is_liquid: tile_at(at).surface.liquid,
                },
            };
            let sprite = self.joined_piece(autotile, tile_at(at).kind, beside);
            numbers.resize(numbers.len().max(sprite.index() + 1), 0);
            if numbers[sprite.index()] == 0 {
                sprites.push(sprite);
                numbers[sprite.index()] = u16::try_from(sprites.len()).unwrap_or(*own);
            }
            joined[at] = numbers[sprite.index()];
        }
        if !has_front {
            return vec![cell_layer(joined, sprites)];
        }
        let at_depth = |wanted: Depth| -> Vec<u16> {
            let kept = |(own, shown): (&u16, &u16)| if depth(*own) == wanted { *shown } else { 0 };
            cells.iter().zip(&joined).map(kept).collect()
        };
        let side = ground.cell_size;
        let piece = |(at, number): (usize, u16)| {
            let [x, y] = place_of(ground, at).map(|it| it * side as i32);
            let sprite = sprites[usize::from(number.checked_sub(1)?)];
            Some(Piece::plain(sprite, [x, y], [side; 2]))
        };
        let clearing = at_depth(Depth::SeeThrough).into_iter().enumerate().filter_map(piece);
        let mut layers = vec![cell_layer(at_depth(Depth::Behind), sprites.clone())];
        let front = at_depth(Depth::Front);
        if front.iter().any(|number| *number != 0) {
            layers.push(Layer { in_front: true, ..cell_layer(front, sprites.clone()) });
        }
        layers.extend(see_through_layers(clearing.collect()));
        layers
    }

    /// An object's cell has no tile, which would leave a hole in the cover around a hidden coin.
    fn cover_objects(
        &self,
        ground: &Ground,
        cells: &mut [u16],
        object_cells: &[usize],
        is_front: impl Fn(u16) -> bool,
    ) {
        let beside = |at: usize| {
            SIDE_STEPS.into_iter().filter_map(move |it| step_from(ground, place_of(ground, at), it))
        };
        let place_among = |at: usize| object_cells.binary_search(&at).ok();
        let is_firm = |at: usize| {
            let kind = self.game[ground.tiles[at]].kind;
            kind == Tile::OneWay || kind.traits().contains(TileTraits::WALL)
        };
        let linked = |place: usize| beside(object_cells[place]).filter_map(place_among);
        for group in connected_groups(object_cells.len(), linked) {
            let group = || group.iter().map(|place| object_cells[*place]);
            let around = || group().flat_map(beside).filter(|at| place_among(*at).is_none());
            let is_enclosed = around().all(|at| is_front(cells[at]) || is_firm(at));
            let cover = around().map(|at| cells[at]).find(|number| is_front(*number));
            if let Some(cover) = cover.filter(|_| is_enclosed) {
                group().for_each(|at| cells[at] = cover);
            }
        }
    }
}

const SIDE_STEPS: [[i32; 2]; 4] = [[-1, 0], [1, 0], [0, 1], [0, -1]];

fn place_of(ground: &Ground, at: usize) -> [i32; 2] {
    let columns = ground.columns as usize;
    [at % columns, at / columns].map(|it| it as i32)
}

fn step_from(ground: &Ground, [x, y]: [i32; 2], [across, down]: [i32; 2]) -> Option<usize> {
    let (x, y) = ((x + across) as u32, (y + down) as u32);
    (x < ground.columns && y < ground.rows).then(|| (y * ground.columns + x) as usize)
}

/// A layer for each patch of pieces that touch, so that finding one secret doesn't show the rest.
pub(crate) fn see_through_layers(pieces: Vec<Piece>) -> Vec<Layer> {
    let places: HashMap<_, _> =
        pieces.iter().enumerate().map(|(at, it)| ([it.x, it.y], at)).collect();
    let linked = |at: usize| {
        let (Piece { x, y, width, height, .. }, places) = (pieces[at], &places);
        SIDE_STEPS.into_iter().filter_map(move |[across, down]| {
            places.get(&[x + across * width as i32, y + down * height as i32]).copied()
        })
    };
    let mut patches = connected_groups(pieces.len(), linked);
    if patches.len() > MOST_PATCHES {
        let rest = patches.split_off(MOST_PATCHES - 1).concat();
        patches.push(rest);
    }
    let layer = |patch: Vec<usize>| Layer {
        in_front: true,
        see_through: true,
        art: LayerArt::Pieces(patch.into_iter().map(|at| pieces[at]).collect()),
        ..cell_layer(Vec::new(), Vec::new())
    };
    patches.into_iter().map(layer).collect()
}

/// The numbers below `count`, in groups that `linked` leads between.
fn connected_groups<I: Iterator<Item = usize>>(
    count: usize,
    linked: impl Fn(usize) -> I,
) -> Vec<Vec<usize>> {
    let (mut groups, mut is_taken) = (Vec::new(), vec![false; count]);
    let mut take = |member: usize| !std::mem::replace(&mut is_taken[member], true);
    for first in 0..count {
        let (mut group, mut next) = (Vec::from_iter(take(first).then_some(first)), 0);
        while let Some(&member) = group.get(next) {
            group.extend(linked(member).filter(|it| take(*it)));
            next += 1;
        }
        groups.extend((!group.is_empty()).then_some(group));
    }
    groups
}
