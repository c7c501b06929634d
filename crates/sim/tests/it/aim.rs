//! Aimed shots, melee weapons, attached things and knockback.

use broodling_sim::game::Facing;

use crate::play::{Run, assert_near, hero, on_floor, play, with_hero, with_x};

/// The hero is in mid-air, with `x` four cells to its right and three above. Both are one size.
fn in_the_open(hero: &str, x: &str, inputs: &str) -> Run {
    let keys = format!(
        "legend: {{ X: 'x' }}, objects: {{ hero: {{ gravity: 0, speed: 0, actions: 'shoot', {hero} }},
            x: {{ type: 'enemy', gravity: 0, width: 12, height: 14, {x} }} }}"
    );
    play(&keys, &["", "       X    ", "", "", "   @", "", "", ""], inputs)
}

fn shot_by_rule(payload: &str) -> (i64, i64) {
    let rule = format!("onButton: {{ button: 'up', action: 'shoot', payload: {{ {payload} }} }}");
    in_the_open(&rule, "", "3 up").velocity("shot")
}

#[test]
fn a_shot_goes_at_its_angle_and_speed() {
    assert_eq!(shot_by_rule("angle: 90"), (0, 240));
    assert_eq!(shot_by_rule("angle: -150, speed: 100"), (-87, -50));
    assert_eq!(shot_by_rule("speed: 'self.health / 2'"), (50, 0));
}

#[test]
fn a_shot_toward_something_hits_it() {
    let rule = "onButton: { button: 'up', action: 'shoot', payload: { toward: 'x' } }";
    assert_eq!(in_the_open(rule, "", "40 up").health("x"), 80);
}

#[test]
fn an_angle_is_added_to_the_way_toward_a_target() {
    assert_eq!(shot_by_rule("toward: 'x', angle: 90, speed: 100"), (60, 80));
}

#[test]
fn a_shot_toward_nobody_goes_ahead() {
    assert_eq!(shot_by_rule("toward: 'coin'"), (240, 0));
}

#[test]
fn a_weapon_and_a_shooter_are_aimed_by_the_same_keys() {
    let weapon = in_the_open("weapon: { angle: -90, speed: 70 }", "", "3 shoot");
    assert_eq!(weapon.velocity("shot"), (0, -70));
    assert_eq!(in_the_open("weapon: { toward: 'x' }", "", "1 shoot; 40 -").health("x"), 80);
    let shooter = |aim: &str, inputs| {
        in_the_open("", &format!("action: {{ name: 'shooter', every: 1, {aim} }}"), inputs)
    };
    assert_eq!(shooter("angle: 90, speed: 70", "63 -").velocity("shot"), (0, 70));
    assert_eq!(shooter("toward: 'player'", "100 -").health("hero"), 80);
}

#[test]
fn an_aimed_weapon_fires_in_the_eight_ways_that_can_be_held() {
    for (held, velocity) in [
        ("", (100, 0)),
        ("right", (100, 0)),
        ("right down", (71, 71)),
        ("down", (0, 100)),
        ("left down", (-71, 71)),
        ("left", (-100, 0)),
        ("left up", (-71, -71)),
        ("up", (0, -100)),
        ("right up", (71, -71)),
    ] {
        let run = in_the_open("weapon: { aim: true, speed: 100 }", "", &format!("3 shoot {held}"));
        assert_eq!(run.velocity("shot"), velocity, "{held}");
    }
    assert_eq!(in_the_open("", "", "3 shoot up").velocity("shot"), (240, 0));
}

fn spawning(payload: &str, inputs: &str) -> Run {
    let keys = format!(
        "objects: {{ x: {{ width: 4, height: 4 }}, hero: {{ onButton: [{{ button: 'down', action: 'remove' }},
            {{ button: 'up', action: 'spawn', payload: {{ object: 'x', {payload} }} }}] }} }},
         party: ['hero', 'hero']"
    );
    on_floor(&keys, "     @", inputs)
}

/// How far the centre of `x` is to the right of the hero's.
fn lead(run: &Run) -> i64 {
    (run.all("x")[0].rect().x - run.hero().rect().x).round() + 2 - 6
}

#[test]
fn ahead_is_mirrored_when_the_target_faces_left() {
    assert_eq!(lead(&spawning("ahead: 20", "1 up")), 16);
    assert_eq!(lead(&spawning("ahead: 20", "1 left; 9 -; 1 up")), -16);
}

#[test]
fn an_attached_thing_moves_and_turns_with_its_target() {
    let attached = |inputs| spawning("ahead: 20, attach: true", inputs);
    let leaping = attached("1 up; 15 right jump");
    assert_eq!((lead(&leaping), leaping.at("x").1), (16, leaping.at("hero").1));
    let turned = attached("1 up; 15 left");
    assert_eq!((lead(&turned), turned.all("x")[0].facing()), (-16, Facing::Left));
    assert_eq!(spawning("ahead: 20", "1 up; 15 left").at("x"), (102, 2));
}

#[test]
fn an_attached_thing_goes_when_its_target_does() {
    assert_eq!(spawning("attach: true", "1 up; 5 down").count("x"), 0);
    assert_eq!(spawning("attach: false", "1 up; 5 down").count("x"), 1);
}

const CUTS: &str = "onCollide: { with: 'enemy', every: 0, action: 'damage', payload: 10 }";

