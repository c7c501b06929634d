//! A thing in progress, both ways: what it is, and all that belongs to it.

use std::collections::BTreeSet;

use super::names::{level_key, placement_key, placements_by_key};
use super::restore::Names;
use super::*;
use crate::Engine;
use crate::arrival::{Remembered, Traveller};
use crate::game::{Action, ObjectId, OwnVariable, RuleId};
use crate::inserted::Inserted;
use crate::tables::*;

const FLAGS: [(&str, Flags); 5] = [
    ("spare", Flags::BENCHED),
    ("fresh", Flags::NEWBORN),
    ("facesLeft", Flags::FACES_LEFT),
    ("falls", Flags::FALLS),
    ("halted", Flags::HALTED),
];
const UNSTARTED: &str = "unstarted";
const LIFETIME: &str = "lifetime";

pub(super) fn flag_names<T: Copy>(all: &[(&str, T)], is_set: impl Fn(T) -> bool) -> Vec<String> {
    all.iter().filter(|(_, flag)| is_set(*flag)).map(|(name, _)| (*name).to_owned()).collect()
}

pub(super) fn flags_named<T: Copy + FromIterator<T>>(all: &[(&str, T)], names: &[String]) -> T {
    all.iter().filter(|(name, _)| names.iter().any(|it| it == name)).map(|it| it.1).collect()
}

impl SavedThing {
    pub(super) fn is_spare(&self) -> bool {
        flags_named(&FLAGS, &self.flags).contains(Flags::BENCHED)
    }
}

impl Engine {
    pub(super) fn save_traveller(&self, it: &Traveller) -> SavedThing {
        let Traveller { player: _, body, life, modifiers, grants, creature_links, .. } = it;
        let mut flags = flag_names(&FLAGS, |flag| body.is(flag));
        flags.extend(life.is(LifeFlags::UNSTARTED).then(|| UNSTARTED.to_owned()));
        let modifier = |it: &Modifier| SavedModifier {
            stat: Some(Stat::ALL[it.stat as usize]),
            times: Decimal(it.times),
            plus: Decimal(it.plus),
            ticks: it.left.min(u32::MAX.into()) as u32,
        };
        let grant = |it: &Grant| SavedGrant {
            ability: Some(Ability::ALL[usize::from(it.ability)]),
            is_revoked: it.is_allowed == 0,
            ticks: it.left,
        };
        let link = creature_links.first();
        let running = it.clocks.iter().map(|clock| (clock.purpose, clock.left));
        let is_over = |purpose: &u32| it.clocks.iter().all(|clock| clock.purpose != *purpose);
        let over = self.clocks_of(it).into_iter().filter(is_over).map(|purpose| (purpose, 0));
        let common = Remembered {
            archetype: body.archetype,
            image: life.image,
            own_values: it.own_values.clone(),
            spent: it.spent.clone(),
            waits: it.waits.clone(),
        };
        SavedThing {
            rules: body.is(Flags::BORROWS_RULES).then(|| self.form_of(life.rules, None)),
            flags,
            health: (life.health != self.full_health(it)).then_some(Decimal(life.health)),
            mercy: life.mercy,
            modifiers: modifiers.iter().map(modifier).collect(),
            grants: grants.iter().map(grant).collect(),
            creature: link
                .map(|it| SavedLink { id: CreatureId(it.creature), health_pool: it.health_pool }),
            clocks: running.chain(over).map(|(it, left)| (self.clock_name(it), left)).collect(),
            ..self.save_remembered(&common, None)
        }
    }

    /// `placed` is the archetype of its placement.
    pub(super) fn save_remembered(&self, it: &Remembered, placed: Option<u32>) -> SavedThing {
        let declared = self.archetypes[it.archetype as usize].variables.iter().zip(&it.own_values);
        let changed = declared.filter(|(variable, value)| variable.start != **value);
        let gives_its_image =
            |action: &Action| matches!(action, Action::SetImage(image) if image.0 == it.image);
        let mut rules = self.game.rules.iter().filter(|_| it.image != NONE);
        SavedThing {
            form: self.form_of(it.archetype, placed),
            image: rules.find_map(|rule| {
                Some((rule.name.clone(), rule.actions().position(gives_its_image)? as u32))
            }),
            variables: changed
                .map(|(it, value)| (self.game[it.name].clone(), value.to_string()))
                .inserted(),
            fired: self.save_fired(&it.spent),
            waits: it.waits.iter().map(|wait| self.save_wait(wait)).collect(),
            ..SavedThing::default()
        }
    }

    pub(super) fn save_fired(&self, spent: &[RuleLock]) -> Vec<String> {
        spent.iter().map(|lock| self.game[RuleId(lock.rule)].name.clone()).collect()
    }

