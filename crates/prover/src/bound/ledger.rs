//! All that may ever be true in a level. Entries only widen, so going over the rules comes to an end.

use std::collections::{BTreeMap, BTreeSet};

use sim::World;
use sim::game::{
    Ability, Amount, Behaviour, Bounds, Change, Collidable, Condition, DialogId, Game, GroupId,
    ObjectId, ObjectType, Pick, RuleId, Stat, Target, VariableId,
};

use super::powers::{ENDLESS, HAIR, Range};
use super::reach::{Effort, Land};
use super::roaming::Roamer;
use super::{Doubt, Sure};
use crate::geometry::{Area, real};

pub(super) const EVERYWHERE: Area =
    Area { left: -ENDLESS, top: -ENDLESS, right: ENDLESS, bottom: ENDLESS };

/// A placed thing, or all the spawned things of one object.
#[derive(Clone, PartialEq)]
pub(super) struct Actor {
    pub(super) object: ObjectId,
    /// `None` for the spawned.
    pub(super) start: Option<Area>,
    pub(super) range: Vec<Area>,
    pub(super) rests_on: Vec<VariableId>,
    /// Moving solids can move it.
    pub(super) is_loose: bool,
    pub(super) is_on_path: bool,
    /// It stays out of walls, and is no faster than it would be under a player.
    pub(super) moves_like_a_character: bool,
    /// It may be collected or controlled.
    pub(super) may_be_taken: bool,
    /// It may become something else.
    pub(super) may_shift: bool,
    pub(super) is_touched: bool,
    pub(super) is_hurt: bool,
    /// It may die or leave the level.
    pub(super) is_mortal: bool,
    /// How high it throws a player who touches it.
    pub(super) throw: Option<f64>,
}

/// Which step of which rule did something, and for which actor if that can't do it at will.
pub(super) type Source = (RuleId, usize, Option<usize>);

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Modifier {
    pub(super) stat: Stat,
    pub(super) change: Change,
    /// How many of it a character can have at once. `None` is no limit.
    pub(super) stacks: Option<u32>,
}

#[derive(Clone, PartialEq, Default)]
pub(super) struct Ledger {
    pub(super) actors: Vec<Actor>,
    pub(super) characters: BTreeSet<ObjectId>,
    /// The characters whose own rules run. One that is only mimicked gives just its body.
    pub(super) rulebooks: BTreeSet<ObjectId>,
    /// The characters that a player may have without `control`.
    pub(super) party: BTreeSet<ObjectId>,
    /// The one actor that a player may take control of.
    pub(super) controlled: Option<usize>,
    pub(super) sizes: Vec<[f64; 2]>,
    pub(super) granted: Vec<Ability>,
    pub(super) modifiers: BTreeMap<Source, Modifier>,
    /// The share by which a caught creature may outrun and outjump the hero.
    pub(super) creature_gain: [f64; 2],
    /// For each variable: the values that it starts at or is set to, and what may be added.
    pub(super) values: Vec<Range>,
    pub(super) additions: BTreeMap<Source, (VariableId, Range)>,
    pub(super) asked: BTreeSet<DialogId>,
    /// The spots that teleports lead to.
    pub(super) arrivals: Vec<Area>,
    pub(super) checkpoints: Vec<Area>,
    /// How high a rule throws a player who may be anywhere.
    pub(super) throw_anywhere: Option<f64>,
    pub(super) shove: f64,
    /// The least damage that a player can take at once.
    pub(super) least_damage: Option<f64>,
    pub(super) is_anything_hurt: bool,
    pub(super) heals: bool,
    pub(super) recruits: bool,
    pub(super) becomes: bool,
    /// A character may become whatever it meets.
    pub(super) mimics: bool,
    /// The largest size that a character may be given where it has no room.
    pub(super) imposed: [f64; 2],
    pub(super) moves_camera: bool,
    pub(super) furthest: f64,
    pub(super) can_win: bool,
}

