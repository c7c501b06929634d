//! Takes values out of one JSON object, by any spelling of their keys.

use creature::LARGEST;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::own;
use crate::unknown::NestedKey;
use crate::{OWN, Object, exact};

/// A value, or the place and cause of the damage.
pub(super) type Parsed<T> = Result<T, String>;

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
pub(crate) fn as_figure(value: &Value) -> Option<i64> {
    let number = value.as_f64().or_else(|| exact::as_text(value)?.trim().parse().ok())?;
    number.is_finite().then(|| number.ceil() as i64)
}

pub(super) fn checked_figure(value: &Value) -> Parsed<i64> {
    match as_figure(value) {
        Some(figure) if (-LARGEST..=LARGEST).contains(&figure) => Ok(figure),
        Some(_) => Err(format!("a number can be at most {LARGEST}")),
        None => Err("this should be a number".into()),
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

    pub(super) fn figure(&mut self, names: &[&str]) -> Parsed<Option<i64>> {
        self.take(names).map(|(key, value)| self.checked(&key, &value)).transpose()
    }

    /// A figure, or the length of a list of the things themselves.
    pub(super) fn count(&mut self, names: &[&str]) -> Parsed<Option<i64>> {
        match self.take(names) {
            Some((_, Value::Array(things))) => Ok(Some(things.len() as i64)),
            Some((key, value)) => self.checked(&key, &value).map(Some),
            None => Ok(None),
        }
    }

    pub(super) fn checked(&self, key: &str, value: &Value) -> Parsed<i64> {
        checked_figure(value).map_err(|cause| self.fault(key, &cause))
    }

    pub(super) fn text(&mut self, names: &[&str]) -> Parsed<Option<String>> {
        let Some((key, value)) = self.take(names) else { return Ok(None) };
        let text = exact::as_text(&value).ok_or_else(|| self.fault(&key, "this should be text"))?;
        Ok(Some(text.into_owned()))
    }

    /// Reads our own key, and gives what a later version or another program has added within it.
    pub(super) fn own<T: DeserializeOwned>(&self) -> Parsed<(Option<T>, Vec<NestedKey>)> {
        own::read(self.object.get(OWN).unwrap_or(&Value::Null)).map_err(|error| {
            let path = format!("{OWN}.{}", error.path());
            self.fault(path.trim_end_matches('.'), &error.inner().to_string())
        })
    }
}
