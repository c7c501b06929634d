//! What a level collides with: a grid, and the boxes that are off it.

use crate::geometry::{PixelRect, Point, Rect, encloses};
use crate::rules::TileKind;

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
    /// Solid and one-way boxes whose edges are not those of cells.
    pub blocks: Vec<(PixelRect, TileKind)>,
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
    fn put(&mut self, column: i32, row: i32, kind: TileKind) {
        let Some(index) = self.index(column, row) else { return };
        let cell = &mut self.cells[index];
        *cell = if *cell == TileKind::Ladder || kind == TileKind::Ladder {
            TileKind::Ladder
        } else {
            kind.max(*cell)
        };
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

    pub(super) fn fill(&mut self, area: PixelRect, kind: TileKind) {
        let (column, row, side) = (area.x / self.cell, area.y / self.cell, self.cell);
        if area == (PixelRect { x: column * side, y: row * side, width: side, height: side }) {
            return self.put(column, row, kind);
        }
        let is_on_grid =
            [area.x, area.y, area.width, area.height].iter().all(|it| it % self.cell == 0);
        if !is_on_grid && matches!(kind, TileKind::Solid | TileKind::OneWay) {
            return self.add_block(area, kind);
        }
        let ((left, right), (top, bottom)) =
            (self.span(area.x, area.width), self.span(area.y, area.height));
        let (across, down) = (i64::from(right - left), i64::from(bottom - top));
        for column in left.max(0)..right.min(self.columns) {
            // A slope over several cells rises by at most one of them at each.
            let step = if kind == TileKind::SlopeUp { column - left } else { right - 1 - column };
            let height = |step: i32| ((i64::from(step) * down + across - 1) / across) as i32;
            let (first, surface) = match kind {
                TileKind::SlopeUp | TileKind::SlopeDown => {
                    let rises = height(step + 1) > height(step);
                    (bottom - height(step + 1), if rises { kind } else { TileKind::Solid })
                }
                _ => (top, kind),
            };
            let beneath = if matches!(kind, TileKind::SlopeUp | TileKind::SlopeDown) {
                TileKind::Solid
            } else {
                kind
            };
            for row in first.max(0)..bottom.min(self.rows) {
                self.put(column, row, if row == first { surface } else { beneath });
                self.effort_left -= 1;
            }
        }
    }

    /// A box that carries on from the last one joins it, so a shifted layer makes few.
    fn add_block(&mut self, area: PixelRect, kind: TileKind) {
        if let Some((last, last_kind)) = self.blocks.last_mut()
            && (last.right(), last.y, last.height, *last_kind)
                == (area.x, area.y, area.height, kind)
        {
            last.width += area.width;
        } else if !area.is_empty() {
            self.blocks.push((area, kind));
        }
    }

    /// Fills the cells that an outline mostly covers, with slopes where it cuts across them.
    pub(super) fn trace(&mut self, outline: &[Point], kind: TileKind) {
        let bounds = Rect::around(outline.iter().copied()).rounded();
        let (rows, columns) = (
            self.touched(bounds.y, bounds.bottom(), self.rows),
            self.touched(bounds.x, bounds.right(), self.columns),
        );
        self.effort_left -= (rows.len() * columns.len()).saturating_mul(outline.len()) as i64;
        if self.effort_left < 0 {
            return;
        }
        for row in rows {
            for column in columns.clone() {
                let covers = |(x, y): (f64, f64)| {
                    let at = Point::new(f64::from(column) + x, f64::from(row) + y);
                    encloses(outline, at.times(Point::new(self.cell.into(), self.cell.into())))
                };
                match [(0.5, 0.25), (0.25, 0.5), (0.75, 0.5), (0.5, 0.75)].map(covers) {
                    [false, false, true, true] if kind == TileKind::Solid => {
                        self.put(column, row, TileKind::SlopeUp)
                    }
                    [false, true, false, true] if kind == TileKind::Solid => {
                        self.put(column, row, TileKind::SlopeDown)
                    }
                    covered if covered.iter().filter(|it| **it).count() >= 2 => {
                        self.put(column, row, kind)
                    }
                    _ => {}
                }
            }
        }
    }

    /// The columns or rows, out of `count`, that lie between two edges.
    pub(crate) fn touched(&self, start: i32, end: i32, count: i32) -> std::ops::Range<i32> {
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
        let beneath =
            self.blocks.iter().filter(|(it, _)| it.x < area.right() && area.x < it.right());
        let tops = beneath.map(|(block, _)| block.y).chain(floors.map(|row| row * self.cell));
        let depth = tops.map(|top| area.bottom() - top).filter(|depth| *depth <= deepest).max();
        PixelRect { y: area.y - depth.unwrap_or(0).max(0), ..area }
    }
}
