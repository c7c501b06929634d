//! `tame`, `collection` and `duel`, and what becomes of a save when things go wrong.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::desk::{BINARY, at_home};

fn start(command: &mut Command, folder: &Path) -> Child {
    let command = at_home(command, folder).stdin(Stdio::piped());
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn answer_and_wait(mut child: Child, answers: &str) -> (Option<i32>, String) {
    // A game that refuses to start reads none of it.
    let _ = child.stdin.take().unwrap().write_all(answers.as_bytes());
    let Output { status, stdout, stderr } = child.wait_with_output().unwrap();
    (status.code(), String::from_utf8([stdout, stderr].concat()).unwrap())
}

/// The exit status, and all that was printed.
fn run(folder: &TempDir, args: &str, answers: &str) -> (Option<i32>, String) {
    answer_and_wait(start(Command::new(BINARY).args(args.split(' ')), folder.path()), answers)
}

fn wait_for(child: &mut Child, text: &str) {
    let (mut printed, stdout) = (Vec::new(), child.stdout.as_mut().unwrap());
    while !printed.ends_with(text.as_bytes()) {
        let mut byte = [0];
        stdout.read_exact(&mut byte).unwrap();
        printed.extend(byte);
    }
}

/// A folder with Ada's new game in it.
fn begun() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run(&folder, "tame --seed 1", "Ada\n1\n").0, Some(0));
    folder
}

fn bytes(folder: &TempDir, name: &str) -> Vec<u8> {
    fs::read(folder.path().join(name)).unwrap()
}

fn undated(folder: &TempDir) -> Value {
    let mut save: Value = serde_json::from_slice(&bytes(folder, "save.json")).unwrap();
    save["saved_on"].take();
    save
}

fn file_count(folder: &TempDir) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn nothing_is_written_until_a_creature_is_chosen() {
    let folder = tempfile::tempdir().unwrap();
    let (status, printed) = run(&folder, "tame", "Ada\nnonsense\n");
    assert_eq!((status, printed.matches("\n3) ").count(), file_count(&folder)), (Some(0), 2, 0));
}

#[test]
fn stopping_after_every_answer_gives_the_same_save() {
    let answers =
        ["explore", "yes", "1", "1", "2", "catch", "run", "train", "1", "1", "no", "rest"];
    let (straight, stopped) = (begun(), begun());
    run(&straight, "tame", &format!("yes\n{}\n", answers.join("\n")));
    for answer in answers {
        assert_eq!(run(&stopped, "tame --seed 99", &format!("y\r\n{answer}")).0, Some(0));
    }
    assert_eq!(undated(&straight), undated(&stopped));
    assert!(undated(&straight)["day"].as_i64() > Some(1));
}

