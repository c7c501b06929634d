//! Waits, branches, scripts and cutscenes.

use crate::play::{Run, game, on_floor, play, play_game, try_play, with_hero, with_x};

const TEN: &str = "{ action: 'add', payload: { amount: 10 } }";

/// The hero takes these steps on each press of `up`.
fn on_up(steps: &str, inputs: &str) -> Run {
    with_hero(&format!("onButton: {{ button: 'up', do: [{steps}] }}"), inputs)
}

#[test]
fn a_wait_holds_back_the_steps_after_it() {
    let coins = |inputs| on_up(&format!("'add', {{ wait: 0.5 }}, {TEN}"), inputs).coins();
    assert_eq!([coins("1 up; 29 -"), coins("1 up; 30 -"), coins("1 up; 99 -")], [1, 11, 11]);
}

#[test]
fn a_wait_can_be_an_expression() {
    let coins = |inputs| on_up("'add', { wait: 'coins / 4' }, 'add'", inputs).coins();
    assert_eq!([coins("1 up; 14 -"), coins("1 up; 15 -")], [1, 2]);
}

#[test]
fn a_rule_that_is_waiting_does_not_fire_again() {
    let coins = |inputs| on_up("'add', { wait: 0.5 }", inputs).coins();
    assert_eq!([coins("1 up; 9 -; 1 up; 60 -"), coins("1 up; 31 -; 1 up")], [1, 2]);
}

#[test]
fn each_thing_waits_by_itself() {
    let keys = "type: 'item', onCollide: { do: [{ wait: 1 }, 'add', 'remove'] }";
    let run = with_x(keys, "@X X X", "30 right; 70 -");
    assert_eq!((run.coins(), run.count("x")), (2, 1));
}

#[test]
fn waiting_steps_are_dropped_when_something_else_removes_the_object_or_changes_its_state() {
    let coins = |action: &str| {
        let keys = format!(
            "legend: {{ X: 'x' }}, objects: {{
                x: {{ states: {{ a: {{}}, b: {{}} }}, onStart: {{ do: [{{ wait: 0.5 }}, 'add'] }} }},
                hero: {{ onButton: {{ button: 'up', target: 'x', action: {action} }} }} }}"
        );
        on_floor(&keys, "@ X", "5 -; 60 up").coins()
    };
    let actions =
        ["'turn'", "'state', payload: 'a'", "'state', payload: 'b'", "'remove'", "'kill'"];
    assert_eq!(actions.map(coins), [1, 1, 0, 0, 0]);
}

#[test]
fn steps_survive_what_they_did_themselves() {
    let deeds =
        ["'remove'", "{ action: 'kill', target: 'self' }", "{ action: 'state', payload: 'b' }"];
    for deed in deeds {
        let keys = format!(
            "states: {{ a: {{}}, b: {{}} }},
             onStart: {{ do: [{{ wait: 0.1 }}, {deed}, {{ wait: 0.1 }}, 'add', {{ wait: 0.1 }}, 'add'] }}"
        );
        assert_eq!(with_x(&keys, "@ X", "30 -").coins(), 2, "{deed}");
    }
}

#[test]
fn the_steps_of_on_death_outlast_the_object_and_know_where_it_was() {
    let keys = "onStart: { action: 'kill', target: 'self' },
        onDeath: { do: [{ wait: 0.5 }, { action: 'spawn', payload: 'coin' }] }";
    assert_eq!(with_x(keys, "@   X", "20 -").count("coin"), 0);
    assert_eq!(with_x(keys, "@   X", "40 -").places("coin"), [(64, 0)]);
}

#[test]
fn the_steps_of_a_response_outlast_the_thing_that_asked() {
    let keys = "legend: { X: 'x' },
        objects: { x: { lifetime: 0.2, onStart: { action: 'trigger_dialog', payload: 1 } } },
        dialogs: { dialogID: 1, dialog: '?', responses: { yes: { text: 'Yes', do: [{ wait: 0.5 }, 'add'] } } }";
    let run = on_floor(keys, "@ X", "1 -; answer yes; 40 -");
    assert_eq!((run.count("x"), run.coins()), (0, 1));
}

#[test]
fn the_steps_of_a_trigger_last_until_the_level_is_left() {
    let game = "{ levels: [{ rows: ['@F', '##'] }, { rows: ['@', '#'] }],
        triggers: { level: 1, when: { time: 0 }, do: [{ wait: 0.5 }, 'add'] } }";
    assert_eq!([play_game(game, "60 -").coins(), play_game(game, "60 right").coins()], [1, 0]);
}

