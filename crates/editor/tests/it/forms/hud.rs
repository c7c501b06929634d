//! Showing a score, without knowing how a text names one.

use broodling_editor::forms::{FormChange, FormMenu, OfferEffect, Widget};
use broodling_editor::path;
use sim::game::TextPart;

use super::{Shown, form_at, game_with, keys_of, make, offers, take};
use crate::support::game;

#[test]
fn the_first_line_of_a_hud_joins_what_was_shown_without_one() {
    let coins = r#"{ "image": "builtin:coin", "text": "{coins}" }"#;
    for (players, usual) in [
        (1, r#""{player.health} {player.lives}""#),
        (2, r#""P1 {player1.health} {player1.lives}", "P2 {player2.health} {player2.lives}""#),
    ] {
        let mut editor = game_with(&format!(r#""players": {players}"#));
        take(&mut editor, FormMenu::Add(path!["hud"]), &["A text"]);
        assert_eq!(
            keys_of(&editor),
            format!(r#""players": {players}, "hud": [{usual}, {coins}, "Text"]"#)
        );
    }
}

#[test]
fn a_variable_is_offered_for_the_screen_until_it_is_there() {
    let chip = path!["triggers", 0, "payload", "variable"];
    for (menu, label) in [
        (FormMenu::Field(path!["variables", "topScore"]), "Show it on the screen"),
        (FormMenu::Value(chip), "Show topScore on the screen"),
        (FormMenu::Add(path!["hud"]), "topScore"),
    ] {
        let mut editor = game_with(
            r#""variables": { "topScore": 0 }, "triggers": [{ "when": "coins", "action": "add", "payload": "topScore" }], "hud": "Hi""#,
        );
        take(&mut editor, menu.clone(), &[label]);
        assert!(keys_of(&editor).ends_with(r#""hud": ["Hi", "Top score {topScore}"]"#));
        assert!(offers(&editor.draft(), &menu).iter().all(|offer| offer.label != label));
    }
}

#[test]
fn each_text_that_can_show_values_offers_them_and_each_is_understood() {
    let mut editor = game_with(
        r#""variables": { "lit": 0 }, "dialogs": [{ "dialog": "Hi", "responses": ["OK"] }],
        "scripts": { "greet": [{ "action": "say", "payload": "Hi" }] }"#,
    );
    for (path, wanted) in [
        (path!["title"], false),
        (path!["ending"], true),
        (path!["credits"], true),
        (path!["hud", 0], true),
        (path!["hud", 1, "text"], true),
        (path!["dialogs", 0, "dialog"], true),
        (path!["dialogs", 0, "speaker"], true),
        (path!["dialogs", 0, "responses", 0, "text"], true),
        (path!["scripts", "greet", 0, "payload", "text"], true),
    ] {
        let form = form_at(&mut editor, &path);
        let widget = &Shown::of(&form).field(&path).unwrap().widget;
        assert!(
            matches!(widget, Widget::Text { has_values, .. } if *has_values == wanted),
            "{path:?}"
        );
    }
    let menu = offers(&editor.draft(), &FormMenu::Insert(path!["ending"]));
    let values = menu.iter().map(|offer| match &offer.effect {
        OfferEffect::Insert(value) => value.as_str(),
        other => panic!("{other:?}"),
    });
    let text: String = values.collect();
    assert!(text.contains("{lit}") && text.contains("{walker.health}"), "{text}");
    make(&mut editor, FormChange::Type(path!["ending"]), &text).unwrap();
    let mut parts = game(&mut editor).ending.unwrap().0;
    parts.retain(|part| !matches!(part, TextPart::Plain(_)));
    assert_eq!(parts.len(), menu.len());
}
