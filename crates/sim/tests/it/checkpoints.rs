use broodling_sim::Outcome;
use serde_json::json;

use crate::play::{Run, play, play_game};

/// The trigger fires as the hero passes the middle of the level.
fn halfway(objects: &str, rows: &[&str], inputs: &str) -> Run {
    let trigger = "triggers: { when: { progress: 50 }, once: true, action: 'checkpoint' }";
    let keys = format!("party: ['hero', 'hero'], {trigger}, legend: {{ X: 'x' }}");
    play(&format!("{keys}, objects: {{ x: {{ {objects} }} }}"), rows, inputs)
}

#[test]
fn one_that_is_set_in_a_fall_to_death_goes_to_the_last_firm_ground() {
    let (top, gap) = ("@                   ", "#########   ########");
    let pit = halfway("", &[top, gap, gap, gap], "80 right; 200 -");
    let lava = "type: 'hitbox', width: 16, height: 16, onCollide: 'kill'";
    let pool =
        halfway(lava, &[top, gap, "#########XXX########", &"#".repeat(20)], "84 right; 200 -");
    for end in [pit, pool] {
        assert_eq!((end.party().len(), end.at("hero").1), (2, 2));
        assert!((132..=138).contains(&end.at("hero").0), "{:?}", end.at("hero"));
    }
}

#[test]
fn one_that_is_set_in_a_jump_over_safe_ground_stays_in_the_air() {
    let rows = ["@                   ", "################  ##"];
    let end = halfway("", &rows, "66 right; 30 right jump; 60 right");
    let back = end.trail.windows(2).find(|pair| pair[1].x < pair[0].x).unwrap()[1];
    assert!((148..=158).contains(&back.x.round()) && back.y.round() < -10, "{back:?}");
}

#[test]
fn one_that_any_player_reaches_is_every_players() {
    let flag = "objects: { flag: { type: 'hitbox', onCollide: 'checkpoint' } }";
    let keys = format!("players: 2, party: 'hero', legend: {{ C: 'flag' }}, {flag}");
    let rows = ["", "", "", "", "@       C                ", "############          ###"];
    let end = play(&keys, &rows, "48 right | right; 30 right jump | right; 30 right | right; 60 -");
    assert_eq!([end.state("/players/0/x"), end.state("/players/1/x")], [json!(130), json!(130)]);
}

#[test]
fn returning_on_the_door_that_one_came_by_does_not_use_it() {
    let door = |level: u32, at: &str| {
        let payload = format!("{{ level: {level}, at: '{at}' }}");
        format!("{{ type: 'hitbox', onCollide: {{ action: 'goto_level', payload: {payload} }} }}")
    };
    let objects = format!("{{ there: {}, back: {} }}", door(2, "back"), door(1, "there"));
    let levels = "[{ rows: ['@  D   ', '#######'] }, { rows: [' B     F', '###   ##'] }]";
    let game = format!(
        "{{ party: 'hero', legend: {{ D: 'there', B: 'back' }}, objects: {objects}, levels: {levels} }}"
    );
    let returned = play_game(&game, "50 right; 90 -");
    assert_eq!((returned.state("/level"), returned.party().len()), (json!("2"), 1));
    assert_eq!(returned.world.outcome(), Outcome::Playing);
    let stepped_off_and_on = play_game(&game, "50 right; 90 -; 10 right; 20 left");
    assert_eq!(stepped_off_and_on.state("/level"), json!("1"));
}
