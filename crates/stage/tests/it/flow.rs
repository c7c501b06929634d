use broodling_stage::{Cue, Device, Options, Scheme, SoundRef, Stage, Stroke};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use sim::{Inputs, Outcome};

use crate::{act, game, moves, panel, playing, position, written};

const TWO_LEVELS: &str = "{ title: 'Walk', ending: 'You found {coins}.', levels: [
    { rows: ['@ o F', '#####'] },
    { id: 'pit', name: 'The Pit', music: 'cave', rows: ['F  @  ', '####  '] }] }";

const SHOP: &str = "{ levels: [{ rows: ['  @ o s  E  o F', '###############'] }],
    legend: { s: 'seller' },
    runtimeConfiguration: { pace: { type: 'number', default: 120, label: 'Pace' } },
    objects: { hero: { speed: 'runtime.pace' },
               seller: { type: 'item', onCollide: { action: 'trigger_dialog', payload: 'shop' } } },
    dialogs: [{ dialogID: 'shop', dialog: 'You have {coins}.\\u001b[2J\\nBuy?', responses: {
        sword: { text: 'Sword', if: { variable: 'coins', atLeast: 9 }, action: 'win' },
        gift: { text: 'Gift', action: 'add', payload: { variable: 'coins', amount: 2 } },
        no: 'No' } }] }";

fn replayed(json: &str, recording: &str) -> Stage {
    let (game, inputs) = (game(json), Inputs::parse(recording).unwrap());
    let options =
        Options { start: inputs.start(&game).unwrap(), replay: Some(inputs), ..Options::default() };
    let mut stage = Stage::new(game, options);
    act(&mut stage, "3000");
    stage
}

#[test]
fn the_title_holds_the_world_still_until_start() {
    let mut stage = Stage::new(game(TWO_LEVELS), Options::default());
    act(&mut stage, "30");
    assert_eq!((panel(&stage).as_str(), stage.world().tick()), ("Walk|Start|(Continue)", 0));
    act(&mut stage, "enter 5");
    assert_eq!((panel(&stage).as_str(), stage.world().tick()), ("", 5));
}

#[test]
fn the_title_offers_as_many_players_as_have_keys_and_the_hud_shows_only_those() {
    let json = TWO_LEVELS.replace("title:", "controls: [{}, {}], hud: ['{player2.lives}'], title:");
    let mut stage = Stage::new(game(&json), Options::default());
    act(&mut stage, "up right");
    assert_eq!(panel(&stage), "Walk|Start|(Continue)|Players=2");
    act(&mut stage, "down enter");
    assert_eq!((stage.world().player_count(), stage.ui().hud.len()), (2, 1));
    assert!(playing(&json, Scheme::Held).ui().hud.is_empty());
}

#[test]
fn the_level_reached_is_remembered_and_continue_starts_there() {
    let mut stage = playing(TWO_LEVELS, Scheme::Sticky);
    act(&mut stage, "right 60");
    assert_eq!(stage.ui().card.unwrap().name, "The Pit");
    let progress = stage.progress().clone();
    assert!(stage.take_changes().has_new_progress && progress.level.as_deref() == Some("pit"));
    act(&mut stage, "left 60");
    assert!(panel(&stage).starts_with("You win!|You found 1.|Play again"));

    let mut later = Stage::new(game(TWO_LEVELS), Options { progress, ..Options::default() });
    assert_eq!(panel(&later), "Walk|Start|Continue=The Pit");
    act(&mut later, "enter");
    assert_eq!(later.world().level().index(), 1);
}

#[test]
fn a_loss_offers_that_level_again_and_the_recording_starts_anew() {
    let mut stage = playing(TWO_LEVELS, Scheme::Held);
    act(&mut stage, "+right 150 -right");
    assert!(panel(&stage).starts_with("Game over|Try this level again"));
    act(&mut stage, "enter +left 60");
    assert_eq!(stage.world().outcome(), Outcome::Won);
    assert!(stage.recording().contains("resume {") && !moves(&stage).contains("right"));
    assert_eq!(replayed(TWO_LEVELS, &stage.recording()).world().hash(), stage.world().hash());
}

