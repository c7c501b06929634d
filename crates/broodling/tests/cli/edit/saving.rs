//! Listing and writing a game's files.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::process::Command;
use std::time::SystemTime;

use serde_json::json;

use super::{Studio, desk};
use crate::desk::{BINARY, at_home};

const MAIN: &str = "game.json";

#[test]
fn a_file_is_written_only_if_it_is_as_it_was_last_seen_and_should_differ() {
    let desk = desk();
    let file = desk.path("game/game.json");
    fs::set_permissions(&file, Permissions::from_mode(0o640)).unwrap();
    let (studio, inode) = (Studio::start(&desk, "game"), file.metadata().unwrap().ino());
    let level = ("levels/a.txt", None, Some("@F"));
    assert_eq!(studio.write(&[level, (MAIN, Some("older"), Some("new"))]), Ok(false));
    assert_eq!(studio.write(&[(MAIN, None, Some("new"))]), Ok(false));
    assert_eq!(studio.write(&[(MAIN, Some("older"), Some("old"))]), Ok(true));
    assert!(!desk.path("game/levels").exists() && file.metadata().unwrap().ino() == inode);

    let stamp = studio.listed(&[])["stamps"][MAIN].take();
    assert_eq!(studio.write(&[(MAIN, Some("old"), Some("new")), level]), Ok(true));
    assert_eq!(desk.read("game/game.json") + &desk.read("game/levels/a.txt"), "new@F");
    assert_eq!(file.metadata().unwrap().mode() & 0o777, 0o640);
    assert_ne!(studio.listed(&[])["stamps"][MAIN], stamp);

    symlink("levels/a.txt", desk.path("game/link.txt")).unwrap();
    assert_eq!(studio.write(&[("link.txt", Some("@F"), Some("F@"))]), Ok(true));
    assert!(desk.path("game/link.txt").is_symlink());
    assert_eq!(studio.write(&[("levels/a.txt", Some("F@"), None)]), Ok(true));
    assert!(!desk.path("game/levels").exists());
}

#[test]
fn what_is_read_only_is_left_alone_with_all_that_goes_with_it() {
    let desk = desk();
    let studio = Studio::start(&desk, "game");
    let changes = [("a.txt", None, Some("@F")), (MAIN, Some("old"), Some("new"))];
    for (path, mode) in [("game/game.json", 0o444), ("game", 0o555)] {
        fs::set_permissions(desk.path(path), Permissions::from_mode(mode)).unwrap();
        assert!(studio.write(&changes).unwrap_err().contains("read-only"));
        assert_eq!(fs::read_dir(desk.path("game")).unwrap().count(), 1);
        fs::set_permissions(desk.path(path), Permissions::from_mode(mode | 0o200)).unwrap();
    }
    assert_eq!(studio.write(&changes), Ok(true));
}

#[test]
fn on_a_full_disk_the_main_file_never_names_a_file_that_is_missing() {
    let desk = desk();
    desk.write("game/old.txt", "@F");
    // As a server that was killed in the middle of a write leaves it.
    let draft = File::create(desk.path("game/.broodling-0123456789abcdef.new")).unwrap();
    draft.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    let mut command = Command::new("sh");
    let line = "ulimit -f 1; exec \"$0\" edit game --port 0 --no-open";
    at_home(command.args(["-c", line, BINARY]), &desk.path(""));
    let (studio, large) = (Studio::run(&desk, command), "#".repeat(4096));
    let failure = studio.write(&[
        ("old.txt", Some("@F"), None),
        (MAIN, Some("old"), Some("new")),
        ("levels/new.txt", None, Some(&large)),
    ]);
    assert!(failure.unwrap_err().starts_with("\"levels/new.txt\" can't be written: the disk"));
    assert!(studio.write(&[(MAIN, Some("old"), Some(&large))]).is_err());
    assert_eq!(desk.read("game/game.json") + &desk.read("game/old.txt"), "old@F");
    assert_eq!(fs::read_dir(desk.path("game")).unwrap().count(), 2);
}

#[test]
fn two_servers_on_one_folder_lose_no_write() {
    let desk = desk();
    let add_ten = |letter: &str| {
        let studio = Studio::start(&desk, "game");
        for _ in 0..10 {
            let append = |before: String| {
                studio.write(&[(MAIN, Some(&before), Some(&(before.clone() + letter)))]).unwrap()
            };
            while !append(studio.ask("folder/read", json!([MAIN]), &[]).1) {}
        }
    };
    std::thread::scope(|scope| drop(["a", "b"].map(|it| scope.spawn(move || add_ten(it)))));
    assert_eq!(desk.read("game/game.json").len(), "old".len() + 20);
}

#[test]
fn a_huge_folder_is_listed_in_part_but_always_with_what_the_game_names() {
    let desk = desk();
    (0..2100).for_each(|number| desk.write(&format!("game/many/{number}"), ""));
    for path in ["game/.art/a.png", "game/.art/b.png", "game/many/deep/Level.txt"] {
        desk.write(path, "");
    }
    let listing = Studio::start(&desk, "game").listed(&[".art/a.png", "many/deep/level.txt", "no"]);
    assert_eq!(listing["paths"].as_array().unwrap().len(), 2002);
    let stamped: Vec<_> = listing["stamps"].as_object().unwrap().keys().collect();
    assert_eq!(stamped, [".art/a.png", MAIN, "many/deep/Level.txt"]);
}
