use broodling_synth::{EFFECTS, Mixer, Sound};

use crate::{RATE, Render, peak};

fn next(mixer: &mut Mixer, count: usize) -> Vec<f32> {
    let mut samples = vec![1.0; count];
    mixer.fill(&mut samples);
    samples
}

#[test]
fn music_loops_and_is_not_restarted_by_asking_for_it_again() {
    let tune = || Sound::parse("voice a saw\na: c e").unwrap();
    let mut mixer = Mixer::new(RATE);
    mixer.music(Some(&tune()));
    let mut heard = next(&mut mixer, 1234);
    mixer.music(Some(&tune()));
    heard.extend(next(&mut mixer, 8000 - 1234));
    assert!(peak(&heard) > 0.05);
    assert_eq!(heard[..4000], heard[4000..]);
    mixer.music(None);
    assert_eq!(peak(&next(&mut mixer, 100)), 0.0);
}

#[test]
fn a_heap_of_one_effect_sounds_like_one_and_ends() {
    let coin = Sound::builtin("coin").unwrap();
    let alone = coin.render(RATE);
    let mut mixer = Mixer::new(RATE);
    (0..100).for_each(|_| mixer.play(&coin));
    assert_eq!(next(&mut mixer, alone.len()), alone);
    assert_eq!(peak(&next(&mut mixer, 100)), 0.0);
}

#[test]
fn everything_at_once_stays_in_range() {
    let mut mixer = Mixer::new(RATE);
    mixer.music(Sound::builtin("boss").as_ref());
    EFFECTS.iter().for_each(|name| mixer.play(&Sound::builtin(name).unwrap()));
    assert!((0.7..=1.0).contains(&peak(&next(&mut mixer, 4000))));
}

#[test]
fn a_clip_at_another_rate_keeps_its_pitch_and_length() {
    let tone = Sound::parse("tempo 30\nvoice a sine\na: a4").unwrap().render(22_050);
    let clip = Sound::clip(22_050, tone.iter().map(|sample| (sample * 32_768.0) as i16).collect());
    let samples = clip.render(RATE);
    assert_eq!(samples.len(), RATE as usize);
    assert!((crate::hertz(&samples) - 440.0).abs() < 2.0);
}
