//! `play` and the menu, driven through a pseudo-terminal.

use std::process::Command;

use serde_json::Value;

use crate::desk::Desk;
use crate::pty::Terminal;

const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
const CTRL_C: &str = "\x03";

/// Nothing here depends on timing. The wall stops the runner, who then has to jump it.
const GAME: &str = "{ title: 'Errand', ending: 'Home with {coins}.', hud: ['coins: {coins}'],
    legend: { s: 'sage' },
    objects: { sage: { type: 'item', onCollide: { action: 'trigger_dialog', payload: 'ask', once: true } } },
    dialogs: [{ dialogID: 'ask', dialog: 'A gift?', responses: {
        no: 'No', yes: { text: 'Yes', action: 'add', payload: { variable: 'coins', amount: 5 } } } }],
    levels: [{ name: 'Wall', rows: ['       F', '@ o#####', '########'] },
             { name: 'Sage', id: 'sage', rows: ['F s @', '#####'] }] }";

fn desk() -> Desk {
    Desk::with(&[("game.json", GAME)])
}

fn play(desk: &Desk, flags: &[&str]) -> Terminal {
    Terminal::run(&desk.path(""), &[&["play", "game.json"], flags].concat(), &[])
}

fn state_after_recording(desk: &Desk) -> Value {
    desk.run("run game.json --inputs kept.inputs --json").json(0)
}

fn reach_the_second_level(terminal: &mut Terminal) {
    terminal.expect("coins: 0");
    terminal.send(RIGHT);
    terminal.expect("coins: 1");
    terminal.send("z");
    terminal.expect("Level 2 of 2");
}

fn win(terminal: &mut Terminal) {
    terminal.send(LEFT);
    terminal.expect("A gift?");
    terminal.send("2");
    terminal.send(LEFT);
    terminal.expect("You win!");
}

#[test]
fn a_game_is_won_from_its_title_and_continue_resumes_the_last_level() {
    let desk = desk();
    let mut terminal = play(&desk, &[]);
    terminal.expect("Continue");
    terminal.send("\r");
    terminal.expect("Sticky keys");
    reach_the_second_level(&mut terminal);
    win(&mut terminal);
    terminal.expect("Home with 6.");
    terminal.send("q");
    assert_eq!(terminal.finish(), 0);

    let mut later = Terminal::run(&desk.path(""), &["play"], &[]);
    later.expect("Sage");
    later.send("\r");
    later.expect("Level 2 of 2");
    later.expect("coins: 1");
}

#[test]
fn a_recording_is_kept_after_ctrl_c_and_replays_with_and_without_a_screen() {
    let desk = desk();
    let mut terminal = play(&desk, &["--record", "kept.inputs"]);
    reach_the_second_level(&mut terminal);
    win(&mut terminal);
    terminal.send(CTRL_C);
    assert_eq!(terminal.finish(), 0);
    let state = state_after_recording(&desk);
    assert_eq!((&state["outcome"], &state["answers"]["ask"]), (&"won".into(), &"yes".into()));
    play(&desk, &["--replay", "kept.inputs"]).expect("Home with 6.");
}

