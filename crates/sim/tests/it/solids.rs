use broodling_sim::Outcome;

use crate::play::{EARN, Run, game, play, try_play, with_x};

fn with_lift(to: &str, rows: &[&str], inputs: &str) -> Run {
    let lift = format!(
        "lift: {{ type: 'platform', speed: 60, action: {{ name: 'path', points: [{to}] }} }}"
    );
    let keys = format!(
        "legend: {{ P: 'lift', C: 'crate' }}, objects: {{ {lift}, crate: {{ type: 'obstacle', gravity: 1 }} }}"
    );
    play(&keys, rows, inputs)
}

#[test]
fn a_rider_stays_flush_on_a_lift_in_every_direction() {
    for to in ["{ x: 0, y: -50 }", "{ x: 0, y: 50 }", "{ x: 33, y: 47 }"] {
        for ticks in [7, 49, 77, 333] {
            let end = with_lift(to, &["@    ", "P    ", " ", " ", " ", " "], &format!("{ticks} -"));
            let (hero, lift) = (end.hero().rect(), end.all("lift")[0].rect());
            assert_eq!((hero.x - lift.x).round(), 2, "{to} after {ticks}");
            assert_eq!(hero.y + hero.height, lift.y, "{to} after {ticks}");
        }
    }
}

#[test]
fn a_lift_carries_a_stack_and_two_lifts_carry_once() {
    let stack = with_lift("{ x: 30, y: -40 }", &["@   ", "C   ", "C   ", "P   "], "50 -");
    assert_eq!((stack.at("hero"), stack.count("crate")), ((32, -38), 2));
    assert_eq!(
        with_lift("{ x: 60, y: 0 }", &["@       ", "PP      "], "4 right; 26 -").at("hero").0,
        37
    );
}

#[test]
fn a_path_mover_pushes_and_what_it_squeezes_dies() {
    assert_eq!(with_lift("{ x: 40, y: 0 }", &["P @    ", "#######"], "40 -").at("hero").0, 56);
    assert_eq!(
        with_lift("{ x: 40, y: 0 }", &["P @#", "####"], "40 -").world.outcome(),
        Outcome::Lost
    );
    assert_eq!(
        with_lift("{ x: 0, y: 40 }", &["P", " ", "@", "#"], "40 -").world.outcome(),
        Outcome::Lost
    );
    let behind_a_crate = with_lift("{ x: 18, y: 0 }", &["PC@ #", "#####"], "18 -");
    assert_eq!((behind_a_crate.at("crate").0, behind_a_crate.at("hero").0), (34, 50));
}

#[test]
fn a_lift_leaves_floating_coins_where_they_are() {
    assert_eq!(with_lift("{ x: 60, y: 0 }", &["@  o  ", "#P o  "], "60 -").all("coin").len(), 2);
}

#[test]
fn a_falling_rock_stops_on_a_head_and_hurts_through_its_bottom() {
    let rock = "type: 'obstacle', gravity: 1, onCollide: { location: 'bottom', action: 'damage' }";
    let keys = format!("legend: {{ X: 'x' }}, objects: {{ x: {{ {rock} }} }}");
    let rows = ["X  ", "   ", "@  ", "###"];
    let end = play(&keys, &rows, "60 -");
    assert_eq!((end.at("x"), end.at("hero"), end.health("hero")), ((0, 18), (2, 34), 90));
    assert_eq!(play(&keys, &rows, "60 -; 40 right").at("x"), (0, 32));
}

#[test]
fn a_solid_is_touched_by_pressing_and_not_by_standing_beside() {
    let keys = format!("type: 'obstacle', onCollide: {{ every: 0, location: 'left', {EARN} }}");
    let pressed = with_x(&keys, "@X", "10 right").coins();
    assert_eq!(pressed, 7);
    assert_eq!(with_x(&keys, "@X", "10 right; 30 -").coins(), pressed);
}

#[test]
fn a_solid_does_not_return_around_a_player() {
    let keys = "type: 'obstacle', returns: 0.2, onCollide: 'remove'";
    assert_eq!(with_x(keys, "@X", "8 right; 60 -").count("x"), 0);
    assert_eq!(with_x(keys, "@X", "8 right; 60 -; 30 right").count("x"), 1);
}

/// A wide floor with crates, which have the given keys, and walkers at the given places.
fn yard(keys: &str, crates: &[(usize, usize)], walkers: &[(usize, usize)]) -> String {
    let locations = |places: &[(usize, usize)]| {
        places.iter().map(|(x, y)| format!("{{ x: {x}, y: {y} }},")).collect::<String>()
    };
    let (crates, walkers) = (locations(crates), locations(walkers));
    let objects = format!(
        "objects: {{ crate: {{ type: 'obstacle', {keys}, locations: [{crates}] }}, \
         walker: {{ onCollide: [], locations: [{walkers}] }} }}"
    );
    let floor = "#".repeat(120);
    game(&objects, &[["@"].as_slice(), &[" "; 59], &[&floor]].concat())
}

