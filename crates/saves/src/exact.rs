//! Carries a number through serde_json digit for digit.
//!
//! A `Value` holds 64 bits, and the feature that lifts that limit would slow every other crate. So
//! a number that wouldn't be written back as it was travels as text behind a mark.

use std::borrow::Cow;

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use serde_json::{Number, Value};

/// Unicode sets this code aside for a program's own use, so no file's text begins with it.
const MARK: char = '\u{FDD0}';

pub(crate) fn parse(json: &str) -> serde_json::Result<Value> {
    match marked(json) {
        Cow::Borrowed(json) => serde_json::from_str(json),
        // The original is checked first, so that an error has its columns.
        Cow::Owned(marked) => {
            serde_json::from_str::<&RawValue>(json).and_then(|_| serde_json::from_str(&marked))
        }
    }
}

fn marked(json: &str) -> Cow<'_, str> {
    let bytes = json.as_bytes();
    let (mut marked, mut copied, mut at) = (String::new(), 0, 0);
    while let Some(first) = bytes.get(at) {
        let start = at;
        at += 1;
        if *first == b'"' {
            while let Some(byte) = bytes.get(at).filter(|byte| **byte != b'"') {
                at += if *byte == b'\\' { 2 } else { 1 };
            }
            at += 1;
        } else if matches!(first, b'-' | b'0'..=b'9') {
            at += bytes[at..].iter().take_while(|byte| b"0123456789.eE+-".contains(byte)).count();
            let digits = &json[start..at];
            let is_kept = digits.parse::<u64>().is_ok()
                || digits.parse::<Number>().is_ok_and(|number| number.to_string() == digits);
            if !is_kept {
                marked += &format!("{}\"{MARK}{digits}\"", &json[copied..start]);
                copied = at;
            }
        }
    }
    if copied == 0 { json.into() } else { (marked + &json[copied..]).into() }
}

/// A text as it is, or a number as it was written.
pub(crate) fn as_text(value: &Value) -> Option<Cow<'_, str>> {
    match value {
        Value::String(text) => Some(digits(value).map_or(text.as_str(), RawValue::get).into()),
        Value::Number(number) => Some(number.to_string().into()),
        _ => None,
    }
}

fn digits(value: &Value) -> Option<&RawValue> {
    let digits = value.as_str()?.strip_prefix(MARK)?;
    digits.parse::<f64>().ok().and_then(|_| serde_json::from_str(digits).ok())
}

/// Writes a value from [`parse`] with its numbers as they were.
pub(crate) struct Exact<'a>(pub(crate) &'a Value);

impl Serialize for Exact<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match (self.0, digits(self.0)) {
            (_, Some(digits)) => digits.serialize(out),
            (Value::Array(entries), _) => out.collect_seq(entries.iter().map(Exact)),
            (Value::Object(entries), _) => {
                out.collect_map(entries.iter().map(|(key, value)| (key, Exact(value))))
            }
            (other, _) => other.serialize(out),
        }
    }
}
