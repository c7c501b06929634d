//! The state that the bound starts from, entered in a fresh ledger.

use sim::game::{Behaviour, Change, Collidable, Expr, Stat, Variable};
use sim::physics::ticks;
use sim::{Alteration, Home, Num, Thing, World};

use super::firing::{Effects, Participant};
use super::ledger::{Actor, Delayed, Ledger, Modifier};
use super::powers::{EPSILON, LIMITLESS, Powers, Range};
use super::ranges::RangeFinder;
use super::tiles::TileBoxes;
use super::{GiveUp, Leeway, WorkLimit, require};
use crate::geometry::{Region, real};

/// In pixels. The bound keeps a list for each row of them.
const TALLEST: u64 = 100_000;

pub(super) struct InitialState {
    pub(super) world: World,
    pub(super) tiles: TileBoxes,
    pub(super) work_limit: WorkLimit,
    pub(super) ledger: Ledger,
}

impl InitialState {
    pub(super) fn new(world: World, leeway: &Leeway) -> Result<Self, GiveUp> {
        let (ground, work_limit) = (&world.game()[world.level()].ground, WorkLimit::new());
        work_limit.spend(ground.tiles.len())?;
        require(u64::from(ground.rows) * u64::from(ground.cell_size) <= TALLEST)?;
        let tiles = TileBoxes::new(world.game(), ground);
        let mut ledger = Ledger {
            values: world.variables().iter().map(|it| [real(*it); 2]).collect(),
            ..Ledger::default()
        };
        for &setting in &leeway.settings {
            ledger.widen(setting, choices(&world.game()[setting]));
        }
        let (game, powers) = (&**world.game(), Powers::default());
        let mut effects =
            Effects { world: &world, game, ledger: &mut ledger, powers, work_limit: &work_limit };
        effects.enter_parties()?;
        effects.enter_things(&tiles)?;
        if leeway.creatures || world.pending().has_fight {
            effects.encounter();
        }
        Ok(Self { world, tiles, work_limit, ledger })
    }

    /// Where `restart_level` leads, if it may happen. Settings, answers and catches outlast it.
    pub(super) fn after_restart(&self, before: &Ledger) -> Result<Option<Self>, GiveUp> {
        if !before.restarts {
            return Ok(None);
        }
        let leeway = Leeway { settings: Vec::new(), creatures: before.meets_creatures };
        let mut initial = Self::new(self.world.restarted(), &leeway)?;
        for setting in Leeway::full(self.world.game()).settings {
            initial.ledger.widen(setting, before.range(Expr::Variable(setting)));
        }
        initial.ledger.asked.extend(&before.asked);
        Ok(Some(initial))
    }

    /// The characters in play.
    pub(super) fn characters(&self) -> impl Iterator<Item = Thing<'_>> {
        parties(&self.world).filter(|member| member.player().is_some())
    }

    /// Whether another character may come in for one that is lost.
    pub(super) fn has_spares(&self, ledger: &Ledger) -> bool {
        ledger.recruits || parties(&self.world).any(|member| member.player().is_none())
    }
}

fn parties(world: &World) -> impl Iterator<Item = Thing<'_>> {
    (0..world.player_count()).flat_map(|player| world.party(player))
}

/// The least and the most that a player can make a setting.
pub(super) fn choices(variable: &Variable) -> Range {
    let Some(setting) = variable.setting.as_ref().filter(|_| !variable.is_boolean) else {
        return if variable.is_boolean { [0.0, 1.0] } else { [f64::NEG_INFINITY, f64::INFINITY] };
    };
    let held = || setting.choices.iter().map(|(_, value)| *value);
    let [least, most] = [held().min().or(setting.min), held().max().or(setting.max)];
    [least.map_or(f64::NEG_INFINITY, real), most.map_or(f64::INFINITY, real)]
}

