//! What tells one game's progress from another's.

use sim::Game;

/// What an id begins with if no author chose it.
const STAND_IN: &str = "~";

/// The id of a game that has none. `origin` is where the game was read from, so the id outlasts an
/// edit, and a namesake in another folder gets another. It doesn't give that place away.
pub fn stand_in_id(game: &Game, origin: &str) -> String {
    format!("{STAND_IN}{:016x}", lasting_hash(&format!("{origin}\n{}", game.title)))
}

pub fn is_stand_in_id(id: &str) -> bool {
    id.starts_with(STAND_IN)
}

/// FNV-1a, since a name that is made from it must be the same in every release.
pub fn lasting_hash(text: &str) -> u64 {
    text.bytes().fold(0xCBF2_9CE4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3)
    })
}
