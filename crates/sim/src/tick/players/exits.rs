//! Walking, jumping or falling out of one level and into the next.

use std::collections::VecDeque;

use super::Exit;
use crate::Num;
use crate::arrival::{Crossing, Entry, Way};
use crate::game::{LevelId, Side};
use crate::tables::{Flags, NONE, PlayerState};
use crate::terrain::Passing;
use crate::tick::Tick;
use crate::units::{Aabb, Parts};

impl Tick<'_> {
    /// Notes the first character whose move has taken its centre into another level.
    pub(crate) fn look_for_crossing(&mut self) {
        let crossing = |thing: u32| {
            let (side, level, area) = self.way_out(thing)?;
            let (body, player) = (self.body(thing), self.state.player_of(thing)?);
            let crossing = Crossing {
                player,
                spot: area.spot(),
                velocity: [body.vx, body.vy],
                flags: body.flags & Crossing::CARRIED,
                pushed: self.life(thing).pushed,
                steering: self.state.players[player as usize].steering(),
            };
            Some((thing, Exit::Across(side, level, crossing)))
        };
        self.scratch.players.crossing = self.state.characters().find_map(crossing);
    }

    /// Unlike a goal, an exit undoes no death, and gives way to any rule that leaves the level.
    pub(crate) fn take_crossing(&mut self) {
        if let Some((thing, exit)) = self.scratch.players.crossing.take()
            && self.is_present(thing)
            && self.scratch.players.exit.is_none()
        {
            self.request_exit(exit);
        }
    }

    pub(super) fn cross(&mut self, side: Side, level: LevelId, crossing: Crossing) {
        let mut arrival = self.departure(level, Way::Edge(crossing), self.state.checkpoint());
        arrival.waits = self.games_own_waits();
        self.arrive(arrival, Entry::Exit(side));
    }

    /// Puts every character where one has come in. Says whether there is safe ground under that,
    /// which is then their checkpoint.
    pub(super) fn come_across(&mut self, crossing: Crossing) -> bool {
        let Crossing { spot, velocity, flags, pushed, .. } = crossing;
        let mut has_ground = false;
        for number in 0..self.player_count() {
            let thing = self.state.players[number as usize].thing;
            if thing == NONE {
                continue;
            }
            let size = self.body(thing).area;
            let area = Aabb::standing_on(spot, size.width(), size.height());
            // One of another height must have its centre in the level too.
            let [_, y] = area.centre();
            let area = area.shifted(0, y.min(self.terrain.height - 1) - y);
            if self.is_in_tiles(thing, area) {
                self.stand_on(thing, spot);
            } else {
                self.body_mut(thing).area = area;
            }
            let body = self.body_mut(thing);
            [body.vx, body.vy] = velocity;
            body.flags = (body.flags - Crossing::CARRIED) | flags;
            body.flags.set(Flags::PUSHED, pushed > 0);
            self.life_mut(thing).pushed = pushed;
            self.settle(thing);
            let landing = self.safe_landing(thing);
            let player = &mut self.state.players[number as usize];
            if number == crossing.player {
                let PlayerState { checkpoint, checkpoint_camera, footing, held, .. } = *player;
                let steering = crossing.steering;
                *player =
                    PlayerState { thing, checkpoint, checkpoint_camera, footing, held, ..steering };
            }
            if let Some(landing) = landing {
                (player.checkpoint, player.footing, has_ground) = (landing, landing, true);
            }
            player.checkpoint_scroll = player.checkpoint[0] - self.engine.view[0] / 2;
        }
        self.state.header.lead = crossing.player;
        self.state.header.view[0] = spot[0] - self.engine.view[0] / 2;
        has_ground
    }

    /// For a level that is started by itself: the standing place nearest to where exits lead in.
    pub(super) fn spot_by_an_exit(&self, size: Aabb) -> Option<[Parts; 2]> {
        let (cell, ground) = (self.terrain.cell, &self.level().ground);
        let [columns, rows] = [ground.columns, ground.rows].map(|count| count as Parts);
        let area_at = |[column, row]: [Parts; 2]| {
            let spot = [column * cell + cell / 2, (row + 1) * cell];
            let area = Aabb::standing_on(spot, size.width(), size.height());
            area.shifted(area.left.min(self.terrain.width - size.width()).max(0) - area.left, 0)
        };
        let mut is_seen = vec![false; ground.tiles.len()];
        let mut is_new = |&[column, row]: &[Parts; 2]| {
            (0..columns).contains(&column)
                && (0..rows).contains(&row)
                && !std::mem::replace(&mut is_seen[(row * columns + column) as usize], true)
                && !self.terrain.obstructs(Aabb::at(column * cell, row * cell, cell, cell))
        };
        let is_a_footing = |area: Aabb| {
            let mut near = self.tiles_in(area.grown(1));
            !self.terrain.obstructs(area)
                && self.terrain.room(area, Side::Bottom, 1, Passing::Nothing) == 0
                && !near.any(|(tile, _)| tile.surface.damage > Num::ZERO)
                && !self.state.bodies.iter().any(|it| it.area.overlaps(area) && self.is_trap(it))
        };
        let mut first = None;
        for opening in &self.engine.ways_in[self.state.header.level as usize].openings {
            let length = if opening.side.is_across() { rows } else { columns };
            let along = (opening.from / cell).max(0)..(opening.to / cell).min(length);
            let edge = along.rev().map(|along| match opening.side {
                Side::Left => [0, along],
                Side::Right => [columns - 1, along],
                Side::Top => [along, 0],
                Side::Bottom => [along, rows - 1],
            });
            let mut open: VecDeque<_> = edge.filter(&mut is_new).collect();
            while let Some([column, row]) = open.pop_front() {
                let area = area_at([column, row]);
                if is_a_footing(area) {
                    return Some(area.spot());
                }
                first.get_or_insert(area.spot());
                let steps = Side::ALL.map(Side::direction);
                open.extend(
                    steps.map(|[x, y]| [column + x, row + y]).into_iter().filter(&mut is_new),
                );
            }
        }
        first
    }
}
