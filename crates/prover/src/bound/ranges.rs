//! Where a thing that no player controls can go by itself.

use sim::game::{Behaviour, Expr, Game, Level, Object, ObjectType, VariableId};
use sim::{Home, Num};

use super::launch_spots::LaunchSpot;
use super::ledger::{Actor, EVERYWHERE};
use super::powers::{ENDLESS, EPSILON, Powers, SPEED_ROUNDING};
use super::reach::Reach;
use super::tiles::{TileBoxes, TileRole, role};
use super::{GiveUp, WorkLimit};
use crate::geometry::{Region, real};

/// A wanderer's range is kept as boxes of this many rows.
const BAND: usize = 8;

pub(super) struct RangeFinder<'a> {
    pub(super) game: &'a Game,
    pub(super) level: &'a Level,
    pub(super) tiles: &'a TileBoxes,
    pub(super) variables: &'a [Num],
    /// The collidable things, as they start.
    pub(super) platforms: &'a [Region],
    pub(super) work_limit: &'a WorkLimit,
}

/// The present values of amounts, and the variables that an answer therefore rests on.
struct Reading<'a> {
    variables: &'a [Num],
    read: Vec<VariableId>,
}

impl Reading<'_> {
    fn value(&mut self, amount: Expr) -> f64 {
        match amount {
            Expr::Variable(id) => self.read.push(id),
            Expr::Fixed(_) => {}
        }
        real(amount.get(self.variables))
    }
}

