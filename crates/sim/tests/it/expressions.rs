//! What expressions read of the world, and what `set` and `add` change of it.

use std::collections::BTreeSet;

use broodling_sim::Num;
use broodling_sim::game::TextPart;

use crate::play::{Run, on_floor, play, play_game, with_hero, with_x};

/// A post is the hero's size, so the two have their centres a whole number of cells apart.
const CAST: &str = "post: { type: 'item', tags: 'mark', width: 12, height: 14 },
    pole: { extends: 'post' }, ghost: { type: 'item', variables: { age: 3 } }";

/// The hero works out each expression on every tick, after steering and before it moves.
#[track_caller]
fn assert_reads(rows: &[&str], inputs: &str, expected: &[(&str, &str)]) {
    let (mut variables, mut steps) = (String::new(), String::new());
    for (n, (expression, _)) in expected.iter().enumerate() {
        variables += &format!("out{n}: -99, ");
        steps += &format!(
            "{{ action: 'set', payload: {{ variable: 'out{n}', value: {expression:?} }} }},"
        );
    }
    let keys = format!(
        "variables: {{ {variables} seven: 7, zero: 0 }}, physics: {{ gravity: 600 }},
         legend: {{ X: 'post', Y: 'pole', '~': {{ liquid: true }} }},
         objects: {{ {CAST}, hero: {{ health: 80, actions: ['move', 'jump', 'climb', 'dash'],
             dash: {{ charges: 2 }}, onTime: {{ every: 0, do: [{steps}] }} }} }}"
    );
    let run = play(&keys, rows, inputs);
    for (n, (expression, value)) in expected.iter().enumerate() {
        let found = run.variable(&format!("out{n}")).to_string();
        assert_eq!(found, *value, "{expression} after {inputs}");
    }
}

#[track_caller]
fn assert_values(expected: &[(&str, &str)]) {
    assert_reads(&["@", "#"], "1 -", expected);
}

const FLOOR: &str = "############";

#[test]
fn operators_bind_as_in_arithmetic_and_go_from_the_left() {
    assert_values(&[
        ("1 + seven * 2", "15"),
        ("(1 + seven) * 2", "16"),
        ("seven - 2 - 1", "4"),
        ("seven-2", "5"),
        ("seven / 2 / 2", "1.75"),
        ("2 * seven % 4", "2"),
        ("-seven + 1", "-6"),
        ("1 - -seven", "8"),
        ("seven + 1 > 2 * 3", "1"),
        ("seven or zero and zero", "1"),
        ("not zero and zero", "0"),
        ("not seven == 1", "1"),
    ]);
}

#[test]
fn true_is_one_and_false_is_zero() {
    assert_values(&[
        ("(seven == 7) + (seven <= 7) + (seven >= 7)", "3"),
        ("(seven != 7) + (seven < 7) + (seven > 7)", "0"),
        ("seven and -2", "1"),
        ("zero or seven", "1"),
        ("not seven", "0"),
        ("true + true + false", "2"),
    ]);
}

#[test]
fn the_functions_of_numbers_give_their_usual_values() {
    assert_values(&[
        ("min(seven, 3)", "3"),
        ("max(1, seven, 3)", "7"),
        ("clamp(seven, 0, 5)", "5"),
        ("clamp(-seven, 0, 5)", "0"),
        ("clamp(seven, 0, 9)", "7"),
        ("abs(-seven)", "7"),
        ("sign(-seven / 100)", "-1"),
        ("sign(zero)", "0"),
        ("floor(-seven / 2)", "-4"),
        ("sqrt(seven + 2)", "3"),
        ("sqrt(seven - 5)", "1.414214"),
        ("sqrt(-seven)", "0"),
        ("sin(zero + 30)", "0.5"),
        ("sin(zero - 450)", "-1"),
        ("cos(zero + 180)", "-1"),
    ]);
}

#[test]
fn halves_round_away_from_zero_and_a_remainder_has_the_divisors_sign() {
    assert_values(&[
        ("round(seven / 2)", "4"),
        ("round(-seven / 2)", "-4"),
        ("round(seven / 3)", "2"),
        ("-seven % 3", "2"),
        ("seven % -3", "-2"),
        ("seven % 2.5", "2"),
    ]);
}

