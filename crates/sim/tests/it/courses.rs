//! The behaviours that keep to a course: orbits, rebounds, crawling, and paths that loop or pause.

use std::collections::BTreeSet;

use broodling_sim::Command;

use crate::play::{begin, game};

/// Where `x` is at first and after each tick, to the nearest pixel.
fn course(keys: &str, rows: &[&str], ticks: usize) -> Vec<(i64, i64)> {
    let keys = format!("legend: {{ X: 'x' }}, objects: {{ x: {{ {keys} }} }}");
    let (mut world, _) = begin(&game(&keys, rows), "");
    let place = |_| {
        let x = world.things().find(|it| world.game()[it.object()].id == "x").unwrap().rect();
        world.step(Command::Tick(Default::default())).unwrap();
        (x.x.round(), x.y.round())
    };
    (0..=ticks).map(place).collect()
}

/// `x` is at 48, 48.
const OPEN: [&str; 8] = ["", "", "", "   X", "", "", "@", "########"];

#[test]
fn an_orbit_circles_its_place_once_in_its_time() {
    let quarters = |every: &str| {
        let keys = format!("action: {{ name: 'orbit', radius: 20, every: {every} }}");
        course(&keys, &OPEN, 60).into_iter().step_by(15).collect::<Vec<_>>()
    };
    assert_eq!(quarters("1"), [(68, 48), (48, 68), (28, 48), (48, 28), (68, 48)]);
    assert_eq!(quarters("-1"), [(68, 48), (48, 28), (28, 48), (48, 68), (68, 48)]);
}

#[test]
fn an_orbit_does_not_drift() {
    let laps = course("action: { name: 'orbit', radius: 33, every: 0.35 }", &OPEN, 2100);
    assert_eq!(laps[..21], laps[2079..2100]);
}

#[test]
fn a_bouncer_flies_straight_and_rebounds_from_every_side() {
    let rows = ["#######", "#     #", "# X   #", "#     #", "#######", "@", "#"];
    let keys = "type: 'enemy', facing: 'right', action: { name: 'bounce', speed: 84.853 }";
    let places = course(keys, &rows, 300);
    assert_eq!(places[10], (44, 46));
    let (xs, ys): (BTreeSet<i64>, BTreeSet<i64>) = places.iter().copied().unzip();
    assert_eq!(
        [xs.first(), xs.last(), ys.first(), ys.last()],
        [16, 84, 16, 52].each_ref().map(Some)
    );
    let moving = places.windows(2).filter(|it| it[0].0 != it[1].0 && it[0].1 != it[1].1);
    assert!(moving.count() > 280);
}

const CRAWLER: &str = "type: 'enemy', facing: 'right', action: { name: 'crawl', speed: 60 }";

/// Which of these corners it passes, in order.
fn corners_passed(places: &[(i64, i64)], corners: [(i64, i64); 4]) -> Vec<usize> {
    let is_at = |(x, y): (i64, i64), at: &(i64, i64)| (x - at.0).abs() + (y - at.1).abs() <= 2;
    let corner = |place: &(i64, i64)| corners.iter().position(|at| is_at(*place, at));
    let mut passed: Vec<usize> = places.iter().filter_map(corner).collect();
    passed.dedup();
    passed
}

#[test]
fn a_crawler_goes_round_the_inside_of_a_room() {
    let places = course(CRAWLER, &["#####", "#   #", "# X #", "#####", "@", "#"], 140);
    assert_eq!(corners_passed(&places, [(52, 36), (52, 16), (16, 16), (16, 36)]), [0, 1, 2, 3, 0]);
    assert!(places.iter().all(|(x, y)| [16, 52].contains(x) || [16, 36].contains(y)));
}

#[test]
fn a_crawler_goes_round_the_outside_of_a_block() {
    let places = course(CRAWLER, &["", "  X", "  ##", "", "", "@", "#######"], 190);
    assert_eq!(corners_passed(&places, [(64, 20), (64, 48), (20, 48), (20, 20)]), [0, 1, 2, 3, 0]);
    assert!(places.iter().all(|(x, y)| [20, 64].contains(x) || [20, 48].contains(y)));
}

fn along(options: &str, ticks: usize) -> Vec<(i64, i64)> {
    let keys =
        format!("action: {{ name: 'path', speed: 60, points: [[30, 0], [30, 40]], {options} }}");
    course(&keys, &OPEN, ticks).iter().map(|(x, y)| (x - 48, y - 48)).collect()
}

#[test]
fn a_path_that_loops_goes_from_its_last_point_straight_to_its_start() {
    let looped = along("loop: true", 150);
    assert_eq!([70, 95, 120, 150].map(|tick| looped[tick]), [(30, 40), (15, 20), (0, 0), (30, 0)]);
    assert_eq!(along("loop: false", 95)[95], (30, 15));
}

#[test]
fn a_path_pauses_at_each_point() {
    let places = along("pause: 0.5", 140);
    let expected = [(30, 0), (30, 0), (30, 10), (30, 40), (30, 40), (30, 30)];
    assert_eq!([30, 60, 70, 100, 130, 140].map(|tick| places[tick]), expected);
}