#[test]
fn beginning_anew_keeps_the_old_game_and_takes_names_and_rules() {
    let folder = begun();
    let old = bytes(&folder, "save.json");
    fs::write(folder.path().join("names.txt"), "Иван\r\n\r\nさくら\r\n").unwrap();
    fs::write(folder.path().join("rules.json"), r#"{"master": {"items": {"ball": 77}}}"#).unwrap();
    let (_, printed) = run(&folder, "tame --names names.txt --rules rules.json", "no\nBo\n1\n");
    let is_spliced =
        ["Ивくら joins you", "さан joins you"].iter().any(|line| printed.contains(line));
    assert!(is_spliced && printed.contains("kept as save.old.json"), "{printed}");
    assert_eq!(bytes(&folder, "save.old.json"), old);
    assert_eq!(undated(&folder)["PokemiltonMaster"]["POKEBALLS"], 77);
}

#[test]
fn a_damaged_or_newer_save_is_named_and_left_alone() {
    let folder = begun();
    for (text, word) in
        [(&bytes(&folder, "save.json")[..200], "damaged"), (br#"{"format": 9}"#, "newer")]
    {
        fs::write(folder.path().join("save.json"), text).unwrap();
        for args in ["tame", "collection", "duel save.json save.json"] {
            let (status, printed) = run(&folder, args, "no\nBo\n1\n");
            assert!(status == Some(1) && printed.contains(word), "{printed}");
            assert_eq!((&*bytes(&folder, "save.json"), file_count(&folder)), (text, 1));
        }
    }
}

#[test]
fn a_second_writer_is_refused_until_the_first_is_gone() {
    let folder = begun();
    let mut first = start(Command::new(BINARY).arg("tame"), folder.path());
    wait_for(&mut first, "\n> ");
    let before = bytes(&folder, "save.json");
    let (status, printed) = run(&folder, "tame", "yes\nrest\n");
    assert!(status == Some(1) && printed.contains("in use by another game"), "{printed}");
    assert_eq!((run(&folder, "collection", "").0, bytes(&folder, "save.json")), (Some(0), before));
    first.kill().unwrap();
    first.wait().unwrap();
    assert_eq!(run(&folder, "tame", "yes\nrest\n").0, Some(0));
}

#[test]
fn a_kill_during_a_write_leaves_a_whole_save() {
    let folder = begun();
    let mut save = undated(&folder);
    save["logs"] = json!(vec!["Day 1: A long line, so that a write takes a while."; 20_000]);
    fs::write(folder.path().join("save.json"), save.to_string()).unwrap();
    let draft = folder.path().join(".save.json.new");
    while !draft.exists() {
        let mut game = start(Command::new(BINARY).arg("tame"), folder.path());
        game.stdin.take().unwrap().write_all(b"yes\nrest\nno\nrest\n").unwrap();
        while draft.metadata().map_or(0, |draft| draft.len()) == 0
            && game.try_wait().unwrap().is_none()
        {
            std::thread::yield_now();
        }
        game.kill().unwrap();
        game.wait().unwrap();
    }
    assert!(undated(&folder)["logs"].as_array().unwrap().len() >= 20_000);
    assert_eq!((run(&folder, "tame", "yes\n").0, file_count(&folder)), (Some(0), 1));
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_reported_and_the_old_save_stands() {
    let folder = begun();
    let before = bytes(&folder, "save.json");
    let game = start(
        Command::new("sh").args(["-c", "ulimit -f 1; exec \"$0\" tame", BINARY]),
        folder.path(),
    );
    let (status, printed) = answer_and_wait(game, "yes\ntry\n");
    assert!(status == Some(1) && printed.contains("the disk is full"), "{printed}");
    assert_eq!((bytes(&folder, "save.json"), file_count(&folder)), (before, 1));
}

#[cfg(unix)]
#[test]
fn a_read_only_folder_is_reported_and_can_still_be_read() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    const NOBODY: u32 = 65_534;
    let (folder, programs) = (begun(), tempfile::tempdir().unwrap());
    let set_mode =
        |path: &Path, mode| fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
    let before = bytes(&folder, "save.json");
    // Root may write anywhere, so it hands a copy of the program to a user who may not.
    let is_root = folder.path().metadata().unwrap().uid() == 0;
    let program = programs.path().join("broodling");
    assert!(Command::new("install").arg(BINARY).arg(&program).status().unwrap().success());
    set_mode(programs.path(), 0o755);
    set_mode(&folder.path().join("save.json"), 0o644);
    set_mode(folder.path(), 0o555);
    let [tame, collection] = ["tame", "collection"].map(|name| {
        let mut command = Command::new(&program);
        if is_root {
            command.uid(NOBODY);
        }
        answer_and_wait(start(command.arg(name), folder.path()), "yes\nrest\n")
    });
    set_mode(folder.path(), 0o755);
    assert!(tame.0 == Some(1) && tame.1.contains("read-only"), "{tame:?}");
    assert_eq!((collection.0, bytes(&folder, "save.json")), (Some(0), before));
}

#[cfg(unix)]
#[test]
fn ctrl_c_and_a_closed_pipe_both_end_the_game_well() {
    let folder = begun();
    let mut game = start(Command::new(BINARY).arg("tame"), folder.path());
    let mut input = game.stdin.take().unwrap();
    input.write_all(b"yes\nrename\n1\nZed\n").unwrap();
    wait_for(&mut game, "now called Zed");
    Command::new("sh").args(["-c", &format!("kill -INT {}", game.id())]).status().unwrap();
    assert_eq!((game.wait().unwrap().code(), file_count(&folder)), (Some(0), 1));
    assert!(run(&folder, "collection", "").1.contains("Zed: level 1"));

    let mut game = start(Command::new(BINARY).arg("tame"), folder.path());
    drop(game.stdout.take());
    assert_eq!(answer_and_wait(game, "yes\nrest\n"), (Some(0), String::new()));
}

#[test]
fn a_strangers_text_cannot_steer_the_terminal_or_forge_a_menu() {
    let folder = tempfile::tempdir().unwrap();
    let nasty = "X\u{1b}[2J\n9) Forged";
    let creature =
        json!({"name": nasty, "catchPhrase": nasty, "attack": 1, "defense": 1, "healthPool": 9});
    fs::write(
        folder.path().join("save.json"),
        json!({"name": nasty, "collection": [creature]}).to_string(),
    )
    .unwrap();
    let (_, printed) = run(&folder, "tame", "yes\ncollection\ntalk\n1\n");
    assert!(
        printed.contains("Forged") && !printed.contains('\x1b') && !printed.contains("\n9) Forged")
    );
    assert!(!undated(&folder)["logs"].to_string().contains("\\u001b"));
}

#[test]
fn two_players_duel_to_the_end_and_change_no_save() {
    let folder = begun();
    run(&folder, "tame --save bo.json --seed 2", "Bo\n1\n");
    let before = ["save.json", "bo.json"].map(|name| bytes(&folder, name));
    let (status, printed) = run(&folder, "duel save.json bo.json --seed 1", &"1\n".repeat(140));
    assert!(
        status == Some(0) && printed.contains("Bo's turn") && printed.ends_with("wins the duel!\n"),
        "{printed}"
    );
    assert_eq!(["save.json", "bo.json"].map(|name| bytes(&folder, name)), before);
    assert_eq!(run(&folder, "duel save.json bo.json --count 2", "").0, Some(2));
}

#[test]
fn a_team_wins_half_of_its_duels_with_itself() {
    let (_, printed) =
        run(&begun(), "duel save.json save.json --auto --count 1000 --seed 1 --json", "");
    let tally: Value = printed.parse().unwrap();
    let wins = [0, 1].map(|side| tally["wins"][side].as_i64().unwrap());
    assert!(
        tally["duels"] == 1000 && wins[0] + wins[1] == 1000 && (440..560).contains(&wins[0]),
        "{tally}"
    );
}

#[cfg(unix)]
#[test]
fn the_full_screen_plays_saves_and_leaves_the_terminal_as_it_was() {
    for variables in [&[][..], &[("NO_COLOR", "1")]] {
        let folder = tempfile::tempdir().unwrap();
        let mut terminal =
            crate::pty::Terminal::run(folder.path(), &["tame", "--mute", "--seed", "1"], variables);
        for (text, keys) in
            [("your name", "Zoé\r"), ("first creature", "2"), ("joins you", "c"), ("Bag:", "")]
        {
            terminal.expect(text);
            terminal.send(keys);
        }
        let has_colour = terminal.screen().cell(5, 40).unwrap().bgcolor() != vt100::Color::Default;
        assert_eq!(has_colour, variables.is_empty());
        terminal.send("\x03");
        assert_eq!(terminal.finish(), 0);
        assert_eq!(undated(&folder)["PokemiltonMaster"]["name"], "Zoé");
    }
}