impl Actor {
    pub(super) fn spawned(object: ObjectId) -> Self {
        Self {
            object,
            start: None,
            range: vec![EVERYWHERE],
            rests_on: Vec::new(),
            is_loose: false,
            is_on_path: false,
            moves_like_a_character: false,
            may_be_taken: false,
            may_shift: false,
            is_touched: false,
            is_hurt: false,
            is_mortal: true,
            throw: None,
        }
    }

    /// Nothing is known any more of where it is.
    pub(super) fn set_loose(&mut self) {
        (self.range, self.is_mortal) = (vec![EVERYWHERE], true);
    }

    pub(super) fn fixed_area(&self) -> Option<Area> {
        self.start.filter(|start| self.range == [*start])
    }

    pub(super) fn may_meet(&self, other: &Self, slack: f64) -> bool {
        self.range.iter().any(|own| other.range.iter().any(|it| own.grown(slack, slack).meets(*it)))
    }
}

impl Ledger {
    pub(super) fn open(world: &World, land: &Land, effort: &Effort) -> Sure<Self> {
        let (game, variables) = (&**world.game(), world.variables());
        let level = &game[world.level()];
        let mut ledger =
            Self { values: variables.iter().map(|it| [real(*it); 2]).collect(), ..Self::default() };
        for member in (0..world.player_count()).flat_map(|player| world.party(player)) {
            ledger.add_to_party(member.object(), Area::from(member.rect()).size());
        }
        let others =
            || world.things().zip(&level.placements).filter(|(thing, _)| thing.player().is_none());
        let collidable =
            others().filter(|(thing, _)| game[thing.object()].collidable != Collidable::No);
        let platforms: Vec<Area> = collidable.map(|(thing, _)| thing.rect().into()).collect();
        for (thing, placement) in others() {
            let (object, conduct, start) =
                (&game[thing.object()], &game[placement.conduct], Area::from(thing.rect()));
            let mut roamer =
                Roamer { level, land, variables, platforms: &platforms, effort, read: Vec::new() };
            // What was nudged out of a wall may be nudged another way when it returns.
            let was_nudged = (start.left - real(placement.x)).abs()
                + (start.top - real(placement.y)).abs()
                > HAIR;
            let range = roamer
                .range(object, conduct, start)
                .ok()
                .filter(|_| !was_nudged || object.returns.is_none());
            let range = range.unwrap_or_else(|| vec![EVERYWHERE]);
            let is_on_path = conduct.iter().any(|it| matches!(it, Behaviour::Path { .. }));
            let is_being = matches!(object.r#type, ObjectType::Character | ObjectType::Enemy);
            let has_weight = object.gravity != Amount::Fixed(sim::Num::ZERO);
            (thing.object() == placement.object).then_some(()).ok_or(Doubt)?;
            ledger.actors.push(Actor {
                start: Some(start),
                is_mortal: object.lifetime.is_some()
                    || range.iter().any(|it| it.bottom > land.height && range != [start])
                    || start.top >= land.height,
                range,
                rests_on: roamer.read,
                is_loose: !is_on_path && (is_being || has_weight || !conduct.is_empty()),
                is_on_path,
                moves_like_a_character: conduct.iter().all(|it| is_being && keeps_its_pace(it)),
                ..Actor::spawned(thing.object())
            });
        }
        Ok(ledger)
    }

    pub(super) fn grant(&mut self, ability: Ability) {
        if !self.granted.contains(&ability) {
            self.granted.push(ability);
        }
    }

    pub(super) fn add_to_party(&mut self, object: ObjectId, size: [f64; 2]) {
        self.party.insert(object);
        self.add_character(object, size);
    }

    pub(super) fn add_character(&mut self, object: ObjectId, size: [f64; 2]) {
        self.rulebooks.insert(object);
        self.add_body(object, size);
    }

    pub(super) fn add_body(&mut self, object: ObjectId, size: [f64; 2]) {
        self.characters.insert(object);
        let size = size.map(|side| (side / HAIR).round() * HAIR);
        if !self.sizes.contains(&size) {
            self.sizes.push(size);
        }
    }

    pub(super) fn range(&self, amount: Amount) -> Range {
        match amount {
            Amount::Fixed(value) => [real(value); 2],
            Amount::Variable(id) => {
                let additions = self.additions.values().filter(|(variable, _)| *variable == id);
                additions.fold(self.values[id.index()], |sum, (_, more)| {
                    [sum[0] + more[0], sum[1] + more[1]]
                })
            }
        }
    }

    pub(super) fn is_constant(&self, variable: VariableId) -> bool {
        let [least, most] = self.range(Amount::Variable(variable));
        least == most
    }

    pub(super) fn options<'a, T>(&self, pick: &'a Pick<T>, world: &World) -> Vec<&'a T> {
        match pick {
            Pick::BySetting { setting, .. } if !self.is_constant(*setting) => {
                pick.options().collect()
            }
            _ => vec![pick.get(world.variables())],
        }
    }

    pub(super) fn members(&self, game: &Game, group: GroupId) -> impl Iterator<Item = usize> {
        (0..self.actors.len())
            .filter(move |it| game[group].objects.contains(&self.actors[*it].object))
    }

    pub(super) fn has_character_in(&self, game: &Game, group: GroupId) -> bool {
        game[group].objects.iter().any(|object| self.characters.contains(object))
    }

    /// Whether a condition may ever come out as `wanted`.
    pub(super) fn may_be(&self, condition: &Condition, wanted: bool, world: &World) -> bool {
        let game = &**world.game();
        let lasting =
            |group| self.members(game, group).filter(|it| !self.actors[*it].is_mortal).count();
        match condition {
            Condition::All(parts) | Condition::Any(parts) => {
                let mut results = parts.iter().map(|part| self.may_be(part, wanted, world));
                let needs_all = matches!(condition, Condition::All(_)) == wanted;
                if needs_all { results.all(|it| it) } else { results.any(|it| it) }
            }
            Condition::Not(part) => self.may_be(part, !wanted, world),
            Condition::Variable(id, bounds) => {
                self.may_fit(self.range(Amount::Variable(*id)), bounds, wanted)
            }
            Condition::Count(group, bounds) => {
                let can_grow = self.has_character_in(game, *group)
                    || self.members(game, *group).any(|it| self.actors[it].start.is_none());
                let most = if can_grow {
                    f64::INFINITY
                } else {
                    self.members(game, *group).count() as f64
                };
                self.may_fit([lasting(*group) as f64, most], bounds, wanted)
            }
            _ if !wanted => true,
            Condition::Gone(group) => lasting(*group) == 0,
            Condition::Progress(percent) => self.furthest * 100.0 + HAIR >= self.range(*percent)[0],
            Condition::Object { group, of: Target::Player } => self.has_character_in(game, *group),
            Condition::Answered { dialog, response } => {
                self.asked.contains(dialog) || game[*dialog].assumed == Some(*response)
            }
            _ => true,
        }
    }

    fn may_fit(&self, [least, most]: Range, bounds: &Bounds, wanted: bool) -> bool {
        const SLACK: f64 = 1e-7;
        let floors = [bounds.at_least, bounds.is].into_iter().flatten().map(|it| self.range(it));
        let ceilings = [bounds.at_most, bounds.is].into_iter().flatten().map(|it| self.range(it));
        match (*bounds == Bounds::default(), wanted) {
            (true, true) => least != 0.0 || most != 0.0,
            (true, false) => least <= SLACK && most >= -SLACK,
            (false, true) => {
                { floors }.all(|it| most + SLACK >= it[0]) && { ceilings }
                    .all(|it| least - SLACK <= it[1])
            }
            (false, false) => {
                { floors }.any(|it| least < it[1]) || { ceilings }.any(|it| most > it[0])
            }
        }
    }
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