#[test]
fn a_steps_own_if_is_tested_when_its_turn_comes() {
    let steps = "{ if: 'coins == 1', action: 'lose' }, 'add', { wait: 0.1 },
        { if: 'held.down', action: 'add', payload: { amount: 10 } }, 'add'";
    assert_eq!(on_up(steps, "1 up down; 9 -").coins(), 2);
    assert_eq!(on_up(steps, "1 up; 9 down").coins(), 12);
}

#[test]
fn else_runs_when_the_if_fails_and_can_wait() {
    let keys = format!(
        "onButton: {{ button: 'up', if: 'held.down', action: 'add', else: [{{ wait: 0.1 }}, {TEN}] }}"
    );
    let coins = |inputs| with_hero(&keys, inputs).coins();
    assert_eq!([coins("9 up down"), coins("3 up"), coins("9 up")], [1, 0, 10]);
}

#[test]
fn a_step_can_branch_and_the_rest_follow_either_way() {
    let steps = format!("{{ if: 'held.down', do: ['add', 'add'], else: [{TEN}] }}, 'add'");
    assert_eq!([on_up(&steps, "1 up down").coins(), on_up(&steps, "1 up").coins()], [3, 11]);
}

#[test]
fn a_script_has_its_callers_self_and_other_and_holds_back_the_callers_steps() {
    let keys = "scripts: { bite: [{ wait: 0.5 }, { action: 'damage', payload: 'self.width' }] },
        legend: { X: 'x' },
        objects: { x: { type: 'item', onCollide: { do: [{ action: 'call', payload: 'bite' }, 'remove'] } } }";
    let after = |inputs| {
        let run = on_floor(keys, "@X", inputs);
        (run.health("hero"), run.count("x"))
    };
    assert_eq!([after("30 right"), after("45 right")], [(100, 1), (92, 0)]);
}

fn with_script(steps: &str, inputs: &str) -> Result<Run, String> {
    let keys = format!(
        "triggers: {{ when: {{ time: 0 }}, action: 'call', payload: 'again' }},
         scripts: {{ again: [{steps}] }}"
    );
    try_play(&game(&keys, &["@", "#"]), inputs).map_err(|error| error.to_string())
}

const AGAIN: &str = "{ action: 'call', payload: 'again' }";

#[test]
fn a_script_that_waits_can_call_itself_for_ever() {
    let run = with_script(&format!("'add', {{ wait: 0.1 }}, {AGAIN}"), "600 -");
    assert_eq!(run.unwrap().coins(), 100);
}

#[test]
fn a_script_that_skips_its_wait_stops_the_run_and_names_its_line() {
    let steps = format!("{{ if: 'coins > 0', wait: 1 }}, {AGAIN}");
    let error = with_script(&steps, "2 -").err().unwrap();
    assert!(
        error.contains("without end") && error.contains("script again (game.json:2:"),
        "{error}"
    );
}

#[test]
fn calls_nest_sixteen_deep_and_the_next_stops_the_run() {
    let nested = |depth: u32| {
        let call = format!("{{ if: 'coins < {depth}', action: 'call', payload: 'again' }}");
        with_script(&format!("'add', {{ wait: 0 }}, {call}, {TEN}"), "40 -")
    };
    assert_eq!(nested(16).unwrap().coins(), 16 * 11);
    let error = nested(17).err().unwrap();
    assert!(error.contains("16 deep") && error.contains("game.json:2:"), "{error}");
}

#[test]
fn things_that_spawn_each_other_without_end_stop_the_run_and_name_the_line() {
    let keys = "legend: { X: 'x' },
        objects: { x: { onStart: { action: 'spawn', payload: 'x' } } }";
    let error = try_play(&game(keys, &["@ X", "###"]), "2 -").err().unwrap().to_string();
    assert!(error.contains("game.json:2:"), "{error}");
}

#[test]
fn move_flies_what_has_no_weight_and_holds_back_the_rest_until_it_arrives() {
    let keys =
        "onStart: { do: [{ action: 'move', payload: { x: 30, y: -40, speed: 50 } }, 'add'] }";
    let after = |inputs| {
        let run = with_x(keys, "@ X", inputs);
        (run.at("x"), run.coins())
    };
    assert_eq!(after("30 -"), ((47, -20), 0));
    assert_eq!(after("59 -").1, 0);
    assert_eq!([after("62 -"), after("99 -")], [((62, -40), 1); 2]);
}

#[test]
fn move_walks_what_has_weight_at_its_own_speed() {
    let steps = "{ action: 'move', payload: { x: 60, y: -40 } }, 'add'";
    let run = on_up(steps, "1 up; 14 -");
    assert_eq!((run.at("hero"), run.coins()), ((32, 2), 0));
    let run = on_up(steps, "1 up; 60 -");
    assert_eq!((run.at("hero"), run.highest(), run.coins()), ((62, 2), 2, 1));
}

