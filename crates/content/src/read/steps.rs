//! The steps of a rule or a script.

use sim::Num;
use sim::game::{Action, Pick, Rule, RuleId, Step, Target};

use super::Reader;
use super::fields::{Field, Fields};
use super::own_names::OwnName;
use crate::keys::Shape;
use crate::keys::actions::ACTIONS;
use crate::keys::rule::STEP;
use crate::suggest::quoted;

impl Reader<'_> {
    /// A rule's or a step's own action, or its `do`. `shared` is the target of a step with none.
    pub(crate) fn steps(
        &mut self,
        fields: &Fields,
        label: &str,
        shared: Option<Target>,
    ) -> Vec<Step> {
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
            if fields.get("do").is_none() && fields.get("wait").is_none() {
                reader.required(&fields, "action");
            }
            let condition = fields.get("if").map(|condition| reader.condition(condition));
            if fields.get("do").is_none() && fields.get("else").is_none() {
                return Some(Step { condition, ..reader.step(&fields, shared)? });
            }
            let block = Rule {
                label: format!("a step of {}", label.trim_start_matches("a step of ")),
                steps: reader.steps(&fields, label, shared),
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
        let action = self.pick(None, |reader| reader.action(keys, payload, fields.span))?;
        let target =
            keys.target.map_or(Target::Own, |default| target.or(shared_target).unwrap_or(default));
        for option in action.options() {
            if let (Action::State(state), Some(payload)) = (option, payload) {
                self.note_use_of(target, OwnName::State(*state), payload.span());
            }
        }
        Some(Step { condition: None, action, target })
    }
}

fn untargeted(action: Action) -> Step {
    Step { condition: None, action: Pick::Fixed(action), target: Target::Own }
}
