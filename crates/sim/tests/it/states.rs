//! An object's states, and what a change of state keeps.

use crate::play::{Run, game, on_floor, try_play, with_hero, with_x};

/// The hero's `up` sends each `x` to its state `b`, and `down` to `a`.
fn switched(keys: &str, row: &str, inputs: &str) -> Run {
    let keys = format!(
        "legend: {{ X: 'x' }}, objects: {{ x: {{ {keys} }}, hero: {{ onButton: [
            {{ button: 'up', action: 'state', payload: 'b', target: 'x' }},
            {{ button: 'down', action: 'state', payload: 'a', target: 'x' }}] }} }}"
    );
    on_floor(&keys, row, inputs)
}

#[test]
fn the_first_state_is_the_first_listed_unless_the_object_or_its_location_names_one() {
    let states = "states: { b: {}, a: {}, c: {} }, locations: [{ x: 50 }, { x: 90, state: 'c' }]";
    assert_eq!(with_x(states, "@", "1 -").states("x"), ["b", "c"]);
    assert_eq!(with_x(&format!("state: 'a', {states}"), "@", "1 -").states("x"), ["a", "c"]);
}

#[test]
fn a_states_keys_replace_the_objects_only_while_it_is_in_that_state() {
    let keys = "type: 'enemy', facing: 'right', speed: 30, action: 'patrol',
        states: { a: {}, b: { speed: 90 } }";
    let speed = |inputs| switched(keys, "@ X", inputs).velocity("x").0;
    assert_eq!([speed("5 -"), speed("5 up"), speed("5 up; 5 down")], [30, 90, 30]);
}

#[test]
fn a_state_can_change_the_behaviour() {
    let keys = "type: 'enemy', speed: 60, states: { a: {}, b: { action: 'chase' } }";
    assert_eq!(switched(keys, "@    X", "30 -").at("x").0, 82);
    assert_eq!(switched(keys, "@    X", "30 -; 30 up").at("x").0, 52);
}

#[test]
fn a_state_can_open_and_shut_a_door() {
    let keys = "type: 'obstacle', states: { a: {}, b: { collidable: false } }";
    let reached = |inputs| switched(keys, "@ X", inputs).at("hero").0;
    assert_eq!([reached("40 right"), reached("1 up; 1 down; 40 right")], [20, 20]);
    assert!(reached("1 up; 40 right") > 48);
}

#[test]
fn a_states_rules_replace_the_objects() {
    let keys = "type: 'item', onCollide: 'add',
        states: { a: {}, b: { onCollide: { action: 'add', payload: { amount: 10 } } } }";
    assert_eq!(switched(keys, "@ X", "30 right").coins(), 1);
    assert_eq!(switched(keys, "@ X", "1 up; 30 right").coins(), 10);
}

#[test]
fn on_enter_runs_on_appearing_and_on_each_change_but_not_for_the_present_state() {
    let keys = "states: { a: { onEnter: 'add' },
        b: { onEnter: { action: 'add', payload: { amount: 10 } } } }";
    let coins = |inputs| switched(keys, "@ X", inputs).coins();
    assert_eq!([coins("5 -"), coins("1 -; 5 down"), coins("1 up; 1 -; 1 up; 1 down")], [1, 1, 12]);
}

