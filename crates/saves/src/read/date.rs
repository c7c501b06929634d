//! When a save was written. A date that can't be read without guessing is no date.

use jiff::Timestamp;
use serde_json::Value;

use super::fields::{as_figure, plain};
use crate::Object;

/// A count below this is in seconds: as milliseconds it would be before 1974.
const LEAST_MILLISECONDS: i64 = 100_000_000_000;

pub(super) fn find(top: &Object) -> Option<Timestamp> {
    let is_date =
        |key: &str| ["save", "date", "timestamp"].iter().any(|word| plain(key).contains(word));
    let others = top.iter().filter(|(key, _)| is_date(key)).map(|(_, value)| value);
    top.get("saved_on").into_iter().chain(others).find_map(parse)
}

fn parse(value: &Value) -> Option<Timestamp> {
    match as_figure(value) {
        Some(count @ LEAST_MILLISECONDS..) => Timestamp::from_millisecond(count).ok(),
        Some(count @ 1_000_000_000..) => Timestamp::from_second(count).ok(),
        _ => value.as_str()?.trim().parse().ok(),
    }
}