    pub(super) fn save_wait(&self, wait: &Waiting) -> SavedWait {
        let name = |rule: u32| self.game[RuleId(rule)].name.clone();
        let calls = wait.calls[..wait.depth.into()].iter();
        SavedWait {
            rule: name(wait.rule),
            calls: calls.map(|[rule, next]| (name(*rule), *next)).collect(),
            ticks: wait.left,
            locked_at: wait.locked_at,
            player: u8::try_from(wait.context.player).ok(),
            outlives_owner: wait.flags.contains(WaitFlags::OUTLIVES_OWNER),
        }
    }

    /// The object is left out where it is that of `placed`.
    fn form_of(&self, archetype: u32, placed: Option<u32>) -> Form {
        let (game, archetype) = (&self.game, &self.archetypes[archetype as usize]);
        let object = &game[archetype.object];
        let state = object.state.map(|state| game[state].clone());
        if placed == Some(archetype.origin) {
            return Form { state, ..Form::default() };
        }
        let is_plain = self.object_named(&object.id) == Some(ObjectId(archetype.origin));
        let mut levels = (0..).map(LevelId).zip(&self.placed).filter(|_| !is_plain);
        let from = levels.find_map(|(level, placed)| {
            let is_alike = |it: &u32| self.archetypes[*it as usize].origin == archetype.origin;
            let place = placed.iter().position(is_alike)? as u32;
            Some((level_key(&game[level]), placement_key(self, level, place)))
        });
        Form { object: object.id.clone(), state, from }
    }

    fn object_named(&self, id: &str) -> Option<ObjectId> {
        self.game.objects.iter().position(|object| object.id == id).map(ObjectId::new)
    }

    /// Where modifiers decide that, it is more than any, and is cut down as it enters a level.
    fn full_health(&self, it: &Traveller) -> Num {
        let is_modified = it.modifiers.iter().any(|it| it.stat == Stat::Health as u32);
        if is_modified { Num::MAX } else { self.object(&it.body).health }
    }

    /// The purposes of all the clocks that it has had. A fresh one has yet to start any.
    fn clocks_of(&self, it: &Traveller) -> Vec<u32> {
        let (game, archetype) = (&self.game, self.archetype(&it.body));
        let timed = (0..).zip(&game[archetype.conduct]).filter(|(_, it)| it.interval().is_some());
        let rules = if it.body.is(Flags::BORROWS_RULES) {
            ObjectId(it.life.rules)
        } else {
            archetype.object
        };
        let purposes = (timed.map(|(place, _)| Clock::BEHAVIOUR | place))
            .chain(game[rules].on_time.iter().map(|rule| rule.0))
            .chain(game[archetype.object].lifetime.map(|_| Clock::LIFETIME));
        purposes.filter(|_| !it.body.is(Flags::NEWBORN)).collect()
    }

    fn clock_name(&self, purpose: u32) -> String {
        match purpose {
            Clock::LIFETIME => LIFETIME.to_owned(),
            _ if purpose & Clock::BEHAVIOUR != 0 => {
                format!("action {}", purpose - Clock::BEHAVIOUR)
            }
            _ => self.game[RuleId(purpose)].name.clone(),
        }
    }

    /// The ticks that a clock starts with. A behaviour's rings at once, and so finds its own.
    fn first_ticks(&self, it: &Traveller, purpose: u32) -> u32 {
        let ticks = match purpose {
            Clock::LIFETIME => self.object(&it.body).lifetime.map_or(1, crate::physics::ticks),
            _ if purpose & Clock::BEHAVIOUR != 0 => 1,
            _ => self.ticks_until_first(RuleId(purpose)),
        };
        ticks.max(1)
    }
}

