//! A bound that can only overestimate what players can do.
//!
//! It keeps a ledger of all that may ever be true, and the spots that may ever be reached. Each
//! widens the other until neither changes. `docs/proving.md` has the argument for its soundness.

mod effects;
mod firing;
mod ledger;
mod party;
mod perils;
mod powers;
mod reach;
mod reason;
mod roaming;
mod stats;

use sim::World;
use sim::game::{Collidable, ObjectType};

use crate::Stranded;
use crate::geometry::{Area, place_name};
use firing::{Effects, touches_anything};
use ledger::{Actor, EVERYWHERE, Ledger};
use powers::{HAIR, Powers};
use reach::{Effort, Land, Pad, Reach, maybe_touching, surely_inside, wall_pads};

/// In rows flown through, and the like: about a second's work.
const EFFORT: usize = 30_000_000;
const TALLEST: u64 = 100_000;

/// The level has something that the bound can't follow, so it claims nothing.
struct Doubt;
type Sure<T> = Result<T, Doubt>;

pub(crate) struct Bound {
    /// Why the level can't be completed, and where.
    pub(crate) obstacle: Option<(String, Option<[f64; 2]>)>,
    pub(crate) reached: Vec<Area>,
    pub(crate) stranded: Vec<Stranded>,
}

/// What stops a player besides walls and heights.
#[derive(Clone, Copy, PartialEq)]
enum Peril {
    Camera,
    Damage,
}

struct Analysis<'a> {
    world: &'a World,
    land: &'a Land,
    effort: &'a Effort,
    starts: Vec<Area>,
    /// Spots that an earlier analysis has shown that no one gets through.
    barriers: Vec<Area>,
    ledger: Ledger,
    powers: Powers,
    reach: Reach,
    /// Only tests set it: they must catch a bound that takes jumps to be this much lower.
    fault: f64,
}

/// `None` where the level has something that the bound can't follow.
pub(crate) fn find(world: &World) -> Option<Bound> {
    find_with_fault(world, 0.0)
}

pub(crate) fn find_with_fault(world: &World, fault: f64) -> Option<Bound> {
    let ground = &world.game()[world.level()].ground;
    let effort = Effort::new(EFFORT);
    effort
        .spend(ground.tiles.len())
        .ok()
        .filter(|()| u64::from(ground.rows) * u64::from(ground.cell_size) <= TALLEST)?;
    let land = Land::new(ground);
    let ledger = Ledger::open(world, &land, &effort).ok()?;
    let characters = (0..world.player_count()).filter_map(|player| world.party(player).next());
    let starts: Vec<Area> = characters.map(|it| Area::from(it.rect()).spot()).collect();
    let analyse = |barriers: Vec<Area>| {
        let (starts, ledger, reach) = (starts.clone(), ledger.clone(), Reach::new(&land));
        let powers = Powers::default();
        let mut analysis = Analysis {
            world,
            land: &land,
            effort: &effort,
            starts,
            barriers,
            ledger,
            powers,
            reach,
            fault,
        };
        analysis.settle().ok().map(|()| analysis)
    };
    let plain = analyse(Vec::new())?;
    if plain.ledger.can_win {
        let beyond = |left| Area {
            left,
            top: f64::NEG_INFINITY,
            right: f64::INFINITY,
            bottom: f64::INFINITY,
        };
        let behind_camera: Vec<Area> = plain.camera_limit().map(beyond).into_iter().collect();
        let perils = [
            (Peril::Camera, behind_camera),
            (Peril::Damage, plain.deadly_spots().unwrap_or_default()),
        ];
        for (peril, barriers) in perils.into_iter().filter(|(_, barriers)| !barriers.is_empty()) {
            if let Some(narrower) = analyse(barriers).filter(|it| !it.ledger.can_win) {
                return Some(narrower.conclude(Some(peril)));
            }
        }
    }
    Some(plain.conclude(None))
}

