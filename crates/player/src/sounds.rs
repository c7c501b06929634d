//! Sounds, a piece at a time, so that the game goes on while a tune is made.

use std::cell::RefCell;

use wire::{Asset, SoundPieces};

use crate::answer;

thread_local! {
    static BEGUN: RefCell<Vec<(Asset, SoundPieces)>> = RefCell::default();
}

/// Takes a sound's name, and gives the next piece of its file, or nothing after the last.
#[unsafe(no_mangle)]
pub extern "C" fn sound_piece() -> bool {
    answer(|instance, name| {
        let asset = Asset::named(str::from_utf8(name)?);
        let Some(ref asset @ Asset::Sound(ref sound)) = asset else { Err("that is not a sound")? };
        BEGUN.with_borrow_mut(|begun| {
            let mut pieces = match begun.iter().position(|(known, _)| known == asset) {
                Some(place) => begun.swap_remove(place).1,
                None => SoundPieces::new(sound, &instance.game).ok_or("there is no such sound")?,
            };
            let Some(piece) = pieces.next() else { return Ok(Vec::new()) };
            begun.push((asset.clone(), pieces));
            Ok(piece)
        })
    })
}
