use broodling_audio::{Decoded, decode};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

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
    assert!(message(b"ID3\x04\0").contains("MP3"));
    assert!(message(b"OggS\0").contains("Ogg"));
    assert!(message(&file(2, 1, 4, &[1, 2])).contains("compressed"));
    assert!(message(&file(1, 0, 16, &[1, 2])).contains("0 channels"));
    assert!(message(&file(1, 1, 16, &[])).contains("no sound"));
    assert_eq!(decode(b"tempo 120"), Ok(None));
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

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
