//! Ice, belts, wind, water and harmful ground, as tiles and as objects.

use crate::play::{Run, assert_near, play};

/// `%` is the surface as a tile, and `X` as an object that fills a cell. `B` is a box with weight,
/// and `G` a ghost with none.
fn with_surface(solid: bool, surface: &str, hero: &str, rows: &[&str], inputs: &str) -> Run {
    let (tile, kind) = if solid { ("solid", "obstacle") } else { ("empty", "hitbox") };
    let keys = format!(
        "physics: {{ gravity: 600, maxFall: 200 }},
         legend: {{ '%': {{ tile: '{tile}', {surface} }}, X: 'x', B: 'box', G: 'ghost' }},
         objects: {{ x: {{ type: '{kind}', {surface} }}, hero: {{ {hero} }},
             box: {{ type: 'item', gravity: 1 }}, ghost: {{ type: 'item' }} }}"
    );
    play(&keys, rows, inputs)
}

/// Plays with tiles and with objects, which must come to the same.
#[track_caller]
fn both(solid: bool, surface: &str, hero: &str, rows: &[&str], inputs: &str) -> Run {
    let of_objects: Vec<String> = rows.iter().map(|row| row.replace('%', "X")).collect();
    let of_objects: Vec<&str> = of_objects.iter().map(String::as_str).collect();
    let run = with_surface(solid, surface, hero, rows, inputs);
    assert_eq!(run.trail, with_surface(solid, surface, hero, &of_objects, inputs).trail);
    run
}

const FLOOR: &str = "%%%%%%%%%%%%%%%%%%%%";

#[test]
fn on_ice_any_change_of_speed_takes_a_tenth_of_a_second_over_the_grip() {
    let speed = |inputs| both(true, "grip: 0.1", "", &["@", FLOOR], inputs).velocity("hero").0;
    assert_eq!([speed("1 -; 30 right"), speed("1 -; 60 right")], [60, 120]);
    assert_eq!([speed("1 -; 60 right; 30 -"), speed("1 -; 60 right; 60 -")], [60, 0]);
}

#[test]
fn grip_multiplies_acceleration_and_friction() {
    let hero = "acceleration: 240, friction: 120";
    let speed = |inputs| both(true, "grip: 0.5", hero, &["@", FLOOR], inputs).velocity("hero").0;
    assert_eq!([speed("1 -; 30 right"), speed("1 -; 60 right; 30 -")], [60, 90]);
}

#[test]
fn ice_does_not_reach_into_the_air() {
    let run = both(true, "grip: 0.1", "", &["@", FLOOR], "1 -; 2 jump; 6 right jump");
    assert_eq!(run.velocity("hero").0, 120);
}

/// How far the hero goes in the last half second, across and down.
fn last_stretch(run: &Run) -> (i64, i64) {
    let [from, to] = [31, 1].map(|back| run.trail[run.trail.len() - back]);
    ((to.x - from.x).round(), (to.y - from.y).round())
}

#[test]
fn a_belt_adds_its_drift_and_steering_and_jumping_still_work() {
    let belt = |inputs| both(true, "drift: { x: 40 }", "", &["       @", FLOOR], inputs);
    let ways = ["40 -", "40 right", "40 left"].map(|inputs| last_stretch(&belt(inputs)).0);
    assert_eq!(ways, [20, 80, -40]);
    assert_eq!(belt("5 -; 40 jump").highest(), 2 - 56);
}

#[test]
fn a_belt_carries_whatever_has_weight() {
    let run = both(true, "drift: { x: -30 }", "", &["@      B G", FLOOR], "60 -");
    assert_near(run.at("box").0, 116 - 30, 1);
    assert_eq!(run.at("ghost").0, 148);
}

#[test]
fn wind_moves_what_is_in_it_and_no_further() {
    let rows = ["@%%%%%", "####################"];
    let wind = |inputs| both(false, "drift: { x: 60 }", "", &rows, inputs);
    assert_eq!(last_stretch(&wind("5 right; 45 -")), (30, 0));
    assert_near(wind("5 right; 200 -").at("hero").0, 96, 1);
}

#[test]
fn an_updraught_is_taken_off_the_speed_of_a_fall() {
    let rows = [&["@"][..], &["%"; 20]].concat();
    assert_eq!(last_stretch(&both(false, "drift: { y: -80 }", "", &rows, "60 -")), (0, 60));
}

