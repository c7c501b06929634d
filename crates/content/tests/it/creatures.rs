use crate::support::{Folder, game, refuses, with_rule};

#[test]
fn only_a_game_that_uses_creatures_carries_their_rules() {
    assert!(game("title: 'Plain'").creatures.is_none());
    let creatures = |keys: &str| game(keys).creatures.map(|it| (it.are_party, it.arena.is_some()));
    assert_eq!(creatures("creatures: true"), Some((true, false)));
    assert_eq!(creatures(&with_rule("'find_egg'")), Some((false, false)));
    assert_eq!(creatures(&with_rule("'encounter'")), Some((false, true)));
}

#[test]
fn rules_come_from_a_file_and_its_mistakes_are_placed() {
    let folder = Folder::with(&[
        (
            "good.json",
            b"\xEF\xBB\xBF// Few balls.\r\n{ master: { coins: 7.0, items: { 'ball': '2', } } }",
        ),
        ("bad.json", b"{ moves: {\n  ember: { element: 'lava' } } }"),
    ]);
    let creatures = folder.game("creatures: true, creatureRules: 'good.json'").creatures.unwrap();
    assert_eq!(creatures.rules.master.items.get("ball"), Some(&2));
    assert_eq!(creatures.rules.master.coins, 7);
    let problem = folder.refuses("creatureRules: 'bad.json'", "there is no \"lava\"");
    assert_eq!((problem.file.ends_with("bad.json"), problem.line, problem.column), (true, 2, 21));
    folder.refuses("creatureRules: '../good.json'", "folder");
}

#[test]
fn an_encounter_needs_a_level_from_1_and_the_arenas_id() {
    refuses(&with_rule("{action: 'encounter', payload: »0}"), "1000");
    let taken = "dialogs: [»{dialogID: 'arena', dialog: 'Hello'}]";
    refuses(&format!("{}, {taken}", with_rule("'encounter'")), "an encounter's dialog");
}

#[test]
fn a_name_of_digits_stays_text_and_a_figure_in_quotes_stays_a_figure() {
    let rules = "names: ['007', 'Mara'], moves: { ember: { name: '42', power: '9' } }";
    let rules = game(&format!("creatures: true, creatureRules: {{ {rules} }}")).creatures.unwrap();
    let rules = serde_json::to_value(&rules.rules).unwrap();
    assert_eq!(rules["names"], serde_json::json!(["007", "Mara"]));
    assert_eq!(rules["moves"]["ember"]["name"], "42");
    assert_eq!(rules["moves"]["ember"]["power"], 9);
}
