//! Where a box's bottom centre can be: for each row of pixels, a list of spans.
//!
//! Row `r` holds the heights above `r` by less than a pixel. Row 0 stands for all that is above the
//! level, and the last row for all that is below it.

use std::cell::Cell;

use rustc_hash::FxHashMap;
use sim::game::{Ground, Tile};

use super::powers::{HAIR, Powers};
use super::{Doubt, Sure};
use crate::geometry::{Area, tile};

pub(super) type Span = [f64; 2];

/// A place from which a flight can begin, and how high the throw from it is.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pad {
    pub(super) area: Area,
    pub(super) height: f64,
}

/// The work that is left for the bound, which gives up on a level too large for it.
pub(super) struct Effort(Cell<usize>);

impl Effort {
    pub(super) fn new(amount: usize) -> Self {
        Self(Cell::new(amount))
    }

    pub(super) fn spend(&self, amount: usize) -> Sure<()> {
        self.0.set(self.0.get().checked_sub(amount).ok_or(Doubt)?);
        Ok(())
    }
}

pub(super) fn merge(spans: &mut Vec<Span>) {
    spans.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
    spans.dedup_by(|next, kept| {
        let joins = next[0] <= kept[1];
        if joins {
            kept[1] = kept[1].max(next[1]);
        }
        joins
    });
}

/// The parts of sorted spans that lie within `[left, right]`.
fn within(spans: &[Span], [left, right]: Span) -> impl Iterator<Item = Span> {
    let first = spans.partition_point(|span| span[1] < left);
    let near = spans[first..].iter().take_while(move |span| span[0] <= right);
    near.map(move |span| [span[0].max(left), span[1].min(right)])
}

/// What is left of `whole` without the insides of some spans.
pub(super) fn without(whole: Span, mut cuts: Vec<Span>) -> Vec<Span> {
    cuts.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
    let (mut left, mut rest) = (whole[0], Vec::new());
    for cut in cuts.into_iter().chain([[whole[1], f64::INFINITY]]) {
        if left <= cut[0].min(whole[1]) {
            rest.push([left, cut[0].min(whole[1])]);
        }
        left = left.max(cut[1]);
    }
    rest
}

/// The spots on which the smallest character certainly overlaps a box.
pub(super) fn surely_inside(area: Area, powers: &Powers) -> Area {
    Area {
        bottom: area.bottom + powers.height[0] - HAIR,
        ..area.grown(powers.width[0] / 2.0 - HAIR, 0.0)
    }
}

/// The spots on which the largest character may overlap or press against a box.
pub(super) fn maybe_touching(area: Area, powers: &Powers) -> Area {
    Area { bottom: area.bottom + powers.height[1], ..area }
        .grown(powers.width[1] / 2.0 + HAIR, HAIR)
}

/// Each run of cells in a row for which `is_it` holds.
pub(super) fn runs(ground: &Ground, is_it: impl Fn(i64, i64) -> bool) -> Vec<Area> {
    let cell = f64::from(ground.cell_size);
    let mut runs: Vec<Area> = Vec::new();
    for row in 0..i64::from(ground.rows) {
        for column in (0..i64::from(ground.columns)).filter(|column| is_it(*column, row)) {
            let (left, top) = (column as f64 * cell, row as f64 * cell);
            match runs.last_mut() {
                Some(run) if run.top == top && run.right == left => run.right += cell,
                _ => runs.push(Area { left, top, right: left + cell, bottom: top + cell }),
            }
        }
    }
    runs
}

/// The level's tiles, as boxes.
pub(super) struct Land {
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) cell: f64,
    pub(super) walls: Vec<Area>,
    /// Without thickness.
    pub(super) floors: Vec<Area>,
    pub(super) slopes: Vec<Area>,
    pub(super) ladders: Vec<Area>,
}

impl Land {
    pub(super) fn new(ground: &Ground) -> Self {
        let at = |column, row| tile(ground, column, row);
        let is_floor =
            |column, row| at(column, row) != Tile::Empty && at(column, row - 1) != Tile::Solid;
        let cell = f64::from(ground.cell_size);
        let slopes =
            runs(ground, |column, row| matches!(at(column, row), Tile::SlopeUp | Tile::SlopeDown));
        Self {
            width: cell * f64::from(ground.columns),
            height: cell * f64::from(ground.rows),
            cell,
            walls: runs(ground, |column, row| at(column, row) == Tile::Solid),
            floors: runs(ground, is_floor)
                .into_iter()
                .map(|run| Area { bottom: run.top, ..run })
                .collect(),
            slopes,
            ladders: runs(ground, |column, row| at(column, row) == Tile::Ladder),
        }
    }

