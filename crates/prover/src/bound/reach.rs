//! Where a box's bottom centre can be: for each row of pixels, a list of spans.
//!
//! Row `r` holds the heights above `r` by less than a pixel. Row 0 stands for all that is above the
//! level, and the last row for all that is below it.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::faults::Fault;
use super::launch_spots::LaunchSpot;
use super::powers::{ENDLESS, EPSILON, Powers, TICK_SECONDS};
use super::spans::{Span, merge, within, without};
use super::tiles::TileBoxes;
use super::{GiveUp, WorkLimit};
use crate::geometry::Region;

#[derive(Clone)]
pub(super) struct Reach {
    rows: Vec<Vec<Span>>,
    /// Where the smallest box is not certainly blocked.
    free: Vec<Vec<Span>>,
    /// Where walls must be taken in turn: for each side, what is reached other than by a jump off it.
    fresh_for: [Vec<Vec<Span>>; 2],
    powers: Powers,
    /// For each launch spot, by its bits, how much of it had been reached when it was last flown from.
    flown: FxHashMap<[u64; 6], f64>,
}

impl Reach {
    pub(super) fn new(tiles: &TileBoxes) -> Self {
        let rows = vec![Vec::new(); tiles.height as usize + 2];
        Self {
            free: rows.clone(),
            rows,
            fresh_for: Default::default(),
            powers: Powers::default(),
            flown: FxHashMap::default(),
        }
    }

    fn row(&self, y: f64) -> usize {
        (y.ceil() as usize).min(self.rows.len() - 1)
    }

    fn rows_of(&self, area: Region) -> RangeInclusive<usize> {
        self.row(area.top)..=self.row(area.bottom)
    }

    /// `barriers` are boxes of spots, which block as well as the tiles. What has been reached stays so.
    pub(super) fn set_rules(
        &mut self,
        tiles: &TileBoxes,
        powers: Powers,
        barriers: &[Region],
        work_limit: &WorkLimit,
    ) -> Result<(), GiveUp> {
        let last = self.rows.len() - 1;
        let mut cuts: Vec<Vec<Span>> = vec![Vec::new(); last + 1];
        let walls = tiles
            .walls
            .iter()
            .map(|wall| (powers.surely_inside(*wall), wall.bottom >= tiles.height));
        for (area, is_lowest) in
            walls.chain(barriers.iter().map(|area| (*area, area.bottom == f64::INFINITY)))
        {
            // What is still alive below the level overlaps its lowest tiles, if no others.
            let end = if is_lowest { last + 1 } else { self.row(area.bottom) };
            let first = if area.top == f64::NEG_INFINITY { 0 } else { self.row(area.top) + 1 };
            work_limit.spend(end.saturating_sub(first) / 4)?;
            (first..end).for_each(|row| cuts[row].push([area.left, area.right]));
        }
        // One that is quick enough gets under a wall and out again before the pit takes it.
        if powers.outlives_pits || powers.stride().across >= tiles.cell + powers.width[0] {
            cuts[last].clear();
        }
        let half = powers.width[0] / 2.0 - EPSILON;
        self.free =
            cuts.into_iter().map(|cuts| without([half, tiles.width - half], cuts)).collect();
        if powers.alternates_walls && self.fresh_for[0].is_empty() {
            // It will all be flown again.
            self.fresh_for = [(); 2].map(|()| vec![Vec::new(); last + 1]);
        }
        self.powers = powers;
        self.flown.clear();
        Ok(())
    }

    /// Adds spots that a character is put on. One that is put inside a wall could walk through it.
    pub(super) fn put(&mut self, spots: Region) -> Result<(), GiveUp> {
        for row in self.rows_of(spots) {
            let span = [spots.left, spots.right];
            within(&self.free[row], span).find(|free| *free == span).ok_or(GiveUp)?;
            self.add(row, &[span], None);
        }
        Ok(())
    }

    /// Adds those spots of a box that aren't blocked.
    pub(super) fn put_where_free(&mut self, spots: Region) {
        for row in self.rows_of(spots) {
            let spans: Vec<_> = within(&self.free[row], [spots.left, spots.right]).collect();
            self.add(row, &spans, None);
        }
    }

    /// `wall` is the side that was jumped from, if that can't be jumped from again.
    fn add(&mut self, row: usize, spans: &[Span], wall: Option<usize>) {
        let others = self.fresh_for.iter_mut().enumerate().filter(|(side, _)| wall != Some(*side));
        for known in others.filter_map(|(_, rows)| rows.get_mut(row)).chain([&mut self.rows[row]]) {
            if spans.iter().any(|span| within(known, *span).next() != Some(*span)) {
                known.extend(spans);
                merge(known);
            }
        }
    }

    /// The spans of a row from which a flight can begin at a launch spot.
    fn starts(&self, launch: LaunchSpot, row: usize) -> impl Iterator<Item = Span> {
        let rows = launch.wall.map_or(&self.rows, |side| &self.fresh_for[side]);
        within(&rows[row], [launch.area.left, launch.area.right])
    }

    pub(super) fn parts(&self, area: Region) -> impl Iterator<Item = Span> {
        self.rows_of(area).flat_map(move |row| within(&self.rows[row], [area.left, area.right]))
    }

