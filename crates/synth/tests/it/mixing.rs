use broodling_synth::{EFFECTS, Mixer, Music, Recording, Sound};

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
    mixer.music(Some(&tune().into()));
    let mut heard = next(&mut mixer, 1234);
    mixer.music(Some(&tune().into()));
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
    (0..100).for_each(|_| mixer.play(&coin, 1.0));
    assert_eq!(next(&mut mixer, alone.len()), alone);
    assert_eq!(peak(&next(&mut mixer, 100)), 0.0);
}

#[test]
fn everything_at_once_stays_in_range() {
    let mut mixer = Mixer::new(RATE);
    mixer.music(Sound::builtin("boss").map(Music::from).as_ref());
    EFFECTS.iter().for_each(|name| mixer.play(&Sound::builtin(name).unwrap(), 1.0));
    assert!((0.7..=1.0).contains(&peak(&next(&mut mixer, 4000))));
}

struct Clip(u32, Vec<i16>);

impl Recording for Clip {
    fn rate(&self) -> u32 {
        self.0
    }

    fn length(&self) -> u64 {
        self.1.len() as u64
    }

    fn samples_from(&self, start: u64) -> Box<dyn Iterator<Item = i16> + Send> {
        Box::new(self.1.clone().into_iter().skip(start as usize))
    }
}

#[test]
fn a_recording_at_another_rate_keeps_its_pitch_and_length() {
    let tone = Sound::parse("tempo 30\nvoice a sine\na: a4").unwrap().render(22_050);
    let clip = Clip(22_050, tone.iter().map(|sample| (sample * 32_768.0) as i16).collect());
    let samples = Sound::recorded(clip).render(RATE);
    assert_eq!(samples.len(), RATE as usize);
    assert!((crate::hertz(&samples) - 440.0).abs() < 2.0);
}

#[test]
fn a_recording_goes_back_to_its_loop_with_no_sample_lost_or_added() {
    let sound = Sound::recorded(Clip(RATE, vec![1000, 2000, 3000, 4000, 5000]));
    let mut mixer = Mixer::new(RATE);
    let music = Music { sound, loop_from: 2.0 / f64::from(RATE), volume: 1.0 };
    let heard = |mixer: &mut Mixer| -> Vec<f32> {
        next(mixer, 7).iter().map(|level| (level / 0.6 * 32.768 * 2.0).round() / 2.0).collect()
    };
    mixer.music(Some(&music));
    assert_eq!(heard(&mut mixer), [1.0, 2.0, 3.0, 4.0, 5.0, 3.0, 4.0]);
    mixer.music(Some(&Music { volume: 0.5, ..music }));
    assert_eq!(heard(&mut mixer), [2.5, 1.5, 2.0, 2.5, 1.5, 2.0, 2.5]);
}

#[test]
fn a_tune_plays_its_opening_once_and_loops_from_the_nearest_step() {
    let sound = Sound::parse("tempo 60\nvoice a sine\na: a3 a4 a5").unwrap();
    let mut mixer = Mixer::new(RATE);
    mixer.music(Some(&Music { sound, loop_from: 0.45, volume: 1.0 }));
    for wanted in [220.0, 440.0, 880.0, 440.0, 880.0, 440.0] {
        let step = next(&mut mixer, RATE as usize / 2);
        assert!((crate::hertz(&step) - wanted).abs() < 3.0 && step[0].abs() < 0.01, "{wanted}");
    }
}
