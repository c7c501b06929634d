//! What a thing stands on or is in: ice, belts, wind and water, as tiles or as objects.

use std::ops::ControlFlow::Continue;

use super::pushing::Force;
use crate::Num;
use crate::game::{Side, Surface, Tile, TileDefinition, TileTraits};
use crate::spatial::broad_phase::BoxIndex;
use crate::tables::{Flags, LifeFlags, NONE};
use crate::terrain::Passing;
use crate::tick::{Tick, WorldRef};
use crate::units::{self, Aabb, Parts};

#[derive(Default)]
pub(super) struct Surfaces {
    /// Good only for a thing that is flagged as on a surface.
    felt: Vec<Felt>,
    objects: BoxIndex,
}

#[derive(Clone, Copy, PartialEq)]
struct Felt {
    grip: Num,
    drift: [Parts; 2],
}

const NOTHING: Felt = Felt { grip: Num::ONE, drift: [0, 0] };

fn dot([x, y]: [Parts; 2]) -> Aabb {
    Aabb::at(x, y, 1, 1)
}

impl WorldRef<'_> {
    pub(crate) fn is_swimming(self, thing: u32) -> bool {
        self.bodies[thing as usize].is(Flags::ON_SURFACE)
            && self.lives[thing as usize].is(LifeFlags::SWIMMING)
    }
}

