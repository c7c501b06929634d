//! One creature in the pound, in `tame` and in a level.

use std::fs;
use std::net::TcpListener;

use serde_json::{Value, json};

use super::harness::{Client, Database, postgres, until};
use super::page::Page;
use crate::desk::{Desk, Ran, is_left_out_of_the_build};
use crate::pty::Terminal;

const MANUAL: &str = include_str!("../../../../../docs/reference/creatures-in-levels.md");
const SAVE: &str = r#"{ "name": "Ada", "POKEBALLS": 10, "Collection": [
    { "name": "Malix", "attackRange": 5, "defenseRange": 3, "healthPool": 21 }] }"#;
const HARDY: &str = r#"{ "care": { "safeHunger": 999, "fatalHunger": 1000,
    "miseryRiskPercent": 0, "sicknessRiskPercent": 0 } }"#;

/// Holds a save, and the manual's game with balls that never miss.
fn desk() -> Desk {
    let game = MANUAL.split("```json\n").nth(1).unwrap().split("```").next().unwrap();
    let sure = r#""creatureRules": { "items": { "ball": { "amount": 100 } } }, "creatures""#;
    Desk::with(&[("save.json", SAVE), ("game.json", &game.replacen("\"creatures\"", sure, 1))])
}

/// Loads the save and gives these answers.
fn tame(desk: &Desk, pound: &str, answers: &str) -> String {
    let ran = desk.run_with(&format!("tame --seed 1 --pound {pound}"), &format!("yes\n{answers}"));
    assert_eq!(ran.status, 0, "{}", ran.err);
    ran.out
}

fn collection(desk: &Desk) -> Vec<Value> {
    let save = desk.run("collection --json").json(0);
    save["PokemiltonMaster"]["pokemilton™Collection"].as_array().unwrap().clone()
}

fn found_eggs(pound: &Client) -> Vec<Value> {
    let eggs = pound.get("/eggs").is(200);
    eggs.as_array().unwrap().iter().filter(|egg| egg["found"] == true).cloned().collect()
}

fn hatch(pound: &Client, id: i64) {
    pound.act(&format!("/fabagotchi/{id}/wake")).is(200);
    until(|| pound.act(&format!("/fabagotchi/{id}/feed")).is(200)["stage"] != "egg");
    pound.act(&format!("/fabagotchi/{id}/sleep")).is(200);
}

/// Brings a pet along, and takes the save back to the day's menu whatever the day then brought.
fn bring(desk: &Desk, pound: &str, name: &str) {
    assert!(tame(desk, pound, &format!("pound\n{name}\n")).contains(&format!("{name} joins you.")));
    let mut save: Value = desk.read("save.json").parse().unwrap();
    save["broodling"]["activity"] = "day".into();
    desk.write("save.json", save.to_string());
}

/// Runs right through the manual's level: a catch, then the egg.
fn catch_and_find(terminal: &mut Terminal, leader: &str) {
    terminal.expect(&format!("{leader} L1"));
    terminal.send("d");
    terminal.expect(&format!("What will {leader} do?"));
    terminal.send("2");
    terminal.expect("Continue");
    terminal.send("\r");
    terminal.wait_until(|screen| !screen.contents().contains("Continue"));
    terminal.send("d");
}

#[test]
fn a_pet_is_raised_tamed_and_played_and_its_finds_come_home() {
    let (database, desk) = (Database::sqlite(), desk());
    let rules = database.rules(HARDY);
    let pound = database.serve(&["--pet-seconds", "0.2", "--rules", &rules]);
    let egg = pound.get("/eggs").is(200)[0].clone();
    let adopted = pound.post(&format!("/eggs/{}/adopt", egg["id"]), json!({ "name": "Bean" }));
    let id = adopted.is(201)["_id"].as_i64().unwrap();
    assert!(tame(&desk, &pound.url, "pound\n").contains("No pet has hatched yet."));
    hatch(&pound, id);

    bring(&desk, &pound.url, "Bean");
    assert!(tame(&desk, &pound.url, "pound\nBean\n").contains("already been brought along"));
    let bean = collection(&desk).remove(1);
    assert_eq!([&bean["name"], &bean["broodling"]["looks"]], [&json!("Bean"), &egg["looks"]]);

    let play = ["play", "game.json", "--level", "1", "--save", "save.json", "--pound", &pound.url];
    let mut terminal = Terminal::run(&desk.path(""), &play, &[]);
    terminal.expect("Malix L1");
    assert_eq!(desk.run_with("tame", "yes\n").status, 1, "a second writer is refused");
    terminal.send("\t");
    catch_and_find(&mut terminal, "Bean");
    terminal.expect("You win!");
    terminal.send("\x03");
    assert_eq!(terminal.finish(), 0);

    let after = collection(&desk);
    assert_eq!(after.len(), 3);
    assert!(after[1]["experienceMeter"].as_i64() > bean["experienceMeter"].as_i64());
    assert_eq!((found_eggs(&pound).len(), pound.ids("")), (1, vec![id]));
}

