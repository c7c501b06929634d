//! A form speaks of its own labels, and never of the keys behind them.

use broodling_editor::forms::{FormMenu, RuleChange};
use broodling_editor::path;

use super::{Shown, form_at, game_with, offers};

#[test]
fn no_explanation_has_the_name_of_a_key_or_any_json() {
    let mut editor = game_with(
        r#""dialogs": [{ "dialog": "Hi" }], "objects": { "box": { "onCollide": "add" } }"#,
    );
    let rule = path!["objects", "box", "onCollide", 0];
    let mut texts = Vec::new();
    for path in [path![], path!["levels", 0], path!["dialogs", 0], rule.clone()] {
        texts.extend(
            Shown::of(&form_at(&mut editor, &path)).fields.iter().map(|it| it.help.clone()),
        );
    }
    for menu in [
        FormMenu::Actions(RuleChange::AddStep(rule.join("do"))),
        FormMenu::Conditions(RuleChange::AddTest(rule.join("if"))),
        FormMenu::AddRule(path!["objects", "box"]),
        FormMenu::Value(path!["objects", "box", "action", 0]),
        FormMenu::Rule(rule),
    ] {
        texts.extend(offers(&editor.draft(), &menu).into_iter().filter_map(|offer| offer.about));
    }
    assert!(texts.len() > 150, "{}", texts.len());
    let is_code = |text: &String| {
        text.contains(['`', '_', '"'])
            || text.contains("NAME")
            || text
                .as_bytes()
                .windows(2)
                .any(|it| it[0].is_ascii_lowercase() && it[1].is_ascii_uppercase())
    };
    texts.retain(is_code);
    assert_eq!(texts, [""; 0]);
}

#[test]
fn a_games_form_begins_with_what_a_beginner_wants() {
    let mut editor = game_with(r#""id": "a1", "party": ["hero"], "legend": { "x": "solid" }"#);
    let form = form_at(&mut editor, &path![]);
    let is_first = |label| form.body.fields.iter().find(|it| it.label == label).unwrap().is_common;
    assert_eq!(["Spare lives", "On screen (HUD)", "Ending"].map(is_first), [true; 3]);
    assert_eq!(["Id for saves", "Legend"].map(is_first), [false; 2]);
}
