use broodling_stage::{Cue, Options, Scheme, SoundRef, Stage, Volumes};
use sim::game::Sound;

use crate::{act, game, panel, playing};

/// What is cued while a script is played, with `~` before music.
fn heard(stage: &mut Stage, script: &str) -> Vec<String> {
    let mut cues = stage.take_cues();
    for word in script.split_whitespace() {
        let (word, times) = word.parse().map_or((word, 1), |ticks: u32| ("1", ticks));
        for _ in 0..times {
            act(stage, word);
            cues.extend(stage.take_cues());
        }
    }
    let name = |sound| match sound {
        SoundRef::BuiltIn(name) => name,
        SoundRef::Game(id) => match &stage.game()[id] {
            Sound::BuiltIn(name) => name.clone(),
            Sound::Tune(_) | Sound::File(_) => "own".to_owned(),
        },
    };
    let named = |cue| match cue {
        Cue::Effect(sound) => name(sound),
        Cue::Music(music) => format!("~{}", music.map(|it| name(it.sound)).unwrap_or_default()),
        Cue::Quit => unreachable!(),
    };
    cues.into_iter().map(named).collect()
}

fn music(stage: &mut Stage, script: &str) -> String {
    heard(stage, script).into_iter().filter(|cue| cue.starts_with('~')).collect()
}

fn with_switches(levels: &str) -> Stage {
    let switch =
        |does: &str| format!("{{ type: 'item', onCollide: [{{ do: [{does}, 'remove'] }}] }}");
    let [boss, off, back] = ["'boss'", "false", "true"]
        .map(|payload| switch(&format!("{{ action: 'music', payload: {payload} }}")));
    let again = switch("'restart_level'");
    let json = format!(
        "{{ legend: {{ b: 'boss', q: 'off', u: 'back', r: 'again' }}, levels: [{levels}],
           objects: {{ boss: {boss}, off: {off}, back: {back}, again: {again} }} }}"
    );
    playing(&json, Scheme::Held)
}

#[test]
fn the_same_music_goes_on_from_level_to_level_however_it_is_written() {
    let level = "{ music: ['voice a saw', 'a: c e'], rows: ['@ F', '###'] }";
    assert_eq!(music(&mut with_switches(&[level; 3].join(",")), "+right 200"), "~own~");
}

#[test]
fn the_action_holds_until_a_level_has_other_music() {
    let mut stage = with_switches(
        "{ music: 'cave', rows: ['@ b F', '#####'] }, { music: 'cave', rows: ['@ F', '###'] },
         { music: 'sky', rows: ['@ q  u  F', '#########'] }",
    );
    assert_eq!(music(&mut stage, "+right 400"), "~cave~boss~sky~~sky~");
}

#[test]
fn a_restart_takes_back_what_the_level_chose() {
    let mut stage = with_switches("{ music: 'cave', rows: ['@   b  r F', '##########'] }");
    assert_eq!(music(&mut stage, "+right 60"), "~cave~boss~cave");
}

#[test]
fn continue_and_restart_level_bring_back_the_choice_that_a_room_was_entered_with() {
    let mut stage = with_switches(
        "{ music: 'cave', rows: ['@ b ', '####'], exits: { right: 2 } },
         { music: 'cave', rows: ['   q #', '######'] }",
    );
    assert_eq!(music(&mut stage, "+right 90 -right"), "~cave~boss~");
    assert_eq!(music(&mut stage, "escape up up up enter"), "~boss");
    let options = Options { progress: stage.progress().clone(), ..Options::default() };
    assert_eq!(music(&mut Stage::new(stage.game().clone(), options), "enter"), "~title~boss");
}

#[test]
fn a_game_has_its_own_title_ending_and_effects() {
    let json = "{ titleMusic: 'sky', endingMusic: 'town', levels: [{ rows: ['@ o F', '#####'] }],
        sounds: { coin: 'heal', Select: ['voice a saw', 'a: c'], win: false, land: false } }";
    let mut stage = Stage::new(game(json), Options { scheme: Scheme::Held, ..Options::default() });
    assert_eq!(heard(&mut stage, "enter +right 100"), ["~sky", "own", "~", "heal", "~town"]);
}

#[test]
fn each_volume_moves_by_itself_and_stops_at_its_ends() {
    let mut stage = with_switches("{ rows: ['@ F', '###'] }");
    act(&mut stage, &format!("escape down down right left left down {} right", "left ".repeat(12)));
    assert!(panel(&stage).contains("|Sound=on|Music=80%|Effects=10%|"), "{}", panel(&stage));
    assert_eq!(stage.volumes_for(0).gains(), [6400, 100]);
}

#[test]
fn a_guests_volumes_are_their_own() {
    let mut stage = playing("{ players: 2, levels: [{ rows: ['@ F', '###'] }] }", Scheme::Held);
    stage.set_own_keyboards(true);
    stage.pause();
    stage.adjust_for(1, stage.sound_item().unwrap() + 1, false);
    assert_eq!(stage.volumes_for(0), Volumes::default());
    assert_eq!(stage.sound_items_for(1)[1].value.as_deref(), Some("90%"));
}
