//! What is read, what is refused, and how a problem is told.

use broodling_content::{Origin, from_json, load};
use sim::game::{Ability, Action, ObjectType, Side};

use crate::support::{
    Folder, LEVEL, first_action, first_rule, fixed, game, num, object, problems_in, refuses,
    warnings, with_rule,
};

const CLEAN: &str = "{\"title\": \"Zoé\",\n\"levels\": [{\"rows\": [\"@ F\", \"###\"]}]}\n";

#[test]
fn comments_trailing_commas_bare_keys_and_single_quotes_are_read() {
    let loose =
        "// A game\n{title: 'Zoé', /* soon */ levels: [{rows: ['@ F', \"###\",],},],}, // done";
    assert_eq!(from_json(loose), from_json(CLEAN));
}

#[test]
fn every_way_of_saving_gives_the_same_game() {
    let windows = CLEAN.replace('\n', "\r\n");
    let little: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = windows.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let latin: Vec<u8> = CLEAN.chars().map(|letter| letter as u8).collect();
    let marked = [b"\xEF\xBB\xBF", windows.as_bytes()].concat();
    for bytes in
        [marked, [b"\xFF\xFE", &little[..]].concat(), [b"\xFE\xFF", &big[..]].concat(), latin]
    {
        let folder = Folder::with(&[("game.json", &bytes)]);
        assert_eq!(load(&Origin::Path(folder.path(""))).into_game(), from_json(CLEAN));
    }
}

#[test]
fn keys_with_a_dollar_or_an_underscore_are_skipped_but_in_a_legend_or_a_palette() {
    let noted =
        "$schema: 'x', _note: [1], objects: {_old: 5, hero: {_why: {}}}, variables: {$a: 'b'}";
    assert_eq!(game(noted), game(""));
    let game = game(
        "legend: {$: 'coin', _: {image: {palette: {$: 'red', _: 'blue'}, rows: '$_'}}}, levels: {rows: '$_'}",
    );
    assert_eq!(game[game.levels[0].placements[0].object].id, "coin");
    assert!(game.pictures.iter().any(|picture| picture.rgba == [255, 0, 0, 255, 0, 0, 255, 255]));
}

#[test]
fn a_number_may_be_text_and_an_id_may_be_a_number() {
    let game = game(
        "players: '2', party: [5, '5', 5.0, ' 5 '], objects: {'5': {health: ' 2e1 ', width: '１２'}}",
    );
    assert_eq!(
        (game.players, object(&game, "5").health, object(&game, "5").size.width),
        (2, num(20), num(12))
    );
    assert!(game.party.len() == 4 && game.party.iter().all(|id| game[*id].id == "5"));
}

