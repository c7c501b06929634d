//! Which parts of a level some boxes cover.

use std::collections::{BTreeSet, HashSet};

use maps::{Level, PixelRect};

/// The cells of a level that any of some boxes touches.
pub(crate) struct Cover {
    cell: [i32; 2],
    /// One more each way than the level has.
    size: [i32; 2],
    counts: Vec<i32>,
}

impl Cover {
    /// Only the corners of each box are marked, and then summed, so that a huge box costs no more.
    pub(crate) fn new(level: &Level, areas: impl Iterator<Item = PixelRect>) -> Self {
        let cell = level.tile_size();
        let size = [0, 1].map(|axis| (level.size()[axis] + cell[axis] - 1) / cell[axis] + 1);
        let [columns, rows] = size.map(|count| count as usize);
        let mut counts = vec![0; columns * rows];
        let span = |axis: usize, start: i32, length: i32| {
            let last = (start + length.max(1) - 1).div_euclid(cell[axis]);
            [start.div_euclid(cell[axis]), last + 1].map(|it| it.clamp(0, size[axis] - 1) as usize)
        };
        for area in areas {
            let [left, right] = span(0, area.x, area.width);
            let [top, bottom] = span(1, area.y, area.height);
            for (x, y, step) in
                [(left, top, 1), (right, top, -1), (left, bottom, -1), (right, bottom, 1)]
            {
                counts[y * columns + x] += step;
            }
        }
        for row in 0..rows {
            let mut across = 0;
            for place in row * columns..(row + 1) * columns {
                across += counts[place];
                counts[place] =
                    across + place.checked_sub(columns).map_or(0, |above| counts[above]);
            }
        }
        Self { cell, size, counts }
    }

    /// Whether the middle of a box is covered.
    pub(crate) fn has(&self, area: PixelRect) -> bool {
        let column = (area.x + area.width / 2).div_euclid(self.cell[0]);
        let row = (area.y + area.height / 2).div_euclid(self.cell[1]);
        (0..self.size[0]).contains(&column)
            && (0..self.size[1]).contains(&row)
            && self.counts[(row * self.size[0] + column) as usize] > 0
    }
}

/// The boxes that have room above them, where all are cells of one layer.
pub(crate) fn floors(areas: impl Iterator<Item = PixelRect>) -> Vec<PixelRect> {
    let all: HashSet<_> = areas.collect();
    let is_floor =
        |it: &PixelRect| it.y > 0 && !all.contains(&PixelRect { y: it.y - it.height, ..*it });
    all.iter().copied().filter(is_floor).collect()
}

/// How many pixels of a level's width have one of the boxes somewhere in them.
pub(crate) fn breadth(areas: impl Iterator<Item = PixelRect>) -> i64 {
    let spans: BTreeSet<_> = areas.map(|area| (area.x, area.right())).collect();
    let (mut total, mut reached) = (0, i32::MIN);
    for (left, right) in spans {
        total += i64::from((right - left.max(reached)).max(0));
        reached = reached.max(right);
    }
    total
}

/// The least box around some boxes.
pub(crate) fn around(areas: impl Iterator<Item = PixelRect>) -> Option<PixelRect> {
    areas.reduce(|all, area| {
        let (x, y) = (all.x.min(area.x), all.y.min(area.y));
        let (right, bottom) = (all.right().max(area.right()), all.bottom().max(area.bottom()));
        PixelRect { x, y, width: right - x, height: bottom - y }
    })
}

pub(crate) fn grown(area: PixelRect, margin: i32) -> PixelRect {
    let (width, height) = (area.width + 2 * margin, area.height + 2 * margin);
    PixelRect { x: area.x - margin, y: area.y - margin, width, height }
}

/// The box of the same size that is so many boxes across and down.
pub(crate) fn beside(area: PixelRect, [x, y]: [i32; 2]) -> PixelRect {
    PixelRect { x: area.x + x * area.width, y: area.y + y * area.height, ..area }
}
