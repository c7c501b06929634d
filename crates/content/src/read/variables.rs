//! Variables and settings, and the values that they can stand for.

use std::borrow::Cow;
use std::collections::HashSet;

use sim::game::{Expr, Pick, Setting, Variable, VariableId};
use sim::{Num, ParseNumError};

use super::Reader;
use super::fields::{Field, Fields, Member};
use super::names::Names;
use super::values::{describe, id_of, number_of};
use crate::json::{JsonType, Node};
use crate::keys::game::{SETTING, SETTING_TYPES, SettingType};
use crate::keys::names::{Namespace, SETTING_PREFIX};
use crate::limits::CHOICES;
use crate::report::Span;
use crate::suggest::quoted;

pub(crate) const COINS: VariableId = VariableId(0);

#[derive(Default)]
pub(crate) struct Variables {
    /// A setting is here as `runtime.NAME`.
    pub names: Names<VariableId>,
    starts: Vec<FirstValue>,
    choosing: Choosing,
}

/// What decides a variable's first value.
#[derive(Clone, Copy)]
enum FirstValue {
    Given,
    Unused,
    FirstUse(Span),
}

/// Whether a setting may stand for a word or an id just now.
#[derive(Clone, Copy, Default)]
enum Choosing {
    #[default]
    Barred,
    Allowed,
    /// This setting does, and is being read as the choice at this place.
    Trying(VariableId, usize, Span),
}

