//! The archetypes of a game, with how each moves.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::facts::{ObjectFacts, RuleFacts};
use crate::Num;
use crate::game::*;
use crate::inserted::Inserted;
use crate::spatial::simd::SimdStep;
use crate::tables::{Body, Flags};
use crate::units::{self, Parts};

/// An object with a location's overrides: what many things have in common.
pub(crate) struct Archetype {
    pub(crate) object: ObjectId,
    pub(crate) conduct: ConductId,
    pub(crate) size: [Parts; 2],
    pub(crate) flags: Flags,
    /// How it moves in the open, if nothing but walls and ledges can change that.
    pub(crate) simple_walk: Option<SimpleWalk>,
    pub(crate) hangs: bool,
    /// Its `bounce` takes away its weight.
    pub(crate) floats: bool,
    /// It is what `crawl` moves, at this speed.
    pub(crate) crawls: Option<Option<Expr>>,
    pub(crate) has_surface: bool,
    /// It has rules for when it appears.
    pub(crate) starts: bool,
    /// With the first values that its location gives.
    pub(crate) variables: Box<[OwnVariable]>,
    /// The archetype that it appeared as, before any change of state.
    pub(crate) origin: u32,
    /// For an origin, the archetype of each state.
    pub(super) states: Box<[(StateId, u32)]>,
    /// Its object's, here so that a touch needs one look-up for each thing.
    pub(crate) group_bits: u64,
    pub(crate) touch_rules: Arc<[RuleFacts]>,
}

/// Standing or patrolling at a fixed speed, under a fixed gravity.
#[derive(Clone, Copy)]
pub(crate) struct SimpleWalk {
    /// Facing right and then left.
    steps: [WalkStep; 2],
    /// A multiple of the level's.
    pub(crate) gravity: Num,
    /// It never turns at a ledge.
    pub(crate) overhangs: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct WalkStep {
    pub(crate) stride: SimdStep,
    pub(crate) vx: Parts,
}

impl SimpleWalk {
    #[inline(always)]
    pub(crate) fn step(&self, body: &Body) -> &WalkStep {
        &self.steps[usize::from(body.is(Flags::FACES_LEFT))]
    }

    pub(super) fn distance(&self) -> Parts {
        self.steps[0].stride.dx()
    }
}

pub(super) fn list_archetypes(
    game: &Game,
    objects: &[ObjectFacts],
) -> (Vec<Archetype>, Vec<Vec<u32>>) {
    let make = |id: ObjectId, conduct, size, variables: &[OwnVariable], origin: usize| Archetype {
        variables: variables.into(),
        origin: origin as u32,
        ..Archetype::new(game, &objects[id.index()], id, conduct, size)
    };
    let (mut archetypes, mut known) = (Vec::new(), BTreeMap::new());
    for (place, object) in game.objects.iter().enumerate() {
        // The first state's object comes before those of the others.
        let id = ObjectId::new(place);
        let origin = game.forms(id).min().unwrap_or(id);
        archetypes.push(make(id, object.conduct, object.size, &object.variables, origin.index()));
        if origin == id {
            archetypes[place].states =
                object.states.iter().map(|(name, it)| (*name, it.0)).collect();
            known.insert((id, object.conduct, object.size, &[][..]), id.0);
        }
    }
    let mut placed = Vec::new();
    let first_values: BTreeMap<_, _> = game
        .first_values
        .iter()
        .map(|it| ((it.level.0, it.placement), &it.variables[..]))
        .inserted();
    for (number, level) in (0..).zip(&game.levels) {
        let archetypes_of = (0..).zip(&level.placements).map(|(place, placement)| {
            let Placement { object, conduct, size, .. } = *placement;
            let variables = first_values.get(&(number, place)).copied().unwrap_or_default();
            *known.entry((object, conduct, size, variables)).or_insert_with(|| {
                let (first, origin) = (&game[object], archetypes.len());
                let variables = if variables.is_empty() { &first.variables } else { variables };
                archetypes.push(make(object, conduct, size, variables, origin));
                let states = first.states.iter().map(|&(name, id)| {
                    if id == object {
                        return (name, origin as u32);
                    }
                    let conduct = inherited(conduct, first.conduct, game[id].conduct);
                    let size = Size {
                        width: inherited(size.width, first.size.width, game[id].size.width),
                        height: inherited(size.height, first.size.height, game[id].size.height),
                    };
                    archetypes.push(make(id, conduct, size, variables, origin));
                    (name, archetypes.len() as u32 - 1)
                });
                let states = states.collect();
                archetypes[origin].states = states;
                origin as u32
            })
        });
        placed.push(archetypes_of.collect());
    }
    (archetypes, placed)
}

/// A location's override holds in every state that is like the first in that respect.
fn inherited<T: PartialEq>(of_location: T, of_first: T, of_state: T) -> T {
    if of_state == of_first { of_location } else { of_state }
}

impl Archetype {
    pub(crate) fn size_at(&self, scale: Num) -> [Parts; 2] {
        self.size.map(|side| units::length(units::pixels(side) * scale).max(1))
    }

