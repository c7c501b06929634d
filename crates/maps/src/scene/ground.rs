//! What a level collides with: a grid, and the boxes that are off it.

use crate::geometry::{PixelRect, Point, Rect, encloses};
use crate::rules::TileKind;
use crate::slopes::{Half, SAMPLES, gentle_cut};
use crate::tile_keys::KeysId;

/// A box of one kind of ground.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Patch {
    pub area: PixelRect,
    pub kind: TileKind,
    pub keys: KeysId,
}

#[derive(Debug, Clone)]
pub struct Ground {
    /// The side of a cell. Cells are square, so a map whose tiles aren't has several to a tile.
    pub cell: i32,
    /// The side that a cell would have if no layer were shifted off the editor's grid.
    pub(super) whole_cell: i32,
    pub columns: i32,
    pub rows: i32,
    /// Row by row.
    pub cells: Vec<TileKind>,
    /// For each cell, the keys of its ground and those of its scenery. Empty if none has any.
    pub keys: Vec<[KeysId; 2]>,
    /// Solid and one-way boxes whose edges are not those of cells.
    pub blocks: Vec<Patch>,
    /// How many more cells may be visited, so that heaps of huge shapes can't take for ever.
    pub(super) effort_left: i64,
}

impl Ground {
    pub(super) fn new(cell: i32, whole_cell: i32, columns: i32, rows: i32) -> Self {
        let cells = vec![TileKind::Empty; columns as usize * rows as usize];
        Self {
            cell,
            whole_cell,
            columns,
            rows,
            cells,
            keys: Vec::new(),
            blocks: Vec::new(),
            effort_left: 200_000_000,
        }
    }

    /// Cells outside the level are empty.
    pub fn at(&self, column: i32, row: i32) -> TileKind {
        self.index(column, row).map_or(TileKind::Empty, |index| self.cells[index])
    }

    pub fn index(&self, column: i32, row: i32) -> Option<usize> {
        let is_inside = (0..self.columns).contains(&column) && (0..self.rows).contains(&row);
        is_inside.then(|| (row * self.columns + column) as usize)
    }

    /// Where layers disagree the firmer kind holds, but a ladder leads through a floor.
    fn put(&mut self, column: i32, row: i32, kind: TileKind, keys: KeysId) {
        let Some(index) = self.index(column, row) else { return };
        let before = self.cells[index];
        let has_ladder = before == TileKind::Ladder || kind == TileKind::Ladder;
        let after = if has_ladder { TileKind::Ladder } else { kind.max(before) };
        self.cells[index] = after;
        if keys != 0 {
            self.keys.resize(self.cells.len(), [0; 2]);
        }
        match self.keys.get_mut(index) {
            Some([_, scenery]) if kind == TileKind::Empty && keys != 0 => *scenery = keys,
            Some([own, _]) if after != before || after == kind && keys != 0 => *own = keys,
            _ => {}
        }
    }

    /// The first cell and the one past the last, with each edge moved to the nearest grid line.
    fn span(&self, start: i32, length: i32) -> (i32, i32) {
        let nearest = |edge: i32| (edge + self.cell / 2).div_euclid(self.cell);
        let middle = (start + length / 2).div_euclid(self.cell);
        match (nearest(start), nearest(start + length)) {
            (first, end) if first < end => (first, end),
            _ => (middle, middle + 1),
        }
    }

    pub(super) fn fill(&mut self, patch: Patch) {
        let Patch { area, kind, keys } = patch;
        let (column, row, side) = (area.x / self.cell, area.y / self.cell, self.cell);
        if area == (PixelRect { x: column * side, y: row * side, width: side, height: side }) {
            return self.put(column, row, kind, keys);
        }
        let is_on_grid =
            [area.x, area.y, area.width, area.height].iter().all(|it| it % self.cell == 0);
        if !is_on_grid && matches!(kind, TileKind::Solid | TileKind::OneWay) {
            return self.add_block(patch);
        }
        let ((left, right), (top, bottom)) =
            (self.span(area.x, area.width), self.span(area.y, area.height));
        let (across, down) = (i64::from(right - left), i64::from(bottom - top));
        for column in left.max(0)..right.min(self.columns) {
            // A slope over several cells rises by at most one of them at each.
            let step =
                if kind.steep() == TileKind::SlopeUp { column - left } else { right - 1 - column };
            let height = |step: i32| ((i64::from(step) * down + across - 1) / across) as i32;
            let (first, surface) = match kind {
                TileKind::SlopeUp | TileKind::SlopeDown => {
                    let rises = height(step + 1) > height(step);
                    (bottom - height(step + 1), if rises { kind } else { TileKind::Solid })
                }
                _ if kind.is_gentle() => {
                    // In halves of a cell. One that has reached its top goes on level.
                    let is_high = kind == kind.gentle(Half::High);
                    let foot = step + if is_high { bottom - top } else { 0 };
                    match bottom - 1 - foot / 2 {
                        row if row < top => (top, TileKind::Solid),
                        row => (row, kind.gentle([Half::Low, Half::High][foot as usize % 2])),
                    }
                }
                _ => (top, kind),
            };
            let beneath = if kind.is_slope() { TileKind::Solid } else { kind };
            for row in first.max(0)..bottom.min(self.rows) {
                self.put(column, row, if row == first { surface } else { beneath }, keys);
                self.effort_left -= 1;
            }
        }
    }