    /// The pads that the tiles give.
    pub(super) fn pads(&self, powers: &Powers) -> Vec<Pad> {
        let half = powers.width[1] / 2.0 + HAIR;
        let own = |area| Pad { area, height: powers.jump };
        let mut pads: Vec<Pad> =
            self.floors.iter().map(|floor| own(floor.grown(half, 0.0))).collect();
        // A slope lifts whatever moves into it, and takes none of its speed.
        let lift = half - powers.width[0] / 2.0 + 1.0;
        let height = powers.strongest.max(self.cell);
        pads.extend(
            self.slopes.iter().map(|slope| Pad { area: slope.grown(half + 1.0, lift), height }),
        );
        let [across, up] = powers.stride();
        if powers.climbs {
            let near =
                |ladder: &Area| maybe_touching(*ladder, powers).grown(across, powers.speed / 60.0);
            pads.extend(self.ladders.iter().map(|ladder| own(near(ladder))));
        }
        if powers.wall_jumps {
            let sides = [0.0, self.width].map(|x| Area {
                left: x,
                right: x,
                top: -1e7,
                bottom: self.height + up,
            });
            pads.extend(self.walls.iter().chain(&sides).flat_map(|wall| wall_pads(*wall, powers)));
        }
        if powers.outlives_pits {
            let below = self.height + 2.0;
            let area = Area { left: 0.0, top: below, right: self.width, bottom: below };
            pads.push(Pad { area, height: 0.0 });
        }
        if powers.flies() {
            pads.push(own(Area {
                left: 0.0,
                top: 0.0,
                right: self.width,
                bottom: self.height + 1.0,
            }));
        }
        pads
    }
}

pub(super) fn wall_pads(wall: Area, powers: &Powers) -> [Pad; 2] {
    [wall.left, wall.right].map(|x| Pad {
        area: maybe_touching(Area { left: x, right: x, ..wall }, powers).grown(1.0 + HAIR, 0.0),
        height: powers.jump,
    })
}

#[derive(Clone)]
pub(super) struct Reach {
    rows: Vec<Vec<Span>>,
    /// Where the smallest box is not certainly blocked.
    free: Vec<Vec<Span>>,
    powers: Powers,
    /// For each pad, by its bits, how much of it had been reached when it was last flown from.
    flown: FxHashMap<[u64; 5], f64>,
}

impl Reach {
    pub(super) fn new(land: &Land) -> Self {
        let rows = vec![Vec::new(); land.height as usize + 2];
        Self { free: rows.clone(), rows, powers: Powers::default(), flown: FxHashMap::default() }
    }

    fn row(&self, y: f64) -> usize {
        (y.ceil() as usize).min(self.rows.len() - 1)
    }

    fn rows_of(&self, area: Area) -> std::ops::RangeInclusive<usize> {
        self.row(area.top)..=self.row(area.bottom)
    }

    /// `barriers` are boxes of spots, which block as well as the tiles. What has been reached stays so.
    pub(super) fn set_rules(
        &mut self,
        land: &Land,
        powers: Powers,
        barriers: &[Area],
        effort: &Effort,
    ) -> Sure<()> {
        let last = self.rows.len() - 1;
        let mut cuts: Vec<Vec<Span>> = vec![Vec::new(); last + 1];
        let tiles = land
            .walls
            .iter()
            .map(|wall| (surely_inside(*wall, &powers), wall.bottom >= land.height));
        for (area, is_lowest) in
            tiles.chain(barriers.iter().map(|area| (*area, area.bottom == f64::INFINITY)))
        {
            // What is still alive below the level overlaps its lowest tiles, if no others.
            let end = if is_lowest { last + 1 } else { self.row(area.bottom) };
            let first = if area.top == f64::NEG_INFINITY { 0 } else { self.row(area.top) + 1 };
            effort.spend(end.saturating_sub(first) / 4)?;
            (first..end).for_each(|row| cuts[row].push([area.left, area.right]));
        }
        if powers.outlives_pits {
            cuts[last].clear();
        }
        let half = powers.width[0] / 2.0 - HAIR;
        self.free = cuts.into_iter().map(|cuts| without([half, land.width - half], cuts)).collect();
        self.powers = powers;
        self.flown.clear();
        Ok(())
    }

    /// Adds spots that a character is put on. One that is put inside a wall could walk through it.
    pub(super) fn put(&mut self, spots: Area) -> Sure<()> {
        for row in self.rows_of(spots) {
            let span = [spots.left, spots.right];
            within(&self.free[row], span).find(|free| *free == span).ok_or(Doubt)?;
            self.rows[row].push(span);
            merge(&mut self.rows[row]);
        }
        Ok(())
    }

    /// Adds those spots of a box that aren't blocked.
    pub(super) fn put_where_free(&mut self, spots: Area) {
        for row in self.rows_of(spots) {
            self.rows[row].extend(within(&self.free[row], [spots.left, spots.right]));
            merge(&mut self.rows[row]);
        }
    }

