//! What is legal but likely a mistake.

use crate::support::warnings;

#[track_caller]
fn warns(keys: &str, message: &str) {
    let warnings = warnings(keys);
    assert!(matches!(&warnings[..], [only] if only.contains(message)), "{warnings:?}");
}

#[test]
fn a_level_with_no_way_to_finish() {
    warns("levels: [{rows: '@F'}, {rows: '@'}]", "no way to finish level \"2\"");
    warns("levels: {rows: '@F'}, objects: {goal: {onCollide: []}}", "no way to finish");
    warns(
        "levels: [{rows: '@'}, {rows: '@'}], triggers: {level: 2, when: {time: 1}, action: 'win'}",
        "level \"1\"",
    );
}

#[test]
fn any_way_to_finish_counts() {
    for way in [
        "triggers: {when: {gone: 'walker'}, action: 'win'}",
        "objects: {walker: {onDeath: {action: 'spawn', payload: 'goal'}}}",
        "objects: {walker: {action: {name: 'shooter', object: 'goal'}}}",
        "objects: {goal: {locations: {x: 1}}}",
        "party: 'it', objects: {it: {onKill: 'next_level'}}",
        "objects: {hero: {onHurt: {action: 'trigger_dialog', payload: 1}}}, dialogs: {responses: {go: {action: 'win'}}}",
    ] {
        assert_eq!(warnings(&format!("levels: {{rows: '@E'}}, {way}")), [""; 0], "{way}");
    }
}

#[test]
fn a_level_with_nobody_to_play() {
    warns("levels: {rows: 'F'}", "no character to play");
    assert_eq!(warnings("levels: {rows: 'EF'}, objects: {walker: {player: 1}}"), [""; 0]);
}

#[test]
fn an_object_inside_a_wall_or_outside_its_level() {
    warns("objects: {coin: {locations: {x: 16, y: 9}}}", "inside a wall");
    warns("objects: {coin: {locations: {x: 48}}}", "outside its level");
    warns("objects: {hero: {height: 17}}, levels: {rows: ['##', '@F']}", "inside a wall");
    assert_eq!(
        warnings(
            "objects: {coin: {locations: {x: 16, y: 8}}, zone: {type: 'hitbox', locations: {y: 20}}}"
        ),
        [""; 0]
    );
}

#[test]
fn a_built_ins_rules_dropped() {
    warns("objects: {coin: {onCollide: 'remove'}}", "drops the built-in");
    warns("objects: {gem: {extends: 'coin', onCollide: 'remove'}}", "drops the built-in");
    for meant in ["['remove', 'inherited']", "['remove', 'not_inherited']", "[]"] {
        assert_eq!(warnings(&format!("objects: {{coin: {{onCollide: {meant}}}}}")), [""; 0]);
    }
}

#[test]
fn keys_that_do_nothing() {
    warns("objects: {it: {action: 'path'}}", "goes nowhere");
    warns("objects: {it: {onHurt: {action: 'win', target: 'self'}}}", "has no target");
    warns(r"levels: {rows: '@\/F'}", "for two slopes");
    assert_eq!(warnings(r"levels: {rows: '@\\/F'}"), [""; 0]);
}
