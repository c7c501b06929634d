//! What each rule looks for, and so which objects must be tried against which.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::game::*;
use crate::{Button, Num, physics};

#[derive(Default)]
pub(crate) struct ObjectFacts {
    pub(crate) groups: Vec<GroupId>,
    /// See [`group_bit`].
    pub(crate) group_bits: u64,
    /// Objects whose touch rules look for the same things share a channel, with one index of those.
    pub(crate) seeks: Option<u32>,
    pub(crate) sought_by: Vec<u32>,
    pub(crate) touch_rules: Arc<[RuleFacts]>,
    /// This and the rest count the rules of all of its states, so that a touch outlasts a change.
    pub(crate) has_touch_rules: bool,
    pub(crate) feels_tiles: bool,
    /// Some rule needs to know when a touch began, or where.
    pub(crate) remembers: bool,
    pub(crate) touches_nothing: bool,
    pub(crate) is_projectile: bool,
    /// Some expression may ask which wall it presses.
    pub(crate) minds_walls: bool,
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
    /// Those of them whose every touch, on every tick, sets it off.
    pub(crate) always_with: u64,
    /// It has no `if`, `once`, `cooldown` or `delay`.
    pub(crate) is_plain: bool,
    /// It, or its `else`, has a step that waits, calls or locks.
    pub(crate) may_wait: bool,
    /// It is a trigger's or a response's.
    pub(crate) is_the_games: bool,
    /// The rule whose `else` it is, or itself.
    pub(crate) whole: RuleId,
    /// Its whole `if`, if that is an expression that rolls nothing, and it has no `else`.
    pub(crate) only_test: Option<FormulaId>,
    pub(crate) only_sum: Option<Sum>,
}

/// All that a plain rule does, if it adds a fixed amount to a variable that takes any number.
#[derive(Clone, Copy)]
pub(crate) struct Sum {
    variable: VariableId,
    amount: Num,
}

impl Sum {
    /// Anything that it doesn't know takes the plain way.
    fn of(game: &Game, rule: &Rule) -> Option<Self> {
        let [Step { action: Pick::Fixed(action), condition: None, .. }] = &rule.steps[..] else {
            return None;
        };
        let Action::Add(variable, Expr::Fixed(amount)) = *action else { return None };
        let is_free = !game[variable].is_boolean && game[variable].setting.is_none();
        is_free.then_some(Self { variable, amount })
    }

    #[inline(always)]
    pub(crate) fn apply(&self, variables: &mut [Num]) {
        let value = &mut variables[self.variable.index()];
        *value = *value + self.amount;
    }
}

/// With a bit for a side that was not worked out, since no rule asks.
const ALL_SIDES: u8 = 0b1_1111;
/// The bit that all groups after the first 63 share, so that a match on it must be looked into.
pub(crate) const LATER_GROUPS: u64 = 1 << 63;

fn group_bit(group: GroupId) -> u64 {
    1 << group.0.min(63)
}

impl RuleFacts {
    fn new(game: &Game, id: usize, rule: &Rule) -> Self {
        // Naming every field makes a new one fail to compile until the shortcuts allow for it.
        let Rule {
            label: _,
            name: _,
            steps: _,
            condition,
            otherwise,
            once,
            delay,
            every,
            cooldown,
            with,
            sides,
            button,
        } = rule;
        let sides = sides.iter().fold(0, |sides, side| sides | 1 << *side as u8);
        let [delay, cooldown] = [delay, cooldown].map(|time| time.map_or(0, physics::ticks));
        let is_plain = condition.is_none() && !once && delay == 0 && cooldown == 0;
        let every = every.map_or(0, |every| physics::ticks(every).max(1));
        let group_bits = with.groups.iter().fold(0, |bits, group| bits | group_bit(*group));
        let is_constant = every == 1 && sides == 0 && button.is_none();
        let branches = [rule].into_iter().chain(otherwise.map(|it| &game[it]));
        let controls_flow =
            |it: &Action| it.access().writes.intersects(Aspects::FLOW | Aspects::BUTTONS);
        let may_wait = branches.flat_map(Rule::actions).any(controls_flow);
        let rolls = |test: FormulaId| {
            game[test].term.parts().any(|term| term.reads().contains(Aspects::CHANCE))
        };
        let only_test = match *condition {
            Some(Condition::Formula(id, bounds)) if bounds == Bounds::default() => Some(id),
            _ => None,
        };
        Self {
            id: RuleId::new(id),
            may_wait,
            is_the_games: false,
            whole: RuleId::new(id),
            only_test: only_test.filter(|test| otherwise.is_none() && !rolls(*test)),
            button: *button,
            every,
            delay,
            cooldown,
            sides: if sides == 0 { ALL_SIDES } else { sides },
            group_bits,
            always_with: if is_constant { group_bits & !LATER_GROUPS } else { 0 },
            is_plain,
            only_sum: Sum::of(game, rule).filter(|_| is_plain),
        }
    }
}

