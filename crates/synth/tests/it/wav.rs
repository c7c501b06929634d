use broodling_synth::Sound;
use proptest::prelude::*;

use crate::{RATE, Render, hertz, seeded};

/// A file with a note of odd length before its data, and the lengths that a stream leaves.
fn file(encoding: u8, channels: u8, bits: u8, data: &[u8]) -> Vec<u8> {
    let format = [encoding, 0, channels, 0, 0x40, 0x1F, 0, 0, 0, 0, 0, 0, 0, 0, bits, 0];
    let middle = b"LIST\x03\0\0\0abc\0data\xFF\xFF\xFF\xFF";
    [b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0", &format[..], middle, data].concat()
}

#[test]
fn every_sample_format_gives_the_same_level() {
    for bytes in [
        file(1, 1, 8, &[192]),
        file(1, 1, 16, &[0, 0x40]),
        file(1, 2, 16, &[0, 0x20, 0, 0x60]),
        file(1, 1, 24, &[0, 0, 0x40]),
        file(1, 1, 32, &[0, 0, 0, 0x40]),
        file(3, 1, 32, &0.5_f32.to_le_bytes()),
        file(3, 1, 64, &0.5_f64.to_le_bytes()),
    ] {
        assert_eq!(Sound::from_bytes(&bytes).unwrap().render(RATE), [0.5]);
    }
}

#[test]
fn a_file_at_another_rate_keeps_its_pitch_and_length() {
    let tone = Sound::parse("tempo 30\nvoice a sine\na: a4").unwrap().render(22_050);
    let data: Vec<u8> = tone.iter().flat_map(|sample| sample.to_le_bytes()).collect();
    let mut bytes = file(3, 1, 32, &data);
    bytes[24..28].copy_from_slice(&22_050_u32.to_le_bytes());
    let samples = Sound::from_bytes(&bytes).unwrap().render(RATE);
    assert_eq!(samples.len(), RATE as usize);
    assert!((hertz(&samples) - 440.0).abs() < 2.0);
}

#[test]
fn what_is_not_read_is_named() {
    let message = |bytes: &[u8]| Sound::from_bytes(bytes).unwrap_err().message;
    assert!(message(b"ID3\x04\0").contains("MP3"));
    assert!(message(b"OggS\0").contains("Ogg"));
    assert!(message(&file(2, 1, 4, &[1, 2])).contains("compressed"));
    assert!(message(&file(1, 0, 16, &[1, 2])).contains("0 channels"));
    assert!(message(&file(1, 1, 16, &[])).contains("no sound"));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_damaged_file_is_refused_or_stays_in_range(at in 0..72_usize, byte: u8, keep in 0..200_usize) {
        let mut bytes = file(3, 2, 32, &[0x7F; 16]);
        bytes[at] = byte;
        bytes.truncate(keep);
        if let Ok(sound) = Sound::from_bytes(&bytes) {
            prop_assert!(sound.render(RATE).iter().all(|sample| sample.abs() <= 1.0));
        }
    }
}
