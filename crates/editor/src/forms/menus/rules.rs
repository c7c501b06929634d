//! The menus of a rule's sentences.

use content::keys::actions::ACTIONS;
use content::keys::rule::CONDITION;
use content::keys::{Shape, Table};

use super::{REMOVE_KEY, arranging, is_optional, moves};
use crate::Step;
use crate::forms::labels;
use crate::forms::look;
use crate::forms::place::{Context, Place};
use crate::forms::rules::deeds::BODY_KEYS;
use crate::forms::rules::head_of;
use crate::forms::rules::wording::{
    self, BOUNDS, CONDITIONS, OCCASIONS, always_shows, explanation, rank, wording,
};
use crate::forms::{FormChange, FormMenu, FormOffer, NewKind, RuleChange, StepAt, TestAt};

/// `change` for each list of rules that an object or a state can have.
fn lists(owner: &Place, change: &RuleChange, current: &str) -> Vec<FormOffer> {
    let keys = owner.own_table().into_iter().flat_map(Table::keys);
    let mut keys: Vec<_> = keys.filter(|key| look::is_rule_list(key.shape)).collect();
    keys.sort_by_key(|key| rank(OCCASIONS, key.name));
    let offer = |key: &content::keys::Key| {
        let offer = FormOffer::edit(wording(OCCASIONS, key.name).label, change.clone(), key.name);
        let about = explanation(OCCASIONS, key.name).unwrap_or(key.about);
        offer.about(about).under("When").current(key.name == current)
    };
    keys.into_iter().map(offer).collect()
}

pub(super) fn add_rule(owner: &Place) -> Vec<FormOffer> {
    let mut offers = lists(owner, &RuleChange::AddRule(owner.path.clone()), "");
    let states = owner.get("states");
    if states.key().is_some() {
        let change = RuleChange::AddEntering(owner.path.clone());
        for name in states.items().map(|state| state.step_name()) {
            let offer =
                FormOffer::edit(format!("It enters the state {name}"), change.clone(), &name);
            offers.push(offer.under("When"));
        }
        let change =
            FormChange::Declare(NewKind::State, owner.path.clone(), Box::new(change.into()));
        let offer = FormOffer::ask("It enters a new state…", "Name", change, "").under("When");
        offers.push(offer.about("A state is a mood, such as angry, with its own looks and rules."));
    }
    offers
}

pub(super) fn occasions(rule: &Place) -> Vec<FormOffer> {
    let list = rule.parent();
    lists(&list.parent(), &RuleChange::Occasion(rule.path.clone()), list.key_name())
}

pub(super) fn rule(rule: &Place) -> Vec<FormOffer> {
    let (_, sentence) = head_of(rule.parent().key_name(), rule);
    let mut offers = arranging(rule);
    let is_trigger = rule.get("when").key().is_some();
    if is_trigger {
        let menu = FormMenu::Conditions(RuleChange::AddTest(rule.path.join("if")));
        offers.push(
            FormOffer::menu("Only if…", menu)
                .about("It is tested as the trigger fires.")
                .under("Options"),
        );
    }
    let id = rule.id_key().map_or("", |(key, _)| key);
    let is_option = |key: &str| {
        !BODY_KEYS.contains(&key)
            && !["when", id].contains(&key)
            && (key != "target" || rule.get("do").is_given())
    };
    offers.extend(options(rule, &sentence, is_option));
    let list = rule.parent();
    if look::is_rule_list(list.shown.shape) {
        offers.extend(bring_back(&list).map(|it| it.under("Inherited rules")));
    }
    offers
}

/// Writes each key that a sentence doesn't show, or leaves out one that is written.
fn options(holder: &Place, sentence: &str, is_option: impl Fn(&str) -> bool) -> Vec<FormOffer> {
    let keys = holder.own_table().into_iter().flat_map(Table::keys);
    let keys = keys.filter(|key| is_option(key.name) && !always_shows(sentence, key.name));
    let offer = |place: Place| {
        let (key, label, help) = (place.key()?, labels::label(place.key_name()), place.help());
        let offer = match place.is_given() {
            true if !is_optional(&place, key) => return None,
            true => FormOffer::edit(label, FormChange::Remove(place.path), "").current(true),
            false => FormOffer::edit(label, FormChange::Start(place.path), ""),
        };
        Some(offer.about(&help).under("Options"))
    };
    let strangers = holder.shown.children().into_iter().filter(|(_, it)| it.key.is_none());
    let removals = strangers.map(|(step, _)| {
        let label = format!("Remove the unknown {step}");
        FormOffer::edit(label, FormChange::Remove(holder.path.join(step)), "")
    });
    removals.chain(keys.filter_map(|key| offer(holder.get(key.name)))).collect()
}

fn bring_back(list: &Place) -> Option<FormOffer> {
    let label = format!("Bring back the rules of {}", list.dropped_source()?);
    Some(FormOffer::edit(label, RuleChange::KeepInherited(list.path.clone()), ""))
}

pub(super) fn inherited(list: &Place) -> Vec<FormOffer> {
    let path = || list.path.clone();
    if let Some(offer) = bring_back(list) {
        return vec![offer];
    }
    vec![
        FormOffer::edit("Copy here, to change", RuleChange::CopyInherited(path()), "")
            .about("Makes this rule its own, so that you can change it."),
        FormOffer::edit("Do without", RuleChange::DropInherited(path()), "")
            .about("Switches it off for this object. You can bring it back."),
    ]
}