#[test]
fn fixed_words_ignore_case_underscores_hyphens_and_spaces() {
    let game = game(
        "objects: {it: {type: ' Hit-Box', actions: 'DOUBLE JUMP', onCollide: {action: 'nextLevel', location: 'N_orth'}}}",
    );
    assert_eq!(object(&game, "it").r#type, ObjectType::Hitbox);
    assert_eq!(object(&game, "it").abilities, [Ability::DoubleJump]);
    assert_eq!(
        (first_action(&game), &first_rule(&game).sides[..]),
        (&Action::NextLevel, &[Side::Top][..])
    );
}

#[test]
fn a_key_in_another_case_is_read_with_a_warning() {
    let keys = "objects: {it: {Jump_Height: 9}}";
    assert_eq!(object(&game(keys), "it").jump_height, fixed(9));
    assert_eq!(warnings(keys), ["\"Jump_Height\" is read as \"jumpHeight\"; spell it that way"]);
}

#[test]
fn one_item_may_stand_for_a_list_and_empty_text_for_none() {
    let game = game(
        "levels: {rows: '@F'}, party: 'hero', hud: '', dialogs: '', objects: {hero: {onCollide: '', actions: ''}}",
    );
    assert_eq!((game.levels.len(), game.party.len(), game.hud.as_ref().unwrap().len()), (1, 1, 0));
    assert!(
        object(&game, "hero").on_collide.is_empty() && object(&game, "hero").abilities.is_empty()
    );
}

#[test]
fn unknown_and_repeated_keys_are_errors() {
    refuses("»titel: 'A'", "\"titel\" is not a key of a game; did you mean \"title\"?");
    refuses("objects: {it: {»helth: 1}}", "did you mean \"health\"?");
    refuses("objects: {it: {action: {name: 'hop', »range: 1}}}", "it can be \"name\" or \"every\"");
    refuses(&with_rule("{»acton: 'win'}"), "did you mean \"action\"?");
    refuses("objects: {it: {onHurt: {action: 'win', »location: 'top'}}}", "a rule in onHurt");
    refuses("title: 'A', »title: 'B'", "repeated");
    refuses("cameraConfig: {}, »camera_config: {}", "repeated");
    refuses("camera: {speed: 1}, cameraConfig: {speed: »2}", "\"speed\" is already given as");
    refuses(&with_rule("{action: »'st'}"), "did you mean \"set\", \"stop\" or \"state\"?");
    refuses("objects: {5: {}, »'5': {}}", "repeated");
    refuses("legend: {x: 'coin', »x: 'goal'}", "repeated");
    refuses("levels: [{rows: '@'}, {id: »1, rows: '@'}]", "already has the id \"1\"");
    refuses("dialogs: [{dialog: 'A'}, {dialogID: »'1', dialog: 'B'}]", "already has the id");
    refuses("objects: {it: {id: »'coin'}}", "already has the id");
}

#[test]
fn an_unknown_word_is_an_error_with_the_nearest_spelling() {
    refuses("objects: {it: {type: »'enmy'}}", "did you mean \"enemy\"?");
    refuses("objects: {it: {action: »'petrol'}}", "did you mean \"patrol\"?");
    refuses("objects: {it: {action: »'damage'}}", "an action for a rule");
    refuses("objects: {it: {actions: ['move', »'dubble_jump']}}", "did you mean \"double_jump\"?");
    refuses("objects: {it: {collidable: »'bottom'}}", "true, false or \"top\"");
    refuses(&with_rule("[»'inherit']"), "did you mean \"inherited\"?");
    refuses(&with_rule("{action: »'damge'}"), "did you mean \"damage\"?");
    refuses(&with_rule("{action: 'win', location: »'tpo'}"), "did you mean \"top\"?");
    refuses("camera: {mode: »'scrol'}", "did you mean \"scroll\"?");
    refuses("controls: {jump: »'spcae'}", "did you mean \"space\"?");
    refuses("music: »'medow'", "did you mean \"meadow\"?");
}

#[test]
fn a_reference_to_nothing_is_an_error_with_the_nearest_name() {
    refuses("legend: {$: »'con'}", "did you mean \"coin\"?");
    refuses("party: »'Hero'", "did you mean \"hero\"?");
    refuses("objects: {it: {extends: »'waker'}}", "did you mean \"walker\"?");
    refuses("objects: {it: {locations: {level: »2}}}", "no level is called \"2\"");
    refuses(&with_rule("{action: 'kill', target: »'tga'}"), "did you mean \"tag\"?");
    refuses(&with_rule("{action: 'kill', with: »'playr'}"), "did you mean \"player\"?");
    refuses(&with_rule("{action: 'shoot', payload: »'tag'}"), "is a tag");
    refuses(&with_rule("{action: 'trigger_dialog', payload: [»7]}"), "no dialog is called \"7\"");
    refuses(&with_rule("{action: 'add', payload: {variable: »'coin'}}"), "did you mean \"coins\"?");
    refuses(
        &with_rule("{action: 'set', payload: {variable: »'mana'}}"),
        "declare it in \"variables\"",
    );
    refuses(&with_rule("{action: 'damage', payload: '»cions'}"), "did you mean \"coins\"?");
    refuses("dialogs: {responses: {yes: 'Y'}, chosenResponse: »'yse'}", "did you mean \"yes\"?");
    refuses("hud: 'Coins: {»cons}'", "did you mean \"coins\"?");
    refuses("hud: '{»waker.health}'", "did you mean \"walker\"?");
    refuses("levels: {file: »'one.txt'}", "there is no file \"one.txt\"");
}

#[test]
fn a_value_out_of_range_or_of_another_kind_is_an_error() {
    refuses("players: »9", "from 1 to 8, not 9");
    refuses("players: »1.5", "a whole number");
    refuses("tileSize: »0", "from 1 to");
    refuses("format: »0", "not 0");
    refuses("switching: »'perhaps'", "true or false");
    refuses("title: »[]", "must be text");
    refuses("view: »5", "is written like");
    refuses("objects: »[{}]", "is written like");
    refuses("variables: {mood: »'happy'}", "a number, true or false");
    for number in ["0", "-1", "1e99", "NaN", "Infinity", "'1,5'", "true"] {
        refuses(&format!("objects: {{it: {{width: »{number}}}}}"), "\"width\" must be");
    }
    refuses("triggers: {when: {chance: »101}, action: 'win'}", "from 0 to 100");
}

#[test]
fn a_newer_format_is_refused_and_nothing_else_is_said() {
    refuses("hologram: true, format: »2", "newer");
}

#[test]
fn every_problem_is_reported_in_one_pass_in_reading_order() {
    let text = "{\r\n\t\"title\": \"é名\", \"playrs\": 1,\r\n \"legend\": {\"$\": \"con\"}\r\n \"levels\": [{\"rows\": [\"@\\\\?\"]}],\r\n \"objects\": {\"a\": {\"type\": enemy, \"health\": -1}, \"b\": {\"extends\": \"a\"}}}";
    let places: Vec<_> =
        problems_in(text).iter().map(|problem| (problem.line, problem.column)).collect();
    assert_eq!(places, [(2, 17), (3, 18), (3, 24), (4, 27), (5, 28), (5, 45)]);
}

#[test]
fn a_problem_shows_its_place_and_its_source_line() {
    let problems = problems_in(&format!("{{{LEVEL},\n  \"legend\": {{ \"名\": \"con\" }},\n}}"));
    let expected = "error: no object or tile kind is called \"con\"; did you mean \"coin\"?
  ┌─ game.json:2:20
2 │   \"legend\": { \"名\": \"con\" },
  │                     ^^^^^";
    assert_eq!(problems[0].to_string(), expected);
}

#[test]
fn broken_json_is_told_in_the_authors_terms() {
    refuses("title: 'A'» players: 1", "a comma is missing");
    refuses("title: 'A',», players: 1", "this comma");
    refuses("title» 'A'", "a colon");
    refuses("title: »Quest", "needs quotes");
    refuses("switching: »True", "lower case");
    refuses("title: »“A”", "curly quote");
    refuses("title: », players: 1", "a value is missing");
    refuses("party: ['hero'»", "is still open");
    refuses("»/* soon", "never closed");
    refuses(r#"levels: {rows: "@ /#»\ F"}"#, "written twice");
    for (text, line, message) in [
        ("", 1, "empty"),
        ("```json\n{}\n```", 1, "fence"),
        ("{\n\"title\": \"A,\n\"players\": 1}", 2, "no closing quote"),
        ("{levels: {rows: [\n\"/\\\",\n\"##\"]}}", 2, "write a backslash"),
        ("{\nlevels: [", 2, "never closed"),
        ("{levels: []}\n}", 2, "one too many"),
        ("[]", 1, "a game is written like"),
        ("{}", 1, "at least one level"),
    ] {
        let problems = problems_in(text);
        assert!(
            problems[0].line == line && problems[0].message.contains(message),
            "{}",
            problems[0]
        );
    }
}

#[test]
fn text_from_a_game_never_carries_a_control_code() {
    let bad = r"\u001b[2J\u009b\u202e";
    let keys = format!(
        "title: '{bad}', hud: '{bad}', ending: '{bad}', variables: {{'v{bad}': 1}}, objects: {{'o{bad}': {{name: '{bad}', onTime: 'win'}}}}, \
         dialogs: {{dialogID: '{bad}', dialog: '{bad}', responses: {{'{bad}': '{bad}'}}}}, levels: {{id: '{bad}', name: '{bad}', rows: '@'}}, \
         runtimeConfiguration: {{'s{bad}': {{label: '{bad}', choices: '{bad}'}}}}"
    );
    let shown = format!("{:?}", game(&keys));
    assert!(
        shown.contains("[2J")
            && ["\\u{1b}", "\\u{9b}", "\\u{202e}"].iter().all(|code| !shown.contains(code))
    );
    let problem = problems_in("{'\u{1b}[2J\u{7}': 1}")[0].to_string();
    assert!(problem.contains("[2J") && !problem.contains(['\u{1b}', '\u{7}']));
}

#[test]
fn a_game_names_buttons_of_its_own() {
    let own = |keys: &str| -> Vec<String> {
        let show = |it: &sim::game::OwnButton| format!("{} {} {:?}", it.name, it.label, it.keys);
        game(keys).buttons.iter().map(show).collect()
    };
    assert_eq!(own("buttons: ['spin_attack']"), ["spin_attack Spin attack []"]);
    assert_eq!(
        own("buttons: {a: 'Q', b: ['r', 'pad_lt'], c: {label: 'Dig!'}}"),
        [r#"a A ["q"]"#, r#"b B ["r", "pad_lt"]"#, "c Dig! []"]
    );
    assert_eq!(
        game("buttons: ['a', 'b'], controls: {b: 'q', run: 'r'}").controls,
        [[(sim::Button::Run, vec!["r".into()]), (sim::Button::Own2, vec!["q".into()])]]
    );
    refuses("buttons: ['a', 'b', 'c', 'd', »'e']", "at most 4");
    refuses("buttons: {»Run: 'r'}", "built-in button");
    refuses("buttons: ['dig', »'Dig']", "already a button");
    refuses("buttons: [»'answer']", "inputs file");
    refuses("buttons: [»'hop']", "sticky keys");
    refuses("buttons: [»'-']", "a letter and then");
    refuses("buttons: [»'big jump']", "a letter and then");
    refuses("buttons: ['spin'], controls: {»spni: 'q'}", "did you mean \"spin\"?");
    refuses(
        "buttons: ['spin'], objects: {a: {onCollide: {button: »'spni', action: 'win'}}}",
        "did you mean \"spin\"?",
    );
}

#[test]
fn controls_take_the_names_that_keys_go_by() {
    let game = game(
        "controls: [{}, {jump: ['Space', ' ', 'PAD-A', 'ArrowUp', 'KeyW', 'Z', 'ShiftLeft', 'Return', 1, 'F2', '-']}]",
    );
    let names = ["space", "space", "pad_a", "up", "w", "z", "shift", "enter", "1", "f2", "-"];
    assert_eq!(
        game.controls,
        [vec![], vec![(sim::Button::Jump, names.map(String::from).to_vec())]]
    );
}
