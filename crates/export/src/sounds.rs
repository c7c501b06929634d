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
