//! Barriers that aren't solid: a camera that outruns the player, and damage that can't be survived.

use sim::World;
use sim::game::{Action, Amount, CameraMode, Collidable, Pick, Rule, Stat, Target, Tile};

use super::firing::touches_anything;
use super::ledger::Actor;
use super::powers::TICK;
use super::reach::{Reach, Span, maybe_touching, merge, runs, surely_inside, without};
use super::{Analysis, Sure};
use crate::geometry::{Area, real, tile};

/// A character that survives more hits than this is taken to survive them all.
const MOST_HITS: f64 = 64.0;

/// A fixed thing that certainly hurts whoever touches it.
struct Hazard {
    area: Area,
    /// Infinite where it kills outright.
    damage: f64,
    cooldown: f64,
    every: f64,
}

impl Analysis<'_> {
    /// Whether a player's speed is all that moves it across, and nothing gives it a fresh start.
    fn is_plain(&self) -> bool {
        let ledger = &self.ledger;
        self.world.player_count() == 1
            && ledger.arrivals.is_empty()
            && ledger.checkpoints.is_empty()
            && !ledger.becomes
            && ledger.controlled.is_none()
            && self.restless_solids().next().is_none()
    }

    /// The stretches that a player can cross faster than at its pace: under corners and on ladders.
    fn shortcuts(&self) -> Vec<Span> {
        let ground = &self.world.game()[self.world.level()].ground;
        let blocks = |column, row| {
            matches!(tile(ground, column, row), Tile::Solid | Tile::SlopeUp | Tile::SlopeDown)
        };
        let is_ceiling = |column, row| {
            blocks(column, row)
                && row + 1 < ground.rows.into()
                && tile(ground, column, row + 1) != Tile::Solid
        };
        let solids = self
            .ledger
            .actors
            .iter()
            .filter(|it| self.world.game()[it.object].collidable == Collidable::Yes);
        let [narrow, wide] = self.powers.width.map(|width| width / 2.0);
        let mut spans = Vec::new();
        for ceiling in
            runs(ground, is_ceiling).into_iter().chain(solids.filter_map(Actor::fixed_area))
        {
            spans.push([ceiling.left - wide, ceiling.left - narrow + self.powers.corner]);
            spans.push([ceiling.right + narrow - self.powers.corner, ceiling.right + wide]);
        }
        let edging = wide + self.powers.stride()[0];
        spans.extend(
            self.land.ladders.iter().map(|ladder| [ladder.left - edging, ladder.right + edging]),
        );
        merge(&mut spans);
        spans
    }

    /// The furthest right that a character's centre can be before a scrolling view leaves it behind.
    pub(super) fn camera_limit(&self) -> Option<f64> {
        let (world, game) = (self.world, self.world.game());
        let camera = &game[game[world.level()].camera];
        let scrolls = self.ledger.options(&camera.mode, world) == [&CameraMode::Scroll];
        let (speed, pace) = (self.ledger.range(camera.speed)[0] - 0.25, self.powers.pace());
        let [least_x, most_x] = self.ledger.range(camera.x);
        if !scrolls
            || speed <= pace
            || least_x != most_x
            || self.ledger.moves_camera
            || !self.is_plain()
        {
            return None;
        }
        let (start, view) = (self.starts.first()?.left, real(world.camera()[0]));
        // Only the shortcuts on the way count, and each one lengthens the way.
        let (mut gained, mut shortcuts) = (0.0, self.shortcuts().into_iter());
        loop {
            let lead = (start + gained + self.powers.width[1] / 2.0 - view).max(0.0);
            let seconds = lead / (speed - pace) + 2.0 * TICK;
            let limit = start + gained + pace * seconds;
            match shortcuts.next() {
                Some([left, right]) if left <= limit => gained += right - left,
                _ => {
                    return (view + speed * seconds <= self.land.width - real(game.view.width))
                        .then_some(limit);
                }
            }
        }
    }

    fn hazard(&self, actor: &Actor) -> Option<Hazard> {
        let (game, cell) = (self.world.game(), self.land.cell);
        let object = &game[actor.object];
        let area = actor.fixed_area().filter(|_| {
            !actor.is_mortal && !object.asleep && touches_anything(game, actor.object)
        })?;
        let is_near_slope = self
            .land
            .slopes
            .iter()
            .any(|slope| slope.meets(maybe_touching(area, &self.powers).grown(cell, cell)));
        let is_sure = |rule: &&Rule| {
            (rule.with.player || rule.with.any)
                && (rule.condition.is_none() && rule.delay.is_none() && rule.button.is_none())
                && (!rule.once && rule.sides.is_empty())
        };
        let harm = |rule: &Rule| {
            rule.steps.iter().find_map(|step| match (&step.action, step.target) {
                (Pick::Fixed(Action::Lose), _)
                | (Pick::Fixed(Action::Kill), Target::Other | Target::Player) => {
                    Some(f64::INFINITY)
                }
                (
                    Pick::Fixed(Action::Damage(Amount::Fixed(amount))),
                    Target::Other | Target::Player,
                ) => Some(real(*amount)),
                _ => None,
            })
        };
        let rules = object.on_collide.iter().map(|rule| &game[*rule]).filter(is_sure);
        let hazard = { rules }.find_map(|rule| {
            let (damage, cooldown) = (harm(rule)?, rule.cooldown.map_or(0.0, real));
            let every = rule.every.map_or(f64::INFINITY, real);
            (damage > 0.0 && (damage.is_finite() || cooldown == 0.0)).then_some(Hazard {
                area,
                damage,
                cooldown,
                every,
            })
        });
        hazard.filter(|_| !is_near_slope && object.r#type != sim::game::ObjectType::Projectile)
    }

    /// How many hits the party can take and play on, if that is bounded.
    fn survivable_hits(&self, hazards: &[Hazard]) -> Option<u32> {
        let ledger = &self.ledger;
        let is_toughened =
            ledger.modifiers.values().any(|it| matches!(it.stat, Stat::Health | Stat::DamageTaken));
        if ledger.heals || ledger.recruits || is_toughened || !self.is_plain() {
            return None;
        }
        // With mercy, any small hurt shields from a hazard.
        let shield = ledger.least_damage.filter(|_| mercy(self.world) > 0.0);
        let least =
            hazards.iter().map(|hazard| hazard.damage).chain(shield).fold(f64::INFINITY, f64::min);
        let hits: f64 = self.world.party(0).map(|it| (real(it.health()) / least).ceil()).sum();
        (hits <= MOST_HITS).then(|| (hits - 1.0).max(0.0) as u32)
    }

    /// The spots that no character gets through alive.
    pub(super) fn deadly_spots(&self) -> Sure<Vec<Area>> {
        let hazards = self
            .ledger
            .actors
            .iter()
            .filter(|_| !self.ledger.becomes && self.ledger.controlled.is_none())
            .filter_map(|it| self.hazard(it));
        let (lethal, hurtful): (Vec<_>, Vec<_>) =
            hazards.partition(|hazard| hazard.damage.is_infinite());
        // A touch is found along a straight line, which may be a stride to one side of the true way.
        let core = |hazard: &Hazard| {
            surely_inside(hazard.area, &self.powers).grown(-self.powers.stride()[0], 0.0)
        };
        let is_real = |area: &Area| area.left < area.right;
        let lethal: Vec<Area> = lethal.iter().map(core).filter(is_real).collect();
        let Some(hits) = self.survivable_hits(&hurtful).filter(|_| !hurtful.is_empty()) else {
            return Ok(lethal);
        };
        let barriers = |braved: &[Span]| -> Vec<Area> {
            let pieces = |core: Area| {
                let rest = without([core.left, core.right], braved.to_vec());
                rest.into_iter().map(move |[left, right]| Area { left, right, ..core })
            };
            hurtful
                .iter()
                .map(core)
                .filter(is_real)
                .flat_map(pieces)
                .filter(is_real)
                .chain(lethal.clone())
                .collect()
        };
        let (respite, shortcuts) = (self.respite(&hurtful), self.shortcuts());
        let (mut braved, mut reach) = (Vec::new(), Reach::new(self.land));
        for _ in 0..hits {
            reach.set_rules(
                self.land,
                self.powers,
                &[self.walls(), barriers(&braved)].concat(),
                self.effort,
            )?;
            self.starts.iter().try_for_each(|start| reach.put(*start))?;
            reach.explore(&self.pads(), self.effort)?;
            for hazard in &hurtful {
                let mut touched: Vec<Span> =
                    reach.parts(self.touching(hazard.area, true)).collect();
                merge(&mut touched);
                braved.extend(touched.into_iter().map(|span| widen(span, respite, &shortcuts)));
            }
            merge(&mut braved);
        }
        Ok(barriers(&braved))
    }

    /// How far a character can get among hazards from one hit to the next.
    fn respite(&self, hazards: &[Hazard]) -> f64 {
        let pace = self.powers.pace();
        let distance = |hazard: &Hazard| {
            // Once the pause is over, the next touch to begin is a hit, and so is this one's next turn.
            let one_touch = hazard.area.right - hazard.area.left + self.powers.width[1];
            pace * (mercy(self.world) + hazard.cooldown + 2.0 * TICK)
                + one_touch.min(pace * hazard.every)
        };
        hazards.iter().map(distance).fold(0.0, f64::max)
    }
}

/// The longest that a character is safe after a hurt, or as it comes in for another.
fn mercy(world: &World) -> f64 {
    let on_coming_in = if world.party(0).nth(1).is_some() { 1.0 } else { 0.0 };
    world.party(0).map(|it| real(world.game()[it.object()].mercy)).fold(on_coming_in, f64::max)
}

/// Lengthens a span at both ends by a distance, which shortcuts don't use up.
fn widen([mut left, mut right]: Span, distance: f64, shortcuts: &[Span]) -> Span {
    let [from, to] = [left, right];
    (left, right) = (left - distance, right + distance);
    for [begins, ends] in shortcuts.iter().filter(|span| span[1] > to) {
        right += if *begins <= right { ends - begins } else { 0.0 };
    }
    for [begins, ends] in shortcuts.iter().rev().filter(|span| span[0] < from) {
        left -= if *ends >= left { ends - begins } else { 0.0 };
    }
    [left, right]
}
