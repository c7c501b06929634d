//! Where a thing that no player controls can go by itself.

use sim::Num;
use sim::game::{Amount, Behaviour, Level, Object, ObjectType, Tile, VariableId};

use super::powers::{HAIR, Powers};
use super::reach::{Effort, Land, Pad, Reach};
use super::{Doubt, Sure};
use crate::geometry::{Area, real, tile};

/// A wanderer's range is kept as boxes of this many rows.
const BAND: usize = 8;

pub(super) struct Roamer<'a> {
    pub(super) level: &'a Level,
    pub(super) land: &'a Land,
    pub(super) variables: &'a [Num],
    /// The collidable things, as they start.
    pub(super) platforms: &'a [Area],
    pub(super) effort: &'a Effort,
    /// The variables that the answer rests on.
    pub(super) read: Vec<VariableId>,
}

impl Roamer<'_> {
    fn value(&mut self, amount: Amount) -> f64 {
        if let Amount::Variable(id) = amount {
            self.read.push(id);
        }
        real(amount.get(self.variables))
    }

    /// Boxes that hold the thing for as long as no rule or moving solid moves it.
    pub(super) fn range(
        &mut self,
        object: &Object,
        conduct: &[Behaviour],
        start: Area,
    ) -> Sure<Vec<Area>> {
        let (mut speed, mut hops, mut drops, mut pursues, mut minds_ledges) =
            (None, false, false, false, true);
        for behaviour in conduct {
            let own_speed = match *behaviour {
                Behaviour::Path { ref points, .. } if !points.is_empty() => {
                    return Ok(vec![self.along(conduct, start)]);
                }
                Behaviour::Path { .. } => return Err(Doubt),
                Behaviour::Patrol { turn_at_ledges, speed } => {
                    minds_ledges &= self.value(turn_at_ledges) != 0.0;
                    speed
                }
                Behaviour::Chase { speed, .. } | Behaviour::Flee { speed, .. } => {
                    pursues = true;
                    speed
                }
                Behaviour::Hop { .. } | Behaviour::Drop | Behaviour::Shooter { .. } => {
                    hops |= matches!(behaviour, Behaviour::Hop { .. });
                    drops |= *behaviour == Behaviour::Drop;
                    continue;
                }
            };
            speed = Some(self.value(own_speed.unwrap_or(object.speed)).max(speed.unwrap_or(0.0)));
        }
        let own_gravity = self.value(object.gravity);
        let multiple = if drops && own_gravity == 0.0 { 1.0 } else { own_gravity };
        let gravity = if multiple == 0.0 { 0.0 } else { multiple * self.value(self.level.gravity) };
        let max_fall = if gravity == 0.0 { 0.0 } else { self.value(self.level.max_fall) };
        if object.r#type == ObjectType::Projectile || gravity < 0.0 || drops && speed.is_some() {
            return Err(Doubt);
        }
        match speed {
            None if gravity == 0.0 => return Ok(vec![start]),
            None if !hops => return Ok(vec![Area { bottom: self.floor_under(start), ..start }]),
            Some(_) if gravity == 0.0 && !pursues && self.land.slopes.is_empty() => {
                return Ok(vec![Area {
                    left: start.left.min(0.0),
                    right: start.right.max(self.land.width),
                    ..start
                }]);
            }
            Some(_) if gravity > 0.0 && minds_ledges && !hops && !pursues => {
                if let Some(beat) = self.beat(start) {
                    return Ok(vec![beat]);
                }
            }
            _ => {}
        }
        let jump = if hops { self.value(object.jump_height).max(0.0) } else { 0.0 };
        let powers = Powers {
            width: [start.right - start.left; 2],
            height: [start.bottom - start.top; 2],
            speed: speed.unwrap_or(0.0),
            jump,
            strongest: jump,
            gravity: [gravity - 0.25, gravity + 0.25],
            least_max_fall: max_fall,
            most_max_fall: max_fall,
            ..Powers::default()
        };
        self.wander(powers.checked()?, start)
    }

    fn along(&mut self, conduct: &[Behaviour], start: Area) -> Area {
        let mut all = start;
        for behaviour in conduct {
            let Behaviour::Path { points, .. } = behaviour else { continue };
            for [x, y] in points.iter().map(|point| point.map(|offset| self.value(offset))) {
                (all.left, all.right) =
                    (all.left.min(start.left + x), all.right.max(start.right + x));
                (all.top, all.bottom) =
                    (all.top.min(start.top + y), all.bottom.max(start.bottom + y));
            }
        }
        all.grown(HAIR, HAIR)
    }

    fn cells(&self, from: f64, to: f64) -> std::ops::RangeInclusive<i64> {
        let cell = |at: f64| (at / self.land.cell).floor() as i64;
        cell(from + HAIR)..=cell(to - HAIR)
    }

    /// The top of the first tile that stops a straight fall.
    fn floor_under(&self, area: Area) -> f64 {
        let stops = |row: &i64| {
            let is_floor = |column| {
                matches!(tile(&self.level.ground, column, *row), Tile::Solid | Tile::OneWay)
            };
            self.cells(area.left, area.right).any(is_floor)
        };
        let first = (area.bottom / self.land.cell).ceil().max(0.0) as i64;
        (first..self.level.ground.rows.into())
            .find(stops)
            .map_or(1e7, |row| row as f64 * self.land.cell)
    }

    /// The stretch of flat floor that a patroller keeps to, if that is all there is to it.
    fn beat(&self, start: Area) -> Option<Area> {
        let (ground, cell) = (&self.level.ground, self.land.cell);
        let floor =
            (self.floor_under(start) == start.bottom).then_some((start.bottom / cell) as i64)?;
        let goes_on = |column: &i64| {
            let is_wall = |row| tile(ground, *column, row) == Tile::Solid;
            tile(ground, *column, floor) != Tile::Empty
                && !self.cells(start.top, start.bottom).any(is_wall)
        };
        let (first, last) = self.cells(start.left, start.right).into_inner();
        let left = (0..first).rev().take_while(goes_on).last().unwrap_or(first);
        let right = (last + 1..ground.columns.into()).take_while(goes_on).last().unwrap_or(last);
        let beat = Area { left: left as f64 * cell, right: (right + 1) as f64 * cell, ..start };
        let around = beat.grown(cell, start.right - start.left + cell);
        let leads_on =
            |platform: &Area| platform.top == start.bottom && platform.meets(beat.grown(cell, 0.0));
        let is_plain = !self.land.slopes.iter().any(|slope| slope.meets(around))
            && !self.platforms.iter().any(leads_on);
        is_plain.then_some(beat)
    }

    fn wander(&self, powers: Powers, start: Area) -> Sure<Vec<Area>> {
        let mut reach = Reach::new(self.land);
        reach.set_rules(self.land, powers, &[], self.effort)?;
        reach.put(start.spot())?;
        let mut pads = self.land.pads(&powers);
        let tops = self
            .platforms
            .iter()
            .map(|it| Area { bottom: it.top, ..it.grown(powers.width[1] / 2.0 + HAIR, 0.0) });
        pads.extend(tops.chain([start.spot()]).map(|area| Pad { area, height: powers.jump }));
        reach.explore(&pads, self.effort)?;
        Ok(reach.bodies(BAND))
    }
}
