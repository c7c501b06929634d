//! The orders in which editors and asset packs lay out the pieces of a sheet.

use crate::keys::tiles::LayoutName;

/// Which of a cell's eight neighbours it joins: a bit each, clockwise from the one above.
pub(super) type Joins = u8;

const UP: Joins = 1;
const RIGHT: Joins = 4;
const DOWN: Joins = 16;
const LEFT: Joins = 64;
pub(super) const SIDES: Joins = UP | RIGHT | DOWN | LEFT;
/// The steps to the neighbours, in the order of their bits.
pub(super) const AROUND: [[i32; 2]; 8] =
    [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];

/// A corner only shows between two joined sides, which leaves 47 of the 256 ways.
pub(super) fn without_hidden_corners(joins: Joins) -> Joins {
    let sides = joins & SIDES;
    sides | joins & sides.rotate_left(1) & sides.rotate_right(1)
}

/// What the quarter of a cell depends on. Quarters count across and then down.
#[derive(Clone, Copy)]
pub(super) struct QuarterJoins {
    pub sideways: bool,
    pub upright: bool,
    pub corner: bool,
}

impl QuarterJoins {
    pub(super) fn of(joins: Joins, quarter: usize) -> Self {
        let corner: Joins = [128, 2, 32, 8][quarter];
        Self {
            sideways: joins & [LEFT, RIGHT][quarter % 2] != 0,
            upright: joins & [UP, DOWN][quarter / 2] != 0,
            corner: joins & corner != 0,
        }
    }
}

pub(super) enum Pieces {
    /// What each piece joins, if it is used. With 16 of them, corners make no difference.
    Whole(Vec<Option<Joins>>),
    /// Each piece is the ground around a corner of the grid, so a cell is a quarter of four.
    Corners,
    /// A lone block, the four inner corners, and under them a block of two by two.
    Quarters,
}

pub(super) struct Layout {
    pub name: LayoutName,
    /// The columns and rows that a sheet of it can have.
    pub grids: &'static [[u32; 2]],
    pub pieces: Pieces,
}

/// For [`Pieces::Corners`], which corners of each piece are ground: a bit each, as quarters count.
pub(super) const GROUND_CORNERS: [u8; 16] = [4, 10, 13, 12, 9, 14, 15, 7, 2, 3, 11, 5, 0, 8, 6, 1];

const UNUSED: i16 = -1;
#[rustfmt::skip]
const GODOT_16: [i16; 16] = [
    16, 20, 84, 80,
    17, 21, 85, 81,
     1,  5, 69, 65,
     0,  4, 68, 64,
];
#[rustfmt::skip]
const BLOCK_16: [i16; 16] = [
    20, 84, 80, 16,
    21, 85, 81, 17,
     5, 69, 65,  1,
     4, 68, 64,  0,
];
#[rustfmt::skip]
const GODOT_47: [i16; 48] = [
    16, 20, 84, 80, 213,  92, 116,  87, 28, 125,    124, 112,
    17, 21, 85, 81,  29, 127, 253, 113, 31, 119, UNUSED, 245,
     1,  5, 69, 65,  23, 223, 247, 209, 95, 255,    221, 241,
     0,  4, 68, 64, 117,  71, 197,  93,  7, 199,    215, 193,
];
#[rustfmt::skip]
const TILESETTER_47: [i16; 55] = [
        28,    124,    112,     16, 20, 116,  92,  80,  84,    221, UNUSED,
        31,    255,    241,     17, 23, 247, 223, 209, 215,    119, UNUSED,
         7,    199,    193,      1, 29, 253, 127, 113, 125,     93,    117,
         4,     68,     64,      0,  5, 197,  71,  65,  69,     87,    213,
    UNUSED, UNUSED, UNUSED, UNUSED, 21, 245,  95,  81,  85, UNUSED, UNUSED,
];
#[rustfmt::skip]
const WANG_7_BY_7: [i16; 49] = [
     0,   4,  92, 124, 116,  80,   0,
    16,  20,  87, 223, 241,  21,  64,
    29, 117,  85,  71, 221, 125, 112,
    31, 253, 113,  28, 127, 247, 209,
    23, 199, 213,  95, 255, 245,  81,
     5,  84,  93, 119, 215, 193,  17,
     0,   1,   7, 197,  69,  68,  65,
];
#[rustfmt::skip]
const WANG_8_BY_6: [i16; 48] = [
    20,  68, 92, 112,  28, 124, 116, 80,
    21,  84, 87, 221, 127, 255, 241, 17,
    29, 117, 85,  95, 247, 215, 209,  1,
    23, 213, 81,  31, 253, 125, 113, 16,
     5,  69, 93, 119, 223, 255, 245, 65,
     0,   4, 71, 193,   7, 199, 197, 64,
];
#[rustfmt::skip]
const GAMEMAKER_47: [i16; 47] = [
    255, 127, 253, 125, 247, 119, 245, 117, 223,  95, 221, 93, 215, 87, 213, 85,
     31,  29,  23,  21, 124, 116,  92,  84, 241, 209, 113, 81, 199, 71, 197, 69,
     17,  68,  28,  20, 112,  80, 193,  65,   7,   5,  16,  4,   1, 64,   0,
];
/// The bits of the neighbours, in the order that a page is read.
const READING_ORDER: [Joins; 8] = [128, UP, 2, LEFT, RIGHT, 32, DOWN, 8];

