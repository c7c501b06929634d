//! Progress in a terminal, and the recordings that begin from it.

use serde_json::Value;

use crate::desk::Desk;
use crate::pty::Terminal;

const KEEPSAKE: &str = include_str!("../../../host/tests/fixtures/keepsake.json");
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
const UP: &str = "\x1b[A";
const CTRL_C: &str = "\x03";

fn play(desk: &Desk, flags: &str) -> Terminal {
    let words: Vec<&str> =
        ["play", "game.json"].into_iter().chain(flags.split_whitespace()).collect();
    Terminal::run(&desk.path(""), &words, &[])
}

fn leave(mut terminal: Terminal) {
    terminal.send(CTRL_C);
    assert_eq!(terminal.finish(), 0);
}

fn records(desk: &Desk) -> Vec<String> {
    let folders = [".local/share", "Library/Application Support"];
    let folders = folders.map(|data| desk.path(data).join("broodling/progress").read_dir());
    let paths = folders.into_iter().flatten().flatten().map(|entry| entry.unwrap().path());
    let is_record = |path: &std::path::PathBuf| path.extension().is_some_and(|it| it == "json");
    paths.filter(is_record).map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

#[test]
fn a_take_leaves_continue_alone_and_one_that_begins_with_continue_replays_by_itself() {
    let desk = Desk::with(&[("game.json", KEEPSAKE)]);
    let mut first = play(&desk, "--level field");
    first.expect("coins 0");
    first.send(RIGHT);
    first.expect("Cave");
    first.send(LEFT);
    first.expect("Saved");
    leave(first);
    let saved = records(&desk);

    let mut take = play(&desk, "--record take.inputs");
    take.expect("coins 0");
    take.send(RIGHT);
    take.expect("Not saved");
    take.send("p");
    take.expect("Title screen");
    take.send(&[UP, UP, "\r"].concat());
    take.expect("Start");
    assert_eq!(records(&desk), saved);
    take.send("\r");
    take.expect("coins 3");
    take.send(UP);
    take.expect("You win!");
    leave(take);

    let elsewhere =
        Desk::with(&[("game.json", KEEPSAKE), ("take.inputs", &desk.read("take.inputs"))]);
    let state = elsewhere.run("run game.json --inputs take.inputs --json").json(0);
    assert_eq!((&state["outcome"], &state["variables"]["best"]), (&"won".into(), &3.into()));
    let mut replay = play(&elsewhere, "--replay take.inputs");
    replay.expect("coins 3");
    replay.expect("You win!");
    leave(replay);
    assert_eq!(records(&elsewhere), [""; 0]);
}

#[test]
fn a_recording_with_a_save_replays_without_it() {
    let game = "{ creatures: true, levels: [{ rows: ['@ F', '###'] }] }";
    let desk = Desk::with(&[("game.json", game)]);
    assert_eq!(desk.run_with("tame --seed 1 --save save.json", "Ada\n1\n").status, 0);
    let mut take = play(&desk, "--save save.json --record take.inputs");
    take.expect("Sticky keys");
    take.send(RIGHT);
    take.expect("You win!");
    leave(take);
    let recording = desk.read("take.inputs");
    let lines = recording.lines().filter(|line| !line.starts_with("collection "));
    let without = lines.collect::<Vec<_>>().join("\n");
    let hash = |flags: &str, inputs: &str| {
        desk.run_with(&format!("run game.json --inputs - --json{flags}"), inputs).json(0)["hash"]
            .clone()
    };
    assert_eq!(hash("", &recording), hash(" --save save.json", &without));
    assert_ne!(hash("", &recording), hash("", &without));
}

#[test]
fn a_kill_among_constant_writes_leaves_a_whole_record_that_never_goes_back() {
    let game = "{ hud: ['at {coins}!'], levels: [{ id: 'a', rows: ['@', '#'] }], objects: { hero: {
        onTime: { every: 0, do: [{ add: { coins: 1 } }, 'save'] } } } }";
    let desk = Desk::with(&[("game.json", game)]);
    for _ in 0..5 {
        let before = records(&desk);
        let mut terminal = play(&desk, "");
        terminal.expect("Continue");
        terminal.send("\r");
        terminal.wait_until(|_| records(&desk) != before);
        let seen = coins(&desk);
        let pid = terminal.process_id().to_string();
        assert!(std::process::Command::new("kill").args(["-9", &pid]).status().unwrap().success());
        drop(terminal);
        assert!(coins(&desk) >= seen && seen > 0.0);
    }
}

fn coins(desk: &Desk) -> f64 {
    let [record] = &records(desk)[..] else { panic!("there is not one record") };
    let saved = &record.parse::<Value>().unwrap()["saved"];
    let state =
        desk.run_with("run game.json --inputs - --json", &format!("resume {saved}")).json(0);
    state["variables"]["coins"].as_f64().unwrap()
}