impl Analysis<'_> {
    fn settle(&mut self) -> Sure<()> {
        let (world, game) = (self.world, &**self.world.game());
        let level = &game[world.level()];
        let mut rules = None;
        loop {
            let before = self.ledger.clone();
            self.effort.spend(4 * before.actors.len())?;
            self.loosen_actors()?;
            self.powers = self.ledger.powers(game, level, self.land)?;
            self.powers.jump = (self.powers.jump - self.fault).max(0.0);
            let pads = self.pads();
            let now = (self.powers, [self.walls(), self.barriers.clone()].concat());
            if rules.as_ref() != Some(&now) {
                self.reach.set_rules(self.land, now.0, &now.1, self.effort)?;
                rules = Some(now);
            }
            self.put_characters()?;
            self.reach.explore(&pads, self.effort)?;
            self.note_touches()?;
            let mut effects = Effects {
                world,
                game,
                ledger: &mut self.ledger,
                powers: self.powers,
                effort: self.effort,
            };
            effects.enter_all()?;
            if self.ledger == before {
                return Ok(());
            }
        }
    }

    fn is_collidable(&self, actor: &Actor) -> bool {
        self.world.game()[actor.object].collidable != Collidable::No
    }

    fn restless_solids(&self) -> impl Iterator<Item = &Actor> {
        self.ledger
            .actors
            .iter()
            .filter(|actor| self.is_collidable(actor) && actor.fixed_area().is_none())
    }

    /// Forgets the range of whatever a moving solid or a changed variable can take elsewhere.
    fn loosen_actors(&mut self) -> Sure<()> {
        for place in 0..self.ledger.actors.len() {
            let actor = &self.ledger.actors[place];
            let mut is_moved =
                actor.rests_on.iter().any(|variable| !self.ledger.is_constant(*variable));
            if actor.is_loose && actor.range != [EVERYWHERE] {
                self.effort.spend(self.ledger.actors.len() / 8)?;
                is_moved |= self
                    .restless_solids()
                    .any(|it| !std::ptr::eq(it, actor) && it.may_meet(actor, 1.0));
            }
            if is_moved {
                self.ledger.actors[place].set_loose();
            }
        }
        Ok(())
    }

    /// Solid things that nothing can move or take away.
    fn doors(&self) -> impl Iterator<Item = (&Actor, Area)> {
        let game = self.world.game();
        let lasting = self
            .ledger
            .actors
            .iter()
            .filter(|it| !it.is_mortal && game[it.object].collidable == Collidable::Yes);
        // A character that is a projectile passes through some things.
        let is_stopped =
            self.ledger.characters.iter().all(|it| game[*it].r#type != ObjectType::Projectile);
        lasting.filter(move |_| is_stopped).filter_map(|actor| Some((actor, actor.fixed_area()?)))
    }

    fn walls(&self) -> Vec<Area> {
        self.doors().map(|(_, area)| surely_inside(area, &self.powers)).collect()
    }

    /// The spots from which a character may touch a box within a tick.
    fn touching(&self, area: Area, is_ending: bool) -> Area {
        let [across, up] = self.powers.stride();
        // A character that is stopped by a barrier has up to a stride left, in any direction.
        let upright = if is_ending { up.max(self.powers.most_max_fall / 60.0) } else { 0.0 };
        maybe_touching(area, &self.powers).grown(across, upright)
    }

    fn pads(&self) -> Vec<Pad> {
        let powers = &self.powers;
        let mut pads = self.land.pads(powers);
        // A rule runs at the end of the tick, a stride away from the touch.
        let near = |area: &Area| self.touching(*area, false).grown(0.0, powers.stride()[1]);
        let after_fall =
            |area: Area| Area { bottom: area.bottom + powers.most_max_fall / 60.0, ..area };
        for actor in &self.ledger.actors {
            match actor.fixed_area().filter(|_| self.is_collidable(actor)) {
                Some(area) => {
                    let top =
                        Area { bottom: area.top, ..area.grown(powers.width[1] / 2.0 + HAIR, 0.0) };
                    pads.push(Pad { area: top, height: powers.jump });
                    pads.extend(wall_pads(area, powers).into_iter().filter(|_| powers.wall_jumps));
                }
                // It carries and pushes, and whoever it lifts keeps the speed that they had.
                None if self.is_collidable(actor) => {
                    pads.extend(
                        actor
                            .range
                            .iter()
                            .map(|it| Pad { area: near(it), height: powers.strongest }),
                    );
                }
                None => {}
            }
            if let Some(height) = actor.throw {
                pads.extend(
                    actor
                        .range
                        .iter()
                        .map(|it| Pad { area: after_fall(near(it)), height: height.max(0.0) }),
                );
            }
        }
        pads.extend(self.ledger.throw_anywhere.map(|height| Pad { area: EVERYWHERE, height }));
        pads.extend(
            self.starts
                .iter()
                .chain(&self.ledger.checkpoints)
                .map(|it| Pad { area: *it, height: powers.jump }),
        );
        let arrivals = self.arrivals().chain(self.takeovers());
        pads.extend(arrivals.map(|area| Pad { area, height: powers.strongest }));
        pads
    }

    fn arrivals(&self) -> impl Iterator<Item = Area> {
        let Powers { width, height, .. } = self.powers;
        self.ledger.arrivals.iter().map(move |corner| Area {
            left: corner.left + width[0] / 2.0,
            right: corner.left + width[1] / 2.0,
            top: corner.top + height[0],
            bottom: corner.top + height[1],
        })
    }

    fn controlled(&self) -> Option<(&Actor, Area)> {
        let actor = &self.ledger.actors[self.ledger.controlled?];
        Some((actor, actor.start?))
    }

    /// The spots on which a player may take control of something.
    fn takeovers(&self) -> impl Iterator<Item = Area> {
        self.controlled().into_iter().flat_map(|(actor, start)| {
            let [width, height] = start.size();
            let spots = move |it: &Area| {
                Area { top: it.top + height, ..*it }.grown(HAIR - width / 2.0, 0.0)
            };
            actor.range.iter().map(spots)
        })
    }

    /// Whatever is put where it doesn't fit is nudged out or left inside, and neither is followed.
    fn put_characters(&mut self) -> Sure<()> {
        let Powers { width, height, .. } = self.powers;
        let has_spares = self.ledger.recruits
            || (0..self.world.player_count()).any(|it| self.world.party(it).nth(1).is_some());
        let sizes_differ = width[0] != width[1] || height[0] != height[1];
        let may_be_squeezed = self.restless_solids().next().is_some();
        let lands_on_friends = has_spares && self.world.player_count() > 1;
        let [widest, tallest] = self.ledger.imposed;
        if may_be_squeezed && self.ledger.becomes
            || (may_be_squeezed || sizes_differ) && lands_on_friends
            || widest > width[0] + HAIR / 2.0
            || tallest > height[0] + HAIR / 2.0
            || self.ledger.has_unknown_recruits()
        {
            return Err(Doubt);
        }
        let comebacks = self.starts.iter().chain(&self.ledger.checkpoints).filter(|_| has_spares);
        let taken = self.controlled().map(|(_, start)| start.spot());
        let spots: Vec<Area> = comebacks.copied().chain(self.arrivals()).chain(taken).collect();
        for spot in &spots {
            let body =
                Area { top: spot.top - height[1], ..*spot }.grown(width[1] / 2.0 - HAIR, -HAIR);
            let solids = self
                .ledger
                .actors
                .iter()
                .filter(|it| self.world.game()[it.object].collidable == Collidable::Yes);
            let mut blocks = self
                .land
                .walls
                .iter()
                .chain(&self.land.slopes)
                .chain(solids.flat_map(|it| &it.range));
            if blocks.any(|block| block.meets(body))
                || body.left < 0.0
                || body.right > self.land.width
            {
                return Err(Doubt);
            }
        }
        for spots in self.takeovers().collect::<Vec<_>>() {
            self.reach.put_where_free(spots);
        }
        self.starts.iter().chain(&spots).try_for_each(|spot| self.reach.put(*spot))
    }

    fn note_touches(&mut self) -> Sure<()> {
        for place in 0..self.ledger.actors.len() {
            let actor = &self.ledger.actors[place];
            if !actor.is_touched && touches_anything(self.world.game(), actor.object) {
                self.effort.spend(8 * actor.range.len())?;
                let is_ending = !self.barriers.is_empty();
                let is_touched = actor
                    .range
                    .iter()
                    .any(|area| self.reach.meets(self.touching(*area, is_ending)));
                self.ledger.actors[place].is_touched = is_touched;
            }
        }
        let furthest = self.reach.parts(EVERYWHERE).map(|span| span[1]).fold(0.0, f64::max);
        self.ledger.furthest = (furthest + self.powers.stride()[0]) / self.land.width;
        Ok(())
    }

    fn conclude(&self, peril: Option<Peril>) -> Bound {
        let game = self.world.game();
        let ground = &game[self.world.level()].ground;
        let is_stranded = |it: &&Actor| {
            !it.is_touched
                && game[it.object].r#type == ObjectType::Item
                && !crate::search::is_way_out(game, it.object)
        };
        let stranded = self.ledger.actors.iter().filter(is_stranded).filter_map(|actor| {
            let area = actor.start?;
            Some(Stranded {
                object: game[actor.object].id.clone(),
                place: place_name(ground, area.centre()),
                area,
            })
        });
        let is_blocked = !self.ledger.can_win;
        Bound {
            obstacle: is_blocked.then(|| self.reason(peril)),
            reached: if is_blocked { self.reach.bodies(1) } else { Vec::new() },
            stranded: stranded.collect(),
        }
    }
}
