//! `play` and the menu, driven through a pseudo-terminal.

use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

use crate::pty::Terminal;

const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
const DOWN: &str = "\x1b[B";
const CTRL_C: &str = "\x03";

/// Nothing here depends on timing. The wall stops the runner, who then has to jump it.
const GAME: &str = "{ title: 'Errand', ending: 'Home with {coins}.', hud: ['coins: {coins}'],
    legend: { s: 'sage' },
    objects: { sage: { type: 'item', onCollide: { action: 'trigger_dialog', payload: 'ask', once: true } } },
    dialogs: [{ dialogID: 'ask', dialog: 'A gift?', responses: {
        no: 'No', yes: { text: 'Yes', action: 'add', payload: { variable: 'coins', amount: 5 } } } }],
    levels: [{ name: 'Wall', rows: ['       F', '@ o#####', '########'] },
             { name: 'Sage', id: 'sage', rows: ['F s @', '#####'] }] }";

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.json"), GAME).unwrap();
    folder
}

fn play(folder: &TempDir, flags: &[&str]) -> Terminal {
    Terminal::run(folder.path(), &[&["play", "game.json"], flags].concat(), &[])
}

fn piped(folder: &Path, args: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_broodling")).current_dir(folder).args(args).output().unwrap()
}

fn state_after_recording(folder: &TempDir) -> Value {
    let output = piped(folder.path(), &["run", "game.json", "--inputs", "kept.inputs", "--json"]);
    serde_json::from_slice(&output.stdout).unwrap()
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
    let folder = folder();
    let mut terminal = play(&folder, &[]);
    terminal.expect("Continue");
    terminal.send("\r");
    terminal.expect("Sticky keys");
    reach_the_second_level(&mut terminal);
    win(&mut terminal);
    terminal.expect("Home with 6.");
    terminal.send("q");
    assert_eq!(terminal.finish(), 0);

    let mut later = Terminal::run(folder.path(), &["play"], &[]);
    later.expect("Sage");
    later.send(&[DOWN, "\r"].concat());
    later.expect("Level 2 of 2");
}

#[test]
fn a_recording_is_kept_after_ctrl_c_and_replays_with_and_without_a_screen() {
    let folder = folder();
    let mut terminal = play(&folder, &["--record", "kept.inputs"]);
    reach_the_second_level(&mut terminal);
    win(&mut terminal);
    terminal.send(CTRL_C);
    assert_eq!(terminal.finish(), 0);
    let state = state_after_recording(&folder);
    assert_eq!((&state["outcome"], &state["answers"]["ask"]), (&"won".into(), &"yes".into()));
    play(&folder, &["--replay", "kept.inputs"]).expect("Home with 6.");
}

#[test]
fn a_signal_restores_the_terminal_and_keeps_the_recording() {
    for signal in ["-TERM", "-HUP"] {
        let folder = folder();
        let mut terminal = play(&folder, &["--record", "kept.inputs"]);
        terminal.expect("coins: 0");
        terminal.send(RIGHT);
        terminal.expect("coins: 1");
        let kill = format!("kill {signal} {}", terminal.process_id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        terminal.finish();
        assert_eq!(state_after_recording(&folder)["variables"]["coins"], 1);
    }
}

#[test]
fn a_terminal_that_reports_releases_gets_held_keys() {
    let folder = folder();
    let mut terminal = play(&folder, &["--record", "kept.inputs"]);
    terminal.expect("Sticky keys");
    terminal.send("\x1b[?15u\x1b[?62c");
    terminal.expect("Held keys");
    terminal.send(RIGHT);
    terminal.expect("coins: 1");
    terminal.send("\x1b[1;1:3C");
    terminal.wait_until(|screen| !screen.contents().contains("Space jump"));
    terminal.send("\x1b[99;5u");
    terminal.finish();
    let recording = std::fs::read_to_string(folder.path().join("kept.inputs")).unwrap();
    assert!(recording.contains(" right\n") && recording.ends_with(" -\n"), "{recording}");
}

#[test]
fn the_picture_grows_with_the_window_and_survives_a_tiny_one() {
    let folder = folder();
    let mut terminal = play(&folder, &[]);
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
    let folder = folder();
    let save = |text: String| {
        std::fs::write(folder.path().join("new.json"), text).unwrap();
        std::fs::rename(folder.path().join("new.json"), folder.path().join("game.json")).unwrap();
    };
    let mut terminal = play(&folder, &["--record", "kept.inputs"]);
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
    assert_eq!(state_after_recording(&folder)["variables"]["coins"], 0);
}

#[test]
fn no_color_and_256_colours_are_heeded() {
    let folder = folder();
    let colours = |variable| {
        let mut terminal = Terminal::run(folder.path(), &["play", "--level", "1"], &[variable]);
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
    let folder = folder();
    std::fs::write(folder.path().join("bad.inputs"), "10 right\n5 rihgt\n").unwrap();
    for (flags, message) in [
        (["--replay", "bad.inputs"], "bad.inputs:2"),
        (["--record", "nowhere/kept.inputs"], "can't write nowhere/kept.inputs"),
        (["--record", "game.json"], "one of the game's own files"),
        (["--level", "saeg"], "sage"),
    ] {
        let mut terminal = play(&folder, &flags);
        terminal.expect(message);
        assert_ne!(terminal.finish(), 0);
    }
    assert_eq!(std::fs::read_to_string(folder.path().join("game.json")).unwrap(), GAME);
    let output = piped(folder.path(), &["play", "game.json"]);
    assert!(String::from_utf8_lossy(&output.stderr).contains("needs a terminal"));
    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn the_bare_command_is_a_menu_in_a_terminal_and_help_in_a_pipe() {
    let folder = folder();
    let mut terminal = Terminal::run(folder.path(), &[], &[]);
    terminal.expect("Examples");
    terminal.send("\r");
    terminal.expect("Continue");
    terminal.send("\r");
    terminal.expect("Space jump");
    terminal.send(CTRL_C);
    assert_eq!(terminal.finish(), 0);
    let output = piped(folder.path(), &[]);
    assert!(output.status.success() && String::from_utf8_lossy(&output.stdout).contains("Usage:"));
}
