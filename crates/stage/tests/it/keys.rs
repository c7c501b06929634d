use broodling_stage::{Device, Options, Scheme, Stage, Stroke};

use crate::{act, game, moves, panel, playing, position};

fn field(top_level: &str) -> String {
    format!("{{ {top_level} levels: [{{ rows: ['     @           F', '##################'] }}] }}")
}

/// How far the player rises in the next second and a half.
fn rise(stage: &mut Stage, script: &str) -> i64 {
    let ground = position(stage, 0).1;
    act(stage, script);
    let heights = (0..90).map(|_| {
        stage.tick();
        ground - position(stage, 0).1
    });
    heights.max().unwrap()
}

#[test]
fn held_keys_last_until_released_and_the_quickest_tap_counts() {
    let mut stage = playing(&field(""), Scheme::Held);
    act(&mut stage, "+right 3 +d -right 3 +left 2 -left 1 -d 1 space 2");
    assert_eq!(moves(&stage), "2 -, 6 right, 2 left, 1 right, 1 -, 1 jump, 1 -");
    assert!(stage.ui().status.contains("Held keys"));
}

#[test]
fn losing_the_focus_lets_go() {
    for scheme in [Scheme::Held, Scheme::Sticky] {
        let mut stage = playing(&field(""), scheme);
        act(&mut stage, "+right 3");
        stage.release_all(Device::Keyboard);
        act(&mut stage, "3");
        assert_eq!(moves(&stage), "2 -, 3 right, 3 -");
    }
}

#[test]
fn a_sticky_direction_stays_on_through_a_jump_until_the_opposite_or_a_stop_key() {
    let mut stage = playing(&field(""), Scheme::Sticky);
    act(&mut stage, "right 5 z 20 left 5 down 5 left 1 . 1");
    assert_eq!(moves(&stage), "2 -, 5 right, 7 right jump, 13 right, 5 left, 5 -, 1 left, 1 -");
    assert!(stage.ui().status.contains("Sticky keys"));
}

#[test]
fn sticky_keys_have_a_full_and_a_short_jump_and_a_repeat_does_not_cut_one_short() {
    let jump = |script| rise(&mut playing(&field(""), Scheme::Sticky), script);
    assert!((55..=57).contains(&jump("space")));
    assert!((55..=57).contains(&jump("space 10 space 2 space 2 space")));
    assert!((18..=40).contains(&jump("z")), "{}", jump("z"));
}

#[test]
fn a_sticky_second_jump_comes_at_the_top_of_the_first() {
    let json = field("objects: { hero: { actions: ['move', 'jump', 'double_jump'] } },");
    assert!(rise(&mut playing(&json, Scheme::Sticky), "space 10 space") >= 108);
}

#[test]
fn sticky_up_catches_a_ladder_on_the_run_and_climbs_to_its_top() {
    let json = "{ levels: [{ rows: ['      F', '###H###', '   H   ', '   H   ', '   H   ', '@  H   ', '#######'] }] }";
    let mut stage = playing(json, Scheme::Sticky);
    act(&mut stage, "right 8 up 150");
    let (x, y) = position(&stage, 0);
    assert!((36..64).contains(&x) && y == 2, "{x} {y}");
}

#[test]
fn stopping_then_jumping_stays_on_a_platform_and_down_then_jump_drops() {
    let json = "{ levels: [{ rows: ['@    F', '======', '', '######'] }] }";
    let mut stage = playing(json, Scheme::Sticky);
    act(&mut stage, "right 5 down 5 space 70");
    assert_eq!(position(&stage, 0).1, 2);
    act(&mut stage, "down 10 space 70");
    assert_eq!(position(&stage, 0).1, 34);
}

#[test]
fn a_sticky_flier_goes_two_ways_at_once_and_the_opposite_key_stops_each() {
    let mut stage = playing(&field("objects: { hero: { gravity: 0 } },"), Scheme::Sticky);
    act(&mut stage, "right up 40 down 2 left 2");
    assert_eq!(moves(&stage), "2 -, 40 right up, 2 right, 2 -");
}

#[test]
fn players_share_the_keyboard_or_use_a_device_of_their_own() {
    let mut stage = playing(&field("players: 2,"), Scheme::Held);
    act(&mut stage, "+a +right 3 -a -right");
    stage.key(Device::Of(1), "pad_a", Stroke::Press);
    stage.key(Device::Of(1), "a", Stroke::Press);
    stage.key(Device::Of(7), "d", Stroke::Press);
    act(&mut stage, "2");
    assert!(moves(&stage).ends_with("3 left | right, 2 - | left jump"), "{}", moves(&stage));
}

#[test]
fn an_authors_keys_replace_the_usual_ones_unless_they_cant_be_typed() {
    let json = field("controls: [{ jump: ['w'], right: ['shift'] }],");
    let mut held = playing(&json, Scheme::Held);
    act(&mut held, "space z right 1 w shift 1");
    assert_eq!(moves(&held), "3 -, 1 right jump");
    let mut sticky = playing(&json, Scheme::Sticky);
    act(&mut sticky, "right 1");
    assert_eq!(moves(&sticky), "2 -, 1 right");
}

#[test]
fn a_key_chosen_in_the_menu_is_remembered() {
    let mut stage = playing(&field(""), Scheme::Held);
    act(&mut stage, "escape down down down down enter enter x escape escape");
    assert!(stage.take_changes().has_new_progress);
    let options =
        Options { progress: stage.progress().clone(), skips_title: true, ..Options::default() };
    let mut later = Stage::new(game(&field("")), options);
    act(&mut later, "a 1 x 1");
    assert_eq!(moves(&later), "1 -, 1 left");
    assert_eq!(later.ui().hints[0][0], ("X →".to_owned(), "run".to_owned()));
}

#[test]
fn an_absent_players_character_waits_and_is_then_towed_along() {
    let (air, floor) = (" ".repeat(70), "#".repeat(80));
    let json = format!("{{players: 2, levels: [{{rows: ['', '', '@@  #{air}F', '{floor}']}}]}}");
    let mut stage = playing(&json, Scheme::Held);
    stage.set_away(1, true);
    let waiting_at = position(&stage, 1);
    act(&mut stage, "+d 20 +space 20 -space 200");
    assert_eq!(position(&stage, 1), waiting_at);
    assert!(position(&stage, 0).0 < 340);
    // The wall stops it until the player who is present jumps.
    act(&mut stage, "200 +space 20 -space 600");
    assert!(panel(&stage).starts_with("You win!"));
}

#[test]
fn the_keys_show_again_when_a_character_gains_the_use_of_one() {
    for (ability, key, use_of_it) in [("shoot", "X", "shoot"), ("wall_jump", "Space", "wall jump")]
    {
        let json = format!(
            "{{legend: {{p: 'gift'}}, levels: [{{rows: ['@ p F', '#####']}}], objects: {{gift: \
            {{type: 'item', onCollide: {{action: 'grant', payload: '{ability}'}}}}}}}}"
        );
        let mut stage = playing(&json, Scheme::Held);
        act(&mut stage, "600");
        assert!(stage.ui().hints.is_empty());
        act(&mut stage, "+right 16 -right 60");
        assert!(stage.ui().hints[0].contains(&(key.to_owned(), use_of_it.to_owned())));
    }
}
