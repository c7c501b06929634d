use broodling_sim::{Inputs, Recorder};

use crate::play::{begin, game, play};

const KEYS: &str = "runtimeConfiguration: { pace: { type: 'number', default: 1 } },
    dialogs: { dialogID: 1, dialog: '?', responses: { 'no #2': 'No', yes: 'Yes' } },
    triggers: { when: { time: 1 }, action: 'trigger_dialog', payload: 1 }";
const ROWS: [&str; 2] = ["@       o           ", "####################"];
/// Format 1, as every later release must read it.
const FROZEN: &str = include_str!("../fixtures/inputs-format-1.txt");

#[test]
fn a_recording_of_a_replay_is_the_same_text() {
    let (mut world, mut playback) = begin(&game(KEYS, &ROWS), FROZEN);
    let mut recorder =
        Recorder::new(world.game(), &Inputs::parse(FROZEN).unwrap().start(world.game()).unwrap());
    while let Some(command) = playback.next(&world).unwrap() {
        recorder.push(&world, command);
        world.step(command).unwrap();
    }
    assert_eq!(recorder.text(), FROZEN);
    assert_eq!((world.tick(), world.player_count()), (80, 2));
}

#[test]
fn inputs_as_people_type_them_play_like_clean_ones() {
    let clean =
        play(KEYS, &ROWS, "30 right jump; 30 -; answer yes; set pace 2.5; 9 left").world.hash();
    let typed = "\u{FEFF}# mine\r\n\r\n  30\tRight,  JUMP # go\r\n30 –\r\nAnswer  YES \r\nset runtime.pace = 2.50\r\n9\u{A0}left|";
    assert_eq!(play(KEYS, &ROWS, typed).world.hash(), clean);
}

#[test]
fn a_bad_line_is_refused_with_its_place_and_cause() {
    for (text, place, cause) in [
        ("right 30", (1, 1), "a line starts with"),
        ("-5 left", (1, 1), "a line starts with"),
        ("format 3", (1, 1), "newer"),
        ("resume {\"level\": \"ca", (1, 8), "cut short"),
        ("resume {\"level\": 7}", (1, 8), "not as it was recorded"),
        ("1 -\nwith coins 3", (2, 1), "before the first tick"),
        ("players 9", (1, 9), "from 1 to 8"),
        ("seed 1 2", (1, 8), "too many"),
        ("1 -\nseed 4", (2, 1), "before the first tick"),
        ("1 ||||||||", (1, 10), "at most 8 players"),
        ("99999999999999999999999 right", (1, 1), "limit"),
        ("set pace", (1, 1), "its value"),
        ("answer \"yes", (1, 8), "not closed"),
    ] {
        let error = Inputs::parse(text).unwrap_err();
        assert_eq!((error.line, error.column), place, "{text}");
        assert!(error.message.contains(cause), "{error}");
    }
}

#[test]
fn a_games_own_buttons_are_played_and_recorded_by_name() {
    let keys = "buttons: ['spin', 'dig'],
        objects: { coin: { onCollide: ['not_inherited', { button: 'dig', action: 'win' }] } }";
    let text = "format 1\nseed 0\n5 run spin\n12 right\n1 dig\n";
    let (mut world, mut playback) =
        begin(&game(keys, &["@o ", "###"]), &text.replace("dig", "DIG").replace("right", "Right"));
    let mut recorder = Recorder::new(world.game(), &Default::default());
    while let Some(command) = playback.next(&world).unwrap() {
        recorder.push(&world, command);
        world.step(command).unwrap();
    }
    assert_eq!((recorder.text().as_str(), world.is_over()), (text, true));

    let error = Inputs::parse("1 -\n30 rigth").unwrap().start(world.game()).unwrap_err();
    assert_eq!((error.line, error.column), (2, 4));
    assert!(error.message.starts_with("no button is called \"rigth\""), "{error}");
    assert!(error.message.ends_with("run, spin, dig"), "{error}");
}

#[test]
fn a_number_of_ticks_cuts_the_inputs_or_idles_past_them_but_not_past_a_dialog() {
    for (ticks, ran) in [(5, 5), (40, 40), (500, 60)] {
        let (mut world, mut playback) = begin(&game(KEYS, &ROWS), "20 right");
        playback.run(&mut world, Some(ticks), |_| ()).unwrap();
        assert_eq!(world.tick(), ran);
    }
}
