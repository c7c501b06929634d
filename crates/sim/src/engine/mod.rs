//! What is worked out once from a game and shared by every copy of its world.

mod facts;
mod kinds;

use std::sync::Arc;

pub(crate) use facts::{LATER_GROUPS, RuleFacts};
use facts::{ObjectFacts, list_objects, open_channels};
use kinds::list_kinds;
pub(crate) use kinds::{Kind, Pace};

use crate::air::Air;
use crate::game::*;
use crate::tables::{Body, Flags, Life, NONE};
use crate::units::{self, Area, Parts};
use crate::{Button, Buttons};

pub(crate) struct Engine {
    pub(crate) game: Arc<Game>,
    /// The first are the objects as defined, in order. Then come the variants that locations make.
    pub(crate) kinds: Vec<Kind>,
    /// For each level, the kind of each placement.
    pub(crate) placed: Vec<Vec<u32>>,
    /// For each level.
    pub(crate) airs: Vec<Air>,
    pub(crate) objects: Vec<ObjectFacts>,
    pub(crate) rules: Vec<RuleFacts>,
    pub(crate) channel_count: usize,
    pub(crate) trigger_is_per_player: Vec<bool>,
    pub(crate) view: [Parts; 2],
    /// The last tick of a level that any condition asks about.
    pub(crate) horizon: u32,
    /// The buttons whose press differs from their being held.
    pub(crate) pressable: Buttons,
    pub(crate) can_restart: bool,
    pub(crate) has_sleepers: bool,
    /// The furthest that any kind strolls in a tick.
    pub(crate) longest_stroll: Parts,
}

impl Engine {
    pub(crate) fn new(game: Arc<Game>) -> Self {
        let rules: Vec<_> = game
            .rules
            .iter()
            .enumerate()
            .map(|(id, rule)| RuleFacts::new(&game, id, rule))
            .collect();
        let mut objects = list_objects(&game, &rules);
        let channel_count = open_channels(&game, &mut objects);
        let (kinds, placed) = list_kinds(&game, &objects);
        let always_pressable = [Button::Jump, Button::Dash, Button::Switch];
        let can_restart = game.actions().any(|action| *action == Action::RestartLevel);
        Self {
            longest_stroll: kinds
                .iter()
                .filter_map(|kind| Some(kind.stroll?.distance()))
                .max()
                .unwrap_or(0),
            kinds,
            placed,
            airs: game.levels.iter().map(|level| Air::new(&level.ground)).collect(),
            objects,
            rules,
            channel_count,
            trigger_is_per_player: game
                .triggers
                .iter()
                .map(|trigger| is_about_a_player(&trigger.when))
                .collect(),
            view: [units::length(game.view.width), units::length(game.view.height)],
            horizon: horizon(&game),
            pressable: game
                .rules
                .iter()
                .filter_map(|rule| rule.button)
                .chain(always_pressable)
                .collect(),
            can_restart,
            has_sleepers: game.objects.iter().any(|object| object.asleep),
            game,
        }
    }

    #[inline]
    pub(crate) fn kind(&self, body: &Body) -> &Kind {
        &self.kinds[body.kind as usize]
    }

    #[inline]
    pub(crate) fn object(&self, body: &Body) -> &Object {
        &self.game[self.kind(body).object]
    }

    #[inline]
    pub(crate) fn facts(&self, body: &Body) -> &ObjectFacts {
        &self.objects[self.kind(body).object.index()]
    }

    /// A fresh thing with its top-left corner at `home`. A `heading` of 0 is the object's own.
    pub(crate) fn newborn(&self, kind: u32, home: [Parts; 2], heading: Parts) -> (Body, Life) {
        let Kind { object, size: [width, height], flags, .. } = self.kinds[kind as usize];
        let mut body =
            Body { area: Area::at(home[0], home[1], width, height), vx: 0, vy: 0, kind, flags };
        body.face(if heading == 0 { self.game[object].facing.heading() } else { heading });
        let life = Life {
            health: self.game[object].health,
            home,
            rules: object.0,
            image: NONE,
            shooter: NONE,
            faced_left: body.is(Flags::FACES_LEFT).into(),
            ..Life::default()
        };
        (body, life)
    }
}

fn is_about_a_player(condition: &Condition) -> bool {
    condition.leaves().any(|leaf| match leaf {
        Condition::Progress(_) => true,
        Condition::Health { of, .. } | Condition::Object { of, .. } => {
            !matches!(of, Target::Group(_))
        }
        _ => false,
    })
}

/// At least 2, so that a level's first tick can be told from the rest.
fn horizon(game: &Game) -> u32 {
    let asked = game.conditions().map(|condition| match condition {
        Condition::Time(Amount::Fixed(seconds)) => units::ticks(*seconds),
        Condition::Time(Amount::Variable(_)) => u32::MAX,
        _ => 0,
    });
    asked.fold(2, u32::max)
}
