//! Which cells of a level are empty, a bit for each, so that a fall reads little memory.

use std::ops::Range;

use crate::game::{Game, Ground, Tile, TileDefinition};

/// The most bits that one word holds from any bit of its first byte.
const MOST_ROWS: usize = 56;

/// Water and wind have no shape, but a fall through them is not a plain one.
const NOTHING: TileDefinition = TileDefinition::plain(Tile::Empty);

pub(crate) struct Occupancy {
    rows: usize,
    /// Column by column, set where there is a tile, and padded by a word.
    bits: Vec<u8>,
}

impl Occupancy {
    pub(crate) fn new(game: &Game, ground: &Ground) -> Self {
        let (columns, rows) = (ground.columns as usize, ground.rows as usize);
        let mut bits = vec![0; ground.tiles.len() / 8 + size_of::<u64>()];
        for (row, tiles) in ground.tiles.chunks(columns.max(1)).enumerate() {
            for (column, _) in tiles.iter().enumerate().filter(|(_, tile)| game[**tile] != NOTHING)
            {
                let cell = column * rows + row;
                bits[cell / 8] |= 1 << (cell % 8);
            }
        }
        Self { rows, bits }
    }

    /// Whether some cells are sure to be empty. It is never sure of very many rows.
    #[inline(always)]
    pub(crate) fn are_empty(&self, columns: Range<usize>, rows: Range<usize>) -> bool {
        let from_top = |column: usize| {
            let cell = column * self.rows + rows.start;
            let word = self.bits[cell / 8..].first_chunk().copied().unwrap_or([u8::MAX; 8]);
            u64::from_le_bytes(word) >> (cell % 8)
        };
        // Most boxes are in one column or two, and which of those is hard to predict.
        let outer = from_top(columns.start) | from_top(columns.end - 1);
        let tiles = (columns.start + 1..columns.end - 1).fold(outer, |all, it| all | from_top(it));
        rows.len() <= MOST_ROWS.min(tiles.trailing_zeros() as usize)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::game::TileId;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn it_agrees_with_the_tiles(
            solid in prop::collection::vec(0..5 * 67_usize, 0..6),
            (left, width, top, height) in (0..5_usize, 1..5_usize, 0..67_usize, 1..67_usize),
        ) {
            let mut tiles = vec![TileId::plain(Tile::Empty); 5 * 67];
            solid.iter().for_each(|cell| tiles[*cell] = TileId::plain(Tile::Ladder));
            let game = Game { tiles: TileDefinition::plain_ones(), ..Game::default() };
            let occupancy = Occupancy::new(&game, &Ground { cell_size: 16, columns: 5, rows: 67, tiles });
            let (columns, rows) = (left..5.min(left + width), top..67.min(top + height));
            let has_tile = solid.iter().any(|cell| columns.contains(&(cell % 5)) && rows.contains(&(cell / 5)));
            prop_assert_eq!(occupancy.are_empty(columns, rows.clone()), !has_tile && rows.len() <= MOST_ROWS);
        }
    }
}