#[test]
fn a_crash_on_either_side_of_a_delivery_neither_loses_nor_doubles_anything() {
    crash_around_a_delivery(&Database::sqlite());
    if let Some(cluster) = postgres() {
        crash_around_a_delivery(&Database::postgres(&cluster, "crash"));
    }
}

fn crash_around_a_delivery(database: &Database) {
    let desk = desk();
    let play = ["play", "game.json", "--level", "1", "--save", "save.json"];
    let mut terminal = Terminal::run(&desk.path(""), &play, &[]);
    catch_and_find(&mut terminal, "Malix");
    terminal.expect("You win!");
    let pid = terminal.process_id().to_string();
    assert!(std::process::Command::new("kill").args(["-9", &pid]).status().unwrap().success());
    until(|| desk.run_with("tame", "").status == 0);
    let undelivered = desk.read("save.json");

    // A listener that hangs up on everybody.
    let broken = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", broken.local_addr().unwrap());
    std::thread::spawn(move || broken.incoming().for_each(drop));
    let told = tame(&desk, &url, "pound\ncollection\n");
    assert!(
        told.contains("can't be reached") && told.contains("way to the pound: 1 egg"),
        "{told}"
    );

    // Nor is a mistyped name a pound.
    assert!(tame(&desk, "localhost", "pound\n").contains("there is no file localhost"));
    assert!(desk.run("collection").out.contains("way to the pound: 1 egg"));
    assert!(!desk.path("localhost").exists());

    // Putting the old save back is a crash between the pound's write and the save's.
    let pound = database.serve(&[]);
    for place in [&pound.url, &database.location, &pound.url] {
        desk.write("save.json", &undelivered);
        assert!(tame(&desk, place, "").contains("The pound takes in 1 egg"));
        assert!(!desk.run("collection").out.contains("way to the pound"));
        assert_eq!((found_eggs(&pound).len(), collection(&desk).len()), (1, 2));
    }
    let adopt = format!("/eggs/{}/adopt", found_eggs(&pound)[0]["id"]);
    pound.post(&adopt, json!({ "name": "Pip" })).is(201);
    desk.write("save.json", &undelivered);
    tame(&desk, &pound.url, "");
    assert_eq!((found_eggs(&pound).len(), pound.ids("").len()), (0, 1));
}