pub(super) fn list_rules(game: &Game) -> Vec<RuleFacts> {
    let numbered = || game.rules.iter().enumerate();
    let mut rules: Vec<_> = numbered().map(|(id, rule)| RuleFacts::new(game, id, rule)).collect();
    let responses = game.dialogs.iter().flat_map(|it| &it.responses).filter_map(|it| it.rule);
    for rule in game.triggers.iter().map(|trigger| trigger.rule).chain(responses) {
        rules[rule.index()].is_the_games = true;
    }
    for (id, otherwise) in numbered().filter_map(|(id, rule)| Some((id, rule.otherwise?))) {
        let RuleFacts { whole, is_the_games, may_wait, .. } = rules[id];
        rules[otherwise.index()] =
            RuleFacts { whole, is_the_games, may_wait, ..rules[otherwise.index()] };
    }
    rules
}

/// The touch rules of an object, in any of its states.
fn touch_rules_of(game: &Game, object: usize) -> impl Iterator<Item = RuleId> {
    game.forms(ObjectId::new(object)).flat_map(|form| game[form].on_collide.iter().copied())
}

pub(super) fn list_objects(game: &Game, rules: &[RuleFacts]) -> Vec<ObjectFacts> {
    let reads_wall =
        |term: &Term| matches!(term, Term::Of(who, Property::Wall) if *who != Target::Player);
    let minds_walls = game.terms().any(reads_wall);
    let facts_of = |id| ObjectFacts { minds_walls, ..ObjectFacts::new(game, rules, id) };
    let mut objects: Vec<_> = (0..game.objects.len()).map(facts_of).collect();
    for (id, group) in game.groups.iter().enumerate() {
        for member in &group.objects {
            objects[member.index()].groups.push(GroupId::new(id));
            objects[member.index()].group_bits |= group_bit(GroupId::new(id));
        }
    }
    objects
}

impl ObjectFacts {
    fn new(game: &Game, rules: &[RuleFacts], id: usize) -> Self {
        let object = &game.objects[id];
        let touch_rules = || touch_rules_of(game, id).map(|id| (&game[id], &rules[id.index()]));
        let needs_memory = |(_, facts): (&Rule, &RuleFacts)| {
            let reads_side = |action: &Action| action.access().reads.contains(Aspects::TOUCH_SIDE);
            facts.every != 1
                || facts.sides != ALL_SIDES
                || game.actions_of(facts.id).any(reads_side)
        };
        Self {
            touch_rules: object.on_collide.iter().map(|id| rules[id.index()]).collect(),
            has_touch_rules: touch_rules().next().is_some(),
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
pub(super) fn open_channels(game: &Game, objects: &mut [ObjectFacts]) -> usize {
    let mut channels = BTreeMap::new();
    for (id, facts) in objects.iter_mut().enumerate() {
        let filters = || touch_rules_of(game, id).map(|rule| &game[rule].with);
        let (any, solid) = (filters().any(|with| with.any), filters().any(|with| with.solid));
        let mut groups: Vec<_> = filters().flat_map(|with| with.groups.iter().copied()).collect();
        groups.sort_unstable();
        groups.dedup();
        if any || solid || !groups.is_empty() {
            let next = channels.len() as u32;
            let key = if any { (true, false, Vec::new()) } else { (false, solid, groups) };
            facts.seeks = Some(*channels.entry(key).or_insert(next));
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