    fn new(game: &Game, facts: &ObjectFacts, id: ObjectId, conduct: ConductId, size: Size) -> Self {
        let object = &game[id];
        let behaviours = &game[conduct];
        let moving = || behaviours.iter().filter(|it| it.interval().is_none());
        let is_still = moving().next().is_none() && !facts.is_projectile;
        let mut flags = Flags::JUST_PLACED | Flags::NEWBORN;
        flags.set(Flags::ASLEEP, object.asleep);
        flags.set(Flags::SEEKS, facts.seeks.is_some());
        flags.set(Flags::PROJECTILE, facts.is_projectile);
        flags.set(Flags::SOLID, object.collidable == Collidable::Yes);
        flags.set(Flags::SOLID_ON_TOP, object.collidable == Collidable::Top);
        flags.set(Flags::ON_PATH, moving().any(|it| it.is_a_path()));
        flags.set(Flags::INERT, is_still && object.gravity == Expr::Fixed(Num::ZERO));
        let (speed, turns_at_ledges) = match moving().collect::<Vec<_>>()[..] {
            [] => (Some(Num::ZERO.into()), Num::ZERO.into()),
            [Behaviour::Patrol { speed, turn_at_ledges }]
                if !flags.intersects(Flags::COLLIDABLE) =>
            {
                (speed.or(Some(object.speed)), *turn_at_ledges)
            }
            // Anything else takes the plain way.
            _ => (None, Num::ZERO.into()),
        };
        let simple_walk = match (speed, object.gravity) {
            (Some(Expr::Fixed(speed)), Expr::Fixed(gravity))
                if gravity > Num::ZERO
                    && !facts.is_projectile
                    && !facts.feels_tiles
                    && !facts.minds_walls
                    && object.figures.is_empty() =>
            {
                let speed = units::velocity(speed).max(0);
                let steps = [speed, -speed]
                    .map(|vx| WalkStep { stride: SimdStep::new(units::stride(vx)), vx });
                Some(SimpleWalk { steps, gravity, overhangs: turns_at_ledges == Num::ZERO.into() })
            }
            _ => None,
        };
        let size = [size.width, size.height].map(|side| units::length(side).max(1));
        Self {
            object: id,
            conduct,
            size,
            flags,
            simple_walk,
            hangs: behaviours.contains(&Behaviour::Drop),
            floats: moving().any(|it| matches!(it, Behaviour::Bounce { .. })),
            crawls: moving().find_map(|it| {
                if let Behaviour::Crawl { speed } = *it { Some(speed) } else { None }
            }),
            has_surface: object.surface != Surface::PLAIN,
            starts: !object.on_start.is_empty() || !object.on_enter.is_empty(),
            variables: Box::default(),
            origin: id.0,
            states: Box::default(),
            group_bits: facts.group_bits,
            touch_rules: Arc::clone(&facts.touch_rules),
        }
    }
}
