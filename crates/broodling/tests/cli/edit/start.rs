//! What `DIR` and `--port` may be, and the menu.

use serde_json::json;

use super::{Studio, desk};
use crate::desk::Desk;
use crate::pty::Terminal;

#[test]
fn a_missing_folder_is_made_by_the_first_write() {
    let desk = desk();
    let studio = Studio::start(&desk, "new/game");
    assert_eq!(studio.listed(&[])["paths"], json!([]));
    assert!(!desk.path("new").exists());
    assert_eq!(studio.write(&[("game.json", None, Some("{}"))]), Ok(true));
    assert_eq!(desk.read("new/game/game.json"), "{}");
}

#[test]
fn what_is_no_folder_gets_advice() {
    let files = ["a.zip", "b.json", "c.tmx", "game/game.json", "game/d.json"];
    let desk = Desk::with(&files.map(|name| (name, "")));
    for (dir, advice) in [
        ("builtin:meadow", "broodling new my-game --from builtin:meadow"),
        ("builtin:medow", "no built-in game"),
        ("a.zip", "broodling new my-game --from a.zip"),
        ("b.json", "broodling new my-game --from b.json"),
        ("c.tmx", "broodling import"),
        ("game/d.json", "`broodling edit game`"),
        ("e.json", "there is no file e.json"),
        ("b.json/inner", "b.json is a file"),
    ] {
        desk.run(&format!("edit {dir} --port 0 --no-open")).fails(1, advice);
    }
}

#[test]
fn a_folder_comes_back_to_its_port_unless_that_is_taken() {
    let desk = desk();
    let start = || Studio::run(&desk, desk.command("edit game --no-open"));
    let usual = start().page.url;
    let (again, beside) = (start(), start());
    assert!(again.page.url == usual && beside.page.url != usual);
    let port = usual.rsplit(':').next().unwrap();
    let mut taken = desk.command(&format!("edit game --no-open --port {port}"));
    taken.env("BROODLING_STUDIO_PAGES", desk.path("page"));
    crate::desk::Ran::of(taken, "").fails(1, "try another --port");
}

#[test]
#[cfg(target_os = "linux")]
fn the_menu_opens_the_game_that_is_here_or_else_a_new_folder() {
    let desk = desk();
    let page = desk.path("page");
    // In the place of a browser.
    let settings = [("BROODLING_STUDIO_PAGES", page.to_str().unwrap()), ("BROWSER", "true")];
    for (here, folder) in [("", "my-game"), ("game", ".")] {
        let mut terminal = Terminal::run(&desk.path(here), &[], &settings);
        terminal.expect("Make a game");
        terminal.send("\r");
        terminal.expect(&format!("broodling edit {folder}`"));
        terminal.expect("Ctrl-C stops");
        terminal.send("\x03");
        assert_eq!(terminal.finish(), 0);
    }
}
