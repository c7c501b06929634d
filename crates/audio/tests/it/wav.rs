use broodling_audio::{check, wav_for_page};
use proptest::prelude::*;

use crate::{Decoded, decode, seeded};

/// A file with a note of odd length before its data, and the lengths that a stream leaves.
fn file(encoding: u8, channels: u8, bits: u8, data: &[u8]) -> Vec<u8> {
    let format = [encoding, 0, channels, 0, 0x40, 0x1F, 0, 0, 0, 0, 0, 0, 0, 0, bits, 0];
    let middle = b"LIST\x03\0\0\0abc\0data\xFF\xFF\xFF\xFF";
    [b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0", &format[..], middle, data].concat()
}

/// 24 bits of sound at the top of each 32, with the format in the longer header.
fn extensible(data: &[u8]) -> Vec<u8> {
    let mut bytes = file(0xFE, 1, 32, data);
    (bytes[16], bytes[21]) = (40, 0xFF);
    bytes.splice(36..36, *b"\x16\0\x18\0\x04\0\0\0\x01\0\0\0\0\0\x10\0\x80\0\0\xAA\0\x38\x9B\x71");
    bytes
}

#[test]
fn every_sample_format_gives_the_same_level() {
    for bytes in [
        file(1, 1, 8, &[192]),
        file(1, 1, 12, &[0, 0x40]),
        file(1, 1, 16, &[0, 0x40]),
        file(1, 2, 16, &[0, 0x20, 0, 0x60]),
        file(1, 26, 8, &[192; 26]),
        file(1, 1, 24, &[0, 0, 0x40]),
        file(1, 1, 32, &[0, 0, 0, 0x40]),
        file(3, 1, 32, &0.5_f32.to_le_bytes()),
        file(3, 1, 64, &0.5_f64.to_le_bytes()),
        extensible(&[0, 0, 0, 0x40]),
    ] {
        assert_eq!(decode(&bytes), Ok(Some(Decoded { rate: 8000, samples: vec![0x4000] })));
    }
}

#[test]
fn a_file_cut_inside_a_sample_keeps_every_whole_one() {
    let samples: Vec<i16> = (i16::MIN..=i16::MAX).collect();
    let data: Vec<u8> = samples.iter().flat_map(|sample| sample.to_le_bytes()).chain([7]).collect();
    assert!(decode(&file(1, 1, 16, &data)) == Ok(Some(Decoded { rate: 8000, samples })));
}

#[test]
fn what_is_not_read_is_named() {
    let message = |bytes: &[u8]| decode(bytes).unwrap_err();
    assert!(message(&file(2, 1, 4, &[1, 2])).contains("compressed"));
    assert!(message(&file(1, 0, 16, &[1, 2])).contains("0 channels"));
    assert!(message(&file(1, 1, 16, &[])).contains("no sound"));
}

#[test]
fn a_file_that_is_shorter_than_it_says_plays_with_a_warning() {
    let mut bytes = file(1, 1, 8, &[128; 100]);
    let warning = |bytes: &[u8]| check(&bytes.into()).unwrap().unwrap().warning;
    assert_eq!(warning(&bytes), None);
    bytes[52..56].copy_from_slice(&1000_u32.to_le_bytes());
    assert!(warning(&bytes).unwrap().contains("cut short"));
}

#[test]
fn a_page_gets_a_stereo_tone_in_a_quarter_of_the_room() {
    let tone = (0..9000).map(|at| ((f64::from(at) / 9.0).sin() * 20_000.0) as i16);
    let wav =
        file(1, 2, 16, &tone.flat_map(|it| [it.to_le_bytes(); 2].concat()).collect::<Vec<_>>());
    let flac = wav_for_page(&wav[..].into()).unwrap();
    assert!(flac.len() < wav.len() / 4 && decode(&flac) == decode(&wav));
    assert_eq!(wav_for_page(&flac.into()), None);
}

#[test]
fn a_page_gets_a_high_rate_thinned_with_its_pitch_and_length() {
    let tone = |at: f64, rate: f64| (at / rate * 440.0 * std::f64::consts::TAU).sin() * 20_000.0;
    let data = (0..4410).flat_map(|at| (tone(f64::from(at) + 0.5, 44_100.0) as i16).to_le_bytes());
    let mut wav = file(1, 1, 16, &data.collect::<Vec<_>>());
    wav[24..28].copy_from_slice(&44_100_u32.to_le_bytes());
    let Decoded { rate, samples } = decode(&wav_for_page(&wav.into()).unwrap()).unwrap().unwrap();
    assert_eq!((rate, samples.len()), (32_000, 3200));
    let is_near = |(at, sample): (i32, i16)| {
        (tone(f64::from(at) + 0.5, 32_000.0) - f64::from(sample)).abs() < 200.0
    };
    assert!((0..).zip(samples).all(is_near));
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_page_gets_every_sample(runs in prop::collection::vec((any::<i16>(), 1..200_usize), 1..40), is_long: bool, shift in 0..16_u32) {
        let runs = runs.iter().map(|(it, count)| (it >> shift << shift).to_le_bytes().repeat(if is_long { *count } else { 1 }));
        let wav = file(1, 1, 16, &runs.flatten().collect::<Vec<u8>>());
        prop_assert!(decode(&wav_for_page(&wav[..].into()).unwrap()) == decode(&wav));
    }

    #[test]
    fn a_damaged_file_is_refused_or_can_be_played(at in 0..72_usize, byte: u8, keep in 0..200_usize) {
        let mut bytes = file(3, 2, 32, &[0x7F; 16]);
        bytes[at] = byte;
        bytes.truncate(keep);
        if let Ok(Some(Decoded { rate, samples })) = decode(&bytes) {
            prop_assert!(rate >= 1000 && (1..=16).contains(&samples.len()));
        }
    }
}