#[test]
fn what_has_no_weight_ignores_wind_and_liquid() {
    let keys = "objects: { hero: { actions: 'shoot' } }, legend: { '%': { liquid: true, drift: { x: -50, y: 50 } } }";
    let shot = |row| play(keys, &[row, "############"], "1 shoot; 20 -").at("shot");
    assert_eq!(shot("@ %%%%%%%%"), shot("@"));
}

/// The hero drops into a pool whose surface is at 16 and whose bottom is at 176.
fn in_a_pool(inputs: &str) -> Run {
    both(false, "liquid: true", "", &[&["@"][..], &["%"; 10], &["#"]].concat(), inputs)
}

#[test]
fn in_a_liquid_gravity_and_the_fastest_fall_are_a_quarter() {
    assert_eq!(in_a_pool("60 -").velocity("hero").1, 50);
    let speed = |inputs| in_a_pool(inputs).velocity("hero").1;
    assert_eq!(speed("240 -; 22 jump") - speed("240 -; 10 jump"), 12 * 10 / 4);
}

#[test]
fn each_press_of_jump_in_a_liquid_is_a_stroke_of_half_the_jumps_height() {
    let bottom = 176 - 14;
    assert_eq!(in_a_pool("240 -").at("hero").1, bottom);
    assert_eq!(in_a_pool("240 -; 1 jump; 36 -").at("hero").1, bottom - 28);
    assert_eq!(
        in_a_pool(&format!("240 -; {}", "1 jump; 36 -; ".repeat(3))).at("hero").1,
        bottom - 84
    );
}

#[test]
fn a_swimmer_can_leap_out_at_the_surface() {
    // Its head is a pixel under the surface, where a stroke would lift it half as far.
    let run = both(false, "liquid: true", "height: 15", &["@", "%", "#"], "60 -; 40 jump");
    assert_eq!(run.trail[59].y.round(), 17);
    assert_near(run.highest(), 17 - 56, 8);
    // The usual hero, standing in a pool of one cell. It weighs less until its centre is out.
    assert_near(
        both(false, "liquid: true", "", &["@", "%", "#"], "60 -; 40 jump").highest(),
        18 - 56,
        12,
    );
}

#[test]
fn a_thing_swims_only_once_its_centre_is_in_the_liquid() {
    let rows = ["@%", "##"];
    let hero = "onTime: { every: 0, if: 'self.swimming', action: 'add' }, speed: 20";
    let swims = |inputs| both(false, "liquid: true", hero, &rows, inputs).coins() > 0;
    assert_eq!([swims("20 right; 9 -"), swims("30 right; 9 -")], [false, true]);
}

#[test]
fn a_harmful_tile_hurts_a_player_twice_a_second() {
    let keys = "legend: { '%': { tile: 'solid', damage: 10 } }";
    let run = |inputs| play(keys, &["@   E", "%%%%%%%%"], inputs);
    assert_eq!(["1 -", "30 -", "31 -"].map(|inputs| run(inputs).health("hero")), [90, 90, 80]);
    assert_eq!(run("31 -").health("walker"), 20);
}

#[test]
fn a_harmful_tile_hurts_from_the_side_and_from_within_but_not_from_afar() {
    for (tile, inputs, health) in
        [("solid", "20 right", 90), ("empty", "20 right", 90), ("solid", "20 -", 100)]
    {
        let keys = format!("legend: {{ '%': {{ tile: '{tile}', damage: 10 }} }}");
        assert_eq!(play(&keys, &["@%", "####"], inputs).health("hero"), health, "{tile} {inputs}");
    }
}

#[test]
fn a_harmful_tile_respects_mercy_and_sets_off_on_hurt() {
    let keys = "legend: { '%': { tile: 'solid', damage: 10 } },
        objects: { hero: { mercy: 5, onHurt: 'add' } }";
    let run = play(keys, &["@", "%"], "100 -");
    assert_eq!((run.health("hero"), run.coins()), (90, 1));
}

#[test]
fn spikes_that_point_another_way_have_a_box_to_match() {
    for (points, wanted) in [
        ("up", [16, 8, 16, 8]),
        ("down", [16, 0, 16, 8]),
        ("right", [16, 0, 8, 16]),
        ("left", [24, 0, 8, 16]),
    ] {
        let keys = format!("objects: {{ spikes: {{ points: '{points}' }} }}");
        let run = play(&keys, &["@^", "###"], "15 right");
        let rect = run.all("spikes")[0].rect();
        assert_eq!(
            [rect.x, rect.y, rect.width, rect.height].map(|it| it.round()),
            wanted,
            "{points}"
        );
        assert_eq!(run.health("hero"), 75, "{points}");
    }
}