#[test]
fn a_dialog_shows_values_defuses_codes_and_refuses_what_cant_be_chosen() {
    let mut stage = playing(SHOP, Scheme::Sticky);
    act(&mut stage, "right 60");
    assert_eq!(panel(&stage), "|You have 1.\u{FFFD}[2J|Buy?|(Sword)|Gift|No");
    act(&mut stage, "up enter");
    assert!(stage.world().prompt().is_some());
    let before = position(&stage, 0);
    act(&mut stage, "down enter 20");
    assert_eq!(written(&stage.ui().hud[1].line), "Coin 3");
    assert!(position(&stage, 0).0 - before.0 < 8, "the direction stayed on");
}

#[test]
fn a_dialog_of_the_last_tick_comes_before_the_ending() {
    for (action, ending) in [("win", "You win!"), ("lose", "Game over")] {
        let goal =
            format!("{{ onCollide: ['{action}', {{ action: 'trigger_dialog', payload: 1 }}] }}");
        let keys = format!("dialogs: [{{ text: 'Bye' }}], objects: {{ goal: {goal} }}");
        let mut stage =
            playing(&format!("{{ levels: [{{ rows: ['@ F', '###'] }}], {keys} }}"), Scheme::Held);
        act(&mut stage, "+right 90 -right");
        assert!(panel(&stage).starts_with("|Bye"), "{}", panel(&stage));
        act(&mut stage, "enter 2");
        assert!(panel(&stage).starts_with(ending), "{}", panel(&stage));
    }
}

#[test]
fn a_levels_name_waits_for_a_dialog_to_be_read() {
    let json = "{ dialogs: [{ text: 'Hi' }], triggers: { when: { time: 0 }, action: 'trigger_dialog', payload: 1 },
        levels: [{ name: 'Cave', rows: ['@ F', '###'] }] }";
    let mut stage = playing(json, Scheme::Held);
    act(&mut stage, "600 enter 2");
    assert!(stage.ui().card.is_some());
}

#[test]
fn a_jump_pressed_as_a_dialog_opens_does_not_answer_it() {
    let mut stage = playing(SHOP, Scheme::Sticky);
    act(&mut stage, "right");
    while stage.world().prompt().is_none() && stage.world().tick() < 99 {
        stage.tick();
    }
    act(&mut stage, "3 space");
    assert!(stage.world().prompt().is_some());
    act(&mut stage, "30 space");
    assert!(stage.world().prompt().is_none());
}

#[test]
fn the_pause_menu_changes_a_setting_which_is_recorded_and_outlasts_a_restart() {
    let mut stage = playing(SHOP, Scheme::Held);
    act(&mut stage, "escape 30 down right right");
    assert!(
        panel(&stage).starts_with("Paused|Resume|Pace=140|Sound=on|Music=100%|Effects=100%|Keys")
    );
    assert_eq!(stage.world().tick(), 2);
    assert!(stage.recording().contains("set pace 140"));
    act(&mut stage, "down down down down down enter 9 escape");
    assert!(panel(&stage).contains("Pace=140") && stage.world().tick() == 9);
}

#[test]
fn a_reload_keeps_the_level_by_its_id_and_clears_the_problem() {
    let mut stage = playing(TWO_LEVELS, Scheme::Sticky);
    act(&mut stage, "right 60");
    stage.show_problem("error: \x1b");
    let tick = stage.world().tick();
    act(&mut stage, "1");
    assert_eq!(stage.ui().problem.unwrap(), "error: \u{FFFD}");
    assert_eq!(stage.world().tick(), tick + 1);
    stage.reload(game(&TWO_LEVELS.replace("levels: [", "levels: [{ id: 'new', rows: ['@F'] },")));
    assert_eq!((stage.world().level().index(), stage.ui().problem), (2, None));
    assert_eq!(moves(&stage), "");
    stage.reload(game(SHOP));
    assert_eq!(stage.world().level().index(), 0);
}

#[test]
fn events_are_heard_and_each_level_has_its_music_unless_muted() {
    let mut stage = playing(TWO_LEVELS, Scheme::Sticky);
    act(&mut stage, "right 60");
    let cues = stage.take_cues();
    for name in ["coin", "level"] {
        assert!(cues.contains(&Cue::Effect(SoundRef::BuiltIn(name.into()))), "{name} in {cues:?}");
    }
    let Some(Cue::Music(Some(music))) = cues.last() else { panic!("{cues:?}") };
    assert_eq!(music.sound.load(stage.game()), synth::Sound::builtin("cave"));
    act(&mut stage, "escape down enter escape");
    stage.take_cues();
    act(&mut stage, "space 60");
    assert_eq!(stage.take_cues(), []);
}

