//! Rules as sentences: how they read, and the smallest change to each way of writing them.

use broodling_editor::forms::{FormChange, FormMenu, RulePart};
use broodling_editor::{Editor, KeyPath, path};

use super::{Shown, form_at, game_with, keys_of, make, take, words_of};

fn with_rules(rules: &str) -> Editor {
    game_with(&format!(
        r#""variables": {{ "score": 0, "open": false }}, "objects": {{ "box": {{ {rules} }} }}"#
    ))
}

fn rules_of(editor: &Editor) -> String {
    let keys = keys_of(editor);
    keys.split_once(r#""box": { "#).unwrap().1.strip_suffix(" } }").unwrap().to_owned()
}

fn reading(editor: &mut Editor, path: &KeyPath) -> String {
    let form = form_at(editor, path);
    let lines = Shown::of(&form).lines.into_iter().map(|(line, origin)| match origin {
        Some(_) => format!("({})", words_of(line)),
        None => words_of(line),
    });
    lines.collect::<Vec<_>>().join(" · ")
}

/// The menu of the chip with these words, or else that of the line that ends with them.
#[track_caller]
fn menu_of(editor: &mut Editor, path: &KeyPath, words: &str) -> FormMenu {
    let form = form_at(editor, path);
    let shown = Shown::of(&form);
    let buttons = shown.fields.iter().flat_map(|field| match &field.widget {
        broodling_editor::forms::Widget::Sentences { cards, buttons, .. } => {
            cards.iter().flat_map(|card| &card.buttons).chain(buttons).collect()
        }
        _ => Vec::new(),
    });
    let chips = shown.lines.iter().filter(|it| it.1.is_none()).flat_map(|(line, _)| &line.parts);
    let chip = chips.chain(buttons).find_map(|part| match part {
        RulePart::Menu { text, menu, .. } if text == words => Some(menu.clone()),
        RulePart::Field { field } if field.text == words => {
            Some(FormMenu::Value(field.path.clone()))
        }
        _ => None,
    });
    let line =
        || shown.lines.iter().find(|(line, _)| words_of(line).ends_with(words))?.0.menu.clone();
    chip.or_else(line).unwrap_or_else(|| panic!("nothing says {words}"))
}

#[track_caller]
fn choose(editor: &mut Editor, path: &KeyPath, words: &str, labels: &[&str]) {
    let menu = menu_of(editor, path, words);
    take(editor, menu, labels);
}

#[test]
fn each_way_of_writing_a_rule_reads_as_a_sentence() {
    for (rules, wanted) in [
        (r#""onCollide": "remove""#, "When the player touches this · do remove this"),
        (
            r#""onCollide": { "location": "top", "if": { "variable": "coins", "atLeast": 5 }, "do": [{ "add": { "score": 1 } }, "remove"] }"#,
            "When the player touches its top · if coins is at least 5 · do add 1 to score · then remove this",
        ),
        (
            r#""onCollide": { "with": ["enemy", "solid"], "once": true, "Action": "Damage" }"#,
            "When enemy or a wall or floor touches this, only once · do damage the other by 10",
        ),
        (
            r#""onTime": { "every": 2, "set": { "open": true, "score": "coins * 2" }, "if": "self.x > 3", "else": "turn" }"#,
            "When time passes, every 2 · if self.x > 3 is true · do set open to true · then set score to coins * 2 · otherwise turn this round",
        ),
        (
            r#""onDeath": { "target": "player", "do": [{ "wait": 1 }, { "if": { "not": [["open", { "chance": 5 }]] }, "action": "jump" }] }"#,
            "When this dies, for the player · do wait 1 · then check · >if it is not so that · >>all of these hold · >>>open is true · >>>and luck says so, 5 of the time · >do make the player jump",
        ),
        (
            r#""onHurt": { "action": "push", "payload": [1, 2], "if": { "health": 9, "time": 3 } }"#,
            "When this is hurt by anything · if the health of the player is at most 9 · and the level has run 3 · do push the attacker right 1 and down 2",
        ),
    ] {
        assert_eq!(reading(&mut with_rules(rules), &path!["objects", "box"]), wanted);
    }
}

#[test]
fn a_change_to_a_rule_spells_out_only_what_it_must() {
    let cases: [(&str, &str, &[&str], &str); 16] = [
        (r#""onStart": "remove""#, "remove", &["Turn round"], r#""onStart": "turn""#),
        (r#""onStart": "remove""#, "step", &["Win"], r#""onStart": { "do": ["remove", "win"] }"#),
        (
            r#""onCollide": "heal""#,
            "this",
            &["its top"],
            r#""onCollide": { "action": "heal", "location": "top" }"#,
        ),
        (
            r#""onCollide": { "action": "damage", "payload": 5 }"#,
            "damage",
            &["Heal"],
            r#""onCollide": { "action": "heal", "payload": 5 }"#,
        ),
        (
            r#""onStart": { "action": "jump", "payload": 5.0, "target": "player" }"#,
            "step",
            &["Remove"],
            r#""onStart": { "do": [{ "action": "jump", "payload": 5.0, "target": "player" }, "remove"] }"#,
        ),
        (
            r#""onStart": { "add": { "coins": 2 } }"#,
            "coins",
            &["score"],
            r#""onStart": { "add": { "score": 2 } }"#,
        ),
        (
            r#""onStart": { "add": { "coins": 2, "score": 1 } }"#,
            "2 to coins",
            &["Remove"],
            r#""onStart": { "add": { "score": 1 } }"#,
        ),
        (
            r#""onStart": { "add": { "coins": 2 }, "set": { "open": true } }"#,
            "open to true",
            &["Move up"],
            r#""onStart": { "do": [{ "set": { "open": true } }, { "add": { "coins": 2 } }] }"#,
        ),
        (
            r#""onStart": { "do": [{ "wait": 1 }, "win"] }"#,
            "wait",
            &["Stop"],
            r#""onStart": { "do": [{ "action": "stop" }, "win"] }"#,
        ),
        (r#""onStart": "win""#, "do win the game", &["Remove"], r#""onStart": { "do": [] }"#),
        (
            r#""onStart": "turn""#,
            "turn",
            &["Kill"],
            r#""onStart": { "action": "kill", "target": "self" }"#,
        ),
        (
            r#""onStart": { "if": "open", "do": "win" }"#,
            "is true",
            &["is false"],
            r#""onStart": { "if": { "variable": "open", "is": false }, "do": "win" }"#,
        ),
        (
            r#""onStart": { "if": "open", "do": "win" }"#,
            "open is true",
            &["Make it the opposite"],
            r#""onStart": { "if": { "not": "open" }, "do": "win" }"#,
        ),
        (
            r#""onStart": { "if": "open", "do": "win" }"#,
            "open is true",
            &["Remove"],
            r#""onStart": { "do": "win" }"#,
        ),
        (
            r#""onStart": { "if": "open", "do": "win", "else": "lose" }"#,
            "open is true",
            &["Remove"],
            r#""onStart": { "if": [], "do": "win", "else": "lose" }"#,
        ),
        (
            r#""onCollide": { "location": "top", "once": true, "do": "win" }"#,
            "touches",
            &["Time passes"],
            r#""onTime": [{ "once": true, "do": "win", "every": 1 }]"#,
        ),
    ];
    for (before, words, labels, after) in cases {
        let mut editor = with_rules(before);
        choose(&mut editor, &path!["objects", "box"], words, labels);
        assert_eq!(rules_of(&editor), after, "{labels:?} for {words} in {before}");
    }
}

#[test]
fn a_rule_is_built_from_menus_with_a_new_variable_state_and_dialog() {
    let (mut editor, key) =
        (game_with(r#""objects": { "key": { "type": "item" } }"#), path!["objects", "key"]);
    choose(&mut editor, &key, "Add a rule", &["It is touched"]);
    choose(&mut editor, &key, "Choose an action…", &["Add to a variable"]);
    choose(&mut editor, &key, "coins", &["New variable…", "keys"]);
    choose(&mut editor, &key, "step", &["Change state"]);
    choose(&mut editor, &key, "changed", &["New state…", "taken"]);
    choose(&mut editor, &key, "condition", &["An answer was given"]);
    choose(&mut editor, &key, "otherwise", &["Open a dialog"]);
    make(
        &mut editor,
        FormChange::Type(path!["objects", "key", "onCollide", 0, "do", 0, "payload", "amount"]),
        "3",
    )
    .unwrap();
    assert_eq!(
        reading(&mut editor, &key),
        "When the player touches this · if the answer to hello was 1 · do add 3 to keys · then switch this to the state taken · otherwise open the dialog hello"
    );
    let game = crate::support::game(&mut editor);
    let key = game.objects.iter().find(|object| object.id == "key").unwrap();
    assert_eq!(
        game.states[key.state.unwrap().index()],
        "normal",
        "a new state is not where it begins"
    );
}

#[test]
fn inherited_rules_are_shown_and_kept() {
    let (mut editor, coin) = (game_with(r#""title": "T""#), path!["objects", "coin"]);
    let inherited = "(When the player touches this) · (do add 1 to coins) · (then remove this)";
    assert_eq!(reading(&mut editor, &coin), inherited);
    choose(&mut editor, &coin, "Add a rule", &["It is touched"]);
    choose(&mut editor, &coin, "Choose an action…", &["Heal"]);
    let own = "When the player touches this · do heal the player";
    assert_eq!(reading(&mut editor, &coin), format!("{own} · {inherited}"));
    assert!(keys_of(&editor).contains(r#""onCollide": [{ "do": ["heal"] }, "inherited"]"#));

    let list = || FormMenu::Inherited(coin.join("onCollide"));
    take(&mut editor, list(), &["Do without"]);
    assert_eq!(reading(&mut editor, &coin), own);
    let bring_back = ["Bring back the rules of the built-in coin"];
    take(&mut editor, FormMenu::Rule(coin.join("onCollide").join(0)), &bring_back);
    take(&mut editor, list(), &["Copy here, to change"]);
    let copied = inherited.replace(['(', ')'], "");
    assert_eq!(reading(&mut editor, &coin), format!("{own} · {copied}"));
    assert_eq!(editor.reading().problems, []);

    let mut editor = game_with(r#""title": "T""#);
    take(&mut editor, list(), &["Do without"]);
    assert_eq!(
        reading(&mut editor, &coin),
        "(When it is touched, nothing happens. The rules of the built-in coin are switched off.)"
    );
    take(&mut editor, list(), &bring_back);
    assert_eq!(reading(&mut editor, &coin), inherited);
}

#[test]
fn a_state_keeps_the_rules_of_its_object() {
    let mut editor = with_rules(r#""onCollide": "win", "states": { "calm": {} }"#);
    let calm = path!["objects", "box", "states", "calm"];
    choose(&mut editor, &calm, "Add a rule", &["It is touched"]);
    assert!(
        reading(&mut editor, &calm).ends_with("(When the player touches this) · (do win the game)")
    );
}

#[test]
fn a_response_keeps_its_id_when_it_is_moved() {
    let dialogs =
        r#""dialogs": [{ "dialog": "?", "responses": ["Yes", "No"], "chosenResponse": 2 }]"#;
    let mut editor = game_with(dialogs);
    choose(&mut editor, &path!["dialogs", 0], "Answer No", &["Move up"]);
    assert!(
        keys_of(&editor).contains(r#"[{ "text": "No", "id": 2 }, { "text": "Yes", "id": 1 }]"#)
    );
}

#[test]
fn a_lone_response_is_one_answer_and_stays_one() {
    let dialog = path!["dialogs", 0];
    for (words, label, wanted) in [
        ("win the game", "Lose", "Answer Yes · do lose the game"),
        ("step", "Lose", "Answer Yes · do win the game · then lose the game"),
        ("do win the game", "Remove", "Answer Yes"),
        ("Add a response", "Add", "Answer Yes · do win the game · Answer OK"),
    ] {
        let mut editor = game_with(
            r#""dialogs": { "dialog": "?", "responses": { "text": "Yes", "action": "win" } }"#,
        );
        assert_eq!(reading(&mut editor, &dialog), "Answer Yes · do win the game");
        choose(&mut editor, &dialog, words, &[label]);
        assert_eq!(reading(&mut editor, &dialog), wanted);
        assert_eq!(crate::support::game(&mut editor).dialogs[0].responses[0].id, "1");
    }
}