#[test]
fn an_expression_compares_a_state_with_its_name() {
    let keys = "states: { a: {}, b: {} }, onTime: [
        { every: 0.5, if: \"self.state == 'b'\", action: 'add' },
        { every: 0.5, if: \"self.state != 'b'\", action: 'add', payload: { amount: 10 } }]";
    assert_eq!(switched(keys, "@ X", "70 -; 30 up").coins(), 21);
}

#[test]
fn a_change_keeps_velocity_health_mercy_variables_and_modifiers() {
    let keys = "mercy: 5, variables: { n: 0 }, states: { a: {}, b: {} },
        onStart: { do: [{ action: 'damage', payload: 30, target: 'self' }, { action: 'add', payload: 'self.n' },
            { action: 'modify', payload: { stat: 'speed', times: 2 }, target: 'self' }] },
        onButton: { button: 'up', action: 'state', payload: 'b' }";
    let changed = with_hero(keys, "10 right jump; 3 right jump up");
    assert_eq!(changed.states("hero"), ["b"]);
    assert_eq!((changed.health("hero"), changed.own("hero", "n")), (70, vec![1]));
    assert!(changed.hero().has_mercy());
    assert_eq!(changed.velocity("hero").0, 240);
    assert_eq!(changed.trail, with_hero(keys, "13 right jump").trail);
}

#[test]
fn a_touch_that_is_going_on_does_not_begin_again() {
    let shared = "type: 'hitbox', width: 48, onCollide: 'add', states: { a: {}, b: {} }";
    let apart =
        "type: 'hitbox', width: 48, states: { a: { onCollide: 'add' }, b: { onCollide: 'add' } }";
    for keys in [shared, apart] {
        assert_eq!(switched(keys, "@X", "5 -; 5 up; 5 down").coins(), 1, "{keys}");
    }
}

#[test]
fn the_new_states_clocks_start_from_zero() {
    let keys = "states: { a: {}, b: { onTime: { every: 0.5, action: 'add' } } }";
    let coins = |inputs| switched(keys, "@ X", inputs).coins();
    assert_eq!([coins("20 -; 1 up; 29 -"), coins("20 -; 1 up; 30 -")], [0, 1]);
    let again = |ticks: u32| format!("1 up; 20 -; 1 down; 1 up; {ticks} -");
    assert_eq!([29, 30].map(|ticks| switched(keys, "@ X", &again(ticks)).coins()), [0, 1]);
}

#[test]
fn the_old_states_clocks_stop_and_those_that_both_share_run_on() {
    let own = "states: { a: { onTime: { every: 0.5, action: 'add' } }, b: {} }";
    assert_eq!(switched(own, "@ X", "29 -; 60 up").coins(), 0);
    let shared = "onTime: { every: 0.5, action: 'add' }, states: { a: {}, b: {} }";
    assert_eq!(switched(shared, "@ X", "20 -; 10 up").coins(), 1);
}

#[test]
fn states_can_take_turns_by_the_clock() {
    let keys = "states: { a: { onTime: { delay: 0.5, action: 'state', payload: 'b' } },
        b: { onEnter: { do: [{ wait: 0.25 }, { action: 'state', payload: 'a' }] } } }";
    for (ticks, state) in [(29, "a"), (30, "b"), (44, "b"), (45, "a"), (74, "a"), (75, "b")] {
        assert_eq!(with_x(keys, "@ X", &format!("{ticks} -")).states("x"), [state], "{ticks}");
    }
}

#[test]
fn changes_without_end_stop_the_run_and_name_their_lines() {
    let keys = "objects: { hero: { states: {
        a: { onEnter: { action: 'state', payload: 'b' } },
        b: { onEnter: { action: 'state', payload: 'a' } } } } }";
    let error = try_play(&game(keys, &["@", "#"]), "2 -").err().unwrap().to_string();
    for part in ["without end", "game.json:2:", "game.json:3:"] {
        assert!(error.contains(part), "{error}");
    }
}

#[test]
fn things_that_make_each_other_as_they_start_stop_the_run_and_name_their_line() {
    let spawn = "{ action: 'spawn', payload: 'seed' }";
    let on_all = "{ action: 'turn', target: 'seed' }";
    for steps in [
        spawn.to_owned(),
        format!("{spawn}, 'remove'"),
        format!("{spawn}, {spawn}, 'remove'"),
        format!("{spawn}, {spawn}, {on_all}"),
    ] {
        let keys = format!(
            "legend: {{ s: 'seed' }}, objects: {{ seed: {{\n onStart: {{ do: [{steps}] }} }} }}"
        );
        let error = try_play(&game(&keys, &["@s", "##"]), "1 -").err().unwrap().to_string();
        assert!(error.contains("game.json:2:"), "{error}");
    }
}