impl Names<'_> {
    pub(super) fn traveller(&self, saved: &SavedThing, player: u32) -> Option<Traveller> {
        let engine = self.engine;
        let Remembered { archetype, image, own_values, spent, waits } =
            self.remembered(saved, None)?;
        let rules = saved.rules.as_ref().and_then(|form| self.archetype(form, None));
        let mut flags = flags_named(&FLAGS, &saved.flags);
        flags.set(Flags::BORROWS_RULES, rules.is_some());
        let modifier = |it: &SavedModifier| {
            let (stat, left) = (it.stat? as u32, it.ticks.into());
            Some(Modifier { owner: NONE, stat, left, times: it.times.0, plus: it.plus.0 })
        };
        let grant = |it: &SavedGrant| {
            let (ability, is_allowed) = (it.ability? as u16, (!it.is_revoked).into());
            Some(Grant { owner: NONE, ability, is_allowed, left: it.ticks })
        };
        let link = |it: &SavedLink| CreatureLink {
            owner: NONE,
            creature: it.id.0,
            health_pool: it.health_pool,
        };
        let mut it = Traveller {
            modifiers: saved.modifiers.iter().filter_map(modifier).collect(),
            grants: saved.grants.iter().filter_map(grant).collect(),
            creature_links: saved.creature.iter().map(link).collect(),
            spent,
            own_values,
            waits,
            ..engine.traveller(archetype, player, flags)
        };
        let health = saved.health.map(|it| it.0).filter(|it| *it > Num::ZERO);
        it.life.health = health.unwrap_or(engine.full_health(&it));
        (it.life.image, it.life.mercy) = (image, saved.mercy);
        it.life.rules = rules.map_or(it.life.rules, |it| engine.archetypes[it as usize].object.0);
        if !flags.contains(Flags::NEWBORN) && !saved.flags.iter().any(|it| it == UNSTARTED) {
            it.life.flags -= LifeFlags::UNSTARTED;
        }
        let named = |purpose| (engine.clock_name(purpose), purpose);
        let mut purposes: Vec<_> = engine.clocks_of(&it).into_iter().map(named).collect();
        for (name, left) in &saved.clocks {
            let Some(place) = purposes.iter().position(|(it, _)| it == name) else { continue };
            let (_, purpose) = purposes.remove(place);
            it.clocks.extend((*left > 0).then_some(Clock { owner: NONE, purpose, left: *left }));
        }
        for (_, purpose) in purposes {
            it.clocks.push(Clock { owner: NONE, purpose, left: engine.first_ticks(&it, purpose) });
        }
        it.flag_its_rows();
        Some(it)
    }

    pub(super) fn remembered(&self, saved: &SavedThing, placed: Option<u32>) -> Option<Remembered> {
        let (game, archetype) = (&self.engine.game, self.archetype(&saved.form, placed)?);
        let image = saved.image.as_ref().and_then(|(rule, place)| {
            let action = game[self.rule(rule)?].actions().nth(*place as usize)?;
            if let Action::SetImage(image) = action { Some(image.0) } else { None }
        });
        let value = |it: &OwnVariable| {
            let value = saved.variables.get(&game[it.name]).and_then(|it| it.parse().ok());
            value.map_or(
                it.start,
                |value| if it.is_boolean { (value != Num::ZERO).into() } else { value },
            )
        };
        Some(Remembered {
            archetype,
            image: image.unwrap_or(NONE),
            own_values: self.engine.archetypes[archetype as usize]
                .variables
                .iter()
                .map(value)
                .collect(),
            spent: self.spent(&saved.fired),
            waits: self.waits(&saved.waits),
        })
    }

    pub(super) fn spent(&self, fired: &[String]) -> Vec<RuleLock> {
        let rules = fired.iter().filter_map(|name| self.rule(name));
        let rules: BTreeSet<_> = rules.filter(|it| self.engine.game[*it].once).inserted();
        rules.into_iter().map(|rule| RuleLock { thing: NONE, rule: rule.0, left: 0 }).collect()
    }

    /// Sorted by rule, as their table is.
    pub(super) fn waits(&self, saved: &[SavedWait]) -> Vec<Waiting> {
        let wait = |saved: &SavedWait| {
            let player = saved.player.map_or(NONE, u32::from);
            let mut wait = Waiting {
                owner: NONE,
                rule: self.rule(&saved.rule)?.0,
                left: saved.ticks.max(1),
                context: RuleContext { player, ..RuleContext::between(NONE, NONE) },
                depth: u8::try_from(saved.calls.len()).ok()?,
                locked_at: saved.locked_at,
                ..Waiting::default()
            };
            wait.flags.set(WaitFlags::OUTLIVES_OWNER, saved.outlives_owner);
            for (depth, (rule, next)) in saved.calls.iter().enumerate() {
                *wait.calls.get_mut(depth)? = [self.rule(rule)?.0, *next];
            }
            Some((wait.rule, wait))
        };
        saved.iter().filter_map(wait).inserted::<BTreeMap<_, _>>().into_values().collect()
    }

    fn archetype(&self, form: &Form, placed: Option<u32>) -> Option<u32> {
        let (engine, game) = (self.engine, &self.engine.game);
        let variant = || {
            let (level, key) = form.from.as_ref()?;
            let level = self.levels.get(level)?;
            // The author may have moved it.
            let alike =
                || game[level].placements.iter().position(|it| game[it.object].id == form.object);
            let place =
                placements_by_key(engine, level).get(key).map(|it| *it as usize).or_else(alike)?;
            Some(engine.placed[level.index()][place])
        };
        let origin = match placed.filter(|_| form.object.is_empty()) {
            Some(placed) => placed,
            None => variant().or_else(|| Some(engine.object_named(&form.object)?.0))?,
        };
        let mut states = engine.states_of(origin).iter();
        Some(
            states
                .find(|(state, _)| form.state.as_ref() == Some(&game[*state]))
                .map_or(origin, |it| it.1),
        )
    }
}