    pub(super) fn meets(&self, area: Region) -> bool {
        self.parts(area).next().is_some()
    }

    /// Flies from every launch spot that is reached until nothing more is.
    pub(super) fn explore(
        &mut self,
        launches: &[LaunchSpot],
        work_limit: &WorkLimit,
    ) -> Result<(), GiveUp> {
        let mut order: Vec<usize> = (0..launches.len()).collect();
        order.sort_by(|a, b| launches[*a].area.left.total_cmp(&launches[*b].area.left));
        let mut layer = vec![Vec::new(); self.rows.len()];
        loop {
            let mut has_flown = false;
            for &place in &order {
                let launch = launches[place];
                work_limit.spend(1 + self.rows_of(launch.area).count() / 4)?;
                // Each part counts for something, even a single point.
                let parts = self.rows_of(launch.area).flat_map(|row| self.starts(launch, row));
                let parts = parts.map(|part| part[1] - part[0] + EPSILON / 8.0);
                let measure: f64 = parts.sum();
                let Region { left, top, right, bottom } = launch.area;
                let side = launch.wall.map_or(-1.0, |side| side as f64);
                let key = [left, top, right, bottom, launch.height, side].map(f64::to_bits);
                if measure > 0.0 && self.flown.insert(key, measure) != Some(measure) {
                    has_flown = true;
                    work_limit.spend(self.fly(launch, &mut layer))?;
                }
            }
            if !has_flown {
                return Ok(());
            }
            order.reverse();
        }
    }

    /// A flight sinks for as long as a late jump still works. Then it goes up and down, and again
    /// for each jump or dash that it has in the air. Gives the work done.
    fn fly(&mut self, launch: LaunchSpot, layer: &mut [Vec<Span>]) -> usize {
        let (mut highest, mut lowest) = self.rows_of(launch.area).into_inner();
        for (row, spans) in layer.iter_mut().enumerate().take(lowest + 1).skip(highest) {
            spans.extend(self.starts(launch, row));
        }
        let apex = self.row(launch.area.top - self.powers.rise(launch.height));
        let mut carried = Vec::new();
        if !Fault::NoLateJump.is_planted() {
            let latest = self.row(launch.area.bottom + self.powers.late_jump_depth());
            lowest = self.descend(launch, highest..=latest, lowest, layer);
        }
        // A flier can begin another flight from anywhere.
        for _ in 0..=if self.powers.flies() { 0 } else { self.powers.air_moves() } {
            for row in (apex..=lowest).rev() {
                if !self.spread(launch, row, &mut carried, &mut layer[row]) && row < highest {
                    break;
                }
                highest = highest.min(row);
            }
            carried.clear();
            lowest = self.descend(launch, highest..=self.rows.len() - 1, lowest, layer);
        }
        let mut work = 0;
        for (row, found) in layer.iter_mut().enumerate().take(lowest + 1).skip(highest) {
            work += 2 + found.len();
            self.add(row, found, launch.wall);
            found.clear();
        }
        work
    }

    /// Takes a flight down through some rows, and gives the lowest that it has then been in.
    fn descend(
        &self,
        launch: LaunchSpot,
        rows: RangeInclusive<usize>,
        mut lowest: usize,
        layer: &mut [Vec<Span>],
    ) -> usize {
        let mut carried = Vec::new();
        for row in rows {
            if !self.spread(launch, row, &mut carried, &mut layer[row]) && row > lowest {
                break;
            }
            lowest = lowest.max(row);
        }
        lowest
    }

    /// Widens what a flight has in a row, and brings from the last row, as far as walls and time allow.
    fn spread(
        &self,
        launch: LaunchSpot,
        row: usize,
        carried: &mut Vec<Span>,
        spans: &mut Vec<Span>,
    ) -> bool {
        let below = self.powers.height[1] + self.powers.max_fall[1] * TICK_SECONDS;
        let y = row as f64 + if row + 1 == self.rows.len() { below } else { 0.0 };
        let carry = self.powers.carry(launch.height, y - launch.area.top);
        carried.append(spans);
        let open = within(&self.free[row], [launch.area.left - carry, launch.area.right + carry]);
        spans.extend(
            open.filter(|open| carried.iter().any(|it| it[0] <= open[1] && open[0] <= it[1])),
        );
        carried.clone_from(spans);
        !spans.is_empty()
    }

    /// Boxes that cover all that the largest character can, each for `band` rows.
    pub(super) fn bodies(&self, band: usize) -> Vec<Region> {
        let (half, last) = (self.powers.width[1] / 2.0, self.rows.len() - 1);
        let mut bodies = Vec::new();
        for (first, rows) in (0..).step_by(band).zip(self.rows.chunks(band)) {
            let filled =
                || (first..).zip(rows).filter(|(_, row)| !row.is_empty()).map(|(row, _)| row);
            let (Some(top), Some(bottom)) = (filled().next(), filled().last()) else { continue };
            let top = if top == 0 { -ENDLESS } else { top as f64 - 1.0 - self.powers.height[1] };
            let bottom = if bottom == last { ENDLESS } else { bottom as f64 };
            let mut spans = rows.concat();
            merge(&mut spans);
            bodies.extend(spans.iter().map(|span| Region {
                left: span[0] - half,
                right: span[1] + half,
                top,
                bottom,
            }));
        }
        bodies
    }
}