#[test]
fn a_save_is_played_in_one_browser_at_a_time_and_its_finds_come_home() {
    let (database, desk) = (Database::sqlite(), desk());
    let pound = database.serve(&[]);
    let play = "play game.json --web --no-open --level 1 --save save.json --pound";
    let play: Vec<&str> = play.split(' ').chain([pound.url.as_str()]).collect();
    let mut terminal = Terminal::run(&desk.path(""), &play, &[]);
    if !terminal.runs_until(|screen| screen.contents().contains("Ctrl-C stops")) {
        return assert!(is_left_out_of_the_build(&terminal.printed()), "{}", terminal.printed());
    }
    let url = terminal.listens_on();
    let mut page = Page::open(&url);
    page.expect("Malix L1");
    page.press("right");
    page.expect("What will Malix do?");
    page.press("2");
    page.expect("Continue");
    until(|| collection(&desk).len() == 2);
    assert!(Page::open(&url).refusal().unwrap().contains("another page"));
    desk.run_with("tame", "yes\n").fails(1, "in use");

    drop(page);
    let mut page = Page::open_when_free(&url);
    page.press("right");
    page.expect("What will Malix do?");
    page.press("2");
    page.expect("Continue");
    page.press("enter");
    page.expect(r#""panel":null"#);
    page.press("right");
    page.expect("You win!");
    drop(page);
    terminal.send("\x03");
    assert_eq!(terminal.finish(), 0);
    assert_eq!((collection(&desk).len(), found_eggs(&pound).len()), (3, 1));
}

#[test]
fn a_pound_with_keepers_lists_a_keepers_own_pets_and_takes_anybodys_eggs() {
    let (database, desk) = (Database::sqlite(), desk());
    let pound =
        database.serve(&["--keepers", "--pet-seconds", "0.2", "--rules", &database.rules(HARDY)]);
    let enrol = || pound.act("/keepers").is(201)["token"].as_str().unwrap().to_owned();
    let (ada, newcomer) = (enrol(), enrol());
    for (token, name) in [(&ada, "Bean"), (&enrol(), "Pip")] {
        let keeper = pound.with("Authorization", &format!("Bearer {token}"));
        let id = keeper.store(json!({ "name": name })).is(201)["_id"].as_i64().unwrap();
        hatch(&keeper, id);
    }
    tame(&desk, &pound.url, "");
    let mut save: Value = desk.read("save.json").parse().unwrap();
    let visits = [
        (&*ada, "1) Bean", false),
        (&*newcomer, "No pet has hatched", false),
        ("", "1) Bean", true),
        ("stale", "doesn't know the token in BROODLING_KEEPER", false),
    ];
    for (earlier, (token, shown, shows_others)) in visits.into_iter().enumerate() {
        save["broodling"]["ties"]["eggs"] = json!([format!("{token}1"), format!("{token}2")]);
        desk.write("save.json", save.to_string());
        let mut command = desk.command(&format!("tame --pound {}", pound.url));
        command.env("BROODLING_KEEPER", token);
        let told = Ran::of(command, "yes\npound\n").out;
        assert!(told.contains(shown) && told.contains(") Pip") == shows_others, "{told}");
        assert_eq!(found_eggs(&pound).len(), 2 * earlier + 2, "{told}");
    }
    assert_eq!(database.count("keepers"), 3 + 2, "one more for each visit without a good token");
}

#[test]
fn hunger_weakens_a_pet_and_death_makes_it_a_memorial() {
    let (database, desk) = (Database::sqlite(), desk());
    let (pound, file) = (database.serve(&[]), &database.location);
    pound.store(json!({ "_id": 4, "name": "Bean", "age": 5 })).is(201);
    assert!(tame(&desk, file, "pound\n").contains("1) Bean"), "left with the menu open");
    bring(&desk, file, "Bean");
    pound.store(json!({ "_id": 4, "hunger": 6 })).is(200);
    assert!(tame(&desk, file, "").contains("Bean is hungry"));
    assert_eq!(collection(&desk)[1]["broodling"]["hunger"], 50);
    pound.act("/fabagotchi/4/feed").is(200);
    assert!(tame(&desk, &pound.url, "").contains("Bean has been fed"));
    assert_eq!(collection(&desk)[1]["broodling"]["hunger"], Value::Null);

    let other = Database::sqlite();
    let elsewhere = other.serve(&[]);
    elsewhere.store(json!({ "_id": 4, "name": "Bean", "alive": false })).is(201);
    assert!(!tame(&desk, &elsewhere.url, "").contains("died"));
    pound.store(json!({ "_id": 4, "alive": false })).is(200);
    assert!(tame(&desk, file, "").contains("Bean has died"));
    assert!(desk.run("collection").out.contains("Memorial: Bean"));
    assert!(tame(&desk, file, "pound\n").contains("You pass the memorial to Bean."));
    assert_eq!(collection(&desk).len(), 1);
}

#[test]
fn news_reaches_a_level_though_tame_was_left_with_a_question_open() {
    let (database, desk) = (Database::sqlite(), desk());
    let pound = database.serve(&[]);
    pound.store(json!({ "_id": 4, "name": "Bean", "age": 5 })).is(201);
    bring(&desk, &pound.url, "Bean");
    assert!(tame(&desk, &pound.url, "rename\nBean\n").ends_with("Saved in save.json.\n"));
    let play = |change: Value| {
        pound.store(change).is(200);
        let play = ["play", "game.json", "--save", "save.json", "--pound", &pound.url];
        let mut terminal = Terminal::run(&desk.path(""), &play, &[]);
        terminal.expect("Start");
        terminal.send("\x03");
        assert_eq!(terminal.finish(), 0);
        terminal.printed()
    };
    assert!(play(json!({ "_id": 4, "hunger": 6 })).contains("Bean is hungry"));
    assert!(desk.read("save.json").contains("renaming"));
    assert!(play(json!({ "_id": 4, "alive": false })).contains("Bean has died"));
    assert!(tame(&desk, &pound.url, "").contains("What will you do today?"));
}

#[test]
fn the_action_trail_plays_a_level_and_spends_the_day() {
    let desk = desk();
    let told = desk.run_with("tame", "yes\ntrail\npound\n").out;
    assert!(told.contains("a level needs a terminal") && told.contains("No pet has hatched"));
    assert!(!desk.path(".local/share/broodling/pound.db").exists());
    let mut terminal = Terminal::run(&desk.path(""), &["tame", "--trail", "game.json"], &[]);
    terminal.expect("Load the saved game?");
    terminal.send("y");
    terminal.expect("Trail");
    terminal.send("w");
    catch_and_find(&mut terminal, "Malix");
    terminal.expect("You win!");
    terminal.send("q");
    terminal.expect("You come back from the trail.");
    terminal.send("\x03");
    assert_eq!(terminal.finish(), 0);
    assert_eq!(collection(&desk).len(), 2);
    assert!(desk.read("save.json").contains("The pound takes in 1 egg"));
}

#[test]
fn run_reads_a_save_and_never_writes_it() {
    let desk = desk();
    let inputs = "60 right\nanswer catch\n200 right";
    let end = desk.run_with("run game.json --save save.json --inputs - --json", inputs).json(0);
    assert_eq!([&end["outcome"], &end["eggs"]], [&json!("won"), &json!(1)]);
    assert_eq!(end["collection"][0]["name"], "Malix");
    assert_eq!(end["players"][0]["party"], json!(["hero", "hero"]));
    assert_eq!(desk.read("save.json"), SAVE);
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 2);

    desk.write("out.json", SAVE.replace("21", "21, \"health\": 0"));
    desk.run("run game.json --save out.json").fails(1, "no creature in the save can fight");
    desk.run("run game.json --save none.json").fails(1, "`broodling tame --save none.json` begins");
}
