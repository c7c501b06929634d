use crate::desk::Desk;

const GAME: &str = "{levels: [
    {id: 'a/b', rows: ['  o', '', '', '', '', '', '@  E  o   F', '####  #####']},
    {id: 'shut', rows: ['      ###', '@     #F#', '#########']}]}";
const EASY: &str =
    "{ending: 'All done', levels: [{rows: ['@  F', '####']}, {rows: ['F  @', '####']}]}";

#[test]
fn a_proof_replays_and_an_impossible_level_gives_1() {
    let desk = Desk::with(&[("game.json", GAME)]);
    let report = desk.run("check game.json --prove --json").json(1);
    let [open, shut] = [0, 1].map(|place| &report["levels"][place]);
    assert_eq!([&open["verdict"], &shut["verdict"]], ["beatable", "impossible"]);
    assert_eq!(open["unreachable"][0]["object"], "coin");
    assert!(shut["reason"].as_str().unwrap().contains("column 8, row 2"));
    desk.write("win", open["inputs"].as_str().unwrap());
    assert_eq!(
        desk.run("run game.json --level a/b --inputs win --json").json(0)["completed"][0],
        "a/b"
    );
}

#[test]
fn a_budget_that_runs_out_gives_3() {
    let desk = Desk::with(&[("game.json", GAME)]);
    let report = desk.run("check game.json --prove --level a/b --budget 5 --json").json(3);
    assert_eq!(report["levels"][0]["verdict"], "unknown");
    desk.run("check game.json --prove --level shot").fails(1, "shut");
    desk.run("check game.json --budget 5").fails(2, "--prove");
    desk.run("check game.json --prove --watch").fails(2, "terminal");
}

#[test]
fn proofs_are_kept_and_tried_first() {
    let desk = Desk::with(&[("game.json", EASY)]);
    assert_eq!(desk.run("check game.json --prove --proofs kept").status, 0);
    assert_eq!(
        desk.run("run game.json --inputs kept/whole.game.inputs --json").json(0)["outcome"],
        "won"
    );
    desk.write("kept/2.inputs", "format 1\nseed 0\nlevel 2\n5 right\n");
    let report = desk.run("check game.json --prove --proofs kept --json").json(0);
    assert_eq!(report["levels"][0]["states"], 0);
    assert_eq!(report["levels"][1]["inputs"], desk.read("kept/2.inputs"));
}

#[test]
fn the_picture_shows_the_route_and_where_the_way_ends() {
    let desk = Desk::with(&[("game.json", GAME)]);
    assert_eq!(desk.run("check game.json --prove --picture map.png --proofs kept").status, 1);
    let picture = desk.picture("map.png");
    for colour in [[255, 240, 60, 255], [255, 40, 40, 255], [255, 90, 255, 255]] {
        assert!(picture.pixels().contains(&colour), "{colour:?}");
    }
    assert!(desk.path("kept/a%2Fb.inputs").exists());
}

#[test]
fn the_picture_grows_to_hold_a_route_above_the_level() {
    let desk = Desk::with(&[("game.json", "{levels: [{rows: ['@ # F', '#####']}]}")]);
    assert_eq!(desk.run("check game.json --prove --picture map.png").status, 0);
    let picture = desk.picture("map.png");
    let rows = picture.pixels().chunks(picture.width() as usize);
    let has_route: Vec<bool> = rows.map(|row| row.contains(&[255, 240, 60, 255])).collect();
    let level_height = picture.width() as usize / 5 * 2;
    let sky = &has_route[..has_route.len() - level_height];
    assert!(sky.contains(&true) && !sky[0]);
}

#[cfg(unix)]
#[test]
fn proofs_can_be_watched() {
    let desk = Desk::with(&[("game.json", EASY)]);
    let mut terminal = crate::pty::Terminal::run(
        &desk.path(""),
        &["check", "game.json", "--prove", "--watch"],
        &[],
    );
    terminal.expect("All done");
    terminal.send("\x03");
    assert_eq!(terminal.finish(), 0);
}

#[test]
fn a_short_proof_has_no_step_back_and_no_pause() {
    let found = Desk::with(&[]).run("check builtin:currency --prove --json").json(0);
    let inputs = found["levels"][0]["inputs"].as_str().unwrap();
    assert!(!inputs.contains("left") && !inputs.contains('-'), "{inputs}");
}

#[test]
fn every_built_in_game_and_example_is_proved() {
    // Its rooms have no ends of their own, and its recording wins it.
    const A_WORLD: &str = "wick";
    let desk = Desk::with(&[]);
    let games = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../games");
    let folders = [games.join("examples"), games].into_iter().flat_map(|it| it.read_dir().unwrap());
    let folders =
        folders.map(|entry| entry.unwrap().path()).filter(|it| it.join("game.json").exists());
    let names: Vec<String> =
        folders.map(|it| it.file_name().unwrap().to_string_lossy().into()).collect();
    assert!(names.len() > 20, "{names:?}");
    for name in names.iter().filter(|name| *name != A_WORLD) {
        let found = desk.run(&format!("check builtin:{name} --prove --json")).json(0);
        for level in found["levels"].as_array().unwrap() {
            assert_eq!(level["verdict"], "beatable", "{name}");
            assert_eq!(level["unreachable"], serde_json::json!([]), "{name}");
        }
    }
}

#[test]
fn a_level_that_is_left_only_by_its_exits_is_a_room_and_fails_nothing() {
    let game = r####"{"levels": [{"rows": ["@ ", "##"], "exits": {"right": 2}}, {"rows": [" F", "##"]}]}"####;
    let desk = Desk::with(&[("game.json", game)]);
    let found = desk.run("check game.json --prove --json").json(0);
    assert_eq!(
        [&found["levels"][0]["verdict"], &found["levels"][1]["verdict"]],
        ["room", "beatable"]
    );
}
