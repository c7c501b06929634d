//! Gentle slopes, which take two cells to rise by one.

use broodling_sim::{Num, Thing, World};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::play::{begin, game, play};

const LEGEND: &str = "legend: { u: { tile: 'slope_up', gentle: true }, d: { tile: 'slope_down', gentle: true },
    U: { tile: 'slope_up', gentle: 'high' }, D: { tile: 'slope_down', gentle: 'high' }, X: 'x', P: 'lift' }";

fn keys(hero: &str, x: &str, lift: &str) -> String {
    format!("{LEGEND}, objects: {{ hero: {{ {hero} }}, x: {{ {x} }}, lift: {{ {lift} }} }}")
}

fn watch(keys: &str, rows: &[&str], inputs: &str, watch: impl FnMut(&World)) {
    let (mut world, mut playback) = begin(&game(keys, rows), &inputs.replace(';', "\n"));
    playback.run(&mut world, None, watch).unwrap();
}

fn thing<'w>(world: &'w World, id: &str) -> Thing<'w> {
    world.things().find(|thing| world.game()[thing.object()].id == id).unwrap()
}

/// Level stretches, gentle slopes and steep ones, end to end in any order, with `start` at the left.
fn hills(start: char, pieces: &[&str]) -> Vec<String> {
    const ROWS: usize = 20;
    let (mut rows, mut floor) = (vec![String::new(); ROWS], ROWS / 2);
    for piece in ["####"].iter().chain(pieces).chain(&["####"]) {
        floor -= usize::from(piece.starts_with(['u', '/']));
        for (y, row) in rows.iter_mut().enumerate() {
            let fill = if y < floor { " " } else { "#" }.repeat(piece.len());
            row.push_str(if y == floor { piece } else { &fill });
        }
        floor += usize::from(piece.starts_with(['d', '\\']));
    }
    rows[ROWS / 2 - 1].replace_range(1..2, &start.to_string());
    rows
}

fn pieces() -> impl Strategy<Value = Vec<&'static str>> {
    let piece = prop::sample::select(vec!["uu", "uu", "dd", "dd", "/", "\\", "#"]);
    prop::collection::vec(piece, 1..8)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::with_cases(120) })]

    #[test]
    fn a_box_of_any_width_keeps_its_feet_and_its_pace_at_any_speed(
        pieces in pieces(),
        speed in prop_oneof![20..200_u32, 200..5000_u32],
        width in prop_oneof![0.5..16.0, 16.0..46.0],
    ) {
        let keys = keys(&format!("speed: {speed}, width: {width:.2}"), "", "");
        let rows = hills('@', &pieces);
        let ticks = rows[0].len() as u32 * 16 * 60 / speed + 15;
        let trail = |rows: Vec<String>| {
            let (rows, mut trail): (Vec<_>, _) = (rows.iter().map(String::as_str).collect(), Vec::new());
            watch(&keys, &rows, &format!("{ticks} right; {ticks} left"), |world| {
                let hero = thing(world, "hero");
                trail.push((hero.rect().x, hero.is_standing()));
            });
            trail
        };
        prop_assert_eq!(trail(rows), trail(hills('@', &vec!["#"; pieces.concat().len()])));
    }

    #[test]
    fn a_walker_patrols_from_end_to_end(pieces in pieces(), speed in 30..600_u32, width in 2..40_u32) {
        let mut rows = hills('X', &pieces);
        rows[0].replace_range(0..1, "@");
        let length = rows[0].len() as u32 * 16;
        let keys = keys("gravity: 0", &format!("extends: 'walker', speed: {speed}, width: {width}"), "");
        let (rows, mut ends): (Vec<_>, _) = (rows.iter().map(String::as_str).collect(), Vec::new());
        watch(&keys, &rows, &format!("{} -", 3 * length * 60 / speed), |world| {
            let x = thing(world, "x");
            assert!(x.is_standing());
            ends.extend([0, length - width].into_iter().find(|end| x.rect().x == Num::whole((*end).into())));
        });
        ends.dedup();
        prop_assert_eq!(&ends[..3], [0, length - width, 0]);
    }
}

#[test]
fn a_box_rises_by_half_of_what_it_walks_and_is_drawn_with_its_middle_on_the_slope() {
    let rows = ["    uu##", "@ uu####", "########"];
    let mut ticks_on_it = 0;
    watch(&keys("", "", ""), &rows, "60 right", |world| {
        let hero = thing(world, "hero");
        let (right, bottom) = (hero.rect().x + Num::whole(12), hero.rect().y + Num::whole(14));
        if (Num::whole(44)..Num::whole(96)).contains(&right) {
            ticks_on_it += 1;
            let line = Num::whole(48) - right * Num::ratio(1, 2);
            assert_eq!(((bottom - line) * Num::whole(50)).round(), 0);
            assert_eq!((hero.sink() * Num::whole(10)).round(), 30);
        }
    });
    assert!(ticks_on_it > 20);
}

#[test]
fn a_jump_from_a_slope_is_as_high_as_any_and_nothing_slides_down() {
    let stand = |inputs| play(&keys("", "", ""), &[" @  ", "uu##", "####"], inputs);
    let (_, y) = stand("30 -").at("hero");
    assert_eq!(stand("200 -").at("hero"), (18, y));
    assert_eq!(stand("30 -; 60 jump").highest(), y - 56);
}

#[test]
fn the_tall_side_of_either_half_and_the_foot_of_a_high_one_are_walls() {
    for speed in [40, 3000] {
        let keys = keys(&format!("speed: {speed}"), "", "");
        for row in ["@ d ", "@ D ", "@ U "] {
            assert_eq!(play(&keys, &[row, "####"], "90 right").at("hero"), (20, 2), "{row}");
        }
        assert_eq!(play(&keys, &["@ u#", "####"], "90 right").at("hero"), (36, -6));
    }
}

#[test]
fn a_shot_flies_over_a_low_half_and_ends_on_a_high_one() {
    let shots = |row| {
        let keys = keys("actions: 'shoot', height: 24", "", "");
        play(&keys, &[&" ".repeat(20), row, &"#".repeat(20)], "1 shoot; 30 -").count("shot")
    };
    assert_eq!(["@ ud", "@ uudd"].map(shots), [1, 0]);
}

#[test]
fn a_lift_shoves_a_crate_up_a_slope_and_sets_its_rider_down_on_one() {
    let mover = |x, y| {
        format!(
            "type: 'platform', speed: 60, action: {{ name: 'path', points: [{{ x: {x}, y: {y} }}] }}"
        )
    };
    let shover = keys("", "type: 'obstacle', gravity: 1", &format!("height: 40, {}", mover(80, 0)));
    let rows = ["        @", "         ", "PX uu####", "#########"];
    assert_eq!(play(&shover, &rows, "80 -").at("x"), (96, 16));
    let lowerer = keys("", "", &format!("collidable: 'top', {}", mover(0, 48)));
    assert_eq!(play(&lowerer, &["@  ", "P  ", "uu#", "###"], "48 -").at("hero"), (2, 27));
}

#[test]
fn a_walker_turns_where_a_slope_ends_over_a_pit() {
    let keys = keys("", "extends: 'walker'", "");
    assert_eq!(play(&keys, &["     X    @", "  uu###dd #", "  ####### #"], "900 -").count("x"), 1);
}
