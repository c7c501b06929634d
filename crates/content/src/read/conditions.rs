//! Conditions.

use sim::Num;
use sim::game::{Bounds, Condition, Target, VariableId};

use super::Reader;
use super::expressions::Scope;
use super::fields::{Field, Fields};
use super::values::id_of;
use crate::json::JsonType;
use crate::keys::rule::CONDITION;

/// Keys that only say more about others, and those others.
const COMPANIONS: [(&str, &[&str]); 5] = [
    ("atLeast", &["variable", "count"]),
    ("atMost", &["variable", "count"]),
    ("is", &["variable", "count"]),
    ("of", &["health", "object"]),
    ("dialogResponse", &["dialogID"]),
];

fn joined(mut conditions: Vec<Condition>, join: fn(Vec<Condition>) -> Condition) -> Condition {
    if conditions.len() == 1 { conditions.remove(0) } else { join(conditions) }
}

impl Reader<'_> {
    /// One condition, or a list that must all hold.
    pub(crate) fn condition(&mut self, field: Field) -> Condition {
        let parts = self.in_scope(Scope::Rule, |it| it.each(Some(field), Self::condition_item));
        joined(parts, Condition::All)
    }

    fn condition_item(&mut self, item: Field) -> Option<Condition> {
        if item.node.kind() == JsonType::List {
            return Some(self.condition(item));
        }
        let errors = self.report.error_count();
        let fields = self.fields(item.node, &CONDITION);
        self.check_companions(&fields);
        let mut parts = self.measures(&fields);
        parts.extend(self.answered(&fields));
        parts
            .extend(fields.get("not").map(|inner| Condition::Not(Box::new(self.condition(inner)))));
        parts.extend(
            fields
                .get("any")
                .map(|list| Condition::Any(self.each(Some(list), Self::condition_item))),
        );
        parts.extend(fields.get("all").map(|list| self.condition(list)));
        if parts.is_empty() && self.report.error_count() == errors {
            self.report.error(
                item.span(),
                "this condition tests nothing; one is written like {\"progress\": 50}",
            );
        }
        Some(joined(parts, Condition::All))
    }

    fn check_companions(&mut self, fields: &Fields) {
        for (name, owners) in COMPANIONS {
            if let Some(field) = fields.get(name)
                && !fields.is_flawed
                && owners.iter().all(|owner| fields.get(owner).is_none())
            {
                let message = format!(
                    "\"{name}\" only goes with {}",
                    crate::suggest::one_of(owners.iter().copied())
                );
                self.report.error(field.span(), message);
            }
        }
        if let (Some(_), Some(count)) = (fields.get("variable"), fields.get("count")) {
            self.report.error(
                count.span(),
                "\"variable\" and \"count\" are two conditions; put each in its own {…} in a list",
            );
        }
    }

    fn measures(&mut self, fields: &Fields) -> Vec<Condition> {
        let of = fields.get("of").and_then(|of| self.target(of)).unwrap_or(Target::Player);
        let mut amount = |name| self.optional_amount(fields, name, Num::ZERO);
        let amounts = [
            amount("progress").map(Condition::Progress),
            amount("health").map(|at_most| Condition::Health { at_most, of }),
            amount("time").map(Condition::Time),
            amount("chance").map(Condition::Chance),
        ];
        let mut parts: Vec<Condition> = amounts.into_iter().flatten().collect();
        if let Some(list) = fields.get("object") {
            let options = self.each(Some(list), |reader, name| {
                Some(Condition::Object { group: reader.group(name)?, of })
            });
            parts.push(joined(options, Condition::Any));
        }
        parts.extend(
            self.each(fields.get("gone"), |reader, name| reader.group(name).map(Condition::Gone)),
        );
        parts.extend(fields.get("variable").and_then(|value| self.value_within(value, fields)));
        if let Some(name) = fields.get("count") {
            let bounds = self.bounds(fields, None);
            parts.extend(self.group(name).map(|group| Condition::Count(group, bounds)));
        }
        parts
    }

    fn value_within(&mut self, value: Field, fields: &Fields) -> Option<Condition> {
        let is_a_name = id_of(value.node).is_some_and(|it| self.variables.names.get(&it).is_some());
        if is_a_name || value.node.kind() != JsonType::Text {
            let variable = self.variable_id(value)?;
            return Some(Condition::Variable(variable, self.bounds(fields, Some(variable))));
        }
        let term = self.term(value.node)?;
        Some(Condition::Formula(
            self.add_formula(value.node.name(), term),
            self.bounds(fields, None),
        ))
    }

    fn bounds(&mut self, fields: &Fields, variable: Option<VariableId>) -> Bounds {
        let [at_least, at_most, is] = ["atLeast", "atMost", "is"].map(|name| match variable {
            Some(variable) if name == "is" => self.amount_for(variable, fields.get(name)?),
            _ => self.optional_amount(fields, name, Num::ZERO),
        });
        Bounds { at_least, at_most, is }
    }

    fn answered(&mut self, fields: &Fields) -> Option<Condition> {
        let dialog = self.dialog_id(fields.get("dialogID")?)?;
        let responses = self.required(fields, "dialogResponse");
        let options = self.each(responses, |reader, name| {
            Some(Condition::Answered { dialog, response: reader.response_place(dialog, name)? })
        });
        Some(joined(options, Condition::Any))
    }
}
