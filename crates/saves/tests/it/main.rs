mod disk;
mod edits;
mod lists;
mod shapes;

use broodling_saves::Save;
use creature::Rules;
use serde_json::Value;

/// Written by the first release in the middle of a fight. It must never be changed.
const FROZEN: &str = include_str!("../fixtures/format-1.json");

fn parse(text: &str) -> Result<Save, String> {
    Save::parse(text.as_bytes(), &Rules::default(), 0).map_err(|cause| cause.to_string())
}

fn written(save: &Save) -> Value {
    let mut bytes = Vec::new();
    save.write_json(&mut bytes).unwrap();
    serde_json::from_slice(&bytes).unwrap()
}
