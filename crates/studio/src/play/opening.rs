//! What a play is opened with.

use std::collections::BTreeSet;

use editor::Result;
use sim::game::Level;
use sim::{Button, Game, Inputs, Num};
use stage::{ChosenKey, Options, Progress};

use super::Spot;

/// The first is the other usual key of `switch`, which players who share a keyboard use for more.
const STAND_INS_FOR_TAB: [&str; 2] = ["e", "q"];

/// Only the keys and volumes that were chosen in the game's menu last from one play to the next.
pub(super) fn players_choices(earlier: Option<&Progress>, game: &Game) -> Progress {
    let Progress { mut keys, sound, .. } = earlier.cloned().unwrap_or_default();
    let control = game.button_name(Button::Switch).to_owned();
    let is_switch = |it: &ChosenKey| it.player == 1 && it.control == control;
    keys.retain(|it| !(is_switch(it) && STAND_INS_FOR_TAB.contains(&&*it.key)));
    if !keys.iter().any(is_switch) {
        let chosen = |key: &str| ChosenKey { player: 1, control, key: key.to_owned() };
        keys.extend(stand_in_for_tab(game).map(chosen));
    }
    Progress { keys, sound, ..Progress::default() }
}

/// Tab gives the keys back to the studio, so `switch` needs another key, which the hints then name.
fn stand_in_for_tab(game: &Game) -> Option<&'static str> {
    let first_players = game.controls.first().into_iter().flatten();
    let mut own_switch = first_players.filter(|(button, _)| *button == Button::Switch);
    if own_switch.any(|(_, keys)| keys.first().is_none_or(|key| key != "tab")) {
        return None;
    }
    let authored = game.controls.iter().flatten().flat_map(|(_, keys)| keys);
    let taken = Vec::from_iter(authored.chain(game.buttons.iter().flat_map(|it| &it.keys)));
    let may_share = game.players > 1 || game.controls.len() > 1;
    let mut candidates = STAND_INS_FOR_TAB.into_iter().skip(may_share.into());
    candidates.find(|key| taken.iter().all(|it| it != key))
}

pub(super) fn replaying(inputs: &str, game: &Game) -> Result<Options> {
    let refused = |error| format!("That can't be played in the game as it is now: {error}.");
    let inputs = Inputs::parse(inputs).map_err(refused)?;
    let start = inputs.start(game).map_err(refused)?;
    Ok(Options { start, replay: Some(inputs), ..Options::default() })
}

/// Cells that are added or taken away at the left or the top move everything in a level. That shows
/// in its things, most of which are then just so far from where one of them was.
pub(super) fn shift_between(old: &Level, new: &Level) -> Spot {
    let (was, is) = (old.ground.size(), new.ground.size());
    let (across, down) = (is.width - was.width, is.height - was.height);
    if [across, down] == Spot::default() {
        return Spot::default();
    }
    let places: BTreeSet<_> = new.placements.iter().map(|it| (it.object, it.x, it.y)).collect();
    let unmoved = |[x, y]: &Spot| {
        old.placements
            .iter()
            .filter(|it| places.contains(&(it.object, it.x + *x, it.y + *y)))
            .count()
    };
    let shifts = [[across, down], [across, Num::ZERO], [Num::ZERO, down], Spot::default()];
    shifts.into_iter().max_by_key(unmoved).unwrap_or_default()
}