fn fencing(blade: &str, rows: &[&str], inputs: &str) -> Run {
    let keys = format!(
        "legend: {{ X: 'x' }}, objects: {{ x: {{ type: 'enemy' }},
            blade: {{ type: 'hitbox', width: 40, height: 6, {blade} }},
            hero: {{ actions: ['move', 'jump', 'shoot'], weapon: {{ object: 'blade', melee: true, aim: true }} }} }}"
    );
    play(&keys, rows, inputs)
}

const YARD: [&str; 2] = ["     @", "############"];

#[test]
fn a_blade_stands_against_the_wielders_front_and_moves_with_it() {
    assert_eq!(fencing("", &YARD, "1 shoot").at("blade"), (94, 6));
    let run = fencing("", &YARD, "1 shoot; 8 right jump");
    assert_eq!(run.at("blade"), (run.at("hero").0 + 12, run.at("hero").1 + 4));
    let run = fencing("", &YARD, "1 shoot; 8 left");
    assert_eq!(run.at("blade").0, run.at("hero").0 - 40);
}

#[test]
fn a_blade_lasts_its_lifetime_or_a_fifth_of_a_second() {
    let left =
        |blade, ticks: u32| fencing(blade, &YARD, &format!("1 shoot; {ticks} -")).count("blade");
    assert_eq!([left("", 11), left("", 12)], [1, 0]);
    assert_eq!([left("lifetime: 0.5", 29), left("lifetime: 0.5", 30)], [1, 0]);
}

#[test]
fn a_blade_hits_each_thing_once_a_swing() {
    let healths = |inputs| {
        let run = fencing(CUTS, &["X@XX  X", "#######"], inputs);
        run.all("x").iter().map(|it| it.health().round()).collect::<Vec<_>>()
    };
    assert_eq!(healths("1 shoot; 30 -"), [100, 90, 90, 100]);
    assert_eq!(healths("1 shoot; 30 -; 1 shoot; 30 -"), [100, 80, 80, 100]);
}

#[test]
fn a_blade_that_leaves_a_thing_and_comes_back_does_not_hit_it_again() {
    let run = fencing(CUTS, &["   @X", "#######"], "1 shoot; 2 -; 3 left; 3 right; 9 -");
    assert_eq!(run.health("x"), 90);
}

#[test]
fn an_aimed_blade_strikes_up_and_in_the_air_down() {
    let blade_of = |inputs| {
        let run = fencing("", &YARD, inputs);
        let (blade, hero) = (run.all("blade")[0].rect(), run.hero().rect());
        [blade.x - hero.x, blade.y - hero.y, blade.width, blade.height].map(|it| it.round())
    };
    assert_eq!(blade_of("1 -; 1 shoot up"), [3, -40, 6, 40]);
    assert_eq!(blade_of("9 jump; 1 jump shoot down"), [3, 14, 6, 40]);
    assert_eq!(blade_of("1 -; 1 shoot down"), [12, 4, 40, 6]);
}

#[test]
fn a_downward_strike_can_bounce_off_spikes() {
    let pogo = "onCollide: { with: 'spikes', action: 'jump', target: 'player' }";
    let rows = ["@", "", "", "", "^", "#"];
    let run = fencing(pogo, &rows, "8 -; 1 shoot down; 15 -");
    assert!(run.velocity("hero").1 < 0 && run.health("hero") == 100);
    assert_eq!(fencing(pogo, &rows, "24 -").health("hero"), 75);
}

#[test]
fn away_pushes_along_the_line_between_the_centres() {
    let rule = "onButton: { button: 'up', action: 'push', target: 'x', payload: { away: 100 } }";
    assert_eq!(in_the_open(rule, "", "2 up").velocity("x"), (80, -60));
    let with_lift = rule.replace("away", "y: -15, away");
    assert_eq!(in_the_open(&with_lift, "", "2 up").velocity("x"), (80, -75));
}

#[test]
fn away_knocks_back_from_either_side() {
    let keys = "type: 'item', width: 12, height: 14, onCollide: { action: 'push', payload: { away: 200 } }";
    assert_eq!(with_x(keys, "    @X", "9 right").velocity("hero").0, -200);
    assert_eq!(with_x(keys, "   X@", "9 left").velocity("hero").0, 200);
}

#[test]
fn a_thing_that_pushes_itself_goes_away_from_the_other() {
    let keys =
        hero("onCollide: { with: 'goal', action: 'push', target: 'self', payload: { away: 200 } }")
            .replacen("hero:", "goal: { onCollide: [], height: 14 }, hero:", 1);
    assert_eq!(on_floor(&keys, "    @F", "9 right").velocity("hero").0, -200);
}

#[test]
fn a_blade_knocks_away_from_its_wielder_even_what_is_behind_its_middle() {
    let blade = "onCollide: { with: 'enemy', action: 'push', payload: { away: 100 } }";
    assert_near(fencing(blade, &["@X", "######"], "1 shoot; 3 -").velocity("x").0, 100, 1);
}

#[test]
fn a_weapon_that_is_not_aimed_strikes_ahead_whatever_is_held() {
    let run = with_hero("actions: 'shoot', weapon: { object: 'shot', melee: true }", "2 shoot up");
    assert_eq!(run.at("shot"), (14, 7));
}
