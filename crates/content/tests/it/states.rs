//! Reading an object's states, own variables and figures of movement.

use sim::Game;
use sim::game::{Object, Stat};

use crate::support::{fixed, game, object, refuses};

fn in_state<'g>(game: &'g Game, id: &str, name: &str) -> &'g Object {
    let (_, form) = object(game, id).states.iter().find(|(state, _)| game[*state] == name).unwrap();
    &game[*form]
}

#[test]
fn variables_states_dash_and_wall_jump_merge_on_extends() {
    let game = game(
        "objects: {
            old: {variables: {a: 1, b: 2}, states: {calm: {width: 5}, wild: {speed: 9}},
                  dash: {speed: 10, charges: 2}, wallJump: {push: 20}},
            new: {extends: 'old', speed: 70, variables: {b: 3, c: 4}, states: {wild: {speed: 8}, shy: {}},
                  dash: {charges: 3}, wallJump: {height: 30}}}",
    );
    let new = object(&game, "new");
    let variables = new.variables.iter().map(|it| (game[it.name].as_str(), it.start.round()));
    assert_eq!(variables.collect::<Vec<_>>(), [("a", 1), ("b", 3), ("c", 4)]);
    let speeds = ["calm", "wild", "shy"].map(|state| in_state(&game, "new", state).speed);
    assert_eq!(speeds, [70, 8, 70].map(fixed));
    let stats = [Stat::DashSpeed, Stat::DashCharges, Stat::WallJumpPush, Stat::WallJumpHeight];
    assert_eq!(stats.map(|stat| new.figure(stat)), [10, 3, 20, 30].map(|it| Some(fixed(it))));
}

#[test]
fn an_unknown_state_or_variable_is_an_error_with_the_nearest_name() {
    for (keys, nearest) in [
        ("state: »'clam'", "calm"),
        ("locations: [{state: »'clam'}]", "calm"),
        ("onStart: {action: 'state', payload: »'clam'}", "calm"),
        ("locations: [{variables: {»amo: 2}}]", "ammo"),
        ("onStart: {action: 'add', payload: 'self.»amo'}", "ammo"),
    ] {
        let it =
            format!("objects: {{it: {{variables: {{ammo: 1}}, states: {{calm: {{}}}}, {keys}}}}}");
        refuses(&it, &format!("did you mean \"{nearest}\""));
    }
}

#[test]
fn a_state_of_another_kind_of_object_is_an_error() {
    let keys = "objects: {bat: {states: {roost: {}}}, it: {onStart: {action: 'state', payload: »'roost'}}}";
    refuses(keys, "\"it\" has no state \"roost\"");
}

#[test]
fn a_state_cannot_replace_a_key_that_lasts() {
    refuses("objects: {it: {states: {calm: {»variables: {}}}}}", "variables");
    refuses("objects: {it: {states: {calm: {»states: {}}}}}", "states");
}

#[test]
fn a_variable_is_a_number_or_a_boolean_with_a_name_of_its_own() {
    refuses("objects: {it: {variables: {»health: 1}}}", "already has \"health\"");
    refuses("objects: {it: {variables: {mood: »'sad'}}}", "number");
}

#[test]
fn an_object_has_at_most_sixty_four_variables_and_as_many_states() {
    for (key, value) in [("variables", "0"), ("states", "{}")] {
        let members: String = (0..64).map(|n| format!("n{n}: {value}, ")).collect();
        refuses(&format!("objects: {{it: {{{key}: {{{members}»more: {value}}}}}}}"), "at most 64");
    }
}

#[test]
fn a_dash_has_two_directions_or_eight() {
    refuses("objects: {it: {dash: {directions: »4}}}", "8");
}
