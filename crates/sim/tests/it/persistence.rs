//! What a level keeps while the players are away.

use crate::play::{Run, play_game};

/// Walks over a row of things into the next room, and comes just back.
fn round_trip(game: &str, level: &str, x: &str) -> Run {
    let west = format!(
        "{{ id: 'west', rows: ['@ Xo  ', '######'], exits: {{ right: 'east' }}, {level} }}"
    );
    let east = "{ id: 'east', rows: ['......', '######'], exits: { left: 'west' } }";
    let game = format!(
        "{{ levels: [{west}, {east}], legend: {{ X: 'x' }}, objects: {{ x: {{ {x} }} }}, {game} }}"
    );
    let end = play_game(&game, "50 right; 14 left; 30 -");
    assert_eq!(end.state("/level"), "west");
    end
}

#[test]
fn the_most_particular_key_counts() {
    let theme = "themes: { kept: { persistent: true } }";
    for (game, level, own, left) in [
        ("", "", "", [1, 1]),
        ("persistent: true", "", "", [0, 0]),
        ("persistent: true", "persistent: false", "", [1, 1]),
        (theme, "theme: 'kept'", "persistent: false", [1, 0]),
        (theme, "theme: 'kept', persistent: false", "persistent: true", [0, 1]),
    ] {
        let end = round_trip(game, level, &format!("extends: 'coin', {own}"));
        assert_eq!([end.count("x"), end.count("coin")], left, "{game} {level} {own}");
    }
}

#[test]
fn what_was_killed_or_collected_stays_gone_but_what_returns_is_back() {
    for (x, count) in [
        ("type: 'item', onCollide: { action: 'kill', target: 'self' }", 0),
        ("type: 'character', onCollide: 'collect'", 0),
        ("extends: 'coin', returns: 60", 1),
    ] {
        assert_eq!(round_trip("persistent: true", "", x).count("x"), count, "{x}");
    }
}

#[test]
fn what_remains_has_its_state_and_variables_and_gives_nothing_twice() {
    let lever = "type: 'item', variables: { pulls: 0 }, onCollide: [{ add: { 'self.pulls': 1 } }, { state: 'on' }],
        states: { off: {}, on: { onEnter: { action: 'add', payload: { amount: 10 } } } }";
    let end = round_trip("persistent: true", "", lever);
    assert_eq!((end.states("x"), end.own("x", "pulls"), end.coins()), (vec!["on"], vec![1], 11));
    let end = round_trip("", "", lever);
    assert_eq!((end.states("x"), end.own("x", "pulls")), (vec!["off"], vec![0]));
    let end = round_trip(
        "persistent: true",
        "",
        "type: 'item', onCollide: { action: 'become', payload: 'spikes', delay: 0.45 }",
    );
    assert_eq!((end.count("x"), end.count("spikes")), (0, 1));
}

#[test]
fn a_state_that_was_to_end_still_does() {
    let x = "type: 'item', onCollide: { state: 'shut' }, states: { open: {}, shut: { onEnter: { do: [{ wait: 0.75 }, { state: 'done' }] } }, done: {} }";
    assert_eq!(round_trip("persistent: true", "", x).states("x"), ["done"]);
}