impl<'a> Tick<'a> {
    /// The tiles under an area, each with its box.
    pub(crate) fn tiles_in(
        &self,
        area: Aabb,
    ) -> impl Iterator<Item = (&'a TileDefinition, Aabb)> + use<'a> {
        let (game, ground, cell) = (self.game, &self.level().ground, self.terrain.cell);
        let span = move |from: Parts, to: Parts, count: u32| {
            from.max(0) / cell..((to - 1).div_euclid(cell) + 1).min(count as Parts)
        };
        span(area.top, area.bottom, ground.rows).flat_map(move |row| {
            span(area.left, area.right, ground.columns).map(move |column| {
                let tile = ground.tiles[row as usize * ground.columns as usize + column as usize];
                (&game[tile], Aabb::at(column * cell, row * cell, cell, cell))
            })
        })
    }

    /// Notes what acts on each thing in this tick.
    #[inline]
    pub(crate) fn feel_surfaces(&mut self) {
        if !self.engine.has_surfaces[self.state.header.level as usize] {
            return;
        }
        let objects = &mut self.scratch.movement.surfaces.objects;
        objects.clear();
        for (thing, body) in (0..).zip(&self.state.bodies) {
            if self.engine.archetype(body).has_surface && !body.is(Flags::ABSENT) {
                objects.add(thing, body.area);
            }
        }
        objects.finish(self.state.bodies.len());
        (0..self.thing_count()).for_each(|thing| self.feel(thing));
    }

    pub(crate) fn feel(&mut self, thing: u32) {
        if !self.engine.has_surfaces[self.state.header.level as usize] {
            return;
        }
        let body = *self.body(thing);
        let (mut felt, mut swims) = (NOTHING, false);
        let has_weight = || body.is(Flags::PLAYED) || self.read().gravity(thing) != 0;
        if !body.is(Flags::INERT | Flags::ASLEEP) && self.is_loose(thing) && has_weight() {
            let under = body.is(Flags::GROUNDED).then(|| self.surface_under(thing)).flatten();
            let drifts = |surface: &Surface| surface.drift != Surface::PLAIN.drift;
            for surface in under.iter().chain(&self.surface_around(thing, body.area, drifts)) {
                felt.drift =
                    [0, 1].map(|axis| felt.drift[axis] + units::velocity(surface.drift[axis]));
            }
            felt.grip = under.map_or(Num::ONE, |surface| surface.grip);
            swims = self.is_liquid(thing, body.area.centre());
        }
        let is_on_one = swims || felt != NOTHING;
        self.body_mut(thing).flags.set(Flags::ON_SURFACE, is_on_one);
        if is_on_one || body.is(Flags::ON_SURFACE) {
            self.life_mut(thing).flags.set(LifeFlags::SWIMMING, swims);
            let all = &mut self.scratch.movement.surfaces.felt;
            all.resize(all.len().max(thing as usize + 1), NOTHING);
            all[thing as usize] = felt;
        }
    }

    /// The surface of the first object in an area that `counts`.
    fn object_in(&self, area: Aabb, counts: impl Fn(u32) -> bool) -> Option<Surface> {
        let mut first = NONE;
        _ = self.scratch.movement.surfaces.objects.each_overlapping(
            area,
            |_| true,
            |other| {
                first = if other < first && counts(other) { other } else { first };
                Continue(())
            },
        );
        (first != NONE).then(|| self.engine.object(self.body(first)).surface)
    }

    /// Of the tiles in an area that `count`, the surface of the one nearest to its middle.
    fn tile_in(&self, area: Aabb, counts: impl Fn(&TileDefinition) -> bool) -> Option<Surface> {
        let [x, y] = area.centre();
        let distance =
            |[to_x, to_y]: [Parts; 2]| i64::from(to_x.abs_diff(x)) + i64::from(to_y.abs_diff(y));
        let tiles = self.tiles_in(area).filter(|(tile, _)| counts(tile));
        tiles.min_by_key(|(_, cell)| distance(cell.centre())).map(|(tile, _)| tile.surface)
    }

    /// An object that isn't solid can lie over the floor, as a puddle of oil does, but then only
    /// its grip counts here.
    fn surface_under(&self, thing: u32) -> Option<Surface> {
        let area = self.body(thing).area;
        let soles = area.beyond(Side::Bottom, 1);
        let holds = |other: u32| {
            self.body(other).is(Flags::COLLIDABLE) && self.body(other).area.top == area.bottom
        };
        let floor = self.object_in(soles, holds);
        let floor = floor.or_else(|| self.tile_in(soles, |tile| tile.kind != Tile::Empty));
        let film = self.surface_around(thing, soles.moved(Side::Top, 1), |it| it.grip != Num::ONE);
        let grip = film.or(floor)?.grip;
        Some(Surface { grip, ..floor.unwrap_or_default() })
    }

    /// What is in an area, isn't solid, and `counts`.
    fn surface_around(
        &self,
        thing: u32,
        area: Aabb,
        counts: impl Fn(&Surface) -> bool,
    ) -> Option<Surface> {
        let is_open = |other: u32| {
            let body = self.body(other);
            other != thing
                && !body.is(Flags::COLLIDABLE)
                && counts(&self.engine.object(body).surface)
        };
        let solid = TileTraits::WALL | TileTraits::FLOOR;
        self.object_in(area, is_open).or_else(|| {
            self.tile_in(area, |tile| {
                !tile.kind.traits().intersects(solid) && counts(&tile.surface)
            })
        })
    }

    pub(crate) fn is_liquid(&self, thing: u32, at: [Parts; 2]) -> bool {
        let holds_liquid =
            |other: u32| other != thing && self.engine.object(self.body(other)).surface.liquid;
        self.tiles_in(dot(at)).any(|(tile, _)| tile.surface.liquid)
            || self.object_in(dot(at), holds_liquid).is_some()
    }

    fn felt(&self, thing: u32) -> Felt {
        match self.body(thing).is(Flags::ON_SURFACE) {
            true => self.scratch.movement.surfaces.felt[thing as usize],
            false => NOTHING,
        }
    }

    pub(crate) fn grip(&self, thing: u32) -> Num {
        self.felt(thing).grip
    }

    /// It is a move of its own, so that a belt which presses a thing to a wall leaves it its speed.
    pub(super) fn drift(&mut self, thing: u32) {
        let [dx, dy] = self.felt(thing).drift.map(units::stride);
        let stood = self.room(thing, self.body(thing).area, Side::Bottom, 1, Passing::Nothing) == 0;
        let moved = self.slide(thing, Side::across(dx), dx.abs(), Force::Own);
        let drop =
            self.room(thing, self.body(thing).area, Side::Bottom, moved + 1, Passing::Nothing);
        if stood && drop <= moved {
            self.advance(thing, Side::Bottom, drop, Force::Own);
        }
        self.advance(thing, Side::upright(dy), dy.abs(), Force::Own);
    }
}
