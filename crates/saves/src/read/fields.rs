//! Takes values out of one JSON object, by any spelling of their keys.

use creature::LARGEST;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{OWN, Object};

/// A value, or the place and cause of the damage.
pub(super) type Found<T> = Result<T, String>;

pub(super) struct Fields<'a> {
    pub(super) object: &'a mut Object,
    /// The path to it, for messages.
    pub(super) path: String,
}

/// A key without its case, spaces and signs: `Max_Health` is `maxhealth`.
pub(super) fn plain(key: &str) -> String {
    key.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether a plain key names a ceiling or a starting value, and not what is there now.
pub(super) fn is_limit(name: &str) -> bool {
    ["max", "init", "base", "total", "full", "orig", "start"].iter().any(|word| name.contains(word))
}

/// A number, or one in quotes. A fraction is rounded up, so that half a point of health is alive.
pub(super) fn as_figure(value: &Value) -> Option<i64> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    number.is_finite().then(|| number.ceil() as i64)
}

fn is_too_large(value: &Value) -> bool {
    match value {
        Value::Array(entries) => entries.iter().any(is_too_large),
        Value::Object(entries) => entries.values().any(is_too_large),
        _ => value.as_f64().is_some_and(|number| number.abs() > LARGEST as f64),
    }
}

impl Fields<'_> {
    pub(super) fn fault(&self, key: &str, cause: &str) -> String {
        let dot = if self.path.is_empty() || key.is_empty() { "" } else { "." };
        format!("{}{dot}{key}: {cause}", self.path)
    }

    /// The keys whose plain name and value pass `test`.
    pub(super) fn keys(&self, test: impl Fn(&str, &Value) -> bool) -> Vec<String> {
        let passing = self.object.iter().filter(|(key, value)| test(&plain(key), value));
        passing.map(|(key, _)| key.clone()).collect()
    }

    /// Takes the entry with the earliest of these plain names. `null` counts as missing.
    pub(super) fn take(&mut self, names: &[&str]) -> Option<(String, Value)> {
        let rank = |key: &str| {
            let name = plain(key);
            names.iter().position(|wanted| *wanted == name)
        };
        let present = self.object.iter().filter(|(_, value)| !value.is_null());
        let (_, key) =
            present.filter_map(|(key, _)| Some((rank(key)?, key))).min_by_key(|(rank, _)| *rank)?;
        self.object.shift_remove_entry(&key.clone())
    }

    pub(super) fn figure(&mut self, names: &[&str]) -> Found<Option<i64>> {
        self.take(names).map(|(key, value)| self.checked(&key, &value)).transpose()
    }

    /// A figure, or the length of a list of the things themselves.
    pub(super) fn count(&mut self, names: &[&str]) -> Found<Option<i64>> {
        match self.take(names) {
            Some((_, Value::Array(things))) => Ok(Some(things.len() as i64)),
            Some((key, value)) => self.checked(&key, &value).map(Some),
            None => Ok(None),
        }
    }

    pub(super) fn checked(&self, key: &str, value: &Value) -> Found<i64> {
        match as_figure(value) {
            Some(figure) if (-LARGEST..=LARGEST).contains(&figure) => Ok(figure),
            Some(_) => Err(self.fault(key, &format!("a number can be at most {LARGEST}"))),
            None => Err(self.fault(key, "this should be a number")),
        }
    }

    pub(super) fn text(&mut self, names: &[&str]) -> Found<Option<String>> {
        match self.take(names) {
            None => Ok(None),
            Some((_, Value::String(text))) => Ok(Some(text)),
            Some((_, Value::Number(number))) => Ok(Some(number.to_string())),
            Some((key, _)) => Err(self.fault(&key, "this should be text")),
        }
    }

    /// Reads our own keys. They stay in place, since a later version may have added to them.
    pub(super) fn own<T: DeserializeOwned>(&self) -> Found<Option<T>> {
        let read = |own| match is_too_large(own) {
            true => Err(self.fault(OWN, &format!("a number can be at most {LARGEST}"))),
            false => T::deserialize(own).map_err(|error| self.fault(OWN, &error.to_string())),
        };
        self.object.get(OWN).map(read).transpose()
    }

    /// For a key of our own that is written only when it has a value. Kept, it would come back.
    pub(super) fn forget_own(&mut self, key: &str) {
        if let Some(Value::Object(own)) = self.object.get_mut(OWN) {
            own.shift_remove(key);
        }
    }
}