const GRIDS_OF_16: &[[u32; 2]] = &[[4, 4], [16, 1], [8, 2]];
const GRIDS_OF_47: &[[u32; 2]] = &[[8, 6], [12, 4], [7, 7], [47, 1], [48, 1], [16, 3], [10, 5]];

/// Where a sheet's pixels don't tell, the first that fits its shape is taken.
pub(super) fn layouts() -> Vec<Layout> {
    use LayoutName as Name;
    let table = |name, grids, table: &[i16]| {
        let pieces = table.iter().map(|joins| Joins::try_from(*joins).ok()).collect();
        Layout { name, grids, pieces: Pieces::Whole(pieces) }
    };
    let clockwise: Vec<Joins> = (0..8).map(|bit| 1 << bit).collect();
    let reading = counted(&READING_ORDER);
    // One well-known table starts from 1, and has the lone block last.
    let reading_from_one = [&[UNUSED], &reading[1..], &[0]].concat();
    vec![
        table(Name::Godot, &[[4, 4]], &GODOT_16),
        table(Name::Block, &[[4, 4]], &BLOCK_16),
        table(Name::Clockwise, GRIDS_OF_16, &counted(&[UP, RIGHT, DOWN, LEFT])),
        table(Name::Reading, GRIDS_OF_16, &counted(&[UP, LEFT, RIGHT, DOWN])),
        Layout { name: Name::Corners, grids: &[[4, 4]], pieces: Pieces::Corners },
        table(Name::Godot, &[[12, 4]], &GODOT_47),
        table(Name::Tilesetter, &[[11, 5]], &TILESETTER_47),
        table(Name::Wang, &[[7, 7]], &WANG_7_BY_7),
        table(Name::GameMaker, GRIDS_OF_47, &[&[UNUSED][..], &GAMEMAKER_47].concat()),
        table(Name::GameMaker, GRIDS_OF_47, &GAMEMAKER_47),
        table(Name::Wang, &[[8, 6]], &WANG_8_BY_6),
        table(Name::Clockwise, GRIDS_OF_47, &counted(&clockwise)),
        table(Name::Reading, GRIDS_OF_47, &reading),
        table(Name::Reading, GRIDS_OF_47, &reading_from_one),
        Layout { name: Name::Quarters, grids: &[[2, 3]], pieces: Pieces::Quarters },
    ]
}

/// Every way of joining, by rising number, where the neighbours are worth 1, 2, 4 and so on.
fn counted(bits: &[Joins]) -> Vec<i16> {
    let joins_of = |number: u32| -> Joins {
        (0..).zip(bits).filter(|(place, _)| number >> place & 1 == 1).map(|(_, bit)| bit).sum()
    };
    let all = (0..1 << bits.len()).map(joins_of);
    all.filter(|joins| without_hidden_corners(*joins) == *joins).map(i16::from).collect()
}

impl Layout {
    /// How many cells a sheet of it must have.
    pub(super) fn len(&self) -> usize {
        match &self.pieces {
            Pieces::Whole(pieces) => pieces.len(),
            Pieces::Corners => GROUND_CORNERS.len(),
            Pieces::Quarters => 6,
        }
    }

    /// For each quarter of a cell, the piece that it is taken from and which quarter of that.
    pub(super) fn sources(&self, joins: Joins) -> [(usize, usize); 4] {
        [0, 1, 2, 3].map(|quarter| {
            let QuarterJoins { sideways, upright, corner } = QuarterJoins::of(joins, quarter);
            match &self.pieces {
                Pieces::Whole(pieces) => {
                    let wanted = if pieces.len() == 16 { joins & SIDES } else { joins };
                    (pieces.iter().position(|it| *it == Some(wanted)).unwrap_or(0), quarter)
                }
                Pieces::Corners => {
                    // Seen from the grid's corner, the cell lies the opposite way.
                    let own = 3 - quarter;
                    let cells =
                        [(true, own), (sideways, own ^ 1), (upright, own ^ 2), (corner, quarter)];
                    let ground: u8 = cells.iter().map(|(is, at)| u8::from(*is) << at).sum();
                    (GROUND_CORNERS.iter().position(|it| *it == ground).unwrap_or(0), own)
                }
                Pieces::Quarters if joins == 0 => (0, quarter),
                Pieces::Quarters if sideways && upright && !corner => (1, quarter),
                Pieces::Quarters => {
                    let column = (quarter % 2) ^ usize::from(sideways);
                    let row = (quarter / 2) ^ usize::from(upright);
                    (2 + 2 * row + column, quarter)
                }
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn each_table_has_every_piece() {
        let all: BTreeSet<Joins> = (0..=u8::MAX).map(without_hidden_corners).collect();
        let by_sides: BTreeSet<Joins> = all.iter().map(|joins| joins & SIDES).collect();
        assert_eq!((all.len(), by_sides.len()), (47, 16));
        for (place, layout) in layouts().into_iter().enumerate() {
            let Pieces::Whole(pieces) = layout.pieces else { continue };
            let wanted = if pieces.len() == 16 { &by_sides } else { &all };
            assert_eq!(&pieces.into_iter().flatten().collect::<BTreeSet<_>>(), wanted, "{place}");
        }
    }
}
