//! Settings written as `host=db password='two words'`.

use super::{Pair, keys};

/// A file's name may have an `=` in it too, so one of the names must be a setting's.
pub(super) fn are_in(text: &str) -> bool {
    let is_name = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let mut before_signs = text.split('=').map(str::trim);
    before_signs.next_back();
    let is_setting = |before: &str| {
        let name = before.rsplit([' ', '\t', '\n', ';', ',']).next().unwrap_or_default();
        keys::is_known(&name.to_lowercase())
    };
    before_signs.clone().next().is_some_and(|first| first.chars().all(is_name))
        && before_signs.any(is_setting)
}

pub(super) fn read(text: &str) -> Result<Vec<Pair>, String> {
    let mut pairs = Vec::new();
    let mut rest = text.trim_ascii_start();
    while !rest.is_empty() {
        let number = pairs.len() + 1;
        let (name, after) = (rest.split_once('='))
            .filter(|(name, _)| !name.trim_ascii_end().contains(|letter| is_space(&letter)))
            .ok_or_else(|| {
                format!("setting {number} has no `=`; put a value with spaces in 'single quotes'")
            })?;
        let (value, after) = value(after.trim_ascii_start())
            .ok_or_else(|| format!("setting {number} has no closing quote"))?;
        pairs.push((name.trim_ascii_end().to_owned(), value.into_bytes()));
        rest = after.trim_ascii_start();
    }
    Ok(pairs)
}

fn is_space(letter: &char) -> bool {
    letter.is_ascii_whitespace()
}

/// The value at the start of `text`, and what follows it.
fn value(text: &str) -> Option<(String, &str)> {
    let quoted = text.strip_prefix('\'');
    let (mut letters, mut value) = (quoted.unwrap_or(text).chars(), String::new());
    loop {
        match letters.next() {
            None if quoted.is_some() => return None,
            Some('\\') => value.extend(letters.next()),
            Some('\'') if quoted.is_some() => break,
            Some(letter) if quoted.is_some() || !is_space(&letter) => value.push(letter),
            _ => break,
        }
    }
    Some((value, letters.as_str()))
}
