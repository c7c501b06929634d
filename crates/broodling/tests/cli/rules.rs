//! A file of creature rules means the same to `--rules` and to a game.

use crate::desk::{Desk, Ran};

const GAME: &str = "{ creatureRules: 'rules.json', levels: [{ rows: ['@ F', '###'] }] }";

/// What `tame` and `check` make of it.
fn read(rules: &str) -> [Ran; 2] {
    let desk = Desk::with(&[("rules.json", rules), ("game.json", GAME)]);
    [desk.run_with("tame --rules rules.json", "Ada\n1\n"), desk.run("check game.json")]
}

#[test]
fn it_is_read_as_people_write_it() {
    for rules in [
        "\u{FEFF}{ // richer\r\n\"master\": {\"coins\": 99,},}",
        r#"{"$schema": "none", "master": {"_why": "richer", "coins": 99.0}}"#,
        r#"{"master": {"coins": "99"}, "names": ["Nan", "Infinity"]}"#,
    ] {
        let [tame, check] = read(rules);
        assert!(tame.out.contains("99 coins"), "{rules}: {}", tame.err);
        assert_eq!(check.status, 0, "{rules}: {}", check.out);
    }
}

#[test]
fn a_slip_is_refused_with_its_place() {
    for (rules, place, message) in [
        ("{master: {coins: 99},\nmaster: {starters: 2}}", "2:1", "the key \"master\" is repeated"),
        ("{master: {coins: 99}\nrest: {}}", "", "a comma is missing"),
        ("{moves:\n{ember: {power: -1}}}", "2:17", "in the creature rules, moves.ember.power"),
        (&"[".repeat(100_000), "1:", ""),
    ] {
        let [tame, check] = read(rules);
        tame.fails(1, &format!("rules.json:{place}"));
        assert!(tame.err.starts_with(&format!("error: {message}")), "{}", tame.err);
        assert!(check.out.starts_with(&tame.err), "{}{}", check.out, tame.err);
    }
    Desk::with(&[]).run("tame --rules gone.json").fails(1, "the rules file can't be read");
}