#[test]
fn a_boss_has_a_bar_only_while_it_is_there() {
    let json = "{ hud: ['Boss {walker.health}', '{player.health}'],
        objects: { walker: { health: 80, onTime: { action: 'decrement_self', payload: 60, every: 1 } } },
        levels: [{ rows: ['@#E F', '#####'] }] }";
    let mut stage = playing(json, Scheme::Held);
    let hud = |stage: &Stage| stage.ui().hud.iter().map(|it| written(&it.line)).collect::<Vec<_>>();
    act(&mut stage, "70");
    assert_eq!(hud(&stage), ["Boss Bar(25)", "Bar(100)"]);
    act(&mut stage, "60");
    assert_eq!(hud(&stage), ["Bar(100)"]);
}

#[test]
fn a_bar_shows_any_value_and_stays_between_empty_and_full() {
    let json = "{ hud: ['{bar(player.air, 8)}', '{bar(-1, 8)}', '{bar(9, 8)}', '{bar(0, 0)}'],
        objects: { hero: { variables: { air: 8 },
            onTime: { action: 'add', payload: { variable: 'self.air', amount: -6 }, every: 1 } } },
        levels: [{ rows: ['@ F', '###'] }] }";
    let mut stage = playing(json, Scheme::Held);
    act(&mut stage, "70");
    let hud: Vec<_> = stage.ui().hud.iter().map(|it| written(&it.line)).collect();
    assert_eq!(hud, ["Bar(25)", "Bar(0)", "Bar(100)", "Bar(0)"]);
}

#[test]
fn a_replay_names_an_answer_that_cant_be_given_and_can_be_taken_over_at_its_end() {
    assert!(
        panel(&replayed(SHOP, "60 right\nanswer sword"))
            .starts_with("Stopped|In the replay, line 2:")
    );
    let mut stage = replayed(SHOP, "10 right");
    assert!(panel(&stage).starts_with("End of the replay|Watch again|Play on from here"));
    act(&mut stage, "down enter +left 4");
    assert_eq!(moves(&stage), "10 right, 4 left");
}

#[test]
fn a_dialog_is_not_answered_from_another_players_device() {
    let json = SHOP.replace("legend:", "players: 2, legend:");
    let mut stage = playing(&json.replace("  @ o s  E  o F", "@ s    @      F"), Scheme::Held);
    act(&mut stage, "+d 60");
    stage.key(Device::Of(1), "enter", Stroke::Press);
    assert!(panel(&stage).starts_with("Player 1|"));
    stage.key(Device::Of(0), "enter", Stroke::Press);
    assert_eq!(panel(&stage), "");
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 48, ..Config::default() })]

    #[test]
    fn whatever_is_pressed_the_recording_replays_to_the_same_world(
        words in proptest::collection::vec(proptest::sample::select(&[
            "+right", "+right", "-right", "left", "up", "down", "space", "z", "enter", "escape", "3", "25", "25",
        ][..]), 0..50),
        is_sticky: bool,
    ) {
        let mut stage = playing(SHOP, if is_sticky { Scheme::Sticky } else { Scheme::Held });
        for word in words {
            act(&mut stage, word);
            prop_assert!(stage.ui().panel.is_none_or(|panel| panel.selected < panel.items.len()));
        }
        prop_assert_eq!(replayed(SHOP, &stage.recording()).world().hash(), stage.world().hash());
    }
}

#[test]
fn the_manuals_bell_rings() {
    let manual = include_str!("../../../../docs/reference/sound.md");
    let json = manual.split("```json").nth(1).unwrap().split("```").next().unwrap();
    let mut stage = playing(json, Scheme::Sticky);
    act(&mut stage, "right 30");
    let cues = stage.take_cues();
    let is_bell = |cue: &Cue| matches!(cue, Cue::Effect(sound) if sound.load(stage.game()) == synth::Sound::builtin("checkpoint"));
    assert!(cues.iter().any(is_bell));
}