impl Effects<'_> {
    fn enter_parties(&mut self) -> Result<(), GiveUp> {
        let ledger = &mut *self.ledger;
        for member in parties(self.world) {
            require(!member.has_a_side())?;
            let home = member.home();
            // A change of size may be waiting for room.
            for rect in [home.rect, member.rect()] {
                ledger.add_body(member.object(), Region::from(rect).size());
            }
            ledger.party.insert(member.object());
            ledger.rulebooks.insert(member.rules());
            ledger.mimics |= member.rules() != member.object();
            ledger.party_conducts.insert(home.conduct);
            ledger.mercy_ticks = ledger.mercy_ticks.max(member.mercy_ticks());
            for alteration in member.alterations() {
                match alteration {
                    Alteration::Stat { stat, times, plus } => {
                        let changes = [Change::Times(times.into()), Change::Plus(plus.into())];
                        let changes = if times == Num::ZERO {
                            &[Change::To(plus.into())][..]
                        } else {
                            &changes
                        };
                        let held = changes.iter().map(|&change| Modifier {
                            stat,
                            change,
                            stacks: Some(1),
                        });
                        ledger.held_modifiers.extend(held);
                    }
                    Alteration::Granted(ability) => ledger.grant(ability),
                }
            }
            if member.player().is_some() {
                let [vx, vy] = member.velocity().map(real);
                if vx.abs() > real(member.stat(Stat::Speed)) + EPSILON {
                    ledger.shove = ledger.shove.max(vx.abs());
                }
                ledger.note_upright_speed([vy; 2]);
                let own = ticks(self.game[member.object()].feel.coyote_time) + 1;
                if member.coyote_ticks() > own {
                    ledger.coyote_ticks = ledger.coyote_ticks.max(member.coyote_ticks());
                }
            }
        }
        Ok(())
    }

    fn enter_things(&mut self, tiles: &TileBoxes) -> Result<(), GiveUp> {
        let (world, game, pending) = (self.world, self.game, self.world.pending());
        self.ledger.asked.extend(&pending.dialogs);
        if pending.players.iter().any(|player| player.is_dashing) {
            self.ledger.grant(sim::game::Ability::Dash);
        }
        // A delayed rule still knows where its things were when they left the level.
        let of_rules = pending.delayed.iter().flat_map(|it| [it.own, it.other]).flatten();
        let mut seen: rustc_hash::FxHashSet<u32> = parties(world).map(|it| it.serial()).collect();
        let present: Vec<Thing<'_>> =
            world.things().filter(|it| seen.insert(it.serial())).collect();
        let gone: Vec<Thing<'_>> = of_rules.filter(|it| seen.insert(it.serial())).collect();

        let returns = |it: &&Thing<'_>| game[it.object()].returns.is_some();
        let strays = present
            .iter()
            .filter(returns)
            .filter(|it| it.home().rect != it.rect() || has_changed(it));
        let homes: Vec<Home> = strays.map(Thing::home).chain(pending.returning).collect();
        let bodies = present.iter().map(|it| (it.object(), it.rect()));
        let bodies = bodies.chain(homes.iter().map(|home| (home.object, home.rect)));
        let collidable = bodies.filter(|(object, _)| game[*object].collidable != Collidable::No);
        let platforms: Vec<Region> = collidable.map(|(_, rect)| rect.into()).collect();
        let (level, variables, work_limit) =
            (&game[world.level()], world.variables(), self.work_limit);
        let finder =
            RangeFinder { game, level, tiles, variables, platforms: &platforms, work_limit };

        for (number, thing) in present.iter().chain(&gone).enumerate() {
            self.enter_thing(&finder, thing)?;
            self.ledger.actors[number].is_mortal |= number >= present.len();
        }
        for home in homes {
            let mut actor = finder.actor(home, [0.0; 2]);
            actor.is_mortal = true;
            if actor.is_loose && finder.may_be_nudged(home.rect.into())? {
                actor.set_loose();
            }
            self.ledger.actors.push(actor);
        }
        let place_of = |ledger: &Ledger, thing: Thing<'_>| {
            ledger.actors.iter().position(|actor| actor.serial == Some(thing.serial()))
        };
        for waiting in &pending.becoming {
            self.work_limit.spend(self.ledger.actors.len())?;
            if let Some(place) = place_of(self.ledger, waiting.thing) {
                self.shift(place, waiting.object);
                continue;
            }
            self.ledger
                .add_body(waiting.object, [waiting.size.width, waiting.size.height].map(real));
            self.ledger.party.insert(waiting.object);
            self.ledger.rulebooks.insert(waiting.rules);
            (self.ledger.becomes, self.ledger.recruits) = (true, true);
            self.ledger.mimics |= waiting.rules != waiting.object;
        }
        for delayed in &pending.delayed {
            self.work_limit.spend(self.ledger.actors.len())?;
            let [own, other] = [delayed.own, delayed.other].map(|thing| match thing {
                Some(thing) => {
                    place_of(self.ledger, thing).map_or(Participant::Player, Participant::Actor)
                }
                None => Participant::Nobody,
            });
            self.ledger.delayed.push(Delayed { rule: delayed.rule, own, other });
        }
        Ok(())
    }

    fn enter_thing(&mut self, finder: &RangeFinder<'_>, thing: &Thing<'_>) -> Result<(), GiveUp> {
        require(thing.rules() == thing.object())?;
        let (home, object) = (thing.home(), &self.game[thing.object()]);
        let mut actor = Actor {
            serial: Some(thing.serial()),
            placement: thing.placement(),
            size: Region::from(home.rect).size(),
            ..finder.actor(Home { rect: thing.rect(), ..home }, thing.path_offset().map(real))
        };
        let [vx, vy] = thing.velocity().map(real);
        // A path's speed is its own, unless a variable has moved the path from under it.
        actor.flung = match actor.is_on_path {
            true if !actor.rests_on.is_empty() && self.world.tick() > 0 => [LIMITLESS; 2],
            true if !thing.is_disturbed() => [0.0; 2],
            _ => [vx.abs(), vy.abs()],
        };
        let hops = self.game[home.conduct].iter().any(|it| matches!(it, Behaviour::Hop { .. }));
        let own_hop = if hops { real(thing.stat(Stat::JumpHeight)) } else { 0.0 };
        let gravity = real(thing.gravity());
        let is_thrown =
            !actor.is_on_path && gravity != 0.0 && vy < 0.0 && vy * vy > 2.0 * gravity * own_hop;
        let is_nudged_on_return = object.returns.is_some()
            && actor.is_loose
            && home.rect == thing.rect()
            && finder.may_be_nudged(home.rect.into())?
            && finder.is_among_platforms(home.rect.into());
        if is_thrown || is_nudged_on_return || has_changed(thing) {
            actor.set_loose();
        }
        self.ledger.actors.push(actor);
        let place = self.ledger.actors.len() - 1;
        for alteration in thing.alterations() {
            match alteration {
                Alteration::Stat { stat, .. } => self.modify_actor(place, stat),
                Alteration::Granted(ability) => self.ledger.grant(ability),
            }
        }
        Ok(())
    }
}

/// Whether it no longer moves or measures as its object says.
fn has_changed(thing: &Thing<'_>) -> bool {
    let (now, fresh) = (thing.rect(), thing.home().rect);
    thing.is_disturbed() || (now.width, now.height) != (fresh.width, fresh.height)
}
