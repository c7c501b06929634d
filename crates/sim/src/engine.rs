//! What is worked out once from a game and shared by every copy of its world.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::game::*;
use crate::tables::{Body, Flags, Life, NONE};
use crate::units::{self, Area, Parts};
use crate::{Button, Buttons, Num};

pub(crate) struct Engine {
    pub(crate) game: Arc<Game>,
    /// The first are the objects as defined, in order. Then come the variants that locations make.
    pub(crate) kinds: Vec<Kind>,
    /// For each level, the kind of each placement.
    pub(crate) placed: Vec<Vec<u32>>,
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

/// An object with a location's overrides.
pub(crate) struct Kind {
    pub(crate) object: ObjectId,
    pub(crate) conduct: ConductId,
    pub(crate) size: [Parts; 2],
    pub(crate) flags: Flags,
    /// How it moves in the open, if nothing but walls and ledges can change that.
    pub(crate) stroll: Option<Stroll>,
    pub(crate) hangs: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Stroll {
    pub(crate) speed: Parts,
    pub(crate) stride: Parts,
    /// A multiple of the level's.
    pub(crate) gravity: Num,
}

#[derive(Default)]
pub(crate) struct ObjectFacts {
    pub(crate) groups: Vec<GroupId>,
    /// See [`group_bit`].
    pub(crate) group_bits: u64,
    /// Objects whose touch rules look for the same things share a channel, with one index of those.
    pub(crate) seeks: Option<u32>,
    pub(crate) sought_by: Vec<u32>,
    pub(crate) touch_rules: Vec<RuleFacts>,
    pub(crate) feels_tiles: bool,
    /// Some rule needs to know when a touch began, or where.
    pub(crate) remembers: bool,
    pub(crate) touches_nothing: bool,
    pub(crate) is_projectile: bool,
    /// All of its rules' intervals divide this.
    pub(crate) period: u32,
}

/// What decides whether a rule fires, in one place: its times in ticks, and its sides as bits.
#[derive(Clone, Copy)]
pub(crate) struct RuleFacts {
    pub(crate) id: RuleId,
    pub(crate) button: Option<Button>,
    /// Zero is none, as for the rest.
    pub(crate) every: u32,
    pub(crate) delay: u32,
    pub(crate) cooldown: u32,
    pub(crate) sides: u8,
    /// The groups of its `with`.
    pub(crate) group_bits: u64,
    /// It has no `if`, `once`, `cooldown` or `delay`.
    pub(crate) is_plain: bool,
}

/// With a bit for a side that was not worked out, since no rule asks.
const ALL_SIDES: u8 = 0b1_1111;
/// The bit that all groups after the first 63 share, so that a match on it must be looked into.
pub(crate) const LATER_GROUPS: u64 = 1 << 63;

fn group_bit(group: GroupId) -> u64 {
    1 << group.0.min(63)
}

impl Engine {
    pub(crate) fn new(game: Arc<Game>) -> Self {
        let rules: Vec<_> = game.rules.iter().enumerate().map(RuleFacts::new).collect();
        let mut objects: Vec<_> =
            game.objects.iter().map(|object| ObjectFacts::new(&game, &rules, object)).collect();
        for (id, group) in game.groups.iter().enumerate() {
            for member in &group.objects {
                objects[member.index()].groups.push(GroupId::new(id));
                objects[member.index()].group_bits |= group_bit(GroupId::new(id));
            }
        }
        let channel_count = open_channels(&game, &mut objects);
        let (kinds, placed) = list_kinds(&game, &objects);
        let always_pressable = [Button::Jump, Button::Dash, Button::Switch];
        let can_restart = game.actions().any(|action| *action == Action::RestartLevel);
        Self {
            longest_stroll: kinds
                .iter()
                .filter_map(|kind| Some(kind.stroll?.stride))
                .max()
                .unwrap_or(0),
            kinds,
            placed,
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

impl RuleFacts {
    fn new((id, rule): (usize, &Rule)) -> Self {
        let sides = rule.sides.iter().fold(0, |sides, side| sides | 1 << *side as u8);
        let [delay, cooldown] =
            [rule.delay, rule.cooldown].map(|time| time.map_or(0, units::ticks));
        Self {
            id: RuleId::new(id),
            button: rule.button,
            every: rule.every.map_or(0, |every| units::ticks(every).max(1)),
            delay,
            cooldown,
            sides: if sides == 0 { ALL_SIDES } else { sides },
            group_bits: rule.with.groups.iter().fold(0, |bits, group| bits | group_bit(*group)),
            is_plain: rule.condition.is_none() && !rule.once && delay == 0 && cooldown == 0,
        }
    }
}

impl ObjectFacts {
    fn new(game: &Game, rules: &[RuleFacts], object: &Object) -> Self {
        let touch_rules = || object.on_collide.iter().map(|id| (&game[*id], &rules[id.index()]));
        let needs_memory = |(rule, facts): (&Rule, &RuleFacts)| {
            let is_stop = |step: &Step| step.action.options().any(|action| *action == Action::Stop);
            facts.every != 1 || facts.sides != ALL_SIDES || rule.steps.iter().any(is_stop)
        };
        Self {
            touch_rules: touch_rules().map(|(_, facts)| *facts).collect(),
            feels_tiles: touch_rules().any(|(rule, _)| rule.with.any || rule.with.solid),
            remembers: touch_rules().any(needs_memory),
            touches_nothing: object.r#type == ObjectType::Decoration,
            is_projectile: object.r#type == ObjectType::Projectile,
            period: touch_rules()
                .fold(1, |period, (_, facts)| common_multiple(period, facts.every.max(1))),
            ..Self::default()
        }
    }
}

fn common_multiple(a: u32, b: u32) -> u32 {
    let (mut divisor, mut rest) = (a, b);
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (a / divisor).saturating_mul(b)
}

/// Players are tried against everything, so a rule that looks only for them needs no channel.
fn open_channels(game: &Game, objects: &mut [ObjectFacts]) -> usize {
    let mut channels = BTreeMap::new();
    for (id, object) in game.objects.iter().enumerate() {
        let filters = || object.on_collide.iter().map(|rule| &game[*rule].with);
        let (any, solid) = (filters().any(|with| with.any), filters().any(|with| with.solid));
        let mut groups: Vec<_> = filters().flat_map(|with| with.groups.iter().copied()).collect();
        groups.sort_unstable();
        groups.dedup();
        if any || solid || !groups.is_empty() {
            let next = channels.len() as u32;
            let key = if any { (true, false, Vec::new()) } else { (false, solid, groups) };
            objects[id].seeks = Some(*channels.entry(key).or_insert(next));
        }
    }
    for ((any, solid, groups), channel) in &channels {
        let by_nature = (0..if *any || *solid { game.objects.len() } else { 0 })
            .filter(|&id| *any || game.objects[id].collidable != Collidable::No);
        let by_name = groups.iter().flat_map(|group| &game[*group].objects).map(|id| id.index());
        for id in by_nature.chain(by_name) {
            let facts = &mut objects[id];
            if !facts.touches_nothing && facts.sought_by.last() != Some(channel) {
                facts.sought_by.push(*channel);
            }
        }
    }
    channels.len()
}

fn list_kinds(game: &Game, objects: &[ObjectFacts]) -> (Vec<Kind>, Vec<Vec<u32>>) {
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
        let speed = match moving().collect::<Vec<_>>()[..] {
            [] => Some(Amount::Fixed(Num::ZERO)),
            [Behaviour::Patrol { speed, .. }] if !flags.intersects(Flags::COLLIDABLE) => {
                speed.or(Some(object.speed))
            }
            _ => None,
        };
        let stroll = match (speed, object.gravity) {
            (Some(Amount::Fixed(speed)), Amount::Fixed(gravity))
                if gravity > Num::ZERO && !facts.is_projectile && !facts.feels_tiles =>
            {
                let speed = units::velocity(speed).max(0);
                Some(Stroll { speed, stride: units::stride(speed), gravity })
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
        }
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