    /// A box that carries on from the last one joins it, so a shifted layer makes few.
    fn add_block(&mut self, block: Patch) {
        let area = block.area;
        if let Some(last) = self.blocks.last_mut()
            && (last.area.right(), last.area.y, last.area.height) == (area.x, area.y, area.height)
            && (last.kind, last.keys) == (block.kind, block.keys)
        {
            last.area.width += area.width;
        } else if !area.is_empty() {
            self.blocks.push(block);
        }
    }

    /// Fills the cells that an outline mostly covers, with slopes where it cuts across them.
    pub(super) fn trace(
        &mut self,
        outline: &[Point],
        kind: TileKind,
        keys: KeysId,
        is_gentle: bool,
    ) {
        let is_gentle = is_gentle && kind == TileKind::Solid;
        let effort = outline.len() * if is_gentle { SAMPLES as usize / 2 } else { 1 };
        let bounds = Rect::around(outline.iter().copied()).rounded();
        let (rows, columns) = (
            self.touched(bounds.y, bounds.bottom(), self.rows),
            self.touched(bounds.x, bounds.right(), self.columns),
        );
        self.effort_left -= (rows.len() * columns.len()).saturating_mul(effort) as i64;
        if self.effort_left < 0 {
            return;
        }
        for row in rows {
            for column in columns.clone() {
                let covers = |(x, y): (f64, f64)| {
                    let at = Point::new(f64::from(column) + x, f64::from(row) + y);
                    encloses(outline, at.times(Point::new(self.cell.into(), self.cell.into())))
                };
                if is_gentle && let Some(half) = gentle_cut(|at| covers((at.x, at.y))) {
                    self.put(column, row, half, keys);
                    continue;
                }
                match [(0.5, 0.25), (0.25, 0.5), (0.75, 0.5), (0.5, 0.75)].map(covers) {
                    [false, false, true, true] if kind == TileKind::Solid => {
                        self.put(column, row, TileKind::SlopeUp, keys)
                    }
                    [false, true, false, true] if kind == TileKind::Solid => {
                        self.put(column, row, TileKind::SlopeDown, keys)
                    }
                    covered if covered.iter().filter(|it| **it).count() >= 2 => {
                        self.put(column, row, kind, keys)
                    }
                    _ => {}
                }
            }
        }
    }

    /// The columns or rows, out of `count`, that lie between two edges.
    pub fn touched(&self, start: i32, end: i32, count: i32) -> std::ops::Range<i32> {
        start.div_euclid(self.cell).max(0)..((end - 1).div_euclid(self.cell) + 1).min(count)
    }

    /// The box lifted out of the floor, if it was placed less than half a cell deep in it.
    pub fn lifted(&self, area: PixelRect) -> PixelRect {
        let deepest = self.whole_cell / 2;
        let rows = self.touched(area.bottom() - deepest.max(1), area.bottom(), self.rows);
        let columns = self.touched(area.x, area.right(), self.columns);
        let is_floor = |column, row| {
            self.at(column, row) == TileKind::Solid && self.at(column, row - 1) != TileKind::Solid
        };
        let floors = rows.filter(|row| columns.clone().any(|column| is_floor(column, *row)));
        let beneath = self
            .blocks
            .iter()
            .map(|it| it.area)
            .filter(|it| it.x < area.right() && area.x < it.right());
        let tops = beneath.map(|block| block.y).chain(floors.map(|row| row * self.cell));
        let depth = tops.map(|top| area.bottom() - top).filter(|depth| *depth <= deepest).max();
        PixelRect { y: area.y - depth.unwrap_or(0).max(0), ..area }
    }
}
