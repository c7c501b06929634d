//! The steps of a rule or a script.

use sim::Num;
use sim::game::{Action, Pick, Rule, RuleId, Step, Target};

use super::Reader;
use super::fields::{Field, Fields, Member};
use super::own_names::OwnName;
use crate::keys::Shape;
use crate::keys::actions::{ACTIONS, ADD, ActionKeys, SET};
use crate::keys::rule::{SHORT_ACTIONS, STEP};
use crate::report::Span;
use crate::suggest::quoted;

/// Those of its keys that stand for an action and its payload, in the order written.
pub(crate) fn short_actions<'n>(fields: &Fields<'n>) -> Vec<Field<'n>> {
    let mut given: Vec<_> =
        SHORT_ACTIONS.iter().filter_map(|key| fields.get_if_known(key)).collect();
    given.sort_by_key(|field| field.span());
    given
}

impl Reader<'_> {
    /// A rule's or a step's own action, or its `do`. `shared` is the target of a step with none.
    pub(crate) fn steps(
        &mut self,
        fields: &Fields,
        label: &str,
        shared: Option<Target>,
    ) -> Vec<Step> {
        let short = short_actions(fields);
        if let Some(first) = short.first() {
            let others = ["action", "payload", "wait", "do"];
            if let Some(beside) = others.into_iter().find_map(|key| fields.get_if_known(key)) {
                let (first, beside) = (first.key.name, beside.key.name);
                let message = format!(
                    "\"{first}\" is a whole action, so it can't stand beside \"{beside}\"; put each in a step of a \"do\""
                );
                self.report.error(short[0].span(), message);
            }
            let target = self.own_target(fields).or(shared);
            return short.into_iter().flat_map(|field| self.short_steps(field, target)).collect();
        }
        let Some(list) = fields.get("do") else {
            return self.step(fields, shared).into_iter().collect();
        };
        if let Some(beside) =
            ["action", "payload", "wait"].into_iter().find_map(|key| fields.get_if_known(key))
        {
            self.report.error(
                beside.span(),
                format!("a rule with \"do\" has its \"{}\" inside that list", beside.key.name),
            );
        }
        let shared = self.own_target(fields).or(shared);
        self.step_list(list, label, shared)
    }

    pub(crate) fn step_list(
        &mut self,
        list: Field,
        label: &str,
        shared: Option<Target>,
    ) -> Vec<Step> {
        self.each(Some(list), |reader, item| {
            let fields = reader.fields(item.node, &STEP);
            let is_short = !short_actions(&fields).is_empty();
            if fields.get("do").is_none() && fields.get("wait").is_none() && !is_short {
                reader.required(&fields, "action");
            }
            let condition = fields.get("if").map(|condition| reader.condition(condition));
            let mut steps = reader.steps(&fields, label, shared);
            if fields.get("do").is_none() && fields.get("else").is_none() && steps.len() <= 1 {
                return Some(Step { condition, ..steps.pop()? });
            }
            let block = Rule {
                label: format!("a step of {}", label.trim_start_matches("a step of ")),
                steps,
                condition,
                otherwise: reader.otherwise(&fields, label, shared, None),
                ..Rule::default()
            };
            Some(untargeted(Action::Call(reader.add_rule(block, fields.span))))
        })
    }

    /// An `else`, as a rule that has the `delay` of the one that it belongs to.
    pub(crate) fn otherwise(
        &mut self,
        fields: &Fields,
        label: &str,
        shared: Option<Target>,
        delay: Option<Num>,
    ) -> Option<RuleId> {
        let list = fields.get_if_known("else")?;
        if fields.get("if").is_none() && !fields.is_flawed {
            self.report.error(list.span(), "an \"else\" needs an \"if\" beside it");
        }
        let shared = fields.get("do").and_then(|_| self.own_target(fields)).or(shared);
        let steps = self.step_list(list, label, shared);
        let label = format!("the else of {label}");
        Some(self.add_rule(Rule { label, steps, delay, ..Rule::default() }, list.span()))
    }

    fn own_target(&mut self, fields: &Fields) -> Option<Target> {
        self.target(fields.get("target")?)
    }

    fn step(&mut self, fields: &Fields, shared_target: Option<Target>) -> Option<Step> {
        if let Some(seconds) = fields.get_if_known("wait") {
            if let Some(beside) = fields.get("action") {
                self.report.error(
                    beside.span(),
                    "a \"wait\" is a step of its own; put the action in the next",
                );
            }
            return Some(untargeted(Action::Wait(self.amount(seconds, Num::ONE)?)));
        }
        let target = self.own_target(fields);
        let written = fields.get("action")?;
        let keys = self.word(written, &ACTIONS)?;
        let name = quoted(written.node.name());
        if let Some(field) = fields.get("target").filter(|_| keys.target.is_none()) {
            self.report.warn(field.span(), format!("{name} has no target, so this does nothing"));
        }
        let is_given = |payload: &Field| {
            payload.node.items().next().is_some() && payload.node.source() != "{}"
        };
        let payload = fields
            .get("payload")
            .filter(is_given)
            .map(|field| Field { key: &keys.payload, ..field });
        if let (Some(payload), Shape::Nothing) = (payload, keys.payload.shape) {
            self.report.error(payload.span(), format!("{name} takes no payload"));
        }
        if payload.is_none() && keys.name.needs_payload() {
            if !fields.is_flawed {
                self.report.error(written.span(), format!("{name} needs a \"payload\""));
            }
            return None;
        }
        self.whole_step(keys, payload, target.or(shared_target), fields.span)
    }

    fn short_steps(&mut self, field: Field, target: Option<Target>) -> Vec<Step> {
        let (table, value_key) = match field.key.name {
            "set" => (&SET, "value"),
            "add" => (&ADD, "amount"),
            name => {
                let step = |keys| self.whole_step(keys, Some(field), target, field.span());
                return ACTIONS.find(name).and_then(step).into_iter().collect();
            }
        };
        let entries = self.entries(Some(field));
        let step = |Member { key, value, .. }| {
            let (name, value) = (
                Field { key: table.key("variable"), node: key },
                Field { key: table.key(value_key), node: value },
            );
            let action = self.pick(None, |reader| match value_key {
                "value" => reader.set(name, Some(value)),
                _ => reader.amount(value, Num::ONE).and_then(|amount| reader.add_to(name, amount)),
            })?;
            Some(Step { condition: None, action, target: Target::Own })
        };
        entries.into_iter().filter_map(step).collect()
    }

    fn whole_step(
        &mut self,
        keys: &ActionKeys,
        payload: Option<Field>,
        target: Option<Target>,
        whole: Span,
    ) -> Option<Step> {
        let action = self.pick(None, |reader| reader.action(keys, payload, whole))?;
        let target = keys.target.map_or(Target::Own, |default| target.unwrap_or(default));
        for option in action.options() {
            if let (Action::State(state), Some(payload)) = (option, payload) {
                self.note_use_of(target, OwnName::State(*state), payload.span());
            }
        }
        Some(Step { condition: None, action, target })
    }
}

pub(super) fn untargeted(action: Action) -> Step {
    Step { condition: None, action: Pick::Fixed(action), target: Target::Own }
}
