//! The figures of movement, and the abilities that use them.

use crate::play::{Run, assert_near, hero, on_floor, play, with_hero};

/// Gravity adds 10 to the speed of a fall in each tick. The hero starts high up, by a wall on its left.
fn aloft(keys: &str, inputs: &str) -> Run {
    let floor = "#".repeat(30);
    let rows = [&["#"; 20][..], &["#@"], &["#"; 30], &[&floor]].concat();
    play(&format!("physics: {{ gravity: 600, maxFall: 300 }}, {}", hero(keys)), &rows, inputs)
}

fn vx(run: Run) -> i64 {
    run.velocity("hero").0
}

fn vy(run: Run) -> i64 {
    run.velocity("hero").1
}

/// How far above its start the hero has been.
fn rise(run: Run) -> i64 {
    2 - run.highest()
}

#[test]
fn acceleration_and_friction_are_speed_gained_and_lost_each_second() {
    let speed = |inputs| vx(with_hero("acceleration: 120, friction: 60", inputs));
    assert_eq!([speed("30 right"), speed("90 right")], [60, 120]);
    assert_eq!([speed("60 right; 30 -"), speed("60 right; 150 -")], [90, 0]);
}

#[test]
fn either_of_them_alone_leaves_the_other_change_at_a_tenth_of_a_second() {
    assert_eq!(vx(with_hero("acceleration: 120", "60 right; 3 -")), 60);
    assert_eq!(vx(with_hero("friction: 60", "3 right")), 60);
}

#[test]
fn air_control_scales_steering_in_the_air_only() {
    assert_eq!(vx(aloft("airControl: 0.5", "1 -; 6 right")), 60);
    assert_eq!(vx(aloft("airControl: 0.5, acceleration: 120", "1 -; 30 right")), 30);
    assert_eq!(vx(with_hero("airControl: 0", "6 right; 1 right jump; 15 left jump")), 120);
}

#[test]
fn max_fall_replaces_the_levels() {
    assert_eq!(
        ["", "maxFall: 100", "maxFall: 450"].map(|keys| vy(aloft(keys, "50 -"))),
        [300, 100, 450]
    );
}

#[test]
fn fall_gravity_acts_only_on_the_way_down() {
    assert_near(vy(aloft("fallGravity: 2", "10 -")), 200, 10);
    assert_eq!(rise(with_hero("fallGravity: 3", "60 jump")), 56);
}

#[test]
fn jump_cut_is_the_share_of_speed_that_is_kept() {
    assert_eq!(rise(with_hero("jumpCut: 1", "1 jump; 60 -")), 56);
    // Half of the speed is a quarter of the height that was left.
    let let_go = |keys| with_hero(keys, "5 jump; 60 -");
    let by_then = rise(with_hero("", "5 jump"));
    assert_near(rise(let_go("jumpCut: 0.5")), by_then + (56 - by_then) / 4, 1);
    assert_eq!(rise(let_go("jumpCut: 0")), by_then);
}

#[test]
fn air_jumps_are_counted_and_come_back_on_landing() {
    let presses = "21 jump; 1 -; ".repeat(4);
    for (keys, jumps) in [("", 1), ("airJumps: 2", 3), ("actions: ['jump', 'double_jump']", 2)] {
        assert_near(rise(with_hero(keys, &presses)), 56 * jumps, 2);
    }
    let again = with_hero("airJumps: 1", &format!("{presses} 99 -; 21 jump; 1 -; 21 jump"));
    assert_near(again.at("hero").1, 2 - 112, 2);
}

#[test]
fn the_defaults_written_out_play_as_no_figures_do() {
    let able = "actions: ['move', 'jump', 'double_jump', 'wall_jump', 'dash', 'run', 'glide', 'wall_slide']";
    let written =
        "airControl: 1, fallGravity: 1, jumpCut: 0.4, airJumps: 1, maxFall: 300, runSpeed: 180,
        slideSpeed: 40, glideSpeed: 40, wallJump: { push: 120, height: 56, sameWall: true },
        dash: { speed: 360, seconds: 0.15, directions: 2, charges: 1 }";
    let inputs = "20 left; 4 jump; 9 right run; 60 jump; 12 dash; 1 -; 12 dash; 60 right";
    assert_eq!(aloft(&format!("{able}, {written}"), inputs).trail, aloft(able, inputs).trail);
}

