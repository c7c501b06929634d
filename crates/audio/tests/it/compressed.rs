use broodling_audio::{Samples, check};
use proptest::prelude::*;
use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

use crate::{decode, seeded};

const OGG: &[u8] = include_bytes!("../fixtures/sweep.ogg");
const MP3: &[u8] = include_bytes!("../fixtures/sweep.mp3");
/// It lacks the first frame that gives an MP3's length.
const HEADLESS: &[u8] = include_bytes!("../fixtures/headless.mp3");
const FLAC: &[u8] = include_bytes!("../fixtures/sweep.flac");

fn refusal(bytes: &[u8]) -> String {
    check(&bytes.into()).unwrap_err()
}

#[test]
fn each_format_has_the_length_and_pitch_that_went_in() {
    // A tone that doubles its pitch at a steady pace has as many cycles as this gives.
    let cycles = |from: f64, seconds: f64| 2.0 * from * seconds / 3_f64.ln();
    for (file, rate, length) in [(OGG, 22_050, 33_075), (MP3, 22_050, 33_075), (FLAC, 8000, 24_000)]
    {
        let checked = check(&file.into()).unwrap().unwrap();
        let samples = decode(file).unwrap().unwrap().samples;
        assert_eq!((checked.rate, checked.length, samples.len() as u64), (rate, length, length));
        // The two channels of the first two are each 220 to 660 Hz and 330 Hz.
        let wanted =
            if file == FLAC { cycles(110.0, 3.0) } else { cycles(220.0, 1.5).midpoint(495.0) };
        let rises = samples.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count() as f64;
        assert!((0.95..1.25).contains(&(rises / wanted)), "{rises} for {wanted}");
    }
}

#[test]
fn playing_from_the_middle_gives_the_same_samples() {
    for file in [OGG, MP3, HEADLESS, FLAC] {
        let whole = decode(file).unwrap().unwrap().samples;
        for start in [1, 5000, 23_456, whole.len() - 1, whole.len()] {
            let rest = Samples::starting_at(&file.into(), start as u64).unwrap();
            assert!(rest.take(3000).eq(whole[start..].iter().copied().take(3000)), "{start}");
        }
    }
}

#[test]
fn tags_at_either_end_change_nothing() {
    // Both tags hold what looks like a frame of MP3.
    let before = b"ID3\x04\0\0\0\0\0\x04\xFF\xFB\x90\0\0\0";
    let after = [&b"TAG"[..], &b"\xFF\xF3\x10\xC4\0".repeat(25)].concat();
    for file in [OGG, HEADLESS, FLAC] {
        assert!(decode(&[before, file, &after].concat()) == decode(file));
    }
}

#[test]
fn a_cut_file_is_refused() {
    for file in [OGG, MP3, HEADLESS, FLAC] {
        for keep in [4, 12, 40, 300, file.len() / 2, file.len() - 200] {
            assert!(
                refusal(&file[..keep]).contains("is cut short"),
                "{keep}: {}",
                refusal(&file[..keep])
            );
        }
    }
}

#[test]
fn an_ogg_file_that_does_not_mark_its_end_plays_with_a_warning() {
    let mut bytes = OGG.to_vec();
    let page = &mut bytes[OGG.windows(4).rposition(|it| it == b"OggS").unwrap()..];
    page[5] = 0;
    page[22..26].fill(0);
    let mut checksum = Crc32::new(0);
    checksum.process_buf_bytes(page);
    page[22..26].copy_from_slice(&checksum.crc().to_le_bytes());
    let checked = check(&bytes.into()).unwrap().unwrap();
    assert!(checked.length >= 33_075 && checked.warning.unwrap().contains("may be cut short"));
}

#[test]
fn a_damaged_stretch_is_found_without_decoding_it() {
    for file in [OGG, MP3, HEADLESS, FLAC] {
        let mut bytes = file.to_vec();
        bytes[file.len() * 6 / 10..file.len() * 8 / 10].fill(0x55);
        assert!(refusal(&bytes).contains("damaged"), "{}", refusal(&bytes));
    }
}

#[test]
fn a_near_miss_is_named() {
    for (bytes, name) in [
        (&include_bytes!("../fixtures/opus.ogg")[..], "this is Opus"),
        (&[OGG, OGG].concat(), "several recordings"),
        (b"ID3\x03\0\0\0\0\0\0\xFF\xF1\x50\x80", "this is AAC"),
        (b"\0\0\0\x20ftypM4A ", "M4A"),
        (b"\x1A\x45\xDF\xA3", "WebM"),
        (b"MThd", "MIDI"),
        (b"Extended Module: song", "tracker"),
    ] {
        assert!(refusal(bytes).contains(name), "{}", refusal(bytes));
    }
    assert_eq!(check(&b"tempo 120"[..].into()), Ok(None));
}

#[test]
fn a_small_file_of_a_very_long_sound_is_refused() {
    // Each frame is 72 ms of silence.
    let frame = [&b"\xFF\xE3\x18\xC0"[..], &[0; 68]].concat();
    assert!(refusal(&frame.repeat(17_000)).contains("the limit is 20 minutes"));
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_file_with_a_wrong_byte_is_refused_or_can_be_played(kind in 0..4_usize, at in 0..700_usize, byte: u8) {
        let mut bytes = [OGG, MP3, HEADLESS, FLAC][kind].to_vec();
        bytes[at] = byte;
        let file = bytes.into();
        if let Ok(Some(_)) = check(&file) {
            prop_assert_eq!(Samples::starting_at(&file, 0).unwrap().take(4000).count(), 4000);
        }
    }
}
