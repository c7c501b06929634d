//! Tiny games through a few helpers.

use sim::game::{Amount, Object};
use sim::{Game, Num};

pub(crate) const LEVEL: &str = "levels: [{rows: ['@ F', '###']}]";

/// A game with these keys and, unless they give some, one small level.
pub(crate) fn whole(keys: &str) -> String {
    if keys.contains("levels") { format!("{{{keys}}}") } else { format!("{{{LEVEL}, {keys}}}") }
}

#[track_caller]
pub(crate) fn game(keys: &str) -> Game {
    broodling_content::from_json(&whole(keys)).unwrap()
}

#[track_caller]
pub(crate) fn object<'g>(game: &'g Game, id: &str) -> &'g Object {
    game.objects.iter().find(|object| object.id == id).unwrap()
}

pub(crate) fn num(text: impl ToString) -> Num {
    text.to_string().parse().unwrap()
}

pub(crate) fn fixed(text: impl ToString) -> Amount {
    num(text).into()
}