#[test]
fn a_wall_jump_has_its_own_push_and_height() {
    let keys = "actions: ['move', 'wall_jump'], wallJump: { push: 200, height: 20 }";
    assert_eq!(vx(aloft(keys, "30 left; 3 jump")), 200);
    let trail = aloft(keys, "30 left; 30 jump").trail;
    assert_eq!((trail[29].y - trail[30..].iter().map(|it| it.y).min().unwrap()).round(), 20);
}

#[test]
fn one_wall_alone_can_be_climbed_unless_same_wall_is_false() {
    let inputs = format!("10 left; {}", "24 left jump; 1 left; ".repeat(5));
    let gain = |same: bool| {
        let keys = format!("actions: ['move', 'wall_jump'], wallJump: {{ sameWall: {same} }}");
        322 - aloft(&keys, &inputs).highest()
    };
    assert!(gain(true) > 3 * 56);
    assert!((40..=56).contains(&gain(false)));
}

#[test]
fn two_walls_can_be_climbed_even_if_same_wall_is_false() {
    let keys = hero("actions: ['move', 'jump', 'wall_jump'], wallJump: { sameWall: false }");
    let rows = [&["#  #"; 30][..], &["#@ #", "####"]].concat();
    let inputs = "15 left jump; 1 left; 15 right jump; 1 right; ".repeat(4);
    assert!(482 - play(&keys, &rows, &inputs).highest() > 5 * 56);
}

#[test]
fn run_is_faster_while_its_button_is_held() {
    let able = "actions: ['move', 'run']";
    assert_eq!(vx(with_hero(able, "10 right run")), 180);
    assert_eq!(vx(with_hero(able, "10 right run; 10 right")), 120);
    assert_eq!(vx(with_hero(&format!("{able}, speed: 60"), "10 right run")), 90);
    assert_eq!(vx(with_hero(&format!("{able}, runSpeed: 250"), "10 right run")), 250);
    assert_eq!(vx(with_hero("runSpeed: 250", "10 right run")), 120);
}

#[test]
fn a_wall_slide_limits_the_fall_while_the_wall_is_pressed() {
    let able = "actions: ['move', 'wall_slide']";
    assert_eq!(vy(aloft(able, "40 left")), 40);
    assert_eq!(vy(aloft(&format!("{able}, slideSpeed: 15"), "40 left")), 15);
    assert_eq!(vy(aloft(able, "20 left; 40 -")), 300);
    assert_eq!(vy(aloft("slideSpeed: 15", "40 left")), 300);
}

#[test]
fn a_glide_limits_the_fall_while_jump_is_held() {
    let able = "actions: ['jump', 'glide']";
    assert_eq!(vy(aloft(able, "30 -; 2 jump")), 40);
    assert_eq!(vy(aloft(&format!("{able}, glideSpeed: 15"), "40 jump")), 15);
    assert_eq!(vy(aloft(able, "20 jump; 40 -")), 300);
    assert_eq!(vy(aloft("glideSpeed: 15", "40 jump")), 300);
    assert_eq!(rise(with_hero(able, "60 jump")), 56);
}

/// With no speed of its own, it goes only as far as it dashes.
fn dasher(dash: &str) -> String {
    format!("speed: 0, actions: ['move', 'dash'], dash: {{ speed: 300, seconds: 0.2, {dash} }}")
}

#[test]
fn a_dash_goes_at_its_speed_for_its_seconds() {
    assert_eq!(with_hero(&dasher(""), "40 dash").at("hero"), (62, 2));
}

#[test]
fn a_dash_of_eight_directions_goes_the_way_that_is_held() {
    let way = |dash, held: &str| {
        let (x, y) = aloft(&dasher(dash), &format!("12 dash {held}")).at("hero");
        (x - 18, y - 322)
    };
    let ways = ["", "up", "down", "right up"].map(|held| way("directions: 8", held));
    assert_eq!(ways, [(60, 0), (0, -60), (0, 60), (42, -42)]);
    assert_eq!(way("directions: 2", "right up").0, 60);
}

