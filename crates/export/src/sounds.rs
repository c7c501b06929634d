//! A game's sounds, made small for its page.

use sim::Game;
use sim::game::Sound;

/// The same game, with each WAV file as FLAC. Other files stay as they came.
pub(crate) fn without_wav(game: &Game) -> Game {
    let mut game = game.clone();
    for sound in &mut game.sounds {
        if let Sound::File(file) = sound
            && let Some(flac) = audio::wav_for_page(&file.bytes)
        {
            file.bytes = flac.into();
        }
    }
    game
}

/// A sentence for the author of a game whose page is large for its WAV files.
pub fn advice_on_sounds(game: &Game) -> Option<String> {
    let seconds = game.sounds.iter().map(|sound| match sound {
        Sound::File(file) if audio::is_wav(&file.bytes) => file.length / u64::from(file.rate),
        _ => 0,
    });
    let seconds: u64 = seconds.sum();
    (seconds >= 30).then(|| {
        format!("The page holds {seconds} seconds of WAV. As Ogg Vorbis or MP3, that would take less room and keep its stereo.")
    })
}

#[cfg(test)]
mod tests {
    use sim::game::SoundFile;

    use super::*;
    use crate::{Runtime, page};

    fn with_file(bytes: Vec<u8>, rate: u32) -> Game {
        let file = SoundFile { bytes: bytes.into(), rate, length: 120 * u64::from(rate) };
        Game { sounds: vec![Sound::File(file)], ..Game::default() }
    }

    fn added_to_page(game: &Game) -> usize {
        let size = |game| page(game, Runtime { player: b"", script: "", style: "" }).unwrap().len();
        size(game) - size(&Game::default())
    }

    #[test]
    fn two_minutes_of_ogg_add_at_most_1_4_times_their_size() {
        // At 64 kbit/s, and of the worst kind: bytes that can't be packed at all.
        let mut random = fastrand::Rng::with_seed(1);
        let mut ogg = b"OggS".to_vec();
        ogg.resize_with(120 * 8000, || random.u8(..));
        let game = with_file(ogg.clone(), 44_100);
        assert!((ogg.len()..=ogg.len() * 14 / 10).contains(&added_to_page(&game)));
        assert!(without_wav(&game) == game && advice_on_sounds(&game).is_none());
    }

    #[test]
    fn stereo_wav_adds_under_half_of_its_size_and_its_author_hears_of_ogg() {
        let header =
            b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x01\0\x02\0\xE8\x03\0\0\0\0\0\0\0\0\x10\0data\0\0\0\0";
        let mut random = fastrand::Rng::with_seed(1);
        let sample = |at| (f64::sin(f64::from(at) / 40.0) * 9000.0) as i16 + random.i16(-99..99);
        let samples = (0..240_000).map(sample).flat_map(i16::to_le_bytes);
        let game = with_file(header.iter().copied().chain(samples).collect(), 1000);
        assert!(added_to_page(&game) < 480_000 / 2);
        assert!(advice_on_sounds(&game).unwrap().contains("120 seconds of WAV"));
    }
}
