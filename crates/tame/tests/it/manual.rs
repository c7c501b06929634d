//! The manual's examples and tables are true.

use creature::Rules;
use saves::Save;
use serde_json::Value;

const RULES_PAGE: &str = include_str!("../../../../docs/reference/creature-rules.md");
const SAVES_PAGE: &str = include_str!("../../../../docs/reference/saves.md");

fn example(page: &str) -> &str {
    page.split("```json\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap()
}

#[test]
fn the_example_save_loads() {
    let save = Save::parse(example(SAVES_PAGE).as_bytes(), &Rules::default(), 0).unwrap();
    assert_eq!(save.campaign.master.collection[0].health, 9);
}

#[test]
fn the_example_rules_load() {
    let rules = Rules::from_json(example(RULES_PAGE)).unwrap();
    assert!(rules.moves.get("sneeze").is_some() && rules.events.get("thief").is_none());
}

#[test]
fn every_figure_of_the_rules_is_listed_with_its_default() {
    let rules = serde_json::to_value(Rules::default()).unwrap();
    for section in ["creature", "evolving", "master", "fight", "rest", "training", "pets", "levels"]
    {
        let figures = rules[section]
            .as_object()
            .unwrap()
            .iter()
            .filter(|(_, value)| !Value::is_object(value));
        for (key, value) in figures {
            let row = format!("| `{section}.{key}` | {} |", value.to_string().replace(',', ", "));
            assert!(RULES_PAGE.contains(&row), "{row}");
        }
    }
}