pub(super) fn step(holder: &Place, at: &StepAt) -> Vec<FormOffer> {
    let deeds = holder.deeds();
    let (part, mut offers) = (at.part.unwrap_or(0), Vec::new());
    let [mut can_rise, mut can_sink] = [part > 0, at.part.is_some() && part + 1 < deeds.len()];
    if let (Some(Step::Index(index)), true) =
        (holder.path.last(), at.part.is_none() || holder.is_plain_step())
    {
        can_rise |= *index > 0;
        can_sink |= index + 1 < holder.parent().entries().len();
    }
    offers.extend(moves(can_rise, can_sink, |by| RuleChange::MoveStep(at.clone(), by).into()));
    offers.push(FormOffer::edit("Duplicate", RuleChange::CopyStep(at.clone()), ""));
    offers.push(FormOffer::edit("Remove", RuleChange::RemoveStep(at.clone()), "").key(REMOVE_KEY));
    let add = |label, change| FormOffer::menu(label, FormMenu::Actions(change)).under("Add");
    offers.push(add("A step after this…", RuleChange::AddStepAfter(at.clone())));
    let guard = FormMenu::Conditions(RuleChange::GuardStep(at.clone()));
    offers.push(FormOffer::menu("A condition for this step…", guard).under("Add"));
    let Some(deed) = at.part.and_then(|part| deeds.get(part)) else {
        offers.push(add("A step inside it…", RuleChange::AddStep(holder.path.join("do"))));
        if holder.get("if").is_given() {
            offers
                .push(add("A step for otherwise…", RuleChange::AddStep(holder.path.join("else"))));
        }
        return offers;
    };
    let sentence = wording(wording::ACTIONS, &deed.action).sentence;
    let Some(keys) = deed.keys() else { return offers };
    let has_payload = match keys.payload.shape {
        Shape::Table(_) if !deed.is_entry() => {
            offers.extend(options(&deed.payload, &sentence, |_| true));
            false
        }
        Shape::Nothing => false,
        _ => deed.key == "action",
    };
    offers.extend(options(holder, &sentence, |key| {
        key == "payload" && has_payload
            || key == "target" && (keys.target.is_some() || holder.get(key).is_given())
    }));
    offers
}

pub(super) fn test(condition: &Place, at: &TestAt) -> Vec<FormOffer> {
    let mut offers = arranging(condition);
    offers.retain(|offer| offer.key.is_some_and(|key| key != REMOVE_KEY));
    offers.extend([
        FormOffer::menu("Test something else…", FormMenu::Conditions(RuleChange::Test(at.clone()))),
        FormOffer::edit("Make it the opposite", RuleChange::Negate(at.clone()), ""),
        FormOffer::edit("Remove", RuleChange::RemoveTest(at.clone()), "").key(REMOVE_KEY),
    ]);
    let beside = FormMenu::Conditions(RuleChange::AddTest(condition.parent().path));
    offers.push(FormOffer::menu("A condition after this…", beside).under("Add"));
    let inner = condition.get(&*at.key);
    if look::holds(inner.shown.shape, "condition") {
        let inside = FormMenu::Conditions(RuleChange::AddTest(inner.path));
        offers.push(FormOffer::menu("A condition inside it…", inside).under("Add"));
    }
    offers
}

pub(super) fn comparisons(condition: &Place, at: &TestAt) -> Vec<FormOffer> {
    let compare = |label: &str, to: &str| {
        FormOffer::edit(label, RuleChange::Compare(at.clone()), to).current(to == at.key)
    };
    let is_written = |key: &str| condition.get(key).is_given();
    let free = BOUNDS.iter().filter(|(key, _)| *key == at.key || !is_written(key));
    let mut offers: Vec<_> = free.clone().map(|(key, words)| compare(words, key)).collect();
    if BOUNDS.iter().any(|(key, _)| *key != at.key && is_written(key)) {
        offers.push(compare("Leave this bound out", ""));
    } else {
        offers.push(compare("is true", "").about("It is anything but 0 or false."));
        offers.push(compare("is false", "false").about("It is 0 or false."));
    }
    for (key, words) in free.filter(|(key, _)| ![&*at.key, "is"].contains(key)) {
        let also = FormOffer::edit(
            format!("and also {words}…"),
            FormChange::Start(condition.path.join(*key)),
            "",
        );
        offers.extend((!["", "is"].contains(&&*at.key)).then_some(also));
    }
    offers
}

pub(super) fn actions<'d>(context: &'d Context<'d>, change: &RuleChange) -> Vec<FormOffer> {
    let current = match change {
        RuleChange::Action(StepAt { holder, part: Some(part) }) => {
            context.at(holder).deeds().into_iter().nth(*part).map(|deed| deed.action)
        }
        _ => None,
    };
    let mut actions: Vec<_> = ACTIONS.list.iter().collect();
    actions.sort_by_key(|(name, _)| rank(wording::ACTIONS, name));
    let offer = |(name, keys): &(&str, content::keys::actions::ActionKeys)| {
        let words = wording(wording::ACTIONS, name);
        let about = explanation(wording::ACTIONS, name).unwrap_or(keys.payload.about);
        let offer = FormOffer::edit(words.label, change.clone(), name).about(about);
        offer.under(words.group).current(current.as_deref() == Some(name))
    };
    actions.into_iter().map(offer).collect()
}

pub(super) fn conditions(change: &RuleChange) -> Vec<FormOffer> {
    let mut tests: Vec<_> = wording::tests().collect();
    tests.sort_by_key(|test| rank(CONDITIONS, test));
    let offer = |test: &str| {
        let words = wording(CONDITIONS, test);
        let about = explanation(CONDITIONS, test).unwrap_or(CONDITION.key(test).about);
        let offer = FormOffer::edit(words.label, change.clone(), test).about(about);
        offer.under(words.group).current(matches!(change, RuleChange::Test(at) if at.key == test))
    };
    tests.into_iter().map(offer).collect()
}
