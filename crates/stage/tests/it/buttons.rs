//! Run, and a game's own buttons.

use broodling_stage::{Device, Scheme, Stage, Stroke};

use crate::{act, moves, panel, playing};

/// A game whose rules watch these buttons.
fn watching(buttons: &[&str], top_level: &str) -> String {
    let rules: Vec<_> =
        buttons.iter().map(|it| format!("{{button: '{it}', action: 'add'}}")).collect();
    let (rules, rows) = (rules.join(", "), "['  @      F', '##########']");
    format!(
        "{{ {top_level} objects: {{sign: {{onCollide: [{rules}]}}}}, levels: [{{rows: {rows}}}] }}"
    )
}

fn hints(stage: &Stage, player: usize) -> String {
    let hints = stage.ui().hints.swap_remove(player);
    hints.iter().map(|(keys, what)| format!("{keys} {what}")).collect::<Vec<_>>().join(", ")
}

fn open_keys_menu(stage: &mut Stage) {
    act(stage, "escape");
    choose(stage, "Keys");
}

fn choose(stage: &mut Stage, label: &str) {
    let items = stage.ui().panel.unwrap().items;
    stage.choose(items.iter().position(|it| crate::written(&it.label).starts_with(label)).unwrap());
}

#[test]
fn a_game_that_has_no_use_for_run_does_not_offer_it() {
    let mut stage = playing(&watching(&["up"], ""), Scheme::Held);
    act(&mut stage, "r shift v pad_rt 1");
    assert_eq!(moves(&stage), "3 -");
    assert_eq!(stage.touch_buttons(0).len(), 5);
    open_keys_menu(&mut stage);
    assert!(!panel(&stage).contains("Run"), "{}", panel(&stage));
}

#[test]
fn the_buttons_that_rules_watch_have_keys_hints_and_touch_buttons() {
    let own = "buttons: {spin: {keys: 'q', label: 'Spin!'}, dig: {}, idle: {}},";
    let mut stage = playing(&watching(&["spin", "dig", "run", "dash"], own), Scheme::Held);
    let all = "← → walk, Space jump, C dash, Shift run, Q Spin!, B Dig, ↑ climb";
    assert_eq!(hints(&stage, 0), all);
    let touch: Vec<_> = stage.touch_buttons(0).into_iter().skip(5).map(|it| it.label).collect();
    assert_eq!(touch, ["Dash", "Run", "Spin!", "Dig"]);
    act(&mut stage, "+q 2 +shift -q b 1 -shift");
    for key in ["pad_rt", "pad_lt", "pad_rb"] {
        stage.key(Device::Of(0), key, Stroke::Press);
    }
    act(&mut stage, "1");
    assert_eq!(moves(&stage), "2 -, 2 spin, 1 run dig, 1 run spin dig");
}

#[test]
fn a_default_key_gives_way_and_a_free_one_takes_its_place() {
    let keys = "buttons: {spin: 'r', dig: 'shift', wave: 'x'}, controls: {jump: 'x'},";
    let stage = playing(&watching(&["spin", "dig", "wave", "run"], keys), Scheme::Sticky);
    assert!(
        hints(&stage, 0).contains("F run on/off, R Spin, B Dig, G Wave"),
        "{}",
        hints(&stage, 0)
    );
}

#[test]
fn four_players_at_one_keyboard_each_have_a_key_for_every_button() {
    let keys = "players: 4, buttons: {a: 'q', b: {}, c: {}, d: {}}, controls: [{}, {b: 'f2'}],";
    let stage = playing(&watching(&["a", "b", "c", "d", "run"], keys), Scheme::Sticky);
    let mut bound = stage.bound_keys(Device::Keyboard);
    bound.sort();
    bound.dedup();
    assert_eq!(bound.len(), 4 * 15);
    assert!(hints(&stage, 0).contains("Q A") && hints(&stage, 1).contains("' A, F2 B"));
}

#[test]
fn with_sticky_keys_run_toggles_shows_that_it_is_on_and_a_held_key_counts_once() {
    let mut stage = playing(&watching(&["run"], ""), Scheme::Sticky);
    act(&mut stage, "r 10 escape escape 10");
    assert!(stage.ui().status.starts_with("Run is on"));
    act(&mut stage, "r 10");
    assert_eq!(moves(&stage), "2 -, 20 run, 10 -");
    assert!(stage.ui().status.starts_with("Sticky keys"));
    act(&mut stage, "r 30 r 2 r 2 r 2 r 20");
    assert!(stage.ui().status.starts_with("Run is on"));
}

#[test]
fn a_key_chosen_for_a_games_own_button_is_kept_by_its_name() {
    let mut stage = playing(&watching(&["dig"], "buttons: ['spin', 'dig'],"), Scheme::Held);
    open_keys_menu(&mut stage);
    choose(&mut stage, "Dig");
    act(&mut stage, "u");
    let progress = stage.progress().clone();
    let mut later = playing(&watching(&["dig"], "buttons: ['dig'],"), Scheme::Held);
    later.set_progress(progress);
    act(&mut later, "u 1");
    assert_eq!(moves(&later), "2 -, 1 dig");
}

#[test]
fn with_sticky_keys_a_jump_pressed_in_the_air_glides_until_a_hop() {
    let json = "{objects: {hero: {actions: ['move', 'jump', 'glide']}},
        levels: {rows: ['@', '', '', '', '', '', '', '', '', '', '', '  F', '###']}}";
    let mut stage = playing(json, Scheme::Sticky);
    act(&mut stage, "space 60 z 12");
    assert_eq!(moves(&stage), "2 -, 60 jump, 1 -, 7 jump, 4 -");
}

#[test]
fn a_character_that_can_run_is_told_how_and_goes_faster() {
    let json = "{objects: {hero: {actions: ['move', 'run']}},
        levels: {rows: ['@                   F', '#####################']}}";
    let gone = |script| {
        let mut stage = playing(json, Scheme::Held);
        assert_eq!(hints(&stage, 0), "← → walk, Shift run");
        act(&mut stage, script);
        crate::position(&stage, 0).0
    };
    assert!(gone("+shift +right 60") > gone("+right 60") + 40);
}

#[test]
fn with_sticky_keys_down_in_the_air_aims_until_the_landing_and_the_run_goes_on() {
    let moves_with = |aim: bool, script| {
        let json = format!(
            "{{objects: {{hero: {{actions: ['move', 'shoot'], weapon: {{aim: {aim}}}}}}},
            levels: {{rows: ['@', '', '', '', '', '', '', '', '', '', '', '', '', '',
                '                   F', '####################']}}}}"
        );
        let mut stage = playing(&json, Scheme::Sticky);
        act(&mut stage, script);
        moves(&stage)
    };
    let fall = moves_with(true, "right 2 down 2 x 60");
    let held: Vec<_> = fall.split(", ").map(|line| line.split_once(' ').unwrap().1).collect();
    assert_eq!(held, ["-", "right", "right down", "right down shoot", "right down", "right"]);
    assert!(moves_with(true, "right 2 down 2 left 2").ends_with("2 right down, 2 left down"));
    assert!(moves_with(true, "right 2 down 2 up 2").ends_with("2 right down, 2 right up"));
    assert!(moves_with(true, "right 2 down 2 . 2").ends_with("2 right down, 2 -"));
    // On the ground, or with nothing to aim, it is still the stop key.
    assert!(moves_with(true, "60 right 2 down 2").ends_with("2 right, 2 -"));
    assert!(moves_with(false, "right 2 down 2").ends_with("2 right, 2 -"));
}
