//! The variables of which each thing has its own, and the rules that run as it appears.

use crate::play::{hero, on_floor, play_game, with_x};

const COUNTS_TOUCHES: &str = "type: 'item', variables: { hits: 10 },
    onCollide: { action: 'add', payload: 'self.hits' }";

#[test]
fn each_placed_one_has_its_own() {
    assert_eq!(with_x(COUNTS_TOUCHES, "X @ X", "30 right").own("x", "hits"), [10, 11]);
}

#[test]
fn a_spawned_one_starts_afresh() {
    let keys = "variables: { age: 1 }, onTime: { delay: 0.1, do: [
        { action: 'add', payload: { variable: 'self.age', amount: 5 } }, { action: 'spawn', payload: 'x' }] }";
    assert_eq!(with_x(keys, "@ X", "8 -").own("x", "age"), [6, 1]);
}

#[test]
fn a_location_gives_other_first_values() {
    let keys = "variables: { a: 1, b: 2 },
        locations: [{ x: 50, variables: { b: 7 } }, { x: 90 }, { x: 130, variables: { a: 3 } }]";
    let run = with_x(keys, "@", "1 -");
    assert_eq!([run.own("x", "a"), run.own("x", "b")], [[1, 1, 3], [7, 2, 2]]);
}

#[test]
fn one_that_returns_has_its_locations_values_again() {
    let keys = "returns: 0.5, variables: { n: 1 }, locations: [{ x: 50, variables: { n: 7 } }],
        onTime: { delay: 0.2, do: [{ action: 'add', payload: 'self.n' }, 'remove'] }";
    assert_eq!(with_x(keys, "@", "45 -").own("x", "n"), [7]);
}

#[test]
fn a_boolean_stays_true_or_false() {
    let keys = "variables: { lit: false },
        onStart: { action: 'set', payload: { variable: 'self.lit', value: 'self.x' } }";
    assert_eq!(with_x(keys, "X@X", "1 -").own("x", "lit"), [0, 1]);
}

#[test]
fn a_rule_changes_those_of_the_other_and_of_the_nearest_alone() {
    let keys = "legend: { X: 'x', B: 'bell' }, objects: {
        hero: { variables: { keys: 0 } }, bell: { variables: { rung: 0 } },
        x: { type: 'item', onCollide: { do: [
            { action: 'add', payload: { variable: 'other.keys', amount: 2 } },
            { action: 'set', payload: { variable: 'bell.rung', value: 'player.keys + 1' } }] } } }";
    let run = on_floor(keys, "B@ X B", "20 right");
    assert_eq!((run.own("hero", "keys"), run.own("bell", "rung")), (vec![2], vec![0, 3]));
}

#[test]
fn the_rest_keep_their_values_when_one_is_removed() {
    let keys = "variables: { home: 0 },
        onStart: { action: 'set', payload: { variable: 'self.home', value: 'self.x' } },
        onTime: { every: 0.1, if: 'self.home == 32', action: 'remove' }";
    assert_eq!(with_x(keys, "@XXXX", "10 -").own("x", "home"), [16, 48, 64]);
}

#[test]
fn on_start_runs_once_for_each_that_is_placed_or_spawned() {
    let keys = "legend: { X: 'x' }, objects: { x: { onStart: 'add' },
        hero: { onButton: { button: 'up', action: 'spawn', payload: 'x' } } }";
    assert_eq!(on_floor(keys, "@ XX", "20 -").coins(), 2);
    assert_eq!(on_floor(keys, "@ XX", "20 -; 20 up").coins(), 3);
}

#[test]
fn a_hero_takes_its_variables_to_the_next_level_and_does_not_start_again() {
    let keys = hero("variables: { starts: 0 }, onStart: { action: 'add', payload: 'self.starts' }");
    let game = format!("{{ levels: [{{ rows: ['@F', '##'] }}, {{ rows: ['@', '#'] }}], {keys} }}");
    let run = play_game(&game, "30 right");
    assert_eq!((run.state("/level"), run.own("hero", "starts")), ("2".into(), vec![1]));
}

#[test]
fn a_restart_gives_back_the_first_values() {
    let keys = format!(
        "legend: {{ X: 'x' }}, objects: {{ x: {{ {COUNTS_TOUCHES} }},
            hero: {{ onButton: {{ button: 'up', action: 'restart_level' }} }} }}"
    );
    assert_eq!(on_floor(&keys, "@X", "20 right; 2 up").own("x", "hits"), [10]);
}

#[test]
fn on_button_fires_once_a_press_for_the_player_who_controls_it() {
    let keys = "players: 2, buttons: { spin: { keys: ['q'] } }, objects: { hero: {
        variables: { spins: 0 }, onButton: { button: 'spin', action: 'add', payload: 'self.spins' } } }";
    let run = on_floor(keys, "@ @", "9 spin | -; 1 - | -; 9 spin | spin");
    assert_eq!(run.own("hero", "spins"), [2, 1]);
}