#[test]
fn arithmetic_saturates_and_division_by_zero_gives_zero() {
    assert_values(&[
        ("seven / zero", "0"),
        ("seven % zero", "0"),
        ("1 / 0", "0"),
        ("seven * 1e12 * 1e12", "9000000000000"),
        ("-seven * 1e12 - 8e12", "-9000000000000"),
        ("2 / (seven - 4)", "0.666667"),
    ]);
}

#[test]
fn count_and_can_ask_about_groups_and_abilities() {
    let expected = [
        ("count(pole)", "1"),
        ("count(mark)", "3"),
        ("count(ghost)", "0"),
        ("can(dash)", "1"),
        ("can(glide)", "0"),
    ];
    assert_reads(&["@ X X Y", FLOOR], "1 -", &expected);
}

#[test]
fn distance_and_angle_are_between_centres_with_ninety_degrees_down() {
    let expected = [
        ("distance(self, pole)", "80"),
        ("distance(pole, self)", "80"),
        ("distance(self, ghost) > 1000000", "1"),
        ("round(angle(pole, self))", "143"),
        ("round(angle(self, pole))", "-37"),
        ("angle(self, coin) > 0 and angle(self, coin) < 3", "1"),
    ];
    assert_reads(&["    Y", "", "", "@    o", FLOOR], "1 -", &expected);
    let across = [("angle(self, pole)", "0"), ("angle(pole, self)", "180")];
    assert_reads(&["@ Y", FLOOR], "1 -", &across);
    let upright = [("angle(self, pole)", "-90"), ("angle(pole, self)", "90")];
    assert_reads(&["Y", "@", FLOOR], "1 -", &upright);
}

#[test]
fn a_thing_gives_its_box_health_and_velocity() {
    let at_rest = [
        ("self.x", "18"),
        ("player.y", "2"),
        ("self.width", "12"),
        ("self.height", "14"),
        ("self.maxHealth", "80"),
        ("self.grounded", "1"),
        ("self.facing", "1"),
        ("self.swimming + self.climbing + self.dashing + abs(self.wall)", "0"),
    ];
    assert_reads(&[" @", FLOOR], "5 -", &at_rest);
    assert_reads(&["     @", FLOOR], "10 left", &[("self.vx", "-120"), ("self.facing", "-1")]);
    let falling = [("self.vy", "100"), ("self.grounded", "0")];
    assert_reads(&["@", "", "", FLOOR], "11 -", &falling);
    assert_reads(&["@^", FLOOR], "10 right", &[("self.health", "55"), ("self.maxHealth", "80")]);
}

#[test]
fn a_thing_tells_whether_it_swims_climbs_dashes_or_presses_a_wall() {
    assert_reads(&["@~~~~~~", FLOOR], "20 right", &[("self.swimming", "1")]);
    assert_reads(&[" H", " H", "@H", FLOOR], "9 right; 9 up", &[("self.climbing", "1")]);
    assert_reads(&["@", FLOOR], "2 -", &[("self.dashes", "2")]);
    let dashing = [("self.dashing", "1"), ("self.dashes", "1")];
    assert_reads(&["@", "", "", "", FLOOR], "2 -; 2 dash", &dashing);
    assert_reads(&["#@#", FLOOR], "10 right", &[("self.wall", "1")]);
    assert_reads(&["#@#", FLOOR], "10 left", &[("self.wall", "-1")]);
    assert_reads(&["#@#", FLOOR], "10 right; 10 -", &[("self.wall", "0")]);
}

#[test]
fn an_id_or_a_tag_is_the_nearest_and_the_first_in_a_tie() {
    assert_reads(&["X   @ Y X", FLOOR], "1 -", &[("mark.x", "98")]);
    assert_reads(&["X @ X", FLOOR], "1 -", &[("post.x", "2")]);
    assert_reads(&["X @ X", FLOOR], "5 right", &[("post.x", "66")]);
}

