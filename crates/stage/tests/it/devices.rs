//! Keyboards that lack keys, gamepads, and guests at devices of their own.

use broodling_stage::{Device, Options, Scheme, Stage, Stroke};

use crate::{act, game, moves, panel, playing};

const TO_KEYS: &str = "escape down down down down enter";

fn field(top_level: &str) -> String {
    format!("{{ {top_level} levels: [{{ rows: ['     @           F', '##################'] }}] }}")
}

fn tap(stage: &mut Stage, player: u8, keys: &str) {
    for key in keys.split(' ') {
        stage.key(Device::Of(player), key, Stroke::Press);
        stage.key(Device::Of(player), key, Stroke::Release);
    }
}

#[test]
fn a_button_on_a_modifier_has_its_usual_keys_where_none_is_reported() {
    let mut stage = playing(&field("controls: [{ jump: ['ctrl', 'pad_b'] }],"), Scheme::Held);
    act(&mut stage, "space 1");
    stage.set_has_modifiers(false);
    act(&mut stage, "space 1");
    assert_eq!(moves(&stage), "3 -, 1 jump");
    assert_eq!(stage.ui().hints[0][1], ("Space".into(), "jump".into()));
}

#[test]
fn ctrl_is_kept_only_in_play_and_only_if_it_is_a_button() {
    let json = field("controls: [{ shoot: ['ctrl'] }],");
    assert!(!playing(&field(""), Scheme::Held).keeps_ctrl(Device::Keyboard));
    assert!(!playing(&json, Scheme::Sticky).keeps_ctrl(Device::Keyboard));
    let mut stage = playing(&json, Scheme::Held);
    assert!(stage.keeps_ctrl(Device::Keyboard));
    stage.pause();
    assert!(!stage.keeps_ctrl(Device::Keyboard));
}

#[test]
fn a_control_that_loses_its_only_key_is_given_the_old_one_and_the_menu_says_so() {
    let mut stage = playing(&field(""), Scheme::Held);
    act(&mut stage, &format!("{TO_KEYS} down down down down down enter space"));
    let shown = panel(&stage);
    assert!(shown.starts_with("Keys|Space is taken from Jump, which now has X.|"), "{shown}");
    act(&mut stage, "enter a");
    assert!(panel(&stage).starts_with("Keys|A is taken from Left, which now has ←.|"));
    act(&mut stage, "escape escape x 1 a 1");
    assert_eq!(moves(&stage), "2 -, 1 jump, 1 shoot");
}

#[test]
fn a_gamepads_button_is_chosen_beside_the_keys_and_remembered() {
    let mut stage = playing(&field(""), Scheme::Sticky);
    tap(&mut stage, 0, "pad_start pad_down pad_down pad_down pad_down pad_a");
    tap(&mut stage, 0, "pad_down pad_down pad_down pad_down pad_a pad_x");
    let shown = panel(&stage);
    assert!(shown.contains("|Jump=Space or Pad X|Shoot=X or J or Pad A|"), "{shown}");
    let progress = stage.progress().clone();
    let options = Options { progress, skips_title: true, ..Options::default() };
    let mut later = Stage::new(game(&field("")), options);
    for key in ["pad_x", "pad_a", "space"] {
        tap(&mut later, 0, key);
        later.tick();
    }
    assert_eq!(moves(&later), "1 jump, 1 shoot, 1 jump");
}

#[test]
fn a_guests_keys_and_sound_are_their_own() {
    let mut stage = playing(&field("players: 2,"), Scheme::Held);
    stage.set_own_keyboards(true);
    tap(&mut stage, 1, "escape down enter down down down enter enter");
    tap(&mut stage, 0, "h");
    stage.choose_for(0, 1);
    tap(&mut stage, 1, "g escape escape g");
    tap(&mut stage, 0, "g h");
    stage.tick();
    tap(&mut stage, 0, "a");
    stage.tick();
    assert!(moves(&stage).ends_with("1 - | left, 1 left"), "{}", moves(&stage));
    assert_eq!([0, 1].map(|player| stage.is_muted_for(player)), [false, true]);
    assert!(!stage.take_changes().has_new_progress);
}

#[test]
fn a_guest_who_comes_joins_at_the_title_or_at_the_next_restart() {
    let json = field("controls: [{}, {}],");
    let mut at_title = Stage::new(game(&json), Options::default());
    at_title.make_room_for(2);
    assert_eq!(at_title.world().player_count(), 1);
    at_title.make_room_for(1);
    assert_eq!(at_title.world().player_count(), 2);

    let mut stage = playing(&json, Scheme::Held);
    stage.make_room_for(1);
    assert_eq!((stage.world().player_count(), stage.world().tick()), (1, 2));
    act(&mut stage, "escape down down down down down enter");
    assert_eq!(stage.world().player_count(), 2);
}