#[test]
fn on_enter_can_lead_through_thirty_two_changes_at_once_and_no_more() {
    let chain = |changes: u32| {
        let state =
            |n: u32| format!("s{n}: {{ onEnter: {{ action: 'state', payload: 's{}' }} }},", n + 1);
        let states: String = (0..changes).map(state).collect();
        let keys = format!("objects: {{ hero: {{ states: {{ {states} s{changes}: {{}} }} }} }}");
        try_play(&game(&keys, &["@", "#"]), "2 -")
    };
    assert_eq!(chain(32).unwrap().states("hero"), ["s32"]);
    assert!(chain(33).is_err());
}

#[test]
fn a_state_can_change_the_weight_the_box_the_tags_and_the_image() {
    let keys = "type: 'item', image: 'red',
        states: { a: {}, b: { gravity: 1, height: 20, tags: 'fallen', image: 'blue' } },
        locations: [{ x: 64, y: -60 }], onTime: { delay: 1, action: 'add', payload: { amount: 'count(fallen)' } }";
    let [before, after] = ["60 -", "60 up"].map(|inputs| switched(keys, "@", inputs));
    assert_eq!((before.at("x"), before.coins()), ((64, -60), 0));
    assert_eq!((after.at("x"), after.coins()), ((64, -4), 1));
    assert_ne!(before.all("x")[0].sprite(), after.all("x")[0].sprite());
}

#[test]
fn a_state_can_change_a_characters_abilities_and_buttons() {
    let keys = "states: {
        standing: { onButton: { button: 'down', action: 'state', payload: 'hiding' } },
        hiding: { actions: [], onButton: { button: 'down', action: 'state', payload: 'standing' } } }";
    let hiding = with_hero(keys, "1 down; 20 right jump");
    assert_eq!((hiding.states("hero"), hiding.at("hero")), (vec!["hiding"], (2, 2)));
    assert_eq!(with_hero(keys, "1 down; 1 -; 1 down; 20 right").velocity("hero").0, 120);
}

#[test]
fn a_states_lifetime_counts_from_the_change_and_ends_with_the_state() {
    let keys = "states: { a: {}, b: { lifetime: 0.5 } }";
    let left = |inputs| switched(keys, "@ X", inputs).count("x");
    assert_eq!([left("40 -; 30 up"), left("40 -; 31 up"), left("20 up; 60 down")], [1, 0, 1]);
}

#[test]
fn unlike_a_change_of_state_become_starts_afresh() {
    let keys = "variables: { n: 0 }, states: { a: {}, b: {} }, onStart: 'add', onButton: [
        { button: 'up', do: [{ action: 'add', payload: 'self.n' }, { action: 'state', payload: 'b' }] },
        { button: 'down', action: 'become', payload: 'hero' }]";
    let run = with_hero(keys, "2 up; 2 down");
    assert_eq!((run.states("hero"), run.own("hero", "n"), run.coins()), (vec!["a"], vec![0], 2));
}

#[test]
fn one_that_returns_is_in_its_first_state() {
    let keys = "returns: 0.5, states: { a: {}, b: { onEnter: 'remove' } }";
    assert_eq!(switched(keys, "@ X", "40 up").states("x"), ["a"]);
}

#[test]
fn the_hash_tells_apart_states_variables_and_waits() {
    let hash = |step: &str| {
        let keys = format!(
            "variables: {{ n: 0 }}, states: {{ a: {{}}, b: {{}} }}, onButton: {{ button: 'up', do: [{step}] }}"
        );
        ["1 up; 1 -", "2 -"].map(|inputs| with_hero(&keys, inputs).world.hash())
    };
    for step in
        ["{ action: 'state', payload: 'b' }", "{ action: 'add', payload: 'self.n' }", "{ wait: 1 }"]
    {
        let [pressed, idle] = hash(step);
        assert_ne!(pressed, idle, "{step}");
    }
    let [pressed, idle] =
        hash("{ action: 'state', payload: 'b' }, { action: 'state', payload: 'a' }");
    assert_eq!(pressed, idle);
}
