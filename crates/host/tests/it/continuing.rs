//! What Continue, Start and the ways of starting a level over keep.

use broodling_host::Host;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use sim::{Inputs, Outcome, Start};
use stage::Options;

use crate::{
    DEATH, KEEPSAKE, Memory, TO_THE_BENCH, TO_THE_CAVE, act, assert_replays, choose, continued,
    game, menu, opened, playing, standing,
};

const AT_THE_CAVE: &str = "cave: coins 2, deaths 0, best 0, lives 3, dash";

fn in_the_cave(json: &str) -> (Host, Memory) {
    let mut storage = Memory::default();
    let mut host = playing(json, &mut storage);
    act(&mut host, &mut storage, TO_THE_CAVE);
    (host, storage)
}

fn with(keys: &str) -> String {
    KEEPSAKE.replacen('{', &format!("{{ {keys},"), 1)
}

#[test]
fn continue_is_chosen_at_first_and_brings_back_what_was_earned() {
    let (_, mut storage) = in_the_cave(KEEPSAKE);
    let mut later = opened(KEEPSAKE, &mut storage);
    assert_eq!(menu(&later), "Keepsake|Start|>Continue=Cave");
    act(&mut later, &mut storage, "enter +left 20");
    assert_eq!(standing(&later), AT_THE_CAVE);
    assert_replays(&later);
}

#[test]
fn start_and_play_again_ask_first_and_keep_only_the_records() {
    let (mut host, mut storage) = in_the_cave(KEEPSAKE);
    act(&mut host, &mut storage, &format!("{DEATH} up 30"));
    let before = storage.progress.clone();
    for (mut host, item) in [(opened(KEEPSAKE, &mut storage), "Start"), (host, "Play again")] {
        storage.progress.clone_from(&before);
        for refusal in ["30 enter", "escape"] {
            choose(&mut host, item);
            assert!(menu(&host).ends_with("replaced.|>No, keep it|Yes, start over"));
            act(&mut host, &mut storage, refusal);
            assert!(menu(&host).contains(item) && storage.progress == before);
        }
        choose(&mut host, item);
        choose(&mut host, "Yes, start over");
        act(&mut host, &mut storage, "5");
        assert_eq!(standing(&host), "field: coins 0, deaths 0, best 2, lives 3");
        assert_replays(&host);
        let mut later = opened(KEEPSAKE, &mut storage);
        assert_eq!(menu(&later), "Keepsake|>Start|Continue");
        choose(&mut later, "Start");
        assert_eq!(standing(&later), standing(&host));
    }
}

#[test]
fn a_restart_and_a_reload_go_back_to_the_entry_and_a_retry_gives_the_lives_back() {
    let mut storage = Memory::default();
    let mut host = playing(KEEPSAKE, &mut storage);
    act(&mut host, &mut storage, &format!("{DEATH} {TO_THE_CAVE} +left 40 -left {DEATH} escape"));
    assert_eq!(standing(&host), "cave: coins 3, deaths 2, best 0, lives 1");
    choose(&mut host, "Restart level");
    act(&mut host, &mut storage, "+left 40 -left");
    assert_eq!(standing(&host), "cave: coins 3, deaths 2, best 0, lives 2, dash");
    assert_replays(&host);
    host.reload(&Ok((game(KEEPSAKE), None)));
    assert_eq!(standing(&host), "cave: coins 2, deaths 2, best 0, lives 2, dash");
    act(&mut host, &mut storage, &format!("{DEATH} {DEATH}"));
    choose(&mut host, "Try this level again");
    assert_eq!(standing(&host), "cave: coins 2, deaths 4, best 0, lives 3, dash");
    assert_replays(&host);
}

