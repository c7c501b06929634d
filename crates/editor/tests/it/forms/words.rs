//! A form speaks of its own labels, and never of the keys behind them.

use broodling_editor::forms::{FormChange, FormMenu, RuleChange};
use broodling_editor::path;

use super::{Shown, form_at, game_with, make, offers, take, words_of};
use crate::support::{editor, text};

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

#[test]
fn a_level_is_called_by_its_name() {
    let mut editor = editor(
        r#"{ "levels": [{ "name": "Wood", "rows": "@F", "exits": { "right": 2 } }, { "name": "Cave", "rows": "@F" }],
        "scripts": { "door": [{ "action": "goto_level", "payload": 2 }] } }"#,
    );
    let (door, exits) = (path!["scripts", "door"], path!["levels", 0, "exits"]);
    assert_eq!(
        Shown::of(&form_at(&mut editor, &exits)).field(&exits).unwrap().text,
        "right to Cave"
    );
    assert_eq!(words_of(Shown::of(&form_at(&mut editor, &door)).lines[0].0), "do go to level Cave");
    take(&mut editor, FormMenu::Value(door.join(0).join("payload").join("level")), &["Wood"]);
    assert!(text(&editor).contains(r#""payload": "1""#));
}

#[test]
fn an_unknown_name_is_refused_with_advice_for_a_form() {
    let typed = FormChange::Type(path!["physics", "gravity"]);
    let refusal = make(&mut game_with(r#""title": "T""#), typed, "lots").unwrap_err().0;
    assert!(refusal.ends_with("The menu of names can make a new one."), "{refusal}");
}
