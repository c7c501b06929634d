//! Walking, jumping and falling from one level into another.

use broodling_sim::Outcome;
use serde_json::{Value, json};

use crate::play::{Run, play_game};

/// The level `a`, whose exits are `exits`, and the level `b`.
fn pair(keys: &str, a: &[&str], exits: &str, b: &[&str], inputs: &str) -> Run {
    let (a, b) = (Value::from(a), Value::from(b));
    let levels =
        format!("[{{ id: 'a', rows: {a}, exits: {{ {exits} }} }}, {{ id: 'b', rows: {b} }}]");
    play_game(&format!("{{ levels: {levels}, {keys} }}"), inputs)
}

#[test]
fn a_run_and_a_jump_go_on_as_if_the_two_were_one_level() {
    let keys = "objects: { hero: { actions: ['move', 'jump', 'dash'] } }";
    let (left, right) =
        (["    ", "    ", "@   ", "####"], ["        ", "     ###", "/#######", "########"]);
    let whole = Value::from_iter(left.iter().zip(right).map(|(a, b)| format!("{a}{b}")));
    for inputs in
        ["70 right", "22 right; 40 right jump", "20 right; 5 right jump; 9 right dash; 30 right"]
    {
        let one = play_game(&format!("{{ levels: [{{ rows: {whole} }}], {keys} }}"), inputs);
        let two = pair(keys, &left, "right: 'b'", &right, inputs);
        let path = |run: &Run| {
            Vec::from_iter(run.trail.iter().map(|it| (it.x.round().rem_euclid(64), it.y)))
        };
        assert_eq!(path(&two), path(&one), "{inputs}");
        assert_eq!((two.state("/level"), two.state("/completed")), (json!("b"), json!([])));
    }
}

#[test]
fn the_offset_chooses_among_several_and_shifts_the_place() {
    let game = |row: &str| {
        format!(
            "{{ levels: [
                {{ rows: ['{row}', '##', '  ', '  ', '@ ', '##'], exits: {{ right: [{{ level: 'up', offset: -32 }}, {{ level: 'down', offset: 64 }}] }} }},
                {{ id: 'up', rows: ['.', '.', '.', '######'] }}, {{ id: 'down', rows: ['.', '######'] }}] }}"
        )
    };
    let (upper, lower) = (play_game(&game("@ "), "40 right"), play_game(&game("  "), "40 right"));
    assert_eq!((upper.state("/level"), upper.at("hero").1), (json!("up"), 34));
    assert_eq!((lower.state("/level"), lower.at("hero").1), (json!("down"), 2));
}

#[test]
fn a_stretch_that_leads_nowhere_or_into_something_solid_is_a_wall() {
    let gate = "legend: { G: 'gate' }, objects: { gate: { type: 'obstacle' } }";
    for (exits, b) in
        [("right: { level: 'b', offset: 16 }", "  "), ("right: 'b'", "# "), ("right: 'b'", "G ")]
    {
        let end = pair(gate, &["@ ", "##"], exits, &[b, "##"], "60 right");
        assert_eq!((end.state("/level"), end.at("hero").0), (json!("a"), 20), "{exits} {b}");
    }
}

#[test]
fn a_fall_goes_on_below_at_any_speed_unless_it_is_solid_there() {
    for most in [60, 480, 9000] {
        let keys = format!("physics: {{ gravity: 90000, maxFall: {most} }}");
        let end = pair(&keys, &["@", "."], "bottom: 'b'", &[".", ".", "#", "."], "90 -");
        assert_eq!((end.state("/level"), end.at("hero")), (json!("b"), (2, 18)));
        let end = pair(&keys, &["@", "."], "bottom: 'b'", &["#", ".", "#"], "90 -");
        assert_eq!(end.world.outcome(), Outcome::Lost);
    }
}

#[test]
fn a_jump_or_a_ladder_leads_up() {
    let end = pair("", &["@", "#"], "top: 'b'", &[".", ".", "="], "60 jump");
    assert_eq!((end.state("/level"), end.at("hero").1), (json!("b"), 18));
    let end = pair("", &[" H", "@H", "##"], "top: 'b'", &["  ", "#H", "#H"], "10 right; 150 up");
    assert_eq!((end.state("/level"), end.at("hero").1), (json!("b"), 2));
    let end = pair("", &["@", "#"], "top: 'b'", &[".", ".", "#"], "60 jump");
    assert_eq!((end.state("/level"), end.highest()), (json!("a"), 0));
}

#[test]
fn only_players_cross_and_the_others_come_along() {
    assert_eq!(
        pair("", &["@#E ", "####"], "right: 'b'", &["...", "###"], "300 -").count("walker"),
        1
    );
    let end =
        pair("players: 2", &["@ @ ", "####"], "right: 'b'", &["....", "####"], "30 - | right");
    assert_eq!(end.state("/level"), "b");
    assert!(end.places("hero").iter().all(|(x, y)| *x < 30 && *y == 2) && end.count("hero") == 2);
}

#[test]
fn those_who_live_in_a_room_are_not_taken_for_the_player() {
    let keys = "legend: { N: 'elder' }, objects: { elder: { type: 'character' } }";
    let end = pair(keys, &["@ ", "##"], "right: 'b'", &["    N", "#####"], "30 right");
    assert_eq!((end.party(), end.count("elder")), (vec!["hero"], 1));
    assert_eq!(
        pair(keys, &["@ ", "##"], "right: 'b'", &["    @", "#####"], "30 right").count("hero"),
        1
    );
}

#[test]
fn a_room_that_is_started_by_itself_begins_on_safe_ground_by_its_way_in() {
    let end =
        pair("", &["#", "@", "#"], "left: 'b'", &["#####", "#  ^ ", "#### "], "level b; 30 -");
    assert_eq!((end.world.outcome(), end.at("hero")), (Outcome::Playing, (34, 18)));
}

#[test]
fn a_triggers_steps_go_on_in_the_next_room() {
    let keys =
        "triggers: { when: { time: 0 }, once: true, do: [{ wait: 1 }, { add: { 'coins': 1 } }] }";
    let end = pair(keys, &["@ ", "##"], "right: 'b'", &["....", "####"], "30 right; 40 -");
    assert_eq!((end.state("/level"), end.coins()), (json!("b"), 1));
}

#[test]
fn an_exit_undoes_no_death() {
    let keys = "triggers: { when: 'player.x >= 25', action: 'kill' }";
    let end = pair(keys, &["@ ", "##"], "right: 'b'", &["..", "##"], "60 right");
    assert_eq!(end.world.outcome(), Outcome::Lost);
    assert_eq!(end.state("/level"), "a");
}
