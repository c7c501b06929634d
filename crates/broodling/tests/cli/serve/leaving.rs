//! What is kept when a play or a server ends, however it ends.

use std::fs;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use super::harness::{Database, Server};
use super::page::Page;
use crate::desk::{BINARY, Desk, at_home, is_left_out_of_the_build};
use crate::pty::Terminal;

const GAME: &str = "{ creatures: true, hud: ['coins: {coins}'], legend: { e: 'egg' },
    objects: { egg: { type: 'item', onCollide: { do: ['find_egg', 'remove'] } } },
    levels: [{ rows: ['#o @ e F', '########'] }] }";
const SAVE: &str = r#"{ "name": "Ada", "POKEBALLS": 10, "Collection": [
    { "name": "Malix", "attackRange": 5, "defenseRange": 3, "healthPool": 21 }] }"#;
/// The end of the HUD's line, as a page is told it.
const ONE_COIN: &str = r#""1"}]"#;
const CTRL_C: &str = "\x03";

fn desk() -> Desk {
    Desk::with(&[("game.json", GAME), ("stick/save.json", SAVE)])
}

fn start(desk: &Desk, words: &str) -> Terminal {
    Terminal::run(&desk.path(""), &words.split(' ').collect::<Vec<_>>(), &[])
}

/// `None` if this build has no pages.
fn start_on_the_web(desk: &Desk, flags: &str) -> Option<Terminal> {
    let mut terminal = start(desk, &format!("play game.json --web --no-open {flags}"));
    let is_up = terminal.runs_until(|screen| screen.contents().contains("Ctrl-C stops"));
    assert!(is_up || is_left_out_of_the_build(&terminal.printed()), "{}", terminal.printed());
    is_up.then_some(terminal)
}

fn signal(process: u32, names: &str) {
    let kills = format!("for name in {names}; do kill -s $name {process}; done; true");
    Command::new("sh").args(["-c", &kills]).stderr(Stdio::null()).status().unwrap();
}

fn recorded(desk: &Desk) -> Value {
    desk.run("run game.json --inputs run.txt --json").json(0)
}

#[test]
fn a_win_outlasts_play_again_a_reload_and_the_next_play_unless_that_is_forced() {
    let desk = desk();
    let mut terminal = start(&desk, "play game.json --record run.txt");
    terminal.expect("coins: 0");
    terminal.send("d");
    terminal.expect("You win!");
    terminal.send("\ra");
    terminal.expect("coins: 1");
    desk.write("game.json", GAME.replace("coins: {", "gold: {"));
    terminal.expect("gold: 0");
    terminal.send(CTRL_C);
    assert_eq!((terminal.finish(), &recorded(&desk)["outcome"]), (0, &json!("won")));

    for (flags, outcome) in [("", "won"), (" --force", "playing")] {
        let mut terminal = start(&desk, &format!("play game.json --record run.txt{flags}"));
        terminal.expect("gold: 0");
        terminal.send("a");
        terminal.expect("gold: 1");
        terminal.send(CTRL_C);
        assert_eq!((terminal.finish(), &recorded(&desk)["outcome"]), (0, &json!(outcome)));
        terminal.runs_until(|_| false);
        assert_eq!(terminal.printed().contains("still holds a win"), outcome == "won");
    }
}

#[test]
fn a_win_in_either_of_two_tabs_is_recorded_and_outlasts_a_third() {
    for winner in 0..2 {
        let desk = desk();
        let Some(mut terminal) = start_on_the_web(&desk, "--record run.txt") else { return };
        let open = || Page::open_when_free(&terminal.listens_on());
        let mut tabs = [open(), open()];
        tabs[winner].press("right");
        tabs[winner].expect("You win!");
        let mut third = open();
        third.press("left");
        third.expect(ONE_COIN);
        terminal.send(CTRL_C);
        assert_eq!((terminal.finish(), &recorded(&desk)["outcome"]), (0, &json!("won")));
    }
}

/// A terminal that closes sends the hang-up twice: once by itself, and once through the shell.
#[test]
fn hang_ups_keep_the_recording_in_a_terminal_and_on_the_web() {
    let desk = desk();
    let mut terminal = start(&desk, "play game.json --record run.txt");
    terminal.expect("coins: 0");
    terminal.send("a");
    terminal.expect("coins: 1");
    signal(terminal.process_id(), &"HUP ".repeat(2000));
    assert_eq!((terminal.finish(), &recorded(&desk)["variables"]["coins"]), (0, &json!(1)));

    fs::remove_file(desk.path("run.txt")).unwrap();
    let Some(mut terminal) = start_on_the_web(&desk, "--record run.txt") else { return };
    let mut page = Page::open(&terminal.listens_on());
    page.press("left");
    page.expect(ONE_COIN);
    signal(terminal.process_id(), "HUP HUP");
    assert_eq!((terminal.finish(), &recorded(&desk)["variables"]["coins"]), (0, &json!(1)));
}

