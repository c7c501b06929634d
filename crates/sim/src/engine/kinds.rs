//! The kinds of thing in a game, with how each moves.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::facts::{ObjectFacts, RuleFacts};
use crate::Num;
use crate::game::*;
use crate::lanes::Stride;
use crate::tables::{Body, Flags};
use crate::units::{self, Parts};

/// An object with a location's overrides.
pub(crate) struct Kind {
    pub(crate) object: ObjectId,
    pub(crate) conduct: ConductId,
    pub(crate) size: [Parts; 2],
    pub(crate) flags: Flags,
    /// How it moves in the open, if nothing but walls and ledges can change that.
    pub(crate) stroll: Option<Stroll>,
    pub(crate) hangs: bool,
    /// Its object's, here so that a touch needs one look-up for each thing.
    pub(crate) group_bits: u64,
    pub(crate) touch_rules: Arc<[RuleFacts]>,
}

#[derive(Clone, Copy)]
pub(crate) struct Stroll {
    /// Facing right and then left.
    paces: [Pace; 2],
    /// A multiple of the level's.
    pub(crate) gravity: Num,
    /// It never turns at a ledge.
    pub(crate) overhangs: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Pace {
    pub(crate) stride: Stride,
    pub(crate) vx: Parts,
}

impl Stroll {
    #[inline(always)]
    pub(crate) fn pace(&self, body: &Body) -> &Pace {
        &self.paces[usize::from(body.is(Flags::FACES_LEFT))]
    }

    pub(super) fn distance(&self) -> Parts {
        self.paces[0].stride.dx()
    }
}

pub(super) fn list_kinds(game: &Game, objects: &[ObjectFacts]) -> (Vec<Kind>, Vec<Vec<u32>>) {
    let mut kinds = Vec::new();
    let mut known = BTreeMap::new();
    let mut kind_for = |object: ObjectId, conduct: ConductId, size: Size| {
        *known.entry((object, conduct, size)).or_insert_with(|| {
            kinds.push(Kind::new(game, &objects[object.index()], object, conduct, size));
            kinds.len() as u32 - 1
        })
    };
    for (id, object) in game.objects.iter().enumerate() {
        kind_for(ObjectId::new(id), object.conduct, object.size);
    }
    let kinds_in = |level: &Level| {
        level.placements.iter().map(|it| kind_for(it.object, it.conduct, it.size)).collect()
    };
    let placed = game.levels.iter().map(kinds_in).collect();
    (kinds, placed)
}

impl Kind {
    pub(crate) fn size_at(&self, scale: Num) -> [Parts; 2] {
        self.size.map(|side| units::length(units::pixels(side) * scale).max(1))
    }

    fn new(game: &Game, facts: &ObjectFacts, id: ObjectId, conduct: ConductId, size: Size) -> Self {
        let object = &game[id];
        let behaviours = &game[conduct];
        let moving = || {
            behaviours
                .iter()
                .filter(|it| !matches!(it, Behaviour::Shooter { .. } | Behaviour::Hop { .. }))
        };
        let is_still = moving().next().is_none() && !facts.is_projectile;
        let mut flags = Flags::JUST_PLACED | Flags::NEWBORN;
        flags.set(Flags::ASLEEP, object.asleep);
        flags.set(Flags::SEEKS, facts.seeks.is_some());
        flags.set(Flags::PROJECTILE, facts.is_projectile);
        flags.set(Flags::SOLID, object.collidable == Collidable::Yes);
        flags.set(Flags::SOLID_ON_TOP, object.collidable == Collidable::Top);
        flags.set(Flags::ON_PATH, moving().any(|it| matches!(it, Behaviour::Path { .. })));
        flags.set(Flags::INERT, is_still && object.gravity == Amount::Fixed(Num::ZERO));
        let (speed, turns_at_ledges) = match moving().collect::<Vec<_>>()[..] {
            [] => (Some(Num::ZERO.into()), Num::ZERO.into()),
            [Behaviour::Patrol { speed, turn_at_ledges }]
                if !flags.intersects(Flags::COLLIDABLE) =>
            {
                (speed.or(Some(object.speed)), *turn_at_ledges)
            }
            _ => (None, Num::ZERO.into()),
        };
        let stroll = match (speed, object.gravity) {
            (Some(Amount::Fixed(speed)), Amount::Fixed(gravity))
                if gravity > Num::ZERO && !facts.is_projectile && !facts.feels_tiles =>
            {
                let speed = units::velocity(speed).max(0);
                let paces =
                    [speed, -speed].map(|vx| Pace { stride: Stride::new(units::stride(vx)), vx });
                Some(Stroll { paces, gravity, overhangs: turns_at_ledges == Num::ZERO.into() })
            }
            _ => None,
        };
        let size = [size.width, size.height].map(|side| units::length(side).max(1));
        Self {
            object: id,
            conduct,
            size,
            flags,
            stroll,
            hangs: behaviours.contains(&Behaviour::Drop),
            group_bits: facts.group_bits,
            touch_rules: Arc::clone(&facts.touch_rules),
        }
    }
}
