//! The calls of the screen that offers a game to start from.

use editor::{Result, starters};
use serde::{Deserialize, Serialize};
use sim::Game;
use wire::Asset;

use crate::Studio;
use crate::calls::Calls;

pub(crate) fn add_calls(calls: &mut Calls) {
    calls.json("starters", |_, (): ()| {
        let listed = |it: &content::Starter| Starter { name: it.name, about: it.about };
        Ok(content::STARTERS.iter().map(listed).collect::<Vec<_>>())
    });
    calls.edit("start", "New game", starters::start);
    calls.bytes("starterPicture", picture);
}

/// The one whose picture was last asked for, which takes several calls.
#[derive(Default)]
pub(crate) struct Shown(String, Game);

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Starter {
    name: &'static str,
    about: &'static str,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct StarterPicture {
    starter: String,
    /// Without one, the answer is a frame of its first level.
    asset: Option<String>,
}

fn picture(studio: &mut Studio, question: StarterPicture, _: &[u8]) -> Result<Vec<u8>> {
    if studio.starter.0 != question.starter {
        let game = content::load(&starters::origin(&question.starter)?).into_game();
        studio.starter = Shown(question.starter, game.map_err(|it| it.to_string())?);
    }
    let game = &studio.starter.1;
    let Some(name) = question.asset else {
        return Ok(wire::encode_frame(&stage::level_as_placed(game, game.first_level()), &[]));
    };
    Ok(Asset::named(&name).and_then(|asset| asset.bytes(game)).ok_or("There is no such asset.")?)
}