#[test]
fn with_nobody_there_the_value_is_zero() {
    assert_values(&[("ghost.x", "0"), ("ghost.health", "0"), ("ghost.age", "0"), ("other.x", "0")]);
}

#[test]
fn the_nearest_of_its_own_kind_is_another_unless_it_is_alone() {
    let keys = "variables: { seen: -1 },
        onTime: { every: 0, action: 'set', payload: { variable: 'self.seen', value: 'x.x' } }";
    assert_eq!(with_x(keys, "@X", "1 -").own("x", "seen"), [16]);
    // There are enough of them for the later ones to search an index.
    let seen = with_x(keys, "@X  XX X X    X  XXX", "1 -").own("x", "seen");
    assert_eq!(seen, [4, 5, 4, 5, 7, 17, 18, 17, 18].map(|cell| cell * 16));
}

#[test]
fn a_trigger_takes_the_living_one_that_is_nearest_to_player_one() {
    let keys = "variables: { seen: 0 }, legend: { X: 'x' },
        objects: { x: { type: 'item', onTime: { every: 0.5, if: 'self.x > 50', action: 'kill', target: 'self' } } },
        triggers: { when: 'time > 0', every: 0, action: 'set', payload: { variable: 'seen', value: 'x.x' } }";
    let seen = |inputs| on_floor(keys, "X     @ X", inputs).variable("seen").round();
    assert_eq!([seen("29 -"), seen("30 -")], [132, 4]);
}

#[test]
fn other_is_what_was_touched() {
    let keys =
        "type: 'item', onCollide: { action: 'damage', payload: 'other.health / 4 + self.width' }";
    assert_eq!(with_x(keys, "@X", "20 right").health("hero"), 67);
}

#[test]
fn buttons_are_read_as_held_and_as_axes() {
    let reads = |inputs, [held, x, y]: [&str; 3]| {
        assert_reads(&["@", FLOOR], inputs, &[("held.up", held), ("input.x", x), ("input.y", y)]);
    };
    reads("3 up left", ["1", "-1", "-1"]);
    reads("3 down right", ["0", "1", "1"]);
    reads("3 up; 1 left right", ["0", "0", "0"]);
}

#[test]
fn each_character_reads_its_own_players_buttons() {
    let keys = "players: 2, objects: { hero: { variables: { way: 0 },
        onTime: { every: 0, action: 'set', payload: { variable: 'self.way', value: 'input.x' } } } }";
    assert_eq!(on_floor(keys, "  @  @", "2 left | right").own("hero", "way"), [-1, 1]);
}

#[test]
fn time_starts_again_in_each_level_and_total_time_does_not() {
    let game =
        "{ levels: [{ rows: ['@', '#'] }, { rows: ['@', '#'] }], variables: { here: 0, all: 0 },
        triggers: [{ level: 1, when: 'time >= 0.5', action: 'next_level' },
            { when: 'time > 0', every: 0, do: [
                { action: 'set', payload: { variable: 'here', value: 'time' } },
                { action: 'set', payload: { variable: 'all', value: 'totalTime' } }] }] }";
    let run = play_game(game, "45 -");
    assert_eq!([run.variable("here"), run.variable("all")], [Num::ratio(1, 4), Num::ratio(3, 4)]);
}

#[test]
fn a_games_own_variable_outranks_a_built_in_word_or_a_subtraction() {
    let keys = "variables: { time: 40, a: 5, b: 3, 'a-b': 100 },
        triggers: { when: { time: 0 }, do: [
            { action: 'add', payload: { amount: 'time + 1' } },
            { action: 'add', payload: { amount: 'a-b' } }] }";
    assert_eq!(on_floor(keys, "@", "2 -").coins(), 141);
}