impl RangeFinder<'_> {
    /// An undisturbed thing in some place, which a `path` has taken it to by an offset.
    pub(super) fn actor(&self, at: Home, offset: [f64; 2]) -> Actor {
        let (object, conduct, start) =
            (&self.game[at.object], &self.game[at.conduct], at.rect.into());
        let mut reading = Reading { variables: self.variables, read: Vec::new() };
        let is_on_path = conduct.iter().any(|it| matches!(it, Behaviour::Path { .. }));
        let range = match is_on_path {
            true => vec![along_path(conduct, start, offset, &mut reading)],
            false => self.range(object, conduct, start, &mut reading).unwrap_or(vec![EVERYWHERE]),
        };
        let is_being = [ObjectType::Character, ObjectType::Enemy].contains(&object.r#type);
        let has_weight = object.gravity != Num::ZERO.into();
        let height = self.tiles.height;
        let may_fall_out = range.iter().any(|it| it.bottom > height && range != [start]);
        Actor {
            conduct: at.conduct,
            start: Some(start),
            size: start.size(),
            is_mortal: object.lifetime.is_some() || may_fall_out || start.top >= height,
            range,
            rests_on: reading.read,
            is_loose: !is_on_path && (is_being || has_weight || !conduct.is_empty()),
            is_on_path,
            moves_like_a_character: conduct.iter().all(|it| is_being && keeps_its_pace(it)),
            ..Actor::spawned(self.game, at.object)
        }
    }

    /// Whether a loose thing that comes back here may be moved out of a wall or a platform.
    pub(super) fn may_be_nudged(&self, area: Region) -> Result<bool, GiveUp> {
        let tiles = self.tiles;
        self.work_limit.spend((tiles.walls.len() + self.platforms.len()) / 8)?;
        let inside = area.grown(-EPSILON / 8.0, -EPSILON / 8.0);
        let others = self.platforms.iter().filter(|it| **it != area);
        let mut blocks = tiles.walls.iter().chain(&tiles.slopes).chain(others);
        Ok(area.left < 0.0 || area.right > tiles.width || blocks.any(|it| it.meets(inside)))
    }

    /// Whether other things may decide where it is nudged to, so that once is no guide to the next.
    pub(super) fn is_among_platforms(&self, area: Region) -> bool {
        let [across, upright] = area.size().map(|side| side + self.tiles.cell);
        self.platforms.iter().any(|it| *it != area && it.meets(area.grown(across, upright)))
    }

    /// Boxes that hold the thing for as long as no rule or moving solid moves it.
    fn range(
        &self,
        object: &Object,
        conduct: &[Behaviour],
        start: Region,
        reading: &mut Reading<'_>,
    ) -> Result<Vec<Region>, GiveUp> {
        let (mut speed, mut hops, mut drops, mut pursues, mut minds_ledges) =
            (None, false, false, false, true);
        for behaviour in conduct {
            let own_speed = match *behaviour {
                Behaviour::Path { .. } => return Err(GiveUp),
                Behaviour::Patrol { turn_at_ledges, speed } => {
                    minds_ledges &= reading.value(turn_at_ledges) != 0.0;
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
            speed =
                Some(reading.value(own_speed.unwrap_or(object.speed)).max(speed.unwrap_or(0.0)));
        }
        let own_gravity = reading.value(object.gravity);
        let multiple = if drops && own_gravity == 0.0 { 1.0 } else { own_gravity };
        let gravity =
            if multiple == 0.0 { 0.0 } else { multiple * reading.value(self.level.gravity) };
        let max_fall = if gravity == 0.0 { 0.0 } else { reading.value(self.level.max_fall) };
        if object.r#type == ObjectType::Projectile || gravity < 0.0 || drops && speed.is_some() {
            return Err(GiveUp);
        }
        match speed {
            None if gravity == 0.0 => return Ok(vec![start]),
            None if !hops => return Ok(vec![Region { bottom: self.floor_under(start), ..start }]),
            Some(_) if gravity == 0.0 && !pursues && self.tiles.slopes.is_empty() => {
                return Ok(vec![Region {
                    left: start.left.min(0.0),
                    right: start.right.max(self.tiles.width),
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
        let jump = if hops { reading.value(object.jump_height).max(0.0) } else { 0.0 };
        let powers = Powers {
            width: [start.right - start.left; 2],
            height: [start.bottom - start.top; 2],
            speed: speed.unwrap_or(0.0),
            jump,
            strongest: jump,
            gravity: [gravity - SPEED_ROUNDING, gravity + SPEED_ROUNDING],
            max_fall: [max_fall; 2],
            ..Powers::default()
        };
        self.wander(powers.checked()?, start)
    }

    fn cells(&self, from: f64, to: f64) -> std::ops::RangeInclusive<i64> {
        let cell = |at: f64| (at / self.tiles.cell).floor() as i64;
        cell(from + EPSILON)..=cell(to - EPSILON)
    }

    /// The top of the first tile that stops a straight fall.
    fn floor_under(&self, area: Region) -> f64 {
        let stops = |row: &i64| {
            let is_floor = |column| {
                [TileRole::Wall, TileRole::Floor].contains(&role(
                    self.game,
                    &self.level.ground,
                    column,
                    *row,
                ))
            };
            self.cells(area.left, area.right).any(is_floor)
        };
        let first = (area.bottom / self.tiles.cell).ceil().max(0.0) as i64;
        (first..self.level.ground.rows.into())
            .find(stops)
            .map_or(ENDLESS, |row| row as f64 * self.tiles.cell)
    }

    /// The stretch of flat floor that a patroller keeps to, if that is all there is to it.
    fn beat(&self, start: Region) -> Option<Region> {
        let (ground, cell) = (&self.level.ground, self.tiles.cell);
        let floor =
            (self.floor_under(start) == start.bottom).then_some((start.bottom / cell) as i64)?;
        let goes_on = |column: &i64| {
            let is_wall = |row| role(self.game, ground, *column, row) == TileRole::Wall;
            role(self.game, ground, *column, floor) != TileRole::Nothing
                && !self.cells(start.top, start.bottom).any(is_wall)
        };
        let (first, last) = self.cells(start.left, start.right).into_inner();
        let left = (0..first).rev().take_while(goes_on).last().unwrap_or(first);
        let right = (last + 1..ground.columns.into()).take_while(goes_on).last().unwrap_or(last);
        let beat = Region { left: left as f64 * cell, right: (right + 1) as f64 * cell, ..start };
        let around = beat.grown(cell, start.right - start.left + cell);
        let leads_on = |platform: &Region| {
            platform.top == start.bottom && platform.meets(beat.grown(cell, 0.0))
        };
        let is_plain = !self.tiles.slopes.iter().any(|slope| slope.meets(around))
            && !self.platforms.iter().any(leads_on);
        is_plain.then_some(beat)
    }

    fn wander(&self, powers: Powers, start: Region) -> Result<Vec<Region>, GiveUp> {
        let mut reach = Reach::new(self.tiles);
        reach.set_rules(self.tiles, powers, &[], self.work_limit)?;
        reach.put(start.spot())?;
        let mut spots = self.tiles.launch_spots(&powers);
        spots.extend(self.platforms.iter().map(|platform| powers.on_top_of(*platform)));
        spots.push(LaunchSpot { area: start.spot(), height: powers.jump });
        reach.explore(&spots, self.work_limit)?;
        // The straight line of a move may be a stride to one side of the true way.
        Ok(reach.bodies(BAND).iter().map(|it| it.grown(powers.stride().across, 0.0)).collect())
    }
}

fn along_path(
    conduct: &[Behaviour],
    now: Region,
    offset: [f64; 2],
    reading: &mut Reading<'_>,
) -> Region {
    let origin = now.shifted(offset.map(|part| -part));
    let mut all = now.union(origin);
    for behaviour in conduct {
        let Behaviour::Path { points, .. } = behaviour else { continue };
        for point in points {
            all = all.union(origin.shifted(point.map(|offset| reading.value(offset))));
        }
    }
    all.grown(EPSILON, EPSILON)
}

fn keeps_its_pace(behaviour: &Behaviour) -> bool {
    match behaviour {
        Behaviour::Patrol { speed, .. }
        | Behaviour::Chase { speed, .. }
        | Behaviour::Flee { speed, .. } => speed.is_none(),
        Behaviour::Path { .. } => false,
        Behaviour::Hop { .. } | Behaviour::Shooter { .. } | Behaviour::Drop => true,
    }
}