fn scattered(count: usize) -> Vec<(usize, usize)> {
    (0..count).map(|i| (800 + i * 7 % 16, 800 + i * 5 % 17)).collect()
}

#[test]
fn a_moving_heap_of_solids_is_refused_by_name() {
    let heap = yard("gravity: 1", &[(800, 800); 500], &[(800, 788); 500]);
    let error = try_play(&heap, "30 -").err().unwrap().to_string();
    assert!(error.contains("checks between solids") && error.contains("is in a heap"), "{error}");
}

#[test]
fn a_wall_of_falling_bricks_is_no_heap() {
    let bricks: Vec<_> = (0..5000).map(|i| (160 + i % 100 * 16, 928 - i / 100 * 16)).collect();
    let end = try_play(&yard("gravity: 1", &bricks, &[]), "30 -").unwrap();
    assert_eq!((end.count("crate"), end.at("crate")), (5000, (160, 944)));
}

#[test]
fn a_crowd_placed_inside_still_solids_is_not_refused() {
    let end = try_play(&yard("gravity: 0", &scattered(6000), &scattered(6000)), "2 -").unwrap();
    assert_eq!((end.world.tick(), end.count("walker")), (2, 6000));
}

#[test]
fn a_level_that_cannot_be_placed_is_refused_without_a_tick() {
    let heap = yard("gravity: 0", &scattered(20_000), &scattered(20_000));
    let error = try_play(&heap, "").err().unwrap().to_string();
    assert!(error.contains("checks between solids"), "{error}");
}

#[test]
fn a_path_mover_pushes_a_loose_crate_through_whoever_is_between() {
    let lifted = with_lift("{ x: 0, y: -40 }", &["C ", "@ ", "P "], "30 -");
    assert_eq!((lifted.at("hero").1, lifted.at("crate").1), (-12, -28));
    let pushed = with_lift("{ x: 30, y: 0 }", &["P@C    ", "#######"], "30 -");
    assert_eq!((pushed.at("hero").0, pushed.at("crate").0), (46, 58));
    let walled = with_lift("{ x: 30, y: 0 }", &["P@C#", "####"], "30 -");
    assert_eq!(walled.world.outcome(), Outcome::Lost);
}

fn with_thin_lift(speed: u32, to_y: i32, rows: &[&str], inputs: &str) -> Run {
    let path = format!("action: {{ name: 'path', points: [{{ x: 0, y: {to_y} }}] }}");
    let lift = format!("lift: {{ type: 'platform', collidable: 'top', speed: {speed}, {path} }}");
    let crates = "crate: { type: 'obstacle', gravity: 1 }";
    play(
        &format!("legend: {{ P: 'lift', C: 'crate' }}, objects: {{ {lift}, {crates} }}"),
        rows,
        inputs,
    )
}

#[test]
fn a_lift_that_is_solid_only_on_top_raises_a_whole_stack_and_crushes_nobody() {
    let stack = with_thin_lift(60, -40, &["C ", "@ ", "C ", "C ", "P "], "30 -");
    assert_eq!((stack.at("hero").1, stack.at("crate").1), (-12, -28));
    let roofed = with_thin_lift(60, -40, &["#", "C", "@", "P", "#"], "60 -");
    assert_eq!((roofed.world.outcome(), roofed.count("crate")), (Outcome::Playing, 1));
}

#[test]
fn down_and_jump_drop_through_a_lift_at_any_point_of_its_way() {
    let rows = [["@", "P"].as_slice(), &[" "; 12], &["#"]].concat();
    for (speed, to_y) in [(40, 60), (200, 60), (900, 100), (120, -8)] {
        for wait in 1..40 {
            let end = with_thin_lift(speed, to_y, &rows, &format!("{wait} -; 1 down jump; 90 -"));
            assert_eq!(end.at("hero").1, 210, "at {speed} after {wait}");
        }
    }
}

#[test]
fn a_rule_that_spawns_for_each_of_a_crowd_stops_at_the_limit() {
    let bee = "bee: { type: 'hitbox', onTime: { every: 0.01, action: 'spawn', target: 'bee', payload: 'bee' } }";
    let keys = format!("legend: {{ B: 'bee' }}, objects: {{ {bee} }}");
    let error = try_play(&game(&keys, &["@  BB", "#####"]), "20 -").err().unwrap();
    assert!(error.to_string().contains("bee"), "{error}");
}
