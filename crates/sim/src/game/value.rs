//! Figures, variables and settings.

use serde::{Deserialize, Serialize};

use super::{FormulaId, OwnVariableId, VariableId};
use crate::Num;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Size {
    pub width: Num,
    pub height: Num,
}

/// An expression: a figure that is worked out each time that it is needed. As a truth, all but 0 is
/// true.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Expr {
    Fixed(Num),
    /// A variable or a setting.
    Variable(VariableId),
    Formula(FormulaId),
}

impl From<Num> for Expr {
    fn from(value: Num) -> Self {
        Self::Fixed(value)
    }
}

/// Something other than a figure that a setting may choose, such as a camera's mode.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Pick<T> {
    Fixed(T),
    /// Never empty. The first option stands in when no value matches.
    BySetting {
        setting: VariableId,
        options: Vec<(Num, T)>,
    },
}

impl<T> Pick<T> {
    #[inline]
    pub fn get(&self, variables: &[Num]) -> &T {
        match self {
            Self::Fixed(only) => only,
            Self::BySetting { setting, options } => {
                let chosen = options.iter().find(|(value, _)| *value == variables[setting.index()]);
                &chosen.unwrap_or(&options[0]).1
            }
        }
    }

    /// Everything that it could be.
    pub fn options(&self) -> impl Iterator<Item = &T> {
        let (only, options) = match self {
            Self::Fixed(only) => (Some(only), &[][..]),
            Self::BySetting { options, .. } => (None, &options[..]),
        };
        only.into_iter().chain(options.iter().map(|(_, option)| option))
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Variable {
    /// For a setting, without `runtime.`.
    pub name: String,
    pub start: Num,
    /// Held as 0 or 1, and shown as false or true.
    pub is_boolean: bool,
    pub setting: Option<Setting>,
}

/// A variable of which each thing of an object has its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct OwnVariable {
    pub name: OwnVariableId,
    pub start: Num,
    pub is_boolean: bool,
}

/// What makes a variable one that players can change.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    pub label: String,
    pub min: Option<Num>,
    pub max: Option<Num>,
    /// A choice's words and the values held for them: a number's own, else its place in the list.
    pub choices: Vec<(String, Num)>,
}

impl super::Game {
    pub fn variable_by_full_name(&self, name: &str) -> Option<super::VariableId> {
        self.variables.iter().position(|it| it.full_name() == name).map(super::VariableId::new)
    }
}

impl Variable {
    /// As a rule writes it, with `runtime.` before a setting's name.
    pub fn full_name(&self) -> String {
        format!("{}{}", if self.setting.is_some() { "runtime." } else { "" }, self.name)
    }

    /// Reads a value as typed after `--set NAME=` or in an inputs file, or says what is wrong.
    pub fn parse(&self, text: &str) -> Result<Num, String> {
        let (name, text) = (&self.name, text.trim());
        let number = text.parse::<Num>().ok();
        if let Some(Setting { choices, .. }) = &self.setting
            && !choices.is_empty()
        {
            let by_word = |same: &dyn Fn(&str) -> bool| choices.iter().find(|(word, _)| same(word));
            let found = by_word(&|word| word == text)
                .or_else(|| by_word(&|word| word.to_lowercase() == text.to_lowercase()))
                .or_else(|| by_word(&|word| number.is_some() && word.parse().ok() == number));
            return found.map(|(_, value)| *value).ok_or_else(|| {
                let words: Vec<&str> = choices.iter().map(|(word, _)| word.as_str()).collect();
                format!("{name} is one of {}, not \"{text}\"", words.join(", "))
            });
        }
        if self.is_boolean {
            return match text.to_lowercase().as_str() {
                "true" | "on" | "yes" | "1" => Ok(Num::ONE),
                "false" | "off" | "no" | "0" => Ok(Num::ZERO),
                _ => Err(format!("{name} is true or false, not \"{text}\"")),
            };
        }
        let value = number.ok_or_else(|| format!("{name} is a number, not \"{text}\""))?;
        match self.limit(value, value) {
            least if least > value => Err(format!("{name} is at least {least}, not {value}")),
            most if most < value => Err(format!("{name} is at most {most}, not {value}")),
            _ => Ok(value),
        }
    }

    /// A value as [`Self::parse`] reads it.
    pub fn show(&self, value: Num) -> String {
        let choices = self.setting.iter().flat_map(|setting| &setting.choices);
        match choices.into_iter().find(|(_, held)| *held == value) {
            Some((word, _)) => word.clone(),
            None if self.is_boolean => (value != Num::ZERO).to_string(),
            None => value.to_string(),
        }
    }

    /// The nearest value to `wanted` that it can hold, or `present` if `wanted` is no choice.
    #[inline]
    pub fn limit(&self, wanted: Num, present: Num) -> Num {
        match &self.setting {
            _ if self.is_boolean => (wanted != Num::ZERO).into(),
            None => wanted,
            Some(Setting { choices, min, max, .. }) if choices.is_empty() => {
                wanted.max(min.unwrap_or(wanted)).min(max.unwrap_or(Num::MAX))
            }
            Some(setting) if setting.choices.iter().any(|(_, held)| *held == wanted) => wanted,
            Some(_) => present,
        }
    }
}