#[test]
fn a_move_that_is_blocked_lets_the_rest_go_on() {
    let keys = "type: 'enemy', onStart: { do: [{ action: 'move', payload: { x: 500, speed: 120 } }, 'add'] }";
    let run = with_x(keys, "@ X #", "20 -");
    assert_eq!((run.at("x").0, run.coins()), (52, 1));
}

#[test]
fn a_move_whose_target_is_removed_lets_the_rest_go_on() {
    let keys =
        "legend: { X: 'x' }, objects: { x: { lifetime: 0.2 } }, triggers: { when: { time: 0 },
        do: [{ action: 'move', target: 'x', payload: { x: 500 } }, 'add'] }";
    assert_eq!(on_floor(keys, "@ X", "20 -").coins(), 1);
}

#[test]
fn lock_takes_the_buttons_until_unlock() {
    let steps = "'lock', { wait: 0.5 }, 'unlock', { wait: 9 }";
    let run = on_up(steps, "1 up; 29 right jump");
    assert_eq!((run.at("hero"), run.highest(), run.world.is_locked()), ((2, 2), 2, true));
    assert_eq!(on_up(steps, "1 up; 40 right").velocity("hero").0, 120);
}

#[test]
fn a_lock_ends_with_its_own_list_of_steps() {
    assert_eq!(on_up("'lock', { wait: 0.5 }", "1 up; 40 right").velocity("hero").0, 120);
    let keys = "scripts: { scene: ['lock', { wait: 0.5 }] },
        triggers: { when: { time: 0 }, do: [{ action: 'call', payload: 'scene' }, { wait: 9 }] }";
    let is_locked = |inputs| on_floor(keys, "@", inputs).world.is_locked();
    assert_eq!([is_locked("20 -"), is_locked("40 -")], [true, false]);
}

#[test]
fn a_lock_ends_when_its_steps_are_dropped() {
    let keys = "lifetime: 0.5, onStart: { do: ['lock', { wait: 9 }] }";
    let is_locked = |inputs| with_x(keys, "@ X", inputs).world.is_locked();
    assert_eq!([is_locked("20 -"), is_locked("40 -")], [true, false]);
}

#[test]
fn a_cutscene_walks_every_player_whatever_they_press() {
    let keys = "players: 2, legend: { X: 'x' }, objects: { x: { onStart: {
        do: ['lock', { action: 'move', target: 'player', payload: { x: 32 } }, { wait: 9 }] } } }";
    let run = play(keys, &["@ @    X", "########"], "1 - | -; 40 left | right jump");
    assert_eq!(run.places("hero"), [(34, 2), (66, 2)]);
    assert_eq!(run.velocity("hero"), (0, 0));
}

#[test]
fn under_a_lock_no_rule_sees_a_button() {
    let keys = "onStart: { do: ['lock', { wait: 1 }] },
        onButton: { button: 'up', action: 'add' }, onTime: { every: 0, if: 'held.up', action: 'add' }";
    assert_eq!(with_hero(keys, "1 -; 30 up").coins(), 0);
}

#[test]
fn a_move_of_no_length_or_at_no_speed_lets_the_rest_go_on() {
    for payload in ["x: 0", "x: 50, speed: 0", "y: -50"] {
        let steps = format!("{{ action: 'move', payload: {{ {payload} }} }}, 'add'");
        assert_eq!(on_up(&steps, "3 up").coins(), 1, "{payload}");
    }
}

#[test]
fn a_restart_drops_the_steps_that_wait_and_their_lock() {
    let keys =
        "objects: { hero: { onButton: { button: 'up', do: ['lock', { wait: 1 }, 'add'] } } },
        triggers: { when: 'time > 0.5', action: 'restart_level' }";
    let run = on_floor(keys, "@", "1 up; 99 -");
    assert_eq!((run.coins(), run.world.is_locked()), (0, false));
}

#[test]
fn other_is_still_the_same_thing_after_a_wait_in_which_others_have_gone() {
    let keys = "legend: { X: 'x' }, objects: { coin: { lifetime: 0.3 },
        x: { type: 'item', onCollide: { do: [{ wait: 0.5 }, { action: 'damage', payload: 'self.x' }] } } }";
    assert_eq!(on_floor(keys, "oo @X", "60 right").health("hero"), 100 - 68);
}

#[test]
fn a_solid_that_is_moved_carries_its_rider() {
    let keys = "legend: { X: 'x' },
        objects: { x: { type: 'platform', onStart: { action: 'move', payload: { x: 40, y: -30 } } } }";
    assert_eq!(play(keys, &["@", "X       "], "90 -").at("hero"), (42, -28));
}
