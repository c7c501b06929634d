use broodling_synth::{EFFECTS, Sound, TUNES};
use proptest::prelude::*;

use crate::{RATE, Render, hertz, peak, seeded};

fn slow(wave: &str, notes: &str) -> Sound {
    Sound::parse(&format!("tempo 60\nsteps 1\nvoice a {wave}\na: {notes}")).unwrap()
}

#[test]
fn notes_sound_at_concert_pitch_in_every_wave() {
    for wave in ["square", "pulse", "triangle", "saw", "sine"] {
        let samples = slow(wave, "a4 c c#5 bb3").render(RATE);
        for (second, wanted) in samples.chunks(RATE as usize).zip([440.0, 261.6, 554.4, 233.1]) {
            assert!((hertz(second) - wanted).abs() < 2.0, "{wave}: {}", hertz(second));
        }
    }
}

#[test]
fn a_dash_holds_a_dot_rests_and_a_slide_glides() {
    let samples = slow("sine", "a3>a4 - .").render(RATE);
    let seconds: Vec<_> = samples.chunks(RATE as usize).collect();
    assert!((hertz(seconds[0]) - 263.0).abs() < 3.0 && (hertz(seconds[1]) - 372.0).abs() < 3.0);
    assert_eq!(peak(seconds[2]), 0.0);
}

#[test]
fn repeats_nest_and_a_short_voice_goes_round() {
    assert_eq!(slow("saw", "[c [d]3] e"), slow("saw", "c d d d c d d d e"));
    let two = |beat| format!("voice a saw\nvoice b drums\na: c d e f\nb: {beat}");
    let render = |beat| Sound::parse(&two(beat)).unwrap().render(RATE);
    assert_eq!(render("k s"), render("k s k s"));
}

#[test]
fn a_tune_as_people_type_it_is_the_same_tune() {
    let typed = "Tempo: 60 // slow\r\n\r\nSTEPS\t1\r\n voice A Sine\r\nA : C4, F♯ | --  # end";
    assert_eq!(Sound::parse(typed).unwrap(), slow("sine", "c4 f#4 - -"));
}

#[test]
fn a_mistake_is_placed_and_explained() {
    for (notation, line, column, part) in [
        ("voice a saw\na: c4 h4", 2, 7, "\"h4\" is not a note"),
        ("voice a saww", 1, 9, "not a wave"),
        ("voice a saw loud 3", 1, 13, "not an option"),
        ("tempo fast", 1, 7, "from 20 to 2000"),
        ("tempo 90 100", 1, 10, "too many"),
        ("\nlead: c", 2, 1, "no voice is called \"lead\""),
        ("voice a saw\na: c [d", 2, 6, "never closed"),
        ("voice a saw\na: c ]", 2, 6, "has no ["),
        ("voice a drums\na: k c4", 2, 6, "not a drum"),
        ("voice a saw\na: [[[c]99]99]99", 2, 14, "at most 50000 steps"),
        ("voice a saw\na: [[c]99]99", 1, 1, "10 minutes"),
        ("format 2", 1, 1, "newer format"),
        ("", 1, 1, "no notes"),
    ] {
        let error = Sound::parse(notation).unwrap_err();
        assert_eq!((error.line, error.column), (line, column), "{notation}: {error}");
        assert!(error.message.contains(part), "{notation}: {error}");
    }
}

#[test]
fn every_built_in_sound_is_heard_and_leaves_headroom() {
    for name in EFFECTS.iter().chain(TUNES) {
        let sound = Sound::builtin(name).unwrap_or_else(|| panic!("{name} doesn't parse"));
        let peak = peak(&sound.render(2000));
        assert!((0.03..0.95).contains(&peak), "{name} peaks at {peak}");
        assert_eq!(sound.seconds() > 8.0, TUNES.contains(name), "{name}");
    }
    assert_eq!(Sound::builtin("Power_Up"), Sound::builtin("powerup"));
    assert_eq!(Sound::builtin("nothing"), None);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_notes_are_refused_in_place_or_stay_in_range(
        notes in r"((\[|\]3?|-|\.|[a-h][#b]?[0-9]?(>c8)?|é) ){1,8}",
    ) {
        match Sound::parse(&format!("tempo 2000\nvoice a saw volume 100 vibrato 12\na: {notes}")) {
            Ok(sound) => prop_assert!(sound.render(RATE).iter().all(|sample| sample.abs() <= 1.0)),
            Err(error) => prop_assert!(error.line >= 1 && error.column <= notes.len() + 3),
        }
    }
}

#[test]
fn the_manual_names_every_sound_and_its_tune_plays() {
    let manual = include_str!("../../../../docs/reference/sound.md");
    for name in EFFECTS.iter().chain(TUNES) {
        assert!(manual.contains(&format!("`{name}`")), "{name}");
    }
    let example = manual.split("```tune").nth(1).unwrap().split("```").next().unwrap();
    assert!((Sound::parse(example).unwrap().seconds() - 16.0 * 60.0 / 132.0).abs() < 0.001);
}
