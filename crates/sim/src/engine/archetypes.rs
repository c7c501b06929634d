//! The archetypes of a game, with how each moves.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::facts::{ObjectFacts, RuleFacts};
use crate::Num;
use crate::game::*;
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
    let mut archetypes = Vec::new();
    let mut known = BTreeMap::new();
    let mut archetype_for = |object: ObjectId, conduct: ConductId, size: Size| {
        *known.entry((object, conduct, size)).or_insert_with(|| {
            archetypes.push(Archetype::new(game, &objects[object.index()], object, conduct, size));
            archetypes.len() as u32 - 1
        })
    };
    for (id, object) in game.objects.iter().enumerate() {
        archetype_for(ObjectId::new(id), object.conduct, object.size);
    }
    let archetypes_in = |level: &Level| {
        level.placements.iter().map(|it| archetype_for(it.object, it.conduct, it.size)).collect()
    };
    let placed = game.levels.iter().map(archetypes_in).collect();
    (archetypes, placed)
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
        flags.set(Flags::ON_PATH, moving().any(|it| it.path().is_some()));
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
                if gravity > Num::ZERO && !facts.is_projectile && !facts.feels_tiles =>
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
            group_bits: facts.group_bits,
            touch_rules: Arc::clone(&facts.touch_rules),
        }
    }
}