impl Reader<'_> {
    pub(crate) fn declare_variables(&mut self, game: &Fields) {
        let coins = Variable {
            name: "coins".to_owned(),
            start: Num::ZERO,
            is_boolean: false,
            setting: None,
        };
        self.declare("coins", coins, FirstValue::Given);
        if let Some(list) = game.get("variables") {
            for Member { name, key, value } in self.entries(Some(list)) {
                if name.starts_with(SETTING_PREFIX) {
                    self.report.error(key.span(), "a name with \"runtime.\" is a setting's; declare it in \"runtimeConfiguration\"");
                }
                let start = self.plain_value(&name, value).unwrap_or_default();
                let variable = Variable {
                    name: name.clone(),
                    start,
                    is_boolean: value.boolean().is_some(),
                    setting: None,
                };
                self.declare(&name, variable, FirstValue::Given);
            }
        }
        for Member { name, value, .. } in self.entries(game.get("runtimeConfiguration")) {
            let (variable, start) = self.setting(&name, value);
            self.declare(&format!("{SETTING_PREFIX}{name}"), variable, start);
        }
    }

    fn declare(&mut self, name: &str, variable: Variable, start: FirstValue) {
        if let Some(id) = self.variables.names.get(name) {
            self.game.variables[id.index()] = variable;
            return;
        }
        self.variables.names.insert(name, VariableId::new(self.game.variables.len()));
        self.variables.starts.push(start);
        self.game.variables.push(variable);
    }

    pub(crate) fn plain_value(&mut self, name: &str, node: Node) -> Option<Num> {
        let message = match node.boolean().map_or_else(|| number_of(node), |truth| Ok(truth.into()))
        {
            Ok(value) => return Some(value),
            Err(ParseNumError::TooLarge) => {
                format!("{} must be from {} to {}", quoted(name), -Num::MAX, Num::MAX)
            }
            Err(_) => {
                format!("{} must be a number, true or false, not {}", quoted(name), describe(node))
            }
        };
        self.report.error(node.span(), message);
        None
    }

    fn setting(&mut self, name: &str, node: Node) -> (Variable, FirstValue) {
        let fields = self.fields(node, &SETTING);
        let default = fields.get("default");
        let kind = self.optional_word(&fields, "type", &SETTING_TYPES).unwrap_or(match default {
            _ if fields.get("choices").is_some() => SettingType::Choice,
            Some(default) if default.node.boolean().is_some() => SettingType::Boolean,
            _ => SettingType::Number,
        });
        let [min, max] = ["min", "max"].map(|bound| self.optional_number(&fields, bound));
        if let (Some(min), Some(max)) = (min, max)
            && min > max
        {
            self.report.error(fields.span, format!("\"min\" ({min}) is more than \"max\" ({max})"));
        }
        for (key, owner) in [
            ("min", SettingType::Number),
            ("max", SettingType::Number),
            ("choices", SettingType::Choice),
        ] {
            if let Some(field) = fields.get(key).filter(|_| kind != owner) {
                self.report.error(field.span(), format!("a setting of this type has no \"{key}\""));
            }
        }
        let choices = if kind == SettingType::Choice { self.choices(&fields) } else { Vec::new() };
        let label = fields
            .get("label")
            .and_then(|label| self.label(label))
            .unwrap_or_else(|| name.to_owned());
        let first = choices.first().map_or(Num::ZERO, |(_, value)| *value);
        let setting = Some(Setting { label, min, max, choices });
        let mut variable = Variable {
            name: name.to_owned(),
            start: first,
            is_boolean: kind == SettingType::Boolean,
            setting,
        };
        let given = default.and_then(|default| self.value_for(&variable, default.node));
        variable.start = given.unwrap_or_else(|| variable.limit(first, first));
        (variable, if default.is_some() { FirstValue::Given } else { FirstValue::Unused })
    }

    fn choices(&mut self, setting: &Fields) -> Vec<(String, Num)> {
        let Some(list) = self.required(setting, "choices") else { return Vec::new() };
        if !(1..=CHOICES).contains(&list.items().count()) {
            self.report.error(list.span(), format!("a choice has from 1 to {CHOICES} \"choices\""));
            return Vec::new();
        }
        let are_numbers = list.items().all(|item| number_of(item.node).is_ok());
        let (mut seen, mut choices) = (HashSet::new(), Vec::new());
        for (place, item) in list.items().enumerate() {
            let Some(word) = self.name(item) else { continue };
            let own = number_of(item.node).ok().filter(|_| are_numbers);
            if !seen.insert(word.clone()) {
                self.report.error(item.span(), format!("the choice {} is repeated", quoted(&word)));
            }
            choices.push((word.into_owned(), own.unwrap_or(Num::whole(place as i64))));
        }
        choices
    }

    /// A written value that `variable` can hold.
    pub(crate) fn value_for(&mut self, variable: &Variable, node: Node) -> Option<Num> {
        let Some(setting) = &variable.setting else {
            return self.plain_value(&variable.name, node);
        };
        let spelling = id_of(node).unwrap_or_else(|| describe(node).into());
        let refuse = |message: String| {
            let nearest = self
                .report
                .nearest(&spelling, setting.choices.iter().map(|(word, _)| word.as_str()));
            self.report.error(node.span(), message + &nearest);
        };
        let value = variable.parse(&spelling).map_err(refuse).ok()?;
        if !setting.choices.is_empty() {
            let word = variable.show(value);
            self.mention_within(Namespace::Choice, &word, &variable.name, node.span(), None);
        }
        Some(value)
    }

    pub(crate) fn variable_id(&mut self, field: Field) -> Option<VariableId> {
        field.check_refers_to(Namespace::Variable);
        let name = id_of(field.node).or_else(|| self.wrong(field, "a variable's name"))?;
        self.find_variable(&name, field.span())
    }

    pub(crate) fn find_variable(&mut self, name: &str, span: Span) -> Option<VariableId> {
        self.mention(Namespace::Variable, name, span);
        let found = self.variables.names.get(name);
        if found.is_none() {
            let message = self.no_such_variable(name, &[]);
            self.report.error(span, message);
        }
        found
    }

    /// `words` would have been understood too.
    pub(crate) fn no_such_variable(&mut self, name: &str, words: &[&str]) -> String {
        let (noun, home) = if name.starts_with(SETTING_PREFIX) {
            ("setting", "runtimeConfiguration")
        } else {
            ("variable", "variables")
        };
        let mut hint =
            self.report.nearest(name, self.variables.names.names().chain(words.iter().copied()));
        if hint.is_empty() {
            hint = format!("; declare it in \"{home}\"");
        }
        format!("no {noun} is called {}{hint}", quoted(name))
    }

    /// A number, or an expression in its place. `default` starts a setting with no default.
    pub(crate) fn amount(&mut self, field: Field, default: Num) -> Option<Expr> {
        let shape = field.key.shape;
        if let Some(truth) = field.node.boolean().filter(|_| shape.takes_truth()) {
            return Some(Expr::Fixed(truth.into()));
        }
        let is_number = number_of(field.node) != Err(ParseNumError::NotANumber);
        let name = id_of(field.node).filter(|_| !is_number && field.node.kind() == JsonType::Text);
        let id = match name {
            Some(name) if let Some(id) = self.variables.names.get(&name) => {
                self.mention(Namespace::Variable, &name, field.span());
                id
            }
            Some(name) if shape.range().is_none() && name.starts_with(SETTING_PREFIX) => {
                self.find_variable(&name, field.span())?
            }
            _ if shape.range().is_none() => return self.wrong(field, "true or false"),
            Some(_) => match (self.expression(field.node)?, shape.range()) {
                (Expr::Variable(id), _) => id,
                (Expr::Fixed(value), Some(range)) => {
                    return self.check_range(field, Some(value), range).map(Expr::Fixed);
                }
                (formula, _) => return Some(formula),
            },
            None => return self.number(field).map(Expr::Fixed),
        };
        self.note_use(id, field.span(), default);
        Some(Expr::Variable(id))
    }

    pub(crate) fn optional_amount(
        &mut self,
        fields: &Fields,
        name: &str,
        default: Num,
    ) -> Option<Expr> {
        self.amount(fields.get(name)?, default)
    }

    pub(crate) fn amount_or_default(&mut self, fields: &Fields, name: &str) -> Expr {
        let default = self.default_of(fields.key(name));
        self.optional_amount(fields, name, default).unwrap_or(default.into())
    }

    /// An amount to store in a variable or compare with it, which for a choice is one of its words.
    pub(crate) fn amount_for(&mut self, id: VariableId, field: Field) -> Option<Expr> {
        let variable = &self.game[id];
        let is_choice =
            variable.setting.as_ref().is_some_and(|setting| !setting.choices.is_empty());
        let spelling = id_of(field.node).unwrap_or_default();
        if is_choice
            && (variable.parse(&spelling).is_ok() || self.variables.names.get(&spelling).is_none())
        {
            field.check_refers_to(Namespace::Choice);
            return self.value_for(&variable.clone(), field.node).map(Expr::Fixed);
        }
        self.amount(field, Num::ZERO)
    }

    fn note_use(&mut self, id: VariableId, span: Span, default: Num) {
        let start = &mut self.variables.starts[id.index()];
        if matches!(*start, FirstValue::Unused)
            || matches!(*start, FirstValue::FirstUse(first) if span < first)
        {
            *start = FirstValue::FirstUse(span);
            let variable = &mut self.game.variables[id.index()];
            let first_choice = variable.setting.iter().flat_map(|setting| &setting.choices).next();
            variable.start =
                variable.limit(default, first_choice.map_or(default, |(_, value)| *value));
        }
    }

    /// Reads something in which a setting may stand for a word or an id: once for each choice.
    pub(crate) fn pick<T: PartialEq>(
        &mut self,
        default: Option<T>,
        mut read: impl FnMut(&mut Self) -> Option<T>,
    ) -> Option<Pick<T>> {
        let outer = std::mem::replace(&mut self.variables.choosing, Choosing::Allowed);
        let first = read(self);
        let Choosing::Trying(setting, _, span) =
            std::mem::replace(&mut self.variables.choosing, outer)
        else {
            return first.map(Pick::Fixed);
        };
        let values: Vec<Num> =
            options(&self.game[setting]).into_iter().map(|(_, value)| value).collect();
        let mut readings = vec![first];
        for place in 1..values.len() {
            self.variables.choosing = Choosing::Trying(setting, place, span);
            readings.push(read(self));
        }
        self.variables.choosing = outer;
        let start = readings
            .iter()
            .position(|reading| default.is_some() && *reading == default)
            .unwrap_or(0);
        self.note_use(setting, span, values[start]);
        let options =
            values.into_iter().zip(readings).map(|(value, reading)| Some((value, reading?)));
        Some(Pick::BySetting { setting, options: options.collect::<Option<_>>()? })
    }

    /// If `node` names a setting, the choice that it stands for in this reading.
    pub(crate) fn chosen(&mut self, node: Node) -> Option<Cow<'static, str>> {
        let name = node
            .text()
            .filter(|text| text.trim_start().starts_with(SETTING_PREFIX))
            .and(id_of(node))?;
        let id = self.find_variable(&name, node.span())?;
        let mut options = options(&self.game[id]);
        let message = match self.variables.choosing {
            Choosing::Barred => "a setting can't stand for this value",
            _ if options.is_empty() => {
                "only a setting of the type \"choice\" or \"boolean\" can stand for this value"
            }
            Choosing::Allowed => {
                self.variables.choosing = Choosing::Trying(id, 0, node.span());
                return Some(options.swap_remove(0).0.to_owned().into());
            }
            Choosing::Trying(setting, place, _) if setting == id => {
                return Some(options[place].0.to_owned().into());
            }
            Choosing::Trying(..) => "only one setting can choose the words here",
        };
        self.report.error(node.span(), message);
        None
    }
}

fn options(variable: &Variable) -> Vec<(&str, Num)> {
    if variable.is_boolean {
        return vec![("false", Num::ZERO), ("true", Num::ONE)];
    }
    let choices = variable.setting.iter().flat_map(|setting| &setting.choices);
    choices.map(|(word, value)| (word.as_str(), *value)).collect()
}