#[test]
fn until_something_is_carried_a_reload_shows_an_edit_to_how_the_game_begins() {
    let mut storage = Memory::default();
    let mut host = playing(KEEPSAKE, &mut storage);
    act(&mut host, &mut storage, &format!("{DEATH} +right 20"));
    let edited = KEEPSAKE
        .replace(r#"["hero", "hero"]"#, "[]")
        .replace("\"deaths\": 0", "coins: 9, deaths: 0");
    host.reload(&Ok((game(&edited), None)));
    assert_eq!(standing(&host), "field: coins 9, deaths 1, best 0, lives 1");
}

#[test]
fn a_death_is_counted_at_once_even_in_the_first_level() {
    let mut storage = Memory::default();
    let mut host = playing(KEEPSAKE, &mut storage);
    for deaths in 1..=2 {
        act(&mut host, &mut storage, "30 down 1");
        let later = continued(KEEPSAKE, &mut storage);
        assert_eq!(standing(&later), format!("field: coins 0, deaths {deaths}, best 0, lives 3"));
        act(&mut host, &mut storage, "30");
    }
}

#[test]
fn without_autosave_only_the_action_saves_and_it_saves_the_spot() {
    let json = with("autosave: false");
    let (mut host, mut storage) = in_the_cave(&json);
    act(&mut host, &mut storage, DEATH);
    assert_eq!(storage.writes, 0);
    act(&mut host, &mut storage, TO_THE_BENCH);
    assert_eq!(host.stage().ui().status, "Saved");
    act(&mut host, &mut storage, "+right 60 -right down 2 escape");
    choose(&mut host, "Restart level");
    host.close(&mut storage);
    let later = continued(&json, &mut storage);
    assert_eq!(standing(&later), "cave: coins 3, deaths 2, best 0, lives 2");
    assert!(later.stage().world().party(0).next().unwrap().rect().x.round() < 40);
}

#[test]
fn a_play_that_skips_the_title_leaves_continue_alone() {
    let (mut host, mut storage) = in_the_cave(KEEPSAKE);
    act(&mut host, &mut storage, TO_THE_BENCH);
    let at_the_bench = standing(&host);
    let replay = Inputs::parse("90 right\n1 down\n60 -\n1 up").unwrap();
    let cave = Start { level: host.stage().game().level_named("cave"), ..Start::default() };
    let to_a_win = format!("{TO_THE_CAVE} {TO_THE_BENCH} {DEATH} up 30");
    for (options, best) in [
        (Options { replay: Some(replay), ..Options::default() }, "best 0"),
        (Options { start: cave, skips_title: true, ..Options::default() }, "best 0"),
        (Options { skips_title: true, ..Options::default() }, "best 3"),
    ] {
        let mut host = Host::new(game(KEEPSAKE), options);
        host.load_progress(&mut storage).unwrap();
        act(&mut host, &mut storage, &to_a_win);
        assert_eq!(host.stage().world().outcome(), Outcome::Won);
        choose(&mut host, "Play again");
        act(&mut host, &mut storage, TO_THE_CAVE);
        assert_eq!(menu(&host), "");
        host.close(&mut storage);
        let later = continued(KEEPSAKE, &mut storage);
        assert_eq!(standing(&later), at_the_bench.replace("best 0", best));
    }
}

#[test]
fn the_players_settings_and_sound_are_kept_but_not_those_of_a_flag() {
    let mut storage = Memory::default();
    let mut host = playing(KEEPSAKE, &mut storage);
    act(&mut host, &mut storage, "escape down right down right down left");
    let chosen = menu(&host).replace('>', "");
    assert!(chosen.contains("Pace=130|Sound=off"), "{chosen}");
    let paused = |mut host: Host, storage: &mut Memory| {
        act(&mut host, storage, "escape");
        assert_replays(&host);
        menu(&host).replace('>', "")
    };
    assert_eq!(paused(playing(KEEPSAKE, &mut storage), &mut storage), chosen);

    let (keepsake, mut storage) = (game(KEEPSAKE), Memory::default());
    let settings = vec![(keepsake.setting_named("pace").unwrap(), sim::Num::whole(200))];
    let start = Start { settings, ..Start::default() };
    let options = Options { start, is_muted: true, skips_title: true, ..Options::default() };
    let mut flagged = Host::new(keepsake, options);
    flagged.load_progress(&mut storage).unwrap();
    act(&mut flagged, &mut storage, &format!("{TO_THE_CAVE} escape down down down left"));
    let later = continued(&KEEPSAKE.replace("120", "90"), &mut storage);
    assert!(paused(later, &mut storage).contains("Pace=90|Sound=on"));
}

#[test]
fn a_setting_that_a_rule_changed_goes_on_with_continue_but_not_with_start() {
    let json =
        with("triggers: [{ when: { progress: 30 }, once: true, set: { 'runtime.pace': 150 } }]");
    let (_, mut storage) = in_the_cave(&json);
    for (mut host, pace) in
        [(continued(&json, &mut storage), 150), (playing(&json, &mut storage), 120)]
    {
        host.stage_mut().pause();
        assert!(menu(&host).contains(&format!("Pace={pace}|")), "{}", menu(&host));
    }
}

#[test]
fn the_player_is_told_if_their_level_is_gone_and_keeps_the_rest() {
    let (_, mut storage) = in_the_cave(KEEPSAKE);
    let mut later = opened(&KEEPSAKE.replace("\"cave\"", "\"pit\""), &mut storage);
    assert!(menu(&later).contains("is gone") && menu(&later).ends_with(">Continue"));
    choose(&mut later, "Continue");
    assert_eq!(standing(&later), AT_THE_CAVE.replace("cave", "pit"));
    assert_replays(&later);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 16, ..Config::default() })]

    #[test]
    fn whatever_is_pressed_the_recording_replays_and_the_next_visit_reads_what_was_kept(
        steps in proptest::collection::vec(proptest::sample::select(&[
            TO_THE_CAVE, TO_THE_CAVE, TO_THE_BENCH, DEATH, "up 30", "escape", "enter 3", "down enter",
            "escape up up enter", "escape up enter", "escape down right escape",
        ][..]), 0..12),
    ) {
        let mut storage = Memory::default();
        let mut host = playing(KEEPSAKE, &mut storage);
        act(&mut host, &mut storage, &steps.join(" "));
        assert_replays(&host);
        host.close(&mut storage);
        let later = opened(KEEPSAKE, &mut storage);
        prop_assert_eq!(later.stage().progress(), host.stage().progress());
    }
}

#[test]
fn a_guest_who_comes_late_plays_from_the_next_restart_and_is_in_the_progress() {
    let json = with("controls: [{}, {}]");
    let (mut host, mut storage) = in_the_cave(&json);
    host.stage_mut().make_room_for(1);
    host.stage_mut().pause();
    choose(&mut host, "Restart level");
    act(&mut host, &mut storage, "5");
    assert_eq!((standing(&host).as_str(), host.stage().world().party(1).count()), (AT_THE_CAVE, 3));
    assert_replays(&host);
    act(&mut host, &mut storage, "+a +left 90");
    assert_eq!(continued(&json, &mut storage).stage().world().player_count(), 2);
}