#[test]
fn a_hang_up_on_the_trail_ends_tame_too() {
    let desk = desk();
    let mut terminal = start(&desk, "tame --save stick/save.json --trail game.json");
    terminal.expect("Load the saved game?");
    terminal.send("y");
    terminal.expect("Trail");
    terminal.send("w");
    terminal.expect("coins: 0");
    signal(terminal.process_id(), "HUP");
    terminal.expect("Saved in stick/save.json.");
    assert_eq!(terminal.finish(), 0);
}

#[test]
fn after_a_signal_a_copy_of_the_database_alone_has_the_pets() {
    for name in ["HUP", "TERM", "INT"] {
        let (database, desk) = (Database::sqlite(), desk());
        let mut server = database.serve(&[]);
        // With the file open here too, the server's closing it would not fold the log in.
        let other_program = database.file();
        other_program.execute_batch("PRAGMA user_version").unwrap();
        server.store(json!({ "name": "Bean" })).is(201);
        signal(server.process.id(), name);
        assert!(server.process.wait().unwrap().success(), "{name}");
        fs::copy(&database.location, desk.path("copy.db")).unwrap();
        let copy = rusqlite::Connection::open(desk.path("copy.db")).unwrap();
        assert_eq!(copy.query_row("SELECT count(*) FROM pets", [], |row| row.get(0)), Ok(1));
    }
}

#[test]
fn a_server_under_nohup_outlives_a_hang_up() {
    let desk = desk();
    let mut command = Command::new("nohup");
    command.args([BINARY, "serve", "game.json", "--port", "0"]).stderr(Stdio::null());
    let mut server = Server::start(at_home(&mut command, &desk.path("")));
    signal(server.process.id(), "HUP");
    (0..20).for_each(|_| _ = server.store(json!({ "name": "Bean" })).is(201));
    assert!(server.process.try_wait().unwrap().is_none());
}

/// Finds the egg while the save's folder is away, and leaves the game.
fn find_an_egg_unsaved(desk: &Desk, pound: &Server, is_on_the_web: bool) -> Option<Terminal> {
    let flags = format!("--level 1 --save stick/save.json --pound {}", pound.url);
    let unplug = || fs::rename(desk.path("stick"), desk.path("away")).unwrap();
    let mut terminal;
    if is_on_the_web {
        terminal = start_on_the_web(desk, &flags)?;
        let mut page = Page::open(&terminal.listens_on());
        unplug();
        page.press("right");
        page.expect("You win!");
    } else {
        terminal = start(desk, &format!("play game.json {flags}"));
        terminal.expect("coins: 0");
        unplug();
        terminal.send("d");
        terminal.expect("You win!");
    }
    terminal.send(CTRL_C);
    terminal.expect("3) Quit");
    Some(terminal)
}

#[test]
fn a_save_that_cant_be_written_is_offered_again_and_no_egg_goes_before_it() {
    let database = Database::sqlite();
    let pound = database.serve(&[]);
    let eggs = || pound.get("/eggs").is(200).to_string().matches(r#""found":true"#).count();
    for (answers, is_on_the_web, saved_in) in [
        ("quit\r", false, None),
        (CTRL_C, false, None),
        ("try\r", false, Some("stick/save.json")),
        ("save\rother.json\r", false, Some("other.json")),
        ("save\rother.json\r", true, Some("other.json")),
    ] {
        let (desk, earlier) = (desk(), eggs());
        let Some(mut terminal) = find_an_egg_unsaved(&desk, &pound, is_on_the_web) else { return };
        assert_eq!(eggs(), earlier);
        if answers == "try\r" {
            fs::rename(desk.path("away"), desk.path("stick")).unwrap();
        }
        terminal.send(answers);
        assert_eq!(terminal.finish(), u32::from(saved_in.is_none()), "{answers}");
        assert_eq!(eggs(), earlier + usize::from(saved_in.is_some()));
        match saved_in {
            Some(file) => assert!(desk.read(file).contains("You find 1 egg!")),
            None => assert_eq!(desk.read("away/save.json"), SAVE),
        }
    }
}