#[test]
fn random_gives_whole_numbers_with_both_ends_by_the_seed() {
    let keys = "variables: { roll: 0 },
        onStart: { action: 'set', payload: { variable: 'self.roll', value: 'random(-1, 2) * 10' } }";
    let rolls = |seed: u32| {
        with_x(keys, &format!("@{}", "X".repeat(39)), &format!("seed {seed}; 1 -")).own("x", "roll")
    };
    let first = rolls(1);
    assert_eq!(BTreeSet::from_iter(first.clone()), BTreeSet::from([-10, 0, 10, 20]));
    assert_eq!(first, rolls(1));
    assert_ne!(first, rolls(2));
}

#[test]
fn a_rule_can_make_a_fast_fall() {
    let keys = "onTime: [{ every: 0, if: 'held.down and not self.grounded',
        action: 'set', payload: { variable: 'self.vy', value: 'max(self.vy, 400)' } }]";
    assert!(with_hero(keys, "15 jump; 1 jump down").velocity("hero").1 >= 400);
    assert!(with_hero(keys, "16 jump").velocity("hero").1 < 0);
    assert_eq!(with_hero(keys, "5 down").velocity("hero"), (0, 0));
}

#[test]
fn set_and_add_change_a_things_velocity() {
    let keys = "onStart: { do: [
        { action: 'set', payload: { variable: 'self.vx', value: 20 } },
        { action: 'add', payload: { variable: 'self.vx', amount: 40 } },
        { action: 'add', payload: { variable: 'self.vy', amount: -30 } }] }";
    let run = with_x(keys, "@ X", "60 -");
    assert_eq!((run.velocity("x"), run.at("x")), ((60, -30), (92, -30)));
}

#[test]
fn set_turns_a_thing_to_face_a_side() {
    let keys = "onTime: { every: 0, action: 'set', payload: { variable: 'self.facing', value: 'player.x - self.x' } }";
    let run = with_x(keys, "X @ X", "1 -");
    let facings: Vec<_> = run.all("x").iter().map(|it| format!("{:?}", it.facing())).collect();
    assert_eq!(facings, ["Right", "Left"]);
}

#[test]
fn a_figure_follows_the_expression_that_gives_it() {
    let keys = "speed: 'self.health + 30 * coins', onButton: { button: 'up', action: 'add' }";
    assert_eq!(with_hero(keys, "10 right").velocity("hero").0, 100);
    assert_eq!(with_hero(keys, "10 right; 10 right up").velocity("hero").0, 130);
}

#[test]
fn an_expression_in_a_text_is_worked_out_for_player_one() {
    let shown = |run: Run| {
        let parts = run.world.game().hud.iter().flatten().flat_map(|entry| &entry.text.0);
        let value = |part: &TextPart| match part {
            TextPart::Formula(id) => Some(run.world.evaluate(*id).to_string()),
            _ => None,
        };
        parts.filter_map(value).collect::<Vec<_>>()
    };
    let keys = "hud: ['{60 - time} s, {count(coin)} left, at {player.x}']";
    assert_eq!(shown(on_floor(keys, " @ o o", "30 -")), ["59.5", "2", "18"]);
}

#[test]
fn the_printed_state_has_velocity_and_facing_and_any_state_and_variables() {
    let keys = "variables: { ammo: 1.5, armed: true }, states: { calm: {} }";
    let run = with_hero(keys, "20 right; 7 left");
    let printed = ["vx", "vy", "facing", "state", "variables"]
        .map(|key| run.state(&format!("/players/0/{key}")).to_string());
    assert_eq!(printed, ["-120", "0", "-1", r#""calm""#, r#"{"ammo":1.5,"armed":true}"#]);
    assert_eq!(run.state("/objects/0/state"), "calm");
    let plain = with_hero("", "1 -").state("/objects/0");
    assert_eq!((plain.get("state"), plain.get("variables")), (None, None));
}

#[test]
fn an_enemys_rule_asks_about_the_players_abilities_and_buttons() {
    let keys = "legend: { X: 'x' }, objects: {
        x: { onTime: { every: 0, if: 'can(dash) and held.down', action: 'add' } },
        hero: { onButton: { button: 'up', action: 'grant', payload: 'dash', target: 'self' } } }";
    assert_eq!(on_floor(keys, "@ X", "5 down; 1 up; 3 down; 5 -").coins(), 3);
}