#[test]
fn dashes_in_the_air_are_limited_by_their_charges() {
    let inputs = format!("1 -; {}", "1 dash; 14 -; ".repeat(4));
    let reached = |dash| aloft(&dasher(dash), &inputs).at("hero").0 - 18;
    assert_eq!(["", "charges: 3", "charges: 0"].map(reached), [60, 180, 0]);
    assert_eq!(with_hero(&dasher(""), &inputs).at("hero").0 - 2, 240);
}

#[test]
fn refill_gives_back_dashes_and_air_jumps() {
    let rule = "onButton: { button: 'up', action: 'refill', target: 'self' }";
    let keys = format!("{}, airJumps: 1, {rule}", dasher(""));
    assert_eq!(aloft(&keys, "1 -; 15 dash; 1 up; 15 dash").at("hero").0 - 18, 120);
    assert!(vy(aloft(&keys, "9 -; 1 jump; 30 up; 1 jump")) < 0);
    assert!(vy(aloft(&keys, "9 -; 1 jump; 30 -; 1 jump")) > 0);
}

#[test]
fn refill_is_for_the_other_unless_it_has_a_target() {
    let keys = format!(
        "legend: {{ X: 'x' }}, objects: {{ x: {{ type: 'hitbox', onCollide: 'refill' }}, hero: {{ {} }} }}",
        dasher("directions: 8")
    );
    let reached = |row| {
        play(&keys, &[row, "", "", "############"], "1 -; 13 dash; 1 -; 13 dash").at("hero").0
    };
    assert_eq!([reached("@"), reached("@ X")], [62, 122]);
}

#[test]
fn respawn_mercy_is_how_long_the_next_character_is_spared() {
    let has_mercy = |figure: &str, ticks: u32| {
        let dies = "onButton: { button: 'up', action: 'kill', target: 'self' }";
        let keys = format!("party: ['hero', 'hero'], {}", hero(&format!("{dies}, {figure}")));
        on_floor(&keys, "@", &format!("1 up; {ticks} -")).hero().has_mercy()
    };
    assert_eq!([has_mercy("", 58), has_mercy("", 61)], [true, false]);
    assert_eq!([118, 121].map(|ticks| has_mercy("respawnMercy: 2", ticks)), [true, false]);
    assert!(!has_mercy("respawnMercy: 0", 1));
}

#[test]
fn recover_puts_the_other_back_on_the_last_firm_ground() {
    let keys = "legend: { X: 'x' },
        objects: { x: { type: 'hitbox', width: 160, onCollide: { do: ['recover', 'add'] } } }";
    let run = play(keys, &["@", "###", "", "", "     X    "], "30 right; 60 -");
    assert_eq!((run.coins(), run.at("hero").1, run.velocity("hero")), (1, 2, (0, 0)));
    assert_near(run.at("hero").0, 48 - 12, 2);
}

#[test]
fn recover_passes_over_a_moving_platform() {
    let keys = "legend: { P: 'lift' }, objects: {
        lift: { type: 'platform', width: 48, action: { name: 'path', points: [[0, 4]], speed: 2 } },
        hero: { onButton: { button: 'up', action: 'recover', target: 'self' } } }";
    let run = play(keys, &["@", "## P    "], "25 right; 9 -; 1 up");
    assert_near(run.at("hero").0, 32 - 12, 2);
}

#[test]
fn a_pushable_is_a_solid_with_weight_that_characters_push_along() {
    let keys = "legend: { X: 'x' }, objects: { x: { type: 'item', width: 16, height: 16, pushable: true } }";
    let run = play(keys, &["  X", "@      #", "########"], "20 -; 120 right");
    assert_eq!((run.at("x"), run.at("hero")), ((96, 16), (84, 18)));
    let run = play(keys, &["@ X", "###     ", "", "########"], "20 right; 60 -");
    assert_eq!(run.at("x").1, 32);
}

#[test]
fn a_solid_that_is_not_pushable_stays_and_so_does_one_that_an_enemy_walks_into() {
    let keys = |pushable: bool| {
        format!(
            "legend: {{ X: 'x' }}, objects: {{ x: {{ type: 'obstacle', pushable: {pushable} }} }}"
        )
    };
    assert_eq!(on_floor(&keys(false), "@ X", "60 right").at("x").0, 32);
    assert_eq!(on_floor(&keys(true), "@   X E", "90 -").at("x").0, 64);
}