    pub(super) fn parts(&self, area: Area) -> impl Iterator<Item = Span> {
        self.rows_of(area).flat_map(move |row| within(&self.rows[row], [area.left, area.right]))
    }

    pub(super) fn meets(&self, area: Area) -> bool {
        self.parts(area).next().is_some()
    }

    /// Flies from every pad that is reached until nothing more is.
    pub(super) fn explore(&mut self, pads: &[Pad], effort: &Effort) -> Sure<()> {
        let mut order: Vec<usize> = (0..pads.len()).collect();
        order.sort_by(|a, b| pads[*a].area.left.total_cmp(&pads[*b].area.left));
        let mut layer = vec![Vec::new(); self.rows.len()];
        loop {
            let mut has_flown = false;
            for &place in &order {
                let pad = pads[place];
                effort.spend(1 + self.rows_of(pad.area).count() / 4)?;
                // Each part counts for something, even a single point.
                let parts = self.parts(pad.area).map(|part| part[1] - part[0] + HAIR / 8.0);
                let measure: f64 = parts.sum();
                let Area { left, top, right, bottom } = pad.area;
                let key = [left, top, right, bottom, pad.height].map(f64::to_bits);
                if measure > 0.0 && self.flown.insert(key, measure) != Some(measure) {
                    has_flown = true;
                    effort.spend(self.fly(pad, &mut layer))?;
                }
            }
            if !has_flown {
                return Ok(());
            }
            order.reverse();
        }
    }

    /// A flight goes up and then down, or does so twice with a double jump. Gives the work done.
    fn fly(&mut self, pad: Pad, layer: &mut [Vec<Span>]) -> usize {
        let (mut highest, mut lowest) = self.rows_of(pad.area).into_inner();
        for (row, spans) in layer.iter_mut().enumerate().take(lowest + 1).skip(highest) {
            spans.extend(within(&self.rows[row], [pad.area.left, pad.area.right]));
        }
        let apex = self.row(pad.area.top - self.powers.rise(pad.height));
        let mut carried = Vec::new();
        for _ in 0..if self.powers.double_jumps { 2 } else { 1 } {
            for row in (apex..=lowest).rev() {
                if !self.spread(pad, row, &mut carried, &mut layer[row]) && row < highest {
                    break;
                }
                highest = highest.min(row);
            }
            carried.clear();
            for (row, spans) in layer.iter_mut().enumerate().skip(highest) {
                if !self.spread(pad, row, &mut carried, spans) && row > lowest {
                    break;
                }
                lowest = lowest.max(row);
            }
            carried.clear();
        }
        let mut work = 0;
        for (known, found) in self.rows.iter_mut().zip(layer).take(lowest + 1).skip(highest) {
            work += 2 + found.len();
            found.retain(|span| within(known, *span).next() != Some(*span));
            if !found.is_empty() {
                known.append(found);
                merge(known);
            }
        }
        work
    }

    /// Widens what a flight has in a row, and brings from the last row, as far as walls and time allow.
    fn spread(&self, pad: Pad, row: usize, carried: &mut Vec<Span>, spans: &mut Vec<Span>) -> bool {
        let below = self.powers.height[1] + self.powers.most_max_fall / 60.0;
        let y = row as f64 + if row + 1 == self.rows.len() { below } else { 0.0 };
        let carry = self.powers.carry(pad.height, y - pad.area.top);
        carried.append(spans);
        let open = within(&self.free[row], [pad.area.left - carry, pad.area.right + carry]);
        spans.extend(
            open.filter(|open| carried.iter().any(|it| it[0] <= open[1] && open[0] <= it[1])),
        );
        carried.clone_from(spans);
        !spans.is_empty()
    }

    /// Boxes that cover all that the largest character can, each for `band` rows.
    pub(super) fn bodies(&self, band: usize) -> Vec<Area> {
        let (half, last) = (self.powers.width[1] / 2.0, self.rows.len() - 1);
        let mut bodies = Vec::new();
        for (first, rows) in (0..).step_by(band).zip(self.rows.chunks(band)) {
            let filled =
                || (first..).zip(rows).filter(|(_, row)| !row.is_empty()).map(|(row, _)| row);
            let (Some(top), Some(bottom)) = (filled().next(), filled().last()) else { continue };
            let top = if top == 0 { -1e7 } else { top as f64 - 1.0 - self.powers.height[1] };
            let bottom = if bottom == last { 1e7 } else { bottom as f64 };
            let mut spans = rows.concat();
            merge(&mut spans);
            bodies.extend(spans.iter().map(|span| Area {
                left: span[0] - half,
                right: span[1] + half,
                top,
                bottom,
            }));
        }
        bodies
    }
}
