use broodling_synth::Sound;

use crate::{RATE, Render, hertz, peak};

/// A step is half a second.
fn played(voice: &str, notes: &str) -> Vec<f32> {
    Sound::parse(&format!("tempo 60\nvoice a {voice}\na: {notes}")).unwrap().render(RATE)
}

const STEP: usize = RATE as usize / 2;

#[test]
fn a_struck_note_dies_away_and_an_organ_holds() {
    for (wave, dies) in [("bell", true), ("pluck", true), ("organ", false)] {
        let samples = played(wave, "a3 - - -");
        assert_eq!(peak(&samples[3 * STEP..]) < peak(&samples[..STEP]) / 2.0, dies, "{wave}");
    }
}

#[test]
fn attack_swells_cutoff_muffles_and_chorus_beats() {
    let swelling = played("sine attack 1", "a4 - - -");
    assert!(peak(&swelling[..STEP / 2]) < 0.3 * peak(&swelling));
    let loudness = |note| peak(&played("sine cutoff 300", note));
    assert!(loudness("a6") < loudness("a2") / 10.0);
    let beating = played("sine chorus 0.1", "a4 -");
    let quietest = beating[400..7000].chunks(100).map(peak).fold(1.0, f32::min);
    assert!(quietest < peak(&beating) / 4.0);
}

#[test]
fn an_echo_repeats_a_short_voice_ever_more_quietly() {
    let samples = played("sine echo 2", "a4 . . . . . . .");
    let steps: Vec<f32> = samples.chunks(STEP).map(|step| (100.0 * peak(step)).round()).collect();
    assert_eq!(steps, [20.0, 0.0, 7.0, 0.0, 2.0, 0.0, 0.0, 0.0]);
}

#[test]
fn a_chords_notes_take_turns() {
    assert!((hertz(&played("sine", "a4+a5 -")) - 660.0).abs() < 5.0);
    let error = Sound::parse("voice a saw\na: c+e+g+b+d").unwrap_err();
    assert!(error.message.contains("up to 4 notes"), "{error}");
}

#[test]
fn swing_delays_every_second_step_and_keeps_the_length() {
    let samples = played("sine\nswing 50", ". a4 . a4");
    let halves: Vec<bool> = samples.chunks(STEP / 2).map(|half| peak(half) > 0.0).collect();
    assert_eq!(halves, [false, false, false, true, false, false, false, true]);
}

#[test]
fn a_tom_and_an_open_hat_ring_for_longer() {
    for (drum, rings) in [("t", true), ("o", true), ("h", false)] {
        assert_eq!(peak(&played("drums", drum)[STEP / 4..]) > 0.0, rings, "{drum}");
    }
}
