//! Rules and triggers.

use std::collections::HashSet;

use sim::game::{Filter, Rule, RuleId, Side, Trigger};

use super::Reader;
use super::expressions::Scope;
use super::fields::{Field, Fields};
use crate::keys::Vocabulary;
use crate::keys::actions::ACTIONS;
use crate::keys::object::INHERITANCE;
use crate::keys::rule::{
    BUTTON_RULE, EVENT_RULE, SIDES, START_RULE, TIME_RULE, TOUCH_RULE, TOUCHABLES, TRIGGER,
    Touchable,
};
use crate::report::Span;
use crate::suggest::quoted;

impl Reader<'_> {
    /// One of an object's lists of rules, in which `"inherited"` stands for `parents`.
    pub(crate) fn rule_list(
        &mut self,
        list: Field,
        owner: &str,
        parents: &[RuleId],
    ) -> Vec<RuleId> {
        let event = list.key.name;
        let table = match event {
            "onCollide" => &TOUCH_RULE,
            "onTime" => &TIME_RULE,
            "onButton" => &BUTTON_RULE,
            "onStart" | "onEnter" => &START_RULE,
            _ => &EVENT_RULE,
        };
        let mut rules = Vec::new();
        let mut is_decided = false;
        let errors = self.report.error_count();
        for (place, item) in list.items().enumerate() {
            let word = item.node.text();
            match word.and_then(|word| INHERITANCE.find(word)) {
                Some(_) if is_decided => {
                    self.report.error(item.span(), "a list has \"inherited\" only once")
                }
                Some(inherits) => {
                    is_decided = true;
                    rules.extend(parents.iter().filter(|_| *inherits));
                }
                None if let Some(word) = word.filter(|word| ACTIONS.find(word).is_none()) => {
                    let known = ACTIONS.words().into_iter().chain(["inherited"]);
                    self.report.unknown(
                        item.span(),
                        format!("no action is called {}", quoted(word)),
                        word,
                        known,
                    );
                }
                None => {
                    let fields = self.fields(item.node, table);
                    self.expect_action(&fields);
                    if event == "onButton" {
                        self.required(&fields, "button");
                    }
                    let with = if event == "onCollide" {
                        Filter { player: true, ..Filter::default() }
                    } else {
                        anything()
                    };
                    rules.push(self.rule(
                        &fields,
                        format!("{owner}.{event} rule {}", place + 1),
                        with,
                    ));
                }
            }
        }
        let is_unintended = !is_decided && !rules.is_empty() && self.report.error_count() == errors;
        let mut places = parents.iter().filter_map(|rule| self.source_map.rules.get(rule.index()));
        if is_unintended && places.any(|place| self.is_built_in(*place)) {
            let message = format!(
                "this drops the built-in \"{event}\" rules of {}; add \"inherited\" to the list to keep them, or \"not_inherited\" if you mean it",
                quoted(owner)
            );
            self.report.warn(list.span(), message);
        }
        rules
    }

    pub(crate) fn triggers(&mut self, game: &Fields) {
        let mut ids = HashSet::new();
        for (place, item) in game.items("triggers").enumerate() {
            let fields = self.fields(item.node, &TRIGGER);
            self.expect_action(&fields);
            let rule = self.rule(&fields, format!("trigger {}", place + 1), anything());
            if let Some(field) = fields.get("id")
                && let Some(id) = self.name(field).filter(|id| !ids.insert(id.to_string()))
            {
                self.report.error(
                    field.span(),
                    format!("another trigger already has the id {}", quoted(&id)),
                );
            }
            let levels = self.each(fields.get("level"), Self::level_id);
            if let Some(when) = self.required(&fields, "when") {
                let when = self.condition(when);
                self.game.triggers.push(Trigger { when, levels, rule });
            }
        }
    }

    fn expect_action(&mut self, rule: &Fields) {
        if rule.get("do").is_none() && super::steps::short_actions(rule).is_empty() {
            self.required(rule, "action");
        }
    }

    /// `default` is its `with` if it gives none.
    pub(crate) fn rule(&mut self, fields: &Fields, label: String, default: Filter) -> RuleId {
        let [delay, every, cooldown] = ["delay", "every", "cooldown"]
            .map(|name| fields.get_if_known(name).and_then(|field| self.number(field)));
        let (name, first_part) =
            (super::stored_names::name_of(fields, &label), self.game.rules.len());
        let (steps, otherwise) = self.in_scope(Scope::Rule, |reader| {
            (reader.steps(fields, &label, None), reader.otherwise(fields, &label, None, delay))
        });
        self.name_parts(&name, first_part);
        let rule = Rule {
            label,
            name,
            steps,
            otherwise,
            condition: fields.get("if").map(|condition| self.condition(condition)),
            once: self.boolean_or_default(fields, "once"),
            delay,
            every,
            cooldown,
            with: fields.get_if_known("with").and_then(|with| self.filter(with)).unwrap_or(default),
            sides: self.touched_sides(fields.get_if_known("location")),
            button: fields.get_if_known("button").and_then(|button| self.button(button)),
        };
        self.add_rule(rule, fields.span)
    }

    pub(crate) fn add_rule(&mut self, rule: Rule, span: Span) -> RuleId {
        self.game.rules.push(rule);
        self.source_map.rules.push(span);
        RuleId::new(self.game.rules.len() - 1)
    }

    fn filter(&mut self, list: Field) -> Option<Filter> {
        list.items().next()?;
        let mut filter = Filter::default();
        for item in list.items() {
            let Some(name) = self.name(item) else { continue };
            match TOUCHABLES.find(&name) {
                Some(Touchable::Any) => filter.any = true,
                Some(Touchable::Player) => filter.player = true,
                Some(Touchable::Solid) => filter.solid = true,
                None => filter.groups.extend(self.group_in(item, &name, &TOUCHABLES.words())),
            }
        }
        Some(filter)
    }

    fn touched_sides(&mut self, list: Option<Field>) -> Vec<Side> {
        let sides = self.each(list, |reader, item| reader.word(item, &SIDES).copied());
        sides.into_iter().collect::<Option<_>>().unwrap_or_default()
    }

    /// Adds its place in the file to the label of each of the author's rules.
    pub(crate) fn place_rule_labels(&mut self, file_name: &str) {
        let places = self.report.lines_and_columns(&self.source_map.rules);
        for ((rule, span), (line, column)) in
            self.game.rules.iter_mut().zip(&self.source_map.rules).zip(places)
        {
            if Some(span.file) == self.source_map.main_file {
                rule.label += &format!(" ({file_name}:{line}:{column})");
            }
        }
    }
}

pub(crate) fn anything() -> Filter {
    Filter { any: true, ..Filter::default() }
}
