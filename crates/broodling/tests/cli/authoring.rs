//! `new`, `check` and `games`.

use serde_json::{Value, json};

use crate::desk::Desk;

#[test]
fn a_new_game_is_commented_has_a_schema_and_has_no_problem() {
    let desk = Desk::with(&[]);
    assert!(desk.run("new deep/quest").out.contains("broodling play deep/quest"));
    let game = desk.read("deep/quest/game.json");
    assert!(game.starts_with("//") && game.contains("\"$schema\": \"game.schema.json\""));
    let schema: Value = desk.read("deep/quest/game.schema.json").parse().unwrap();
    assert_eq!(schema["properties"]["tileSize"]["default"], 16);
    assert_eq!(desk.run("check deep/quest --json").json(0), json!({ "problems": [] }));
}

#[test]
fn new_overwrites_nothing_and_then_writes_nothing() {
    let desk = Desk::with(&[("a/game.json", "mine"), ("b/notes.txt", "mine"), ("c", "mine")]);
    desk.run("new a").fails(1, "nothing is overwritten");
    assert!(desk.read("a/game.json") == "mine" && !desk.path("a/game.schema.json").exists());
    desk.run("new c").fails(1, "nothing is overwritten");
    assert_eq!((desk.run("new b").status, desk.read("b/notes.txt").as_str()), (0, "mine"));
}

#[test]
fn new_copies_a_game_with_what_it_names_and_its_credits() {
    let game = "// Mine\n{$schema: 'old', levels: {file: 'levels/one.txt'}}";
    let desk = Desk::with(&[
        ("cave.json", game),
        ("levels/one.txt", "@F"),
        ("CREDITS.txt", "Art"),
        ("diary.txt", ""),
        ("bad.json", "{}"),
    ]);
    assert_eq!(desk.run("new copy --from cave.json").status, 0);
    let copy = desk.read("copy/game.json");
    let id = format!("{{\n  \"id\": \"{}\",$", id_of(&copy));
    assert_eq!(copy, game.replace("'old'", "\"game.schema.json\"").replace("{$", &id));
    assert_eq!(
        ["levels/one.txt", "CREDITS.txt", "diary.txt"]
            .map(|name| desk.path("copy").join(name).exists()),
        [true, true, false]
    );
    desk.run("new other --from bad.json").fails(1, "at least one level");
    assert!(!desk.path("other").exists());
}

#[test]
fn new_offers_the_starters_unless_a_path_has_that_name() {
    let desk = Desk::with(&[("empty/game.json", r#"{"title": "Mine", "levels": {"rows": "@F"}}"#)]);
    let help = desk.run("new --help").out;
    for starter in &content::STARTERS {
        assert!(help.contains(&starter.name.to_lowercase()), "{}", starter.name);
    }
    assert_eq!(desk.run("new one --from PLATFORMER").status, 0);
    assert!(desk.read("one/game.json").contains("My platformer"));
    assert_ne!(id_of(&desk.read("one/game.json")), "my-game");
    assert!(desk.path("one/game.schema.json").exists());
    assert_eq!(desk.run("new two --from empty").status, 0);
    assert!(desk.read("two/game.json").contains("Mine"));
}

#[test]
fn each_listed_game_is_a_plain_folder_that_can_be_copied_and_checked() {
    let desk = Desk::with(&[]);
    let (listing, games) = (desk.run("games").out, desk.run("games --json").json(0));
    assert!(games["games"][0]["example"] == false && games["games"].as_array().unwrap().len() > 2);
    for game in games["games"].as_array().unwrap() {
        let name = game["name"].as_str().unwrap();
        assert!(listing.contains(&format!("builtin:{name} ")) && game["about"] != "", "{name}");
        assert_eq!(desk.run(&format!("new {name} --from builtin:{name}")).status, 0);
        assert_eq!(desk.run(&format!("check {name} --json")).json(0), json!({ "problems": [] }));
    }
}

#[test]
fn check_prints_every_problem_and_fails_only_for_an_error() {
    let desk = Desk::with(&[
        ("bad/game.json", "{levels: {rows: '@F'},\n titel: 1, Players: 1}"),
        ("slip.json", "{levels: {rows: '@'}}"),
    ]);
    let file = std::path::Path::new("bad").join("game.json");
    let expected = json!({ "problems": [
        { "severity": "error", "file": file, "line": 2, "column": 2, "message": "\"titel\" is not a key of a game; did you mean \"title\"?" },
        { "severity": "warning", "file": file, "line": 2, "column": 12, "message": "\"Players\" is read as \"players\"; spell it that way" },
    ] });
    assert_eq!(desk.run("check bad --json").json(1), expected);
    let plain = desk.run("check bad").out;
    assert!(
        plain.contains("2 │  titel: 1") && plain.ends_with("1 error and 1 warning.\n"),
        "{plain}"
    );
    assert_eq!(desk.run("check slip.json --json").json(0)["problems"][0]["severity"], "warning");
}

#[test]
fn a_game_that_is_not_there_is_a_problem_and_no_game_is_a_wrong_call() {
    let desk = Desk::with(&[]);
    for (game, message) in [
        ("builtin:medow", "did you mean \"meadow\"?"),
        ("meadow", "did you mean \"builtin:meadow\"?"),
        ("gone.json", "there is no file"),
    ] {
        let problems = desk.run(&format!("check {game} --json")).json(1);
        assert!(
            problems["problems"][0]["message"].as_str().unwrap().contains(message),
            "{problems}"
        );
    }
    desk.run("check").fails(2, "<GAME>");
}

#[test]
fn a_new_game_can_be_won() {
    let desk = Desk::with(&[]);
    desk.run("new quest");
    let proof = desk.run("check quest --prove --json").json(0);
    let inputs = proof["levels"][0]["inputs"].as_str().unwrap();
    assert_eq!(desk.run_with("run quest --inputs - --json", inputs).json(0)["outcome"], "won");
}

/// Its author leaves it running while they edit.
#[test]
fn a_new_games_hero_is_safe_at_the_start() {
    let desk = Desk::with(&[]);
    desk.run("new quest");
    let player =
        |ticks| desk.run(&format!("run quest --ticks {ticks} --json")).json(0)["players"].take();
    assert_eq!(player(3600)[0]["health"], 100);
    assert_eq!(player(3600), player(60));
}

fn id_of(game: &str) -> &str {
    let [_, after] = game.split("\"id\": \"").collect::<Vec<_>>()[..] else { panic!("{game}") };
    after.split('"').next().unwrap()
}

#[test]
fn each_new_game_and_each_copy_gets_an_id_of_its_own() {
    let desk = Desk::with(&[]);
    let ids = [("a", ""), ("b", ""), ("c", "--from a")].map(|(folder, flags)| {
        assert_eq!(desk.run(&format!("new {folder} {flags}")).status, 0);
        id_of(&desk.read(&format!("{folder}/game.json"))).to_owned()
    });
    assert_eq!(std::collections::BTreeSet::from(ids).len(), 3);
}