#[test]
fn modify_changes_a_figure_as_its_key_would() {
    let able = "actions: ['move', 'jump', 'wall_jump', 'dash', 'run', 'glide', 'wall_slide']";
    let inputs = "25 left; 24 left jump; 1 left; 4 left jump; 20 right run; 9 -; 50 jump; \
        12 dash up; 1 -; 12 dash; 50 -";
    let usual = aloft(able, inputs).trail;
    for (stat, value) in [
        ("acceleration", "200"),
        ("friction", "100"),
        ("airControl", "0.5"),
        ("maxFall", "90"),
        ("airJumps", "1"),
        ("fallGravity", "2"),
        ("jumpCut", "0.9"),
        ("wallJump.push", "50"),
        ("wallJump.height", "20"),
        ("wallJump.sameWall", "0"),
        ("runSpeed", "300"),
        ("slideSpeed", "10"),
        ("glideSpeed", "10"),
        ("dash.speed", "100"),
        ("dash.seconds", "0.1"),
        ("dash.directions", "8"),
        ("dash.charges", "2"),
    ] {
        let key = match stat.split_once('.') {
            Some((outer, inner)) => format!("{outer}: {{ {inner}: {value} }}"),
            None => format!("{stat}: {value}"),
        };
        let rule = format!(
            "onStart: {{ action: 'modify', target: 'self', payload: {{ stat: '{stat}', to: {value} }} }}"
        );
        let [by_key, by_rule] = [key, rule].map(|it| aloft(&format!("{able}, {it}"), inputs).trail);
        assert!(by_key != usual, "{stat} changes nothing");
        assert!(by_key == by_rule, "{stat} differs");
    }
}

#[test]
fn a_modifier_works_on_a_figures_default_and_wears_off() {
    let keys = "actions: ['move', 'run'],
        onStart: { action: 'modify', target: 'self', payload: { stat: 'runSpeed', times: 2, seconds: 0.5 } }";
    assert_eq!(
        ["20 right run", "50 right run"].map(|inputs| vx(with_hero(keys, inputs))),
        [360, 180]
    );
}

#[test]
fn a_modifier_can_make_a_solid_pushable() {
    let keys = "legend: { X: 'x' }, objects: { x: { type: 'obstacle',
        onStart: { action: 'modify', target: 'self', payload: { stat: 'pushable', to: 1 } } } }";
    let run = on_floor(keys, "@ X  #", "60 right");
    assert_eq!(run.at("x").0, 64);
}

#[test]
fn what_no_player_steers_has_its_own_acceleration_and_fastest_fall() {
    let keys = "legend: { X: 'x' }, objects: { x: { type: 'enemy', action: 'patrol', acceleration: 60, maxFall: 30 } }";
    assert_eq!(on_floor(keys, "@     X", "20 -").velocity("x").0, -20);
    assert_eq!(play(keys, &["  X", "", "@", "###"], "20 -").velocity("x").1, 30);
}

#[test]
fn a_wall_jump_works_as_far_from_the_wall_as_its_reach() {
    let peak = |reach: u32| {
        let keys = crate::play::hero(&format!(
            "actions: ['move', 'jump', 'wall_jump'], wallJump: {{ reach: {reach} }}"
        ));
        crate::play::on_floor(&keys, "@", "20 jump; 1 -; 30 jump").highest()
    };
    assert!(peak(2) < peak(1) - 30);
}

#[test]
fn a_direction_that_is_pressed_within_the_aim_time_turns_a_dash() {
    let rise = |keys: &str, late: u32| {
        let keys = format!("actions: ['move', 'dash'], dash: {{ directions: 8, {keys} }}");
        2 - crate::play::with_hero(&keys, &format!("{late} dash; 6 up")).highest()
    };
    assert_eq!([rise("", 2), rise("aimTime: 0.05", 4)], [0, 0]);
    assert!(rise("aimTime: 0.05", 3) > 30);
    let keys = "actions: ['move', 'dash'], dash: { directions: 8, aimTime: 0.05 }";
    let hero = crate::play::with_hero(keys, "3 dash; 6 up");
    assert_eq!(
        hero.hero().property(broodling_sim::game::Property::Dashes),
        broodling_sim::Num::ZERO
    );
}