#[test]
fn a_signal_restores_the_terminal_and_keeps_the_recording() {
    for signal in ["-TERM", "-HUP"] {
        let desk = desk();
        let mut terminal = play(&desk, &["--record", "kept.inputs"]);
        terminal.expect("coins: 0");
        terminal.send(RIGHT);
        terminal.expect("coins: 1");
        let kill = format!("kill {signal} {}", terminal.process_id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        terminal.finish();
        assert_eq!(state_after_recording(&desk)["variables"]["coins"], 1);
    }
}

#[test]
fn a_terminal_that_reports_releases_gets_held_keys() {
    let desk = desk();
    let mut terminal = play(&desk, &["--record", "kept.inputs"]);
    terminal.expect("Sticky keys");
    terminal.send("\x1b[?15u\x1b[?62c");
    terminal.expect("Held keys");
    terminal.send(RIGHT);
    terminal.expect("coins: 1");
    terminal.send("\x1b[1;1:3C");
    terminal.wait_until(|screen| !screen.contents().contains("Space jump"));
    terminal.send("\x1b[99;5u");
    terminal.finish();
    let recording = desk.read("kept.inputs");
    assert!(recording.contains(" right\n") && recording.ends_with(" -\n"), "{recording}");
}

#[test]
fn the_picture_grows_with_the_window_and_survives_a_tiny_one() {
    let desk = desk();
    let mut terminal = play(&desk, &[]);
    terminal.expect("Continue");
    terminal.resize(3, 2);
    terminal.send("\r");
    terminal.wait_until(|screen| screen.contents().starts_with(" co"));
    terminal.resize(160, 48);
    let is_painted = |cell: &vt100::Cell| cell.contents() == "▀";
    terminal.wait_until(|screen| (30..44).any(|row| screen.cell(row, 159).is_some_and(is_painted)));
}

#[test]
fn saving_reloads_the_level_and_an_error_shows_over_a_game_that_goes_on() {
    let desk = desk();
    let save = |text: String| {
        desk.write("new.json", text);
        std::fs::rename(desk.path("new.json"), desk.path("game.json")).unwrap();
    };
    let mut terminal = play(&desk, &["--record", "kept.inputs"]);
    terminal.expect("coins: 0");
    save(GAME.replace("s: 'sage'", "s: 'saeg'"));
    terminal.expect("game.json:2:");
    terminal.send(RIGHT);
    terminal.expect("coins: 1");
    save(GAME.replace("coins: {coins}", "gold: {coins}"));
    terminal.expect("gold: 0");
    terminal.wait_until(|screen| !screen.contents().contains("saeg"));
    terminal.send(CTRL_C);
    terminal.finish();
    assert_eq!(state_after_recording(&desk)["variables"]["coins"], 0);
}

#[test]
fn no_color_and_256_colours_are_heeded() {
    let desk = desk();
    let colours = |variable| {
        let mut terminal = Terminal::run(&desk.path(""), &["play", "--level", "1"], &[variable]);
        terminal.expect("Space jump");
        let screen = terminal.screen();
        let cells =
            (0..24).flat_map(|row| (0..80).map(move |column| screen.cell(row, column).unwrap()));
        cells.flat_map(|cell| [cell.fgcolor(), cell.bgcolor()]).collect::<Vec<_>>()
    };
    assert!(colours(("NO_COLOR", "1")).iter().all(|colour| *colour == vt100::Color::Default));
    let indexed = colours(("COLORTERM", ""));
    assert!(indexed.iter().any(|colour| matches!(colour, vt100::Color::Idx(_))));
    assert!(!indexed.iter().any(|colour| matches!(colour, vt100::Color::Rgb(..))));
}

#[test]
fn what_cant_be_played_is_refused_before_the_screen_opens() {
    let desk = desk();
    desk.write("bad.inputs", "10 right\n5 rihgt\n");
    for (flags, message) in [
        (["--replay", "bad.inputs"], "bad.inputs:2"),
        (["--record", "nowhere/kept.inputs"], "can't write nowhere/kept.inputs"),
        (["--record", "game.json"], "one of the game's own files"),
        (["--level", "saeg"], "sage"),
    ] {
        let mut terminal = play(&desk, &flags);
        terminal.expect(message);
        assert_ne!(terminal.finish(), 0);
    }
    assert_eq!(desk.read("game.json"), GAME);
    assert!(desk.run("play --replay bad.inputs").err.matches("error: ").eq(["error: "]));
    desk.run("play game.json").fails(2, "needs a terminal");
}

#[test]
fn the_bare_command_is_a_menu_in_a_terminal_and_help_in_a_pipe() {
    let desk = desk();
    let mut terminal = Terminal::run(&desk.path(""), &[], &[]);
    terminal.expect("Examples");
    terminal.send("\x1b[B\r");
    terminal.expect("Continue");
    terminal.send("\r");
    terminal.expect("Space jump");
    terminal.send(CTRL_C);
    assert_eq!(terminal.finish(), 0);
    let piped = desk.run("");
    assert!(piped.status == 0 && piped.out.contains("Usage:"));
}
