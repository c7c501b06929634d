use broodling_sim::Num;

use crate::play::{on_floor, play, with_x};

#[test]
fn a_patrol_turns_at_walls_and_walks_off_ledges_only_if_told_to() {
    assert_eq!(on_floor("", "@# E", "37 -").at("walker"), (38, 4));
    let rows = ["@   E  ", "#  ### "];
    assert_eq!(play("", &rows, "900 -").count("walker"), 1);
    let careless = "objects: { walker: { action: { name: 'patrol', turnAtLedges: false } } }";
    assert_eq!(play(careless, &rows, "120 -").count("walker"), 0);
}

#[test]
fn a_patrol_crosses_a_hill_and_turns_at_the_end_of_a_ramp() {
    assert!(play("", &["@#    /#\\ E", "###########"], "170 -").at("walker").0 < 60);
    let ramp = play("", &["@   \\ E #", "#   #####"], "2000 -");
    assert!(ramp.all("walker")[0].is_standing());
}

#[test]
fn a_chaser_comes_only_within_range_and_rests_on_arriving() {
    let chaser = "type: 'enemy', action: 'chase'";
    assert_eq!(with_x(chaser, "@      X", "60 -").at("x").0, 114);
    let arrived = with_x(chaser, "@    X", "200 -");
    assert_eq!((arrived.at("x").0, arrived.all("x")[0].velocity()[0]), (2, Num::ZERO));
}

#[test]
fn a_weightless_chaser_flies_and_one_that_flees_stops_out_of_range() {
    let bat = "legend: { X: 'x' }, objects: { x: { type: 'enemy', gravity: 0, action: 'chase' } }";
    assert_eq!(play(bat, &["   X", "    ", "@   ", "####"], "200 -").at("x"), (2, 35));
    assert_eq!(
        with_x("type: 'enemy', action: { name: 'flee', range: 50 }", "@X", "300 -").at("x").0,
        52
    );
}

#[test]
fn chasing_wins_over_patrolling_while_in_range() {
    assert_eq!(
        with_x("type: 'enemy', facing: 'right', action: ['chase', 'patrol']", "@  X", "30 -")
            .at("x")
            .0,
        30
    );
}

#[test]
fn a_hopper_jumps_its_height_at_its_interval() {
    let hopper = "type: 'enemy', jumpHeight: 20, action: 'hop'";
    assert_eq!(
        [59, 72, 119, 132].map(|ticks| with_x(hopper, "@ X", &format!("{ticks} -")).at("x").1),
        [4, -16, 4, -16]
    );
}

#[test]
fn a_path_goes_to_and_fro_through_its_points_and_through_walls() {
    let mover = "type: 'enemy', speed: 60, action: { name: 'path', points: [{ x: 60, y: 0 }, { x: 90, y: -40 }] }";
    let after = |ticks: u32| with_x(mover, "@ X#", &format!("{ticks} -")).at("x");
    assert_eq!(
        [60, 110, 160, 220, 2200 + 30].map(after),
        [(94, 4), (124, -36), (94, 4), (34, 4), (64, 4)]
    );
}

#[test]
fn a_shooter_fires_first_after_its_interval_the_way_it_faces() {
    let turret = "type: 'enemy', facing: 'right', action: { name: 'shooter', every: 1 }";
    assert_eq!(
        [59, 60, 120].map(|ticks| with_x(turret, "@ X", &format!("{ticks} -")).count("shot")),
        [0, 1, 2]
    );
    assert!(with_x(turret, "@ X", "90 -").at("shot").0 > 150);
}

#[test]
fn a_dropper_hangs_until_a_player_is_beneath() {
    let keys = "legend: { X: 'x' }, objects: { x: { type: 'enemy', action: 'drop' } }";
    let rows = ["   X    ", "        ", "@       ", "########"];
    assert_eq!(play(keys, &rows, "60 -").at("x").1, 4);
    assert_eq!(play(keys, &rows, "60 right").at("x").1, 36);
}

#[test]
fn a_sleeper_waits_for_the_view_while_others_out_of_view_run() {
    let row = format!("@{}X", " ".repeat(29));
    assert_eq!(with_x("extends: 'walker'", &row, "60 -").at("x").0, 442);
    assert_eq!(
        with_x("extends: 'walker', asleep: true, lifetime: 0.5", &row, "60 -").at("x").0,
        482
    );
    assert!(with_x("extends: 'walker', asleep: true", &row, "170 right; 60 -").at("x").0 < 450);
}

#[test]
fn a_lifetime_ends_and_what_returns_is_back_as_placed() {
    let keys = "extends: 'walker', lifetime: 1, returns: 0.5";
    assert_eq!(
        [59, 60, 89, 90].map(|ticks| with_x(keys, "@       X", &format!("{ticks} -")).count("x")),
        [1, 0, 0, 1]
    );
    assert_eq!(with_x(keys, "@       X", "90 -").at("x").0, 129);
}
